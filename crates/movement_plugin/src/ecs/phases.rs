//! The solver's phases as systems.

use bevy_ecs::prelude::*;
use bevy_ecs::query::{IterQueryData, QueryData, QueryFilter};
use bevy_ecs::system::SystemParam;
use bevy_tasks::ComputeTaskPool;

use super::character::{Progress, Scratch};
use super::pushing::{Grid, PusherId};
use super::solids::Solids;
use super::{ActiveProfile, Character, CharacterProfile};
use crate::blocks::{BlockSource, Blocks};
use crate::prediction::InputQueue;
use crate::solver::{CharacterSettings, Environment, InputLatch, MovementInput, SolidBox, Tick, TickReport};
use crate::tick::{CharacterState, Phase};

/// Below this many characters, handing work to other threads costs more than it saves.
const PARALLEL_FROM: usize = 256;

/// What a tick reads besides the world and the character.
#[derive(SystemParam)]
pub(super) struct Surroundings<'w> {
    blocks: Res<'w, Blocks>,
    active: Res<'w, ActiveProfile>,
    solids: Res<'w, Solids>,
    crowd: Res<'w, Grid>,
}

impl Surroundings<'_> {
    #[inline]
    pub fn environment<'a>(
        &'a self,
        world: &'a dyn BlockSource,
        own: Option<&'a CharacterProfile>,
    ) -> Environment<'a> {
        let mut environment = Environment::new(world, &self.blocks, own.map_or(&self.active.0, |own| &own.0));
        environment.nearby.solids = self.solids();
        environment
    }

    #[inline]
    pub fn solids(&self) -> &[SolidBox] {
        &self.solids.0
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Mover {
    state: &'static mut CharacterState,
    scratch: &'static mut Scratch,
    progress: &'static mut Progress,
    report: &'static mut TickReport,
    settings: &'static CharacterSettings,
    profile: Option<&'static CharacterProfile>,
}

impl MoverItem<'_, '_> {
    /// Only the first phase marks the components as changed, which spares the others the writes.
    #[inline(always)]
    fn run(&mut self, phase: Phase, world: &dyn BlockSource, surroundings: &Surroundings) {
        let (state, scratch) = (self.state.bypass_change_detection(), self.scratch.bypass_change_detection());
        let progress = self.progress.bypass_change_detection();
        if progress.next != Some(phase) || scratch.epoch != Some(state.epoch()) {
            return;
        }
        let mut environment = surroundings.environment(world, self.profile);
        if phase == Phase::Knockback {
            environment.nearby.push =
                surroundings.crowd.push(std::mem::replace(&mut scratch.pusher, PusherId::NONE));
        }
        let report = self.report.bypass_change_detection();
        let mut tick = Tick::new(
            &mut state.body,
            &mut scratch.memo,
            report,
            &scratch.input,
            self.settings,
            &environment,
        );
        phase.run(&mut tick, &mut state.combat);
        progress.next = phase.next();
        // In a large crowd, loading the body again would cost more than the idle phase itself.
        if let Some(next) = phase.next().filter(|next| next.is_idle(&tick, &state.combat)) {
            next.run(&mut tick, &mut state.combat);
            progress.next = next.next();
        }
    }
}

/// Bodies do not read each other in a phase, so any split over threads gives the same bits.
#[inline]
pub(super) fn for_each<D: IterQueryData, F: QueryFilter>(
    query: &mut Query<D, F>,
    run: impl Fn(D::Item<'_, '_>) + Send + Sync + Clone,
) {
    let many = query.iter().size_hint().1.is_some_and(|count| count >= PARALLEL_FROM);
    if many && ComputeTaskPool::try_get().is_some() {
        query.par_iter_mut().for_each(run);
    } else {
        query.iter_mut().for_each(run);
    }
}

/// Takes each character's input, and runs the first phase.
pub(super) fn begin<W: BlockSource + Resource>(
    world: Res<W>,
    surroundings: Surroundings,
    mut characters: Starters,
) {
    begin_in(&*world, &surroundings, &mut characters);
}

type Starters<'w, 's> = Query<
    'w,
    's,
    (Mover, &'static mut MovementInput, &'static mut InputLatch, Has<InputQueue>),
    With<Character>,
>;

fn begin_in(world: &(dyn BlockSource + Sync), surroundings: &Surroundings, characters: &mut Starters) {
    for_each(characters, |(mut mover, mut input, mut latch, queued)| {
        let (scratch, progress) =
            (mover.scratch.bypass_change_detection(), mover.progress.bypass_change_detection());
        if !std::mem::take(&mut progress.counted_down) && mover.state.hurt_timer() > 0 {
            mover.state.count_down_hurt_timer();
        }
        if !queued {
            scratch.input = latch.bypass_change_detection().take(input.bypass_change_detection());
            progress.next = Some(Phase::Knockback);
        }
        scratch.epoch = Some(mover.state.epoch());
        scratch.memo.before = mover.state.body;
        if mover.settings.enabled && progress.next.is_some() {
            mover.state.set_changed();
            mover.report.set_changed();
            mover.run(Phase::Knockback, world, surroundings);
        } else {
            (progress.next, scratch.pusher) = (None, PusherId::NONE);
            let TickReport { floor, friction, drag, .. } = *mover.report;
            *mover.report = TickReport { floor, friction, drag, ..TickReport::default() };
        }
    });
}

type Movers<'w, 's> = Query<'w, 's, Mover, With<Character>>;

macro_rules! phase_systems {
    ($($system:ident = $phase:ident),+) => {$(
        pub(super) fn $system<W: BlockSource + Resource>(world: Res<W>, surroundings: Surroundings, mut characters: Movers) {
            // Not generic, so the solver is compiled in this crate and not again in each game.
            fn run(world: &(dyn BlockSource + Sync), surroundings: &Surroundings, characters: &mut Movers) {
                for_each(characters, |mut mover| mover.run(Phase::$phase, world, surroundings));
            }
            run(&*world, &surroundings, &mut characters);
        }
    )+};
}

phase_systems!(
    sense_fluids = Fluids,
    steer = Movement,
    collide = Collision,
    settle = Effects,
    step_ledgers = Ledger
);
