//! The tiles of blocks that change how a body moves. Each must be known at a glance.

use super::Tile;
use super::brush::{CLEAR, Texel};
use crate::view::scenery::texture::{Ink, rgb, shade};

pub(super) const TILES: &[Tile] = &[
    ("ice", |t| ice(t, 0xb4dcfa, 16)),
    ("packed_ice", |t| t.bevel(ice(t, 0x93bdf5, 8), 0.08)),
    ("blue_ice", |t| t.bevel(ice(t, 0x4f8ff2, 16), 0.12)),
    ("frosted_ice", |t| t.pebbles(0xa9dcf0, 0xf4fcff, 2)),
    ("slime", |t| jelly(t, 0x8fdc72, 0x62b84e)),
    ("honey", |t| jelly(t, 0xfcc246, 0xf09a1c)),
    ("soul_sand", |t| t.pebbles(0x45332a, 0x725846, 3)),
    ("soul_soil", |t| shade(t.grain(0x5c483c, 0.15), 1.0 + 0.16 * t.swell().round())),
    ("magma", |t| t.pebbles(0x61241a, 0xff8c24, 3)),
    ("powder_snow", |t| if t.patch(1, 2, 1) < 0.16 { rgb(0xbfd8f0) } else { t.grain(0xe8f2fc, 0.05) }),
    ("hay", |t| if t.y % 8 / 2 == 2 { t.grain(0xa8482a, 0.15) } else { t.streaks(0xdcb63a, 0.3, 1, 4) }),
    ("hay_top", |t| t.bevel(t.streaks(0xdcb63a, 0.35, 4, 1), 0.2)),
    ("launch_pad", pad_side),
    ("launch_pad_top", |t| pad(t, t.distance(7.5, 7.5) % 3.5 < 1.7, 0xff4fa3)),
    ("long_pad", pad_side),
    ("long_pad_top", |t| pad(t, (t.y - (2 * t.x - 15).abs() / 2).rem_euclid(6) / 2 == 1, 0x3fd8ff)),
    ("scaffolding", |t| bamboo(t, t.depth() < 2 || t.x == t.y)),
    ("scaffolding_top", |t| bamboo(t, t.depth() < 2 || t.x % 3 != 0 || t.y % 5 == 0)),
];

/// A sheet with slanting glints, this many texels apart.
fn ice(t: Texel, colour: u32, spacing: i32) -> Ink {
    let glints = (t.x + t.y) % spacing == 5 && t.patch(colour, 4, 4) < 0.7;
    t.streaks(colour, 0.06, 4, 4).lerp(rgb(0xffffff), if glints { 0.55 } else { 0.0 })
}

fn jelly(t: Texel, skin: u32, core: u32) -> Ink {
    match (t.depth(), t.x + t.y) {
        (1..=2, ..=6) => rgb(skin).lerp(rgb(0xffffff), 0.5),
        (1..=2, _) => t.grain(skin, 0.06),
        (0, _) => shade(rgb(core), 0.92),
        _ => t.grain(core, 0.1),
    }
}

fn pad_side(t: Texel) -> Ink {
    rgb(if (t.x + t.y) % 8 < 4 { 0xf2c230 } else { 0x2c2c36 })
}

fn pad(t: Texel, is_lit: bool, colour: u32) -> Ink {
    match t.depth() {
        0 => shade(rgb(colour), 0.6),
        _ if is_lit => rgb(colour),
        _ => rgb(0x2c2c3c),
    }
}

fn bamboo(t: Texel, is_cane: bool) -> Ink {
    if is_cane { t.bevel(t.grain(0xdcbb68, 0.18), 0.25) } else { CLEAR }
}
