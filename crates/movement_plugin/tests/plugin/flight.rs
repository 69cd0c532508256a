//! Creative flight, spectators, the elytra and rockets.

use crate::rig::*;

fn creative(preset: Preset) -> Rig {
    Rig::on_stone(preset).with(|settings| settings.may_fly = true)
}

#[test]
fn a_double_tap_of_jump_within_six_ticks_toggles_flight() {
    let tapped = |rig: Rig, pause| rig.after(1, "jump").after(pause, "").after(1, "jump");
    for &preset in Preset::ALL {
        assert!(!tapped(creative(preset), 6).body().is_flying());
        assert!(!tapped(Rig::on_stone(preset), 2).body().is_flying());
        let aloft = tapped(creative(preset), 5).after(10, "");
        assert!(aloft.body().is_flying() && !tapped(aloft, 1).body().is_flying());
    }
}

#[test]
fn flight_hovers_and_ends_on_the_ground_or_with_its_permission() {
    for &preset in Preset::ALL {
        let mut rig = creative(preset).after(1, "toggle_flight").after(30, "");
        assert!(rig.body().is_flying() && rig.stride("") == DVec3::ZERO);
        assert!(!rig.clone().with(|settings| settings.may_fly = false).after(1, "").body().is_flying());
        assert!(!rig.after(20, "sneak").body().is_flying());
    }
}

#[test]
fn flying_speed_scales_flight() {
    let rig = Rig::in_void(V26_2).attribute(Attribute::FlyingSpeed, 0.1).flying();
    assert_abs_diff_eq!(rig.steady("jump").y, 0.75, epsilon = 1e-7);
}

#[test]
fn sneaking_slows_only_the_old_flier() {
    let ahead = |preset| Rig::in_void(preset).flying().after(2, "sneak").stride("forward sneak").z;
    assert_abs_diff_eq!(ahead(V26_2), 0.049, epsilon = 1e-8);
    assert_abs_diff_eq!(ahead(V1_8_9), 0.049 * 0.3, epsilon = 1e-8);
}

#[test]
fn a_spectator_flies_through_everything_and_cannot_be_hit() {
    for &preset in Preset::ALL {
        let ghost = |rig: Rig| rig.with(|settings| settings.spectator = true);
        let path = ghost(Rig::in_void(preset)).run(40, "forward");
        for block in ["stone", "cobweb", "water[level=8]", "ladder"] {
            assert_eq!(ghost(Rig::under(block, preset)).run(40, "forward"), path, "{block} in {preset}");
        }
        assert_eq!(ghost(Rig::in_void(preset)).hit_from_behind(PUNCH).verdict, Verdict::Immune);
    }
}

#[test]
fn a_glide_needs_an_elytra_and_a_fresh_jump_in_the_open_air() {
    let rig = Rig::in_void(V26_2).gliding();
    assert_eq!((rig.body().is_gliding(), rig.body().pose()), (true, Pose::Gliding));
    assert!(!rig.with(|settings| settings.elytra = false).after(1, "").body().is_gliding());
    for refused in [
        Rig::on_stone(V26_2).gliding().after(8, "jump"),
        Rig::under("water", V26_2).at_height(9.0).gliding(),
        Rig::in_void(V26_2).effect(Effect::Levitation, 1).gliding(),
    ] {
        assert!(!refused.body().is_gliding());
    }
}

#[test]
fn keys_do_nothing_to_a_glide() {
    let rig = Rig::in_void(V26_2).gliding();
    assert_eq!(rig.clone().run(30, "back left sneak"), rig.clone().run(30, ""));
}

#[test]
fn looking_up_turns_speed_into_height() {
    let rig = Rig::in_void(V26_2).gliding().facing(0.0, -30.0).moving(0.0, 0.1, 2.0).after(1, "");
    let climb = 2.0 * 0.5 * 0.04;
    let ahead = 2.0 - climb + climb * 0.1;
    let up = 0.1 + 0.08 * (0.75 * 0.75 - 1.0) + climb * 3.2;
    assert!(rig.velocity().abs_diff_eq(dvec3(0.0, up * 0.98, ahead * 0.99), 5e-5), "{}", rig.velocity());
}

#[test]
fn a_rocket_boosts_from_the_tick_it_is_fired_for_its_length() {
    let boost = |velocity: DVec3| velocity + (DVec3::Z * 0.1 + (DVec3::Z * 1.5 - velocity) * 0.5);
    let mut boosted = Rig::in_void(V26_2).gliding();
    let mut by_hand = boosted.clone();
    let mut input = keys("");
    for tick in 0..6 {
        input.rocket = if tick == 0 { 3 } else { 0 };
        boosted.step(&input);
        by_hand.tick("");
        if tick < 3 {
            by_hand.state.set_velocity(boost(by_hand.velocity())).unwrap();
        }
        assert_eq!(boosted.velocity(), by_hand.velocity(), "tick {tick}");
    }
}

#[test]
fn a_glide_ends_with_its_landing_tick() {
    let mut rig = Rig::on_stone(V26_2).at_height(3.0).gliding();
    rig.until("", |report| report.landed);
    assert!(!rig.body().is_gliding());
}

#[test]
fn gliding_into_a_wall_hurts_by_the_speed_lost() {
    let rig = Rig::in_void(V26_2).fill([0, -5, 1], [0, 5, 1], "stone").gliding();
    assert_eq!(rig.moving(0.0, 0.0, 1.5).tick("").crash_damage, 12.0);
}
