//! The properties of one block state.

use bevy_math::{DVec3, Vec3};
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::Aabb;
use crate::named::named_enum;

/// One state of one block in [`Blocks`](super::Blocks).
///
/// Ids hold for one registry and one release. Store [names](super::Blocks::state_name) in files.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Reflect, Serialize, Deserialize,
)]
pub struct BlockId(u32);

impl BlockId {
    /// Nothing.
    pub const AIR: Self = Self(0);
    /// An ordinary full cube.
    pub const STONE: Self = Self(1 | Self::FILLED);
    /// A water source.
    pub const WATER: Self = Self(86 | Self::BARE_FLUID);
    /// A lava source.
    pub const LAVA: Self = Self(102 | Self::BARE_FLUID);

    // An id says whether its block is empty, a plain cube, a bare fluid or anything else, so that a
    // world can keep bit masks of its cells without knowing the registry.
    const FILLED: u32 = 1 << 30;
    const DETAILED: u32 = 1 << 31;
    const BARE_FLUID: u32 = Self::FILLED | Self::DETAILED;

    pub(super) fn new(index: usize, block: &Block) -> Self {
        let class = match block.boxes[..] {
            [] if block.is_plain() => 0,
            [Aabb::UNIT] if block.is_plain() => Self::FILLED,
            _ if block.is_bare_fluid() => Self::BARE_FLUID,
            _ => Self::DETAILED,
        };
        Self(index as u32 | class)
    }

    /// A dense number from zero, for tables of a game's own, such as one of textures.
    #[inline]
    pub const fn index(self) -> usize {
        (self.0 & (Self::FILLED - 1)) as usize
    }

    /// Whether it is a plain cube or a bare fluid.
    #[inline]
    pub(crate) fn is_filled(self) -> bool {
        self.0 & Self::FILLED != 0
    }

    /// Whether the solver has to look at the block's properties.
    #[inline]
    pub(crate) fn is_detailed(self) -> bool {
        self.0 & Self::DETAILED != 0
    }
}

/// What a block is to a body. Start from [`Block::cube`] or [`Block::EMPTY`] and set what differs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Block {
    /// The collision boxes, relative to the cell's lowest corner. They may reach a quarter of a
    /// block out of the cell, and half a block above it.
    pub boxes: Vec<Aabb>,
    /// How slippery it is to walk on.
    pub friction: Friction,
    /// Multiplies the horizontal velocity of a body on it each tick; 0.4 on soul sand.
    pub speed_factor: f32,
    /// Multiplies a jump from it; 0.5 on honey.
    pub jump_factor: f32,
    /// The fraction of a landing's speed that comes back; 1 on slime.
    pub restitution: f32,
    /// Replaces a jump from it with this velocity, in blocks per tick: a launch pad.
    pub launch: Option<DVec3>,
    /// The water or lava in the cell.
    pub fluid: Option<Fluid>,
    /// Whether a body in it can climb.
    pub climbable: bool,
    /// Stops a body in it, and multiplies its next move on each axis, as cobweb does.
    pub sticky: Option<Vec3>,
    /// Lifts or drags down a body in it.
    pub bubbles: Option<Bubbles>,
    /// Slows a body that walks on it, as slime does.
    pub slows_walking: bool,
    /// Slows a body that falls along its side and forbids bouncing, as honey does.
    pub wall_slide: bool,
    /// Whether the Soul Speed enchantment works on it.
    pub soul_speed: bool,
    /// Multiplies the damage of a fall onto it.
    pub fall_damage: f32,
    /// Whether it pushes out a body that is inside its boxes.
    pub suffocates: bool,
    #[serde(skip)]
    pub(crate) quirks: Quirks,
}

/// What only a few vanilla blocks do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Quirks {
    pub climb: Climb,
    pub yielding: Yielding,
    pub footing: Footing,
    /// Replaces `sticky` under the Weaving effect.
    pub woven: Option<Vec3>,
    /// Replaces `restitution` where bounces are plain reflections.
    pub reflection: Option<f32>,
    /// A fall onto it counts as `distance * fall_scale + fall_bonus`.
    pub fall_scale: f64,
    pub fall_bonus: f64,
    /// A body in it is not slowed by the floor below.
    pub shields_floor: bool,
    /// Overrides the judgement from its boxes of whether fluid can flow into it.
    pub dams_flow: Option<bool>,
    /// Clear ice: falling fluid does not cling to it, and it is not opaque.
    pub melts: bool,
    /// Its boxes up to and including an era, oldest first.
    pub old_boxes: Vec<(ShapeEra, Vec<Aabb>)>,
}

impl Quirks {
    const NONE: Self = Self {
        climb: Climb::Ordinary,
        yielding: Yielding::No,
        footing: Footing::Ordinary,
        woven: None,
        reflection: None,
        fall_scale: 1.0,
        fall_bonus: 0.0,
        shields_floor: false,
        dams_flow: None,
        melts: false,
        old_boxes: Vec::new(),
    };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Climb {
    Ordinary,
    Ladder(Facing),
    /// Climbable when directly over a ladder that faces the same way.
    OpenTrapdoor(Facing),
    /// Gliders pass through it.
    Vine,
    /// As a vine, in the eras that have it.
    LateVine,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Facing(pub u8);

/// Blocks whose shape depends on the body that meets them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Yielding {
    No,
    Scaffolding { bottom_plate: bool },
    PowderSnow,
}

/// Blocks so tall that the cell found under the feet would be the one above them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Footing {
    Ordinary,
    Fence,
    Wall,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum ShapeEra {
    FlatCarpets,
    ThinLadders,
    Current,
}

impl Block {
    /// Air.
    pub const EMPTY: Self = Self {
        boxes: Vec::new(),
        friction: Friction::Ordinary,
        speed_factor: 1.0,
        jump_factor: 1.0,
        restitution: 0.0,
        launch: None,
        fluid: None,
        climbable: false,
        sticky: None,
        bubbles: None,
        slows_walking: false,
        wall_slide: false,
        soul_speed: false,
        fall_damage: 1.0,
        suffocates: false,
        quirks: Quirks::NONE,
    };

