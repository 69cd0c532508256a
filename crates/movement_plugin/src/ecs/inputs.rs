//! Where each character's input for a tick comes from.

use bevy_ecs::prelude::*;

use super::character::{Progress, Scratch};
use super::events::for_each_event;
use super::phases::Surroundings;
use super::{Character, CharacterProfile, MovementEvent};
use crate::blocks::BlockSource;
use crate::prediction::InputQueue;
use crate::solver::{CharacterSettings, InputLatch, MovementInput, SolidBox};
use crate::tick::{CharacterState, Phase, step};

pub(super) fn latch_frame(
    mut characters: Query<(&mut MovementInput, &mut InputLatch), Changed<MovementInput>>,
) {
    for (mut input, mut latch) in &mut characters {
        latch.observe(input.bypass_change_detection());
    }
}

/// Steps through a burst of queued inputs, and leaves the last for the phase systems.
pub(super) fn take_queued<W: BlockSource + Resource>(
    world: Res<W>,
    surroundings: Surroundings,
    mut characters: Query<
        (
            Entity,
            &mut InputQueue,
            &mut CharacterState,
            &mut Scratch,
            &mut Progress,
            &CharacterSettings,
            Option<&CharacterProfile>,
        ),
        With<Character>,
    >,
    mut events: MessageWriter<MovementEvent>,
    mut earlier_solids: Local<Vec<SolidBox>>,
) {
    // Platforms move once a tick, so the extra steps see them at rest where they were.
    earlier_solids.clear();
    earlier_solids.extend(
        surroundings.solids().iter().map(|solid| SolidBox::new(solid.bounds.shifted(-solid.displacement))),
    );
    for (entity, mut queue, mut state, mut scratch, mut progress, settings, profile) in &mut characters {
        let mut environment = surroundings.environment(&*world, profile);
        environment.nearby.solids = &earlier_solids;
        let last = queue.catch_up(&mut state, |state, input| {
            let report = step(state, input, settings, &environment);
            for_each_event(entity, &report, state, |event| {
                events.write(event);
            });
            report
        });
        (progress.next, scratch.input) = (last.map(|_| Phase::Knockback), last.unwrap_or_default());
    }
}
