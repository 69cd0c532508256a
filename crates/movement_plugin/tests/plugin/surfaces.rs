//! Floors that slide, slow or bounce, and blocks that hold a body.

use crate::rig::*;

#[test]
fn each_floor_gives_its_friction() {
    for (floor, friction) in [
        ("stone", 0.6),
        ("ice", 0.98),
        ("packed_ice", 0.98),
        ("frosted_ice", 0.98),
        ("blue_ice", 0.989),
        ("slime_block", 0.8),
    ] {
        let report = Rig::on(floor, V26_2).tick("");
        assert_eq!((report.friction, report.drag), (friction, friction * 0.91), "{floor}");
        assert_eq!(report.floor, Some(IVec3::NEG_Y));
    }
}

#[test]
fn ice_acts_through_a_slab_and_once_did_through_soul_sand() {
    let over_ice = |cover, preset| {
        Rig::on("ice", preset).set([0, 0, 0], cover).at_height(1.0).after(9, "").tick("").friction
    };
    assert_eq!(over_ice("oak_slab", V26_2), 0.98);
    assert_eq!(over_ice("soul_sand", V26_2), 0.6);
    assert_eq!(over_ice("soul_sand", V1_8_9), 0.98);
}

#[test]
fn a_body_on_a_brink_feels_the_block_that_holds_it_only_today() {
    let on_brink =
        |preset| Rig::in_void(preset).set([0, -1, 0], "ice").at(1.2, 0.0, 0.5).after(1, "").tick("").friction;
    assert_eq!((on_brink(V26_2), on_brink(V1_8_9)), (0.98, 0.6));
}

#[test]
fn take_off_has_the_floors_friction_and_landing_the_airs() {
    let mut rig = Rig::on_stone(V26_2);
    assert_eq!(rig.tick("jump").friction, 0.6);
    assert_eq!(rig.until("", |report| report.landed.map(|_| report.drag)), 0.91);
}

#[test]
fn slime_rebounds_lower_each_time_and_settles() {
    for preset in [V26_2, V1_21_11, V1_8_9] {
        let path = Rig::on("slime_block", preset).at_height(5.0).run(300, "");
        let is_peak = |three: &&[DVec3]| three[0].y < three[1].y && three[1].y >= three[2].y;
        let peaks: Vec<f64> = path.windows(3).filter(is_peak).map(|three| three[1].y).collect();
        assert!(peaks.len() > 4 && peaks[0] > 2.5 && peaks[0] < 5.0, "{preset}: {peaks:?}");
        assert!(peaks[..5].is_sorted_by(|higher, lower| higher > lower));
        assert!(path[280..].iter().all(|feet| feet.y < 0.01), "{preset}");
    }
}

#[test]
fn sneaking_cancels_a_bounce() {
    let mut rig = Rig::on("slime_block", V26_2).at_height(5.0);
    assert!(!rig.until("sneak", |report| report.landed.map(|_| report.bounced)));
    assert_eq!(rig.apex(10, "sneak"), 0.0);
}

#[test]
fn a_bed_bounces_by_its_eras_rule() {
    let rebound = |preset| {
        let rig = Rig::on_stone(preset).set([0, 0, 0], "red_bed").at_height(0.8125).moving(0.0, -1.0, 0.0);
        rig.after(1, "").velocity().y / wide(0.98) + 0.08
    };
    let quarter_done = (0.25 * 0.08 + 1.0) * (1.0 + 0.25 * (wide(0.98) - 1.0)) * 0.75;
    assert_abs_diff_eq!(rebound(V26_2), quarter_done, epsilon = 1e-12);
    assert_abs_diff_eq!(rebound(V1_21_11), wide(0.66), epsilon = 1e-12);
    assert_abs_diff_eq!(rebound(V1_8_9), 0.0, epsilon = 1e-12);
}

#[test]
fn honey_slows_a_walk_and_halves_a_jump() {
    let rig = Rig::on("honey_block", V26_2).after(5, "");
    assert_abs_diff_eq!(rig.clone().steady("forward").z, 0.125383837, epsilon = 1e-9);
    assert_abs_diff_eq!(rig.clone().stride("jump").y, wide(0.21), epsilon = 1e-12);
}

