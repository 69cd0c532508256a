//! A voxel playground for `movement_plugin`.

pub mod archives;
#[cfg(test)]
mod knob_reference;
