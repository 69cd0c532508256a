//! Moving in water and lava.

use bevy_math::DVec3;

use super::{Effect, Enchantment, Tick};
use crate::blocks::{Cells, FluidKind, cell_of};
use crate::profile::FluidSensing;

/// The drag of ordinary ground, which Depth Strider blends toward.
const GROUND_DRAG: f32 = 0.546_000_06;

impl<const PLAIN: bool> Tick<'_, PLAIN> {
    /// A swimmer follows the look up and down, but does not leave the surface without jump.
    pub(super) fn steer_swim(&mut self) {
        let rise = self.body.look.vector(self.rules()).y;
        let position = self.body.position;
        let overhead = cell_of(position.with_y(position.y + 1.0 - 0.1));
        if rise <= 0.0 || self.input.jump || self.surface(overhead).fluid.is_some() {
            self.body.velocity.y += (rise - self.body.velocity.y) * if rise < -0.2 { 0.085 } else { 0.06 };
        }
    }

    pub(super) fn begin_fluid_travel(&mut self, kind: FluidKind) {
        let knobs = &self.profile.fluids;
        let (drag, acceleration) = match kind {
            FluidKind::Water => self.water_drag_and_acceleration(),
            FluidKind::Lava => (knobs.lava_drag as f32, knobs.acceleration),
        };
        self.report.drag = drag;
        self.accelerate(acceleration);
    }

    fn water_drag_and_acceleration(&self) -> (f32, f32) {
        let knobs = &self.profile.fluids;
        let mut drag = if self.body.sprinting { knobs.swim_drag } else { knobs.water_drag };
        let mut acceleration = knobs.acceleration;
        let (mut efficiency, whole) = match self.rules().attributes {
            true => (self.water_efficiency(), 1.0),
            false => (f32::from(self.enchantment(Enchantment::DepthStrider).min(3)), 3.0),
        };
        if !self.body.on_ground {
            efficiency *= 0.5;
        }
        if efficiency > 0.0 {
            drag += (GROUND_DRAG - drag) * efficiency / whole;
            acceleration += (self.speed() - acceleration) * efficiency / whole;
        }
        (if self.effect(Effect::DolphinsGrace) > 0 { 0.96 } else { drag }, acceleration)
    }

    pub(super) fn end_fluid_travel(&mut self, kind: FluidKind, descending: bool, gravity: f64) {
        let knobs = &self.profile.fluids;
        let is_water = kind == FluidKind::Water;
        if is_water && self.body.against_wall && self.rules().free_climbing && self.is_climbing() {
            self.body.velocity.y = self.profile.movement.climb_speed;
        }
        let level_drag = if is_water { self.report.drag.into() } else { knobs.lava_drag };
        let thin = is_water || self.is_shallow(self.body.fluid_depth(FluidKind::Lava));
        let vertical_drag = if thin { knobs.vertical_drag.into() } else { knobs.lava_drag };
        self.body.velocity *= DVec3::new(level_drag, vertical_drag, level_drag);

        let buoyant = self.rules().fluid_sensing != FluidSensing::Waist;
        if thin && buoyant && !self.body.sprinting && gravity != 0.0 {
            self.sink(descending, gravity / 16.0);
        }
        if !(is_water && buoyant) {
            self.body.velocity.y -= gravity / 4.0;
        }
        if self.body.against_wall && self.can_climb_out() {
            self.body.velocity.y = f64::from(0.3_f32);
        }
    }

    fn sink(&mut self, descending: bool, pull: f64) {
        let speed = self.body.velocity.y;
        // Keeps a slow sink from vanishing in the dead zone.
        let stalls = descending && (speed - 0.005).abs() >= 0.003 && (speed - pull).abs() < 0.003;
        self.body.velocity.y = if stalls { -0.003 } else { speed - pull };
    }

    fn can_climb_out(&self) -> bool {
        let velocity = self.body.velocity;
        let rise = velocity.y + f64::from(0.6_f32) - self.body.position.y + self.memo.before.position.y;
        let ashore = self.body.bounds.shifted(velocity.with_y(rise));
        self.is_free(&ashore)
            && Cells::overlapping(&ashore).iter().all(|cell| self.surface(cell).fluid.is_none())
    }
}
