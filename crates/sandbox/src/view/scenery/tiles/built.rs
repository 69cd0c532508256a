//! The tiles of building blocks.

use super::Tile;
use super::brush::{CLEAR, Texel};
use crate::view::scenery::texture::{Ink, rgb, shade};

pub(super) const TILES: &[Tile] = &[
    ("cobblestone", cobbles),
    ("mossy_cobblestone", |t| {
        if t.patch(1, 4, 3) + t.chance(1) < 0.8 { t.grain(0x628c42, 0.25) } else { cobbles(t) }
    }),
    ("smooth_stone", |t| t.bevel(t.streaks(0xbdb9b0, 0.06, 4, 1), 0.14)),
    ("stone_brick", |t| t.bricks(0x9d9ea3, 0x66666d, 16, 8)),
    ("brick", |t| t.bricks(0xb45c46, 0xc4b5a6, 8, 4)),
    ("nether_brick", |t| t.bricks(0x4c262d, 0x241216, 8, 4)),
    ("sandstone", |t| t.bricks(0xe2d09a, 0xc4ae78, 16, 4)),
    ("sandstone_top", |t| t.bevel(t.grain(0xe4d39f, 0.06), 0.1)),
    ("prismarine", |t| t.pebbles(0x68b5a5, 0x3f8580, 3)),
    ("planks", |t| t.bricks(0xf0f0f0, 0xa8a8a8, 16, 4)),
    ("concrete", |t| t.bevel(t.grain(0xf4f4f4, 0.04), 0.07)),
    ("wool", wool),
    ("metal", |t| t.bevel(shade(rgb(0xececec), if (t.x + t.y) % 11 < 2 { 1.08 } else { 1.0 }), 0.25)),
    ("plain", |t| t.bevel(t.grain(0xf0f0f0, 0.18), 0.15)),
    ("glass", glass),
    ("glowstone", |t| t.pebbles(0xffe393, 0xc98a3a, 3)),
    ("sea_lantern", |t| t.grain([0x6fb5b0, 0xb4e4dd, 0xd5f5ee, 0xf4fffc][t.depth().min(3) as usize], 0.05)),
    ("chest", chest),
    ("chest_top", chest_boards),
    ("bed_head", wool),
    ("bed_head_top", pillow),
    ("trapdoor", trapdoor),
];

fn cobbles(t: Texel) -> Ink {
    t.pebbles(0x9c9b9a, 0x727174, 3)
}

fn wool(t: Texel) -> Ink {
    shade(t.grain(0xf4f4f4, 0.06), if (t.x + t.y / 2 * 2) % 4 < 2 { 1.0 } else { 0.93 })
}

fn pillow(t: Texel) -> Ink {
    match t.depth() {
        ..2 => wool(t),
        2 => rgb(0x989898),
        _ => rgb(0xffffff),
    }
}

fn glass(t: Texel) -> Ink {
    let glint = matches!((t.x + t.y, t.x), (7, 2..=5) | (22, 10..=12));
    if t.depth() == 0 || glint { t.grain(0xd8eef5, 0.1) } else { CLEAR }
}

fn chest_boards(t: Texel) -> Ink {
    if t.depth() <= 1 { rgb(0x4d3519) } else { t.streaks(0xb98232, 0.2, 8, 1) }
}

fn chest(t: Texel) -> Ink {
    match (t.x, t.y) {
        (7..=8, 5..=8) => rgb(0xdadde2),
        (_, 2 | 6) => rgb(0x4d3519),
        _ => chest_boards(t),
    }
}

fn trapdoor(t: Texel) -> Ink {
    let is_window = |along| matches!(along, 3..=6 | 9..=12);
    if is_window(t.x) && is_window(t.y) { CLEAR } else { t.bevel(t.streaks(0xe0e0e0, 0.15, 4, 1), 0.25) }
}
