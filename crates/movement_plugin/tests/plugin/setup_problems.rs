//! Each mistake in setting up is reported once, with its cure.

use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use movement_plugin::ecs::SetupProblem;

use crate::rig::*;

#[track_caller]
fn only_problem(game: &mut Game, ticks: usize) -> SetupProblem {
    game.run(ticks);
    let [problem] = <[SetupProblem; 1]>::try_from(game.heard::<SetupProblem>()).unwrap();
    problem
}

fn game_with_a_character() -> (Game, bevy_ecs::entity::Entity) {
    let mut game = Game::like(&Rig::on_stone(V26_2));
    let character = game.spawn_at(0.5, 0.0, 0.5);
    (game, character)
}

#[test]
fn a_missing_plugin() {
    let mut app = bevy_app::App::new();
    let world = app.add_message::<SetupProblem>().world_mut();
    world.spawn(Character);
    world.spawn(Character);
    let mut problems = world.resource_mut::<bevy_ecs::message::Messages<SetupProblem>>();
    assert_eq!(Vec::from_iter(problems.drain()), [SetupProblem::NoPlugin]);
}

#[test]
fn a_component_that_was_removed() {
    let (mut game, character) = game_with_a_character();
    game.app.world_mut().entity_mut(character).remove::<MovementInput>();
    assert_eq!(only_problem(&mut game, 10), SetupProblem::MissingComponent(character));
}

#[test]
fn a_missing_world() {
    let (mut game, _) = game_with_a_character();
    game.app.world_mut().remove_resource::<ChunkedWorld>();
    assert_mentions(only_problem(&mut game, 10), &["ChunkedWorld", "insert_resource"]);
}

#[test]
fn a_fixed_step_that_is_not_a_tick() {
    let (mut game, _) = game_with_a_character();
    game.app.insert_resource(Time::<Fixed>::from_hz(64.0));
    assert_mentions(only_problem(&mut game, 10), &["15.625ms", "with_own_clock"]);
}

#[test]
fn a_spawn_point_that_is_not_finite() {
    let (mut game, _) = game_with_a_character();
    game.app.world_mut().spawn((Character, Transform::from_xyz(0.0, f32::NAN, 0.0)));
    assert_mentions(only_problem(&mut game, 10), &["NaN", "Transform"]);
    game.app.world_mut().spawn(Character).insert(Transform::from_xyz(0.0, f32::NAN, 0.0));
    assert_mentions(only_problem(&mut game, 10), &["NaN", "Transform"]);
}

#[test]
fn a_look_that_is_not_finite() {
    let (mut game, character) = game_with_a_character();
    game.edit::<MovementInput>(character).look = Look::from_radians(f32::NAN, 0.0);
    assert_eq!(only_problem(&mut game, 10), SetupProblem::Look(character));
}

#[test]
fn a_cell_that_is_never_loaded() {
    let (mut game, character) = game_with_a_character();
    game.app.insert_resource(ChunkedWorld::streaming());
    game.run(199);
    assert_eq!(game.heard::<SetupProblem>(), []);
    assert_eq!(only_problem(&mut game, 250), SetupProblem::NeverLoaded(character));
}
