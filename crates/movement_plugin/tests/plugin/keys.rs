//! Sprinting, sneaking and jumping, as the keys ask for them.

use crate::rig::*;

fn sprints(rig: &Rig) -> bool {
    rig.body().is_sprinting()
}

#[test]
fn a_double_tap_of_forward_sprints_within_six_ticks() {
    for preset in [V26_2, V1_8_9] {
        let tapped = |pause| Rig::on_stone(preset).after(1, "forward").after(pause, "").after(1, "forward");
        assert!(sprints(&tapped(5)) && !sprints(&tapped(6)));
    }
}

#[test]
fn a_sprint_outlasts_its_key_but_not_forward() {
    for &preset in Preset::ALL {
        let rig = Rig::on_stone(preset).after(1, "forward sprint").after(10, "forward");
        assert!(sprints(&rig) && !sprints(&rig.after(1, "sprint")));
    }
}

#[test]
fn sneaking_and_items_end_only_the_old_sprint() {
    for names in ["forward sneak", "forward use_item"] {
        let slowed = |preset| Rig::on_stone(preset).after(5, "forward sprint").after(5, names);
        assert!(sprints(&slowed(V26_2)) && !sprints(&slowed(V1_8_9)), "{names}");
    }
}

#[test]
fn a_wall_ends_a_sprint_unless_it_is_met_within_eight_degrees() {
    let rubbed = |preset, yaw: f32| {
        let rig = Rig::on_stone(preset).fill([1, 0, 0], [1, 1, 30], "stone").at(0.69, 0.0, 0.5);
        sprints(&rig.facing(-yaw, 0.0).after(1, "forward sprint").after(15, "forward"))
    };
    assert!(rubbed(V26_2, 7.0) && !rubbed(V26_2, 9.0) && !rubbed(V1_8_9, 7.0));
}

#[test]
fn the_old_sprint_lasts_600_ticks() {
    let sprinter = |preset| Rig::in_void(preset).after(1, "forward sprint").after(599, "forward");
    assert!(sprints(&sprinter(V1_8_9)) && !sprints(&sprinter(V1_8_9).after(1, "forward")));
    assert!(sprints(&sprinter(V26_2).after(1, "forward")));
}

#[test]
fn hunger_blindness_and_items_forbid_starting_a_sprint() {
    for preset in [V26_2, V1_8_9] {
        let hungry = Rig::on_stone(preset).with(|settings| settings.hungry = true);
        let creative = hungry.clone().with(|settings| settings.may_fly = true);
        assert!(!sprints(&hungry.after(3, "forward sprint")));
        assert!(sprints(&creative.after(3, "forward sprint")));
        assert!(!sprints(&Rig::on_stone(preset).effect(Effect::Blindness, 1).after(3, "forward sprint")));
        assert!(!sprints(&Rig::on_stone(preset).after(3, "forward sprint use_item")));
    }
}

#[test]
fn sneaking_slows_a_tick_late_today_and_at_once_in_the_old_versions() {
    assert_abs_diff_eq!(Rig::on_stone(V26_2).stride("forward sneak").z, 0.098, epsilon = 1e-7);
    assert_abs_diff_eq!(Rig::on_stone(V1_8_9).stride("forward sneak").z, 0.0294, epsilon = 1e-7);
}

#[test]
fn sneaking_lowers_the_box_today_and_only_the_eyes_in_the_old_versions() {
    for (preset, height, eyes) in [(V26_2, 1.5, 1.27), (V1_8_9, 1.8, 1.54)] {
        let rig = Rig::on_stone(preset).after(3, "sneak");
        assert_eq!(rig.body().bounds().max.y, wide(height));
        assert_abs_diff_eq!(rig.body().eye_height(), eyes, epsilon = 1e-6);
    }
}

#[test]
fn an_item_in_use_leaves_a_fifth_of_the_speed() {
    for preset in [V26_2, V1_8_9] {
        let speed = Rig::on_stone(preset).steady("forward use_item").z;
        assert_abs_diff_eq!(speed, 0.215859 * 0.2, epsilon = 1e-7);
    }
}

#[test]
fn a_held_jump_repeats_every_ten_ticks_and_a_fresh_one_at_once() {
    let low_room = Rig::on_stone(V26_2).set([0, 2, 0], "stone");
    let mut held = low_room.clone();
    assert_eq!((0..25).filter(|_| held.tick("jump").jumped).collect::<Vec<_>>(), [0, 10, 20]);
    assert!(low_room.after(4, "jump").after(1, "").tick("jump").jumped);
}

#[test]
fn opposite_keys_cancel() {
    assert_eq!(Rig::on_stone(V26_2).steady("forward back left right"), DVec3::ZERO);
}

#[test]
fn bevys_angles_and_the_games_name_the_same_directions() {
    let walks = |look| Rig { look, ..Rig::on_stone(V26_2) }.stride("forward").normalize();
    assert!(walks(Look::default()).abs_diff_eq(DVec3::NEG_Z, 1e-3));
    assert!(walks(Look::from_radians(std::f32::consts::FRAC_PI_2, 0.0)).abs_diff_eq(DVec3::NEG_X, 1e-3));
    assert!(walks(Look::from_degrees(90.0, 0.0)).abs_diff_eq(DVec3::NEG_X, 1e-3));
    let up_east = dvec3(0.6, 0.8, 0.0);
    assert!(Look::toward(up_east).direction().abs_diff_eq(up_east, 1e-3));
}
