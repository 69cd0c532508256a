//! What reaches a tick besides its keys.

use bevy_math::DVec3;
use serde::{Deserialize, Serialize};

use super::file::{Fill, Velocity};
use super::patch::Patch;
use crate::knockback::Combat;
use crate::profile::Profile;
use crate::solver::{CharacterSettings, SolidBox, Swing};
use crate::tick::CharacterState;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Event {
    // These hold for one tick.
    ToggleFlight,
    Swing(Swing),
    CustomKeys(u8),
    Solid(SolidBox),
    Push(Velocity),
    // These last.
    Edit(Fill),
    Settings(Box<CharacterSettings>),
    Profile(Box<Profile>),
    RoundTrip(u8),
    Impulse(Velocity),
    Knock(Patch),
    Teleport(Patch),
    Correction(Patch),
}

impl Event {
    /// What turns the state that one tick left into the one that the next found. Mostly nothing.
    pub fn between(left: &CharacterState, found: &CharacterState) -> impl Iterator<Item = Self> {
        let round_trip = found.combat.round_trip;
        let relinked = (left.combat.round_trip != round_trip).then_some(Self::RoundTrip(round_trip));
        let mut left = left.clone();
        // Only hits read the hurt window and the dice, and a replay judges none.
        left.combat =
            Combat { hurt: found.combat.hurt, chance: found.combat.chance, round_trip, ..left.combat };
        relinked.into_iter().chain((left != *found).then(|| Self::changing(&left, found)))
    }

    fn changing(left: &CharacterState, found: &CharacterState) -> Self {
        let (impulse, mut pushed) = (found.body.velocity - left.body.velocity, left.clone());
        if impulse != DVec3::ZERO && pushed.apply_impulse(impulse).is_ok() && pushed == *found {
            return Self::Impulse(Velocity(impulse));
        }
        let patch = Patch::between(left, found);
        let is_struck = left.combat.packets != found.combat.packets || found.combat.has_unsent_knock();
        if left.epoch() != found.epoch() {
            Self::Teleport(patch)
        } else if left.body == found.body && is_struck {
            Self::Knock(patch)
        } else {
            Self::Correction(patch)
        }
    }
}
