//! Your own world and your own blocks. The world is a row of tiles in a `Vec`; the blocks are
//! one made in code, one read from RON and two vanilla ones. A character is dropped on each.
//!
//! `cargo run --example own_world`

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use movement_plugin::prelude::*;

const BLOCK_FILE: &str = r#"(
    version: 1,
    blocks: { "my_game:cushion": (fall_damage: 0.0, speed_factor: 0.5) },
)"#;

/// The floor's blocks along x, from the origin. Any storage will do that can answer for one cell.
#[derive(Resource)]
struct Tiles(Vec<BlockId>);

impl BlockSource for Tiles {
    fn block(&self, cell: IVec3) -> Option<BlockId> {
        let on_row = cell.y == -1 && cell.z == 0;
        let tile = usize::try_from(cell.x).ok().and_then(|x| self.0.get(x)).filter(|_| on_row);
        // Outside the row is air. `None` would mean "not loaded yet", and a body would wait for it.
        Some(tile.copied().unwrap_or(BlockId::AIR))
    }
}

fn main() -> Result {
    let mut blocks = Blocks::vanilla();
    let mut trampoline = Block::cube();
    trampoline.restitution = 0.5;
    trampoline.fall_damage = 0.0;
    blocks.register("my_game:trampoline", trampoline)?;
    blocks.register_ron(BLOCK_FILE)?;

    let names = ["stone", "hay_block", "my_game:cushion", "my_game:trampoline"];
    let tiles = Tiles(names.iter().map(|name| blocks.id(name)).collect::<Result<_, _>>()?);

    let mut app = App::new();
    app.add_plugins((MinimalPlugins, MovementPlugin::<Tiles>::default()))
        .insert_resource(blocks)
        .insert_resource(tiles)
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1)) // One tick for each update.
        .add_systems(Update, report);
    for (x, name) in names.into_iter().enumerate() {
        app.world_mut().spawn((Character, Transform::from_xyz(x as f32 + 0.5, 12.0, 0.5), Name::new(name)));
    }
    for _ in 0..40 {
        app.update();
    }
    Ok(())
}

fn report(mut events: MessageReader<MovementEvent>, names: Query<&Name>) -> Result {
    for event in events.read() {
        let block = names.get(event.entity)?;
        match event.kind {
            MovementEventKind::Landed(fall) => {
                println!("{block}: fell {:.1} blocks, for {} damage", fall.distance, fall.damage);
            }
            MovementEventKind::Bounced => println!("{block}: bounced"),
            _ => {}
        }
    }
    Ok(())
}
