//! Walking up ledges.

use bevy_math::DVec3;

use super::Tick;
use super::obstacles::{Moved, Obstacles};
use crate::blocks::floor;
use crate::profile::StepUp;

impl<const PLAIN: bool> Tick<'_, PLAIN> {
    /// The move with a step up, if that gets farther than the `plain` one.
    #[inline(always)]
    pub(super) fn step_up(&mut self, motion: DVec3, plain: Moved) -> Option<Moved> {
        let blocked = plain.by.x != motion.x || plain.by.z != motion.z;
        let lands = plain.by.y != motion.y && motion.y < 0.0;
        if !(blocked && (lands || self.body.on_ground)) {
            return None;
        }
        let height = Some(self.step_height()).filter(|height| *height > 0.0)?;
        if PLAIN && self.stands_level_with_cubes(&plain, height) {
            return None;
        }
        self.memo.obstacle_top = f64::INFINITY;
        self.aside(move |tick| match tick.rules().step_up {
            StepUp::LowestUseful => tick.step_to_lowest_face(motion, &plain, height, lands),
            StepUp::OneTry if tick.memo.before.held.sneak && !tick.input.sneak => None,
            StepUp::OneTry | StepUp::TwoTries => tick.rise_and_drop(motion, &plain, height.into()),
        })
    }

    /// Among cubes every face is at a whole height, so from one such the next is a block up.
    #[inline(always)]
    fn stands_level_with_cubes(&self, plain: &Moved, step_height: f32) -> bool {
        let bottom = self.body.bounds.min.y;
        plain.by.y == 0.0 && bottom == f64::from(floor(bottom)) && step_height < 1.0
    }

    fn step_to_lowest_face(&self, motion: DVec3, plain: &Moved, limit: f32, lands: bool) -> Option<Moved> {
        let bounds = self.body.bounds;
        let base = if lands { bounds.shifted(DVec3::Y * plain.by.y) } else { bounds };
        let mut region = base.stretched(motion.with_y(limit.into()));
        if !lands {
            region.min.y -= f64::from(1e-5_f32);
        }
        let mut obstacles = Obstacles::new(region);
        obstacles.gather(self);

        let mut tried = f32::NEG_INFINITY;
        loop {
            let mut next = f32::INFINITY;
            obstacles.for_each_box(self, |obstacle| {
                for face in [obstacle.min.y, obstacle.max.y] {
                    let height = (face - base.min.y) as f32;
                    if height >= 0.0 && height > tried && height < next && height != plain.by.y as f32 {
                        next = height;
                    }
                }
            });
            if next > limit {
                return None;
            }
            let mut stepped = obstacles.resolve(self, base, motion.with_y(next.into()));
            if stepped.level_distance_squared() > plain.level_distance_squared() {
                stepped.by.y -= bounds.min.y - base.min.y;
                return Some(stepped);
            }
            tried = next;
        }
    }

    fn rise_and_drop(&self, motion: DVec3, plain: &Moved, height: f64) -> Option<Moved> {
        let bounds = self.body.bounds;
        let mut obstacles = Obstacles::new(bounds.stretched(motion.with_y(height)));
        obstacles.gather(self);

        let mut stepped = obstacles.resolve(self, bounds, motion.with_y(height));
        let mut drop = height;
        if self.rules().step_up == StepUp::TwoTries {
            let headroom_ahead =
                obstacles.clip::<1, PLAIN>(self, &bounds.stretched(motion.with_y(0.0)), height);
            let ducked = obstacles.resolve(self, bounds, motion.with_y(headroom_ahead));
            if ducked.level_distance_squared() > stepped.level_distance_squared() {
                stepped = ducked;
            }
            drop = stepped.by.y;
        } else {
            // A rise cut short by a ceiling makes the full drop reach below the region searched.
            obstacles = Obstacles::new(stepped.bounds.stretched(DVec3::NEG_Y * drop));
            obstacles.gather(self);
        }
        obstacles.advance::<1, PLAIN>(self, &mut stepped, -drop);
        (stepped.level_distance_squared() > plain.level_distance_squared()).then_some(stepped)
    }
}
