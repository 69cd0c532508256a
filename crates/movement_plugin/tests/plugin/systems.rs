//! Spawning, the `Transform`, the system sets and the messages.

use bevy_app::FixedUpdate;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_transform::components::Transform;
use movement_plugin::ecs::TICK;

use crate::rig::*;

#[test]
fn one_component_and_a_transform_make_a_character_that_lands_and_walks() {
    let mut game = Game::like(&Rig::on_stone(V26_2));
    let facing_south =
        Transform::from_xyz(0.5, 4.0, 0.5).with_rotation(Quat::from_rotation_y(std::f32::consts::PI));
    let walker = game.app.world_mut().spawn((Character, facing_south)).id();
    game.run(20);
    assert_eq!(game.get::<Transform>(walker).translation, Vec3::new(0.5, 0.0, 0.5));
    game.edit::<MovementInput>(walker).forward = true;
    game.run(20);
    assert!(game.position(walker).abs_diff_eq(dvec3(0.5, 0.0, 4.5575813), 1e-3));
    assert!(game.get::<Transform>(walker).forward().abs_diff_eq(Vec3::Z, 1e-3));
}

#[test]
fn a_transform_inserted_after_the_character_places_it() {
    let start = Transform::from_xyz(3.5, 0.0, 2.5).looking_to(Vec3::X, Vec3::Y);
    for first_frame in [TICK / 4, TICK] {
        let [together, late] = [start, Transform::IDENTITY].map(|first| {
            let mut game = Game::like(&Rig::on_stone(V26_2));
            let body = game.app.world_mut().spawn((Character, first)).insert(start).id();
            game.frame(first_frame);
            assert_eq!(game.get::<Transform>(body).translation, start.translation);
            game.run(2);
            game.state(body).clone()
        });
        assert_eq!(together, late);
    }
}

#[test]
fn a_teleport_at_the_spawn_outranks_a_late_transform() {
    let mut game = Game::like(&Rig::on_stone(V26_2));
    let body = game.app.world_mut().spawn(Character).insert(Transform::from_xyz(3.5, 0.0, 2.5)).id();
    game.edit::<CharacterState>(body).teleport(DVec3::X).unwrap();
    game.run(1);
    assert_eq!(game.position(body), DVec3::X);
}

#[test]
fn without_its_character_an_entity_is_left_alone_and_with_it_again_carries_on() {
    let mut rig = Rig::on_stone(V26_2);
    let mut game = Game::like(&rig);
    let jumper = game.spawn(&rig);
    game.hold(jumper, "jump");
    game.run(1);
    rig.run(1, "jump");
    assert_eq!(game.events(), [MovementEventKind::Jumped]);

    game.app.world_mut().entity_mut(jumper).remove::<Character>();
    game.edit::<Transform>(jumper).translation.y = 99.0;
    let neighbour = game.spawn_at(0.6, 0.0, 0.5);
    game.hit(Hit::melee(neighbour, jumper));
    game.run(5);
    assert_eq!((game.state(jumper), game.get::<Transform>(jumper).translation.y), (&rig.state, 99.0));
    assert_eq!((game.position(neighbour).x, game.events()), (0.6, vec![]));
    assert_eq!(game.heard::<HitResult>()[0].outcome.verdict, Verdict::Invalid);

    game.app.world_mut().despawn(neighbour);
    game.app.world_mut().entity_mut(jumper).insert(Character);
    game.run(3);
    assert_eq!(game.state(jumper), &rig.after(3, "jump").state);
}

#[test]
fn a_predicted_copy_beside_the_characters_is_not_announced() {
    let mut rig = Rig::on_stone(V26_2);
    let mut game = Game::like(&rig);
    let report = rig.tick("jump");
    game.app.world_mut().spawn((rig.state.clone(), report));
    game.run(2);
    assert_eq!((report.jumped, game.events()), (true, vec![]));
}

#[test]
fn the_transform_lies_between_the_last_two_ticks_and_never_feeds_back() {
    let mut rig = Rig::on_stone(V26_2);
    let mut game = Game::like(&rig);
    let walker = game.spawn(&rig);
    game.hold(walker, "forward jump");
    game.run(4);
    let path = rig.run(4, "forward jump");
    for quarters in 1..4 {
        game.edit::<Transform>(walker).translation = Vec3::splat(500.0);
        game.frame(TICK / 4);
        let expected = path[2].lerp(path[3], f64::from(quarters) / 4.0).as_vec3();
        assert!(game.get::<Transform>(walker).translation.abs_diff_eq(expected, 1e-6));
    }
    game.frame(TICK / 4);
    assert_eq!(game.state(walker), &rig.after(1, "forward jump").state);
}

#[test]
fn no_frame_shows_a_point_between_the_two_ends_of_a_teleport() {
    let rig = Rig::in_void(V26_2);
    let mut game = Game::like(&rig);
    let traveller = game.spawn(&rig);
    game.frame(TICK * 3 / 2);
    game.edit::<CharacterState>(traveller).teleport(DVec3::X * 500.0).unwrap();
    for _ in 0..12 {
        game.frame(TICK / 5);
        assert_eq!(game.get::<Transform>(traveller).translation.x, 500.0);
    }
}

#[test]
fn a_games_system_between_two_sets_acts_on_that_tick() {
    let rig = Rig::on_stone(V26_2);
    let mut game = Game::like(&rig);
    let body = game.spawn(&rig);
    let conveyor =
        |mut state: Single<&mut CharacterState>| state.set_velocity(dvec3(0.25, -0.1, 0.0)).unwrap();
    game.app.add_systems(
        FixedUpdate,
        conveyor.after(MovementSystems::Movement).before(MovementSystems::Collision),
    );
    game.run(4);
    assert_eq!(game.position(body), dvec3(1.5, 0.0, 0.5));
}

#[test]
fn a_changed_profile_acts_on_the_next_tick() {
    let rig = Rig::on_stone(V26_2);
    let mut game = Game::like(&rig);
    let jumper = game.spawn(&rig);
    game.run(2);
    game.app.world_mut().resource_mut::<ActiveProfile>().0.set("movement.jump_strength", 0.75).unwrap();
    game.hold(jumper, "jump");
    game.run(1);
    assert_eq!(game.position(jumper).y, 0.75);
}

fn events_of(rig: &Rig, names: &str, ticks: usize) -> Vec<MovementEventKind> {
    let mut game = Game::like(rig);
    let body = game.spawn(rig);
    game.hold(body, names);
    game.run(ticks);
    game.events()
}

#[test]
fn what_happens_is_announced_once() {
    use MovementEventKind::*;
    let stone = Rig::on_stone(V26_2);
    assert_eq!(events_of(&stone, "forward", 20), []);
    assert_eq!(events_of(&stone, "sneak", 5), [PoseChanged(Pose::Crouching)]);
    assert!(matches!(events_of(&stone, "jump", 12)[..], [Jumped, Landed(landing)] if landing.damage == 0.0));
    assert!(matches!(
        events_of(&Rig::on("slime_block", V26_2).at_height(3.0), "", 12)[..],
        [Landed(_), Bounced]
    ));
    let puddle = stone.set([0, 0, 2], "water");
    assert_eq!(
        events_of(&puddle, "forward", 40),
        [EnteredFluid(FluidKind::Water), LeftFluid(FluidKind::Water)]
    );
    let crash = Rig::in_void(V26_2).fill([0, -5, 1], [0, 5, 1], "stone").gliding().moving(0.0, 0.0, 1.5);
    assert_eq!(events_of(&crash, "", 3), [Crashed(12.0)]);
}
