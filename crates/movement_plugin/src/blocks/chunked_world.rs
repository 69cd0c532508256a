//! The ready world.

use bevy_ecs::resource::Resource;
use bevy_math::{IVec2, IVec3, Vec3Swizzles};
use bevy_platform::collections::HashMap;

use super::chunk::{AIR, Masks, Section, UNLOADED};
use super::{BlockId, BlockSource, Cells, Chunk, Survey};

const MAX_FILL: i128 = 1 << 26;

/// A world of [`Chunk`]s, and the fastest for bodies to move in.
///
/// By default it is endless air wherever nothing was set. A game that loads chunks as players
/// travel starts from [`ChunkedWorld::streaming`].
#[derive(Resource, Clone, Default)]
pub struct ChunkedWorld {
    chunks: HashMap<IVec2, Chunk>,
    streaming: bool,
}

/// Why blocks could not be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// The height is outside [`Chunk::HEIGHTS`].
    #[error("y = {0} is outside the world, which runs from -2048 to 2047")]
    Height(i32),
    /// The fill has this many cells, which is more than 2²⁶.
    #[error("a fill of {0} cells is over the limit of {MAX_FILL}")]
    FillTooLarge(i128),
    /// The cell is in a chunk that a streaming world does not hold.
    #[error("the chunk of cell {0} is not loaded; insert the chunk first")]
    Unloaded(IVec3),
}

impl ChunkedWorld {
    /// A world in which a chunk is unknown until it is inserted. Bodies wait for unknown chunks.
    pub fn streaming() -> Self {
        Self { chunks: HashMap::default(), streaming: true }
    }

    /// The position, as (x, z), of the chunk that holds a cell.
    #[inline]
    pub fn chunk_of(cell: IVec3) -> IVec2 {
        cell.xz() >> 4
    }

    /// The chunk at a position, if there is one.
    pub fn chunk(&self, position: IVec2) -> Option<&Chunk> {
        self.chunks.get(&position)
    }

    /// Every chunk with its position, in no particular order.
    pub fn chunks(&self) -> impl Iterator<Item = (IVec2, &Chunk)> {
        self.chunks.iter().map(|(position, chunk)| (*position, chunk))
    }

    /// Loads a chunk, and returns the one that it replaces.
    pub fn insert_chunk(&mut self, position: IVec2, chunk: Chunk) -> Option<Chunk> {
        self.chunks.insert(position, chunk)
    }

    /// Unloads a chunk.
    pub fn remove_chunk(&mut self, position: IVec2) -> Option<Chunk> {
        self.chunks.remove(&position)
    }

    /// Sets one block.
    pub fn set(&mut self, cell: IVec3, id: BlockId) -> Result<(), WorldError> {
        self.check(cell)?;
        self.chunks.entry(Self::chunk_of(cell)).or_default().set(cell, id)
    }

    /// Sets every cell between two corners, inclusive. On an error nothing is set.
    pub fn fill(&mut self, from: IVec3, to: IVec3, id: BlockId) -> Result<(), WorldError> {
        let cells = Cells { min: from.min(to), max: from.max(to) };
        let size = cells.max.as_i64vec3() - cells.min.as_i64vec3() + 1;
        let count = size.to_array().into_iter().map(i128::from).product();
        if count > MAX_FILL {
            return Err(WorldError::FillTooLarge(count));
        }
        cells.iter().try_for_each(|cell| self.check(cell))?;
        cells.iter().try_for_each(|cell| self.set(cell, id))
    }

    fn check(&self, cell: IVec3) -> Result<(), WorldError> {
        if !Chunk::HEIGHTS.contains(&cell.y) {
            return Err(WorldError::Height(cell.y));
        }
        if self.streaming && self.chunk(Self::chunk_of(cell)).is_none() {
            return Err(WorldError::Unloaded(cell));
        }
        Ok(())
    }

    /// The sections of a chunk at two levels.
    #[inline]
    fn stack(&self, x: i32, z: i32, levels: [i32; 2]) -> [&Section; 2] {
        match self.chunks.get(&IVec2::new(x, z)) {
            Some(chunk) => [chunk.section(levels[0]), chunk.section(levels[1])],
            None if self.streaming => [&UNLOADED; 2],
            None => [&AIR; 2],
        }
    }
}

impl BlockSource for ChunkedWorld {
    #[inline]
    fn block(&self, cell: IVec3) -> Option<BlockId> {
        match self.chunk(Self::chunk_of(cell)) {
            Some(chunk) => Some(chunk.get(cell)),
            None => (!self.streaming).then_some(BlockId::AIR),
        }
    }

    fn survey(&self, origin: IVec3) -> Survey {
        let (low, high): (IVec3, IVec3) = (origin >> 4, (origin + Survey::SIZE - 1) >> 4);
        let row = |z| {
            let west = self.stack(low.x, z, [low.y, high.y]);
            [west, if high.x == low.x { west } else { self.stack(high.x, z, [low.y, high.y]) }]
        };
        let north = row(low.z);
        let sections = [north, if high.z == low.z { north } else { row(high.z) }];

        let all = sections.as_flattened().as_flattened();
        let detailed = match all.iter().fold(0, |any, section| any | section.detailed_count) {
            0 => 0,
            _ => window(&sections, origin, |section| &section.detailed),
        };
        Survey { origin, cubes: window(&sections, origin, |section| &section.cubes), detailed }
    }
}

/// Cuts a survey's window out of the masks of the sections it may span, indexed by z, x and y.
#[inline(always)]
fn window(sections: &[[[&Section; 2]; 2]; 2], origin: IVec3, masks: impl Fn(&Section) -> &Masks) -> u128 {
    let local = (origin & 15).as_uvec3();
    let (group, shift) = (local.x as usize / 4, local.x % 4);
    let from_west: u32 = 0x1111_1111 * (15 >> shift);
    let mut bits = 0;
    for slice in 0..4 {
        let z = local.z as usize + slice;
        let layers = |side: usize, group: usize| {
            let [lower, upper] = sections[z / 16 % 2][side];
            let word = |section| u128::from(masks(section)[z % 16][group % 4]);
            ((word(lower) | word(upper) << 64) >> (4 * local.y)) as u32
        };
        let (west, east) = (layers(0, group), layers(1, group + 1));
        bits |= u128::from(west >> shift & from_west | east << (4 - shift) & !from_west) << (32 * slice);
    }
    bits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_survey_from_masks_equals_one_made_cell_by_cell() {
        let mut world = ChunkedWorld::streaming();
        for position in [IVec2::ZERO, IVec2::NEG_X, IVec2::NEG_Y] {
            world.insert_chunk(position, Chunk::default());
        }
        let region = Cells { min: IVec3::splat(-16), max: IVec3::splat(15) };
        for (count, cell) in region.iter().chain(region.iter()).enumerate() {
            let pick = (count as u32).wrapping_mul(2_654_435_761) >> 20;
            let id = [BlockId::AIR, BlockId::STONE, BlockId::WATER][pick as usize % 3];
            assert_eq!(world.set(cell, id).is_ok(), cell.x >= 0 || cell.z >= 0);
        }
        for origin in (Cells { min: IVec3::splat(-9), max: IVec3::splat(15) }).iter() {
            let (fast, plain) = (world.survey(origin), Survey::cell_by_cell(origin, |c| world.block(c)));
            assert_eq!((fast.cubes, fast.detailed), (plain.cubes, plain.detailed), "{origin}");
        }
    }
}