#[test]
fn a_body_slides_down_the_side_of_honey_unhurt() {
    let wall = Rig::on_stone(V26_2).fill([0, 0, 1], [0, 20, 1], "honey_block");
    let mut rig = wall.at(0.5, 15.0, 0.75).after(20, "forward");
    assert_eq!(rig.velocity().y, (-0.05 - 0.08) * wide(0.98));
    assert_eq!(rig.until("forward", |report| report.landed).damage, 0.0);
}

#[test]
fn old_soul_sand_slows_once_for_each_cell_touched() {
    let kept = |x| {
        let rig = Rig::on("soul_sand", V1_8_9).at(x, -0.125, 0.5).moving(0.0, -0.1, 0.1);
        rig.after(1, "").velocity().z / (0.1 * wide(0.54600006))
    };
    assert_abs_diff_eq!(kept(0.5), 0.4, epsilon = 1e-12);
    assert_abs_diff_eq!(kept(1.0), 0.16, epsilon = 1e-12);
}

#[test]
fn sticky_blocks_scale_the_next_move_and_stop_the_body() {
    let stuck = |rig: Rig| rig.at_height(10.0).after(1, "").moving(0.1, -0.1, 0.0).stride("") / 0.1;
    for (rig, level, vertical) in [
        (Rig::under("cobweb", V26_2), 0.25, 0.05),
        (Rig::under("cobweb", V1_7_10), 0.25, 0.05),
        (Rig::under("cobweb", V26_2).effect(Effect::Weaving, 1), 0.5, 0.25),
        (Rig::under("sweet_berry_bush", V26_2), 0.8, 0.75),
        (Rig::under("powder_snow", V26_2), 0.9, 1.5),
    ] {
        assert!(stuck(rig).abs_diff_eq(dvec3(wide(level), -wide(vertical), 0.0), 1e-12), "{level}");
    }
}

#[test]
fn a_fast_body_is_caught_by_a_cobweb_that_it_passed_within_the_tick() {
    let second_move = |preset| {
        let rig = Rig::in_void(preset).set([0, -3, 0], "cobweb").moving(0.0, -8.0, 0.0);
        rig.after(1, "").stride("").y
    };
    assert!(second_move(V26_2) > -0.4 && second_move(V1_8_9) < -7.0);
}

fn on_powder_snow() -> Rig {
    Rig::on_stone(V26_2).fill([-1, 0, -1], [1, 3, 30], "powder_snow").at_height(4.0)
}

#[test]
fn leather_boots_walk_on_powder_snow_sink_by_sneaking_and_climb_out() {
    assert_eq!(on_powder_snow().after(60, "").position().y, 0.0);
    let booted = on_powder_snow().with(|settings| settings.leather_boots = true).after(20, "forward");
    assert_eq!(booted.position().y, 4.0);
    let sunk = booted.after(60, "sneak");
    assert_eq!(sunk.position().y, 0.0);
    assert_eq!(sunk.after(30, "jump").after(20, "").position().y, 4.0);
}

#[test]
fn a_long_fall_is_stopped_by_the_top_layer_of_powder_snow() {
    let mut rig = on_powder_snow().at_height(14.0);
    assert_eq!(rig.until("", |report| report.landed).damage, 0.0);
    assert_abs_diff_eq!(rig.position().y, 3.0 + wide(0.9), epsilon = 1e-12);
}

#[test]
fn snow_first_slows_two_ticks_after_it_is_touched_and_at_most_by_half() {
    let mut rig = on_powder_snow().at_height(0.0).after(1, "");
    let share = |rig: &mut Rig| rig.stride("forward").z / (0.098 * 0.9);
    assert_abs_diff_eq!(share(&mut rig), 1.0, epsilon = 1e-6);
    assert_abs_diff_eq!(share(&mut rig), 1.0 - 0.5 / 140.0, epsilon = 1e-6);
    assert_abs_diff_eq!(share(&mut rig.after(150, "")), 0.5, epsilon = 1e-6);
    let booted = on_powder_snow().at_height(0.0).with(|settings| settings.leather_boots = true);
    assert_abs_diff_eq!(share(&mut booted.after(150, "")), 1.0, epsilon = 1e-6);
}
