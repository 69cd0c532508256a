use bevy_math::DVec3;
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

/// Random numbers that are part of the state, so that a replay draws the same ones. SplitMix64: a
/// library's generator would be free to change its numbers between releases.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) struct Chance(pub u64);

impl Chance {
    /// Seeded by a spawn point, so that nothing depends on the order of spawning.
    pub fn seeded_by(position: DVec3) -> Self {
        Self(position.to_array().into_iter().fold(0, |seed, axis| Self(seed ^ axis.to_bits()).next()))
    }

    /// From 0 up to but not including 1.
    pub fn roll(&mut self) -> f64 {
        (self.next() >> 11) as f64 / (1_u64 << 53) as f64
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }
}
