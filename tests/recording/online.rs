//! Play on a server replays to the bit.

use sandbox::net::client::{self, Ticket};

use super::*;
use crate::net::Table;

#[test]
fn hits_pushes_edits_and_unknown_chunks_replay_over_a_jittery_link() {
    let mut table = Table::for_one(Mode::Survival, 2);
    table.seat(Ticket { name: "Rival".into(), ..default() }, 0, AVENUE + DVec3::Z * 2.0);
    table.players.iter_mut().for_each(|player| player.keys().look = Look::default());
    table.run(60);
    table.players[0].jitter = 3;
    start_recording(&mut table.players[0].app, NOWHERE);

    table.run(5);
    table.players[1].controls().attack = true;
    table.run(40);
    let feet = table.players[0].feet();
    assert!(feet.z < AVENUE.z - 1.0, "the hit left it at {feet}");
    table.teleport(1, feet + DVec3::X * 0.2);
    table.run(20);
    let cell = feet.floor().as_ivec3();
    table.fill(cell - IVec3::new(3, 2, 3), cell + IVec3::new(3, 0, 3), "water");
    table.run(30);
    table.teleport(0, DVec3::new(-900.5, 120.0, 400.5));
    table.run(8);
    table.await_chunks(0);
    table.run(10);
    assert_needs(&assert_replays(&table.players[0].app), &["correction", "teleport"]);
    assert!(events(&text_of(&table.players[0].app)).contains_key("edit"));

    let app = &mut table.players[0].app;
    client::leave(app.world_mut());
    (0..20).for_each(|_| app.update());
    assert_replays(app);
}

#[test]
fn a_player_without_prediction_records_the_path_that_the_server_gave_it() {
    let mut table = Table::for_one(Mode::Survival, 0);
    table.seat(Ticket { predicts: false, ..default() }, 2, AVENUE - DVec3::Z * 20.0);
    table.run(60);
    start_recording(&mut table.players[1].app, NOWHERE);
    let keys = table.players[1].keys();
    (keys.forward, keys.jump, keys.look) = (true, true, Look::default());
    table.run(30);

    let text = text_of(&table.players[1].app);
    let (comparison, bodies) = replay(&text);
    assert_eq!((comparison.first_mismatch, events(&text).get("correction")), (None, None));
    assert!(table.truth(1).body().position().z < AVENUE.z - 23.0);
    assert!(bodies.contains(table.truth(1).body()));
}

#[test]
fn the_game_cannot_be_paused_or_slowed_and_says_why() {
    let mut table = Table::for_one(Mode::Creative, 0);
    let app = &mut table.players[0].app;
    start_recording(app, NOWHERE);
    app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.5);
    app.world_mut().write_message_batch([PaceRequest::TogglePause, PaceRequest::Slower]);
    table.run(1);
    let app = &mut table.players[0].app;
    assert!(matches!(&news(app)[..], [only] if only.contains("only offline")));
    assert_eq!(app.world().resource::<Time<Virtual>>().relative_speed(), 1.0);
    table.run(4);
    table.assert_plays_on();
}
