//! A world that stays a list of fills, so that a fill of any size costs nothing to make.

use std::cell::Cell;

use bevy_math::IVec3;
use bevy_platform::collections::HashMap;

use super::ScenarioError;
use super::file::Fill;
use crate::blocks::{BlockId, BlockSource, Blocks, Cells};

/// Fills are indexed by the regions of 2^this cells a side that they touch.
const REGION_BITS: i32 = 4;
/// A fill that touches more regions is wide: it is tested for every cell instead.
const MAX_REGIONS: f64 = 64.0;
const MAX_WIDE_FILLS: usize = 256;
const MAX_FILLS: usize = 100_000;

#[derive(Default)]
pub(super) struct Fills {
    fills: Vec<(Cells, BlockId)>,
    by_region: HashMap<IVec3, Vec<usize>>,
    wide: Vec<usize>,
}

impl Fills {
    pub fn new(fills: &[Fill], blocks: &Blocks) -> Result<Self, ScenarioError> {
        if fills.len() > MAX_FILLS {
            return Err(ScenarioError::at(
                "world",
                format!("{} fills are over the limit of {MAX_FILLS}", fills.len()),
            ));
        }
        let mut world = Self::default();
        for (index, Fill { from, to, block }) in fills.iter().enumerate() {
            let id = blocks
                .id(block)
                .map_err(|cause| ScenarioError::at(format!("world[{index}].block"), cause))?;
            let cells = Cells { min: from.min(*to), max: from.max(*to) };
            let regions = Cells { min: cells.min >> REGION_BITS, max: cells.max >> REGION_BITS };
            if (regions.max - regions.min + 1).as_dvec3().element_product() <= MAX_REGIONS {
                regions.iter().for_each(|region| world.by_region.entry(region).or_default().push(index));
            } else if world.wide.len() < MAX_WIDE_FILLS {
                world.wide.push(index);
            } else {
                let cause = format!(
                    "at most {MAX_WIDE_FILLS} fills may each span over {MAX_REGIONS} regions of 16³ cells"
                );
                return Err(ScenarioError::at(format!("world[{index}]"), cause));
            }
            world.fills.push((cells, id));
        }
        Ok(world)
    }
}

/// Fills that answer only so many look-ups, so that a vast body at a vast speed ends a run soon.
pub(super) struct Rationed<'a> {
    pub fills: &'a Fills,
    pub look_ups_left: Cell<u64>,
}

impl BlockSource for Rationed<'_> {
    fn block(&self, cell: IVec3) -> Option<BlockId> {
        self.look_ups_left.set(self.look_ups_left.get().checked_sub(1)?);
        Some(self.fills.block(cell))
    }
}

impl Fills {
    fn block(&self, cell: IVec3) -> BlockId {
        let last =
            |indices: &Vec<usize>| indices.iter().copied().rfind(|&index| self.fills[index].0.contains(cell));
        let newest = self.by_region.get(&(cell >> REGION_BITS)).and_then(last).max(last(&self.wide));
        newest.map_or(BlockId::AIR, |index| self.fills[index].1)
    }
}
