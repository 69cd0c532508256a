//! Questions about the blocks around the body. The survey answers most without a look-up.

use std::ops::ControlFlow;

use bevy_math::{DVec3, IVec3};

use super::Tick;
use crate::blocks::{Aabb, Block, BlockId, Cells, Fluid, FluidKind, Yielding, cell_of};

/// Overlaps and gaps smaller than this do not count, in the eras that have a tolerance.
pub(super) const TOLERANCE: f64 = 1e-7;

static ORDINARY: Block = Block::EMPTY;
const CUBE: &[Aabb] = &[Aabb::UNIT];
const SCAFFOLDING_BOTTOM: &[Aabb] = &[Aabb::new(DVec3::ZERO, DVec3::new(1.0, 0.125, 1.0))];
const PACKED_SNOW: &[Aabb] = &[Aabb::new(DVec3::ZERO, DVec3::new(1.0, 0.9_f32 as f64, 1.0))];

/// The boxes of one block, or one of the game's own boxes.
#[derive(Clone, Copy)]
pub(super) struct Obstacle<'a> {
    /// Relative to the cell, or to the origin if there is none.
    shape: &'a [Aabb],
    pub cell: Option<IVec3>,
}

impl Obstacle<'_> {
    #[inline(always)]
    pub fn boxes(&self) -> impl ExactSizeIterator<Item = Aabb> {
        let offset = self.cell.unwrap_or_default().as_dvec3();
        self.shape.iter().map(move |bounds| bounds.shifted(offset))
    }
}

/// The cells that overlap a region, and those whose boxes could stick out into it.
#[inline(always)]
fn reach(region: &Aabb) -> (Cells, Cells) {
    let quarters = Cells::overlapping(&Aabb::new(region.min * 4.0, region.max * 4.0));
    let near = Cells { min: (quarters.min - IVec3::new(1, 2, 1)) >> 2, max: (quarters.max + 1) >> 2 };
    (Cells { min: quarters.min >> 2, max: quarters.max >> 2 }, near)
}

impl<'a, const PLAIN: bool> Tick<'a, PLAIN> {
    #[inline(always)]
    pub(super) fn feet_cell(&self) -> IVec3 {
        cell_of(self.body.position)
    }

    /// The block in a cell, with air for one that is not loaded.
    pub(super) fn block(&self, cell: IVec3) -> &'a Block {
        self.environment.blocks.get(self.environment.world.block(cell).unwrap_or(BlockId::AIR))
    }

    /// As `block`, but says nothing true of boxes, suffocation or damming: it skips plain blocks.
    #[inline(always)]
    pub(super) fn surface(&self, cell: IVec3) -> &'a Block {
        let survey = &self.memo.survey;
        let ordinary = PLAIN || survey.bit(cell).is_some_and(|bit| survey.detailed >> bit & 1 == 0);
        if ordinary { &ORDINARY } else { self.block(cell) }
    }

    #[inline(always)]
    pub(super) fn fluid(&self, cell: IVec3, kind: FluidKind) -> Option<Fluid> {
        self.surface(cell).fluid_of(kind)
    }

    /// True only if every cell that the region touches is loaded, and empty or a plain cube.
    #[inline(always)]
    pub(super) fn is_plain(&self, region: &Aabb) -> bool {
        let survey = &self.memo.survey;
        PLAIN || survey.mask(Cells::touching(region)).is_some_and(|mask| mask & survey.detailed == 0)
    }

    /// As `is_plain`, but allows bare fluids.
    #[inline(always)]
    pub(super) fn is_regular(&self, region: &Aabb) -> bool {
        let survey = &self.memo.survey;
        PLAIN || survey.mask(Cells::touching(region)).is_some_and(|mask| mask & survey.irregular() == 0)
    }

    pub(super) fn is_loaded(&self, region: &Aabb) -> bool {
        self.is_regular(region)
            || Cells::overlapping(region).iter().all(|cell| self.environment.world.block(cell).is_some())
    }

    #[inline(always)]
    pub(super) fn is_free(&self, region: &Aabb) -> bool {
        self.visit_obstacles(region, |_| ControlFlow::Break(())).is_continue()
    }

    /// Visits what overlaps a region, in the game's order: the game's own boxes, then blocks with x
    /// varying fastest, then y, then z.
    #[inline(always)]
    pub(super) fn visit_obstacles(
        &self,
        region: &Aabb,
        mut visit: impl FnMut(Obstacle<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let survey = &self.memo.survey;
        if !PLAIN {
            return self.visit_any_obstacles(region, &mut visit);
        }
        let cubes = survey.cubes_in(region);
        for cell in survey.cells(cubes) {
            visit(Obstacle { shape: CUBE, cell: Some(cell) })?;
        }
        ControlFlow::Continue(())
    }

    #[inline(never)]
    pub(super) fn visit_any_obstacles(
        &self,
        region: &Aabb,
        visit: &mut dyn FnMut(Obstacle<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for solid in self.environment.nearby.solids {
            let ridden = self.memo.riding && solid.displacement != DVec3::ZERO;
            if solid.bounds.overlaps(region) && solid.is_valid() && !ridden {
                visit(Obstacle { shape: std::slice::from_ref(&solid.bounds), cell: None })?;
            }
        }
        let survey = &self.memo.survey;
        let (inside, near) = reach(region);
        let mut visit_cell = |cell, is_cube| {
            let shape = if is_cube { CUBE } else { self.shape(self.block(cell), cell) };
            let obstacle = Obstacle { shape, cell: Some(cell) };
            let overlaps = match shape {
                [] => false,
                [Aabb::UNIT] => inside.contains(cell),
                _ => obstacle.boxes().any(|bounds| self.overlap_counts(&bounds, region)),
            };
            if overlaps { visit(obstacle) } else { ControlFlow::Continue(()) }
        };
        if let Some(mask) = survey.mask(near) {
            let cubes = survey.cubes() & survey.mask_within(inside);
            let mut candidates = survey.irregular() & mask | cubes;
            while candidates != 0 {
                let lowest = candidates & candidates.wrapping_neg();
                visit_cell(survey.cell(lowest.trailing_zeros()), cubes & lowest != 0)?;
                candidates ^= lowest;
            }
            return ControlFlow::Continue(());
        }
        near.iter().try_for_each(|cell| visit_cell(cell, false))
    }

    pub(super) fn overlap_counts(&self, bounds: &Aabb, region: &Aabb) -> bool {
        if !self.rules().position_leads {
            return bounds.overlaps(region);
        }
        (bounds.max.min(region.max) - bounds.min.max(region.min)).cmpgt(DVec3::splat(TOLERANCE)).all()
    }

    /// The boxes that a block has for this body, relative to its cell.
    pub(super) fn shape(&self, block: &'a Block, cell: IVec3) -> &'a [Aabb] {
        let above = |height: i32| self.body.position.y > f64::from(height) - f64::from(1e-5_f32);
        let stands_on_top = || above(cell.y + 1) && !self.input.sneak;
        match block.quirks.yielding {
            Yielding::No => block.boxes_in(self.rules().shapes),
            Yielding::Scaffolding { .. } if stands_on_top() => &block.boxes,
            Yielding::Scaffolding { bottom_plate: true } if above(cell.y) => SCAFFOLDING_BOTTOM,
            Yielding::PowderSnow if self.body.fall_distance > 2.5 => PACKED_SNOW,
            Yielding::PowderSnow if self.settings.leather_boots && stands_on_top() => CUBE,
            Yielding::Scaffolding { .. } | Yielding::PowderSnow => &[],
        }
    }
}
