//! The game's own boxes, when they move.

use bevy_math::DVec3;

use super::{SolidBox, Tick};
use crate::blocks::Aabb;

/// How near a face a body counts as resting against it.
const CONTACT: f64 = 1e-6;

impl Tick<'_> {
    /// Carries the body with the platform that it stands on, and out of the way of others.
    /// Blocks and boxes at rest stop both.
    pub(super) fn ride_platforms(&mut self) {
        if self.settings.spectator {
            return;
        }
        let solids = self.environment.nearby.solids;
        self.memo.riding = true;
        let moving = || solids.iter().filter(|solid| solid.displacement != DVec3::ZERO && solid.is_valid());
        // Where two are underfoot, the choice must not depend on their order.
        let rank = |solid: &&SolidBox| [solid.displacement.y, solid.displacement.x, solid.displacement.z];
        let carrier = moving()
            .filter(|solid| self.stands_on(solid))
            .reduce(|best, solid| if rank(&solid) > rank(&best) { solid } else { best });
        if let Some(solid) = carrier {
            self.displace(solid.displacement.with_y(solid.bounds.max.y - self.body.bounds.min.y));
        }
        for solid in moving() {
            if let Some(shove) = shove(solid, &self.body.bounds) {
                self.displace(shove);
            }
        }
        self.memo.riding = false;
    }

    fn stands_on(&self, solid: &SolidBox) -> bool {
        let was = solid.bounds.shifted(-solid.displacement);
        let feet = self.body.bounds.min.y;
        let sole = self.body.bounds.between_heights(feet - CONTACT, feet + CONTACT);
        self.body.on_ground && sole.overlaps(&was.between_heights(was.max.y, was.max.y))
    }

    fn displace(&mut self, motion: DVec3) {
        // A hair more, so that rounding cannot leave the body inside what moved it.
        let margin = motion.map(|length| if length == 0.0 { 0.0 } else { 1e-8_f64.copysign(length) });
        let margin = if self.rules().position_leads { DVec3::ZERO } else { margin.with_y(margin.y.abs()) };
        let moved = self.slide(motion + margin);
        self.adopt(&moved);
    }
}

/// How far a solid that has moved into a box must push it to be clear again.
fn shove(solid: &SolidBox, bounds: &Aabb) -> Option<DVec3> {
    let was = solid.bounds.shifted(-solid.displacement);
    if !solid.bounds.union(was).overlaps(bounds) {
        return None;
    }
    [1, 0, 2].into_iter().find_map(|axis| {
        let distance = if solid.displacement[axis] > 0.0 && was.max[axis] <= bounds.min[axis] + CONTACT {
            solid.bounds.max[axis] - bounds.min[axis]
        } else if solid.displacement[axis] < 0.0 && was.min[axis] >= bounds.max[axis] - CONTACT {
            solid.bounds.min[axis] - bounds.max[axis]
        } else {
            return None;
        };
        Some(DVec3::AXES[axis] * distance)
    })
}
