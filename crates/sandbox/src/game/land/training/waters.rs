//! Stations of water and lava.

use super::plot::{BACK, Design, Plot};

pub(super) const POOL: Design = Design {
    name: "Deep pool",
    text: "[Space] swims up and [Shift] dives. Under water, [Ctrl] + [W] swims where you look. \
        The kelp, stairs and fence hold water too.",
    width: 12,
    build: |plot| {
        plot.basin([-1, 0], [11, BACK], 7, "sandstone", "water");
        plot.fill([0, -8, 1], [10, -8, BACK - 1], "sand");
        plot.fill([0, -7, 1], [10, -2, 2], "sandstone");
        plot.fill([0, -1, 1], [10, -1, 1], "sandstone_slab[waterlogged=true]");
        plot.fill([0, -2, 3], [10, -2, 3], "sandstone_stairs[facing=south,waterlogged=true]");
        for (out, north, top) in [(4, 7, -3), (8, 6, -2), (9, 9, -4), (3, 14, -2), (7, 14, -3), (9, 15, -2)] {
            plot.fill([out, -7, north], [out, top, north], "kelp_plant");
            plot.set([out, top, north], "kelp");
            plot.set([out - 1, -7, north - 1], "seagrass");
        }
        plot.fill([0, -7, 11], [4, -4, 11], "prismarine");
        plot.fill([1, -7, 11], [3, -5, 11], "water");
        plot.set([2, -4, 11], "sea_lantern");
        plot.fill([7, -7, 11], [7, -1, 11], "oak_fence[waterlogged=true]");
        for at in [[5, 0, 5], [9, 0, 12], [6, 0, 15]] {
            plot.set(at, "lily_pad");
        }
    },
};

pub(super) const CURRENT: Design = Design {
    name: "Current",
    text: "Water runs from its higher levels to its lower ones. Step in and let go of the keys, \
        then wade back against it.",
    width: 4,
    build: |plot| {
        plot.basin([-1, 0], [3, 11], 1, "stone_bricks", "air");
        slope(plot, "water", 1, 0..=7);
        plot.stairs([0, -1, 10], 3, 1);
    },
};

/// A row of fluid for each level, running north from the row `first`.
fn slope(plot: &mut Plot, fluid: &str, first: i32, levels: impl IntoIterator<Item = i32>) {
    for (row, level) in (first..).zip(levels) {
        plot.pave([0, row], [2, row], &format!("{fluid}[level={level}]"));
    }
}

pub(super) const WATERFALL: Design = Design {
    name: "Waterfall",
    text: "Falling water presses you down, but hold [Space] in it and you swim to the top.",
    width: 5,
    build: |plot| {
        plot.basin([-1, 0], [4, 6], 2, "mossy_cobblestone", "water");
        plot.fill([-1, 0, 6], [4, 4, 10], "stone");
        plot.fill([0, 5, 6], [3, 7, 9], "mossy_cobblestone");
        plot.fill([1, 0, 5], [2, 6, 5], "water[level=8]");
        for (north, level) in [(5, 3), (6, 2), (7, 1), (8, 0)] {
            plot.fill([1, 7, north], [2, 7, north], &format!("water[level={level}]"));
        }
    },
};

pub(super) const BUBBLES: Design = Design {
    name: "Bubble columns",
    text: "Bubbles over soul sand throw you up; over magma they drag you down. \
        Swim out sideways with [W]. The glass tube is a lift.",
    width: 7,
    build: |plot| {
        plot.basin([-1, 0], [6, 6], 6, "prismarine", "water");
        for (out, floor, drag) in [(0, "soul_sand", false), (4, "magma_block", true)] {
            plot.fill([out, -7, 2], [out + 1, -7, 3], floor);
            plot.fill([out, -6, 2], [out + 1, -1, 3], &format!("bubble_column[drag={drag}]"));
        }
        plot.fill([2, 0, 9], [4, 8, 11], "glass");
        plot.fill([2, 9, 9], [4, 9, 11], "prismarine");
        plot.fill([3, 0, 9], [3, 1, 9], "air");
        plot.set([3, -1, 10], "soul_sand");
        plot.fill([3, 0, 10], [3, 9, 10], "bubble_column[drag=false]");
    },
};

pub(super) const LAVA: Design = Design {
    name: "Lava",
    text: "Lava is far thicker than water, and its current weaker. [Space] keeps you up. \
        Where it runs shallow you can jump.",
    width: 4,
    build: |plot| {
        plot.basin([-1, 0], [3, 10], 2, "nether_bricks", "lava");
        plot.fill([0, -2, 5], [2, -2, 9], "nether_bricks");
        slope(plot, "lava", 5, [2, 4, 6]);
        plot.pave([0, 8], [2, 8], "air");
        plot.stairs([0, -1, 9], 3, 1);
    },
};
