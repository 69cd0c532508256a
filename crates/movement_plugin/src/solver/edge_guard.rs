//! Sneaking keeps a body from walking off an edge.

use bevy_math::DVec3;

use super::Tick;
use super::terrain::TOLERANCE;

const BACK_OFF: f64 = 0.05;

impl<const PLAIN: bool> Tick<'_, PLAIN> {
    /// Shortens a move until it no longer ends over a drop. This is not a collision.
    pub(super) fn back_off_from_edges(&self, motion: DVec3) -> DVec3 {
        if self.rules().shallow_edge_guard {
            let step = f64::from(self.step_height());
            let fallen = self.body.fall_distance;
            let held_up = || self.body.on_ground || fallen < step && !self.has_drop(0.0, 0.0, step - fallen);
            if self.body.flying || motion.y > 0.0 || !held_up() {
                return motion;
            }
            back_off(motion, |x, z| self.has_drop(x, z, step))
        } else if self.body.on_ground {
            back_off(motion, |x, z| self.is_free(&self.body.bounds.shifted(DVec3::new(x, -1.0, z))))
        } else {
            motion
        }
    }

    fn has_drop(&self, x: f64, z: f64, depth: f64) -> bool {
        let bottom = self.body.bounds.min.y;
        let footprint = self.body.bounds.shrunk(TOLERANCE).shifted(DVec3::new(x, 0.0, z));
        self.is_free(&footprint.between_heights(bottom - depth - TOLERANCE, bottom))
    }
}

fn back_off(mut motion: DVec3, drops_at: impl Fn(f64, f64) -> bool) -> DVec3 {
    let shorter =
        |length: f64| if length.abs() <= BACK_OFF { 0.0 } else { length - BACK_OFF.copysign(length) };
    while motion.x != 0.0 && drops_at(motion.x, 0.0) {
        motion.x = shorter(motion.x);
    }
    while motion.z != 0.0 && drops_at(0.0, motion.z) {
        motion.z = shorter(motion.z);
    }
    while motion.x != 0.0 && motion.z != 0.0 && drops_at(motion.x, motion.z) {
        (motion.x, motion.z) = (shorter(motion.x), shorter(motion.z));
    }
    motion
}
