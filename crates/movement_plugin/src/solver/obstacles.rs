//! Clipping a move against boxes, one axis at a time.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use bevy_math::DVec3;

use super::Tick;
use super::terrain::TOLERANCE;
use crate::blocks::Aabb;

/// What overlaps a region. Regions too large or too full to list are searched for each axis anew,
/// so a move of any length is exact and allocates nothing.
pub(super) struct Obstacles {
    region: Aabb,
    boxes: ArrayVec<Aabb, 48>,
    /// Where the boxes of the last obstacle start.
    last: usize,
    listed: bool,
}

/// A box after a clipped move, and how far it went.
#[derive(Clone, Copy)]
pub(super) struct Moved {
    pub bounds: Aabb,
    pub by: DVec3,
}

impl Moved {
    #[inline]
    pub fn from(bounds: Aabb) -> Self {
        Self { bounds, by: DVec3::ZERO }
    }

    #[inline]
    pub fn level_distance_squared(&self) -> f64 {
        self.by.x * self.by.x + self.by.z * self.by.z
    }
}

/// One axis of a move.
struct Sweep<const AXIS: usize> {
    /// An obstacle is in the way if it overlaps this on the other two axes.
    lane: Aabb,
    front: f64,
    forward: bool,
    tolerance: f64,
}

impl<const AXIS: usize> Sweep<AXIS> {
    #[inline(always)]
    fn new(bounds: &Aabb, forward: bool, tolerant: bool) -> Self {
        let (lane, tolerance) = match tolerant {
            true => (bounds.shrunk(TOLERANCE), TOLERANCE),
            false => (Aabb::new(bounds.min, bounds.max.map(f64::next_down)), 0.0),
        };
        Self { lane, front: if forward { bounds.max[AXIS] } else { bounds.min[AXIS] }, forward, tolerance }
    }

    #[inline(always)]
    fn shorten(&self, distance: f64, obstacle: &Aabb) -> f64 {
        let beside = |axis: usize| {
            (obstacle.max[axis] > self.lane.min[axis]) & (obstacle.min[axis] <= self.lane.max[axis])
        };
        let (face, sign) = if self.forward { (obstacle.min[AXIS], 1.0) } else { (obstacle.max[AXIS], -1.0) };
        let mut gap = face - self.front;
        let blocks = beside((AXIS + 1) % 3) & beside((AXIS + 2) % 3);
        if !(blocks & (gap * sign >= -self.tolerance) & (gap * sign < distance * sign)) {
            return distance;
        }
        // Near the origin the sum can round past the face. Without a tolerance the body would then
        // count as inside the obstacle, and pass through it.
        while self.tolerance == 0.0 && (self.front + gap) * sign > face * sign {
            gap = (gap * sign).next_down() * sign;
        }
        gap
    }
}

impl Obstacles {
    #[inline(always)]
    pub fn new(region: Aabb) -> Self {
        Self { region, boxes: ArrayVec::new(), last: 0, listed: false }
    }

    #[inline(always)]
    pub fn gather(&mut self, tick: &Tick) {
        const MAX_LISTED_VOLUME: f64 = 512.0;
        let small = (self.region.max - self.region.min).element_product() <= MAX_LISTED_VOLUME;
        let (boxes, last) = (&mut self.boxes, &mut self.last);
        self.listed = small
            && tick
                .visit_obstacles(&self.region, |obstacle| {
                    *last = boxes.len();
                    let fits = obstacle.boxes().all(|bounds| boxes.try_push(bounds).is_ok());
                    if fits { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                })
                .is_continue();
    }

    pub fn for_each_box(&self, tick: &Tick, mut visit: impl FnMut(Aabb)) {
        if self.listed {
            self.boxes.iter().copied().for_each(visit);
        } else {
            let _ = tick.visit_obstacles(&self.region, |obstacle| {
                obstacle.boxes().for_each(&mut visit);
                ControlFlow::Continue(())
            });
        }
    }

    /// Moves a box as far along `motion` as it can: y first, then the other two.
    #[inline]
    pub fn resolve(&self, tick: &Tick, bounds: Aabb, motion: DVec3) -> Moved {
        if self.listed && self.boxes.is_empty() {
            return Moved { bounds: bounds.shifted(motion), by: motion };
        }
        let mut moved = Moved::from(bounds);
        self.advance::<1>(tick, &mut moved, motion.y);
        let z_first = tick.resolves_z_first(motion);
        if z_first {
            self.advance::<2>(tick, &mut moved, motion.z);
        }
        self.advance::<0>(tick, &mut moved, motion.x);
        if !z_first {
            self.advance::<2>(tick, &mut moved, motion.z);
        }
        moved
    }

    /// Moves along one axis, and records that distance in place of any earlier one on the axis.
    #[inline(always)]
    pub fn advance<const AXIS: usize>(&self, tick: &Tick, moved: &mut Moved, distance: f64) {
        let distance = if distance == 0.0 { 0.0 } else { self.clip::<AXIS>(tick, &moved.bounds, distance) };
        moved.by[AXIS] = distance;
        moved.bounds.min[AXIS] += distance;
        moved.bounds.max[AXIS] += distance;
    }

    /// A distance below the tolerance becomes zero if any obstacle comes after the one that left it.
    #[inline(always)]
    pub fn clip<const AXIS: usize>(&self, tick: &Tick, bounds: &Aabb, distance: f64) -> f64 {
        let sweep = Sweep::<AXIS>::new(bounds, distance > 0.0, tick.rules.position_leads);
        if !self.listed {
            return self.clip_by_search(tick, &sweep, bounds, distance);
        }
        let (earlier, last) = self.boxes.split_at(self.last);
        let shorten = |distance, obstacle| sweep.shorten(distance, obstacle);
        let distance = earlier.iter().fold(distance, shorten);
        if distance.abs() < sweep.tolerance && !last.is_empty() {
            0.0
        } else {
            last.iter().fold(distance, shorten)
        }
    }

    #[cold]
    fn clip_by_search<const AXIS: usize>(
        &self,
        tick: &Tick,
        sweep: &Sweep<AXIS>,
        bounds: &Aabb,
        distance: f64,
    ) -> f64 {
        let search = |region: &Aabb| {
            let mut left = distance;
            let stopped = tick.visit_obstacles(region, |obstacle| {
                if left.abs() < sweep.tolerance {
                    return ControlFlow::Break(());
                }
                left = obstacle.boxes().fold(left, |left, bounds| sweep.shorten(left, &bounds));
                ControlFlow::Continue(())
            });
            if stopped.is_break() { 0.0 } else { left }
        };
        let path = bounds.stretched(DVec3::AXES[AXIS] * distance).grown(DVec3::splat(0.01));
        let left = search(&Aabb::new(path.min.max(self.region.min), path.max.min(self.region.max)));
        // Only a remainder below the tolerance depends on obstacles off the path.
        if left != 0.0 && left.abs() < sweep.tolerance { search(&self.region) } else { left }
    }
}

impl Tick<'_> {
    #[inline]
    pub(super) fn resolves_z_first(&self, motion: DVec3) -> bool {
        self.rules.position_leads && motion.x.abs() < motion.z.abs()
    }

    /// Moves the body's box as far along `motion` as it can, without stepping up.
    #[inline]
    pub(super) fn slide(&self, motion: DVec3) -> Moved {
        let mut obstacles = Obstacles::new(self.body.bounds.stretched(motion));
        obstacles.gather(self);
        obstacles.resolve(self, self.body.bounds, motion)
    }
}
