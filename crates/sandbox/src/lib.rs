//! A voxel playground for `movement_plugin`.

pub mod archives;
