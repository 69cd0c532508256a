//! A move of your own: a dash, written as a `CustomMove`. It runs inside the tick, so a client
//! predicts it like any other move. Here one dashes over a link with 300 ms of round trip.
//!
//! `cargo run --example dash`, and `cargo test --example dash`

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use movement_plugin::prediction::{InputQueue, Predictor};
use movement_plugin::prelude::*;

/// A bit of `MovementInput::custom_keys`.
const DASH_KEY: u8 = 1;
const DASH_SPEED: f64 = 1.2;
const DASH_TICKS: i32 = 4;
const COOLDOWN_TICKS: i32 = 30;
/// Ticks each way.
const DELAY: usize = 3;

/// It keeps its timer in the context's memory, which is restored with the rest of the state.
fn dash(context: &mut MoveContext) {
    let pressed = context.input().custom_keys & DASH_KEY != 0;
    let [cooldown, ..] = context.memory();
    *cooldown = if pressed && *cooldown == 0 { COOLDOWN_TICKS } else { (*cooldown - 1).max(0) };
    if *cooldown > COOLDOWN_TICKS - DASH_TICKS {
        let ahead = Look::from_degrees(context.body().look().yaw_degrees(), 0.0).direction();
        // Only a velocity that is not finite, or is over 100, is refused.
        context.set_velocity(ahead * DASH_SPEED).ok();
    }
}

#[derive(Resource)]
struct Floor;

impl BlockSource for Floor {
    fn block(&self, cell: IVec3) -> Option<BlockId> {
        Some(if cell.y < 0 { BlockId::STONE } else { BlockId::AIR })
    }
}

fn settings(custom_move: Option<CustomMove>) -> CharacterSettings {
    let mut settings = CharacterSettings::default();
    settings.custom_move = custom_move;
    settings
}

/// Presses the key every second, against a server that has the dash. Returns how far the client
/// got, and how often the server corrected it.
fn play(clients_move: Option<CustomMove>) -> Result<(f64, usize)> {
    let mut server = App::new();
    server
        .add_plugins((MinimalPlugins, MovementPlugin::<Floor>::default()))
        .insert_resource(Floor)
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1)); // One tick for each update.
    server.world_mut().spawn((Character, settings(Some(CustomMove::new(dash))), InputQueue::default()));
    let mut players = server.world_mut().query::<(&CharacterState, &mut InputQueue)>();

    let (blocks, profile, settings) = (Blocks::vanilla(), Profile::default(), settings(clients_move));
    let environment = Environment::new(&Floor, &blocks, &profile);
    let run = |state: &mut _, input: &_, _tick| step(state, input, &settings, &environment);
    let (state, queue) = players.single(server.world())?;
    let mut client = Predictor::new(&queue.ack(state, 0));

    let mut uplink = VecDeque::from(vec![None; DELAY]);
    let mut downlink = VecDeque::from(vec![None; DELAY]);
    let mut corrections = 0;
    for tick in 1..=100 {
        let mut input = MovementInput::default();
        input.custom_keys = if tick % 20 == 5 { DASH_KEY } else { 0 };
        uplink.push_back(client.predict(input, run).map(|(numbered, _report)| numbered));

        if let Some(numbered) = uplink.pop_front().flatten() {
            let (state, mut queue) = players.single_mut(server.world_mut())?;
            queue.push(state, numbered)?;
        }
        server.update();
        let (state, queue) = players.single(server.world())?;
        downlink.push_back(Some(queue.ack(state, tick)));

        if let Some(ack) = downlink.pop_front().flatten() {
            corrections += usize::from(client.reconcile(&ack, run).is_some());
        }
    }
    Ok((client.state().body().position().length(), corrections))
}

fn main() -> Result {
    let (distance, corrections) = play(Some(CustomMove::new(dash)))?;
    println!("The client dashed {distance:.1} blocks, with {corrections} corrections.");
    Ok(())
}

#[test]
fn the_dash_is_predicted_with_no_correction() -> Result {
    let (distance, corrections) = play(Some(CustomMove::new(dash)))?;
    assert!(distance > 3.0 * DASH_SPEED * f64::from(DASH_TICKS), "three dashes went {distance} blocks");
    assert_eq!(corrections, 0);
    Ok(())
}

#[test]
fn a_client_that_lacks_the_dash_is_corrected() -> Result {
    assert!(play(None)?.1 > 0);
    Ok(())
}
