//! A map that most characters leave empty.

use std::collections::BTreeMap;

use bevy_reflect::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// One pointer wide, and null when empty. It is stored as a plain map.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(from = "BTreeMap<K, V>", into = "BTreeMap<K, V>")]
#[reflect(opaque, Clone, PartialEq, Serialize, Deserialize)]
#[reflect(where K: Send + Sync + Serialize + DeserializeOwned, V: Send + Sync + Serialize + DeserializeOwned + PartialEq)]
#[expect(clippy::box_collection, reason = "the map itself is three words wide")]
pub(super) struct SparseMap<K: Copy + Ord, V: Copy>(Option<Box<BTreeMap<K, V>>>);

impl<K: Copy + Ord, V: Copy> SparseMap<K, V> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub fn get(&self, key: K) -> Option<V> {
        self.0.as_ref()?.get(&key).copied()
    }

    pub fn set(&mut self, key: K, value: Option<V>) {
        let mut map = BTreeMap::from(std::mem::take(self));
        match value {
            Some(value) => map.insert(key, value),
            None => map.remove(&key),
        };
        *self = map.into();
    }
}

impl<K: Copy + Ord, V: Copy> Default for SparseMap<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: Copy + Ord, V: Copy> From<BTreeMap<K, V>> for SparseMap<K, V> {
    fn from(map: BTreeMap<K, V>) -> Self {
        Self((!map.is_empty()).then(|| Box::new(map)))
    }
}

impl<K: Copy + Ord, V: Copy> From<SparseMap<K, V>> for BTreeMap<K, V> {
    fn from(map: SparseMap<K, V>) -> Self {
        map.0.map_or_else(Self::new, |map| *map)
    }
}
