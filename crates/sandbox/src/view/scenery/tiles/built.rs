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
    ("masonry", |t| t.bricks(0xf4f4f4, 0xb0b0b0, 8, 4)),
    ("rubble", |t| t.pebbles(0xf4f4f4, 0xb4b4b4, 3)),
    ("rough", |t| t.streaks(0xf0f0f0, 0.24, 2, 1)),
    ("glass", glass),
    ("stained", |t| if t.depth() == 0 || (t.x + t.y) % 4 == 0 { t.grain(0xf4f4f4, 0.1) } else { CLEAR }),
    ("bars", |t| if t.x % 4 == 3 || t.x % 8 == 0 || t.y % 8 == 3 { t.grain(0xececec, 0.2) } else { CLEAR }),
    ("bookshelf", books),
    ("bookshelf_top", |t| t.bricks(0xc39860, 0x886b42, 16, 4)),
    ("unknown", |t| t.bevel(rgb(if (t.x / 4 + t.y / 4) % 2 == 0 { 0xb868c8 } else { 0x686070 }), 0.2)),
    ("glowstone", |t| t.pebbles(0xffe393, 0xc98a3a, 3)),
    ("sea_lantern", |t| t.grain([0x6fb5b0, 0xb4e4dd, 0xd5f5ee, 0xf4fffc][t.depth().min(3) as usize], 0.05)),
    ("chest", chest),
    ("chest_top", chest_boards),
    ("bed_head", wool),
    ("bed_head_top", pillow),
    ("trapdoor", trapdoor),
    ("panels", panels),
];

fn cobbles(t: Texel) -> Ink {
    t.pebbles(0x9c9b9a, 0x727174, 3)
}

fn books(t: Texel) -> Ink {
    let book = t.patch(1, 2, 8);
    match t.y % 8 {
        0 | 7 => t.grain(0xb8905a, 0.1),
        gap if gap < 2 + i32::from(book * 8.0 % 1.0 < 0.4) => rgb(0x3c2c1c),
        _ => t.grain([0xa83830, 0x38589c, 0x4c843c, 0xc8a848][(book * 4.0) as usize], 0.15),
    }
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

/// The lower half of a door.
fn panels(t: Texel) -> Ink {
    let is_sunk = matches!(t.x, 3..=6 | 9..=12) && matches!(t.y, 2..=12);
    shade(t.bevel(t.streaks(0xe0e0e0, 0.15, 1, 4), 0.25), if is_sunk { 0.8 } else { 1.0 })
}

fn trapdoor(t: Texel) -> Ink {
    let is_window = |along| matches!(along, 3..=6 | 9..=12);
    if is_window(t.x) && is_window(t.y) { CLEAR } else { t.bevel(t.streaks(0xe0e0e0, 0.15, 4, 1), 0.25) }
}
