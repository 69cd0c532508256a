//! Water and lava on the move. They lie still until something changes beside them.

mod agenda;
mod rules;

pub use agenda::Agenda;
pub use rules::{FluidStates, Waters};

/// The most cells of fluid that are looked at in a tick. The rest wait, and keep their order.
pub const FLUID_BUDGET: usize = 256;
