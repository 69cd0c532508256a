//! Stone hills, and a crowd that sprints and jumps over them in circles.

use bevy::math::{DVec3, IVec3};
use movement_plugin::blocks::WorldError;
use movement_plugin::prelude::*;

const SIDE: i32 = 512;
const BOTTOM: i32 = 56;

fn height(x: i32, z: i32) -> i32 {
    64 + (3.0 * (f64::from(x) / 9.0).sin() + 3.0 * (f64::from(z) / 7.0).cos()).floor() as i32
}

pub fn hills() -> Result<ChunkedWorld, WorldError> {
    let mut world = ChunkedWorld::default();
    for (x, z) in (0..SIDE).flat_map(|x| (0..SIDE).map(move |z| (x, z))) {
        world.fill(IVec3::new(x, BOTTOM, z), IVec3::new(x, height(x, z) - 1, z), BlockId::STONE)?;
    }
    Ok(world)
}

pub fn spawn_point(body: usize) -> DVec3 {
    let (x, z) = (128 + (body * 37 % 256) as i32, 128 + ((body * 101 + body / 256) % 256) as i32);
    IVec3::new(x, height(x, z), z).as_dvec3() + DVec3::new(0.5, 0.0, 0.5)
}

pub fn input(body: usize, tick: usize) -> MovementInput {
    let mut input = MovementInput::looking(Look::from_degrees(((body * 47 + tick * 3) % 360) as f32, 0.0));
    (input.forward, input.sprint, input.jump) = (true, true, (tick + body) % 20 < 10);
    input
}
