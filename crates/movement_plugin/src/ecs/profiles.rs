//! Which profile a character moves by.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use serde::{Deserialize, Serialize};

use crate::profile::{KnobError, KnobValue, Profile};

/// The profile of every character that has no [`CharacterProfile`]. Changes act on the next tick.
#[derive(Resource, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Resource, Default)]
#[serde(transparent)]
pub struct ActiveProfile(pub Profile);

/// A profile for one character, which many may share. A hit uses its victim's profile.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component)]
pub struct CharacterProfile(pub Arc<Profile>);

/// Why a profile's file was last refused, until it is mended. The last good profile stays in use.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct ProfileProblem(pub Option<String>);

// Without these, `Reflect::set` from Bevy's prelude would be found before the profile's own.
impl ActiveProfile {
    /// As [`Profile::set`].
    pub fn set(&mut self, path: &str, value: impl Into<KnobValue>) -> Result<(), KnobError> {
        self.0.set(path, value)
    }
}

impl CharacterProfile {
    /// As [`Profile::set`], for this character alone.
    pub fn set(&mut self, path: &str, value: impl Into<KnobValue>) -> Result<(), KnobError> {
        Profile::set(self, path, value)
    }
}

impl Deref for ActiveProfile {
    type Target = Profile;

    fn deref(&self) -> &Profile {
        &self.0
    }
}

impl DerefMut for ActiveProfile {
    fn deref_mut(&mut self) -> &mut Profile {
        &mut self.0
    }
}

impl Deref for CharacterProfile {
    type Target = Profile;

    fn deref(&self) -> &Profile {
        &self.0
    }
}

/// A profile that others share is copied first, so only this character changes.
impl DerefMut for CharacterProfile {
    fn deref_mut(&mut self) -> &mut Profile {
        Arc::make_mut(&mut self.0)
    }
}

impl From<Profile> for CharacterProfile {
    fn from(profile: Profile) -> Self {
        Self(Arc::new(profile))
    }
}

impl Serialize for CharacterProfile {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Profile::serialize(&self.0, serializer)
    }
}

impl<'de> Deserialize<'de> for CharacterProfile {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Profile::deserialize(deserializer).map(Self::from)
    }
}
