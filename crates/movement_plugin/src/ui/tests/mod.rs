//! The plugins in a game, and what the panels' own tests share.

mod game;
pub(super) mod gestures;
mod in_a_game;
mod scales;
