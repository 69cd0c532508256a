//! A scenario in the middle of its run.

use bevy_math::DVec3;

use super::events::Event;
use super::file::TickEntry;
use super::fills::Rationed;
use super::start::set_attributes;
use crate::blocks::Blocks;
use crate::profile::Profile;
use crate::solver::{CharacterSettings, Environment, Look, MovementInput};
use crate::tick::{CharacterState, step};

pub(super) struct Run<'a> {
    pub state: CharacterState,
    pub settings: CharacterSettings,
    pub world: Rationed<'a>,
    pub blocks: &'a Blocks,
    /// The file's, as its events have left it.
    pub profile: &'a Profile,
    /// The caller's, which takes the place of the file's.
    pub imposed: Option<&'a Profile>,
}

impl<'a> Run<'a> {
    /// Fails if an event would leave the state invalid.
    pub fn tick(&mut self, entry: &'a TickEntry) -> Result<(), String> {
        let (mut input, mut solids, mut push) = (MovementInput::default(), Vec::new(), DVec3::ZERO);
        for event in &entry.events {
            match event {
                Event::ToggleFlight => input.toggle_flight = true,
                Event::Swing(swing) => input.swing = Some(*swing),
                Event::CustomKeys(keys) => input.custom_keys = *keys,
                Event::Solid(solid) => solids.push(*solid),
                Event::Push(velocity) => push += velocity.0,
                Event::Edit(_) => self.world.laid += 1,
                Event::Settings(settings) => {
                    let custom_move = self.settings.custom_move;
                    self.settings.clone_from(settings);
                    self.settings.custom_move = custom_move;
                }
                Event::Profile(profile) => self.profile = profile,
                Event::RoundTrip(ticks) => self.state.combat.round_trip = *ticks,
                Event::Impulse(impulse) => {
                    self.state.apply_impulse(impulse.0).map_err(|error| error.to_string())?;
                }
                Event::Knock(patch) | Event::Teleport(patch) | Event::Correction(patch) => {
                    self.state = patch.laid_over(&self.state)?;
                }
            }
        }
        if let Some(velocity) = entry.set_vel {
            self.state.body.velocity = velocity.0;
        }
        if let Some(effects) = &entry.set_effects {
            effects.replace_effects_of(&mut self.settings);
        }
        set_attributes(&mut self.settings, &entry.set_attributes);

        let last = self.state.body.look;
        let yaw = entry.yaw.map_or(last.yaw_degrees(), |yaw| yaw.0);
        let pitch = entry.pitch.map_or(last.pitch_degrees(), |pitch| pitch.0);
        (input.look, input.rocket) = (Look::from_degrees(yaw, pitch), entry.rocket);
        entry.keys.iter().for_each(|key| *key.of(&mut input) = true);

        let mut environment =
            Environment::new(&self.world, self.blocks, self.imposed.unwrap_or(self.profile));
        (environment.nearby.solids, environment.nearby.push) = (&solids, push);
        step(&mut self.state, &input, &self.settings, &environment);
        Ok(())
    }
}
