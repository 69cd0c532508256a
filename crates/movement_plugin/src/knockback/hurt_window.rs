use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::Verdict;
use crate::profile::KnockbackKnobs;

/// The time after a hit in which only a stronger one counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct HurtWindow {
    pub timer: u8,
    pub last_damage: f32,
}

impl HurtWindow {
    /// The verdict on a hit, and the damage that it deals.
    pub fn take(&mut self, damage: f32, knobs: &KnockbackKnobs) -> (Verdict, f32) {
        if damage == 0.0 && !knobs.zero_damage_knock {
            (Verdict::Filtered, 0.0)
        } else if self.timer <= knobs.hurt_window / 2 {
            *self = Self { timer: knobs.hurt_window, last_damage: damage };
            (Verdict::Fresh, damage)
        } else if damage > self.last_damage {
            (Verdict::Stronger, damage - std::mem::replace(&mut self.last_damage, damage))
        } else {
            (Verdict::Refused, 0.0)
        }
    }
}
