use bevy_ecs::prelude::*;
use bevy_math::Quat;
use bevy_transform::components::Transform;

use super::character::Scratch;
use super::phases::for_each;
use super::{Character, MovementClock};
use crate::solver::{CharacterSettings, Look};
use crate::tick::CharacterState;

/// Shows each character between where the last tick found it and where it left it.
pub(super) fn interpolate(
    clock: Res<MovementClock>,
    mut characters: Query<(&CharacterState, &Scratch, &CharacterSettings, &mut Transform), With<Character>>,
) {
    let fraction = clock.fraction();
    for_each(&mut characters, |(state, scratch, settings, mut transform)| {
        if !settings.enabled {
            return;
        }
        let to = state.body();
        let from = if scratch.epoch == Some(state.epoch()) { &scratch.memo.before } else { to };
        let turn = to.look.yaw_degrees() - from.look.yaw_degrees();
        let shortest_turn = if turn.abs() <= 180.0 { turn } else { (turn + 180.0).rem_euclid(360.0) - 180.0 };
        let look = Look::from_degrees(from.look.yaw_degrees() + shortest_turn * fraction, 0.0);
        let translation = from.position.lerp(to.position, fraction.into()).as_vec3();
        transform.set_if_neq(Transform {
            translation,
            rotation: Quat::from_rotation_y(look.yaw()),
            ..*transform
        });
    });
}
