//! The cells around a body as bit masks, so that most questions need no block look-up.

use bevy_math::{DVec3, IVec3};

use super::{Aabb, BlockId, Cells, cell_of};

/// Which cells of a 4 x 8 x 4 window are plain cubes, and which need a closer look.
///
/// A cell's bit is `x + 4y + 32z`, so rising bits follow the order in which obstacles are met.
#[derive(Clone, Copy, Debug, Default)]
#[repr(Rust, packed(4))] // Every character keeps one, and `u128` would pad what holds it to 16 bytes.
pub struct Survey {
    pub(crate) origin: IVec3,
    /// Plain cubes, and among the detailed cells the bare fluids: those with no boxes and no effect on touch.
    pub(crate) filled: u128,
    /// Blocks that are neither empty nor plain cubes, and cells that are not loaded.
    pub(crate) detailed: u128,
}

/// For each axis, the mask of the cells from one coordinate to another, at `8 * first + last`.
static SPANS: [[u128; 64]; 3] = {
    let mut spans = [[0; 64]; 3];
    let mut count = 0;
    while count < 3 * 64 * 128 {
        let (axis, span, bit) = (count / (64 * 128), count / 128 % 64, count % 128);
        let coordinate = [bit % 4, bit / 4 % 8, bit / 32][axis];
        spans[axis][span] |= ((span / 8 <= coordinate && coordinate <= span % 8) as u128) << bit;
        count += 1;
    }
    spans
};

impl Survey {
    pub(crate) const SIZE: IVec3 = IVec3::new(4, 8, 4);
    /// The layer that holds the position which the window was put around, and those above.
    pub(crate) const FROM_FEET_UP: u128 = 0xffff_f000_ffff_f000_ffff_f000_ffff_f000;
    /// Every cell that a player at that position can be in.
    pub(crate) const AROUND_PLAYER: u128 = 0x0000_0000_0066_6000_0066_6000_0000_0000;

    /// Puts the position 1.5 to 2.5 cells from the window's sides, and 3 to 4 above its bottom.
    #[inline(always)]
    pub(crate) fn origin_around(position: DVec3) -> IVec3 {
        cell_of(position - DVec3::new(1.5, 0.0, 1.5)) - IVec3::new(0, 3, 0)
    }

    pub(crate) fn cell_by_cell(origin: IVec3, block: impl Fn(IVec3) -> Option<BlockId>) -> Self {
        let mut survey = Self { origin, filled: 0, detailed: 0 };
        for z in (0..4).rev() {
            let (mut filled, mut detailed) = (0, 0);
            for y in (0..8).rev() {
                for x in (0..4).rev() {
                    let id = block(origin + IVec3::new(x, y, z));
                    filled = filled << 1 | u32::from(id.is_some_and(BlockId::is_filled));
                    detailed = detailed << 1 | u32::from(id.is_none_or(BlockId::is_detailed));
                }
            }
            survey.filled = survey.filled << 32 | u128::from(filled);
            survey.detailed = survey.detailed << 32 | u128::from(detailed);
        }
        survey
    }

    #[inline(always)]
    pub(crate) fn cubes(&self) -> u128 {
        self.filled & !self.detailed
    }

    /// The cells whose boxes and effects on touch must be looked up, and those that are not loaded.
    #[inline(always)]
    pub(crate) fn irregular(&self) -> u128 {
        self.detailed & !self.filled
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

    /// The cubes that share some volume with a region that is known to be in a window with no details.
    #[inline(always)]
    pub(crate) fn cubes_in(&self, region: &Aabb) -> u128 {
        self.filled & self.mask_within(Cells::overlapping(region))
    }

    /// The bits of a range of cells, if all of it is in the window.
    #[inline(always)]
    pub(crate) fn mask(&self, cells: Cells) -> Option<u128> {
        (self.bit(cells.min).is_some() && self.bit(cells.max).is_some()).then(|| self.mask_within(cells))
    }

    /// The bits of a range of cells that is known to be in the window.
    #[inline(always)]
    pub(crate) fn mask_within(&self, cells: Cells) -> u128 {
        let index = (cells.min - self.origin) * 8 + cells.max - self.origin;
        let span = |axis: usize| SPANS[axis][(index[axis] & 63) as usize];
        span(0) & span(1) & span(2)
    }
}
