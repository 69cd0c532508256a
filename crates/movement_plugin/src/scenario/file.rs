//! The fields of a scenario file. Each value is checked as it is read.

use std::collections::BTreeMap;

use bevy_math::{DVec3, IVec3};
use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize};

use super::effects::Amplifiers;
use super::events::Event;
use super::start::Start;
use crate::blocks::Block;
use crate::named::named_enum;
use crate::profile::{Preset, Profile};
use crate::solver::{Attribute, MovementInput, check_velocity};

pub(super) const FORMAT_VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    #[serde(default, rename = "format_version", deserialize_with = "known_version")]
    _format_version: (),
    pub version: Preset,
    pub profile: Option<Profile>,
    pub blocks: Option<BTreeMap<String, Block>>,
    pub world: Vec<Fill>,
    pub start: Start,
    pub ticks: Vec<TickEntry>,
    #[serde(default, deserialize_with = "tolerance")]
    pub tolerance: Option<f64>,
    #[serde(default, rename = "name")]
    _name: IgnoredAny,
    #[serde(default, rename = "source")]
    _source: IgnoredAny,
    #[serde(default, rename = "covers")]
    _covers: IgnoredAny,
    #[serde(default, rename = "notes")]
    _notes: IgnoredAny,
    #[serde(default, rename = "server_vel")]
    _server_vel: IgnoredAny,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Fill {
    pub from: IVec3,
    pub to: IVec3,
    pub block: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TickEntry {
    pub keys: Vec<Key>,
    pub yaw: Option<Degrees>,
    pub pitch: Option<Degrees>,
    pub set_vel: Option<Velocity>,
    pub set_effects: Option<Amplifiers>,
    #[serde(default)]
    pub set_attributes: BTreeMap<Attribute, f64>,
    #[serde(default)]
    pub rocket: u8,
    #[serde(default)]
    pub events: Vec<Event>,
    pub expect: Option<Expected>,
    #[serde(default, rename = "server_vel")]
    _server_vel: IgnoredAny,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Expected {
    pub pos: Option<[Option<f64>; 3]>,
    pub vel: Option<[Option<f64>; 3]>,
    pub on_ground: Option<bool>,
}

named_enum! {
    pub(super) enum Key as "key" {
        Forward = "forward",
        Back = "back",
        Left = "left",
        Right = "right",
        Jump = "jump",
        Sneak = "sneak",
        Sprint = "sprint",
        UseItem = "use_item",
    }
}

impl Key {
    pub fn of(self, input: &mut MovementInput) -> &mut bool {
        match self {
            Self::Forward => &mut input.forward,
            Self::Back => &mut input.back,
            Self::Left => &mut input.left,
            Self::Right => &mut input.right,
            Self::Jump => &mut input.jump,
            Self::Sneak => &mut input.sneak,
            Self::Sprint => &mut input.sprint,
            Self::UseItem => &mut input.use_item,
        }
    }
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Velocity(pub DVec3);

impl<'de> Deserialize<'de> for Velocity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        check_velocity(DVec3::deserialize(deserializer)?).map(Self).map_err(Error::custom)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Degrees(pub f32);

impl<'de> Deserialize<'de> for Degrees {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let degrees = f64::deserialize(deserializer)?;
        match degrees as f32 {
            narrow if narrow.is_finite() => Ok(Self(narrow)),
            _ => Err(Error::custom(format!("{degrees:e} degrees is not finite as a 32-bit number"))),
        }
    }
}

pub(super) fn tolerance<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    match Option::<f64>::deserialize(deserializer)? {
        Some(negative) if negative < 0.0 => Err(Error::custom(format!("{negative} must not be negative"))),
        tolerance => Ok(tolerance),
    }
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    match u32::deserialize(deserializer)? {
        FORMAT_VERSION => Ok(()),
        other => Err(Error::custom(format!(
            "the file has format {other}, and this release reads {FORMAT_VERSION}"
        ))),
    }
}
