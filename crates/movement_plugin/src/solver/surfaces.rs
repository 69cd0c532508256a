//! The block underfoot, and what it does to speed and bounce.

use std::ops::ControlFlow;

use bevy_math::{BVec3, DVec3, IVec3};

use super::body::Support;
use super::{Attribute, Enchantment, Tick};
use crate::blocks::{Aabb, Block, Footing, floor};
use crate::profile::Bounce;

impl<'a, const PLAIN: bool> Tick<'a, PLAIN> {
    #[inline(always)]
    pub(super) fn update_support(&mut self, moved: DVec3) {
        if !(self.body.on_ground && self.rules().supporting_cell) {
            self.body.support = Support::Unknown;
            return;
        }
        self.body.support = match self.cube_underfoot() {
            Some(cell) => Support::Cell(cell),
            None => self.aside(|tick| tick.find_support(moved)),
        };
    }

    fn find_support(&self, moved: DVec3) -> Support {
        let bottom = self.body.bounds.min.y;
        let sole = self.body.bounds.between_heights(bottom - 1e-6, bottom);
        let mut found = self.nearest_cell_in(&sole);
        if found.is_none() && self.body.support != Support::Missing {
            found = self.nearest_cell_in(&sole.shifted(-moved.with_y(0.0)));
        }
        found.map_or(Support::Missing, Support::Cell)
    }

    #[inline(always)]
    fn nearest_cell_in(&self, region: &Aabb) -> Option<IVec3> {
        let (mut nearest, mut least) = (None::<IVec3>, f64::INFINITY);
        let rank = |cell: IVec3| (cell.y, cell.z, cell.x);
        let _ = self.visit_obstacles(region, |obstacle| {
            if let Some(cell) = obstacle.cell {
                let distance = (cell.as_dvec3() + 0.5).distance_squared(self.body.position);
                if distance < least || distance == least && nearest.map(rank) < Some(rank(cell)) {
                    (nearest, least) = (Some(cell), distance);
                }
            }
            ControlFlow::Continue(())
        });
        nearest
    }

    #[inline(always)]
    fn cell_at_depth(&self, depth: f32) -> IVec3 {
        let y = floor(self.body.position.y - f64::from(depth));
        let Support::Cell(support) = self.body.support else {
            return self.feet_cell().with_y(y);
        };
        match self.surface(support).quirks.footing {
            Footing::Wall => support,
            Footing::Fence if depth <= 0.5 => support,
            Footing::Fence | Footing::Ordinary => support.with_y(y),
        }
    }

    /// The cell that gives friction.
    #[inline(always)]
    pub(super) fn floor_cell(&self) -> IVec3 {
        if self.rules().supporting_cell { self.cell_at_depth(0.500_001) } else { self.feet_cell() - IVec3::Y }
    }

    /// The cell that gives bounce and fall damage.
    #[inline(always)]
    pub(super) fn landing_cell(&self) -> IVec3 {
        self.cell_at_depth(0.2)
    }

    #[inline(always)]
    pub(super) fn landing_block(&self) -> &'a Block {
        self.surface(self.landing_cell())
    }

    #[inline(always)]
    pub(super) fn floor_block(&self) -> &'a Block {
        self.surface(self.floor_cell())
    }

    #[inline(always)]
    pub(super) fn feet_block(&self) -> &'a Block {
        self.surface(self.feet_cell())
    }

    #[inline(always)]
    pub(super) fn jump_factor(&self) -> f32 {
        let own = self.feet_block().jump_factor;
        if own == 1.0 { self.floor_block().jump_factor } else { own }
    }

    #[inline(always)]
    pub(super) fn apply_speed_factor(&mut self) {
        let feet = self.feet_block();
        let block =
            if feet.speed_factor == 1.0 && !feet.quirks.shields_floor { self.floor_block() } else { feet };
        let factor = block.speed_factor;
        if factor == 1.0 || self.body.flying || self.body.gliding {
            return;
        }
        let soul_speeding =
            self.body.soul_speeding || block.soul_speed && self.enchantment(Enchantment::SoulSpeed) > 0;
        let efficiency =
            self.attribute_plus(Attribute::MovementEfficiency, u8::from(soul_speeding).into()) as f32;
        self.body.scale_level_velocity((factor + efficiency * (1.0 - factor)).into());
    }

    /// Soul Speed is on from the first tick on its blocks, and lasts through a jump.
    #[inline(always)]
    pub(super) fn update_soul_speed(&mut self) {
        let in_mid_jump = self.body.soul_speeding && !self.body.on_ground;
        self.body.soul_speeding = self.enchantment(Enchantment::SoulSpeed) > 0
            && !self.body.flying
            && (in_mid_jump || self.floor_block().soul_speed);
    }

    #[inline(always)]
    pub(super) fn stop_or_bounce(&mut self, collided: BVec3, moved_y: f64) {
        let bounciness = if self.input.sneak { 0.0 } else { self.attribute(Attribute::Bounciness) };
        let velocity = self.body.velocity;
        let mut rebound = if bounciness == 0.0 { DVec3::ZERO } else { -velocity * bounciness };
        if collided.y {
            rebound.y = match self.rules().bounce {
                Bounce::Fractional => self.fractional_bounce(bounciness, moved_y),
                Bounce::Reflect | Bounce::ReflectWithoutBeds => self.reflection(),
                Bounce::Never => 0.0,
            };
            self.report.bounced = velocity.y < -0.1 && rebound.y > 0.0;
        }
        self.body.velocity = DVec3::select(collided, rebound, velocity);
    }

    #[inline(always)]
    fn fractional_bounce(&self, mut restitution: f64, moved_y: f64) -> f64 {
        let (speed, gravity) = (self.body.velocity.y, self.gravity());
        if self.body.on_ground {
            let block = self.landing_block();
            if block.wall_slide || self.input.sneak || -speed < gravity {
                return 0.0;
            }
            restitution = restitution.max(f64::from(block.restitution) * self.profile.surfaces.bounce_scale);
        }
        if restitution == 0.0 || speed == 0.0 {
            return 0.0;
        }
        let completed = moved_y / speed;
        let drag = f64::from(self.adjusted(self.profile.movement.vertical_drag, Attribute::AirDragModifier));
        (completed * gravity - speed) * (1.0 + completed * (drag - 1.0)) * restitution
    }

    fn reflection(&self) -> f64 {
        let block = self.landing_block();
        let restitution = match block.quirks.reflection {
            Some(_) if self.rules().bounce == Bounce::ReflectWithoutBeds => 0.0,
            reflection => reflection.unwrap_or(block.restitution),
        };
        match self.body.velocity.y {
            _ if restitution == 0.0 || self.input.sneak => 0.0,
            speed if speed < 0.0 => -speed * (f64::from(restitution) * self.profile.surfaces.bounce_scale),
            speed => speed,
        }
    }
}
