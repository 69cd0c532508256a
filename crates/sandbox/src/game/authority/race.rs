use bevy::prelude::*;

use crate::game::race::RaceRequest;

/// A request of this tick, with who asked.
#[derive(Message, Clone, Debug)]
pub(super) struct Asked(pub Entity, pub RaceRequest);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Asked>().add_systems(FixedUpdate, grant.in_set(super::Extras::Race));
}

fn grant(mut requests: MessageReader<Asked>) {
    for Asked(_, _) in requests.read() {}
}
