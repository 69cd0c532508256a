//! How deep the body is in water and lava, and how their currents push it.

use bevy_math::{DVec3, IVec3};

use super::Tick;
use crate::blocks::{Aabb, Cells, Fluid, FluidKind, cell_of};
use crate::profile::FluidSensing;

/// The least push that a current gives to a body at rest.
const LEAST_PUSH: f64 = 0.004_500_000_000_000_000_5;

impl<const PLAIN: bool> Tick<'_, PLAIN> {
    /// Whether the eyes were in water when the last tick ended.
    #[inline(always)]
    pub(super) fn is_underwater(&self) -> bool {
        self.memo.before.eyes_in_water
    }

    #[inline(always)]
    pub(super) fn scan_fluids(&mut self) {
        self.scan(true);
    }

    /// The second scan, after a move out of water. A body that enters a current is pushed twice.
    #[inline(always)]
    pub(super) fn rescan_fluids(&mut self) {
        self.scan(self.rules().fluid_sensing == FluidSensing::WideDepth);
    }

    /// A scan that is not `whole` looks for water alone, and not at the eyes.
    #[inline(always)]
    fn scan(&mut self, whole: bool) {
        let dry = self.is_plain(&self.body.bounds);
        self.body.depths[FluidKind::Water as usize] = if dry { 0.0 } else { self.scan_for(FluidKind::Water) };
        if whole {
            self.body.depths[FluidKind::Lava as usize] =
                if dry { 0.0 } else { self.scan_for(FluidKind::Lava) };
            self.body.eyes_in_water = !dry && self.finds_eyes_in_water();
        }
        if self.is_in(FluidKind::Water) {
            self.body.fall_distance = 0.0;
        }
    }

    /// Applies the fluid's current and returns its depth.
    fn scan_for(&mut self, kind: FluidKind) -> f64 {
        let knobs = &self.profile.fluids;
        let strength = if kind == FluidKind::Water { knobs.water_current } else { knobs.lava_current };
        if self.rules().fluid_sensing == FluidSensing::Waist {
            return self.scan_waist(kind, strength);
        }
        let wide = self.rules().fluid_sensing == FluidSensing::WideDepth;
        let region = self.body.bounds.shrunk(0.001);
        let feet = if wide { self.body.position.y } else { region.min.y };
        let (mut depth, mut sum, mut count) = (0.0_f64, DVec3::ZERO, 0);
        self.for_each_fluid(Cells::overlapping(&region), kind, |cell, fluid| {
            let top = self.fluid_top(cell, fluid);
            if top >= region.min.y {
                // A cell that is counted means "in the fluid", even at no depth.
                depth = depth.max(top - feet).max(f64::MIN_POSITIVE);
                let flow = self.flow(cell, fluid);
                sum += if depth < 0.4 { flow * depth } else { flow };
                count += 1;
            }
        });
        let flows = if wide { sum.length_squared() >= f64::from(1e-5_f32) } else { sum.length() > 0.0 };
        if flows && !self.body.flying {
            let mut push = sum * (1.0 / f64::from(count)) * strength;
            let velocity = self.body.velocity;
            if velocity.x.abs() < 0.003 && velocity.z.abs() < 0.003 && push.length() < LEAST_PUSH {
                push = self.normalised(push) * LEAST_PUSH;
            }
            self.body.velocity += push;
        }
        depth
    }

    fn scan_waist(&mut self, kind: FluidKind, strength: f64) -> f64 {
        let bounds = self.body.bounds;
        // The margins give way on a body of the game's own that is too small for them.
        let most = (bounds.max - bounds.min) * 0.4;
        let inset = |side: f32| -DVec3::new(side.into(), 0.4_f32.into(), side.into()).min(most);
        let waist: Aabb = match kind {
            FluidKind::Water => bounds.grown(inset(0.0)).shrunk(0.001),
            FluidKind::Lava => bounds.grown(inset(0.1)),
        };
        let (mut depth, mut sum) = (0.0, DVec3::ZERO);
        self.for_each_fluid(Cells::touching(&waist), kind, |cell, fluid| {
            depth = 1.0;
            sum += self.flow(cell, fluid);
        });
        if !self.body.flying {
            let push = self.normalised(sum) * strength;
            self.body.velocity += push;
        }
        depth
    }

    /// With z varying fastest, then y, then x, since the sum of flows depends on the order.
    fn for_each_fluid(&self, cells: Cells, kind: FluidKind, mut visit: impl FnMut(IVec3, Fluid)) {
        for x in cells.min.x..cells.max.x + 1 {
            for y in cells.min.y..cells.max.y + 1 {
                for z in cells.min.z..cells.max.z + 1 {
                    let cell = IVec3::new(x, y, z);
                    if let Some(fluid) = self.fluid(cell, kind) {
                        visit(cell, fluid);
                    }
                }
            }
        }
    }

    fn fluid_top(&self, cell: IVec3, fluid: Fluid) -> f64 {
        let height = if self.fluid(cell + IVec3::Y, fluid.kind).is_some() { 1.0 } else { fluid.height() };
        match self.rules().fluid_sensing {
            FluidSensing::WideDepth => f64::from(cell.y) + f64::from(height),
            FluidSensing::NarrowDepth | FluidSensing::Waist => f64::from(cell.y as f32 + height),
        }
    }

    fn finds_eyes_in_water(&self) -> bool {
        let eyes = self.body.eye_position();
        let cell = cell_of(eyes);
        self.fluid(cell, FluidKind::Water).is_some_and(|water| {
            let top = self.fluid_top(cell, water);
            eyes.y < top || eyes.y == top && self.rules().fluid_sensing == FluidSensing::WideDepth
        })
    }
}
