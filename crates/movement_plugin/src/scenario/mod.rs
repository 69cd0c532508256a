//! Staged runs of the solver: scenario files and their recorder, knockback trials, and lists of knockback cases.

mod comparison;
mod effects;
mod events;
mod file;
mod fills;
mod json;
mod knock_cases;
mod knock_trial;
mod merging;
mod patch;
mod recorder;
mod replay;
mod run;
mod start;
mod writing;

pub use comparison::{Comparison, Mismatch};
pub use json::ScenarioError;
pub use knock_cases::KnockCase;
#[cfg(feature = "egui")]
pub(crate) use knock_trial::Floor;
pub use knock_trial::{Flight, KnockTrial, TrialHit};
pub use recorder::Recorder;
pub use replay::Scenario;
