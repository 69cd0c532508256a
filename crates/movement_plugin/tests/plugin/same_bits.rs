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
