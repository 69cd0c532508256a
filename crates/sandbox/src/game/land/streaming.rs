//! Loads chunks around travellers, off the main thread, and unloads those left behind.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use movement_plugin::blocks::{Chunk, ChunkedWorld};

use super::generator::points;
use super::{Land, TrainingGround};

/// Enough to keep the workers busy through a slow frame, and few enough that the order stays fresh.
const MAX_IN_FLIGHT: usize = 48;
/// A chunk stays until it is this many chunks out of range, so pacing over a border makes no work.
const UNLOAD_MARGIN: i32 = 2;

/// Keeps the chunks around this entity's `Transform` loaded.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
pub struct ChunkLoader {
    /// In chunks.
    pub radius: i32,
}

impl Default for ChunkLoader {
    /// Enough for a body. A camera wants as much as it sees.
    fn default() -> Self {
        Self { radius: 3 }
    }
}

/// The chunk at this position was loaded or edited. Whoever edits the world writes it too.
#[derive(Message, Clone, Copy, Debug)]
pub struct ChunkChanged(pub IVec2);

#[derive(Resource, Default)]
struct InFlight(HashMap<IVec2, Task<Chunk>>);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ChunkChanged>()
        .init_resource::<InFlight>()
        .add_systems(PreUpdate, (receive_chunks, unload_far_chunks, request_near_chunks).chain());
}

fn receive_chunks(
    mut in_flight: ResMut<InFlight>,
    mut world: ResMut<ChunkedWorld>,
    mut changes: MessageWriter<ChunkChanged>,
) {
    in_flight.0.retain(|&position, task| {
        let Some(chunk) = check_ready(task) else { return true };
        world.insert_chunk(position, chunk);
        changes.write(ChunkChanged(position));
        false
    });
}

fn unload_far_chunks(loaders: Query<(&Transform, &ChunkLoader)>, mut world: ResMut<ChunkedWorld>) {
    let is_wanted = |position: IVec2| {
        TrainingGround::CHUNKS.contains(position)
            || ranges(&loaders).any(|(centre, radius)| within(position - centre, radius + UNLOAD_MARGIN))
    };
    let far: Vec<IVec2> = world.chunks().map(|(position, _)| position).filter(|&at| !is_wanted(at)).collect();
    for position in far {
        world.remove_chunk(position);
    }
}

fn request_near_chunks(
    loaders: Query<(&Transform, &ChunkLoader)>,
    world: Res<ChunkedWorld>,
    land: Res<Land>,
    mut in_flight: ResMut<InFlight>,
) {
    let mut missing = Vec::new();
    for (centre, radius) in ranges(&loaders) {
        let wanted = chunks_around(centre, radius).map(|at| (at.distance_squared(centre), at));
        missing.extend(wanted.filter(|&(_, position)| world.chunk(position).is_none()));
    }
    missing.sort_by_key(|&(distance, _)| distance);
    for (_, position) in missing {
        if in_flight.0.len() >= MAX_IN_FLIGHT {
            break;
        }
        in_flight.0.entry(position).or_insert_with(|| {
            let land = land.clone();
            AsyncComputeTaskPool::get().spawn(async move { land.chunk(position) })
        });
    }
}

/// Each loader's chunk and radius.
fn ranges(loaders: &Query<(&Transform, &ChunkLoader)>) -> impl Iterator<Item = (IVec2, i32)> {
    loaders.iter().map(|(transform, loader)| {
        (ChunkedWorld::chunk_of(transform.translation.floor().as_ivec3()), loader.radius.max(0))
    })
}

/// The positions of the chunks in a disc. One of radius 1 holds all eight neighbours.
pub fn chunks_around(centre: IVec2, radius: i32) -> impl Iterator<Item = IVec2> {
    let square = IRect::from_center_half_size(centre, IVec2::splat(radius));
    points(square).filter(move |&position| within(position - centre, radius))
}

fn within(offset: IVec2, radius: i32) -> bool {
    offset.as_vec2().length() <= radius as f32 + 0.5
}
