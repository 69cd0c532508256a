//! Clipping a move against boxes, one axis at a time.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use bevy_math::DVec3;

use super::Tick;
use super::terrain::{Obstacle, TOLERANCE};
use crate::blocks::{Aabb, Survey};

/// More than the 3 x 5 x 3 cubes that a plain tick can meet.
const MAX_LISTED_BOXES: usize = 48;

/// What overlaps a region. Regions too large or too full to list are searched for each axis anew,
/// so a move of any length is exact and allocates nothing.
pub(super) struct Obstacles {
    region: Aabb,
    boxes: ArrayVec<Aabb, MAX_LISTED_BOXES>,
    /// Where the boxes of the last obstacle start.
    last: usize,
    /// The highest face of any box.
    top: f64,
    listed: bool,
}

/// A box after a clipped move, and how far it went.
#[derive(Clone, Copy)]
pub(super) struct Moved {
    pub bounds: Aabb,
    pub by: DVec3,
}

impl Moved {
    #[inline(always)]
    pub fn from(bounds: Aabb) -> Self {
        Self { bounds, by: DVec3::ZERO }
    }

    #[inline(always)]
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
        let in_lane = beside((AXIS + 1) % 3) & beside((AXIS + 2) % 3);
        let face = if self.forward { obstacle.min[AXIS] } else { obstacle.max[AXIS] };
        let gap = face - self.front;
        let nearer = match self.forward {
            true => (gap >= -self.tolerance) & (gap < distance),
            false => (gap <= self.tolerance) & (gap > distance),
        };
        match in_lane & nearer {
            true if self.tolerance == 0.0 => self.short_of(face, gap),
            true => gap,
            false => distance,
        }
    }

    /// Near the origin, adding the gap can round past the face. Without a tolerance the body would
    /// then count as inside the obstacle, and pass through it.
    fn short_of(&self, face: f64, mut gap: f64) -> f64 {
        let sign = if self.forward { 1.0 } else { -1.0 };
        while (self.front + gap) * sign > face * sign {
            gap = (gap * sign).next_down() * sign;
        }
        gap
    }
}

impl Obstacles {
    #[inline(always)]
    pub fn new(region: Aabb) -> Self {
        Self { region, boxes: ArrayVec::new(), last: 0, top: f64::NEG_INFINITY, listed: false }
    }

