//! The game for one: a client and an authority in one app, over a link that can be made slow.

use std::collections::VecDeque;

use bevy::prelude::*;
use movement_plugin::ecs::TICK;
use movement_plugin::prelude::*;

use super::authority::{AuthorityPlugin, AuthoritySystems, Connection};
use super::client::{ClientPlugin, ClientSystems, ServerLink};
use super::land::LandPlugin;
use super::protocol::{ClientMessage, Mode, ServerMessage};

/// The whole game without a window: land, movement, authority, client and link.
#[derive(Clone, Debug, Default)]
pub struct OfflineGamePlugin {
    /// Chooses the terrain and the bots' whims.
    pub seed: u64,
    /// The player's at the start.
    pub mode: Mode,
    /// The first value of `ActiveProfile`, which both sides share.
    pub profile: Profile,
}

/// The round trip of the offline link. It counts in whole ticks of 50 ms.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LinkDelay {
    /// Up to [`MAX_MILLISECONDS`](Self::MAX_MILLISECONDS).
    pub milliseconds: u32,
}

impl LinkDelay {
    /// More counts as this.
    pub const MAX_MILLISECONDS: u32 = 1000;

    fn ticks(self) -> u64 {
        (f64::from(self.milliseconds.min(Self::MAX_MILLISECONDS)) / TICK.as_millis() as f64).round() as u64
    }
}

/// Messages on their way, beside the player's [`Connection`].
#[derive(Component, Default)]
struct Link {
    up: Lane<ClientMessage>,
    down: Lane<ServerMessage>,
}

/// One direction of the link. Each message has the tick on which it was sent.
struct Lane<T> {
    now: u64,
    messages: VecDeque<(u64, T)>,
}

impl<T> Default for Lane<T> {
    fn default() -> Self {
        Self { now: 0, messages: VecDeque::new() }
    }
}

impl<T> Lane<T> {
    fn tick(&mut self, sent: impl Iterator<Item = T>, delay: u64, arrived: &mut Vec<T>) {
        self.now += 1;
        self.messages.extend(sent.map(|message| (self.now, message)));
        let due = self.messages.partition_point(|(sent, _)| sent + delay <= self.now);
        arrived.extend(self.messages.drain(..due).map(|(_, message)| message));
    }
}

impl Plugin for OfflineGamePlugin {
    fn build(&self, app: &mut App) {
        let Self { seed, mode, .. } = *self;
        app.insert_resource(ActiveProfile(self.profile.clone()))
            .init_resource::<LinkDelay>()
            .add_plugins((LandPlugin { seed }, MovementPlugin::<ChunkedWorld>::default()))
            .add_plugins((AuthorityPlugin { seed, mode }, ClientPlugin))
            .add_systems(
                FixedUpdate,
                (
                    carry_up.after(ClientSystems::Send).before(AuthoritySystems::Receive),
                    carry_down.after(AuthoritySystems::Send).before(ClientSystems::Receive),
                ),
            );
        app.world_mut().spawn((Connection::new(true), Link::default()));
    }
}

fn carry_up(
    mut client: ResMut<ServerLink>,
    ends: Single<(&mut Link, &mut Connection)>,
    delay: Res<LinkDelay>,
) {
    let (mut link, mut connection) = ends.into_inner();
    link.up.tick(client.outbox.drain(..), delay.ticks() / 2, &mut connection.inbox);
}

fn carry_down(
    mut client: ResMut<ServerLink>,
    ends: Single<(&mut Link, &mut Connection)>,
    delay: Res<LinkDelay>,
) {
    let (mut link, mut connection) = ends.into_inner();
    // Both sides share the profile, and a late copy of it would undo newer tuning.
    let sent = connection.outbox.drain(..).filter(|message| !matches!(message, ServerMessage::Profile(_)));
    link.down.tick(sent, delay.ticks().div_ceil(2), &mut client.inbox);
}
