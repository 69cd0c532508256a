//! Turning single cells into few fills.

use bevy_math::IVec3;
use bevy_platform::collections::HashMap;

use crate::blocks::Cells;

/// No fill of this side touches so many regions that it counts as a wide one.
const MAX_SIDE: i32 = 48;

/// Boxes of equal cells that cover each cell once, in an order that depends on the cells alone.
pub(super) fn merge<T: Copy + PartialEq>(mut cells: HashMap<IVec3, T>) -> Vec<(Cells, T)> {
    let mut corners: Vec<IVec3> = cells.keys().copied().collect();
    corners.sort_unstable_by_key(|cell| [cell.y, cell.z, cell.x]);
    let grow = |corner| {
        let value = cells.remove(&corner)?;
        let mut merged = Cells { min: corner, max: corner };
        for axis in [0, 2, 1] {
            for _ in 1..MAX_SIDE {
                let mut face = Cells { max: merged.max + IVec3::AXES[axis], ..merged };
                face.min[axis] = face.max[axis];
                if !face.iter().all(|cell| cells.get(&cell) == Some(&value)) {
                    break;
                }
                face.iter().for_each(|cell| _ = cells.remove(&cell));
                merged.max = face.max;
            }
        }
        Some((merged, value))
    };
    corners.into_iter().filter_map(grow).collect()
}
