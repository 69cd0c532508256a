//! The F4 tuning panel.

use std::path::PathBuf;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::Align2;
use bevy_input::keyboard::KeyCode;

use super::input_guard::Claims;
use super::panels::{self, Card, Panels, Screen};
use crate::ecs::ActiveProfile;
use crate::profile::{Preset, Profile};

/// Adds the F4 tuning panel and its lab. It edits the [`ActiveProfile`] and the settings of the
/// [inspected](super::Inspected) character, and touches them only when something changes.
#[derive(Clone, Debug)]
pub struct TuningPlugin {
    key: Option<KeyCode>,
    folder: PathBuf,
    built_in: Vec<(String, Profile)>,
}

impl Default for TuningPlugin {
    fn default() -> Self {
        Self { key: Some(KeyCode::F4), folder: "profiles".into(), built_in: Vec::new() }
    }
}

impl TuningPlugin {
    /// Opens and closes with another key or, given `None`, only through [`Panels`].
    #[must_use]
    pub fn with_key(self, key: impl Into<Option<KeyCode>>) -> Self {
        Self { key: key.into(), ..self }
    }

    /// Saves profiles in this folder and lists those in it, instead of `profiles` in the working folder.
    #[must_use]
    pub fn with_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), ..self }
    }

    /// Offers a profile of the game's own, to load and to compare with.
    #[must_use]
    pub fn with_profile(mut self, name: impl Into<String>, profile: Profile) -> Self {
        self.built_in.push((name.into(), profile));
        self
    }
}

/// The RON file that the tuning panel's Save writes to. Without one, Save asks for a name.
///
/// The panel sets it on every save and on loading a file, and clears it on loading anything else.
/// To start with the last profile, remember the path when this changes; at the next start, load
/// that file into the [`ActiveProfile`] and insert this resource with its path.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq)]
pub struct TunedFile(pub Option<PathBuf>);

impl Plugin for TuningPlugin {
    fn build(&self, app: &mut App) {
        panels::install(app, self.key, |panels| &mut panels.tuning);
        let Self { folder, built_in, .. } = self.clone();
        let draw = move |mut screen: Screen, claims: Res<Claims>, mut active: ResMut<ActiveProfile>| {
            let Some(context) = screen.context() else { return };
            let card =
                Card { name: "tuning", corner: Align2::RIGHT_TOP, inset: 0.0, width: 360.0, opacity: 1.0 };
            card.show(&context, !claims.captured, |ui| {
                ui.label(folder.display().to_string());
                let presets = Preset::ALL.iter().map(|&preset| (preset.to_string(), Profile::new(preset)));
                for (name, profile) in presets.chain(built_in.iter().cloned()) {
                    if ui.selectable_label(active.0 == profile, name).clicked() {
                        active.0 = profile;
                    }
                }
            });
        };
        app.init_resource::<TunedFile>()
            .add_systems(EguiPrimaryContextPass, draw.run_if(|panels: Res<Panels>| panels.tuning));
    }
}
