//! Characters push each other apart. A sorted grid finds the pairs.

use bevy_ecs::prelude::*;
use bevy_math::{DVec2, DVec3, IVec3, Vec3Swizzles};

use super::character::Scratch;
use super::{ActiveProfile, Character, CharacterProfile};
use crate::blocks::{Aabb, Cells, cell_of};
use crate::solver::{CharacterSettings, push_between};
use crate::tick::CharacterState;

const CELLS_PER_BLOCK: DVec3 = DVec3::new(0.5, 0.125, 0.5);
/// In a pile, a body meets only this many neighbours on each side of it in a cell, so that the
/// cost stays in proportion to the crowd.
const MAX_NEIGHBOURS: usize = 24;

/// A body's place in this tick's [`Grid`].
#[derive(Clone, Copy)]
pub(super) struct PusherId(u32);

impl PusherId {
    pub const NONE: Self = Self(u32::MAX);
}

#[derive(Resource, Default)]
pub(super) struct Grid {
    bodies: Vec<Pusher>,
    /// A cell's key and a body's index, for each cell that a body touches.
    entries: Vec<(u64, u32)>,
}

struct Pusher {
    position: DVec3,
    bounds: Aabb,
    push: DVec2,
}

pub(super) fn push_apart(
    mut characters: Query<
        (&CharacterState, &CharacterSettings, Option<&CharacterProfile>, &mut Scratch),
        With<Character>,
    >,
    active: Res<ActiveProfile>,
    mut grid: ResMut<Grid>,
) {
    grid.bodies.clear();
    for (state, settings, own, mut scratch) in &mut characters {
        if settings.pushes
            && settings.enabled
            && !settings.spectator
            && own.map_or(&active.0, |own| &own.0).rules.neighbour_push
        {
            scratch.bypass_change_detection().pusher = PusherId(grid.bodies.len() as u32);
            let body = &state.body;
            grid.bodies.push(Pusher { position: body.position, bounds: body.bounds, push: DVec2::ZERO });
        }
    }
    grid.sum_pushes();
}

impl Grid {
    /// What its neighbours do to a body in this tick.
    #[inline]
    pub fn push(&self, id: PusherId) -> DVec3 {
        self.bodies.get(id.0 as usize).map_or(DVec3::ZERO, |body| DVec3::new(body.push.x, 0.0, body.push.y))
    }

    fn sum_pushes(&mut self) {
        let Self { bodies, entries } = self;
        entries.clear();
        for (index, Pusher { bounds, .. }) in bodies.iter().enumerate() {
            let cells =
                Cells::touching(&Aabb::new(bounds.min * CELLS_PER_BLOCK, bounds.max * CELLS_PER_BLOCK));
            cells.iter().for_each(|cell| entries.push((key(cell), index as u32)));
        }
        entries.sort_unstable_by_key(|(key, _)| *key);
        for cell in entries.chunk_by_mut(|a, b| a.0 == b.0) {
            // Sums depend on their order, which must therefore come from positions and not from spawning.
            cell.sort_unstable_by_key(|(_, index)| {
                bodies[*index as usize].position.xzy().to_array().map(f64::to_bits)
            });
            for (place, &(cell_key, first)) in cell.iter().enumerate() {
                for &(_, second) in cell[place + 1..].iter().take(MAX_NEIGHBOURS) {
                    let (a, b) = (&bodies[first as usize], &bodies[second as usize]);
                    // A pair that shares several cells counts in the one where its overlap begins.
                    if a.bounds.overlaps(&b.bounds)
                        && key(cell_of(a.bounds.min.max(b.bounds.min) * CELLS_PER_BLOCK)) == cell_key
                    {
                        let push = push_between(a.position, b.position).xz();
                        bodies[first as usize].push += push;
                        bodies[second as usize].push -= push;
                    }
                }
            }
        }
    }
}

/// Cells far apart in height may share a key, which only costs a few more overlap tests.
fn key(cell: IVec3) -> u64 {
    let bits = |coordinate: i32, count: u32| coordinate as u64 & ((1 << count) - 1);
    bits(cell.x, 26) << 38 | bits(cell.z, 26) << 12 | bits(cell.y, 12)
}
