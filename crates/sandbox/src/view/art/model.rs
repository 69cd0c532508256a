//! Meshes made of coloured boxes.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

use super::{GRAIN, Sprite};

/// Each face's outward direction, its right as seen from outside, and its brightness.
const FACES: [(Vec3, Vec3, f32); 6] = [
    (Vec3::Y, Vec3::X, 1.0),
    (Vec3::NEG_Y, Vec3::X, 0.45),
    (Vec3::Z, Vec3::X, 0.8),
    (Vec3::NEG_Z, Vec3::NEG_X, 0.9),
    (Vec3::X, Vec3::NEG_Z, 0.62),
    (Vec3::NEG_X, Vec3::Z, 0.58),
];

/// A model under construction. Its unit is one texel, and its front is -Z.
#[derive(Default)]
pub struct Model {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    colours: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

impl Model {
    /// Adds a box by its middle and size, in the colour `0xRRGGBB`.
    pub fn with(mut self, middle: impl Into<Vec3>, size: impl Into<Vec3>, colour: u32) -> Self {
        let (middle, half) = (middle.into(), size.into() / 2.0);
        let [_, red, green, blue] = colour.to_be_bytes();
        let colour = Color::srgb_u8(red, green, blue).to_linear();
        for (normal, right, light) in FACES {
            let up = normal.cross(right);
            self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| self.positions.len() as u32 + corner));
            for corner in [-right - up, right - up, right + up, up - right] {
                let position = middle + (normal + corner) * half;
                self.positions.push(position);
                self.normals.push(normal);
                self.uvs.push(Vec2::new(position.dot(right), position.dot(up)) / GRAIN as f32);
                self.colours.push((colour * light).with_alpha(1.0).to_f32_array());
            }
        }
        self
    }

    /// Adds a box and its mirror image on the other side.
    pub fn with_pair(self, [x, y, z]: [f32; 3], size: [f32; 3], colour: u32) -> Self {
        self.with([x, y, z], size, colour).with([-x, y, z], size, colour)
    }

    /// A sprite made one texel thick, standing in the XY plane with its middle at the origin.
    pub fn of_sprite(sprite: &Sprite) -> Self {
        let corner = (sprite.size().as_vec2() - 1.0) / 2.0;
        sprite.pixels().fold(Self::default(), |model, (at, colour)| {
            model.with([at.x as f32 - corner.x, corner.y - at.y as f32, 0.0], Vec3::ONE, colour)
        })
    }
}

impl From<Model> for Mesh {
    fn from(model: Model) -> Self {
        Self::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Self::ATTRIBUTE_POSITION, model.positions)
            .with_inserted_attribute(Self::ATTRIBUTE_NORMAL, model.normals)
            .with_inserted_attribute(Self::ATTRIBUTE_UV_0, model.uvs)
            .with_inserted_attribute(Self::ATTRIBUTE_COLOR, model.colours)
            .with_inserted_indices(Indices::U32(model.indices))
    }
}
