//! The cells around a body as bit masks, so that most questions need no block look-up.

use bevy_math::{DVec3, IVec3};

use super::{Aabb, BlockId, Cells};

/// Which cells of a 4 x 8 x 4 window are plain cubes, and which need a closer look.
///
/// A cell's bit is `x + 4y + 32z`, so rising bits follow the order in which obstacles are met.
#[derive(Clone, Copy, Debug, Default)]
pub struct Survey {
    pub(crate) origin: IVec3,
    pub(crate) cubes: u128,
    /// Blocks that are neither empty nor plain cubes, and cells that are not loaded.
    pub(crate) detailed: u128,
}

/// For each axis, the mask of the cells whose coordinate is below the index.
static BELOW: [[u128; 9]; 3] = {
    let mut masks = [[0; 9]; 3];
    let mut bit = 0;
    while bit < 128 * 9 {
        let (cell, limit) = (bit % 128, bit / 128);
        masks[0][limit] |= ((cell % 4 < limit) as u128) << cell;
        masks[1][limit] |= ((cell / 4 % 8 < limit) as u128) << cell;
        masks[2][limit] |= ((cell / 32 < limit) as u128) << cell;
        bit += 1;
    }
    masks
};

impl Survey {
    pub(crate) const SIZE: IVec3 = IVec3::new(4, 8, 4);

    pub(crate) fn cell_by_cell(origin: IVec3, block: impl Fn(IVec3) -> Option<BlockId>) -> Self {
        let mut survey = Self { origin, cubes: 0, detailed: 0 };
        for bit in 0..128 {
            let id = block(survey.cell(bit));
            survey.cubes |= u128::from(id.is_some_and(BlockId::is_plain_cube)) << bit;
            survey.detailed |= u128::from(id.is_none_or(BlockId::is_detailed)) << bit;
        }
        survey
    }

    #[inline(always)]
    pub(crate) fn cell(&self, bit: u32) -> IVec3 {
        let bit = bit as i32;
        self.origin + IVec3::new(bit & 3, bit >> 2 & 7, bit >> 5)
    }

    /// The bit of a cell, if it is in the window.
    #[inline(always)]
    pub(crate) fn bit(&self, cell: IVec3) -> Option<u32> {
        let at = (cell - self.origin).as_uvec3();
        ((at.x | at.z) < 4 && at.y < 8).then(|| at.x + 4 * at.y + 32 * at.z)
    }

    /// The cells of the bits that are set, in order.
    #[inline(always)]
    pub(crate) fn cells(&self, mut bits: u128) -> impl Iterator<Item = IVec3> {
        std::iter::from_fn(move || {
            let cell = (bits != 0).then(|| self.cell(bits.trailing_zeros()));
            bits &= bits.wrapping_sub(1);
            cell
        })
    }

    /// Whether the window holds every block whose boxes could reach into the region.
    #[inline(always)]
    pub(crate) fn surrounds(&self, region: &Aabb) -> bool {
        let origin = self.origin.as_dvec3();
        let (min, max) = (origin + DVec3::new(0.25, 0.5, 0.25), origin + DVec3::new(3.75, 7.75, 3.75));
        (region.min.cmpge(min) & region.max.cmple(max)).all()
    }

    /// The bits of a range of cells, if all of it is in the window.
    #[inline(always)]
    pub(crate) fn mask(&self, cells: Cells) -> Option<u128> {
        (self.bit(cells.min).is_some() && self.bit(cells.max).is_some()).then(|| self.mask_within(cells))
    }

    /// The bits of a range of cells that is known to be in the window.
    #[inline(always)]
    pub(crate) fn mask_within(&self, cells: Cells) -> u128 {
        let (low, high) = (cells.min - self.origin, cells.max - self.origin);
        let span =
            |axis: usize| BELOW[axis][(high[axis] & 7) as usize + 1] & !BELOW[axis][(low[axis] & 7) as usize];
        span(0) & span(1) & span(2)
    }
}
