//! The measures of a jump.

use approx::assert_abs_diff_eq;

use super::*;

/// A runway in the air, which ends at z = -20.
const RUNWAY: [DVec3; 2] = [DVec3::new(0.5, 79.0, -10.5), DVec3::new(0.5, 79.0, -19.5)];

/// Sprints over a gap, with the jump this far from the runway's end. Returns the feet's z after each tick of it.
fn leap(game: &mut Game, gap: f64, early: f64) -> (Jump, Vec<f64>) {
    let landing = RUNWAY[1] - DVec3::Z * (gap + 1.0);
    game.fill(RUNWAY[1], RUNWAY[1] - DVec3::Z * 12.0, BlockId::AIR);
    game.fill(RUNWAY[0], RUNWAY[1], BlockId::STONE);
    game.fill(landing, landing - DVec3::Z * 3.0, BlockId::STONE);
    *game.keys() = MovementInput::default();
    game.stand_at(RUNWAY[0] + DVec3::Y);
    game.run(10);
    (game.keys().forward, game.keys().sprint) = (true, true);
    game.run_until(60, |game| game.body().position().z < early - 20.0);
    let mut path = vec![game.body().position().z];
    for tick in 0..12 {
        game.keys().jump = tick == 0;
        game.run(1);
        path.push(game.body().position().z);
    }
    game.run(2);
    (game.app.world().resource::<Jumps>().latest.unwrap(), path)
}

#[test]
fn a_jump_has_its_air_time_its_distance_and_its_margin() {
    let mut game = Game::racing(Mode::Creative);
    // A level jump lands on its twelfth tick, from where it was after the eleventh.
    let past_edge = |path: &[f64], gap: f64| -20.0 - gap - (path[11] - 0.3);

    let (jump, path) = leap(&mut game, 3.0, 0.3);
    assert_eq!((jump.air_ticks, jump.rise), (12, 0.0));
    assert_abs_diff_eq!(jump.distance, path[0] - path[12], epsilon = 1e-9);
    let Some(Margin::Made(spare)) = jump.margin else { panic!("{jump:?}") };
    assert_abs_diff_eq!(spare, past_edge(&path, 3.0), epsilon = 1e-6);

    let (jump, path) = leap(&mut game, 4.0, 0.3);
    let Some(Margin::Missed(short)) = jump.margin else { panic!("{jump:?}") };
    assert_abs_diff_eq!(short, -past_edge(&path, 4.0), epsilon = 1e-6);

    // On a long floor, and with nothing in reach, there is no edge to speak of.
    assert_eq!(leap(&mut game, 1.0, 0.3).0.margin, None);
    assert_eq!(leap(&mut game, 8.0, 0.3).0.margin, None);
}
