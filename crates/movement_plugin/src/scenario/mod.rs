//! Staged runs of the solver: scenario files, knockback trials, and lists of knockback cases.

mod effects;
mod file;
mod fills;
mod json;
mod knock_cases;
mod knock_trial;
mod replay;

pub use json::ScenarioError;
pub use knock_cases::KnockCase;
#[cfg(feature = "egui")]
pub(crate) use knock_trial::Floor;
pub use knock_trial::{Flight, KnockTrial, TrialHit};
pub use replay::{Comparison, Mismatch, Scenario};
