//! Which tiles a block wears, and in what tint. A block with no tile of its own borrows one.

use bevy::prelude::*;

use crate::game::land::scatter;
use crate::view::scenery::quads::Face;
use crate::view::scenery::texture::rgb;
use crate::view::scenery::tiles;

/// Endings that give a block's form, and leave its substance before them.
const FORMS: [&str; 7] = ["_stairs", "_slab", "_wall", "_pane", "_plant", "_block", "s"];

/// The tile for a name that holds one of these words. The first match counts.
#[rustfmt::skip]
const KIN: &[(&str, &[&str])] = &[
    ("trapdoor",    &["door"]),
    ("leaves",      &["leaves", "azalea", "cactus"]),
    ("log",         &["_log", "_wood", "_stem", "_hyphae"]),
    ("glass",       &["glass", "_bars", "grate"]),
    ("wool",        &["wool", "carpet", "banner"]),
    ("concrete",    &["concrete", "terracotta", "shulker", "candle", "quartz"]),
    ("chest",       &["chest", "barrel"]),
    ("glowstone",   &["lantern", "torch", "light", "lamp"]),
    ("sandstone",   &["sandstone", "end_stone"]),
    ("prismarine",  &["prismarine"]),
    ("stone_brick", &["brick", "tiles", "chiseled"]),
    ("cobblestone", &["cobble"]),
    ("dirt",        &["dirt", "mud", "farmland", "podzol"]),
    ("sand",        &["sand"]),
    ("metal",       &["iron", "gold", "copper", "diamond", "emerald", "anvil"]),
    ("stone",       &["stone", "_ore", "slate", "ite", "tuff", "basalt"]),
];

/// The same for blocks that are drawn as sheets.
#[rustfmt::skip]
const FLAT_KIN: &[(&str, &[&str])] = &[
    ("seagrass",    &["seagrass", "coral"]),
    ("ladder",      &["rail", "wire"]),
    ("vine",        &["lichen", "vein", "litter", "moss"]),
    ("poppy",       &["tulip", "rose", "peony", "mushroom", "fungus", "petals"]),
    ("cornflower",  &["orchid", "allium", "lilac"]),
    ("oxeye_daisy", &["lily", "bluet"]),
    ("dandelion",   &["flower", "fire"]),
];

/// The colour of a grey tile on a block whose name starts with one of these.
#[rustfmt::skip]
const DYES: &[(&str, u32)] = &[
    ("white", 0xf4f4f0), ("light_gray", 0xa8a8a2), ("gray", 0x565c62), ("black", 0x26262c),
    ("brown", 0x80552f), ("red", 0xd2382e), ("orange", 0xf58a22), ("yellow", 0xfbd237),
    ("lime", 0x84d12c), ("green", 0x55802a), ("cyan", 0x1fa6ad), ("light_blue", 0x52b9ee),
    ("blue", 0x3c50bd), ("purple", 0x8248bd), ("magenta", 0xcf58c4), ("pink", 0xf59ab9),
    ("gold", 0xffd84a), ("copper", 0xdd8760), ("diamond", 0x77eee4), ("emerald", 0x3fd972),
];

/// For each wood, the colours of its planks, bark and leaves.
#[rustfmt::skip]
const WOODS: &[(&str, [u32; 3])] = &[
    ("oak",      [0xcfa265, 0x8a6a40, 0x5cab3a]),
    ("spruce",   [0x8c673c, 0x5e4228, 0x3f7f52]),
    ("birch",    [0xe3d399, 0xf2efe4, 0x94c04c]),
    ("cherry",   [0xeebdb4, 0x5a3440, 0xffb7d5]),
    ("jungle",   [0xbd8660, 0x70582a, 0x48b030]),
    ("acacia",   [0xc96f3c, 0x7d756a, 0x7fa634]),
    ("dark_oak", [0x5c3d1e, 0x48361f, 0x448c2c]),
    ("pale_oak", [0xeee4e0, 0x6c6460, 0x9aa595]),
    ("mangrove", [0x8c4238, 0x5f4a30, 0x559a34]),
    ("bamboo",   [0xd8c45c, 0x8fa640, 0x6fae3a]),
    ("crimson",  [0x81405c, 0x6c2230, 0x9c1c1c]),
    ("warped",   [0x357f79, 0x44405c, 0x1c8f88]),
];

#[derive(Clone, Copy, PartialEq)]
pub(in crate::view::scenery) struct Coat {
    pub top: usize,
    pub side: usize,
    bottom: usize,
    tint: Vec3,
}

impl Coat {
    pub fn of<'a>(name: &str, is_flat: bool, property: impl Fn(&str) -> Option<&'a str>) -> Self {
        let tile = match property("part") {
            Some("head") => "bed_head",
            Some(_) => "wool",
            None => tile_of(name, is_flat),
        };
        let side = tiles::layer(tile);
        let top = tiles::find(&format!("{tile}_top")).unwrap_or(side);
        let bottom = if tile == "grass" { tiles::layer("dirt") } else { top };
        Self { top, side, bottom, tint: tint_of(name, tile) }
    }

    /// The texture layer of a face, and its tint.
    pub fn on(&self, face: Face) -> (usize, Vec3) {
        let layer = match face.normal.y {
            1 => self.top,
            0 => self.side,
            _ => self.bottom,
        };
        (layer, self.tint)
    }
}

fn tile_of(name: &str, is_flat: bool) -> &str {
    let substances = FORMS.iter().filter_map(|form| name.strip_suffix(form));
    let own = [name].into_iter().chain(substances).find(|tile| tiles::find(tile).is_some());
    let (kin, last_resort) = match (is_flat, wood_of(name)) {
        (true, _) => (FLAT_KIN, "short_grass"),
        (false, Some(_)) => (KIN, "planks"),
        (false, None) => (KIN, "plain"),
    };
    let borrowed = || kin.iter().find(|(_, words)| words.iter().any(|word| name.contains(word)));
    own.or_else(|| borrowed().map(|(tile, _)| *tile)).unwrap_or(last_resort)
}

fn wood_of(name: &str) -> Option<[u32; 3]> {
    let name = name.trim_start_matches("stripped_");
    WOODS.iter().find(|(wood, _)| name.starts_with(wood)).map(|(_, colours)| *colours)
}

fn tint_of(name: &str, tile: &str) -> Vec3 {
    let [planks, bark, leaves] = wood_of(name).unwrap_or(WOODS[0].1);
    let dye = DYES.iter().find(|(dye, _)| name.starts_with(dye)).map(|(_, colour)| *colour);
    let colour = match tile {
        "planks" | "trapdoor" => planks,
        "log" => bark,
        "leaves" => leaves,
        "wool" | "bed_head" | "concrete" | "glass" | "metal" => dye.unwrap_or(0xffffff),
        "plain" => return own_colour(name),
        _ if name.contains("slate") || name.contains("black") => 0x80808c,
        _ => 0xffffff,
    };
    rgb(colour).xyz()
}

/// A muted colour that tells an unfamiliar block from its neighbours.
fn own_colour(name: &str) -> Vec3 {
    let hue = name.bytes().fold(0.0, |hue: f32, letter| scatter(hue.to_bits().into(), letter.into(), 0));
    Srgba::from(Hsla::hsl(hue * 360.0, 0.3, 0.62)).to_vec3()
}
