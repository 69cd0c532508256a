//! Every route through the solver gives the same bits.

use movement_plugin::tick::hit;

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
    let cubes = proptest::collection::vec((-4..4, 0..4, -4..4), 0..40);
    let shoves = proptest::collection::vec((-1.0..1.0, -2.0..2.0, -1.0..1.0), 8);
    check(150, (cubes, shoves, held_keys(), 0..3_usize), |(cubes, shoves, inputs, place)| {
        let offset = IVec3::splat([0, -17, 1000][place]);
        let mut world = ChunkedWorld::default();
        world
            .fill(offset + IVec3::new(-12, -1, -12), offset + IVec3::new(12, -1, 12), BlockId::STONE)
            .unwrap();
        for cell in cubes {
            world.set(offset + IVec3::from(cell), BlockId::STONE).unwrap();
        }
        let (blocks, mut profile) = (Blocks::vanilla(), Profile::default());
        profile.set("movement.step_height", [0.6, 1.0, 0.0][inputs.len() % 3]).unwrap();
        let environment = Environment::new(&world, &blocks, &profile);
        let mut plain = CharacterSettings::default();
        (plain.may_fly, plain.elytra) = (true, true);
        let mut general = plain.clone();
        general.set_attribute(Attribute::Scale, 1.0).unwrap();

        let mut state = CharacterState::new(offset.as_dvec3()).unwrap();
        for (tick, input) in inputs.iter().enumerate() {
            if tick % 16 == 15 {
                state.apply_impulse(shoves[tick / 16 % 8].into()).unwrap();
            }
            let mut twin = state.clone();
            let report = step(&mut twin, input, &general, &environment);
            assert_eq!((step(&mut state, input, &plain, &environment), &state), (report, &twin));
        }
    });
}
