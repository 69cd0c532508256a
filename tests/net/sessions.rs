//! Joining, tuning, stalling, losing the connection and leaving.

use sandbox::game::client::{LocalPlayer, Names};
use sandbox::game::land::Land;
use sandbox::net::client::{self, Session};
use sandbox::net::limits::{QUEUE, SILENCE, STALL};

use super::player::{await_session, client_app, phase};
use super::*;

/// In blocks a tick, with a little to spare.
const WALKING_SPEED: f64 = 0.22;

fn pair() -> Table {
    let mut table = Table::for_one(Mode::Survival, 1);
    table.seat(Ticket { name: "Grace".into(), ..default() }, 1, AVENUE + DVec3::X * 2.0);
    table.run(20);
    table
}

fn names(player: &Player) -> Vec<&str> {
    player.app.world().resource::<Names>().0.values().map(String::as_str).collect()
}

#[track_caller]
fn ending(phase: &Phase) -> &str {
    if let Phase::Ended(reason) = phase { reason } else { panic!("{phase:?}") }
}

#[test]
fn players_see_each_other_by_name_until_one_leaves_and_it_can_rejoin() {
    let mut table = pair();
    assert!(table.players.iter().all(|player| names(player) == ["Player", "Grace"]));
    let seen = table.players[0].others()[0];
    assert_eq!((seen.id, seen.position()), (table.players[1].local().status.id, table.players[1].feet()));

    table.players[1].cut();
    assert!(ending(table.players[1].phase()).contains("lost"));
    eventually(|| {
        table.run(1);
        table.players[0].others().is_empty().then_some(())
    });
    assert_eq!(names(&table.players[0]), ["Player"]);

    let world = table.players[1].app.world_mut();
    let ticket = world.resource::<Session>().ticket.clone();
    client::join(world, ticket);
    table.run(5);
    assert!(table.players.iter().all(|player| names(player) == ["Player", "Grace"]));
    assert_eq!(table.log, ["Player joined, with the token", "Grace joined", "Grace left", "Grace joined"]);
}

#[test]
fn only_the_holder_of_the_token_tunes_and_everybody_gets_it() {
    let mut table = pair();
    table.players[1].profile().set("movement.gravity", 0.01).unwrap();
    table.players[1].ask(Request::Tune(Box::new(Profile::new(Preset::V1_8_9))));
    table.run(6);
    assert!(table.players.iter_mut().all(|player| *player.profile() == Profile::default()));
    let refusals = table.players[1].happenings.iter().filter(|news| matches!(news, Happening::Refused(_)));
    assert_eq!(refusals.count(), 2);

    // A slider that is being dragged is not pulled back by the echoes.
    for gravity in [0.07, 0.06, 0.05, 0.04, 0.03] {
        table.players[0].profile().set("movement.gravity", gravity).unwrap();
        let dragged = table.players[0].profile().clone();
        table.run(1);
        assert_eq!(*table.players[0].profile(), dragged);
    }
    let tuned = table.players[0].profile().clone();
    table.run(100);
    assert!(table.players.iter_mut().all(|player| *player.profile() == tuned));
    assert_eq!(table.server.app.world().resource::<ActiveProfile>().0, tuned);
}

#[test]
fn a_tab_hidden_for_thirty_seconds_resumes_with_no_burst() {
    let mut table = pair();
    table.players[1].keys().forward = true;
    table.run(10);
    let (entity, packets) = (table.players[1].entity(), table.players[1].acks.len());
    table.players[1].is_frozen = true;
    table.assert_plays_on();
    table.run(580);
    assert!(table.players[1].acks.len() - packets <= QUEUE);

    table.players[1].is_frozen = false;
    let start = table.truth(1).body().position();
    for tick in 1..=40 {
        table.run(1);
        assert!(table.truth(1).body().position().distance(start) < WALKING_SPEED * f64::from(tick));
    }
    assert!(table.truth(1).body().position().distance(start) > 7.0);
    assert_eq!(table.players[1].entity(), entity);
    let first = table.players[1].acks.len();
    table.run(20);
    table.players[1].assert_exact_since(first);
}

#[test]
fn a_tab_hidden_past_the_limit_rejoins_by_itself() {
    let mut table = Table::for_one(Mode::Survival, 0);
    table.players[0].is_frozen = true;
    table.run(QUEUE as u32 + STALL + 2);
    assert_eq!(table.log.last().unwrap(), "Player was dropped: its game stopped reading");
    table.players[0].is_frozen = false;
    table.run(3);
    assert!(table.players[0].phase() == &Phase::Playing && table.players[0].local().status.may_tune);
}

#[test]
fn a_server_that_falls_silent_or_stops_is_reported() {
    let mut table = pair();
    (0..=SILENCE).for_each(|_| table.players[1].app.update());
    assert!(ending(table.players[1].phase()).contains("not answered"));

    let mut app = client_app();
    client::join(app.world_mut(), Ticket { address: table.server.port().address().to_string(), ..default() });
    eventually(|| {
        table.server.listen();
        client::listen(app.world_mut());
        (phase(&app) == &Phase::Playing).then_some(())
    });
    table.server.stop();
    await_session(&mut app, |session| session.phase != Phase::Playing);
    assert_eq!(ending(phase(&app)), "The server has stopped.");
}

#[test]
fn a_refusal_leaves_the_offline_game_running() {
    let mut table = Table::with(any_port(), Mode::Survival);
    let mut player = Player::join(&mut table.server, Ticket { token: "guess".into(), ..default() }, 0);
    assert!(ending(player.phase()).contains("token"));
    let start = player.feet();
    player.keys().back = true;
    (0..10).for_each(|_| player.app.update());
    assert!(player.feet().distance(start) > 1.0);
}

#[test]
fn leaving_gives_back_the_offline_world_and_its_profile() {
    let mut table = Table::for_one(Mode::Survival, 0);
    *table.players[0].profile() = Profile::new(Preset::V1_8_9);
    table.fill(IVec3::new(0, 80, 0), IVec3::new(0, 80, 0), "glass");
    table.run(5);
    let mut app = table.players.remove(0).app;
    client::leave(app.world_mut());
    assert!(app.world().contains_resource::<LocalPlayer>(), "the rest of the frame draws the player");
    (0..3).for_each(|_| app.update());

    let (world, player) = (app.world(), app.world().resource::<LocalPlayer>());
    assert_eq!((world.resource::<Land>().seed(), player.status.mode), (Some(2), Mode::Creative));
    assert_eq!(world.resource::<ActiveProfile>().0, Profile::default());
    assert_eq!(world.resource::<ChunkedWorld>().block(IVec3::new(0, 80, 0)), Some(BlockId::AIR));
    assert!(player.status.bots.iter().all(|&count| count > 0) && world.resource::<Names>().0.is_empty());
}
