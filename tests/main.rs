//! End-to-end tests of the sandbox, linked as one program.

mod game;
mod net;
