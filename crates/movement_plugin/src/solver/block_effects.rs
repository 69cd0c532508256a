//! What blocks do to a body that touches them.

use bevy_math::{IVec3, Vec3, Vec3Swizzles};

use super::body::Frost;
use super::touched_cells::{Touch, for_each_touch};
use super::{Effect, Tick};
use crate::blocks::{Aabb, Block, BlockId, Bubbles, Cells, Yielding};
use crate::profile::Bounce;

/// The ticks in powder snow after which freezing slows no further.
const FROZEN_THROUGH: u8 = 140;

impl<const PLAIN: bool> Tick<'_, PLAIN> {
    /// Runs after gravity and drag, so it shapes the next tick's motion.
    #[inline(always)]
    pub(super) fn apply_block_effects(&mut self) {
        self.body.frost.touched_snow = false;
        if self.is_spectator() || !self.rules().swept_block_effects {
            return;
        }
        self.slow_walk();
        let (end, displacement) = (self.body.bounds, self.body.position - self.memo.before.position);
        if !PLAIN && self.may_touch_effects(&end.stretched(-displacement)) {
            for_each_touch(end, displacement, self.axis_order(), |touch| self.apply_touch(&touch));
        }
    }

    fn may_touch_effects(&self, swept: &Aabb) -> bool {
        let survey = &self.memo.survey;
        let acts = |cell| self.block(cell).acts_on_touch();
        survey
            .mask(Cells::touching(swept))
            .is_none_or(|mask| survey.cells(mask & survey.irregular()).any(acts))
    }

    /// The old form, which runs within the move.
    pub(super) fn apply_effects_of_final_cells(&mut self) {
        if self.rules().bounce != Bounce::Never && !self.body.flying {
            self.slow_walk();
        }
        for cell in Cells::touching(&self.body.bounds.shrunk(0.001)).iter() {
            let block = self.surface(cell);
            if block.speed_factor != 1.0 {
                // The old constant is the f64 nearest to the decimal, not a widened f32.
                self.body.scale_level_velocity((f64::from(block.speed_factor) * 1e6).round() / 1e6);
            }
            if let Some(multiplier) = block.sticky {
                self.stick(multiplier);
            }
        }
    }

    #[inline(always)]
    fn slow_walk(&mut self) {
        let speed = self.body.velocity.y.abs();
        if self.landing_block().slows_walking && self.body.on_ground && !self.input.sneak && speed < 0.1 {
            self.body.scale_level_velocity(0.4 + speed * 0.2);
        }
    }

    fn apply_touch(&mut self, touch: &Touch) {
        let block = self.surface(touch.cell);
        if block.quirks.yielding == Yielding::PowderSnow {
            self.touch_powder_snow(block, touch);
        } else if let Some(multiplier) = block.sticky {
            self.stick(block.quirks.woven.filter(|_| self.effect(Effect::Weaving) > 0).unwrap_or(multiplier));
        }
        if block.wall_slide {
            self.slide_down(touch.cell);
        }
        if let Some(bubbles) = block.bubbles.filter(|_| touch.thorough && !self.body.flying) {
            self.ride_bubbles(bubbles, touch.cell);
        }
    }

    fn stick(&mut self, multiplier: Vec3) {
        if !self.body.flying {
            (self.body.stuck, self.body.fall_distance) = (multiplier, 0.0);
        }
    }

    fn touch_powder_snow(&mut self, block: &Block, touch: &Touch) {
        let shape = self.shape(block, touch.cell);
        let swept = touch.swept.shifted(-touch.cell.as_dvec3());
        if !shape.is_empty() && !shape.iter().any(|bounds| bounds.overlaps(&swept)) {
            return;
        }
        self.body.frost.touched_snow = true;
        if let Some(multiplier) =
            block.sticky.filter(|_| self.feet_block().quirks.yielding == Yielding::PowderSnow)
        {
            self.stick(multiplier);
        }
    }

    fn slide_down(&mut self, cell: IVec3) {
        let body = &mut *self.body;
        let drag = f64::from(0.98_f32);
        let speed_before_gravity = body.velocity.y / drag + 0.08;
        let from_centre = (cell.as_dvec3() + 0.5 - body.position).xz().abs().max_element();
        let beside = from_centre + 1e-7 > 0.4375 + f64::from(body.size.x / 2.0);
        let below_top = body.position.y <= f64::from(cell.y) + 0.9375 - 1e-7;
        if body.on_ground || !beside || !below_top || speed_before_gravity >= -0.08 {
            return;
        }
        if speed_before_gravity < -0.13 {
            body.scale_level_velocity(-0.05 / speed_before_gravity);
        }
        (body.velocity.y, body.fall_distance) = ((-0.05 - 0.08) * drag, 0.0);
    }

    fn ride_bubbles(&mut self, bubbles: Bubbles, cell: IVec3) {
        let above = self.block(cell + IVec3::Y);
        let at_surface = above.boxes.is_empty() && above.fluid.is_none();
        let speed = self.body.velocity.y;
        self.body.velocity.y = match (bubbles, at_surface) {
            (Bubbles::Up, false) => (speed + 0.06).min(0.7),
            (Bubbles::Up, true) => (speed + 0.1).min(1.8),
            (Bubbles::Down, false) => (speed - 0.03).max(-0.3),
            (Bubbles::Down, true) => (speed - 0.03).max(-0.9),
        };
        if !at_surface {
            self.body.fall_distance = 0.0;
        }
    }

    /// Snow touched in one tick first slows the tick after the next.
    #[inline(always)]
    pub(super) fn update_frost(&mut self) {
        let mut frost = self.body.frost;
        if frost == Frost::default() {
            return;
        }
        frost.ticks = match frost.touched_snow && !self.settings.leather_boots {
            true => frost.ticks.saturating_add(1).min(FROZEN_THROUGH),
            false => frost.ticks.saturating_sub(2),
        };
        frost.slowing = frost.reported;
        let over_something = || self.environment.world.block(self.landing_cell()) != Some(BlockId::AIR);
        frost.reported = if frost.ticks > 0 && over_something() { frost.ticks } else { 0 };
        self.body.frost = frost;
    }
}
