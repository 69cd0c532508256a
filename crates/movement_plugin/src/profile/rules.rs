//! The ways in which eras differ. The solver asks about these, never about a version.

use crate::blocks::ShapeEra;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rules {
    /// These are the rules that the solver's plain form is compiled for.
    pub current: bool,
    /// The sine table is indexed in f64, not f32.
    pub wide_sine_index: bool,
    /// Speeds below 0.003 stop, the two horizontal axes together; otherwise each axis below 0.005.
    pub round_dead_zone: bool,
    /// Keys are normalised and stretched toward a square, and sneaking slows a tick late.
    pub shaped_input: bool,
    /// Accelerating and the sprint jump are computed in f64, not f32.
    pub wide_acceleration: bool,
    /// A sprint survives sneaking, items and glancing collisions, and has no time limit.
    pub lenient_sprint: bool,
    /// Steering in the air follows this tick's sprint, not last tick's.
    pub prompt_air_sprint: bool,
    /// The box is rebuilt from the position, and collisions have tolerances and a varying axis
    /// order. Otherwise the box is the state, and moves exactly along y, x, z.
    pub position_leads: bool,
    pub step_up: StepUp,
    /// The edge guard looks a step down, also just above the ground; otherwise a whole block.
    pub shallow_edge_guard: bool,
    /// The floor is the block that supports the box, not the one under its centre.
    pub supporting_cell: bool,
    /// Blocks act after gravity, on all cells touched, with speed and jump factors. Otherwise they
    /// act within the move, on the cells of the final box, and can only stick or slow a body.
    pub swept_block_effects: bool,
    pub bounce: Bounce,
    /// Jump climbs, fluids allow climbing, and more than ladders and vines can be climbed.
    pub free_climbing: bool,
    /// Only boxes in the body's height push it out; otherwise whole cells at two heights.
    pub push_out_by_shape: bool,
    pub fluid_sensing: FluidSensing,
    /// Crouching, crawling, swimming and gliding, and sinking with the sneak key.
    pub poses: bool,
    /// Attributes other than movement and flying speed, and the effects and enchantments that came
    /// with them.
    pub attributes: bool,
    /// The friction modifier, air drag modifier and bounciness attributes.
    pub surface_attributes: bool,
    pub depth_strider: bool,
    /// Starting to fly on the ground jumps.
    pub take_off_jump: bool,
    /// Sprinting doubles flight, and climbing in flight follows the flying speed.
    pub scaled_flight: bool,
    /// Fall distance is an f64 and damage rounds down; otherwise an f32, rounding up.
    pub wide_falls: bool,
    pub neighbour_push: bool,
    pub shapes: ShapeEra,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum StepUp {
    /// The lowest face that gets the body farther.
    LowestUseful,
    /// The better of two rises, then a drop by that rise.
    TwoTries,
    /// One rise, then a drop by the full step height.
    OneTry,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Bounce {
    /// Accounts for the fraction of the motion completed.
    Fractional,
    /// Reflects the velocity.
    Reflect,
    /// Reflects it on all but beds.
    ReflectWithoutBeds,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FluidSensing {
    /// Depths in f64 from the feet, with the eyes tested in every scan.
    WideDepth,
    /// Depths in f32 from the shrunk box, with the eyes and lava tested once a tick.
    NarrowDepth,
    /// No depths: any fluid cell around the waist.
    Waist,
}

impl Rules {
    pub const V26_2: Self = Self {
        current: true,
        wide_sine_index: true,
        round_dead_zone: true,
        shaped_input: true,
        wide_acceleration: true,
        lenient_sprint: true,
        prompt_air_sprint: true,
        position_leads: true,
        step_up: StepUp::LowestUseful,
        shallow_edge_guard: true,
        supporting_cell: true,
        swept_block_effects: true,
        bounce: Bounce::Fractional,
        free_climbing: true,
        push_out_by_shape: true,
        fluid_sensing: FluidSensing::WideDepth,
        poses: true,
        attributes: true,
        surface_attributes: true,
        depth_strider: true,
        take_off_jump: true,
        scaled_flight: true,
        wide_falls: true,
        neighbour_push: true,
        shapes: ShapeEra::Current,
    };

    pub const V1_21_11: Self = Self {
        current: false,
        bounce: Bounce::Reflect,
        fluid_sensing: FluidSensing::NarrowDepth,
        surface_attributes: false,
        ..Self::V26_2
    };

    pub const V1_8_9: Self = Self {
        current: false,
        wide_sine_index: false,
        round_dead_zone: false,
        shaped_input: false,
        wide_acceleration: false,
        lenient_sprint: false,
        prompt_air_sprint: false,
        position_leads: false,
        step_up: StepUp::TwoTries,
        shallow_edge_guard: false,
        supporting_cell: false,
        swept_block_effects: false,
        bounce: Bounce::ReflectWithoutBeds,
        free_climbing: false,
        push_out_by_shape: false,
        fluid_sensing: FluidSensing::Waist,
        poses: false,
        attributes: false,
        surface_attributes: false,
        depth_strider: true,
        take_off_jump: false,
        scaled_flight: true,
        wide_falls: false,
        neighbour_push: false,
        shapes: ShapeEra::ThinLadders,
    };

    pub const V1_7_10: Self = Self {
        step_up: StepUp::OneTry,
        bounce: Bounce::Never,
        depth_strider: false,
        scaled_flight: false,
        shapes: ShapeEra::FlatCarpets,
        ..Self::V1_8_9
    };
}
