//! Deals the presses of a frame out to the ticks.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::Control;

/// More taps than this would only play on after the fingers have stopped.
const MAX_WAITING: u8 = 3;

/// The controls as the ticks see them. Each press is down for a tick at least, and two presses have
/// a tick between them, so a double tap is one at any frame rate.
#[derive(Resource, Debug, Default)]
pub struct TickKeys(HashMap<Control, Key>);

#[derive(Debug, Default)]
struct Key {
    held: bool,
    waiting: u8,
    down: bool,
    went_down: bool,
}

impl TickKeys {
    /// Whether it is down in this tick.
    pub fn is_down(&self, control: Control) -> bool {
        self.0.get(&control).is_some_and(|key| key.down)
    }

    /// Whether a press begins in this tick.
    pub fn went_down(&self, control: Control) -> bool {
        self.0.get(&control).is_some_and(|key| key.went_down)
    }

    pub fn press(&mut self, control: Control) {
        let key = self.0.entry(control).or_default();
        (key.held, key.waiting) = (true, MAX_WAITING.min(key.waiting + 1));
    }

    pub fn release(&mut self, control: Control) {
        self.0.entry(control).or_default().held = false;
    }

    pub fn release_unless(&mut self, is_heard: impl Fn(Control) -> bool) {
        for (&control, key) in &mut self.0 {
            key.held &= is_heard(control);
        }
    }

    pub fn begin_tick(&mut self) {
        for key in self.0.values_mut() {
            key.went_down = key.waiting > 0 && !key.down;
            key.down = key.went_down || (key.held && key.waiting == 0);
            key.waiting -= u8::from(key.went_down);
        }
    }
}
