//! Edits, and changes of world.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use movement_plugin::blocks::WorldError;
use movement_plugin::prelude::*;

use crate::game::land::*;

const FAR: IVec3 = IVec3::new(1000, 150, -1000);

fn app() -> (App, Entity) {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), LandPlugin { seed: 1 }));
    let loader = app.world_mut().spawn(ChunkLoader { radius: 0 }).id();
    (app, loader)
}

fn set(app: &mut App, cell: IVec3, block: BlockId) -> Result<BlockId, WorldError> {
    app.world_mut().run_system_once(move |mut editor: BlockEditor| editor.set(cell, block)).unwrap()
}

fn visit(app: &mut App, loader: Entity, cell: IVec3) -> BlockId {
    app.world_mut().entity_mut(loader).insert(Transform::from_translation(cell.as_vec3()));
    loop {
        app.update();
        if let Some(block) = app.world().resource::<ChunkedWorld>().block(cell) {
            return block;
        }
    }
}

fn drain<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

#[test]
fn an_edit_is_announced_once_and_outlasts_its_chunk() {
    let (mut app, loader) = app();
    visit(&mut app, loader, FAR);
    drain::<ChunkChanged>(&mut app);
    assert_eq!(set(&mut app, FAR, BlockId::STONE), Ok(BlockId::AIR));
    assert_eq!(set(&mut app, FAR, BlockId::STONE), Ok(BlockId::STONE));
    assert_eq!(set(&mut app, FAR.with_y(5000), BlockId::STONE), Err(WorldError::Height(5000)));
    assert_eq!(drain::<BlockChanged>(&mut app), [BlockChanged { cell: FAR, block: BlockId::STONE }]);
    assert_eq!(drain::<ChunkChanged>(&mut app).len(), 1);

    visit(&mut app, loader, -FAR);
    assert_eq!(app.world().resource::<ChunkedWorld>().block(FAR), None);
    assert_eq!(visit(&mut app, loader, FAR), BlockId::STONE);
}

#[test]
fn an_edit_reaches_a_chunk_that_is_on_its_way() {
    let (mut app, loader) = app();
    app.world_mut().entity_mut(loader).insert(Transform::from_translation(FAR.as_vec3()));
    app.update();
    assert_eq!(set(&mut app, FAR, BlockId::WATER), Ok(BlockId::AIR));
    assert_eq!(visit(&mut app, loader, FAR), BlockId::WATER);
}

#[test]
fn nothing_of_the_old_world_is_left_in_a_new_one() {
    let (mut app, loader) = app();
    let bedrock = FAR.with_y(WORLD_FLOOR);
    app.insert_resource(ActiveProfile(Profile::default()));
    app.world_mut().entity_mut(loader).insert(Transform::from_translation(FAR.as_vec3()));
    app.update();

    let mut land = Land::air("Empty");
    land.profile = Some(Profile::new(Preset::V1_8_9));
    app.world_mut().write_message(ChangeWorld(land));
    app.update();
    assert_eq!(drain::<WorldChanged>(&mut app).len(), 1);
    assert_eq!(drain::<ChunkChanged>(&mut app).len(), 9);
    assert_eq!(app.world().resource::<ActiveProfile>().0.preset(), Preset::V1_8_9);
    let ground = app.world().resource::<TrainingGround>();
    assert!(ground.signs.is_empty() && ground.platforms.is_empty() && ground.bot_posts.is_empty());
    assert_eq!(visit(&mut app, loader, bedrock), BlockId::AIR);
}
