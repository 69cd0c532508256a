//! Effects, enchantments and attributes.

use crate::rig::*;

const WALK: f64 = 0.215859068;

#[track_caller]
fn assert_walks_at(rig: Rig, names: &str, share: f64) {
    assert_abs_diff_eq!(rig.steady(names).z, WALK * share, epsilon = 1e-6);
}

#[test]
fn speed_and_slowness_scale_the_walk() {
    for preset in [V26_2, V1_8_9] {
        let rig = Rig::on_stone(preset);
        assert_walks_at(rig.clone().effect(Effect::Speed, 3), "forward", 1.6);
        assert_walks_at(rig.clone().effect(Effect::Slowness, 2), "forward", 0.7);
        assert_walks_at(rig.clone().effect(Effect::Speed, 1).effect(Effect::Slowness, 1), "forward", 1.02);
        assert_walks_at(rig.clone().effect(Effect::Slowness, 255), "forward", 0.0);
        assert_walks_at(rig.attribute(Attribute::MovementSpeed, 0.05), "forward", 0.5);
    }
}

#[test]
fn levitation_rises_at_a_speed_for_each_level() {
    for level in [1, 5] {
        let settled = 0.01 * f64::from(level) * 0.98 / (1.0 - 0.8 * 0.98);
        let rise = Rig::in_void(V26_2).effect(Effect::Levitation, level).steady("").y;
        assert_abs_diff_eq!(rise, settled, epsilon = 1e-7);
    }
}

#[test]
fn slow_falling_softens_the_way_down_and_not_the_way_up() {
    let mut rig = Rig::on_stone(V26_2).effect(Effect::SlowFalling, 1);
    assert_eq!(rig.apex(12, "jump"), 1.2522033402537238);
    let fall = Rig::in_void(V26_2).effect(Effect::SlowFalling, 1).after(800, "").stride("");
    assert_abs_diff_eq!(fall.y, -0.49, epsilon = 1e-6);
}

#[test]
fn dolphins_grace_keeps_speed_in_water() {
    let rig = Rig::under("water", V26_2).effect(Effect::DolphinsGrace, 1);
    assert_eq!(rig.clone().tick("").drag, 0.96);
    assert_abs_diff_eq!(rig.steady("forward").z, 0.0196 / 0.04, epsilon = 0.003);
}

#[test]
fn depth_strider_blends_water_toward_land_and_half_as_much_afloat() {
    for preset in [V26_2, V1_8_9] {
        let strider = |level| Rig::under("water", preset).enchanted(Enchantment::DepthStrider, level);
        assert_walks_at(strider(3), "forward", 1.0);
        assert_walks_at(strider(200), "forward", 1.0);
        assert_abs_diff_eq!(strider(1).tick("").drag, 0.8 - 0.254 / 3.0, epsilon = 1e-6);
        let afloat = strider(3).at_height(9.0).after(1, "").tick("");
        assert_abs_diff_eq!(afloat.drag, 0.8 - 0.254 / 2.0, epsilon = 1e-6);
    }
}

#[test]
fn soul_speed_adds_speed_on_its_blocks_and_cancels_the_sand() {
    let runner = |floor, level| Rig::on(floor, V26_2).enchanted(Enchantment::SoulSpeed, level);
    assert_walks_at(runner("soul_sand", 1), "forward", 1.405);
    assert_walks_at(runner("soul_soil", 3), "forward", 1.615);
    assert_walks_at(runner("stone", 3), "forward", 1.0);
}

#[test]
fn soul_speed_is_on_from_the_first_tick_and_lasts_through_a_jump() {
    let mut rig = Rig::on("soul_soil", V26_2).enchanted(Enchantment::SoulSpeed, 1);
    assert_abs_diff_eq!(rig.clone().stride("forward").z, 0.098 * 1.405, epsilon = 1e-7);
    rig.until("jump", |report| report.landed);
    assert_abs_diff_eq!(rig.stride("forward").z, 0.098 * 1.405, epsilon = 1e-7);
}

#[test]
fn swift_sneak_and_sneaking_speed_set_the_sneak() {
    let rig = Rig::on_stone(V26_2);
    assert_walks_at(rig.clone().enchanted(Enchantment::SwiftSneak, 3), "forward sneak", 0.75);
    assert_walks_at(rig.clone().enchanted(Enchantment::SwiftSneak, 255), "forward sneak", 1.0);
    assert_walks_at(rig.attribute(Attribute::SneakingSpeed, 0.1), "forward sneak", 0.1);
}

