//! The move: from a velocity to a new position, with everything that it runs into.

use bevy_math::{BVec3, DVec3, Vec3};

use super::Tick;
use super::body::Support;
use super::obstacles::Moved;
use crate::blocks::{Aabb, FluidKind};

impl<const PLAIN: bool> Tick<'_, PLAIN> {
    /// Returns `None`, with the body half updated, if the move reaches a cell that is not loaded.
    #[inline(always)]
    pub(super) fn move_by_velocity(&mut self) -> Option<()> {
        let mut motion = self.body.velocity;
        if self.is_spectator() {
            return self.pass_through(motion);
        }
        if !PLAIN && self.body.stuck != Vec3::ZERO {
            motion *= std::mem::take(&mut self.body.stuck).as_dvec3();
            self.body.velocity = DVec3::ZERO;
        }
        if self.input.sneak {
            motion = self.aside(|tick| tick.back_off_from_edges(motion));
        }
        self.memo.z_first = self.resolves_z_first(motion);
        let plain = self.slide(motion);
        let moved = self.step_up(motion, plain).unwrap_or(plain);
        self.check_path(&moved)?;
        self.commit(motion, &moved);

        let collided = self.collided_axes(motion, moved.by);
        let was_on_ground = self.body.on_ground;
        self.body.against_wall = collided.x || collided.z;
        self.body.on_ground = collided.y && motion.y < 0.0;
        self.body.glancing = self.body.against_wall && self.is_glancing(moved.by);
        self.update_support(moved.by);
        if !self.is_in(FluidKind::Water) {
            self.rescan_fluids();
        }
        self.update_fall(moved.by.y, was_on_ground);
        self.stop_or_bounce(collided, moved.by.y);
        if self.rules().swept_block_effects {
            self.apply_speed_factor();
        } else {
            self.apply_effects_of_final_cells();
        }
        Some(())
    }

    fn pass_through(&mut self, motion: DVec3) -> Option<()> {
        self.check_path(&Moved { bounds: self.body.bounds.shifted(motion), by: motion })?;
        self.body.place(self.body.position + motion);
        (self.body.on_ground, self.body.against_wall, self.body.glancing) = (false, false, false);
        self.body.support = Support::Unknown;
        Some(())
    }

    #[inline(always)]
    fn check_path(&self, moved: &Moved) -> Option<()> {
        let (start, end) = (self.body.bounds, moved.bounds);
        if self.is_regular(&start.union(end)) {
            return Some(());
        }
        let mut from = start;
        let loaded = self.axis_order().into_iter().all(|axis| {
            let mut to = from;
            (to.min[axis], to.max[axis]) = (end.min[axis], end.max[axis]);
            self.is_loaded(&std::mem::replace(&mut from, to).union(to).shrunk(1e-7))
        });
        loaded.then_some(())
    }

    pub(super) fn axis_order(&self) -> [usize; 3] {
        if self.memo.z_first { [1, 2, 0] } else { [1, 0, 2] }
    }

    #[inline(always)]
    fn commit(&mut self, motion: DVec3, moved: &Moved) {
        let length_squared = moved.by.length_squared();
        // The tiny remainder of a blocked move is dropped.
        let worthwhile = length_squared > 1e-7 || motion.length_squared() - length_squared < 1e-7;
        if worthwhile || !self.rules().position_leads {
            if length_squared >= 1.0 {
                let by = moved.by;
                self.aside(|tick| tick.break_fall_along(by));
            }
            self.adopt(moved);
        }
    }

    #[inline(always)]
    pub(super) fn adopt(&mut self, moved: &Moved) {
        if self.rules().position_leads {
            self.body.place(self.body.position + moved.by);
        } else {
            let Aabb { min, max } = moved.bounds;
            self.body.bounds = moved.bounds;
            self.body.position = ((min + max) / 2.0).with_y(min.y);
        }
    }

    #[inline(always)]
    fn collided_axes(&self, motion: DVec3, moved: DVec3) -> BVec3 {
        let mut collided = motion.cmpne(moved);
        if self.rules().position_leads {
            let clearly = (motion - moved).abs().cmpge(DVec3::splat(1e-5_f32.into()));
            (collided.x, collided.z) = (clearly.x, clearly.z);
        }
        collided
    }

    /// Whether the body slid within 8 degrees of where it was steered.
    #[inline(always)]
    fn is_glancing(&self, moved: DVec3) -> bool {
        let steered = self.rotated_by_yaw(self.memo.keys.as_dvec2());
        let moved = moved.with_y(0.0);
        let lengths = [steered.length_squared(), moved.length_squared()];
        if !self.rules().lenient_sprint || lengths.iter().any(|&length| length < f64::from(1e-5_f32)) {
            return false;
        }
        let cosine = steered.dot(moved) / (lengths[0] * lengths[1]).sqrt();
        // The first test only saves the arc cosine: 0.98 is 11 degrees.
        cosine > 0.98 && libm::acos(cosine) < f64::from(0.139_626_34_f32)
    }
}
