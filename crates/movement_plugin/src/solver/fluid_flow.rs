//! Which way the fluid of one cell flows.

use bevy_math::{DVec3, IVec3, Vec3Swizzles};

use super::Tick;
use crate::blocks::{Aabb, Block, Fluid};
use crate::profile::FluidSensing;

const SIDES: [IVec3; 4] = [IVec3::NEG_Z, IVec3::X, IVec3::Z, IVec3::NEG_X];

impl<const PLAIN: bool> Tick<'_, PLAIN> {
    pub(super) fn flow(&self, cell: IVec3, fluid: Fluid) -> DVec3 {
        let mut sum = DVec3::ZERO;
        for side in SIDES {
            sum += side.as_dvec3() * f64::from(self.slope(fluid, cell + side));
        }
        let clings = |side: &IVec3| {
            [cell + *side, cell + *side + IVec3::Y].into_iter().any(|beside| {
                let block = self.block(beside);
                block.fluid_of(fluid.kind).is_none() && !block.quirks.melts && has_full_face(block, *side)
            })
        };
        if fluid.is_falling() && SIDES.iter().any(clings) {
            sum = self.normalised(sum) + DVec3::new(0.0, -6.0, 0.0);
        }
        self.normalised(sum)
    }

    /// How much lower the fluid stands in a neighbouring cell.
    fn slope(&self, own: Fluid, neighbour: IVec3) -> f32 {
        let in_whole_levels = self.rules().fluid_sensing == FluidSensing::Waist;
        let height = |fluid: Fluid| if in_whole_levels { f32::from(fluid.amount()) } else { fluid.height() };
        match self.surface(neighbour).fluid {
            Some(other) if other.kind == own.kind => height(own) - height(other),
            Some(_) => 0.0,
            None => match self.fluid(neighbour - IVec3::Y, own.kind) {
                Some(below) if !dams_flow(self.block(neighbour)) => {
                    height(own) - (height(below) - height(Fluid { level: 0, ..own }))
                }
                _ => 0.0,
            },
        }
    }

    pub(super) fn normalised(&self, vector: DVec3) -> DVec3 {
        let (length, least) = match self.rules().fluid_sensing {
            FluidSensing::Waist => (f64::from(vector.length() as f32), 1e-4),
            FluidSensing::WideDepth | FluidSensing::NarrowDepth => (vector.length(), f64::from(1e-5_f32)),
        };
        if length < least { DVec3::ZERO } else { vector / length }
    }
}

fn dams_flow(block: &Block) -> bool {
    block.quirks.dams_flow.unwrap_or_else(|| {
        block.boxes.iter().copied().reduce(Aabb::union).is_some_and(|outline| {
            let extent = outline.max - outline.min;
            extent.element_sum() / 3.0 >= 35.0 / 48.0 || extent.y >= 1.0
        })
    })
}

/// Whether the boxes cover the cell's whole face on one side. They are taken not to overlap.
fn has_full_face(block: &Block, side: IVec3) -> bool {
    let area = |bounds: &Aabb| {
        let (min, max) = (bounds.min.max(DVec3::ZERO), bounds.max.min(DVec3::ONE));
        let axis = if side.x != 0 { 0 } else { 2 };
        let on_face = if side[axis] > 0 { max[axis] == 1.0 } else { min[axis] == 0.0 };
        let face = if axis == 0 { (max - min).yz() } else { (max - min).xy() };
        if on_face { face.element_product() } else { 0.0 }
    };
    block.boxes.iter().map(area).sum::<f64>() >= 1.0
}
