//! Running a scenario, and comparing it with what it expects.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use super::file::{Expected, File, Key, Start, TickEntry};
use super::fills::{Fills, Rationed};
use super::{ScenarioError, json};
use crate::blocks::Blocks;
use crate::profile::{Preset, Profile};
use crate::solver::{Attribute, Body, CharacterSettings, Environment, Look, MovementInput, Pose};
use crate::tick::{CharacterState, step};

const DEFAULT_TOLERANCE: f64 = 1e-12;
/// The cells that a run may read: so many, and so many more for each tick. A player reads some hundreds.
const LOOK_UPS: u64 = 6_000_000;
const LOOK_UPS_A_TICK: u64 = 2_000;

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
/// let comparison = scenario.run(&Profile::new(scenario.preset()), |_body| {});
/// assert_eq!((comparison.largest_error, comparison.first_mismatch), (0.0, None));
/// # Ok::<(), movement_plugin::scenario::ScenarioError>(())
/// ```
pub struct Scenario {
    file: File,
    world: Fills,
    blocks: Blocks,
}

/// How a run compares with what its scenario expects.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// How many ticks were run.
    pub ticks: usize,
    /// How many of them had an expectation.
    pub checked_ticks: usize,
    /// The largest difference in any component of a position or velocity.
    pub largest_error: f64,
    /// The first value beyond the tolerance. Without one, the run passes.
    pub first_mismatch: Option<Mismatch>,
    /// The run was stopped for reading too many cells, which `first_mismatch` then tells of.
    pub over_limit: bool,
}

/// A value that differs from the one expected.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The tick, counted from 1.
    pub tick: usize,
    /// What differs, such as `pos.x is 1.5, expected 1.25`.
    pub detail: String,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tick {}: {}", self.tick, self.detail)
    }
}

impl Scenario {
    /// Reads a scenario file of at most 32 MiB.
    pub fn load(path: impl AsRef<Path>, blocks: &Blocks) -> Result<Self, ScenarioError> {
        json::load(path.as_ref(), |text| Self::from_json(text, blocks))
    }

    /// Reads the text of a scenario file.
    pub fn from_json(text: &str, blocks: &Blocks) -> Result<Self, ScenarioError> {
        let file: File = json::parse(text)?;
        Ok(Self { world: Fills::new(&file.world, blocks)?, file, blocks: blocks.clone() })
    }

    /// The version that the file names.
    pub fn preset(&self) -> Preset {
        self.file.version
    }

    /// Runs every tick under a profile, and shows `watch` the body after each.
    pub fn run(&self, profile: &Profile, mut watch: impl FnMut(&Body)) -> Comparison {
        let world = Rationed { fills: &self.world, look_ups_left: LOOK_UPS.into() };
        let environment = Environment::new(&world, &self.blocks, profile);
        let (mut state, mut settings) = (start_state(&self.file.start), start_settings(&self.file.start));
        let mut comparison = Comparison::default();
        for entry in &self.file.ticks {
            if let Some(velocity) = entry.set_vel {
                state.body.velocity = velocity.0;
            }
            if let Some(effects) = &entry.set_effects {
                effects.replace_effects_of(&mut settings);
            }
            set_attributes(&mut settings, &entry.set_attributes);
            let input = input_of(entry, state.body.look);
            world.look_ups_left.update(|left| left + LOOK_UPS_A_TICK);
            step(&mut state, &input, &settings, &environment);
            if world.look_ups_left.get() == 0 {
                return comparison.stopped();
            }
            watch(state.body());
            comparison.ticks += 1;
            if let Some(expected) = &entry.expect {
                comparison.check(state.body(), expected, self.file.tolerance.unwrap_or(DEFAULT_TOLERANCE));
            }
        }
        comparison
    }
}

fn start_state(start: &Start) -> CharacterState {
    let mut state = CharacterState::at_rest(start.pos);
    state.body = Body {
        velocity: start.vel.0,
        look: Look::from_degrees(start.yaw.0, start.pitch.0),
        on_ground: start.on_ground,
        sprinting: start.sprinting,
        flying: start.flying,
        pose: start.pose.unwrap_or(Pose::Standing),
        ..state.body
    };
    state
}

fn start_settings(start: &Start) -> CharacterSettings {
    let mut settings = CharacterSettings::default();
    settings.may_fly = start.may_fly.unwrap_or(start.flying);
    (settings.elytra, settings.leather_boots) = (start.elytra, start.leather_boots);
    // Nothing in a scenario is hit.
    settings.ledger = false;
    start.effects.replace_effects_of(&mut settings);
    for (&enchantment, &level) in &start.enchantments {
        settings.set_enchantment(enchantment, level.into());
    }
    set_attributes(&mut settings, &start.attributes);
    settings
}

fn set_attributes(settings: &mut CharacterSettings, attributes: &BTreeMap<Attribute, f64>) {
    for (&attribute, &base) in attributes {
        settings.set_attribute(attribute, base).expect("JSON has only finite numbers");
    }
}

fn input_of(entry: &TickEntry, last: Look) -> MovementInput {
    let held = |key| entry.keys.contains(&key);
    let yaw = entry.yaw.map_or(last.yaw_degrees(), |yaw| yaw.0);
    let pitch = entry.pitch.map_or(last.pitch_degrees(), |pitch| pitch.0);
    MovementInput {
        forward: held(Key::Forward),
        back: held(Key::Back),
        left: held(Key::Left),
        right: held(Key::Right),
        jump: held(Key::Jump),
        sneak: held(Key::Sneak),
        sprint: held(Key::Sprint),
        use_item: held(Key::UseItem),
        rocket: entry.rocket,
        ..MovementInput::looking(Look::from_degrees(yaw, pitch))
    }
}

impl Comparison {
    fn stopped(self) -> Self {
        let detail = format!(
            "the run is over the limit of {LOOK_UPS} cells read, plus {LOOK_UPS_A_TICK} a tick; \
             lower the speed, the scale or the step height"
        );
        Self { first_mismatch: Some(Mismatch { tick: self.ticks + 1, detail }), over_limit: true, ..self }
    }

    fn check(&mut self, body: &Body, expected: &Expected, tolerance: f64) {
        self.checked_ticks += 1;
        for (name, actual, wanted) in
            [("pos", body.position, expected.pos), ("vel", body.velocity, expected.vel)]
        {
            for ((axis, actual), wanted) in
                "xyz".chars().zip(actual.to_array()).zip(wanted.unwrap_or_default())
            {
                let Some(wanted) = wanted else { continue };
                let error = (actual - wanted).abs();
                self.largest_error = self.largest_error.max(error);
                if error > tolerance {
                    self.note(|| format!("{name}.{axis} is {actual:?}, expected {wanted:?}"));
                }
            }
        }
        if expected.on_ground.is_some_and(|wanted| wanted != body.on_ground) {
            self.note(|| format!("on_ground is {}, expected {}", body.on_ground, !body.on_ground));
        }
    }

    fn note(&mut self, detail: impl FnOnce() -> String) {
        self.first_mismatch.get_or_insert_with(|| Mismatch { tick: self.ticks, detail: detail() });
    }
}
