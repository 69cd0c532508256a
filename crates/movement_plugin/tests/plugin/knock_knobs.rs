//! Each knockback knob has the effect that its help describes.

use movement_plugin::profile::{Knob, KnobValue};
use movement_plugin::scenario::TrialHit;

use crate::knockback::{fly, victim};
use crate::rig::*;

/// The last packet of some hits under 1.8.9 with one knob changed, as (across, up).
fn packet(knob: &str, value: impl Into<KnobValue>, hits: &[TrialHit]) -> [f64; 2] {
    let rig = victim(V1_8_9).knob("knockback.wire", "exact").knob(&format!("knockback.{knob}"), value);
    let packet = fly(&rig, hits.to_vec()).outcomes.last().unwrap().packet.unwrap();
    [packet.z, packet.y]
}

#[track_caller]
fn assert_packet(knob: &str, value: impl Into<KnobValue>, hits: &[TrialHit], expected: [f64; 2]) {
    assert_abs_diff_eq!(packet(knob, value, hits)[..], expected[..], epsilon = 1e-4);
}

#[test]
fn the_knobs_of_the_base_knock() {
    let plain = &[TrialHit::new(0, PUNCH)];
    assert_packet("horizontal", 0.7, plain, [0.7, 0.3608]);
    assert_packet("vertical", 0.3, plain, [0.4, 0.2608]);
    assert_packet("friction_vertical", 0.0, plain, [0.4, 0.4]);
    assert_packet("vertical_max", 0.2, plain, [0.4, 0.2]);
    assert_packet("vertical_min", 0.5, plain, [0.4, 0.5]);
    assert_packet("horizontal_max", 0.25, plain, [0.25, 0.3608]);
    assert_packet("final_vertical_min", 0.45, plain, [0.4, 0.45]);
    assert_packet("taper_start", 2.0, plain, [0.4 - 0.025 * (2.5 - 1.2), 0.3608]);
    assert_packet("taper_start", 3.0, plain, [0.4, 0.3608]);
}

#[test]
fn the_knobs_of_the_extras() {
    let enchanted = TrialHit::new(0, Blow::melee(Swing::sword(2)));
    let sprinting = &[enchanted.sprinting(true)];
    assert_packet("formula", "modern", sprinting, [1.7, 0.4]);
    assert_packet("extra_horizontal", 0.2, sprinting, [1.0, 0.4608]);
    assert_packet("extra_vertical", 0.3, sprinting, [1.9, 0.6608]);
    assert_packet("sprint_horizontal", 0.1, sprinting, [0.7, 0.4608]);
    assert_packet("sprint_horizontal", 0.1, &[enchanted], [1.4, 0.4608]);
    assert_packet("sprint_vertical", 0.0, sprinting, [1.9, 0.3608]);
    assert_packet("sprint_levels", 3, sprinting, [2.9, 0.4608]);
    assert_packet("vertical_max", 0.2, sprinting, [1.9, 0.3]);
    assert_packet("horizontal_max", 0.25, sprinting, [1.75, 0.4608]);
    assert_packet("wire", "short", &[TrialHit::new(0, Blow::melee(Swing::sword(20)))], [3.9, 0.4608]);
}

#[test]
fn the_knobs_of_projectiles() {
    let arrow = &[TrialHit::new(0, Blow::arrow(DVec3::Z, 2))];
    assert_packet("punch_horizontal", 0.1, arrow, [0.6, 0.4608]);
    assert_packet("punch_vertical", 0.3, arrow, [1.6, 0.6608]);
    assert_packet(
        "projectile_delivery",
        "tracker_decayed",
        &[TrialHit::new(0, Blow::arrow(DVec3::Z, 0))],
        [0.2184, 0.2752],
    );
    for projectile in
        [Projectile::Rod, Projectile::Snowball, Projectile::Egg, Projectile::Pearl, Projectile::Arrow]
    {
        let thrown = &[TrialHit::new(0, Blow::projectile(projectile, DVec3::Z))];
        assert_packet(&format!("{projectile}_horizontal"), 0.6, thrown, [0.6, 0.3608]);
        assert_packet(&format!("{projectile}_vertical"), 0.2, thrown, [0.4, 0.1608]);
        assert_packet(&format!("{projectile}_horizontal"), 0.6, &[TrialHit::new(0, PUNCH)], [0.4, 0.3608]);
    }
}

#[test]
fn the_knobs_of_a_combo() {
    // The first hit's flight outlasts the window, so the second finds the victim in the air.
    let combo = &[TrialHit::new(0, PUNCH).sprinting(true), TrialHit::new(10, PUNCH)];
    assert_packet("latency", 0, combo, [0.4, 0.24784]);
    assert_packet("air_horizontal", 0.5, combo, [0.2, 0.24784]);
    assert_packet("air_vertical", 2.0, combo, [0.4, 0.49568]);
    assert_packet("airborne_lift", false, combo, [0.4, -0.30432]);
    assert_packet("jump_stamp", false, combo, [0.4, 0.04146]);
}

/// The path of a victim with some resistance through a long fight.
fn fight(rig: &Rig) -> Vec<DVec3> {
    let thrown = Projectile::ALL.iter().map(|&projectile| Blow::projectile(projectile, DVec3::ONE));
    let blows =
        [Blow::arrow(DVec3::Z, 1), Blow::wind_burst(DVec3::ZERO), Blow::melee(Swing::sword(1)), PUNCH];
    let blows = [blows[1]].into_iter().chain(thrown).chain(blows).chain([PUNCH; 4]);
    let hits = (0..).zip(blows).map(|(count, blow)| TrialHit::new(count * 10, blow).sprinting(count > 9));
    fly(&rig.clone().attribute(Attribute::KnockbackResistance, 0.1), hits).path
}

#[test]
fn no_knob_of_the_victims_is_without_effect() {
    let tapering = victim(V1_8_9).knob("knockback.taper_start", 1.0).knob("knockback.resistance", "scale");
    let usual = fight(&tapering);
    // These three act on the attacker, and `duels` tests them.
    let attackers = ["attacker_slowdown", "stop_sprint", "sprint_charge"];
    for knob in Knob::all().filter(|knob| knob.group == "knockback" && !attackers.contains(&knob.name)) {
        let mut values: Vec<KnobValue> =
            vec![true.into(), false.into(), 0.into(), 0.01.into(), 1.into(), 3.into(), 30.into()];
        values.extend(["modern", "ignore", "immediate", "tracker", "exact", "flight"].map(KnobValue::from));
        let has_effect = |value| {
            let mut changed = tapering.clone();
            knob.set(&mut changed.profile, value).is_ok() && fight(&changed) != usual
        };
        assert!(values.into_iter().any(has_effect), "{}", knob.name);
    }
}
