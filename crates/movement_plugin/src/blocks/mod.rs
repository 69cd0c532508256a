//! What a block is to a body, the vanilla catalogue, and worlds made of blocks.

mod aabb;
mod block;
mod catalogue;
mod cells;
mod chunk;
mod chunked_world;
mod ray;
mod registry;
mod source;
mod survey;
mod vanilla;

pub use aabb::Aabb;
pub use block::{Block, BlockId, Bubbles, Fluid, FluidKind, Friction};
pub(crate) use block::{Climb, Facing, Footing, ShapeEra, Yielding};
pub(crate) use cells::{Cells, cell_of, floor};
pub use chunk::Chunk;
pub use chunked_world::{ChunkedWorld, WorldError};
pub(crate) use ray::cells_along;
pub use ray::{RayHit, raycast};
pub use registry::{BlockError, Blocks};
pub use source::BlockSource;
pub(crate) use survey::Survey;
