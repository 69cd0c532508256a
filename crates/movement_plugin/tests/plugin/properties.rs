//! What holds in any rubble, with any keys, under every preset.

use movement_plugin::blocks::Aabb;
use movement_plugin::profile::{Knob, KnobKind};
use movement_plugin::solver::MAX_SPEED;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::rig::*;

/// The rigid boxes that the body is inside by more than the game's own tolerance.
fn entered(rubble: &Rubble, rig: &Rig) -> Vec<Aabb> {
    let body = rig.body().bounds().grown(DVec3::splat(-2e-7));
    let feet = rig.position().floor().as_ivec3();
    let around = (0..125).map(|index| feet + IVec3::new(index % 5, index / 5 % 5, index / 25) - 2);
    around
        .flat_map(|cell| rubble.rigid_boxes(cell, &rig.blocks))
        .filter(|bounds| bounds.overlaps(&body))
        .collect()
}

fn velocities(limit: f64) -> impl Strategy<Value = DVec3> {
    [-limit..=limit, -limit..=limit, -limit..=limit].prop_map(DVec3::from)
}

/// Runs the inputs with a new velocity now and then, and checks every tick.
fn assert_stays_out_of_boxes(rubble: &Rubble, mut rig: Rig, inputs: &[MovementInput], kicks: &[DVec3]) {
    let mut inside = entered(rubble, &rig);
    for (tick, input) in inputs.iter().enumerate() {
        if let Some(kick) = kicks.get(tick / 20).filter(|_| tick % 20 == 10) {
            rig.state.set_velocity(*kick).unwrap();
        }
        rig.step(input);
        let now = entered(rubble, &rig);
        assert!(
            now.iter().all(|bounds| inside.contains(bounds)),
            "tick {tick}: {:?} is in {now:?}",
            rig.body()
        );
        assert!(Rubble::is_in_room(rig.position()), "tick {tick}: {:?}", rig.body());
        inside = now;
    }
}

#[test]
fn a_body_never_ends_a_tick_inside_a_box_that_it_was_outside_of() {
    let case = (rubble(), presets(), held_keys(), vec(velocities(1.5), 0..5), any::<[bool; 2]>());
    check(150, case, |(rubble, preset, inputs, kicks, [may_fly, elytra])| {
        let rig = rubble.rig(preset).with(|settings| (settings.may_fly, settings.elytra) = (may_fly, elytra));
        assert_stays_out_of_boxes(&rubble, rig, &inputs, &kicks);
    });
}

#[test]
fn a_body_never_leaves_a_closed_room_at_any_allowed_speed() {
    let case = (rubble(), presets(), held_keys(), vec(velocities(MAX_SPEED), 2));
    check(25, case, |(rubble, preset, inputs, kicks)| {
        let rig = rubble.rig(preset).with(|settings| settings.ledger = false);
        assert_stays_out_of_boxes(&rubble, rig, &inputs[..inputs.len().min(40)], &kicks);
    });
}

#[test]
fn the_thinnest_blocks_stop_a_body_at_any_allowed_speed() {
    check(100, (presets(), 4.0..=MAX_SPEED, 0.0..1.0_f64), |(preset, speed, offset)| {
        let pane = Rig::in_void(preset).fill([0, -1, 3], [0, 2, 3], "glass_pane[east=true,west=true]");
        let stopped = pane.at(0.5, 0.0, offset).moving(0.0, 0.0, speed).after(1, "").position().z;
        assert_abs_diff_eq!(stopped, 3.4375 - HALF_WIDTH, epsilon = 1e-12);
        let pad = Rig::in_void(preset).set([0, -3, 0], "lily_pad").at_height(offset);
        assert!(pad.moving(0.0, -speed, 0.0).after(3, "").position().y > -3.0);
    });
}

#[test]
fn a_state_saved_and_restored_on_any_tick_continues_with_the_same_bits() {
    check(40, (rubble(), presets(), held_keys()), |(rubble, preset, inputs)| {
        let mut rig = rubble.rig(preset).with(|settings| (settings.may_fly, settings.elytra) = (true, true));
        rig = rig.attribute(Attribute::KnockbackResistance, 0.4).enchanted(Enchantment::SoulSpeed, 1);
        let mut restored = rig.clone();
        for (tick, input) in inputs.iter().enumerate() {
            for rig in [&mut rig, &mut restored] {
                if tick % 13 == 5 {
                    rig.hit_from(DVec3::ZERO, PUNCH);
                }
            }
            restored.state = serde_json::from_str(&serde_json::to_string(&restored.state).unwrap()).unwrap();
            assert_eq!((rig.step(input), &rig.state), (restored.step(input), &restored.state));
        }
    });
}

/// Sets about half of the numbers, each to one end of its range.
fn with_extremes(mut rig: Rig, draws: &[u8]) -> Rig {
    let mut draws = draws.iter();
    let mut extreme = |min: f64, max: f64| [min, max].get(usize::from(*draws.next().unwrap())).copied();
    for knob in Knob::all() {
        if let KnobKind::Number { min, max, .. } = knob.kind
            && let Some(value) = extreme(min, max)
        {
            knob.set(&mut rig.profile, value).unwrap();
        }
    }
    for &attribute in Attribute::ALL {
        let (min, max) = attribute.range().into_inner();
        // The largest body would spend the test's time on the air around the room.
        let max = if attribute == Attribute::Scale { 2.0 } else { max };
        rig.settings.set_attribute(attribute, extreme(min, max)).unwrap();
    }
    for &effect in Effect::ALL {
        rig.settings.set_effect(effect, extreme(0.0, 256.0).unwrap_or(0.0) as u16);
    }
    for &enchantment in Enchantment::ALL {
        rig.settings.set_enchantment(enchantment, extreme(0.0, 255.0).unwrap_or(0.0) as u16);
    }
    rig.with(|settings| (settings.may_fly, settings.elytra) = (true, true))
}

#[test]
fn a_state_stays_finite_and_in_range_under_extreme_knobs_and_attributes() {
    check(30, (rubble(), presets(), held_keys(), vec(0..4_u8, 200)), |(rubble, preset, inputs, draws)| {
        let mut rig = with_extremes(rubble.rig(preset), &draws);
        let blows =
            [Blow::melee(Swing::sword(255)), Blow::arrow(DVec3::Y, 255), Blow::explosion(DVec3::ZERO, 128.0)];
        for (tick, input) in inputs.iter().step_by(6).enumerate() {
            if tick % 4 == 3 {
                rig.hit_from(DVec3::ZERO, blows[tick % 3]);
            }
            rig.step(input);
            // JSON has no NaN, and reading a state checks the range of each number.
            let saved = serde_json::to_string(&rig.state).unwrap();
            assert_eq!(serde_json::from_str::<CharacterState>(&saved).expect(&saved), rig.state);
        }
    });
}
