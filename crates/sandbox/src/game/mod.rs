//! The rules of the game. Nothing here needs a window.

pub mod land;
