//! Effects as files list them: by the game's names, with amplifiers.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::named::UnknownName;
use crate::solver::{CharacterSettings, Effect};

/// The game's other effects. A recording may carry them, and they do not change movement.
const INERT: &str = "absorption bad_omen conduit_power darkness fire_resistance glowing haste health_boost \
    hero_of_the_village hunger infested instant_damage instant_health invisibility luck mining_fatigue nausea \
    night_vision oozing poison raid_omen regeneration resistance saturation strength trial_omen unluck water_breathing \
    weakness wind_charged wither";

#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "BTreeMap<String, u8>")]
pub(super) struct Amplifiers(BTreeMap<Effect, u8>);

impl TryFrom<BTreeMap<String, u8>> for Amplifiers {
    type Error = UnknownName;

    fn try_from(named: BTreeMap<String, u8>) -> Result<Self, UnknownName> {
        let is_inert =
            |name: &str| INERT.split(' ').any(|inert| inert == name.trim_start_matches("minecraft:"));
        let active = named.into_iter().filter(|(name, _)| !is_inert(name));
        active.map(|(name, amplifier)| Ok((name.parse()?, amplifier))).collect::<Result<_, _>>().map(Self)
    }
}

impl Amplifiers {
    pub fn replace_effects_of(&self, settings: &mut CharacterSettings) {
        for &effect in Effect::ALL {
            settings.set_effect(effect, self.0.get(&effect).map_or(0, |&amplifier| u16::from(amplifier) + 1));
        }
    }
}
