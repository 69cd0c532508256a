//! The side of the game that decides.

use bevy::prelude::*;
use movement_plugin::prelude::MovementSystems;

use super::protocol::{ClientMessage, Mode, ServerMessage};

/// The authority.
pub struct AuthorityPlugin {
    /// Chooses the bots' whims.
    pub seed: u64,
    /// Of each player who joins.
    pub mode: Mode,
}

/// The authority's two steps in `FixedUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AuthoritySystems {
    /// Empties the inboxes.
    Receive,
    /// Fills the outboxes.
    Send,
}

/// The authority's end of a connection.
#[derive(Component, Debug)]
pub struct Connection {
    pub inbox: Vec<ClientMessage>,
    pub outbox: Vec<ServerMessage>,
    pub may_tune: bool,
}

impl Connection {
    pub fn new(may_tune: bool) -> Self {
        Self { inbox: Vec::new(), outbox: Vec::new(), may_tune }
    }
}

impl Plugin for AuthorityPlugin {
    fn build(&self, app: &mut App) {
        app.configure_sets(
            FixedUpdate,
            (
                AuthoritySystems::Receive.in_set(MovementSystems::Input),
                AuthoritySystems::Send.after(MovementSystems::Ledger),
            ),
        );
    }
}
