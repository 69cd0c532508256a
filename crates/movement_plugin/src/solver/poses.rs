//! Standing, crouching, crawling, and the size of each.

use bevy_math::Vec2;
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::body::box_at;
use super::terrain::TOLERANCE;
use super::{Attribute, Body, Tick};
use crate::blocks::FluidKind;
use crate::named::named_enum;

named_enum! {
    /// How a character holds itself, which sets the height of its box.
    pub enum Pose as "pose" {
        /// 1.8 tall. The only pose before 1.9.
        Standing = "standing",
        /// 1.5 tall.
        Crouching = "crouching",
        /// 0.6 tall: swimming, or crawling when out of water.
        Swimming = "swimming",
        /// 0.6 tall, on an elytra.
        Gliding = "gliding",
    }
}

/// The size of a standing character, in blocks. With the scale attribute applied, the solver keeps
/// each from 0.01 to 32.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BodySize {
    /// Along x and z.
    pub width: f32,
    /// Along y.
    pub height: f32,
    /// Of the eyes above the feet.
    pub eye_height: f32,
}

impl BodySize {
    /// The game's player.
    pub const PLAYER: Self = Self { width: 0.6, height: 1.8, eye_height: 1.62 };
    pub(super) const LIMIT: f32 = 32.0;

    /// A size with the eyes at nine tenths of the height.
    pub const fn new(width: f32, height: f32) -> Self {
        Self { width, height, eye_height: height * 0.9 }
    }

    #[inline(always)]
    fn in_pose(self, pose: Pose) -> Self {
        let (height, eye_height) = match pose {
            Pose::Standing => return self,
            Pose::Crouching => (1.5, 1.27),
            Pose::Swimming | Pose::Gliding => (0.6, 0.4),
        };
        let tallness = self.height / Self::PLAYER.height;
        Self { width: self.width, height: height * tallness, eye_height: eye_height * tallness }
    }

    #[inline(always)]
    fn scaled(self, scale: f32) -> Self {
        let limited = |length: f32| {
            if length > Self::LIMIT {
                Self::LIMIT
            } else if length > 0.01 {
                length
            } else {
                0.01
            }
        };
        let [width, height, eye_height] =
            [self.width, self.height, self.eye_height].map(|length| limited(length * scale));
        Self { width, height, eye_height }
    }

    #[inline(always)]
    fn extent(self) -> Vec2 {
        Vec2::new(self.width, self.height)
    }
}

impl<const PLAIN: bool> Tick<'_, PLAIN> {
    #[inline(always)]
    fn size_in(&self, pose: Pose) -> BodySize {
        let standing = if PLAIN { BodySize::PLAYER } else { self.settings.size };
        standing.in_pose(pose).scaled(self.attribute(Attribute::Scale) as f32)
    }

    /// Gives the box the size of the pose, which the settings or the era may have changed.
    #[inline(always)]
    pub(super) fn take_size(&mut self) {
        if !self.rules().poses {
            self.body.pose = Pose::Standing;
        }
        let size = match self.body.pose {
            // Spelled out, so that the plain form has the commonest size as a constant.
            Pose::Standing => self.size_in(Pose::Standing),
            pose => self.size_in(pose),
        };
        self.body.eye_height = size.eye_height;
        if self.body.size != size.extent() {
            self.body.size = size.extent();
            self.body.place(self.body.position);
        }
    }

    #[inline(always)]
    fn fits(&self, pose: Pose) -> bool {
        self.is_free(&box_at(self.body.position, self.size_in(pose).extent()).shrunk(TOLERANCE))
    }

    /// Whether the keys count for less this tick. `clear` says that the cells of the box are empty.
    #[inline(always)]
    pub(super) fn is_slow(&mut self, clear: bool) -> bool {
        let Body { pose, flying, swimming, gliding, held, .. } = *self.body;
        if !self.rules().shaped_input {
            return self.input.sneak;
        }
        let stands_clear = PLAIN && clear && pose == Pose::Standing;
        let crouched = !flying
            && !swimming
            && (held.sneak || !stands_clear)
            && self.aside(|tick| (held.sneak || !tick.fits(Pose::Standing)) && tick.fits(Pose::Crouching));
        let lying = pose == Pose::Swimming || pose == Pose::Gliding && !gliding;
        crouched || lying && !self.is_in(FluidKind::Water)
    }

    #[inline(always)]
    pub(super) fn update_swimming(&mut self) {
        let body = &*self.body;
        let afloat = match body.swimming {
            true => self.is_in(FluidKind::Water),
            false => self.is_underwater() && self.feet_block().fluid_of(FluidKind::Water).is_some(),
        };
        self.body.swimming = afloat && body.sprinting && !body.flying && self.rules().poses;
    }

    #[inline(always)]
    pub(super) fn update_pose(&mut self) {
        let body = &*self.body;
        if !self.rules().poses {
            if self.input.sneak {
                self.body.eye_height -= self.body.size.y * (0.08 / 1.8);
            }
            return;
        }
        let wanted = match () {
            () if body.swimming => Pose::Swimming,
            () if body.gliding => Pose::Gliding,
            () if self.input.sneak && !body.flying => Pose::Crouching,
            () => Pose::Standing,
        };
        // The box lies within what the move searched, so nothing else can overlap it.
        let above_all = PLAIN && self.memo.obstacle_top <= body.bounds.min.y;
        if !(above_all && wanted == body.pose) {
            self.aside(|tick| tick.take_fitting_pose(wanted));
        }
    }

    fn take_fitting_pose(&mut self, wanted: Pose) {
        let body = &*self.body;
        // The smallest pose is inside every other, so it fits whenever one of them does.
        let fitting = || [wanted, Pose::Crouching, Pose::Swimming].into_iter().find(|&pose| self.fits(pose));
        let pose = if self.is_spectator() { wanted } else { fitting().unwrap_or(body.pose) };
        if pose != body.pose {
            self.body.pose = pose;
            self.take_size();
        }
    }
}
