//! The moving platforms, placed by the tick as the client places them.

use bevy::prelude::*;
use movement_plugin::prelude::{MovementClock, SolidBox};

use crate::game::land::{PlatformPath, TrainingGround};

#[derive(Component)]
pub(super) struct Shuttle(PlatformPath);

pub(super) fn spawn(ground: Res<TrainingGround>, mut commands: Commands) {
    for path in &ground.platforms {
        commands.spawn((Shuttle(path.clone()), path.solid(0)));
    }
}

pub(super) fn place(clock: Res<MovementClock>, mut platforms: Query<(&Shuttle, &mut SolidBox)>) {
    for (Shuttle(path), mut solid) in &mut platforms {
        *solid = path.solid(clock.tick());
    }
}
