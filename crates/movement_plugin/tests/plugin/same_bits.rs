//! Every route through the solver gives the same bits.

use movement_plugin::tick::hit;
use proptest::collection::vec;
use proptest::prelude::{Just, prop_oneof};
use proptest::sample::select;

use crate::rig::*;

fn loner(rig: Rig) -> Rig {
    rig.with(|settings| (settings.pushes, settings.may_fly, settings.elytra) = (false, true, true))
}

#[test]
fn the_ready_world_and_a_plain_block_source_agree() {
    check(40, (rubble(), presets(), held_keys()), |(rubble, preset, inputs)| {
        let mut rig = loner(rubble.rig(preset));
        let mut plain = rig.state.clone();
        for input in &inputs {
            let report =
                step(&mut plain, input, &rig.settings, &Environment::new(&rubble, &rig.blocks, &rig.profile));
            assert_eq!((rig.step(input), &rig.state), (report, &plain));
        }
    });
}

#[test]
fn the_systems_and_step_agree_with_hits_too() {
    check(15, (rubble(), presets(), held_keys(), held_keys()), |(rubble, preset, first, second)| {
        let rig = loner(rubble.rig(preset));
        let mut game = Game::like(&rig);
        let entities = [game.spawn(&rig), game.spawn(&rig)];
        let mut states = [rig.state.clone(), rig.state.clone()];
        let sword = Swing::sword(1);
        let blows = [Blow::melee(sword), Blow::arrow(DVec3::X, 1), Blow::explosion(DVec3::Y, 2.0)];

        for (tick, pair) in first.into_iter().zip(second).enumerate() {
            let mut inputs: [MovementInput; 2] = pair.into();
            entities.iter().zip(inputs).for_each(|(entity, input)| *game.edit(*entity) = input);
            states.iter_mut().for_each(CharacterState::count_down_hurt_timer);
            if tick % 7 == 0 {
                let (from, to, blow) = (tick % 2, 1 - tick % 2, blows[tick % 3]);
                game.hit(Hit::new(entities[from], entities[to], blow));
                let [attacker, victim] = states.get_disjoint_mut([from, to]).unwrap();
                hit(&blow, victim, Some(attacker), &rig.settings, &rig.environment());
                inputs[from].swing = (tick % 3 == 0).then_some(sword);
            }
            game.run(1);
            for ((state, input), entity) in states.iter_mut().zip(&inputs).zip(entities) {
                assert_eq!((&rig.step_other(state, input), &*state), (game.get(entity), game.state(entity)));
            }
        }
    });
}

#[test]
fn a_crowd_spread_over_threads_agrees_with_step() {
    check(1, (rubble(), held_keys()), |(rubble, inputs)| {
        let rig = loner(rubble.rig(V26_2));
        let mut game = Game::like(&rig);
        let mut crowd: Vec<_> = (0..300).map(|_| (game.spawn(&rig), rig.state.clone())).collect();
        for tick in 0..20 {
            for (index, (entity, state)) in crowd.iter_mut().enumerate() {
                let input = inputs[(index + tick) % inputs.len()];
                *game.edit(*entity) = input;
                rig.step_other(state, &input);
            }
            game.run(1);
        }
        assert!(crowd.iter().all(|(entity, state)| game.state(*entity) == state));
    });
}

/// An attribute at its default changes nothing, but keeps the solver out of its plain form.
#[test]
fn the_plain_and_the_general_form_agree() {
    // These leave something behind in a body that goes on into the open, or stick out of their cell.
    let odd = ["water", "lava", "powder_snow", "cobweb", "oak_fence", "piston_head[facing=west]", "ladder"];
    let cubes = vec((-4..4, 0..4, -4..4), 0..40);
    let odds = vec(((-6..6, -1..6, -6..6), select(odd.to_vec())), 0..8);
    let speed = |most: f64| prop_oneof![-1.1 * most..1.1 * most, Just(most), Just(-most), Just(0.0)];
    let shoves = vec((speed(0.9), speed(1.9), speed(0.9)), 8);
    let places = select(vec![[0; 3], [-17; 3], [1000; 3], [-29_999_000, 2000, 15], [14, -2000, 29_999_000]]);
    let tunings = select(vec![
        ("movement.step_height", 0.6),
        ("movement.step_height", 1.0),
        ("movement.step_height", 0.0),
        ("movement.walk_acceleration", 0.45),
        ("movement.jump_strength", 1.9),
        ("movement.gravity", 0.0),
        ("movement.coyote_time", 4.0),
        ("surfaces.friction", 1.0),
    ]);
    let cases = (cubes, odds, shoves, held_keys(), places, tunings);
    check(200, cases, |(cubes, odds, shoves, inputs, place, (knob, value))| {
        let (offset, blocks) = (IVec3::from(place), Blocks::vanilla());
        let mut world = ChunkedWorld::default();
        world
            .fill(offset + IVec3::new(-12, -1, -12), offset + IVec3::new(12, -1, 12), BlockId::STONE)
            .unwrap();
        for (cell, name) in cubes.into_iter().map(|cell| (cell, "stone")).chain(odds) {
            world.set(offset + IVec3::from(cell), blocks.id(name).unwrap()).unwrap();
        }
        let (old, mut profile) = (Profile::new(V1_8_9), Profile::default());
        profile.set(knob, value).unwrap();
        let mut plain = CharacterSettings::default();
        (plain.may_fly, plain.elytra) = (true, true);
        let mut general = plain.clone();
        general.set_attribute(Attribute::Scale, 1.0).unwrap();

        let mut state = CharacterState::new(offset.as_dvec3()).unwrap();
        for (tick, input) in inputs.iter().enumerate() {
            let shove = shoves[tick / 16 % 8].into();
            match tick % 32 {
                15 => state.apply_impulse(shove).unwrap(),
                31 => state.set_velocity(shove).unwrap(),
                _ => {}
            }
            let environment =
                Environment::new(&world, &blocks, if tick % 40 == 39 { &old } else { &profile });
            let mut twin = state.clone();
            let report = step(&mut twin, input, &general, &environment);
            assert_eq!((step(&mut state, input, &plain, &environment), &state), (report, &twin));
        }
    });
}
