//! Ladders, vines, trapdoors and scaffolding.

use crate::rig::*;

/// At the foot of a ladder four tall, on a wall ahead.
fn at_ladder(preset: Preset) -> Rig {
    let wall = Rig::on_stone(preset).fill([0, 0, 1], [0, 9, 1], "stone");
    wall.fill([0, 0, 0], [0, 3, 0], "ladder[facing=north]")
}

#[test]
fn every_climbable_lifts_a_body_that_holds_jump() {
    let plants = ["weeping_vines", "twisting_vines", "cave_vines"];
    let stems = plants.map(|plant| format!("{plant}_plant"));
    for block in ["vine", "scaffolding"].into_iter().chain(plants).chain(stems.iter().map(String::as_str)) {
        let rig = Rig::on_stone(V26_2).fill([0, 0, 0], [0, 20, 0], block);
        assert_abs_diff_eq!(rig.steady("jump").y, 0.117600002, epsilon = 1e-9);
    }
}

#[test]
fn pushing_against_a_ladder_climbs_it_in_every_era() {
    for (preset, thickness) in [(V26_2, 0.1875), (V1_8_9, 0.125), (V1_7_10, 0.125)] {
        let mut rig = at_ladder(preset).after(15, "forward");
        assert_abs_diff_eq!(rig.stride("forward").y, 0.117600002, epsilon = 1e-9);
        assert_abs_diff_eq!(rig.position().z, 1.0 - thickness - HALF_WIDTH, epsilon = 1e-12);
    }
}

#[test]
fn the_jump_key_did_not_climb_in_the_old_versions() {
    assert!(at_ladder(V1_8_9).apex(60, "jump") < 1.3);
}

#[test]
fn a_climber_slides_down_slowly_and_holds_on_by_sneaking() {
    for (preset, slide) in [(V26_2, wide(0.15)), (V1_8_9, 0.15)] {
        let mut rig = at_ladder(preset).at_height(3.5).after(5, "");
        assert_abs_diff_eq!(rig.stride("").y, -slide, epsilon = 1e-15);
        assert_eq!(rig.stride("sneak").y, 0.0);
    }
}

#[test]
fn a_climb_carries_on_through_an_open_trapdoor_that_faces_the_ladders_way() {
    let reached = |trapdoor| at_ladder(V26_2).set([0, 4, 0], trapdoor).apex(80, "forward");
    assert!(reached("oak_trapdoor[open=true,facing=north]") > 5.0);
    assert!(reached("oak_trapdoor[open=true,facing=east]") < 4.5);
    assert_abs_diff_eq!(reached("oak_trapdoor[open=false]"), 4.0 - wide(1.8), epsilon = 1e-9);
}

#[test]
fn scaffolding_is_a_floor_from_above_until_the_body_sneaks() {
    let tower = Rig::on_stone(V26_2).fill([0, 0, 0], [0, 3, 0], "scaffolding[distance=0]");
    let mut rig = tower.at_height(6.0).after(20, "");
    assert_eq!(rig.position().y, 4.0);
    rig.run(5, "sneak");
    assert_abs_diff_eq!(rig.stride("sneak").y, -wide(0.15), epsilon = 1e-12);
}

#[test]
fn unsupported_scaffolding_has_a_bottom_plate() {
    let rig = Rig::in_void(V26_2).set([0, 0, 0], "scaffolding[bottom=true,distance=2]").at_height(1.0);
    assert_eq!(rig.after(30, "sneak").position().y, 0.125);
}

#[test]
fn a_ladder_ends_a_glide_and_a_vine_does_not() {
    let glides_past = |block| {
        let rig = Rig::in_void(V26_2).fill([0, -9, 0], [0, -2, 0], block).gliding();
        rig.moving(0.0, -2.0, 0.0).after(3, "").body().is_gliding()
    };
    assert!(glides_past("vine") && !glides_past("ladder[facing=east]"));
}
