//! A new character starts where its `Transform` is.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::Vec3;
use bevy_transform::components::Transform;

use super::SetupProblem;
use crate::solver::{InvalidVector, Look, MovementInput};
use crate::tick::CharacterState;

/// The characters placed since the last tick or frame, with the `Transform` that each had then.
#[derive(Resource, Default)]
pub(super) struct Newcomers(Vec<(Entity, Transform)>);

pub(super) fn start_from_transform(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    if !world.contains_resource::<Newcomers>() {
        world.commands().queue(report_missing_plugin);
    }
    let transform = world.get::<Transform>(entity).copied().unwrap_or_default();
    let given = world.get::<CharacterState>(entity).map(|state| state.body().look());
    let mut look = given.unwrap_or_default();
    if let Some(mut input) = world.get_mut::<MovementInput>(entity) {
        look = first_look(&mut input, &transform, look);
    }
    if given.is_some() {
        return;
    }
    match first_state(&transform, look) {
        Ok(state) => {
            world.commands().entity(entity).try_insert_if_new(state);
            if let Some(mut newcomers) = world.get_resource_mut::<Newcomers>() {
                newcomers.0.push((entity, transform));
            }
        }
        Err(cause) => world.commands().queue(move |world: &mut World| {
            SetupProblem::SpawnPoint { entity, cause }.report(world);
        }),
    }
}

/// `spawn(Character).insert(transform)` and scenes bring the `Transform` after the hook has run.
pub(super) fn follow_late_transforms(
    mut newcomers: ResMut<Newcomers>,
    mut characters: Query<(&Transform, &mut MovementInput, &mut CharacterState)>,
    mut problems: MessageWriter<SetupProblem>,
) {
    for (entity, first) in std::mem::take(&mut newcomers.0) {
        // A state that the game has replaced or teleported since says more than the `Transform`.
        if let Ok((transform, mut input, mut state)) = characters.get_mut(entity)
            && *transform != first
            && first_state(&first, state.body.look).is_ok_and(|untouched| untouched == *state)
        {
            match first_state(transform, first_look(&mut input, transform, state.body.look)) {
                Ok(placed) => *state = placed,
                Err(cause) => _ = problems.write(SetupProblem::SpawnPoint { entity, cause }.logged()),
            }
        }
    }
}

/// The input's own look counts first, then the `Transform`'s rotation.
fn first_look(input: &mut MovementInput, transform: &Transform, otherwise: Look) -> Look {
    if input.look == Look::default() || !input.look.is_finite() {
        let turned = transform.rotation != Transform::IDENTITY.rotation && transform.rotation.is_finite();
        let ahead = (transform.rotation * Vec3::NEG_Z).as_dvec3();
        input.look = if turned { Look::toward(ahead) } else { otherwise };
    }
    input.look
}

fn first_state(transform: &Transform, look: Look) -> Result<CharacterState, InvalidVector> {
    let mut state = CharacterState::new(transform.translation.as_dvec3())?;
    state.body.look = look;
    Ok(state)
}

fn report_missing_plugin(world: &mut World) {
    #[derive(Resource)]
    struct Reported;

    if !world.contains_resource::<Reported>() {
        world.insert_resource(Reported);
        SetupProblem::NoPlugin.report(world);
    }
}
