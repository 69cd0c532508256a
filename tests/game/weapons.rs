//! Everything that is thrown, shot or lit.

use movement_plugin::scenario::{KnockTrial, TrialHit};
use sandbox::game::items::Loadout;

use super::*;

fn trial_distance(preset: Preset, blow: Blow) -> f64 {
    KnockTrial::new([TrialHit::new(0, blow)]).run(&Blocks::vanilla(), &Profile::new(preset)).distance
}

#[test]
fn rod_and_snowball_knock_in_old_versions_and_say_why_not_in_new_ones() {
    for (item, projectile) in [(Item::Rod, Projectile::Rod), (Item::Snowball, Projectile::Snowball)] {
        let (mut game, dummy) = Game::at_dummy(Preset::V1_8_9, item, 6.0);
        game.hold_use(1);
        assert!(game.hits.is_empty(), "it has to fly first");
        let expected = trial_distance(Preset::V1_8_9, Blow::projectile(projectile, DVec3::Z));
        assert!(expected > 1.0 && (game.await_flight(dummy).distance() - expected).abs() < 1e-12);

        let (mut game, dummy) = Game::at_dummy(Preset::V26_2, item, 6.0);
        game.hold_use(1);
        game.run(20);
        assert!(game.player().last_swing.unwrap().to_string().contains("zero_damage_knock"));
        assert_eq!(game.actor(dummy).position(), game.lane().mark.position);
    }
}

#[test]
fn a_snowball_falls_and_slows_as_it_flies() {
    let mut game = Game::quiet(Mode::Survival, Preset::V26_2);
    game.stand_at(AVENUE);
    game.controls().item = Item::Snowball;
    game.hold_use(1);
    let path = [(); 3].map(|()| {
        game.run(1);
        game.all::<Missile>()[0].position()
    });
    let (first, second) = (path[1] - path[0], path[2] - path[1]);
    assert!(second.abs_diff_eq(first * 0.99 - DVec3::Y * 0.03, 0.002), "{first} {second}");
    game.run_until(20, |game| game.all::<Missile>().is_empty());
}

#[test]
fn reeling_in_pulls_whoever_is_hooked_and_a_change_of_item_drops_the_line() {
    let (mut game, dummy) = Game::at_dummy(Preset::V26_2, Item::Rod, 6.0);
    game.hold_use(1);
    game.run(10);
    game.hold_use(1);
    assert!(game.all::<Missile>().is_empty());
    game.await_flight(dummy);
    assert!(game.actor(dummy).position().z > game.lane().mark.position.z + 1.0);

    game.hold_use(1);
    assert_eq!(game.all::<Missile>().len(), 1);
    game.controls().item = Item::Fist;
    game.run(1);
    assert!(game.all::<Missile>().is_empty());
}

#[test]
fn a_drawn_bow_hurts_and_punch_throws_farther() {
    for punch in [0, 2] {
        let (mut game, dummy) = Game::at_dummy(Preset::V1_8_9, Item::Bow, 6.0);
        game.ask(Request::SetLoadout(Loadout { knockback: 0, punch }));
        game.hold_use(2);
        assert!(game.all::<Missile>().is_empty(), "too short a draw");
        game.hold_use(20);
        let expected = trial_distance(Preset::V1_8_9, Blow::arrow(DVec3::Z, punch));
        assert!((game.await_flight(dummy).distance() - expected).abs() < 1e-12);
        assert_eq!(game.actor(dummy).health, 14);
    }
}

#[test]
fn drawing_a_bow_slows_the_walk_as_predicted() {
    let mut game = Game::quiet(Mode::Survival, Preset::V26_2);
    game.set_delay(300);
    game.stand_at(AVENUE);
    let corrections = game.player().corrections;
    (game.controls().item, game.controls().using, game.keys().forward) = (Item::Bow, true, true);
    game.run(40);
    let stride = game.body().position().distance(game.player().previous.body().position());
    assert!((stride * 20.0 - 4.317 * 0.2).abs() < 1e-3, "{stride}");
    assert_eq!((game.player().hand.draw(), game.player().corrections), (1.0, corrections));
}

#[test]
fn tnt_comes_to_rest_and_blasts_after_four_seconds() {
    let (mut game, dummy) = Game::at_dummy(Preset::V26_2, Item::Tnt, 6.0);
    game.hold_use(1);
    game.run(70);
    assert!((game.all::<Missile>()[0].position().y - 64.0).abs() < 0.01);
    assert_eq!(game.run_until(20, |game| game.all::<Missile>().is_empty()), 8);
    assert!(game.await_flight(dummy).distance() > 1.0);
    assert!(
        game.hits
            .iter()
            .any(|result| Some(result.hit.victim) == result.hit.attacker && result.outcome.damage > 0.0)
    );
}

#[test]
fn a_wind_charge_throws_a_dummy_and_lifts_its_thrower_unhurt() {
    let (mut game, dummy) = Game::at_dummy(Preset::V26_2, Item::WindCharge, 6.0);
    game.hold_use(1);
    assert!(game.await_flight(dummy).distance() > 2.0);

    game.keys().look = Look::from_radians(0.0, -std::f32::consts::FRAC_PI_2);
    game.hold_use(1);
    game.run_until(20, |game| game.body().position().y > 68.0);
    assert_eq!(game.player().status.health, MAX_HEALTH);
}

#[test]
fn a_rocket_boosts_a_glide_and_nothing_else() {
    let mut game = Game::quiet(Mode::Survival, Preset::V26_2);
    game.change_settings(|settings| settings.elytra = true);
    game.controls().item = Item::Rocket;
    game.hold_use(1);
    assert_eq!(game.player().last_swing, Some(SwingReport::NotGliding));
    game.run(30);

    game.stand_at(AVENUE + DVec3::Y * 60.0);
    game.run(3);
    game.keys().jump = true;
    game.run(5);
    assert!(game.body().is_gliding() && game.body().velocity().length() < 0.5);
    let corrections = game.player().corrections;
    game.hold_use(10);
    assert!(game.body().velocity().length() > 1.5);
    assert_eq!(game.player().corrections, corrections);
}
