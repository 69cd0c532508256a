//! When a tick may take the solver's plain form, and what that form then takes for granted.
//!
//! A plain tick is the commonest kind: a character of the player's size with no effect, enchantment
//! or attribute, under the current rules, among air and plain cubes, and slow enough that every
//! question falls within the survey's window. Both forms give the same bits.

use bevy_math::{DVec3, IVec3, Vec3};

use super::body::Support;
use super::{MAX_COORDINATE, SolidBox, Tick};
use crate::blocks::{Aabb, FluidKind, Survey};
use crate::profile::Rules;

/// With these speeds and this step, no box that the solver tests leaves the window.
const MAX_SPEED: DVec3 = DVec3::new(0.9, 1.9, 0.9);
const MAX_STEP: f32 = 1.0;

impl Tick<'_> {
    #[inline(always)]
    pub(super) fn begins_plain(&self) -> bool {
        let (survey, body, solids) = (&self.memo.survey, &*self.body, self.environment.nearby.solids);
        let may_matter = |solid: &SolidBox| {
            let window = Aabb::new(survey.origin.as_dvec3(), (survey.origin + Survey::SIZE).as_dvec3());
            solid.bounds.stretched(-solid.displacement).overlaps(&window)
        };
        survey.detailed == 0
            && self.profile.rules.current
            && self.profile.movement.step_height <= MAX_STEP
            && self.settings.is_plain()
            && body.stuck == Vec3::ZERO
            && body.position.abs().element_sum() < MAX_COORDINATE - 2.0
            && !matches!(body.support, Support::Cell(cell) if survey.bit(cell).is_none())
            && (solids.is_empty() || !solids.iter().any(may_matter))
    }

    #[inline(always)]
    pub(super) fn stays_plain(&self) -> bool {
        let speed = self.body.velocity.abs();
        speed.x <= MAX_SPEED.x && speed.y <= MAX_SPEED.y && speed.z <= MAX_SPEED.z
    }
}

impl<'a, const PLAIN: bool> Tick<'a, PLAIN> {
    #[inline(always)]
    pub(super) fn in_form<const OTHER: bool>(&mut self) -> Tick<'_, OTHER> {
        let Self { body, memo, report, input, settings, profile, environment } = self;
        Tick { body, memo, report, input, settings, profile, environment }
    }

    /// Runs rare code out of line, on a copy of the references, so that the common path can keep
    /// its own in registers.
    #[inline(always)]
    pub(crate) fn aside<T>(&mut self, run: impl FnOnce(&mut Tick<PLAIN>) -> T) -> T {
        #[inline(never)]
        fn call<const PLAIN: bool, T>(tick: &mut Tick<PLAIN>, run: impl FnOnce(&mut Tick<PLAIN>) -> T) -> T {
            run(tick)
        }
        call(&mut self.in_form(), run)
    }

    #[inline(always)]
    pub(super) fn rules(&self) -> &'a Rules {
        if PLAIN { &Rules::V26_2 } else { &self.profile.rules }
    }

    /// The cube directly under the middle of a body that stands exactly on it. No other can hold
    /// the body higher or be nearer to it.
    #[inline(always)]
    pub(super) fn cube_underfoot(&self) -> Option<IVec3> {
        let (position, survey) = (self.body.position, &self.memo.survey);
        if !PLAIN {
            return None;
        }
        let cell = self.feet_cell() - IVec3::Y;
        let offset = position - cell.as_dvec3();
        let centred = (offset.x < 0.999) & (offset.z < 0.999) & (position.y == f64::from(cell.y + 1));
        let solid = survey.bit(cell).is_some_and(|bit| survey.filled >> bit & 1 != 0);
        (centred & solid).then_some(cell)
    }

    #[inline(always)]
    pub(super) fn is_spectator(&self) -> bool {
        !PLAIN && self.settings.spectator
    }

    #[inline(always)]
    pub(super) fn is_in(&self, kind: FluidKind) -> bool {
        !PLAIN && self.body.is_in(kind)
    }
}
