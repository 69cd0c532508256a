//! The 16 by 16 pictures on blocks, each painted by a function of the texel.
//!
//! A tile named `x_top` goes on the top and bottom of a block that wears `x`. Grey tiles are tinted.

mod brush;
mod built;
mod natural;
mod special;
mod sprites;

use bevy::prelude::*;

use super::texture::{Ink, Picture};
use brush::{SIZE, Texel};

type Tile = (&'static str, fn(Texel) -> Ink);

fn all() -> impl Iterator<Item = &'static Tile> {
    [natural::TILES, built::TILES, special::TILES, sprites::TILES].into_iter().flatten()
}

/// The texture layer of a tile, if there is one of that name.
pub(super) fn find(name: &str) -> Option<usize> {
    all().position(|(known, _)| *known == name)
}

/// The texture layer of a tile that is named in this crate's source.
pub(super) fn layer(name: &str) -> usize {
    find(name).unwrap_or_else(|| panic!("no tile is named `{name}`"))
}

pub(super) fn has_holes(layer: usize) -> bool {
    let mut texels = (0..SIZE * SIZE).map(|index| Texel { x: index % SIZE, y: index / SIZE });
    all().nth(layer).is_some_and(|(_, paint)| texels.any(|texel| paint(texel).w == 0.0))
}

/// Every tile, in the order of their layers.
pub(super) fn paint_all() -> impl Iterator<Item = Picture> {
    all().map(|(_, paint)| Picture::new(UVec2::splat(SIZE as u32), |at| paint(Texel { x: at.x, y: at.y })))
}
