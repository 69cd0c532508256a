//! Acceleration before the move, and gravity and drag after it.

use super::{Attribute, Effect, Tick};
use crate::blocks::FluidKind;

/// How the body travels this tick, with what was noted before the move.
#[derive(Clone, Copy, Debug)]
pub(super) enum Medium {
    /// On the ground or in the air.
    Air,
    Flight {
        vertical_speed: f64,
    },
    Glide {
        speed: f64,
    },
    Fluid {
        kind: FluidKind,
        descending: bool,
        gravity: f64,
    },
}

impl<const PLAIN: bool> Tick<'_, PLAIN> {
    #[inline(always)]
    pub(super) fn begin_travel(&mut self) {
        self.report.friction = 1.0;
        if self.body.swimming {
            self.aside(|tick| tick.steer_swim());
        }
        let fluid = [FluidKind::Water, FluidKind::Lava].into_iter().find(|&kind| self.is_in(kind));
        self.memo.medium = match fluid {
            _ if self.body.flying => {
                let vertical_speed = self.body.velocity.y;
                self.begin_walk();
                Medium::Flight { vertical_speed }
            }
            Some(kind) => {
                let medium =
                    Medium::Fluid { kind, descending: self.body.velocity.y <= 0.0, gravity: self.gravity() };
                self.begin_fluid_travel(kind);
                medium
            }
            None if self.body.gliding && !self.is_climbing() => {
                Medium::Glide { speed: self.aside(|tick| tick.begin_glide()) }
            }
            None => {
                self.begin_walk();
                self.body.gliding = false;
                Medium::Air
            }
        };
    }

    #[inline(always)]
    pub(super) fn end_travel(&mut self) {
        match self.memo.medium {
            Medium::Air => self.end_walk(),
            Medium::Flight { vertical_speed } => {
                self.end_walk();
                self.body.velocity.y = vertical_speed * 0.6;
            }
            Medium::Glide { speed } => self.aside(|tick| tick.end_glide(speed)),
            Medium::Fluid { kind, descending, gravity } => {
                self.aside(|tick| tick.end_fluid_travel(kind, descending, gravity))
            }
        }
    }

    /// Friction is chosen here, before the move: take-off still has the floor's, a landing the air's.
    #[inline(always)]
    fn begin_walk(&mut self) {
        let acceleration = if self.body.on_ground {
            let cell = self.floor_cell();
            let friction = self.profile.surfaces.friction_of(self.surface(cell).friction);
            self.report.floor = Some(cell);
            self.report.friction = self.adjusted(friction, Attribute::FrictionModifier);
            self.ground_acceleration(self.report.friction)
        } else {
            self.air_acceleration()
        };
        self.report.drag =
            self.report.friction * self.adjusted(self.profile.movement.air_drag, Attribute::AirDragModifier);
        self.accelerate(acceleration);
        if self.is_climbing() {
            self.hold_on();
        }
    }

    /// Slippery floors give less grip, by the cube of their friction.
    #[inline(always)]
    fn ground_acceleration(&self, friction: f32) -> f32 {
        if !self.rules().wide_acceleration {
            let drag = friction * 0.91;
            self.speed() * (0.162_771_36 / (drag * drag * drag))
        } else if f64::from(friction) > 0.6 {
            self.speed() * (0.216_000_02 / (friction * friction * friction))
        } else {
            self.speed()
        }
    }

    #[inline(always)]
    fn air_acceleration(&self) -> f32 {
        let sprinting =
            if self.rules().prompt_air_sprint { self.body.sprinting } else { self.memo.before.sprinting };
        match sprinting {
            _ if self.body.flying => self.flight_acceleration(),
            true => self.profile.movement.sprint_air_acceleration,
            false => self.profile.movement.air_acceleration,
        }
    }

    #[inline(always)]
    fn end_walk(&mut self) {
        self.climb();
        let speed = self.body.velocity.y;
        let speed = match self.effect(Effect::Levitation) {
            0 => speed - self.gravity(),
            level => speed + (0.05 * f64::from(level) - speed) * 0.2,
        };
        let vertical_drag = self.adjusted(self.profile.movement.vertical_drag, Attribute::AirDragModifier);
        self.body.velocity.y = speed * f64::from(vertical_drag);
        self.body.scale_level_velocity(self.report.drag.into());
    }
}
