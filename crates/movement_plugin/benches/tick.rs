//! `cargo bench -p movement_plugin`. Each case is 20 ticks of one character, with its ledger.

use std::hint::black_box;

use bevy::math::{DVec3, IVec3};
use criterion::{Criterion, criterion_group, criterion_main};
use movement_plugin::prediction::{InputQueue, Predictor};
use movement_plugin::prelude::*;
use movement_plugin::tick::hit;

const TICKS: usize = 20;
const START: DVec3 = DVec3::new(0.5, 0.0, 0.5);

struct Stage {
    world: ChunkedWorld,
    blocks: Blocks,
    profile: Profile,
    settings: CharacterSettings,
}

impl Stage {
    /// A stone floor, covered to a depth with the given blocks in turn.
    fn covered(depth: i32, cover: &[&str]) -> Self {
        let (mut world, blocks) = (ChunkedWorld::default(), Blocks::vanilla());
        world.fill(IVec3::new(-16, -1, -16), IVec3::new(16, -1, 16), BlockId::STONE).unwrap();
        let columns = (-16..=16).flat_map(|x| (-16..=16).map(move |z| IVec3::new(x, 0, z)));
        for (column, name) in
            columns.zip(cover.iter().cycle()).filter(|(column, _)| depth > 1 || *column != IVec3::ZERO)
        {
            world.fill(column, column.with_y(depth - 1), blocks.id(name).unwrap()).unwrap();
        }
        Self { world, blocks, profile: Profile::default(), settings: CharacterSettings::default() }
    }

    fn environment(&self) -> Environment<'_> {
        Environment::new(&self.world, &self.blocks, &self.profile)
    }

    fn run(&self, mut state: CharacterState, input: &MovementInput) -> CharacterState {
        for _ in 0..TICKS {
            step(&mut state, black_box(input), &self.settings, &self.environment());
        }
        state
    }
}

fn sprint() -> MovementInput {
    let mut input = MovementInput::looking(Look::from_degrees(30.0, 0.0));
    (input.forward, input.sprint) = (true, true);
    input
}

fn moving(criterion: &mut Criterion) {
    let rubble =
        ["oak_slab", "snow[layers=3]", "white_carpet", "stone_stairs", "air", "oak_trapdoor", "lantern"];
    for (name, stage) in [
        ("walking", Stage::covered(0, &[])),
        ("swimming", Stage::covered(6, &["water"])),
        ("rubble", Stage::covered(1, &rubble)),
    ] {
        let state = CharacterState::new(START).unwrap();
        criterion.bench_function(name, |bench| bench.iter(|| stage.run(state.clone(), &sprint())));
    }
}

fn knock(criterion: &mut Criterion) {
    let stage = Stage::covered(0, &[]);
    let (victim, mut attacker) =
        (CharacterState::new(START).unwrap(), CharacterState::new(START - DVec3::Z).unwrap());
    criterion.bench_function("knock", |bench| {
        bench.iter(|| {
            let mut victim = victim.clone();
            hit(
                &Blow::melee(Swing::FIST),
                &mut victim,
                Some(&mut attacker),
                &stage.settings,
                &stage.environment(),
            );
            stage.run(victim, &MovementInput::default())
        });
    });
}

fn replay(criterion: &mut Criterion) {
    let stage = Stage::covered(0, &[]);
    let run = |state: &mut CharacterState, input: &MovementInput, _| {
        step(state, input, &stage.settings, &stage.environment())
    };
    let ack = InputQueue::default().ack(&CharacterState::new(START).unwrap(), 0);
    let mut client = Predictor::new(&ack);
    for _ in 0..TICKS {
        client.predict(sprint(), run);
    }
    criterion.bench_function("replay", |bench| bench.iter(|| client.reconcile(black_box(&ack), run)));
}

criterion_group!(benches, moving, knock, replay);
criterion_main!(benches);
