//! Stations with bots in them.

use bevy::math::DVec3;
use movement_plugin::blocks::Aabb;

use super::plot::{At, BACK, Design, Plot, WAY_IN};
use super::{BotRole, Lane};

/// The row that the dummies stand on.
const MARK: i32 = 2;

pub(super) const LANES: Design = Design {
    name: "Arena",
    text: "[Left click] hits a dummy. Sprint into the hit with [Ctrl] and it flies farther. \
        Compare stone, ice and slime: each stripe is one block.",
    width: 13,
    build: |plot| {
        let surfaces = [("Stone", "stone"), ("Ice", "packed_ice"), ("Slime", "slime_block")];
        for (middle, (name, surface)) in (WAY_IN..).step_by(4).zip(surfaces) {
            plot.pave([middle - 1, 0], [middle + 1, BACK], surface);
            ruler(plot, middle + 2);
            let mark = plot.bot([middle, 0, MARK], BotRole::Dummy);
            let attacker = plot.looking_north([middle, 0, MARK - 2]);
            plot.ground.lanes.push(Lane { name, mark, attacker });
        }
    },
};

fn ruler(plot: &mut Plot, column: i32) {
    for row in 0..=BACK {
        let distance = row - MARK;
        let colour = match distance {
            0 => "red",
            _ if distance % 5 == 0 => "yellow",
            _ if distance % 2 == 0 => "gray",
            _ => "white",
        };
        plot.set([column, -1, row], &format!("{colour}_concrete"));
        if colour == "yellow" {
            plot.label([column, 0, row], distance);
        }
    }
}

pub(super) const LEDGE: Design = Design {
    name: "Ledge",
    text: "Walk up the stairs and knock the bot into the water with [Left click]. \
        Hold [Shift] so as not to follow it.",
    width: 7,
    build: |plot| {
        plot.basin([0, 8], [6, BACK], 3, "stone_bricks", "water");
        plot.stairs([0, 0, 0], 3, 4);
        plot.fill([0, 0, 4], [6, 3, 8], "stone_bricks");
        plot.fill([0, 3, 4], [6, 3, 7], "oak_planks");
        plot.fill([0, 3, 8], [6, 3, 8], "red_concrete");
        plot.bot([3, 4, 8], BotRole::Dummy);
    },
};

pub(super) const CROWD_PEN: Design = Design {
    name: "Crowd pen",
    text: "Bodies do not block each other, they push. Walk into the crowd with [W] and feel it part.",
    width: 7,
    build: |plot| {
        plot.pave([0, 0], [6, 7], "coarse_dirt");
        let cells = (0..=6).flat_map(|out| (1..=7).map(move |north| [out, 0, north]));
        let on_edge = |&[out, _, north]: &At| out % 6 == 0 || north == 7 || (north == 1 && out > 2);
        plot.railing(&cells.filter(on_edge).collect::<Vec<_>>(), "oak_fence");
        for (out, north) in [(2, 4), (3, 4), (4, 4), (2, 5), (3, 5), (4, 5)] {
            plot.bot([out, 0, north], BotRole::Crowd);
        }
        let (a, b) = (plot.point([1, 0, 2]), plot.point([5, 2, 6]));
        plot.ground.crowd_pen = Aabb::new(a.min(b), a.max(b)).grown(DVec3::new(0.5, 0.0, 0.5));
    },
};