#[test]
fn jump_strength_and_gravity_shape_the_jump() {
    let jumper = |attribute, base| Rig::on_stone(V26_2).attribute(attribute, base);
    assert_eq!(jumper(Attribute::JumpStrength, 1.0).stride("jump").y, 1.0);
    assert!(!jumper(Attribute::JumpStrength, 0.0).tick("jump").jumped);
    let heavy = jumper(Attribute::Gravity, 0.16).after(1, "jump");
    assert_eq!(heavy.velocity().y, (wide(0.42) - 0.16) * wide(0.98));
}

#[test]
fn step_height_sets_the_highest_ledge() {
    let reached = |height, block| {
        let rig = Rig::on_stone(V26_2).fill([0, 0, 2], [0, 0, 9], block);
        rig.attribute(Attribute::StepHeight, height).after(20, "forward").position().y
    };
    assert_eq!(
        [reached(1.0, "stone"), reached(0.4, "oak_slab"), reached(0.0, "white_carpet")],
        [1.0, 0.0, 0.0]
    );
}

#[test]
fn scale_multiplies_the_box_and_the_eyes_within_its_range() {
    for (asked, scale) in [(2.0, 2.0), (0.25, 0.25), (1000.0, 16.0)] {
        let rig = Rig::on_stone(V26_2).attribute(Attribute::Scale, asked).after(1, "");
        let bounds = rig.body().bounds();
        assert_eq!(bounds.max - bounds.min, dvec3(wide(0.6), wide(1.8), wide(0.6)) * wide(scale));
        assert_eq!(rig.body().eye_height(), 1.62 * scale);
    }
}

#[test]
fn the_efficiencies_cancel_floors_and_water() {
    assert_walks_at(
        Rig::on("honey_block", V26_2).attribute(Attribute::MovementEfficiency, 1.0),
        "forward",
        1.0,
    );
    let diver = Rig::under("water", V26_2).attribute(Attribute::WaterMovementEfficiency, 1.0);
    assert_walks_at(diver, "forward", 1.0);
}

#[test]
fn the_modifiers_multiply_what_friction_and_air_take() {
    let report = Rig::on_stone(V26_2).attribute(Attribute::FrictionModifier, 0.5).tick("");
    assert_abs_diff_eq!(report.friction, 0.8, epsilon = 1e-7);
    let vacuum = Rig::in_void(V26_2).attribute(Attribute::AirDragModifier, 0.0).after(1, "");
    assert_eq!(vacuum.moving(1.0, 0.0, 0.0).after(1, "").velocity(), dvec3(1.0, -0.08, 0.0));
}

#[test]
fn bounciness_rebounds_from_walls_unless_sneaking() {
    let rebound = |names| {
        let rig = Rig::on_stone(V26_2).set([0, 0, 1], "stone").attribute(Attribute::Bounciness, 0.5);
        rig.moving(0.0, RESTING_SPEED, 1.0).after(1, names).velocity().z
    };
    assert_eq!((rebound(""), rebound("sneak")), (-0.5 * wide(0.54600006), 0.0));
}

#[test]
fn numbers_that_are_not_finite_are_refused_where_they_enter() {
    let mut rig = Rig::on_stone(V26_2);
    let before = rig.clone();
    for bad in [f64::NAN, f64::INFINITY] {
        assert_mentions(rig.settings.set_attribute(Attribute::Gravity, bad).unwrap_err(), &["gravity"]);
    }
    for bad in [f64::NAN, f64::NEG_INFINITY, 1e9].map(DVec3::splat) {
        assert!(CharacterState::new(bad).is_err() && rig.state.teleport(bad).is_err());
        assert!(rig.state.apply_impulse(bad).is_err() && rig.state.set_velocity(bad).is_err());
    }
    assert_eq!((&rig.state, &rig.settings), (&before.state, &before.settings));
    assert!(rig.clone().facing(f32::NAN, 0.0).tick("forward").look_refused);
    assert!(rig.facing(f32::NAN, 0.0).after(5, "forward").position().is_finite());
}
