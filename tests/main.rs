//! End-to-end tests of the sandbox, linked as one program.

mod building;
mod commands;
mod game;
mod net;
mod race;
mod recording;
