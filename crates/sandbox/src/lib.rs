//! A voxel playground for `movement_plugin`.

pub mod archives;
pub mod cli;
pub mod game;
#[cfg(test)]
mod knob_reference;
pub mod view;
