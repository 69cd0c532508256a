//! The techniques that players rely on, between two characters in an app.

use bevy_ecs::entity::Entity;
use movement_plugin::knockback::HitOutcome;

use crate::rig::*;

/// The chaser is behind and faces +Z. The runner is ahead and faces back at it.
struct Duel {
    game: Game,
    chaser: Entity,
    runner: Entity,
}

impl Duel {
    fn new(preset: Preset) -> Self {
        Self::under(&Rig::on_stone(preset))
    }

    fn under(rig: &Rig) -> Self {
        let mut game = Game::like(rig);
        let (chaser, runner) = (game.spawn_at(0.5, 0.0, 0.5), game.spawn_at(0.5, 0.0, 40.5));
        let mut duel = Self { game, chaser, runner };
        duel.hold("", "", 1);
        duel
    }

    fn hold(&mut self, chaser_keys: &str, runner_keys: &str, ticks: usize) {
        self.game.hold(self.chaser, chaser_keys);
        self.game.hold(self.runner, runner_keys);
        self.game.edit::<MovementInput>(self.runner).look = Look::from_degrees(180.0, 0.0);
        self.game.run(ticks);
    }

    /// The chaser hits, and a tick runs.
    fn strike(&mut self, swing: Swing) -> HitOutcome {
        self.game.hit(Hit::new(self.chaser, self.runner, Blow::melee(swing)));
        self.game.run(1);
        self.game.heard::<HitResult>().pop().unwrap().outcome
    }

    fn runner_z(&self) -> f64 {
        self.game.position(self.runner).z
    }
}

#[test]
fn a_held_sprint_has_one_bonus_and_a_w_tap_renews_it() {
    for preset in [V26_2, V1_8_9] {
        let mut duel = Duel::new(preset);
        duel.hold("forward sprint", "", 5);
        assert!(duel.strike(Swing::FIST).sprint_bonus);
        duel.hold("forward sprint", "", 12);
        assert!(!duel.strike(Swing::FIST).sprint_bonus);
        duel.hold("sprint", "", 1);
        duel.hold("forward sprint", "", 12);
        assert!(duel.strike(Swing::FIST).sprint_bonus);
    }
}

#[test]
fn without_stop_sprint_every_hit_of_a_sprint_has_the_bonus() {
    let mut duel = Duel::under(&Rig::on_stone(V1_8_9).knob("knockback.stop_sprint", false));
    for _ in 0..3 {
        duel.hold("forward sprint", "", 10);
        assert!(duel.strike(Swing::FIST).sprint_bonus);
    }
}

#[test]
fn a_hit_with_a_level_slows_the_attacker_even_when_it_is_refused() {
    for slowdown in [0.6, 0.25] {
        let mut duel = Duel::under(&Rig::on_stone(V1_8_9).knob("knockback.attacker_slowdown", slowdown));
        duel.hold("forward", "", 10);
        duel.hold("", "", 0);
        for (level, verdict, kept) in [(0, Verdict::Fresh, 1.0), (1, Verdict::Refused, slowdown)] {
            let before = *duel.game.state(duel.chaser).body();
            assert_eq!(duel.strike(Swing::sword(level)).verdict, verdict);
            let moved = duel.game.position(duel.chaser).z - before.position().z;
            assert_abs_diff_eq!(moved, before.velocity().z * kept, epsilon = 1e-12);
        }
    }
}

#[test]
fn a_sword_needs_eleven_ticks_of_charge_for_the_sprint_bonus() {
    let after = |rig: &Rig, ticks: usize| {
        let mut duel = Duel::under(rig);
        duel.game.edit::<MovementInput>(duel.chaser).swing = Some(Swing::MISS);
        duel.game.run(1);
        duel.hold("forward sprint", "", ticks - 1);
        duel.strike(Swing::sword(0))
    };
    let modern = Rig::on_stone(V26_2);
    let early = after(&modern, 10);
    assert_abs_diff_eq!(early.charge, 0.84, epsilon = 1e-6);
    assert_abs_diff_eq!(early.damage, 0.2 + 0.8 * 0.84 * 0.84, epsilon = 1e-6);
    assert_abs_diff_eq!(early.packet.unwrap().z, 0.4, epsilon = 1e-4);
    assert!(!early.sprint_bonus && after(&modern, 11).sprint_bonus);
    assert!(after(&modern.knob("knockback.sprint_charge", 0.8), 10).sprint_bonus);
    assert!(after(&Rig::on_stone(V1_8_9), 2).sprint_bonus);
}

#[test]
fn a_counter_hit_shortens_a_flight() {
    let flown = |counters: bool| {
        let mut duel = Duel::new(V1_8_9);
        duel.strike(Swing::sword(1));
        if counters {
            duel.game.hit(Hit::new(duel.runner, duel.chaser, Blow::melee(Swing::sword(1))));
        }
        duel.game.run(40);
        duel.runner_z() - 40.5
    };
    assert_abs_diff_eq!(flown(false), 4.939, epsilon = 1e-3);
    assert_abs_diff_eq!(flown(true), 0.9 + (4.939 - 0.9) * 0.6, epsilon = 0.01);
}

#[test]
fn a_sprint_jump_on_the_tick_of_a_knock_resists_it() {
    let first_move = |names| {
        let mut duel = Duel::new(V1_8_9);
        duel.hold("", "forward sprint", 5);
        duel.hold("", names, 0);
        let before = duel.runner_z();
        duel.strike(Swing::FIST);
        duel.runner_z() - before
    };
    assert_abs_diff_eq!(first_move("forward sprint"), 0.4 - 0.1274, epsilon = 2e-4);
    assert_abs_diff_eq!(first_move("forward sprint jump"), 0.4 - 0.1274 - 0.2, epsilon = 2e-4);
}

#[test]
fn a_trade_in_one_tick_knocks_both_alike() {
    for preset in [V26_2, V1_8_9] {
        let mut duel = Duel::new(preset);
        duel.hold("forward sprint", "forward sprint", 5);
        duel.game.hit(Hit::melee(duel.chaser, duel.runner));
        duel.game.hit(Hit::melee(duel.runner, duel.chaser));
        duel.hold("", "", 40);
        let results = duel.game.heard::<HitResult>();
        assert_eq!(results.iter().filter(|result| result.outcome.sprint_bonus).count(), 2);
        let chaser_lost = 0.5 - duel.game.position(duel.chaser).z;
        assert!(chaser_lost > 2.0);
        assert_abs_diff_eq!(chaser_lost, duel.runner_z() - 40.5, epsilon = 2e-3);
    }
}
