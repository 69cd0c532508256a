//! The published figures of 26.2 and 1.8.9.

use std::f32::consts::FRAC_1_SQRT_2;

use crate::rig::*;

#[test]
fn a_body_rests_without_drift() {
    for &preset in Preset::ALL {
        let rig = Rig::on_stone(preset).after(50, "");
        assert_eq!((rig.position(), rig.velocity()), (dvec3(0.5, 0.0, 0.5), DVec3::Y * RESTING_SPEED));
        assert!(rig.body().on_ground());
    }
}

#[test]
fn a_jump_has_its_apex_and_lands_on_tick_twelve() {
    for (preset, apex) in [(V26_2, 1.2522033402537238), (V1_8_9, 1.2491870787446813)] {
        let mut rig = Rig::on_stone(preset);
        assert_eq!(rig.apex(11, "jump"), apex);
        assert!(!rig.body().on_ground());
        assert!(rig.tick("").landed.is_some());
    }
}

#[test]
fn jump_boost_two_has_its_apex() {
    for (preset, apex) in [(V26_2, 2.5167940944043776), (V1_8_9, 2.516793983214158)] {
        assert_eq!(Rig::on_stone(preset).effect(Effect::JumpBoost, 2).apex(12, "jump"), apex);
    }
}

#[test]
fn the_first_tick_shows_the_speed_the_drag_and_the_shaped_keys() {
    let mut rig = Rig::on_stone(V26_2).at(0.0, 0.0, 0.0);
    assert_eq!(rig.clone().stride("forward sprint").z, wide(0.98) * wide(0.13000001));
    assert_eq!(rig.clone().stride("forward left").x, wide(FRAC_1_SQRT_2.next_down()) * wide(0.1));
    assert_eq!(rig.clone().after(1, "sneak").stride("forward left sneak").x, wide(0.29400003) * wide(0.1));
    assert_eq!(rig.tick("").drag, 0.54600006);
    assert_eq!(Rig::on_stone(V1_8_9).tick("").drag, 0.54600006);
}

#[test]
fn a_second_of_walking_ends_where_it_should() {
    for (preset, z) in [(V26_2, 4.557581306384697), (V1_8_9, 4.5575807523492)] {
        assert_eq!(Rig::on_stone(preset).after(20, "forward").position(), dvec3(0.5, 0.0, z));
    }
}

#[test]
fn a_second_of_diagonal_sprint_jumping_ends_where_it_should() {
    for (preset, end) in [
        (V26_2, dvec3(-0.1247482001804769, 1.0244240882136801, 5.8168163961156)),
        (V1_8_9, dvec3(-0.13753261627430113, 1.0155550727022007, 5.816816238170883)),
    ] {
        let rig = Rig::on_stone(preset).facing(37.0, 0.0).after(20, "forward left sprint jump");
        assert_eq!(rig.position(), end);
    }
}

#[test]
fn a_drop_of_three_onto_slime_rebounds_at_its_speed() {
    let mut rig = Rig::on("slime_block", V26_2).at_height(3.0);
    rig.until("", |report| report.landed);
    assert_eq!(rig.velocity().y, 0.5906876403385073);
}

/// Checks the length of a settled tick's move under 26.2, then under 1.8.9 if that has a figure.
#[track_caller]
fn assert_steady(rig: impl Fn(Preset) -> Rig, names: &str, speeds: &[f64]) {
    for (preset, &speed) in [V26_2, V1_8_9].into_iter().zip(speeds) {
        assert_abs_diff_eq!(rig(preset).steady(names).length(), speed, epsilon = 6e-10);
    }
}

#[test]
fn steady_speeds_on_stone() {
    assert_steady(Rig::on_stone, "forward", &[0.215859068, 0.215859039]);
    assert_steady(Rig::on_stone, "forward sprint", &[0.280616807, 0.280616737]);
    assert_steady(Rig::on_stone, "forward sneak", &[0.064757726, 0.064757715]);
    let square = |preset| Rig::on_stone(preset).fill([0, -1, 0], [25, -1, 25], "stone");
    assert_steady(square, "forward left", &[0.220264329, 0.220264312]);
    let swift = |preset| Rig::on_stone(preset).effect(Effect::Speed, 2);
    assert_steady(swift, "forward sprint", &[0.392863523, 0.392863459]);
}

#[test]
fn steady_speeds_on_other_blocks() {
    let ice = |preset| Rig::on("ice", preset).after(150, "forward");
    assert_steady(ice, "forward", &[0.207861725, 0.207861733]);
    assert_steady(|preset| Rig::on("soul_sand", preset), "forward", &[0.125383837]);
    assert_steady(|preset| Rig::on("slime_block", preset), "forward", &[0.059283980, 0.068585236]);
    assert_steady(|preset| Rig::under("cobweb", preset), "forward", &[0.024500001, 0.024499997]);
    assert_steady(|preset| Rig::under("vine", preset), "jump", &[0.117600002]);
}

#[test]
fn steady_speeds_in_fluids() {
    let water = |preset| Rig::under("water", preset);
    assert_steady(water, "forward", &[0.098000006, 0.098000007]);
    assert_steady(water, "jump", &[0.175000006, 0.100000001]);
    assert_steady(|preset| water(preset).at_height(25.0), "", &[0.025000001, 0.100000006]);
    let swimmer = |preset| water(preset).at_height(15.0).after(130, "forward sprint");
    assert_steady(swimmer, "forward sprint", &[0.195999953]);
    assert_steady(|preset| Rig::under("lava", preset), "forward", &[0.0392, 0.0392]);
}

#[test]
fn steady_speeds_in_the_air() {
    let flier = |names| move |preset| Rig::in_void(preset).flying().after(200, names);
    assert_steady(flier("forward"), "forward", &[0.544444622, 0.544444630]);
    assert_steady(flier("forward sprint"), "forward sprint", &[1.088889244, 1.088889260]);
    assert_steady(flier(""), "jump", &[0.375000015, 0.375000015]);
    assert_steady(|preset| Rig::in_void(preset).after(1200, ""), "", &[3.920003815, 3.920003815]);

    let glide = Rig::in_void(V26_2).gliding().after(2500, "").stride("");
    assert_abs_diff_eq!(glide.z, 1.510171166, epsilon = 6e-10);
    assert_abs_diff_eq!(glide.y, -0.149491550, epsilon = 6e-10);
}
