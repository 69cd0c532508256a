//! A game's own blocks, and the errors of naming and setting blocks.

use movement_plugin::blocks::{BlockError, Friction, WorldError, raycast};

use crate::rig::*;

const FILE: &str = r#"(
    // Blocks for a test.
    version: 1,
    blocks: {
        "test:glaze": (friction: Fixed(0.98)),
        "test:rope": (boxes: [], climbable: true),
        "test:ledge": (boxes: [(min: (0.0, 0.0, 0.0), max: (1.0, 0.3, 1.0))]),
    },
)"#;

fn with_file(text: &str) -> Rig {
    let mut rig = Rig::on_stone(V26_2);
    rig.blocks.register_ron(text).unwrap();
    rig
}

#[test]
fn a_block_made_in_code_moves_a_body_as_its_vanilla_twin_does() {
    let mut twin = Block::cube();
    (twin.friction, twin.restitution, twin.slows_walking) = (Friction::Slime, 1.0, true);
    let mut rig = Rig::in_void(V26_2).at_height(4.0);
    rig.blocks.register("test:jelly", twin).unwrap();
    let on = |floor| rig.clone().fill([0, -1, 0], [0, -1, 30], floor).run(100, "forward");
    assert_eq!(on("test:jelly"), on("slime_block"));
}

#[test]
fn blocks_from_ron_mix_with_vanilla_ones_however_the_file_was_saved() {
    for text in [FILE.to_owned(), format!("\u{feff}{}", FILE.replace('\n', "\r\n"))] {
        let rig = with_file(&text);
        let glazed = rig.clone().fill([0, -1, 0], [0, -1, 20], "test:glaze").run(40, "forward");
        assert_eq!(glazed, Rig::on("ice", V26_2).run(40, "forward"));
        assert!(rig.clone().fill([0, 0, 0], [0, 9, 0], "test:rope").apex(40, "jump") > 4.0);
        let stepped = rig.fill([0, 0, 2], [0, 0, 9], "test:ledge").after(20, "forward");
        assert_abs_diff_eq!(stepped.position().y, 0.3, epsilon = 1e-7);
    }
}

#[test]
fn a_bad_file_names_its_fault_and_adds_nothing() {
    for (good, bad, parts) in [
        ("Fixed(0.98)", "Fixed(2.0)", &["test:glaze", "friction", "0.05 to 1"][..]),
        ("Fixed(0.98)", "Fixed(NaN)", &["test:glaze", "friction"]),
        ("0.3", "3.0", &["test:ledge", "boxes"]),
        ("climbable", "climable", &["climable", "climbable"]),
        ("version: 1", "version: 2", &["version", "2"]),
        ("test:rope", "Rope", &["Rope", "my_game:my_block"]),
        ("test:rope", "minecraft:stone", &["minecraft:stone", "exists already"]),
        ("test:rope", "test:glaze", &["test:glaze", "exists already"]),
    ] {
        let mut blocks = Blocks::vanilla();
        assert_mentions(blocks.register_ron(&FILE.replace(good, bad)).expect_err(bad), parts);
        assert_eq!(blocks.ids().len(), Blocks::vanilla().ids().len());
    }
}

#[test]
fn a_wrong_name_property_or_value_suggests_the_nearest() {
    let blocks = Blocks::vanilla();
    assert_mentions(blocks.id("slime_blok").unwrap_err(), &["slime_blok", "`minecraft:slime_block`?"]);
    assert_mentions(blocks.id("oak_stairs[facng=east]").unwrap_err(), &["facng", "`facing`?"]);
    assert_mentions(blocks.id("oak_stairs[facing=easst]").unwrap_err(), &["easst", "`east`?"]);
    assert!(matches!(blocks.id("oak_stairs[facing"), Err(BlockError::Malformed(_))));
}

#[test]
fn a_fill_that_cannot_be_done_sets_nothing() {
    let mut world = ChunkedWorld::default();
    let vast = world.fill(IVec3::MIN, IVec3::MAX, BlockId::STONE);
    assert!(matches!(vast, Err(WorldError::FillTooLarge(_))));
    assert_eq!(world.fill(IVec3::ZERO, IVec3::Y * 2048, BlockId::STONE), Err(WorldError::Height(2048)));
    assert_eq!(world.chunks().count(), 0);
    assert_eq!(
        ChunkedWorld::streaming().set(IVec3::ZERO, BlockId::STONE),
        Err(WorldError::Unloaded(IVec3::ZERO))
    );
}

#[test]
fn a_ray_meets_a_blocks_real_shape() {
    let rig = Rig::on_stone(V26_2).set([0, 0, 3], "oak_slab").set([0, 0, 2], "water");
    let level_ray = |y| raycast(&rig.world, &rig.blocks, dvec3(0.5, y, 0.5), dvec3(0.5, y, 8.5));
    let met = level_ray(0.25).unwrap();
    assert_eq!((met.point, met.normal, met.cell), (dvec3(0.5, 0.25, 3.0), IVec3::NEG_Z, IVec3::new(0, 0, 3)));
    assert_eq!(level_ray(0.75), None);
    assert_eq!(level_ray(0.0).unwrap().cell, met.cell);
}
