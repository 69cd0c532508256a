//! Stations whose floors and fillings change how a body moves.

use super::plot::{BACK, Design, Plot};

pub(super) const ICE: Design = Design {
    name: "Ice",
    text: "Run with [Ctrl] + [W], then let go and slide. Blue ice is the slickest. \
        Jumping with [Space] as you sprint is fastest of all.",
    width: 8,
    build: |plot| {
        plot.pave([-1, 0], [8, BACK], "snow_block");
        let ices =
            [("Ice", "ice"), ("Packed", "packed_ice"), ("Frosted", "frosted_ice"), ("Blue", "blue_ice")];
        strips(plot, &ices, BACK - 1);
    },
};

pub(super) const SOUL_SAND: Design = Design {
    name: "Soul sand",
    text: "Soul sand drags at your feet; soul soil does not. Switch on Soul Speed in [F4] and both are fast.",
    width: 4,
    build: |plot| {
        plot.pave([-1, 0], [4, 13], "nether_bricks");
        strips(plot, &[("Sand", "soul_sand"), ("Soil", "soul_soil")], 12);
    },
};

/// Labelled strips of floor, side by side and two blocks wide.
fn strips(plot: &mut Plot, floors: &[(&str, &str)], length: i32) {
    for (out, (name, state)) in (0..).step_by(2).zip(floors) {
        plot.pave([out, 1], [out + 1, length], state);
        plot.label([out, 0, 0], name);
    }
}

pub(super) const STICKY: Design = Design {
    name: "Webs and berries",
    text: "Cobweb all but stops you, even in a fall. Berry bushes only hold you back. Push through with [W].",
    width: 6,
    build: |plot| {
        plot.pave([0, 0], [5, 8], "coarse_dirt");
        for out in [-1, 3] {
            plot.fill([out, 0, 3], [out, 2, 3], "spruce_log");
        }
        plot.fill([-1, 3, 3], [3, 3, 3], "spruce_planks");
        plot.fill([0, 0, 3], [2, 2, 3], "cobweb");
        plot.fill([4, 0, 2], [5, 0, 7], "sweet_berry_bush[age=3]");
    },
};

pub(super) const POWDER_SNOW: Design = Design {
    name: "Powder snow",
    text: "You sink in and the cold slows you; stairs lead out ahead. \
        With leather boots from [F4] you walk on top, and climb with [Space].",
    width: 5,
    build: |plot| {
        plot.basin([-1, 0], [4, 8], 2, "snow_block", "powder_snow");
        plot.stairs([0, -2, 6], 4, 2);
    },
};

pub(super) const HONEY: Design = Design {
    name: "Honey",
    text: "Honey slows your walk and halves your jump. Climb the ladder, drop off the honey wall \
        and press against it to slide down.",
    width: 6,
    build: |plot| {
        plot.pave([0, 0], [5, 7], "oak_planks");
        plot.pave([0, 1], [2, 5], "honey_block");
        plot.tower([3, 8], 9, "orange_concrete");
        plot.fill([0, 0, 9], [2, 8, 10], "stone_bricks");
        plot.fill([0, 0, 8], [2, 8, 8], "honey_block");
    },
};
