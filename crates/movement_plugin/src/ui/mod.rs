//! The F3 overlay and the F4 tuning panel, with its lab. They need the feature `egui` and a camera.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use movement_plugin::prelude::*;
//! use movement_plugin::ui::{OverlayPlugin, TuningPlugin};
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, MovementPlugin::<ChunkedWorld>::default()))
//!     .add_plugins(OverlayPlugin::<ChunkedWorld>::default())
//!     .add_plugins(TuningPlugin::default())
//!     .run();
//! ```
//!
//! Each adds `EguiPlugin` if it is missing, so a game that adds its own does that first.
//!
//! The game need not ask egui who has the input. While a panel is open, what is typed, clicked or
//! dragged in egui is taken out of Bevy's `ButtonInput` and mouse motion before the game reads them.
//! While the game has captured the pointer, the panels only show: they take no click and no key.

mod input_guard;
mod knob_facts;
mod lab;
mod library;
mod overlay;
mod panels;
mod scale;
#[cfg(test)]
mod tests;
mod tuning;
mod widgets;

pub use bevy_egui::egui;
pub use overlay::{Overlay, OverlayPlugin, OverlayRows};
pub use panels::{Inspected, Panels};
pub use tuning::{TunedFile, TuningPlugin};