    #[inline(always)]
    pub fn gather<const PLAIN: bool>(&mut self, tick: &Tick<PLAIN>) {
        const MAX_LISTED_VOLUME: f64 = 512.0;
        let small = PLAIN || (self.region.max - self.region.min).element_product() <= MAX_LISTED_VOLUME;
        let (boxes, last, top) = (&mut self.boxes, &mut self.last, &mut self.top);
        let list = |obstacle: Obstacle| {
            *last = boxes.len();
            for bounds in obstacle.boxes() {
                *top = if bounds.max.y > *top { bounds.max.y } else { *top };
                if boxes.try_push(bounds).is_err() {
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        };
        self.listed = small && tick.visit_obstacles(&self.region, list).is_continue();
    }

    pub fn for_each_box<const PLAIN: bool>(&self, tick: &Tick<PLAIN>, mut visit: impl FnMut(Aabb)) {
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
    #[inline(always)]
    pub fn resolve<const PLAIN: bool>(&self, tick: &Tick<PLAIN>, bounds: Aabb, motion: DVec3) -> Moved {
        if self.listed && self.boxes.is_empty() {
            return Moved { bounds: bounds.shifted(motion), by: motion };
        }
        let mut moved = Moved::from(bounds);
        self.advance::<1, PLAIN>(tick, &mut moved, motion.y);
        // Most often the only obstacle is the floor, which is no longer in the way.
        let level = motion.with_y(0.0);
        if self.listed & (self.top <= moved.bounds.min.y) & !is_tiny(level.x) & !is_tiny(level.z) {
            return Moved { bounds: moved.bounds.shifted(level), by: motion.with_y(moved.by.y) };
        }
        let z_first = tick.resolves_z_first(motion);
        if z_first {
            self.advance::<2, PLAIN>(tick, &mut moved, motion.z);
        }
        self.advance::<0, PLAIN>(tick, &mut moved, motion.x);
        if !z_first {
            self.advance::<2, PLAIN>(tick, &mut moved, motion.z);
        }
        moved
    }

    /// Moves along one axis, and records that distance in place of any earlier one on the axis.
    #[inline(always)]
    pub fn advance<const AXIS: usize, const PLAIN: bool>(
        &self,
        tick: &Tick<PLAIN>,
        moved: &mut Moved,
        distance: f64,
    ) {
        let distance =
            if distance == 0.0 { 0.0 } else { self.clip::<AXIS, PLAIN>(tick, &moved.bounds, distance) };
        moved.by[AXIS] = distance;
        moved.bounds.min[AXIS] += distance;
        moved.bounds.max[AXIS] += distance;
    }

    /// A distance below the tolerance becomes zero if any obstacle comes after the one that left it.
    #[inline(always)]
    pub fn clip<const AXIS: usize, const PLAIN: bool>(
        &self,
        tick: &Tick<PLAIN>,
        bounds: &Aabb,
        distance: f64,
    ) -> f64 {
        let sweep = Sweep::<AXIS>::new(bounds, distance > 0.0, tick.rules().position_leads);
        if !PLAIN && !self.listed {
            return self.clip_by_search(tick, &sweep, bounds, distance);
        }
        let mut distance = distance;
        for (index, obstacle) in self.boxes.iter().enumerate() {
            if index == self.last && distance.abs() < sweep.tolerance {
                return 0.0;
            }
            distance = sweep.shorten(distance, obstacle);
        }
        distance
    }

    #[cold]
    fn clip_by_search<const AXIS: usize, const PLAIN: bool>(
        &self,
        tick: &Tick<PLAIN>,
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

impl<const PLAIN: bool> Tick<'_, PLAIN> {
    #[inline(always)]
    pub(super) fn resolves_z_first(&self, motion: DVec3) -> bool {
        self.rules().position_leads && motion.x.abs() < motion.z.abs()
    }

    /// Moves the body's box as far along `motion` as it can, without stepping up.
    #[inline(always)]
    pub(super) fn slide(&mut self, motion: DVec3) -> Moved {
        let bounds = self.body.bounds;
        let region = bounds.stretched(motion);
        if PLAIN && let Some(by) = self.slide_in_the_open(&region, motion) {
            return Moved { bounds: bounds.shifted(by), by };
        }
        let (moved, top) = self.aside(move |tick| {
            let mut obstacles = Obstacles::new(region);
            obstacles.gather(tick);
            (
                obstacles.resolve(tick, bounds, motion),
                if obstacles.listed { obstacles.top } else { f64::INFINITY },
            )
        });
        self.memo.obstacle_top = top;
        moved
    }

    /// The result of a move through empty air, or along a floor of cubes with nothing on it.
    #[inline(always)]
    fn slide_in_the_open(&mut self, region: &Aabb, motion: DVec3) -> Option<DVec3> {
        let cubes = self.memo.survey.cubes_in(region);
        self.memo.obstacle_top = f64::NEG_INFINITY;
        if cubes == 0 {
            return Some(motion);
        }
        let pressed_down = (motion.y <= -TOLERANCE) & !is_tiny(motion.x) & !is_tiny(motion.z);
        (pressed_down & (cubes & Survey::FROM_FEET_UP == 0) && self.cube_underfoot().is_some())
            .then(|| motion.with_y(0.0))
    }
}

/// Such a distance is dropped if there is any obstacle at all.
#[inline(always)]
fn is_tiny(distance: f64) -> bool {
    (distance != 0.0) & (distance.abs() < TOLERANCE)
}
