//! Walls, steps, edges, low ceilings and unloaded cells.

use bevy_math::IVec2;
use movement_plugin::blocks::Chunk;

use crate::rig::*;

/// A lane on which a field of this block begins at z = 2.
fn before(block: &str, preset: Preset) -> Rig {
    Rig::on_stone(preset).fill([-6, 0, 2], [6, 0, 30], block)
}

#[test]
fn a_wall_stops_one_axis_and_lets_the_other_slide() {
    for &preset in Preset::ALL {
        let rig = before("stone", preset).facing(-20.0, 0.0).after(30, "forward");
        assert_abs_diff_eq!(rig.position().z, 2.0 - HALF_WIDTH, epsilon = 1e-12);
        assert!(rig.body().against_wall() && rig.velocity().z == 0.0 && rig.velocity().x > 0.03);
    }
}

#[test]
fn the_longer_axis_moves_first_today_and_x_always_did() {
    let past_a_corner = |preset| {
        let mut rig = Rig::on_stone(preset).fill([1, 0, 1], [1, 1, 1], "stone").moving(0.4, -0.1, 0.5);
        rig.stride("")
    };
    assert!(past_a_corner(V26_2).abs_diff_eq(dvec3(0.5 - HALF_WIDTH, 0.0, 0.5), 1e-12));
    assert!(past_a_corner(V1_8_9).abs_diff_eq(dvec3(0.4, 0.0, 0.5 - HALF_WIDTH), 1e-12));
}

#[test]
fn the_tiny_remainder_of_a_blocked_move_is_dropped() {
    let start = 2.0 - HALF_WIDTH - 0.0002;
    assert_eq!(before("stone", V26_2).at(0.5, 0.0, start).after(5, "forward").position().z, start);
    assert!(before("stone", V1_8_9).at(0.5, 0.0, start).after(5, "forward").position().z > start);
}

#[test]
fn steps_reach_the_step_height_and_no_higher() {
    for (block, preset, height) in [
        ("white_carpet", V26_2, 0.0625),
        ("white_carpet", V1_8_9, 0.0625),
        ("white_carpet", V1_7_10, 0.0),
        ("oak_slab", V26_2, 0.5),
        ("oak_slab", V1_7_10, 0.5),
        ("stonecutter", V26_2, 0.5625),
        ("stonecutter", V1_8_9, 0.5625),
        ("stonecutter", V1_7_10, 0.0),
        ("snow[layers=6]", V26_2, 0.0),
    ] {
        let reached = before(block, preset).after(20, "forward").position().y;
        assert!((reached - height).abs() < 1e-12, "{block} in {preset}: {reached}");
    }
}

#[test]
fn a_step_fits_under_a_ceiling_that_leaves_just_enough_room() {
    for preset in [V26_2, V1_8_9] {
        let rig = before("white_carpet", preset).fill([-6, 2, 2], [6, 2, 30], "stone").after(20, "forward");
        assert_abs_diff_eq!(rig.position().y, 0.0625, epsilon = 1e-12);
        assert!(rig.position().z > 4.0);
    }
}

#[test]
fn a_ceiling_that_leaves_too_little_room_forbids_the_step() {
    for &preset in Preset::ALL {
        let rig = before("oak_slab", preset).fill([-6, 2, 2], [6, 2, 30], "stone").after(20, "forward");
        assert_eq!(rig.position().y, 0.0);
        assert!(rig.position().z < 2.0);
    }
}

#[test]
fn a_falling_body_steps_in_the_tick_that_it_lands_and_not_before() {
    for &preset in Preset::ALL {
        let airborne = before("oak_slab", preset).at(0.5, 0.3, 1.65).moving(0.0, 0.0, 0.0).after(1, "");
        let (mut landing, mut passing) =
            (airborne.clone().moving(0.0, -0.4, 0.3), airborne.moving(0.0, -0.1, 0.3));
        landing.tick("");
        assert_abs_diff_eq!(landing.position().y, 0.5, epsilon = 1e-12);
        assert_abs_diff_eq!(passing.stride("").y, -0.1, epsilon = 1e-12);
        assert!(passing.body().against_wall());
    }
}

#[test]
fn the_lowest_step_that_gains_ground_is_taken() {
    let lane = |preset| {
        let rig = Rig::on_stone(preset).set([0, 0, 1], "white_carpet").set([0, 0, 2], "oak_slab");
        rig.moving(0.0, -0.1, 1.6).after(1, "").position()
    };
    assert!(lane(V26_2).abs_diff_eq(dvec3(0.5, 0.0625, 2.0 - HALF_WIDTH), 1e-12));
    assert!(lane(V1_8_9).abs_diff_eq(dvec3(0.5, 0.5, 2.1), 1e-12));
}

#[test]
fn rubbing_along_a_wall_steps_onto_a_slab_at_every_speed() {
    for (block, height) in [("oak_slab", 0.5), ("stone", 0.0)] {
        for names in ["forward sneak", "forward", "forward sprint"] {
            let rig = before(block, V26_2).fill([1, 0, -6], [1, 3, 30], "stone").facing(-30.0, 0.0);
            let end = rig.after(60, names).position();
            assert_eq!((end.y, end.z > 2.0), (height, height > 0.0), "{block}, {names}");
        }
    }
}

