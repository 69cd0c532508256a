//! The elytra and its rockets.

use bevy_math::{Vec3, Vec3Swizzles};

use super::trig::{RADIANS_PER_DEGREE, sin_cos};
use super::{Effect, Tick};
use crate::blocks::FluidKind;

const DRAG: Vec3 = Vec3::new(0.99, 0.98, 0.99);

impl<const PLAIN: bool> Tick<'_, PLAIN> {
    #[inline(always)]
    pub(super) fn update_glide(&mut self, toggled_flight: bool) {
        let able = self.settings.elytra
            && self.rules().poses
            && !self.body.flying
            && self.effect(Effect::Levitation) == 0;
        let fresh = self.input.jump && !self.memo.before.held.jump && !toggled_flight;
        let opens = || fresh && !self.body.on_ground && !self.is_in(FluidKind::Water) && !self.is_climbing();
        self.body.gliding = able && (self.body.gliding || opens());
    }

    /// A glide has its gravity and drag before the move. Returns the level speed before them.
    pub(super) fn begin_glide(&mut self) -> f64 {
        let look = self.body.look.vector(self.rules());
        let pitch = self.body.look.pitch_degrees() * RADIANS_PER_DEGREE;
        let (heading, reach) = (look.with_y(0.0), look.xz().length());
        let cosine = libm::cos(pitch.into());
        let lift = cosine * cosine;
        let mut velocity = self.body.velocity;
        let speed = velocity.xz().length();

        velocity.y += self.gravity() * (-1.0 + lift * 0.75);
        if reach > 0.0 {
            if velocity.y < 0.0 {
                let dive = velocity.y * -0.1 * lift;
                velocity += (heading * dive / reach).with_y(dive);
            }
            if pitch < 0.0 {
                let climb = speed * f64::from(-sin_cos(pitch, self.rules()).0) * 0.04;
                velocity += (-heading * climb / reach).with_y(climb * 3.2);
            }
            velocity += ((heading / reach * speed - velocity) * 0.1).with_y(0.0);
        }
        self.body.velocity = velocity * DRAG.as_dvec3();
        self.report.drag = DRAG.x;
        speed
    }

    pub(super) fn end_glide(&mut self, speed_before: f64) {
        if self.body.against_wall && !self.may_fly() {
            let lost = speed_before - self.body.velocity.xz().length();
            self.report.crash_damage = ((lost * 10.0 - 3.0) as f32).max(0.0);
        }
    }

    /// With every slot burning, a new rocket takes the place of the one nearest its end.
    #[inline(always)]
    pub(super) fn burn_rockets(&mut self) {
        let rules = self.rules();
        let rockets = &mut self.body.rockets;
        if self.input.rocket > 0
            && let Some(slot) = rockets.iter_mut().min()
        {
            *slot = self.input.rocket.max(*slot);
        }
        if *rockets == [0; 8] {
            return;
        }
        let look = self.body.look.vector(rules);
        for ticks_left in rockets.iter_mut().filter(|ticks_left| **ticks_left > 0) {
            *ticks_left -= 1;
            if self.body.gliding {
                self.body.velocity += look * 0.1 + (look * 1.5 - self.body.velocity) * 0.5;
            }
        }
    }
}
