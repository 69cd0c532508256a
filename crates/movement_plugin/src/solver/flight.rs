//! Creative and spectator flight.

use super::{Attribute, Tick};
use crate::blocks::FluidKind;

/// A second press of jump toggles flight while this many ticks count down.
const TAP_WINDOW: u8 = 7;

impl<const PLAIN: bool> Tick<'_, PLAIN> {
    #[inline(always)]
    pub(super) fn may_fly(&self) -> bool {
        self.settings.may_fly || self.is_spectator()
    }

    #[inline(always)]
    pub(super) fn apply_flight_permission(&mut self) {
        self.body.flying = self.is_spectator() || self.body.flying && self.settings.may_fly;
    }

    /// Says whether flight was switched on or off.
    #[inline(always)]
    pub(super) fn toggle_flight(&mut self) -> bool {
        if !self.settings.may_fly || self.is_spectator() {
            return false;
        }
        let fresh = self.input.jump && !self.memo.before.held.jump;
        let tapped_twice = fresh && self.body.timers.flight_tap > 0 && !self.body.swimming;
        if fresh && self.body.timers.flight_tap == 0 {
            self.body.timers.flight_tap = TAP_WINDOW;
        }
        if !(tapped_twice || self.input.toggle_flight) {
            return false;
        }
        self.body.timers.flight_tap = 0;
        self.body.flying = !self.body.flying;
        // The flight key jumps in every era, since flight ends at once on the ground.
        if self.body.flying && self.body.on_ground && (self.rules().take_off_jump || !tapped_twice) {
            self.jump();
        }
        true
    }

    #[inline(always)]
    pub(super) fn apply_vertical_keys(&mut self) {
        self.body.timers.flight_tap = self.body.timers.flight_tap.saturating_sub(1);
        if self.body.flying {
            let direction = f32::from(i8::from(self.input.jump) - i8::from(self.input.sneak));
            self.body.velocity.y += match self.rules().scaled_flight {
                true => f64::from(direction * self.flying_speed() * 3.0),
                false => f64::from(direction) * 0.15,
            };
            self.body.fall_distance = 0.0;
        } else if self.input.sneak && self.rules().poses && self.is_in(FluidKind::Water) {
            self.body.velocity.y -= f64::from(self.profile.fluids.paddle);
        }
    }

    #[inline(always)]
    fn flying_speed(&self) -> f32 {
        self.attribute(Attribute::FlyingSpeed) as f32
    }

    #[inline(always)]
    pub(super) fn flight_acceleration(&self) -> f32 {
        if self.body.sprinting && self.rules().scaled_flight {
            self.flying_speed() * 2.0
        } else {
            self.flying_speed()
        }
    }

    /// Landing ends both flight and a glide.
    #[inline(always)]
    pub(super) fn end_flight_on_ground(&mut self) {
        if self.body.on_ground {
            (self.body.flying, self.body.gliding) = (false, false);
        }
    }
}
