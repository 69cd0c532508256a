//! Fall distance and fall damage.

use crate::rig::*;

fn damage(rig: Rig, height: f64) -> f32 {
    rig.at_height(height).until("", |report| report.landed).damage
}

#[test]
fn each_block_beyond_the_third_costs_a_half_heart() {
    for (height, expected) in [(3.0, 0.0), (3.9, 0.0), (4.0, 1.0), (10.0, 7.0), (23.5, 20.0)] {
        assert_eq!(damage(Rig::on_stone(V26_2), height), expected, "from {height}");
    }
    let landing = Rig::on_stone(V26_2).at_height(10.0).until("", |report| report.landed);
    assert_abs_diff_eq!(landing.distance, 10.0, epsilon = 1e-5);
}

#[test]
fn the_old_versions_round_up_and_leave_out_the_landing_tick() {
    let landing = Rig::on_stone(V1_8_9).at_height(3.5).until("", |report| report.landed);
    assert_abs_diff_eq!(landing.distance, 3.346, epsilon = 1e-3);
    assert_eq!(landing.damage, 1.0);
}

#[test]
fn the_landing_block_scales_the_damage() {
    for (floor, expected) in [
        ("hay_block", 4.0),
        ("honey_block", 4.0),
        ("slime_block", 0.0),
        ("red_bed", 8.0),
        ("pointed_dripstone[thickness=tip,vertical_direction=up]", 45.0),
    ] {
        assert_eq!(damage(Rig::on(floor, V26_2), 23.0), expected, "{floor}");
    }
}

#[test]
fn effects_attributes_and_permission_change_the_damage() {
    let rig = || Rig::on_stone(V26_2);
    assert_eq!(damage(rig().effect(Effect::JumpBoost, 2), 10.0), 5.0);
    assert_eq!(damage(rig().effect(Effect::SlowFalling, 1), 10.0), 0.0);
    assert_eq!(damage(rig().attribute(Attribute::SafeFallDistance, 8.0), 10.0), 2.0);
    assert_eq!(damage(rig().attribute(Attribute::FallDamageMultiplier, 2.0), 10.0), 14.0);
    assert_eq!(damage(rig().with(|settings| settings.may_fly = true), 10.0), 0.0);
}

#[test]
fn water_vines_and_cobweb_break_even_a_fall_that_passes_them_in_a_tick() {
    for block in ["water", "vine", "cobweb"] {
        for height in [80.0, 80.7, 81.4, 82.1] {
            assert_eq!(damage(Rig::on_stone(V26_2).set([0, 0, 0], block), height), 0.0, "{block}, {height}");
        }
    }
}

#[test]
fn lava_halves_the_fall_distance_each_tick() {
    let mut rig = Rig::under("lava", V26_2).at_height(45.0);
    rig.until("", |report| report.entered_fluid);
    let before = rig.body().fall_distance();
    let sunk = -rig.stride("").y;
    assert_abs_diff_eq!(rig.body().fall_distance(), before / 2.0 + sunk, epsilon = 1e-6);
}

#[test]
fn a_fall_within_one_tick_hurts_too() {
    let landing = Rig::on_stone(V26_2).at_height(10.0).moving(0.0, -20.0, 0.0).tick("").landed.unwrap();
    assert_eq!((landing.distance, landing.damage), (10.0, 7.0));
}
