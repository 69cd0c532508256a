//! Lines through the grid.

use bevy_math::{DVec3, IVec3};

use super::{BlockId, BlockSource, Blocks, cell_of};

/// No ray is followed through more cells than this.
const MAX_CELLS: i64 = 4096;

/// Where a line first meets a block.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The point on the block's surface.
    pub point: DVec3,
    /// The outward direction of the face that was met; zero if the line starts inside.
    pub normal: IVec3,
    /// The block's cell.
    pub cell: IVec3,
    /// The block.
    pub block: BlockId,
}

/// The first collision box on the line from one point to another, within 4,096 cells.
///
/// Fluids and unloaded cells do not stop it. A line that is not finite meets nothing.
pub fn raycast(
    world: &(impl BlockSource + ?Sized),
    blocks: &Blocks,
    from: DVec3,
    to: DVec3,
) -> Option<RayHit> {
    cells_along(from, to).find_map(|cell| {
        let block = world.block(cell)?;
        let (fraction, axis) = (blocks.get(block).boxes.iter())
            .filter_map(|bounds| bounds.shifted(cell.as_dvec3()).entry(from, to))
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        let normal = axis.map_or(IVec3::ZERO, |axis| IVec3::AXES[axis] * (from - to)[axis].signum() as i32);
        Some(RayHit { point: from + (to - from) * fraction, normal, cell, block })
    })
}

/// The cells that a line passes through, in order.
pub(crate) fn cells_along(from: DVec3, to: DVec3) -> impl Iterator<Item = IVec3> {
    let in_grid = |point: DVec3| point.abs().cmplt(DVec3::splat(1e9)).all();
    let (mut cell, last) = (cell_of(from), cell_of(to));
    let crossings = (last.as_i64vec3() - cell.as_i64vec3()).abs().element_sum();
    let count = if in_grid(from) && in_grid(to) { MAX_CELLS.min(crossings + 1) } else { 0 };
    (0..count).map(move |_| {
        let current = cell;
        let exit = |axis: usize| {
            let face = f64::from(current[axis] + i32::from(last[axis] > current[axis]));
            (face - from[axis]) / (to[axis] - from[axis])
        };
        let open_axes = (0..3).filter(|&axis| current[axis] != last[axis]);
        if let Some(axis) = open_axes.min_by(|&a, &b| exit(a).total_cmp(&exit(b))) {
            cell[axis] += (last[axis] - cell[axis]).signum();
        }
        current
    })
}
