//! The state and the settings before a scenario's first tick.

use std::collections::BTreeMap;

use bevy_math::DVec3;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::effects::Amplifiers;
use super::file::{Degrees, Velocity};
use crate::solver::{Attribute, CharacterSettings, Enchantment, Look, Pose, check_position};
use crate::tick::CharacterState;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Start {
    #[serde(deserialize_with = "position")]
    pos: DVec3,
    vel: Velocity,
    yaw: Degrees,
    pitch: Degrees,
    on_ground: bool,
    sprinting: Option<bool>,
    flying: Option<bool>,
    may_fly: Option<bool>,
    leather_boots: Option<bool>,
    elytra: Option<bool>,
    pose: Option<Pose>,
    effects: Option<Amplifiers>,
    #[serde(default)]
    enchantments: BTreeMap<Enchantment, u8>,
    #[serde(default)]
    attributes: BTreeMap<Attribute, f64>,
    /// The fields above are laid over these two, so that editing one in a recording has its effect.
    state: Option<CharacterState>,
    settings: Option<CharacterSettings>,
}

impl Start {
    pub fn state(&self) -> CharacterState {
        let mut state = self.state.clone().unwrap_or_else(|| CharacterState::at_rest(self.pos));
        if state.body.position != self.pos {
            state.teleport(self.pos).expect("the position was checked as it was read");
        }
        let body = &mut state.body;
        (body.velocity, body.on_ground) = (self.vel.0, self.on_ground);
        body.look = Look::from_degrees(self.yaw.0, self.pitch.0);
        body.sprinting = self.sprinting.unwrap_or(body.sprinting);
        body.flying = self.flying.unwrap_or(body.flying);
        body.pose = self.pose.unwrap_or(body.pose);
        state
    }

    pub fn settings(&self) -> CharacterSettings {
        let mut settings = self.settings.clone().unwrap_or_default();
        // Only a recording, which has its own settings, has knocks.
        settings.ledger &= self.settings.is_some();
        settings.may_fly = self.may_fly.unwrap_or(settings.may_fly || self.flying == Some(true));
        settings.elytra = self.elytra.unwrap_or(settings.elytra);
        settings.leather_boots = self.leather_boots.unwrap_or(settings.leather_boots);
        if let Some(effects) = &self.effects {
            effects.replace_effects_of(&mut settings);
        }
        for (&enchantment, &level) in &self.enchantments {
            settings.set_enchantment(enchantment, level.into());
        }
        set_attributes(&mut settings, &self.attributes);
        settings
    }
}

pub(super) fn set_attributes(settings: &mut CharacterSettings, attributes: &BTreeMap<Attribute, f64>) {
    for (&attribute, &base) in attributes {
        settings.set_attribute(attribute, base).expect("JSON has only finite numbers");
    }
}

fn position<'de, D: Deserializer<'de>>(deserializer: D) -> Result<DVec3, D::Error> {
    check_position(DVec3::deserialize(deserializer)?).map_err(Error::custom)
}
