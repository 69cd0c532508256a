//! Water and lava: depth, currents, swimming and bubbles.

use crate::rig::*;

/// Standing in a channel whose fluid thins out along +Z.
fn in_stream(fluid: &str, preset: Preset) -> Rig {
    let levels = 0..8;
    let rig = levels.fold(Rig::on_stone(preset), |rig, z| rig.set([0, 0, z], &format!("{fluid}[level={z}]")));
    rig.at(0.5, 0.0, 1.5)
}

#[test]
fn each_level_has_its_depth() {
    for (level, ninths) in [(0, 8.0), (1, 7.0), (4, 4.0), (7, 1.0), (8, 8.0), (15, 8.0)] {
        let rig = Rig::on_stone(V26_2).set([0, 0, 0], &format!("water[level={level}]")).after(1, "");
        assert_eq!(rig.body().fluid_depth(FluidKind::Water), wide(ninths / 9.0));
    }
    let narrow = Rig::on_stone(V1_21_11).set([0, 0, 0], "water").after(1, "");
    assert_eq!(narrow.body().fluid_depth(FluidKind::Water), wide(8.0 / 9.0) - 0.001);
}

#[test]
fn waterlogged_blocks_and_sea_plants_hold_water() {
    for block in ["oak_slab[type=top,waterlogged=true]", "kelp", "kelp_plant", "seagrass", "tall_seagrass"] {
        assert!(Rig::on_stone(V26_2).set([0, 0, 0], block).after(1, "").body().is_in(FluidKind::Water));
    }
}

#[test]
fn a_current_pushes_downstream_at_its_strength() {
    for &preset in Preset::ALL {
        assert_abs_diff_eq!(in_stream("water", preset).stride("").z, 0.014, epsilon = 1e-9);
    }
    // At rest, lava's weak push is raised to the least that beats the dead zone.
    assert_abs_diff_eq!(in_stream("lava", V26_2).stride("").z, 0.0045, epsilon = 1e-12);
    assert_eq!(in_stream("lava", V1_8_9).stride("").z, 0.0);
}

#[test]
fn a_shallow_current_pushes_by_its_depth() {
    let mut rig = in_stream("water", V26_2).at(0.5, 0.0, 5.5);
    assert_abs_diff_eq!(rig.stride("").z, 0.014 * wide(3.0 / 9.0), epsilon = 1e-12);
}

#[test]
fn a_flier_ignores_currents() {
    let mut rig = in_stream("water", V26_2).at(0.5, 0.05, 1.5).flying();
    assert_eq!(rig.stride(""), DVec3::ZERO);
}

#[test]
fn a_waterfall_drags_down_only_along_a_wall() {
    let fall = Rig::in_void(V26_2).fill([0, -30, 0], [0, 5, 0], "water[level=8]");
    assert_abs_diff_eq!(fall.clone().steady("").y, -0.025, epsilon = 1e-8);
    let beside = |wall| fall.clone().fill([1, -30, 0], [1, 5, 0], wall).steady("").y;
    // The current is 0.014, less up to a third of it while the feet barely reach the lowest cell.
    assert!((-0.0951..-0.0716).contains(&beside("stone")));
    assert_abs_diff_eq!(beside("ice"), -0.025, epsilon = 1e-8);
}

#[test]
fn shallow_water_allows_a_jump_and_deep_water_a_paddle() {
    let jumps_in = |water| Rig::on_stone(V26_2).set([0, 0, 0], water).tick("jump").jumped;
    assert!(jumps_in("water[level=5]") && !jumps_in("water[level=4]"));
}

#[test]
fn sneaking_sinks_faster_only_today() {
    let sinks = |preset| Rig::under("water", preset).at_height(27.0).after(100, "sneak").stride("sneak").y;
    assert_abs_diff_eq!(sinks(V26_2), -(0.04 + 0.005) / 0.2, epsilon = 1e-7);
    assert_abs_diff_eq!(sinks(V1_8_9), -0.1, epsilon = 1e-7);
}

#[test]
fn a_swimmer_lies_down_and_follows_the_look() {
    let swimmer = |pitch| Rig::under("water", V26_2).at_height(15.0).facing(0.0, pitch);
    let mut diver = swimmer(45.0).after(50, "forward sprint");
    assert_eq!((diver.body().is_swimming(), diver.body().pose()), (true, Pose::Swimming));
    let rise = -std::f64::consts::FRAC_1_SQRT_2;
    let settled = rise * 0.085 / (1.0 - 0.8 * (1.0 - 0.085));
    assert_abs_diff_eq!(diver.stride("forward sprint").y, settled, epsilon = 1e-4);
    assert!(swimmer(-45.0).after(30, "forward sprint").stride("forward sprint").y > 0.15);
    assert_eq!(diver.after(2, "").body().pose(), Pose::Standing);
}

#[test]
fn a_wader_cannot_sprint_today() {
    let wader = |preset| Rig::on_stone(preset).fill([0, 0, 0], [0, 0, 9], "water").after(5, "forward sprint");
    assert!(!wader(V26_2).body().is_sprinting() && wader(V1_8_9).body().is_sprinting());
}

#[test]
fn a_body_climbs_out_of_a_fluid_onto_a_bank() {
    for &preset in Preset::ALL {
        for fluid in ["water", "lava"] {
            let pool = Rig::on_stone(preset).fill([0, 0, 0], [0, 2, 0], fluid);
            let rig = pool.fill([0, 0, 1], [0, 2, 60], "stone").after(120, "forward jump").after(20, "");
            assert_eq!(rig.position().y, 3.0, "{fluid} in {preset}");
        }
    }
}

#[test]
fn deep_lava_halves_a_sink_and_shallow_lava_is_thinner() {
    assert_abs_diff_eq!(Rig::under("lava", V26_2).at_height(20.0).steady("").y, -0.04, epsilon = 1e-12);
    let shallow = Rig::on_stone(V26_2).set([0, 0, 0], "lava[level=6]").after(1, "");
    assert_abs_diff_eq!(shallow.velocity().y, -0.005 - 0.02, epsilon = 1e-12);
}

#[test]
fn bubble_columns_lift_and_drag_to_their_limits() {
    let column = |drag| Rig::under(&format!("bubble_column[drag={drag}]"), V26_2);
    assert_eq!(column(false).after(20, "").velocity().y, 0.7);
    assert_abs_diff_eq!(column(true).at_height(25.0).after(40, "").velocity().y, -0.3, epsilon = 0.02);
    assert!(column(false).apex(80, "") > 32.0);
}

#[test]
fn a_bubble_column_acts_once_for_each_cell() {
    let rig = Rig::under("bubble_column[drag=false]", V26_2).after(1, "");
    assert_abs_diff_eq!(rig.velocity().y, -0.005 + 2.0 * 0.06, epsilon = 1e-12);
}

#[test]
fn a_submerged_victim_takes_a_knock_and_loses_a_fifth_of_it_each_tick() {
    let mut rig = Rig::under("water", V26_2).at_height(10.0).after(20, "");
    rig.hit_from_behind(PUNCH);
    for expected in [0.4, 0.32, 0.256] {
        assert_abs_diff_eq!(rig.stride("").z, expected, epsilon = 1e-4);
    }
}
