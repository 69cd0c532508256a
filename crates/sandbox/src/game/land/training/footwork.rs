//! Stations for walking, jumping and fitting through.

use super::plot::{At, BACK, Design};

pub(super) const GAPS: Design = Design {
    name: "Sprint and jump",
    text: "Hold [Ctrl] or tap [W] twice to sprint, and jump with [Space]. \
        A walk clears 2 blocks, a sprint 3, and a sprint from the very edge 4.",
    width: 5,
    build: |plot| {
        plot.basin([-1, 1], [4, 16], 2, "stone_bricks", "water");
        for (from, to, colour) in [(0, 1, "white"), (4, 5, "lime"), (9, 11, "yellow"), (16, BACK, "red")] {
            plot.fill([0, -2, from], [2, -1, to], &format!("{colour}_concrete"));
        }
        for (gap, edge) in [(2, 1), (3, 5), (4, 11)] {
            plot.label([-1, 0, edge], gap);
        }
    },
};

pub(super) const STEPS: Design = Design {
    name: "Steps",
    text: "Just hold [W]: you step up anything to 0.6 blocks. Carpet, snow, slab, chest, stairs. \
        From the ground, the lone chest needs [Space].",
    width: 5,
    build: |plot| {
        plot.pave([0, 0], [4, 10], "oak_planks");
        let rising = [
            "red_carpet",
            "snow[layers=2]",
            "snow[layers=4]",
            "oak_slab",
            "chest[facing=south]",
            "stone_bricks",
        ];
        for (row, state) in (1..).zip(rising) {
            plot.fill([0, 0, row], [2, 0, row], state);
        }
        plot.fill([0, 0, 7], [2, 0, 9], "stone_bricks");
        plot.stairs([0, 1, 7], 3, 1);
        plot.fill([0, 1, 8], [2, 1, 9], "stone_bricks");
        plot.set([4, 0, 3], "chest[facing=south]");
    },
};

pub(super) const EDGE: Design = Design {
    name: "Sneak edge",
    text: "Hold [Shift] on the beam and you cannot walk off it, however far you lean out.",
    width: 4,
    build: |plot| {
        plot.stairs([0, 0, 1], 3, 3);
        plot.fill([0, 0, 4], [2, 2, 4], "stone_bricks");
        for (from, to) in [([1, 5], [1, 8]), ([1, 8], [3, 8]), ([3, 8], [3, 12]), ([0, 12], [3, 12])] {
            plot.fill([from[0], 2, from[1]], [to[0], 2, to[1]], "oak_slab[type=top]");
        }
        for [out, north] in [[3, 8], [0, 12]] {
            plot.fill([out, 0, north], [out, 2, north], "oak_log");
        }
    },
};

pub(super) const CROUCH: Design = Design {
    name: "Crouch tunnel",
    text: "The roof is 1.5 blocks up. Hold [Shift] to get in. Let go inside, and you stay down until there is room.",
    width: 3,
    build: |plot| {
        plot.pave([0, 0], [2, 9], "oak_planks");
        plot.fill([0, 0, 2], [2, 1, 7], "bricks");
        plot.fill([0, 0, 3], [2, 1, 6], "glass");
        plot.fill([1, 0, 2], [1, 0, 7], "air");
        plot.fill([1, 1, 2], [1, 1, 7], "oak_slab[type=top]");
    },
};

pub(super) const CRAWL: Design = Design {
    name: "Crawl tunnel",
    text: "Sink with [Shift], then swim with [Ctrl] + [W] along the bottom into the hole. \
        Out of the water, you crawl.",
    width: 3,
    build: |plot| {
        plot.basin([-1, 0], [3, 15], 2, "bricks", "bricks");
        plot.fill([0, -2, 1], [2, -1, 6], "water");
        plot.fill([0, -2, 7], [2, -2, 12], "air");
        for (row, level) in [(7, 2), (8, 5)] {
            plot.fill([0, -2, row], [2, -2, row], &format!("water[level={level}]"));
        }
        plot.pave([0, 7], [2, 11], "glass");
        plot.pave([0, 12], [2, 13], "air");
        plot.stairs([0, -2, 13], 3, 2);
    },
};

pub(super) const FENCES: Design = Design {
    name: "Fences and walls",
    text: "They look 1 block high but stop you up to 1.5, so [Space] does not clear them. \
        Jump onto the carpet, or from the slab.",
    width: 6,
    build: |plot| {
        let row = |north| -> Vec<At> { (0..6).map(|out| [out, 0, north]).collect() };
        plot.railing(&row(3), "oak_fence");
        plot.set([3, 1, 3], "red_carpet");
        plot.railing(&row(7), "cobblestone_wall");
        plot.set([3, 0, 6], "oak_slab");
        plot.railing(&row(11), "glass_pane");
    },
};

pub(super) const PUSH_OUT: Design = Design {
    name: "Pushing out",
    text: "A body inside a block is eased out. Stand against the pillar, open [F4] and raise your scale to 3.",
    width: 3,
    build: |plot| {
        plot.pave([0, 0], [2, 6], "sandstone");
        plot.set([1, -1, 3], "yellow_concrete");
        plot.fill([0, 0, 4], [2, 3, 5], "sandstone");
    },
};

pub(super) const EFFECTS: Design = Design {
    name: "Effects",
    text: "[F4] switches effects, boots and attributes as you move. Jump Boost II clears the first wall, \
        Levitation the second, and scale 0.5 fits the hole.",
    width: 7,
    build: |plot| {
        plot.pave([0, 0], [6, BACK], "purple_concrete");
        plot.pave([3, 0], [3, BACK], "white_concrete");
        plot.fill([0, 0, 5], [6, 1, 5], "magenta_concrete");
        plot.fill([0, 0, 11], [6, 5, 11], "light_blue_concrete");
        plot.set([3, 0, 5], "air");
        plot.set([3, 0, 11], "air");
    },
};
