//! The measured figures of knockback, and the hurt window, resistance and projectiles.

use movement_plugin::scenario::{Flight, KnockTrial, TrialHit};

use crate::rig::*;

/// Hits the rig's victim, on the rig's floor.
pub fn fly(rig: &Rig, hits: impl IntoIterator<Item = TrialHit>) -> Flight {
    let mut trial = KnockTrial::new(hits);
    trial.floor = rig.world.block(IVec3::NEG_Y).unwrap();
    trial.victim = rig.settings.clone();
    trial.run(&rig.blocks, &rig.profile)
}

pub fn victim(preset: Preset) -> Rig {
    Rig::in_void(preset).set([0, -1, 0], "stone")
}

fn punches<const N: usize>(ticks: [u16; N]) -> [TrialHit; N] {
    ticks.map(|tick| TrialHit::new(tick, PUNCH))
}

fn sword(level: u8, sprint: bool) -> [TrialHit; 1] {
    [TrialHit::new(0, Blow::melee(Swing::sword(level))).sprinting(sprint)]
}

/// Checks one axis of each packet, to a step of the wire.
#[track_caller]
fn assert_packets(flight: &Flight, axis: usize, expected: &[f64]) {
    let sent: Vec<f64> = flight.outcomes.iter().filter_map(|outcome| Some(outcome.packet?[axis])).collect();
    assert_abs_diff_eq!(&sent[..], expected, epsilon = 1.3e-4);
}

#[track_caller]
fn assert_knock(flight: &Flight, across: f64, up: f64) {
    assert_packets(flight, 2, &[across]);
    assert_packets(flight, 1, &[up]);
}

#[track_caller]
fn assert_settles(flight: &Flight, distance: f64) {
    assert!(flight.settled);
    assert_abs_diff_eq!(flight.distance, distance, epsilon = 1e-3);
}

/// The bot that measured these has no rest threshold, so it slides about 0.01 farther than a client.
#[track_caller]
fn assert_settles_short_of_the_bot(flight: &Flight, measured: f64) {
    assert_abs_diff_eq!(flight.distance, measured - 0.01, epsilon = 0.003);
}

#[test]
fn single_hits_of_the_old_versions() {
    for (preset, level, sprint, across, up, distance) in [
        (V1_8_9, 0, false, 0.4, 0.3608, 1.984),
        (V1_8_9, 0, true, 0.9, 0.4608, 4.939),
        (V1_8_9, 1, false, 0.9, 0.4608, 4.939),
        (V1_8_9, 2, false, 1.4, 0.4608, 7.690),
        (V1_8_9, 2, true, 1.9, 0.4608, 10.436),
        (V1_7_10, 0, false, 0.4, 0.3608, 1.984),
        (V1_7_10, 0, true, 0.9, 0.4608, 4.939),
        (V1_7_10Decayed, 0, false, 0.2184, 0.2751, 0.988),
        (V1_7_10Decayed, 0, true, 0.4914, 0.3731, 2.536),
    ] {
        let flight = fly(&victim(preset), sword(level, sprint));
        assert_knock(&flight, across, up);
        assert_settles(&flight, distance);
    }
    assert_abs_diff_eq!(fly(&victim(V1_8_9), sword(0, false)).apex, 0.965, epsilon = 1e-3);
    assert_abs_diff_eq!(fly(&victim(V1_8_9), sword(0, true)).apex, 1.485, epsilon = 1e-3);
}

#[test]
fn the_modern_extra_is_a_second_knock() {
    for preset in [V26_2, V1_21_11] {
        assert_knock(&fly(&victim(preset), sword(0, false)), 0.4, 0.3608);
        assert_knock(&fly(&victim(preset), sword(0, true)), 0.7, 0.4);
    }
}

#[test]
fn a_modern_victim_in_the_air_gets_no_lift() {
    let mut rig = Rig::in_void(V26_2).after(4, "");
    let outcome = rig.hit_from_behind(PUNCH);
    assert!(outcome.ledger.y < -0.3);
    assert_abs_diff_eq!(outcome.packet.unwrap().y, outcome.ledger.y, epsilon = 1e-4);
}