#[test]
fn fences_and_walls_are_one_and_a_half_tall() {
    for &preset in Preset::ALL {
        for block in ["oak_fence[east=true,west=true]", "cobblestone_wall[east=low,west=low]"] {
            assert_eq!(before(block, preset).at(0.5, 6.0, 2.5).after(30, "").position().y, 1.5);
            assert!(before(block, preset).after(60, "forward jump").position().z < 2.4);
        }
    }
}

#[test]
fn sneaking_stops_at_an_edge_without_a_collision() {
    for &preset in Preset::ALL {
        let mut rig = Rig::in_void(preset).set([0, -1, 0], "stone").facing(-40.0, 0.0);
        rig.run(60, "forward sneak");
        let end = rig.position();
        assert!(end.y == 0.0 && end.min_element() >= 0.0 && end.max_element() < 1.0 + HALF_WIDTH);
        assert!(end.z > 1.2 && !rig.body().against_wall());
    }
}

#[test]
fn the_edge_guard_allows_a_step_down_today_and_a_whole_block_once() {
    let descends = |lower, preset| {
        let rig = Rig::on(lower, preset).set([0, -1, 0], "stone").after(40, "forward sneak");
        rig.position().y < 0.0
    };
    assert!(descends("oak_slab", V26_2));
    assert!(!descends("snow[layers=2]", V26_2));
    assert!(descends("snow[layers=2]", V1_8_9));
}

#[test]
fn a_forced_crouch_is_slow_but_does_not_guard_edges() {
    let tunnel = Rig::in_void(V26_2)
        .fill([0, -1, 0], [0, -1, 4], "stone")
        .fill([0, 1, 2], [0, 1, 9], "oak_slab[type=top]")
        .after(30, "forward sneak");
    let mut released = tunnel.clone().after(20, "forward");
    assert_eq!(released.body().pose(), Pose::Crouching);
    assert_abs_diff_eq!(released.stride("forward").z, 0.064757726, epsilon = 1e-8);
    assert!(released.after(60, "forward").position().y < -5.0);
    assert_eq!(tunnel.after(80, "forward sneak").position().y, 0.0);
}

#[test]
fn a_gap_of_one_block_forces_a_crawl_until_there_is_room() {
    let mut rig = Rig::on_stone(V26_2).fill([0, 1, 0], [0, 1, 2], "glass").after(30, "forward");
    assert_eq!((rig.body().pose(), rig.body().eye_height()), (Pose::Swimming, 0.4));
    assert_abs_diff_eq!(rig.stride("forward").z, 0.064757726, epsilon = 1e-8);
    assert_eq!(rig.after(30, "forward").body().pose(), Pose::Standing);
}

#[test]
fn a_body_inside_a_block_is_pushed_to_the_nearest_open_side() {
    let inside = |block, preset| Rig::on_stone(preset).fill([0, 0, 0], [0, 1, 0], block).at(1.1, 0.0, 0.5);
    assert_abs_diff_eq!(inside("stone", V26_2).stride("").x, 0.1, epsilon = 1e-15);
    assert_abs_diff_eq!(inside("stone", V1_8_9).stride("").x, wide(0.1), epsilon = 1e-15);
    assert_eq!(inside("glass", V26_2).stride(""), DVec3::ZERO);
}

/// A fast flight toward a chunk at z = 16 that is held back.
fn nearing_an_unloaded_chunk() -> Rig {
    let mut rig = Rig::in_void(V26_2).at(8.5, 60.0, 12.5).moving(0.0, -3.0, 1.0);
    rig.world = ChunkedWorld::streaming();
    rig.world.insert_chunk(IVec2::ZERO, Chunk::default());
    rig
}

#[test]
fn a_body_waits_for_an_unloaded_chunk_and_then_follows_the_usual_path() {
    let mut held = nearing_an_unloaded_chunk();
    let mut usual = held.clone();
    usual.world.insert_chunk(IVec2::Y, Chunk::default());
    let mut ticks = 0;
    while !held.tick("").waiting {
        ticks += 1;
    }
    usual.run(ticks, "");
    for _ in 0..40 {
        let report = held.tick("forward jump sneak");
        assert!(report.waiting && report.landed.is_none());
        assert_eq!(held.state, usual.state);
    }
    held.world.insert_chunk(IVec2::Y, Chunk::default());
    assert_eq!(held.run(20, ""), usual.run(20, ""));
}

#[test]
fn a_waiting_body_keeps_its_pending_knock() {
    let mut rig = nearing_an_unloaded_chunk().at(8.5, 60.0, 15.6);
    rig.hit_from_behind(PUNCH);
    assert!((0..5).all(|_| rig.tick("").waiting));
    rig.world.insert_chunk(IVec2::Y, Chunk::default());
    assert_abs_diff_eq!(rig.stride("").z, 0.4, epsilon = 1e-4);
}
