//! One `Hit` in, one `HitResult` out.

use std::time::Duration;

use movement_plugin::profile::Delivery;

use crate::rig::*;

#[test]
fn each_delivery_answers_with_its_packet_and_moves_the_body_in_its_tick() {
    for (preset, delivery, wait, across) in [
        (V1_8_9, Delivery::Immediate, 0, 0.4),
        (V1_7_10, Delivery::Tracker, 1, 0.4),
        (V1_7_10Decayed, Delivery::TrackerDecayed, 2, 0.218375),
    ] {
        let mut game = Game::like(&Rig::on_stone(preset));
        let hit = Hit::melee(game.spawn_at(0.5, 0.0, -2.0), game.spawn_at(0.5, 0.0, 0.5));
        game.hit(hit);
        game.run(wait);
        assert_eq!((game.position(hit.victim).z, game.events()), (0.5, vec![]));
        game.run(1);
        assert_abs_diff_eq!(game.position(hit.victim).z, 0.5 + across, epsilon = 1e-12);
        assert_eq!(game.events(), [MovementEventKind::Knocked]);

        game.run(5);
        let [result] = game.heard::<HitResult>()[..] else { panic!("one answer for one hit") };
        assert_eq!((result.hit, result.outcome.verdict), (hit, Verdict::Fresh));
        assert_eq!((result.outcome.delivery, result.outcome.packet.unwrap().z), (Some(delivery), across));
    }
}

#[test]
fn the_order_of_spawning_changes_no_flight() {
    for (preset, distance) in [(V1_8_9, 1.984), (V1_7_10, 1.984), (V1_7_10Decayed, 0.988)] {
        let [first, second] = [0, 1].map(|victim: usize| {
            let mut game = Game::like(&Rig::on_stone(preset));
            let both = [0, 1].map(|index| game.spawn_at(0.5, 0.0, if index == victim { 0.5 } else { -2.0 }));
            game.hit(Hit::melee(both[1 - victim], both[victim]));
            game.run(40);
            game.state(both[victim]).clone()
        });
        assert_eq!(first, second);
        assert_abs_diff_eq!(first.body().position().z - 0.5, distance, epsilon = 1e-3);
    }
}

#[test]
fn hits_of_one_tick_are_judged_in_order_and_each_is_answered() {
    let mut game = Game::like(&Rig::on_stone(V26_2));
    let [attacker, victim] = [-2.0, 0.5].map(|z| game.spawn_at(0.5, 0.0, z));
    let nobody = game.app.world_mut().spawn_empty().id();
    game.hit(Hit::melee(attacker, victim));
    game.hit(Hit::melee(attacker, victim));
    game.hit(Hit::melee(attacker, nobody));
    game.hit(Hit::melee(nobody, victim));
    // Frames without a tick must not lose them.
    (0..50).for_each(|_| game.frame(Duration::from_millis(1)));
    let verdicts: Vec<_> = game.heard::<HitResult>().iter().map(|result| result.outcome.verdict).collect();
    assert_eq!(verdicts, [Verdict::Fresh, Verdict::Refused, Verdict::Invalid, Verdict::Invalid]);
}

#[test]
fn a_hit_uses_the_victims_own_profile() {
    let mut game = Game::like(&Rig::on_stone(V26_2));
    let [attacker, victim] = [-2.0, 0.5].map(|z| game.spawn_at(0.5, 0.0, z));
    game.app.world_mut().entity_mut(victim).insert(CharacterProfile::from(Profile::new(V1_7_10Decayed)));
    game.hit(Hit::melee(attacker, victim));
    game.run(40);
    assert_abs_diff_eq!(game.position(victim).z - 0.5, 0.988, epsilon = 1e-3);
}
