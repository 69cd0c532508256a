use std::sync::Arc;

use bevy::prelude::*;
use movement_plugin::blocks::{Blocks, Chunk, ChunkedWorld};

use super::{Vicinity, mesh_chunk};
use crate::game::land::chunks_around;
use crate::view::scenery::looks::Looks;

/// The vertices of the solid, cutout and water meshes of the chunk at the origin.
fn vertices(cells: &[([i32; 3], &str)]) -> [Vec<Vec3>; 3] {
    let (blocks, mut world) = (Blocks::vanilla(), ChunkedWorld::streaming());
    for position in chunks_around(IVec2::ZERO, 1) {
        world.insert_chunk(position, Chunk::default());
    }
    for &(cell, state) in cells {
        world.set(cell.into(), blocks.id(state).unwrap()).unwrap();
    }
    let vicinity = Vicinity::of(&world, IVec2::ZERO, &Arc::new(Looks::new(blocks))).unwrap();
    mesh_chunk(&vicinity).map(|(_, quads)| {
        let mesh = quads.into_mesh();
        let positions = mesh.attribute(Mesh::ATTRIBUTE_POSITION).and_then(|values| values.as_float3());
        positions.unwrap().iter().map(|&position| position.into()).collect()
    })
}

fn top(vertices: &[Vec3]) -> f32 {
    vertices.iter().map(|vertex| vertex.y).fold(f32::MIN, f32::max)
}

#[test]
fn only_faces_that_can_be_seen_are_made() {
    let faces = |neighbour| vertices(&[([0, 0, 0], "stone"), ([-1, 0, 0], neighbour)])[0].len() / 4;
    assert_eq!([faces("air"), faces("dirt"), faces("glass"), faces("oak_slab")], [6, 5, 6, 6]);
    assert_eq!(vertices(&[([0, 0, 0], "glass"), ([1, 0, 0], "glass")])[1].len() / 4, 10);
}

#[test]
fn water_stands_at_its_true_level_in_whatever_holds_it() {
    for (state, ninths) in [("water", 8.0), ("water[level=5]", 3.0), ("oak_slab[waterlogged=true]", 8.0)] {
        assert_eq!(top(&vertices(&[([0, 0, 0], state)])[2]), ninths / 9.0, "{state}");
    }
}

#[test]
fn blocks_are_as_tall_as_they_should_look() {
    let heights = [("oak_slab", 0.5), ("chest", 0.875), ("oak_fence", 1.0), ("cobblestone_wall", 1.0)];
    for (state, height) in heights {
        assert_eq!(top(&vertices(&[([0, 0, 0], state)])[0]), height, "{state}");
    }
}
