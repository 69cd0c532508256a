//! Nudging a body out of a block that it is inside.

use std::ops::ControlFlow;

use bevy_math::{DVec3, IVec3};

use super::Tick;
use super::terrain::TOLERANCE;
use crate::blocks::{Aabb, Cells, Survey, cell_of, floor};

impl<const PLAIN: bool> Tick<'_, PLAIN> {
    pub(super) fn push_out_of_blocks(&mut self) {
        if self.is_spectator() {
            return;
        }
        let reach = f64::from(self.body.size.x) * 0.35;
        for (x, z) in [(-reach, reach), (-reach, -reach), (reach, -reach), (reach, reach)] {
            self.push_out_at(self.body.position + DVec3::new(x, 0.0, z));
        }
    }

    /// A quick test that is true only if every cell that the box is in is empty.
    #[inline(always)]
    pub(super) fn is_surely_clear(&self) -> bool {
        let mut region = self.body.bounds.shrunk(TOLERANCE);
        if !self.rules().push_out_by_shape {
            region.max.y = self.body.bounds.min.y + 2.5;
        }
        let survey = &self.memo.survey;
        if PLAIN {
            return survey.filled & Survey::AROUND_PLAYER == 0 || survey.cubes_in(&region) == 0;
        }
        survey
            .mask(Cells::overlapping(&region))
            .is_some_and(|mask| (survey.cubes() | survey.irregular()) & mask == 0)
    }

    fn push_out_at(&mut self, point: DVec3) {
        let column = cell_of(point);
        if !self.is_blocked(column) {
            return;
        }
        let within = point - column.as_dvec3();
        let exits = [
            (IVec3::NEG_X, within.x),
            (IVec3::X, 1.0 - within.x),
            (IVec3::NEG_Z, within.z),
            (IVec3::Z, 1.0 - within.z),
        ];
        let open = exits.into_iter().filter(|(side, _)| !self.is_blocked(column + *side));
        if let Some((side, _)) = open.min_by(|a, b| a.1.total_cmp(&b.1)) {
            let speed = if self.rules().push_out_by_shape { 0.1 } else { f64::from(0.1_f32) };
            let axis = if side.x != 0 { 0 } else { 2 };
            self.body.velocity[axis] = speed * f64::from(side[axis]);
        }
    }

    fn is_blocked(&self, column: IVec3) -> bool {
        let Aabb { min, max } = self.body.bounds;
        if !self.rules().push_out_by_shape {
            let waist = floor(min.y + 0.5);
            // A body of the game's own size may be too short to reach the upper cell.
            let head = if self.body.size.y > 1.0 { waist + 1 } else { waist };
            let mut blocks = (waist..=head).map(|y| self.block(column.with_y(y)));
            return blocks.any(|block| block.suffocates && !block.quirks.melts && !block.boxes.is_empty());
        }
        // A neighbouring column can lie outside the window, also in a plain tick.
        let region = Aabb::UNIT.shifted(column.as_dvec3()).between_heights(min.y, max.y).shrunk(TOLERANCE);
        let search = self.visit_any_obstacles(&region, &mut |obstacle| match obstacle.cell {
            Some(cell) if self.block(cell).suffocates => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        });
        search.is_break()
    }
}
