//! The game's own solid boxes, at rest and moving.

use bevy_app::FixedUpdate;
use bevy_ecs::prelude::*;
use movement_plugin::blocks::Aabb;

use crate::rig::*;

fn with_box(mut rig: Rig, min: [f64; 3], max: [f64; 3]) -> Rig {
    rig.solids.push(SolidBox::new(Aabb::new(min.into(), max.into())));
    rig
}

fn on_platform(preset: Preset) -> Rig {
    with_box(Rig::in_void(preset), [-1.0, -0.5, -1.0], [2.0, 0.0, 2.0])
}

/// Moves the first box by this much in each tick.
fn drive(rig: &mut Rig, pace: DVec3, ticks: usize) {
    for _ in 0..ticks {
        let platform = &mut rig.solids[0];
        platform.move_to(platform.bounds.min + pace);
        rig.tick("");
    }
}

#[test]
fn a_solid_box_is_a_floor_a_wall_and_a_step() {
    for &preset in Preset::ALL {
        assert_eq!(on_platform(preset).at_height(7.0).after(30, "").position().y, 0.0);
        let ahead = |height| {
            with_box(Rig::on_stone(preset), [0.0, 0.0, 2.25], [1.0, height, 9.0]).after(20, "forward")
        };
        assert_abs_diff_eq!(ahead(2.0).position().z, 2.25 - HALF_WIDTH, epsilon = 1e-12);
        assert_abs_diff_eq!(ahead(0.4).position().y, 0.4, epsilon = 1e-7);
        assert_eq!(on_platform(preset).after(60, "forward sneak").position().y, 0.0);
    }
}

#[test]
fn a_platform_carries_a_body_sideways_up_and_down() {
    for &preset in Preset::ALL {
        for pace in [dvec3(0.13, 0.0, -0.07), DVec3::Y * 0.3, DVec3::Y * -0.3, dvec3(-1.7, 0.9, 0.3)] {
            let mut rig = on_platform(preset);
            drive(&mut rig, pace, 40);
            let expected = dvec3(0.5, 0.0, 0.5) + pace * 40.0;
            assert!(rig.position().abs_diff_eq(expected, 1e-6), "{preset}, {pace}: {}", rig.position());
            assert!(rig.body().on_ground() && rig.tick("jump").jumped);
        }
    }
}

#[test]
fn a_rising_platform_picks_up_a_falling_body() {
    for &preset in Preset::ALL {
        let mut rig = on_platform(preset).at_height(6.0);
        drive(&mut rig, DVec3::Y * 0.7, 20);
        assert_abs_diff_eq!(rig.position().y, 14.0, epsilon = 1e-6);
    }
}

#[test]
fn a_moving_box_shoves_a_body_out_of_its_way() {
    for &preset in Preset::ALL {
        let mut rig = with_box(Rig::on_stone(preset), [0.0, 0.0, -2.0], [1.0, 2.0, -1.0]);
        drive(&mut rig, DVec3::Z * 0.35, 20);
        assert!(rig.position().abs_diff_eq(dvec3(0.5, 0.0, 6.0 + HALF_WIDTH), 1e-6), "{preset}");
    }
}

#[test]
fn blocks_and_boxes_at_rest_stop_a_body_that_is_carried() {
    for &preset in Preset::ALL {
        let belt = with_box(Rig::in_void(preset), [-1.0, -0.5, -20.0], [2.0, 0.0, 2.0]);
        let wall_of_blocks = belt.clone().set([0, 1, 3], "stone");
        for mut rig in [wall_of_blocks, with_box(belt, [0.0, 1.0, 3.0], [1.0, 2.0, 4.0])] {
            drive(&mut rig, DVec3::Z * 0.25, 40);
            assert_abs_diff_eq!(rig.position().z, 3.0 - HALF_WIDTH, epsilon = 1e-6);
        }
    }
}

#[test]
fn a_box_that_is_not_finite_is_ignored() {
    let mut rig = with_box(Rig::on_stone(V26_2), [0.0, 0.0, 2.0], [1.0, f64::INFINITY, 3.0]);
    drive(&mut rig, DVec3::NAN, 1);
    assert!(rig.after(20, "forward").position().z > 4.0);
}

#[test]
fn a_platform_that_is_a_component_carries_as_step_does() {
    const PACE: DVec3 = dvec3(0.1, 0.05, 0.0);
    let mut rig = on_platform(V26_2);
    let mut game = Game::like(&rig);
    let rider = game.spawn(&rig);
    game.app.world_mut().spawn(rig.solids[0]);
    let advance = |mut platform: Single<&mut SolidBox>| {
        let corner = platform.bounds.min + PACE;
        platform.move_to(corner);
    };
    game.app.add_systems(FixedUpdate, advance.in_set(MovementSystems::Input));
    game.run(30);
    drive(&mut rig, PACE, 30);
    assert_eq!(game.state(rider), &rig.state);
}
