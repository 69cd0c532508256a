//! What games expect and vanilla lacks: leniency, an off switch, a size, launch pads and own moves.

use bevy_transform::components::Transform;

use crate::rig::*;

/// The first tick after walking off a ledge is about to run.
fn just_off_a_ledge(coyote_time: i32) -> Rig {
    let mut rig = Rig::in_void(V26_2).set([0, -1, 0], "stone").knob("movement.coyote_time", coyote_time);
    while rig.body().on_ground() {
        rig.tick("forward");
    }
    rig
}

#[test]
fn coyote_time_allows_one_late_jump() {
    assert!(!just_off_a_ledge(0).tick("jump").jumped);
    assert!(!just_off_a_ledge(3).after(3, "").tick("jump").jumped);
    let mut late = just_off_a_ledge(3).after(2, "");
    assert_abs_diff_eq!(late.stride("jump").y, wide(0.42), epsilon = 1e-12);
    assert!(!just_off_a_ledge(9).after(1, "jump").after(1, "").tick("jump").jumped);
}

#[test]
fn a_jump_buffer_keeps_an_early_press_for_so_many_ticks() {
    // The first jump lands on tick 12, so the second can start on tick 13.
    let jumps_again = |buffer, pressed_on: usize| {
        let rig = Rig::on_stone(V26_2).knob("movement.jump_buffer", buffer).after(1, "jump");
        let mut rig = rig.after(pressed_on - 2, "").after(1, "jump");
        (0..40).filter(|_| rig.tick("").jumped).count()
    };
    assert_eq!([jumps_again(0, 12), jumps_again(3, 10), jumps_again(3, 9)], [0, 1, 0]);
}

#[test]
fn the_off_switch_keeps_the_state_and_frees_the_transform() {
    let mut rig = Rig::on_stone(V26_2).after(3, "forward jump").with(|settings| settings.enabled = false);
    let before = rig.state.clone();
    assert_eq!(rig.hit_from_behind(PUNCH).verdict, Verdict::Immune);
    assert_eq!(rig.clone().after(10, "forward").state, before);

    let mut game = Game::like(&rig);
    let body = game.spawn(&rig);
    game.edit::<Transform>(body).translation.y = 99.0;
    game.run(5);
    assert_eq!((game.state(body), game.get::<Transform>(body).translation.y), (&before, 99.0));
    game.edit::<CharacterSettings>(body).enabled = true;
    game.run(20);
    assert_eq!(game.get::<Transform>(body).translation.y, 0.0);
}

#[test]
fn a_character_has_its_own_size() {
    for &preset in Preset::ALL {
        let passes = |width, height| {
            let wall = Rig::on_stone(preset).fill([-2, 0, 3], [2, 3, 3], "stone").set([0, 0, 3], "air");
            wall.with(|settings| settings.size = BodySize::new(width, height))
                .after(40, "forward")
                .position()
                .z
                > 4.0
        };
        assert!(passes(0.9, 0.9) && !passes(1.1, 0.9) && !passes(0.9, 1.1), "{preset}");
    }
}

#[test]
fn a_launch_pad_replaces_the_jump() {
    for &preset in Preset::ALL {
        let mut rig = Rig::in_void(preset);
        let mut pad = Block::cube();
        pad.launch = Some(dvec3(0.5, 1.25, 0.0));
        rig.blocks.register("test:pad", pad).unwrap();
        let mut rig = rig.set([0, -1, 0], "test:pad").effect(Effect::JumpBoost, 3);
        assert_eq!(rig.stride(""), DVec3::ZERO);
        assert!(rig.stride("jump").abs_diff_eq(dvec3(0.5, 1.25, 0.0), 1e-12));
    }
}

#[test]
fn an_impulse_adds_to_body_and_ledger_and_walking_does_not_cancel_it() {
    let mut rig = Rig::on_stone(V26_2);
    rig.state.apply_impulse(dvec3(0.0, 0.5, 1.0)).unwrap();
    let launched = dvec3(0.0, 0.5 + RESTING_SPEED, 1.0);
    assert_eq!((rig.velocity(), rig.state.ledger()), (launched, launched));
    assert!(rig.after(8, "back").position().z > 3.0);
}

#[test]
fn the_ledger_can_be_left_out_without_changing_the_path() {
    let rig = Rig::on_stone(V26_2);
    let mut lean = rig.clone().with(|settings| settings.ledger = false);
    assert_eq!(lean.run(30, "forward sprint jump"), rig.clone().run(30, "forward sprint jump"));
    assert_eq!(lean.state.ledger(), DVec3::Y * RESTING_SPEED);
}
