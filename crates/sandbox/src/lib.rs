//! A voxel playground for `movement_plugin`.
