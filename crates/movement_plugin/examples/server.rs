//! A headless server with bots: no window, 20 ticks a second. Bots move as players do, by writing
//! keys to their `MovementInput`. These race to a flag, and jump whatever is in their way.
//!
//! `cargo run --example server`

use std::time::Duration;

use bevy::app::ScheduleRunnerPlugin;
use bevy::math::DVec3;
use bevy::prelude::*;
use movement_plugin::prelude::*;

const FLAG: DVec3 = DVec3::new(0.5, 0.0, -20.5);

#[derive(Component)]
struct Bot {
    sprints: bool,
    hops: bool,
}

fn main() -> AppExit {
    App::new()
        .add_plugins(MinimalPlugins.set(ScheduleRunnerPlugin::run_loop(Duration::from_millis(10))))
        .add_plugins(MovementPlugin::<ChunkedWorld>::default())
        .init_resource::<ChunkedWorld>()
        .add_systems(Startup, (build_track, spawn_bots))
        .add_systems(FixedUpdate, steer.in_set(MovementSystems::Input))
        .add_systems(FixedUpdate, judge.after(MovementSystems::Ledger))
        .run()
}

fn build_track(mut world: ResMut<ChunkedWorld>, blocks: Res<Blocks>) -> Result {
    world.fill(ivec3(-10, -1, -30), ivec3(10, -1, 5), BlockId::STONE)?;
    world.fill(ivec3(-10, 0, -6), ivec3(10, 0, -6), blocks.id("oak_planks")?)?;
    world.fill(ivec3(-10, -1, -15), ivec3(10, -1, -12), blocks.id("soul_sand")?)?;
    Ok(())
}

fn spawn_bots(mut commands: Commands) {
    let bots = [("walker", -2.5, false, false), ("sprinter", 0.5, true, false), ("hopper", 3.5, true, true)];
    for (name, x, sprints, hops) in bots {
        commands.spawn((Character, Transform::from_xyz(x, 0.0, 0.5), Name::new(name), Bot { sprints, hops }));
    }
}

fn steer(mut bots: Query<(&Bot, &CharacterState, &mut MovementInput)>) {
    for (bot, state, mut input) in &mut bots {
        input.look = Look::toward(FLAG - state.body().position());
        input.forward = true;
        input.sprint = bot.sprints;
        input.jump = bot.hops || state.body().against_wall();
    }
}

fn judge(bots: Query<(Entity, &Name, &CharacterState)>, clock: Res<MovementClock>, mut commands: Commands) {
    for (bot, name, state) in &bots {
        if state.body().position().xz().distance(FLAG.xz()) < 1.0 {
            println!("tick {:3}: the {name} reached the flag", clock.tick());
            commands.entity(bot).despawn();
        }
    }
    if bots.is_empty() {
        commands.write_message(AppExit::Success);
    }
}
