//! Ladders, vines and scaffolding.

use bevy_math::IVec3;

use super::Tick;
use crate::blocks::{Climb, Yielding};

impl<const PLAIN: bool> Tick<'_, PLAIN> {
    #[inline(always)]
    pub(super) fn is_climbing(&self) -> bool {
        let (block, free) = (self.feet_block(), self.rules().free_climbing);
        let holds = match block.quirks.climb {
            Climb::Ordinary => block.climbable && (free || block.quirks.yielding == Yielding::No),
            Climb::Ladder(_) => true,
            Climb::Vine => !self.body.gliding,
            Climb::LateVine => free && !self.body.gliding,
            Climb::OpenTrapdoor(facing) => {
                free && self.surface(self.feet_cell() - IVec3::Y).quirks.climb == Climb::Ladder(facing)
            }
        };
        holds && !self.body.flying
    }

    /// Limits the speed of a climber before its move.
    pub(super) fn hold_on(&mut self) {
        let limit = f64::from(0.15_f32);
        let on_scaffolding = matches!(self.feet_block().quirks.yielding, Yielding::Scaffolding { .. });
        let slowest = match () {
            () if self.input.sneak && !on_scaffolding => 0.0,
            () if self.rules().free_climbing => -limit,
            () => -0.15,
        };
        let velocity = &mut self.body.velocity;
        velocity.x = velocity.x.clamp(-limit, limit);
        velocity.z = velocity.z.clamp(-limit, limit);
        velocity.y = velocity.y.max(slowest);
        self.body.fall_distance = 0.0;
    }

    /// Lifts a climber that pushes against a wall or holds jump, after its move.
    #[inline(always)]
    pub(super) fn climb(&mut self) {
        let wades_out = self.memo.before.frost.touched_snow && self.settings.leather_boots;
        let pushes = self.body.against_wall || self.input.jump && self.rules().free_climbing;
        if (self.is_climbing() || wades_out) && pushes {
            self.body.velocity.y = self.profile.movement.climb_speed;
        }
    }
}
