//! The world: endless terrain around a training ground, loaded as players travel.
//!
//! Add [`LandPlugin`], give each traveller a [`ChunkLoader`], and read where things are from the
//! [`TrainingGround`] resource. North is -Z, which is also where a yaw of zero looks.

mod fill;
mod generator;
mod pads;
mod plants;
mod scatter;
mod streaming;
mod terrain;
#[cfg(test)]
mod tests;
mod training;

use bevy::prelude::*;

pub use generator::Land;
pub use pads::{LAUNCH_PAD, LONG_PAD, sandbox_blocks};
pub use scatter::scatter;
pub use streaming::{ChunkChanged, ChunkLoader, chunks_around};
pub use training::{BotPost, BotRole, Lane, PlatformPath, Sign, Spot, Station, TrainingGround};

/// The height of feet that stand on the training ground's streets.
pub const GROUND_LEVEL: i32 = 64;
/// The height of the lowest layer of blocks. Whoever is well below it has fallen out of the world.
pub const WORLD_FLOOR: i32 = 32;

/// Inserts `Blocks`, a streaming `ChunkedWorld`, [`Land`] and [`TrainingGround`].
///
/// The training ground's chunks are there as soon as the plugin is added, and never leave.
pub struct LandPlugin {
    /// Chooses the terrain. The training ground is the same for every seed.
    pub seed: u64,
}

impl Plugin for LandPlugin {
    fn build(&self, app: &mut App) {
        let land = Land::new(self.seed);
        app.insert_resource(land.blocks().clone())
            .insert_resource(land.training_ground().clone())
            .insert_resource(land.starting_world())
            .insert_resource(land)
            .add_plugins(streaming::plugin);
    }
}
