//! Which cells a tick's move touched, in the order in which they act.

use arrayvec::ArrayVec;
use bevy_math::{DVec3, IVec3};

use crate::blocks::{Aabb, Cells};

const MARGIN: f64 = 1e-5_f32 as f64;
/// Beyond this many cell crossings only the final box counts.
const MAX_CROSSINGS: i32 = 16;
/// A leg longer than this acts fully even on cells that it has left again.
const LONG_LEG: f64 = 0.999_990_000_000_252_6;

pub(super) struct Touch {
    pub cell: IVec3,
    /// The volume swept by the leg that touched the cell.
    pub swept: Aabb,
    /// Whether that leg ended in the cell, or was long.
    pub thorough: bool,
}

/// Visits each cell once, on its first touch, as a box moves to `end` one axis at a time.
pub(super) fn for_each_touch(end: Aabb, displacement: DVec3, axes: [usize; 3], mut visit: impl FnMut(Touch)) {
    let end = end.shrunk(MARGIN);
    let mut seen = ArrayVec::<Cells, 7>::new();
    let mut visit_new = |cells: Cells, swept: Aabb, leg_end: Aabb, leg: DVec3| {
        let ends_in = Cells::touching(&leg_end);
        for layer in 0..=cells.max.y - cells.min.y {
            let y = if leg.y < 0.0 { cells.max.y - layer } else { cells.min.y + layer };
            for cell in (Cells { min: cells.min.with_y(y), max: cells.max.with_y(y) }).iter() {
                if !seen.iter().any(|earlier| earlier.contains(cell)) {
                    visit(Touch { cell, swept, thorough: ends_in.contains(cell) || leg.length() > LONG_LEG });
                }
            }
        }
        seen.push(cells);
    };

    let mut crossings_left = MAX_CROSSINGS;
    let mut remaining = displacement;
    for axis in axes.into_iter().filter(|&axis| displacement[axis] != 0.0) {
        let leg = DVec3::AXES[axis] * displacement[axis];
        let from = end.shifted(-remaining);
        remaining -= leg;
        let to = end.shifted(-remaining);
        let (swept, start) = (from.union(to), Cells::touching(&from));
        let mut passed = Cells::touching(&swept);
        passed.min = passed.min.max(start.min - crossings_left);
        passed.max = passed.max.min(start.max + crossings_left);
        crossings_left -= (passed.max - start.max + start.min - passed.min)[axis];
        visit_new(start, swept, to, leg);
        visit_new(passed, swept, to, leg);
        if crossings_left <= 0 {
            break;
        }
    }
    visit_new(Cells::touching(&end), end, end, DVec3::ZERO);
}
