//! How many bodies a machine carries. It prints one line of JSON.
//!
//! `cargo run --release -p movement_plugin --example crowd -- 1000 100`

mod workload;

use std::error::Error;
use std::time::{Duration, Instant};

use bevy::math::DVec3;
use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, TaskPoolBuilder};
use clap::Parser;
use cpu_time::ProcessTime;
use movement_plugin::prelude::*;

#[derive(Parser)]
struct Args {
    #[arg(default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    bodies: u32,
    #[arg(default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    ticks: u32,
    /// Run through the plugin's systems in place of `step`
    #[arg(long)]
    systems: bool,
    /// Let the systems use every core
    #[arg(long)]
    all_cores: bool,
    /// Give each body a knockback ledger
    #[arg(long)]
    ledgers: bool,
    /// Let the bodies push each other apart, which only the systems do
    #[arg(long)]
    pushing: bool,
}

/// A way to advance the crowd.
trait Crowd {
    fn tick(&mut self, tick: usize);
    /// In the order of spawning.
    fn positions(&mut self) -> Vec<DVec3>;
}

struct Stepped {
    world: ChunkedWorld,
    blocks: Blocks,
    profile: Profile,
    settings: CharacterSettings,
    states: Vec<CharacterState>,
}

impl Crowd for Stepped {
    fn tick(&mut self, tick: usize) {
        let environment = Environment::new(&self.world, &self.blocks, &self.profile);
        for (body, state) in self.states.iter_mut().enumerate() {
            step(state, &workload::input(body, tick), &self.settings, &environment);
        }
    }

    fn positions(&mut self) -> Vec<DVec3> {
        self.states.iter().map(|state| state.body().position()).collect()
    }
}

#[derive(Component)]
struct Member(usize);

fn press_keys(clock: Res<MovementClock>, mut members: Query<(&Member, &mut MovementInput)>) {
    for (member, mut input) in &mut members {
        *input = workload::input(member.0, clock.tick() as usize - 1);
    }
}

/// A server's app: ticks and messages, with no frames to interpolate.
fn server(crowd: Stepped, all_cores: bool) -> App {
    if all_cores {
        ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().build());
    }
    let mut app = App::new();
    app.add_plugins(MovementPlugin::<ChunkedWorld>::default())
        .insert_resource(crowd.world)
        .add_systems(FixedUpdate, press_keys.in_set(MovementSystems::Input))
        .edit_schedule(FixedUpdate, |schedule| {
            // The systems are a chain, so only their bodies can run side by side.
            schedule.set_executor(bevy::ecs::schedule::SingleThreadedExecutor::new());
        });
    for (body, state) in crowd.states.into_iter().enumerate() {
        app.world_mut().spawn((Character, state, crowd.settings.clone(), Member(body)));
    }
    app
}

impl Crowd for App {
    fn tick(&mut self, _: usize) {
        self.world_mut().run_schedule(FixedUpdate);
        self.world_mut().resource_mut::<Messages<MovementEvent>>().update();
    }

    fn positions(&mut self) -> Vec<DVec3> {
        let mut query = self.world_mut().query::<&CharacterState>();
        query.iter(self.world()).map(|state| state.body().position()).collect()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let mut settings = CharacterSettings::default();
    (settings.ledger, settings.pushes) = (args.ledgers, args.pushing);
    let states = (0..args.bodies as usize).map(|body| CharacterState::new(workload::spawn_point(body)));
    let stepped = Stepped {
        world: workload::hills()?,
        blocks: Blocks::vanilla(),
        profile: Profile::default(),
        settings,
        states: states.collect::<Result<_, _>>()?,
    };
    let mut crowd: Box<dyn Crowd> = match args.systems || args.all_cores || args.pushing {
        true => Box::new(server(stepped, args.all_cores)),
        false => Box::new(stepped),
    };

    let (mut cpu, mut wall, mut moved) = (Duration::ZERO, Duration::ZERO, 0.0);
    let mut positions = crowd.positions();
    for tick in 0..args.ticks as usize {
        let start = (ProcessTime::now(), Instant::now());
        crowd.tick(tick);
        (cpu, wall) = (cpu + start.0.elapsed(), wall + start.1.elapsed());
        let before = std::mem::replace(&mut positions, crowd.positions());
        moved += positions.iter().zip(before).map(|(now, before)| (now - before).xz().length()).sum::<f64>();
    }

    let body_ticks = f64::from(args.bodies) * f64::from(args.ticks);
    let bits = positions.iter().flat_map(DVec3::to_array).map(f64::to_bits);
    println!(
        r#"{{"peer":"movement_plugin","ns_per_body_tick":{:.0},"blocks_per_tick":{:.4},"wall_ms_per_tick":{:.2},"checksum":"{:016x}"}}"#,
        cpu.as_nanos() as f64 / body_ticks,
        moved / body_ticks,
        wall.as_secs_f64() * 1000.0 / f64::from(args.ticks),
        bits.fold(0_u64, |sum, bits| sum.rotate_left(5) ^ bits),
    );
    Ok(())
}