    /// An ordinary full cube, such as stone.
    pub fn cube() -> Self {
        Self { boxes: vec![Aabb::UNIT], suffocates: true, ..Self::EMPTY }
    }

    /// Whether its boxes are exactly its cell.
    #[inline]
    pub fn is_full_cube(&self) -> bool {
        matches!(self.boxes[..], [Aabb::UNIT])
    }

    /// Whether a body that walks on or through it meets nothing but its boxes.
    fn is_plain(&self) -> bool {
        let quirks = Quirks { dams_flow: None, ..self.quirks.clone() };
        Self::EMPTY == Self { boxes: Vec::new(), suffocates: false, quirks, ..self.clone() }
    }

    fn is_bare_fluid(&self) -> bool {
        self.fluid.is_some()
            && self.boxes.is_empty()
            && self.quirks.old_boxes.is_empty()
            && !self.acts_on_touch()
    }

    /// Whether it may do anything to a body that passes through its cell.
    #[inline]
    pub(crate) fn acts_on_touch(&self) -> bool {
        self.sticky.is_some()
            || self.wall_slide
            || self.bubbles.is_some()
            || self.quirks.yielding != Yielding::No
    }

    #[inline]
    pub(crate) fn boxes_in(&self, era: ShapeEra) -> &[Aabb] {
        let old = self.quirks.old_boxes.iter().find(|(last, _)| era <= *last);
        old.map_or(&self.boxes, |(_, boxes)| boxes)
    }

    #[inline]
    pub(crate) fn fluid_of(&self, kind: FluidKind) -> Option<Fluid> {
        self.fluid.filter(|fluid| fluid.kind == kind)
    }

    /// The first property that is out of its range, and that range.
    pub(super) fn fault(&self) -> Option<(&'static str, &'static str)> {
        let reach = Aabb::new(DVec3::splat(-0.25), DVec3::new(1.25, 1.5, 1.25));
        let fits = |b: &Aabb| (b.min.cmpge(reach.min) & b.min.cmple(b.max) & b.max.cmple(reach.max)).all();
        let within = |value: f32, max: f32| (0.0..=max).contains(&value);
        let slides = !matches!(self.friction, Friction::Fixed(f) if !(0.05..=1.0).contains(&f));
        let launches = self.launch.is_none_or(|v| v.abs().cmple(DVec3::splat(10.0)).all());
        let sticks = self.sticky.is_none_or(|v| v.to_array().iter().all(|&f| f > 0.0 && f <= 2.0));
        [
            (self.boxes.len() <= 64, "boxes", "at most 64"),
            (self.boxes.iter().all(fits), "boxes", "from -0.25 to 1.25 (1.5 upward), with min below max"),
            (slides, "friction", "from 0.05 to 1"),
            (within(self.speed_factor, 2.0), "speed_factor", "from 0 to 2"),
            (within(self.jump_factor, 10.0), "jump_factor", "from 0 to 10"),
            (within(self.restitution, 2.0), "restitution", "from 0 to 2"),
            (launches, "launch", "from -10 to 10 on each axis"),
            (self.fluid.is_none_or(|fluid| fluid.level <= 15), "fluid", "of a level from 0 to 15"),
            (sticks, "sticky", "above 0 and at most 2 on each axis"),
            (within(self.fall_damage, 100.0), "fall_damage", "from 0 to 100"),
        ]
        .into_iter()
        .find_map(|(good, field, range)| (!good).then_some((field, range)))
    }
}

impl Default for Block {
    fn default() -> Self {
        Self::cube()
    }
}

/// How much of a body's speed a floor lets it keep. The named kinds follow the profile's knobs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Friction {
    /// `surfaces.friction`, 0.6 in vanilla.
    Ordinary,
    /// `surfaces.ice_friction`, 0.98 in vanilla.
    Ice,
    /// `surfaces.blue_ice_friction`, 0.989 in vanilla.
    BlueIce,
    /// `surfaces.slime_friction`, 0.8 in vanilla.
    Slime,
    /// This value, from 0.05 to 1, under every profile.
    Fixed(f32),
}

/// Which way a bubble column pulls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bubbles {
    /// As over soul sand.
    Up,
    /// As over magma.
    Down,
}

named_enum! {
    /// Water or lava.
    pub enum FluidKind as "fluid" {
        /// Water.
        Water = "water",
        /// Lava.
        Lava = "lava",
    }
}

/// The fluid in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fluid {
    /// Water or lava.
    pub kind: FluidKind,
    /// 0 for a source, 1 to 7 for ever thinner flows, 8 to 15 for falling fluid.
    pub level: u8,
}

impl Fluid {
    /// The height of its surface in the cell, unless the cell above holds the same fluid.
    #[inline]
    pub fn height(self) -> f32 {
        f32::from(self.amount()) / 9.0
    }

    #[inline]
    pub(crate) fn amount(self) -> u8 {
        if self.is_falling() { 8 } else { 8 - self.level }
    }

    #[inline]
    pub(crate) fn is_falling(self) -> bool {
        self.level >= 8
    }
}
