//! The fields of a scenario file. Each value is checked as it is read.

use std::collections::BTreeMap;

use bevy_math::{DVec3, IVec3};
use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer};

use super::effects::Amplifiers;
use crate::named::named_enum;
use crate::profile::Preset;
use crate::solver::{Attribute, Enchantment, Pose, check_position, check_velocity};

const FORMAT_VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    #[serde(default, rename = "format_version", deserialize_with = "known_version")]
    _format_version: (),
    pub version: Preset,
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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Fill {
    pub from: IVec3,
    pub to: IVec3,
    pub block: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Start {
    #[serde(deserialize_with = "position")]
    pub pos: DVec3,
    pub vel: Velocity,
    pub yaw: Degrees,
    pub pitch: Degrees,
    pub on_ground: bool,
    #[serde(default)]
    pub sprinting: bool,
    #[serde(default)]
    pub flying: bool,
    pub may_fly: Option<bool>,
    #[serde(default)]
    pub leather_boots: bool,
    #[serde(default)]
    pub elytra: bool,
    pub pose: Option<Pose>,
    #[serde(default)]
    pub effects: Amplifiers,
    #[serde(default)]
    pub enchantments: BTreeMap<Enchantment, u8>,
    #[serde(default)]
    pub attributes: BTreeMap<Attribute, f64>,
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
    pub expect: Option<Expected>,
    #[serde(default, rename = "server_vel")]
    _server_vel: IgnoredAny,
}

#[derive(Deserialize)]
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

#[derive(Clone, Copy)]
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

fn position<'de, D: Deserializer<'de>>(deserializer: D) -> Result<DVec3, D::Error> {
    check_position(DVec3::deserialize(deserializer)?).map_err(Error::custom)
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
