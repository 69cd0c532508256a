//! The phases of one tick of movement, as plain functions, and the data that they work on.
//!
//! Every operation keeps the game's order and its choice of `f32` or `f64`. Reordering a product or
//! turning a division into a multiplication changes results.

mod attributes;
mod block_effects;
mod body;
mod climbing;
mod collision;
mod custom_move;
mod edge_guard;
mod environment;
mod falls;
mod flight;
mod fluid_flow;
mod fluid_scan;
mod fluid_travel;
mod gliding;
mod input;
mod jumping;
mod keys;
mod look;
mod obstacles;
mod phases;
mod plain;
mod platforms;
mod poses;
mod push_out;
mod report;
mod settings;
mod sparse_map;
mod sprinting;
mod step_up;
mod surfaces;
mod terrain;
mod touched_cells;
mod travel;
mod trig;

pub use body::{Body, InvalidVector, MAX_COORDINATE, MAX_SPEED};
pub(crate) use body::{RESTING_VELOCITY, check_position, check_velocity};
pub use custom_move::{CustomMove, MoveContext};
pub(crate) use environment::push_between;
pub use environment::{Environment, Nearby, SolidBox};
pub use input::{InputLatch, MovementInput, Swing};
pub use look::Look;
pub(crate) use phases::{Memo, Tick};
pub use poses::{BodySize, Pose};
pub use report::{Landing, TickReport};
pub use settings::{Attribute, CharacterSettings, Effect, Enchantment, NotFinite};
