//! The sandbox's own blocks.

use bevy::math::DVec3;
use movement_plugin::prelude::*;

/// The block that turns a jump into a throw straight up.
pub const LAUNCH_PAD: &str = "sandbox:launch_pad";
/// The block that turns a jump into a throw to the north.
pub const LONG_PAD: &str = "sandbox:long_pad";

/// The cube that takes the place of a block that the catalogue lacks.
pub const STAND_IN: &str = "sandbox:unknown";

/// The vanilla catalogue with the sandbox's own blocks added.
pub fn sandbox_blocks() -> Blocks {
    let mut blocks = Blocks::vanilla();
    for (name, launch) in [(LAUNCH_PAD, DVec3::new(0.0, 1.2, 0.0)), (LONG_PAD, DVec3::new(0.0, 0.9, -1.6))] {
        let mut pad = Block::cube();
        pad.launch = Some(launch);
        blocks.register(name, pad).expect("the pads are within the registry's limits");
    }
    blocks.register(STAND_IN, Block::cube()).expect("a cube is within the registry's limits");
    blocks
}

/// A state whose name is written in this crate's source.
pub(super) fn known(blocks: &Blocks, state: &str) -> BlockId {
    blocks.id(state).unwrap_or_else(|error| panic!("the land is built of known blocks: {error}"))
}
