//! Everything outside the character that a tick reads.

use bevy_ecs::prelude::*;
use bevy_math::DVec3;
use bevy_reflect::prelude::*;
use serde::{Deserialize, Serialize};

use super::{MAX_COORDINATE, check_velocity};
use crate::blocks::{Aabb, BlockSource, Blocks};
use crate::profile::Profile;

/// The world and the rules that a tick runs under.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Environment<'a> {
    /// Which block is where.
    pub world: &'a dyn BlockSource,
    /// What each block is.
    pub blocks: &'a Blocks,
    /// The rules and knobs.
    pub profile: &'a Profile,
    /// Whatever else is near.
    pub nearby: Nearby<'a>,
}

impl<'a> Environment<'a> {
    /// An environment with nothing nearby but blocks.
    #[inline]
    pub fn new(world: &'a dyn BlockSource, blocks: &'a Blocks, profile: &'a Profile) -> Self {
        Self { world, blocks, profile, nearby: Nearby::default() }
    }
}

/// What is near a body besides blocks.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Nearby<'a> {
    /// The game's own solid boxes and platforms.
    pub solids: &'a [SolidBox],
    /// The velocity that overlapping characters add, unless the body climbs or spectates.
    pub push: DVec3,
}

/// A solid box of the game's own, beside the voxels: a crate, a door, a moving platform.
///
/// Spawn it as a component. To make it a platform, call [`move_to`](Self::move_to) once each tick,
/// in [`MovementSystems::Input`](crate::ecs::MovementSystems::Input). It then carries the bodies
/// that stand on it and shoves those in its way.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
#[non_exhaustive]
pub struct SolidBox {
    /// Where it is during this tick, in world coordinates.
    pub bounds: Aabb,
    /// How far it has moved since the last tick. The plugin zeroes it after each tick.
    pub displacement: DVec3,
}

impl SolidBox {
    /// A box at rest.
    pub fn new(bounds: Aabb) -> Self {
        Self { bounds, displacement: DVec3::ZERO }
    }

    /// Moves it for the coming tick, so that its lowest corner is at `corner`.
    pub fn move_to(&mut self, corner: DVec3) {
        self.displacement += corner - self.bounds.min;
        self.bounds = Aabb::new(corner, corner + (self.bounds.max - self.bounds.min));
    }

    /// Whether its numbers are fit to move a body by. The solver ignores one whose are not.
    pub(crate) fn is_valid(&self) -> bool {
        let farthest = self.bounds.min.abs().max(self.bounds.max.abs()).max_element();
        self.bounds.is_finite()
            && farthest <= 2.0 * MAX_COORDINATE
            && check_velocity(self.displacement).is_ok()
    }
}

/// The velocity that a character at `other` gives to one at `own` whose box it overlaps.
pub(crate) fn push_between(own: DVec3, other: DVec3) -> DVec3 {
    let apart = (own - other).with_y(0.0);
    let farthest = apart.abs().max_element();
    if farthest < f64::from(0.01_f32) {
        return DVec3::ZERO;
    }
    let root = farthest.sqrt();
    apart / root * (1.0 / root).min(1.0) * f64::from(0.05_f32)
}
