//! What an era does with a mechanic that it lacks, and changing era in mid-run.

use crate::rig::*;

fn wander(mut rig: Rig) -> Vec<DVec3> {
    ["forward sprint jump", "forward sneak", "forward"].iter().flat_map(|names| rig.run(20, names)).collect()
}

#[test]
fn the_old_versions_ignore_later_effects_enchantments_and_attributes() {
    for preset in [V1_8_9, V1_7_10] {
        for rig in [Rig::on("soul_sand", preset), Rig::under("water", preset), Rig::under("cobweb", preset)] {
            let mut equipped = rig.clone().with(|settings| settings.elytra = true);
            for effect in [Effect::Levitation, Effect::SlowFalling, Effect::DolphinsGrace, Effect::Weaving] {
                equipped = equipped.effect(effect, 1);
            }
            equipped = equipped.enchanted(Enchantment::SoulSpeed, 3).enchanted(Enchantment::SwiftSneak, 3);
            for &attribute in Attribute::ALL {
                if !matches!(attribute, Attribute::MovementSpeed | Attribute::FlyingSpeed) {
                    equipped = equipped.attribute(attribute, 0.5);
                }
            }
            assert_eq!(wander(equipped), wander(rig));
        }
    }
}

#[test]
fn only_26_2_has_the_surface_attributes() {
    for attribute in [Attribute::FrictionModifier, Attribute::AirDragModifier, Attribute::Bounciness] {
        let dropped = |rig: Rig| rig.at_height(3.0).run(30, "forward");
        let changes = |preset| {
            dropped(Rig::on_stone(preset).attribute(attribute, 0.5)) != dropped(Rig::on_stone(preset))
        };
        assert!(changes(V26_2) && !changes(V1_21_11), "{attribute}");
    }
}

#[test]
fn the_old_versions_have_one_pose() {
    for rig in [
        Rig::on_stone(V1_8_9).after(5, "sneak"),
        Rig::under("water", V1_8_9).after(9, "forward sprint"),
        Rig::in_void(V1_8_9).gliding(),
    ] {
        assert_eq!(rig.body().pose(), Pose::Standing);
    }
}

#[test]
fn later_blocks_keep_only_what_the_old_rules_can_express() {
    let same = |block, stand_in| wander(Rig::under(block, V1_8_9)) == wander(Rig::under(stand_in, V1_8_9));
    assert!(same("bubble_column[drag=false]", "water"));
    assert!(same("twisting_vines", "air"));
    let honey = Rig::on("honey_block", V1_8_9).after(5, "");
    assert_abs_diff_eq!(honey.clone().stride("jump").y, wide(0.42), epsilon = 1e-12);
    assert!(honey.steady("forward").z < 0.13);
    assert!(Rig::under("sweet_berry_bush", V1_8_9).steady("forward").z < 0.08);
}

#[test]
fn version_1_7_10_has_no_bounce_no_depth_strider_and_no_sprint_flight() {
    let mut dropped = Rig::on("slime_block", V1_7_10).at_height(5.0);
    dropped.until("", |report| report.landed);
    assert_eq!(dropped.apex(10, ""), 0.0);
    let diver = Rig::under("water", V1_7_10);
    assert_eq!(wander(diver.clone().enchanted(Enchantment::DepthStrider, 3)), wander(diver));
    let flier = Rig::in_void(V1_7_10).flying();
    assert_eq!(flier.clone().steady("forward sprint"), flier.clone().steady("forward"));
    assert_abs_diff_eq!(flier.steady("jump").y, 0.375, epsilon = 1e-12);
}

#[test]
fn shapes_follow_the_era() {
    for (block, today, once) in
        [("lily_pad", 0.09375, 0.015625), ("farmland", 0.9375, 1.0), ("cauldron", 0.25, 0.3125)]
    {
        let rests_at =
            |preset| Rig::on_stone(preset).set([0, 0, 0], block).at_height(2.0).after(15, "").position().y;
        assert_eq!((rests_at(V26_2), rests_at(V1_8_9)), (today, once), "{block}");
    }
}

#[test]
fn a_new_preset_acts_on_the_next_tick() {
    let mut rig = Rig::on_stone(V26_2).after(5, "sneak");
    rig.profile = Profile::new(V1_8_9);
    assert_eq!(rig.apex(11, "jump sneak"), 1.2491870787446813);
    assert_eq!(rig.body().pose(), Pose::Standing);

    let mut glider = Rig::in_void(V26_2).gliding();
    glider.profile = Profile::new(V1_7_10);
    assert!(!glider.after(1, "").body().is_gliding());
}

#[test]
fn a_change_of_preset_never_lets_a_body_through_the_wall_or_floor_that_it_touches() {
    let start = (0.3..0.6_f64, 0.0..0.9_f64, 1..6_usize);
    check(150, (start, presets(), presets()), |((z, y, ticks), first, second)| {
        let room = Rig::in_void(first).fill([0, -2, -1], [0, -2, 2], "stone");
        let mut rig = room.fill([0, -1, 1], [0, 3, 1], "glass").at(0.5, -y, -z).moving(0.0, -1.0, 2.0);
        rig.run(ticks, "forward");
        rig.profile = Profile::new(second);
        let end = rig.after(10, "forward").position();
        assert!(end.y > -1.001 && end.z < 0.701, "from {first} to {second}: {end}");
    });
}
