use bevy_math::IVec3;

use super::{BlockId, Survey};

/// A world that bodies can move in.
///
/// ```
/// use bevy::prelude::*;
/// use movement_plugin::prelude::*;
///
/// #[derive(Resource)]
/// struct Flat;
///
/// impl BlockSource for Flat {
///     fn block(&self, cell: IVec3) -> Option<BlockId> {
///         Some(if cell.y < 0 { BlockId::STONE } else { BlockId::AIR })
///     }
/// }
/// ```
pub trait BlockSource {
    /// The block in a cell, or `None` if the cell is not loaded. A body whose move reaches such a
    /// cell waits, so answer [`BlockId::AIR`] above and below a world's height limits.
    fn block(&self, cell: IVec3) -> Option<BlockId>;

    /// Reads the cells around a body at once. `Survey` cannot be named outside this crate, so only
    /// its own worlds replace this.
    #[doc(hidden)]
    fn survey(&self, origin: IVec3) -> Survey {
        Survey::cell_by_cell(origin, |cell| self.block(cell))
    }
}
