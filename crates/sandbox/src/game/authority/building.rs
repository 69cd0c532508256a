use bevy::prelude::*;

use crate::game::building::BuildRequest;

/// A request of this tick, with who asked.
#[derive(Message, Clone, Debug)]
pub(super) struct Asked(pub Entity, pub BuildRequest);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Asked>().add_systems(FixedUpdate, grant.in_set(super::Extras::Build));
}

fn grant(mut requests: MessageReader<Asked>) {
    for Asked(_, _) in requests.read() {}
}
