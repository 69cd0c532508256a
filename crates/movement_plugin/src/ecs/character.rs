use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::{DVec3, Vec3};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use serde::{Deserialize, Serialize};

use super::SetupProblem;
use super::pushing::PusherId;
use crate::solver::{Body, CharacterSettings, InputLatch, Look, Memo, MovementInput, TickReport};
use crate::tick::{CharacterState, Phase};

/// Makes an entity move as a player does. Spawn it with a `Transform` at its feet; it brings the rest:
///
/// | Component | Role |
/// |---|---|
/// | [`MovementInput`] | You write the keys and the look. |
/// | [`CharacterSettings`] | You set permissions, effects, attributes and size. |
/// | [`CharacterState`] | You read the body, and call `teleport` or `apply_impulse`. |
/// | [`TickReport`] | You read what happened in the last tick. |
/// | `Transform` | The plugin writes the position and yaw, interpolated between ticks. |
///
/// To start from an `f64` position or a saved state, spawn a [`CharacterState`] with it.
#[derive(Component, Clone, Copy, Debug, Default, Reflect, Serialize, Deserialize)]
#[reflect(Component, Default)]
#[require(MovementInput, CharacterSettings, TickReport, Transform, InputLatch, Scratch, Progress)]
#[component(on_add = start_from_transform)]
pub struct Character;

/// What the systems of one tick hand on to each other.
#[derive(Component)]
#[repr(C)] // Keeps what every system reads in one cache line.
pub(super) struct Scratch {
    /// The state's epoch when the tick began. A teleport since then ends the tick.
    pub epoch: Option<u32>,
    pub input: MovementInput,
    pub pusher: PusherId,
    pub memo: Memo,
}

/// How far a character is in the tick. It is tiny, so a system can skip a body without loading it.
#[derive(Component, Default)]
pub(super) struct Progress {
    /// `None` once it is done, or if it sits the tick out.
    pub next: Option<Phase>,
    /// Its hurt timer has dropped already, because it was hit.
    pub counted_down: bool,
}

impl Default for Scratch {
    fn default() -> Self {
        let memo = Memo::new(Body::at_rest(DVec3::ZERO));
        Self { epoch: None, input: MovementInput::default(), pusher: PusherId::NONE, memo }
    }
}

fn start_from_transform(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let transform = world.get::<Transform>(entity).copied().unwrap_or_default();
    let given = world.get::<CharacterState>(entity).map(|state| state.body().look());
    let mut look = given.unwrap_or_default();
    if transform.rotation != Transform::IDENTITY.rotation && transform.rotation.is_finite() {
        look = Look::toward((transform.rotation * Vec3::NEG_Z).as_dvec3());
    }
    if let Some(mut input) = world.get_mut::<MovementInput>(entity) {
        if input.look == Look::default() || !input.look.is_finite() {
            input.look = look;
        }
        look = input.look;
    }
    if given.is_some() {
        return;
    }
    match CharacterState::new(transform.translation.as_dvec3()) {
        Ok(mut state) => {
            state.body.look = look;
            world.commands().entity(entity).try_insert_if_new(state);
        }
        Err(cause) => world.commands().queue(move |world: &mut World| {
            SetupProblem::SpawnPoint { entity, cause }.report(world);
        }),
    }
}

#[cfg(test)]
mod tests {
    use bevy_app::App;

    use super::*;

    #[test]
    fn a_characters_components_take_under_a_kibibyte() {
        let mut app = App::new();
        let entity = app.world_mut().spawn(Character).id();
        let components = app.world().inspect_entity(entity).unwrap();
        let bytes: usize = components.map(|component| component.layout().size()).sum();
        assert!(app.world().get::<CharacterState>(entity).is_some());
        assert!(bytes < 1024, "{bytes} bytes");
    }
}
