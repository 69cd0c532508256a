//! Reading a scenario, and running it.

use std::path::Path;

use super::events::Event;
use super::file::File;
use super::fills::{Fills, Rationed};
use super::run::Run;
use super::{Comparison, ScenarioError, json};
use crate::blocks::Blocks;
use crate::profile::{Preset, Profile};
use crate::solver::{Body, CustomMove};

const DEFAULT_TOLERANCE: f64 = 1e-12;
/// The cells that a run may read: so many, and so many more for each tick. A player reads some hundreds.
pub(super) const LOOK_UPS: u64 = 6_000_000;
pub(super) const LOOK_UPS_A_TICK: u64 = 2_000;

/// A world, a start and the keys of each tick, with the states that should follow.
///
/// ```
/// use movement_plugin::prelude::*;
/// use movement_plugin::scenario::Scenario;
///
/// let json = r#"{
///     "version": "26.2",
///     "world": [{"from": [0, -1, 0], "to": [0, -1, 0], "block": "minecraft:stone"}],
///     "start": {"pos": [0.5, 0, 0.5], "vel": [0, 0, 0], "yaw": 0, "pitch": 0, "on_ground": true},
///     "ticks": [{"keys": ["jump"], "expect": {"pos": [0.5, 0.41999998688697815, 0.5]}}]
/// }"#;
/// let scenario = Scenario::from_json(json, &Blocks::vanilla())?;
/// let comparison = scenario.run(None, |_body| {});
/// assert_eq!((comparison.largest_error, comparison.first_mismatch), (0.0, None));
/// # Ok::<(), movement_plugin::scenario::ScenarioError>(())
/// ```
pub struct Scenario {
    file: File,
    world: Fills,
    blocks: Blocks,
    custom_move: Option<CustomMove>,
}

impl Scenario {
    /// Reads a scenario file of at most 32 MiB.
    pub fn load(path: impl AsRef<Path>, blocks: &Blocks) -> Result<Self, ScenarioError> {
        json::load(path.as_ref(), |text| Self::from_json(text, blocks))
    }

    /// Reads the text of a scenario file. One that defines its own blocks, as a recording does, has
    /// those and the vanilla ones in place of `blocks`.
    pub fn from_json(text: &str, blocks: &Blocks) -> Result<Self, ScenarioError> {
        let file: File = json::parse(text)?;
        let mut blocks = if file.blocks.is_some() { Blocks::vanilla() } else { blocks.clone() };
        for (name, block) in file.blocks.iter().flatten() {
            blocks.register(name, block.clone()).map_err(|cause| ScenarioError::at("blocks", cause))?;
        }
        if let Some(preset) = file.profile.as_ref().map(Profile::preset).filter(|&own| own != file.version) {
            let cause = format!("it is {}, but `profile.preset` is {preset}; make them agree", file.version);
            return Err(ScenarioError::at("version", cause));
        }
        let (mut world, start) = (Fills::default(), file.start.state());
        for (index, fill) in file.world.iter().enumerate() {
            world.add(fill, &blocks, format_args!("world[{index}]"))?;
        }
        for (tick, entry) in file.ticks.iter().enumerate() {
            for (index, event) in entry.events.iter().enumerate() {
                let place = format_args!("ticks[{tick}].events[{index}]");
                match event {
                    Event::Edit(fill) => world.add(fill, &blocks, format_args!("{place}.edit"))?,
                    Event::Knock(patch) | Event::Teleport(patch) | Event::Correction(patch) => {
                        patch.laid_over(&start).map_err(|cause| ScenarioError::at(place, cause))?;
                    }
                    _ => {}
                }
            }
        }
        Ok(Self { world, file, blocks, custom_move: None })
    }

    /// Gives the character a game's own move, which is code and so is not in a recording.
    #[must_use]
    pub fn with_custom_move(self, custom_move: CustomMove) -> Self {
        Self { custom_move: Some(custom_move), ..self }
    }

    /// The version that the file names.
    pub fn preset(&self) -> Preset {
        self.file.version
    }

    /// Runs every tick, and shows `watch` the body after each. A profile holds for the whole run;
    /// with `None`, the file's own does, and changes where the file says so.
    pub fn run<'a>(
        &self,
        profile: impl Into<Option<&'a Profile>>,
        mut watch: impl FnMut(&Body),
    ) -> Comparison {
        let preset = Profile::new(self.file.version);
        let mut run = Run {
            state: self.file.start.state(),
            settings: self.file.start.settings(),
            world: Rationed {
                fills: &self.world,
                laid: self.file.world.len(),
                look_ups_left: LOOK_UPS.into(),
            },
            blocks: &self.blocks,
            profile: self.file.profile.as_ref().unwrap_or(&preset),
            imposed: profile.into(),
        };
        run.settings.custom_move = self.custom_move;
        let mut comparison = Comparison::default();
        for entry in &self.file.ticks {
            run.world.look_ups_left.update(|left| left + LOOK_UPS_A_TICK);
            let outcome = run.tick(entry);
            if run.world.look_ups_left.get() == 0 {
                return comparison.stopped();
            }
            comparison.ticks += 1;
            if let Err(cause) = outcome {
                comparison.note(|| format!("an event does not fit the state: {cause}"));
                break;
            }
            watch(run.state.body());
            if let Some(expected) = &entry.expect {
                comparison.check(
                    run.state.body(),
                    expected,
                    self.file.tolerance.unwrap_or(DEFAULT_TOLERANCE),
                );
            }
        }
        comparison
    }
}
