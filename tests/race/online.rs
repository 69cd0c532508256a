//! Races on a server.

use sandbox::net::client::Ticket;

use super::*;
use crate::net::Table;

#[test]
fn the_host_lays_out_a_race_and_a_guest_runs_it() {
    const GUEST: usize = 1;
    let mut table = Table::for_one(Mode::Survival, 1);
    table.seat(Ticket { name: "Guest".into(), ..default() }, 2, middle(START) + DVec3::Z * 3.0);
    table.players[GUEST].app.add_plugins(race::plugin);
    fn seen<R: Resource>(table: &Table) -> &R {
        table.players[GUEST].app.world().resource()
    }

    for request in
        [RaceRequest::Place(Marker::Start), RaceRequest::Remove(Marker::Start), RaceRequest::Enter(0)]
    {
        table.players[GUEST].ask(Request::Race(request));
    }
    table.run(10);
    let refusals =
        table.players[GUEST].happenings.iter().filter(|news| matches!(news, Happening::Refused(_)));
    assert_eq!((refusals.count(), &seen::<Land>(&table).markers), (3, &default()));

    for (marker, cell) in [(Marker::Start, START), (Marker::Checkpoint, CHECKPOINT), (Marker::Finish, FINISH)]
    {
        table.teleport(0, middle(cell));
        table.players[0].ask(Request::Race(RaceRequest::Place(marker)));
        table.run(8);
    }
    table.players[0].ask(Request::Respawn);
    table.players[GUEST].app.world_mut().write_message(RaceCommand::Retry);
    table.run(12);
    assert!(seen::<Race>(&table).is_ready);
    table.players[GUEST].keys().forward = true;
    table.run_until(100, |table| seen::<Race>(table).outcome.is_some());
    table.players[GUEST].keys().forward = false;

    let mut alone = Game::on_straight(Mode::Survival);
    assert_eq!(seen::<Race>(&table).outcome, Some(alone.finish(false)));
    assert_eq!(seen::<Race>(&table).run, alone.race().run);

    table.players[0].ask(Request::Race(RaceRequest::Enter(1)));
    table.run(20);
    assert_eq!(Course::of(seen(&table)).map(|course| &*course.name), Some("Glacier Run"));
    assert!(seen::<Race>(&table).is_ready);
}