#[test]
fn the_lift_of_a_1_8_combo_declines() {
    let flight = fly(&victim(V1_8_9), punches([0, 10, 20, 30]));
    assert_packets(&flight, 1, &[0.3608, 0.2477, 0.3608, 0.2477]);
    assert_settles(&flight, 7.138);
    let quick = fly(&victim(V1_8_9).knob("knockback.hurt_window", 18), punches([0, 9, 20, 29]));
    assert_packets(&quick, 1, &[0.3608, 0.2846, 0.3608, 0.2846]);
    assert_settles_short_of_the_bot(&quick, 9.095);
}

#[test]
fn latency_and_jump_boost_shift_the_second_lift() {
    for (latency, boost, second) in [(0, 0, 0.2477), (1, 0, 0.2846), (0, 1, 0.2909), (1, 1, 0.3286)] {
        let rig = victim(V1_8_9).knob("knockback.latency", latency).effect(Effect::JumpBoost, boost);
        assert_packets(&fly(&rig, punches([0, 10])), 1, &[0.3608, second]);
    }
    assert_settles(&fly(&victim(V1_8_9), punches([0, 10])), 3.603);
    assert_settles_short_of_the_bot(
        &fly(&victim(V1_8_9).knob("knockback.latency", 1), punches([0, 10])),
        3.699,
    );
}

#[test]
fn hits_of_1_7_compound() {
    let decayed = fly(&victim(V1_7_10Decayed), punches([0, 10, 21]));
    assert_packets(&decayed, 2, &[0.2184, 0.2275, 0.2236]);
    assert_settles(&decayed, 2.978);

    let on_ice = |preset| victim(preset).set([0, -1, 0], "packed_ice");
    let sliding = fly(&on_ice(V1_7_10Decayed), punches([0, 11, 21]));
    assert_packets(&sliding, 2, &[0.3566, 0.4150, 0.4328]);
    assert_settles(&sliding, 9.576);
    let quick = on_ice(V1_7_10).knob("knockback.hurt_window", 18);
    assert_packets(&fly(&quick, punches([0, 9, 19])), 2, &[0.4, 0.4821, 0.4920]);
    assert_packets(&fly(&on_ice(V1_7_10), punches([0, 10])), 2, &[0.4, 0.4748]);
}

#[test]
fn the_hurt_window_judges_by_time_and_damage() {
    let hits = [(0, 2.0), (3, 2.0), (5, 5.0), (9, 4.0), (10, 1.0)];
    let flight =
        fly(&victim(V1_8_9), hits.map(|(tick, damage)| TrialHit::new(tick, PUNCH.with_damage(damage))));
    let judged: Vec<_> = flight.outcomes.iter().map(|o| (o.verdict, o.damage, o.packet.is_some())).collect();
    let refused = (Verdict::Refused, 0.0, false);
    let fresh = |damage| (Verdict::Fresh, damage, true);
    assert_eq!(judged, [fresh(2.0), refused, (Verdict::Stronger, 3.0, false), refused, fresh(1.0)]);
}

#[test]
fn the_base_follows_position_and_the_extra_follows_yaw() {
    let packet = Rig::on_stone(V1_8_9).hit_from(DVec3::Z, Blow::melee(Swing::sword(1))).packet.unwrap();
    assert_abs_diff_eq!(packet.z, 0.1, epsilon = 1.3e-4);
}

#[test]
fn a_packet_replaces_the_velocity_of_a_victim_who_runs_at_the_attacker() {
    let mut rig = Rig::on_stone(V1_8_9).after(20, "forward sprint");
    rig.hit_from(DVec3::Z * 2.5, PUNCH);
    assert_abs_diff_eq!(rig.stride("").z, -0.4, epsilon = 1e-9);
}

#[test]
fn modern_resistance_scales_the_knock() {
    let armoured =
        |resistance| fly(&victim(V26_2).attribute(Attribute::KnockbackResistance, resistance), punches([0]));
    assert_knock(&armoured(0.4), 0.24, 0.2008);
    assert_knock(&armoured(1.0), 0.0, -0.0784);
    assert!(armoured(0.4).outcomes[0].resisted && !armoured(0.0).outcomes[0].resisted);
}

#[test]
fn legacy_resistance_is_two_independent_chances() {
    let armoured = |resistance| victim(V1_8_9).attribute(Attribute::KnockbackResistance, resistance);
    assert_eq!(fly(&armoured(1.0), punches([0])).outcomes[0].packet, None);

    let flight = fly(&armoured(0.5), (0..200).map(|count| TrialHit::new(count * 20, PUNCH)));
    let packets: Vec<DVec3> = flight.outcomes.iter().filter_map(|outcome| outcome.packet).collect();
    let knocks = packets.iter().filter(|packet| packet.z > 0.3).count();
    assert!(
        (80..120).contains(&packets.len()) && (35..65).contains(&knocks),
        "{knocks} of {}",
        packets.len()
    );
}

