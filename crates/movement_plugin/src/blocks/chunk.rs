//! A column of the ready world.

use std::ops::Range;
use std::sync::Arc;

use bevy_math::IVec3;

use super::{BlockId, WorldError};

/// A column of 16 by 16 cells, air wherever nothing was set.
///
/// Cloning shares the blocks, so a task that meshes chunks can take its own cheaply.
#[derive(Clone, Default)]
pub struct Chunk {
    lowest_section: i32,
    sections: Vec<Option<Arc<Section>>>,
}

/// Sixteen layers of a chunk.
#[derive(Clone)]
#[repr(C)] // Keeps the count beside the masks, which are read with it.
pub(super) struct Section {
    pub detailed_count: u32,
    pub filled: Masks,
    pub detailed: Masks,
    ids: [BlockId; 4096],
}

/// A word for each eight layers, each group of four x, and each z. A cell's bit in it is
/// `x % 4 + 4 * (y % 8)`, as in a survey.
pub(super) type Masks = [[[u32; 16]; 4]; 2];

impl Section {
    const fn blank(detailed_count: u32, detailed: u32) -> Self {
        Self {
            detailed_count,
            filled: [[[0; 16]; 4]; 2],
            detailed: [[[detailed; 16]; 4]; 2],
            ids: [BlockId::AIR; 4096],
        }
    }
}

pub(super) static AIR: Section = Section::blank(0, 0);
pub(super) static UNLOADED: Section = Section::blank(4096, u32::MAX);

impl Chunk {
    /// Cells along each horizontal side.
    pub const SIDE: i32 = 16;
    /// The heights at which blocks can be set. Above and below is air.
    pub const HEIGHTS: Range<i32> = -2048..2048;

    /// The block in a cell. Its x and z count modulo 16, so world and local coordinates both work.
    #[inline]
    pub fn get(&self, cell: IVec3) -> BlockId {
        self.section(cell.y >> 4).ids[index(cell)]
    }

    /// Sets the block in a cell. Its x and z count modulo 16.
    pub fn set(&mut self, cell: IVec3, id: BlockId) -> Result<(), WorldError> {
        if !Self::HEIGHTS.contains(&cell.y) {
            return Err(WorldError::Height(cell.y));
        }
        let old = self.get(cell);
        if old == id {
            return Ok(());
        }
        let section = self.section_mut(cell.y >> 4);
        section.ids[index(cell)] = id;
        section.detailed_count += u32::from(id.is_detailed());
        section.detailed_count -= u32::from(old.is_detailed());
        let local = (cell & 15).as_uvec3();
        let bit = local.x % 4 + 4 * (local.y % 8);
        for (masks, set) in [(&mut section.filled, id.is_filled()), (&mut section.detailed, id.is_detailed())]
        {
            let word = &mut masks[local.y as usize / 8][local.x as usize / 4][local.z as usize];
            *word = *word & !(1 << bit) | u32::from(set) << bit;
        }
        Ok(())
    }

    /// Heights outside which the chunk is all air.
    pub fn occupied_heights(&self) -> Range<i32> {
        self.lowest_section * 16..(self.lowest_section + self.sections.len() as i32) * 16
    }

    #[inline]
    pub(super) fn section(&self, level: i32) -> &Section {
        match self.sections.get((level - self.lowest_section) as usize) {
            Some(Some(section)) => section,
            _ => &AIR,
        }
    }

    fn section_mut(&mut self, level: i32) -> &mut Section {
        if self.sections.is_empty() {
            self.lowest_section = level;
        } else if level < self.lowest_section {
            let missing = (self.lowest_section - level) as usize;
            self.sections.splice(..0, std::iter::repeat_n(None, missing));
            self.lowest_section = level;
        }
        let slot = (level - self.lowest_section) as usize;
        self.sections.resize(self.sections.len().max(slot + 1), None);
        Arc::make_mut(self.sections[slot].get_or_insert_with(|| Arc::new(AIR.clone())))
    }
}

#[inline]
fn index(cell: IVec3) -> usize {
    (cell.x & 15 | (cell.z & 15) << 4 | (cell.y & 15) << 8) as usize
}
