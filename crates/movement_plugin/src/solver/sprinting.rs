//! When a sprint starts and ends.

use super::{Effect, Tick};
use crate::blocks::FluidKind;

/// How many ticks a sprint lasts in the eras that limit it.
const SPRINT_LIMIT: u16 = 600;

impl<const PLAIN: bool> Tick<'_, PLAIN> {
    #[inline(always)]
    pub(super) fn update_sprint(&mut self, slow: bool) {
        let timers = &mut self.body.timers;
        timers.sprint_tap = timers.sprint_tap.saturating_sub(1);
        if self.rules().lenient_sprint {
            self.update_lenient_sprint(slow);
        } else {
            self.update_strict_sprint();
        }
    }

    #[inline(always)]
    fn is_fed(&self) -> bool {
        !self.settings.hungry || self.may_fly()
    }

    #[inline(always)]
    fn update_lenient_sprint(&mut self, slow: bool) {
        let (last, input) = (self.memo.before.held, self.input);
        let (forward, underwater) = (self.body.held.forward, self.is_underwater());
        let in_water = self.is_in(FluidKind::Water);
        let able = self.is_fed() && self.effect(Effect::Blindness) == 0;
        let wading = in_water && !underwater && !self.body.flying;

        if last.sneak || input.back || input.use_item {
            self.body.timers.sprint_tap = 0;
        }
        let unhindered = underwater || !(slow || self.body.gliding);
        if !self.body.sprinting && forward && able && !wading && !input.use_item && unhindered {
            let tapped_twice = !last.forward && self.tap_forward();
            self.body.sprinting = tapped_twice || input.sprint;
        }

        let body = &*self.body;
        let carries_on = match body.swimming {
            true => in_water && (forward || body.on_ground || input.sneak),
            false => !wading && forward && (!body.against_wall || body.glancing),
        };
        self.body.sprinting &= able && carries_on;
    }

    fn update_strict_sprint(&mut self) {
        let (last, input) = (self.memo.before.held, self.input);
        let age = self.body.timers.sprint_age.saturating_add(1);
        self.body.sprinting &= age < SPRINT_LIMIT;
        self.body.timers.sprint_age = if self.body.sprinting { age } else { 0 };
        if input.use_item {
            self.body.timers.sprint_tap = 0;
        }
        let willing = self.body.held.forward && self.is_fed();
        if !self.body.sprinting && willing && !input.use_item && self.effect(Effect::Blindness) == 0 {
            let taps = self.body.on_ground && !last.sneak && !last.forward;
            self.body.sprinting = input.sprint || taps && self.tap_forward();
        }
        self.body.sprinting &= willing && !self.body.against_wall;
    }

    /// Notes a fresh press of forward, and says whether it is the second of two.
    #[inline(always)]
    fn tap_forward(&mut self) -> bool {
        let second = self.body.timers.sprint_tap > 0;
        if !second {
            self.body.timers.sprint_tap = self.profile.movement.sprint_tap_window;
        }
        second
    }
}