#[test]
fn legacy_resistance_withholds_the_packet_of_any_damage() {
    for blow in [Blow::hazard(2.0), Blow::explosion(DVec3::Z * -4.0, 4.0)] {
        let delivery = |preset, resistance| {
            victim(preset).attribute(Attribute::KnockbackResistance, resistance).hit_by(blow, None).delivery
        };
        assert_eq!(delivery(V1_8_9, 1.0), None);
        assert!(delivery(V1_8_9, 0.0).is_some() && delivery(V26_2, 1.0).is_some());
    }
}

#[test]
fn more_packets_than_the_queue_holds_still_reach_the_body() {
    let rig = victim(V1_8_9).knob("knockback.hurt_window", 2).knob("knockback.latency", 8);
    let path = fly(&rig, (0..30).map(|tick| TrialHit::new(tick, PUNCH))).path;
    assert_eq!((path[8].z, path[9].z), (0.0, 0.4));

    let mut rig = Rig::on_stone(V26_2).knob("knockback.latency", 3);
    let burst = Blow::wind_burst(dvec3(0.5, 0.25, 0.5));
    let lift: f64 = (0..6).map(|_| rig.hit_by(burst, None).impulse.unwrap().y).sum();
    assert_abs_diff_eq!(rig.after(3, "").stride("").y, RESTING_SPEED + lift, epsilon = 1e-12);
}

#[test]
fn rods_and_snowballs_knock_only_where_no_damage_is_not_filtered() {
    for projectile in [Projectile::Rod, Projectile::Snowball, Projectile::Egg] {
        let thrown = TrialHit::new(0, Blow::projectile(projectile, DVec3::Z));
        assert_settles(&fly(&victim(V1_8_9), [thrown]), 1.984);
        assert_eq!(fly(&victim(V26_2), [thrown]).outcomes[0].verdict, Verdict::Filtered);
        let followed = fly(&victim(V1_8_9), [thrown, TrialHit::new(9, PUNCH)]);
        assert_eq!((followed.outcomes[1].verdict, followed.outcomes[1].packet), (Verdict::Stronger, None));
    }
}

#[test]
fn punch_adds_to_an_arrows_knock_without_a_cap() {
    for preset in [V26_2, V1_8_9] {
        assert_knock(&fly(&victim(preset), [TrialHit::new(0, Blow::arrow(DVec3::Z * 3.0, 1))]), 1.0, 0.4608);
    }
}

#[test]
fn an_arrow_knocks_along_its_flight_today_and_away_from_the_shooter_once() {
    let crosswise = |preset| fly(&victim(preset), [TrialHit::new(0, Blow::arrow(DVec3::X, 0))]);
    assert_packets(&crosswise(V26_2), 0, &[0.4]);
    assert_packets(&crosswise(V1_8_9), 2, &[0.4]);
}

#[test]
fn a_reel_pulls_the_body_today_and_only_the_ledger_once() {
    let reeled = |preset| {
        let mut rig = Rig::on_stone(preset);
        rig.hit_from(DVec3::Z * -4.0, Blow::reel(rig.position()));
        (rig.state.ledger() - DVec3::Y * RESTING_SPEED, rig.stride("").z)
    };
    let ((ledger, moved), (old_ledger, old_moved)) = (reeled(V26_2), reeled(V1_8_9));
    assert!(
        ledger.abs_diff_eq(DVec3::Z * -0.4, 1e-12) && old_ledger.abs_diff_eq(dvec3(0.0, 0.16, -0.4), 1e-12)
    );
    assert_abs_diff_eq!([moved, old_moved][..], [-0.4, 0.0][..], epsilon = 1e-12);
}

#[test]
fn a_hazard_resets_the_body_to_the_ledger() {
    let mut rig = Rig::on("ice", V1_8_9).after(40, "forward sprint");
    rig.hit_by(Blow::hazard(1.0), None);
    assert!(rig.stride("").z > 0.2);
    assert_eq!(rig.stride("").z, 0.0);
}
