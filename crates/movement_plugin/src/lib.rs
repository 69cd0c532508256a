//! Minecraft Java's movement, collision, fluids and knockback for Bevy.

#![warn(missing_docs)]

pub mod blocks;
mod named;
pub mod profile;
mod suggest;
mod text_file;

pub use named::UnknownName;

/// What most games need.
pub mod prelude {
    pub use crate::blocks::{Block, BlockId, BlockSource, Blocks, ChunkedWorld};
    pub use crate::profile::{Preset, Profile};
}
