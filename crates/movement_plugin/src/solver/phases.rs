//! The order of a tick.

use bevy_math::{DVec3, IVec3, Vec2};

use super::travel::Medium;
use super::{
    Body, CharacterSettings, CustomMove, Environment, MAX_COORDINATE, MovementInput, Nearby, TickReport,
};
use crate::blocks::{Aabb, BlockSource, Blocks, FluidKind, Survey, cell_of};
use crate::profile::{Profile, Rules};

/// What the phases of one tick hand on to each other. None of it outlasts the tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memo {
    /// The body as the last tick left it.
    pub before: Body,
    pub(super) survey: Survey,
    /// The survey's window holds no obstacle but plain cubes.
    pub(super) only_cubes: bool,
    /// The box and the cells just below it have only air and plain cubes around them.
    pub(super) among_plain_blocks: bool,
    /// The left and forward keys after shaping.
    pub(super) keys: Vec2,
    pub(super) medium: Medium,
    /// The move was resolved along z before x.
    pub(super) z_first: bool,
    /// Platforms are moving the body, so they are not in its way.
    pub(super) riding: bool,
}

impl Memo {
    #[inline]
    pub fn new(before: Body) -> Self {
        Self {
            before,
            survey: Survey::default(),
            only_cubes: false,
            among_plain_blocks: false,
            keys: Vec2::ZERO,
            medium: Medium::Air,
            z_first: false,
            riding: false,
        }
    }
}

/// One body during one tick. Its phases run in the order in which they are written here.
pub(crate) struct Tick<'a> {
    pub body: &'a mut Body,
    pub memo: &'a mut Memo,
    pub report: &'a mut TickReport,
    pub input: &'a MovementInput,
    pub settings: &'a CharacterSettings,
    pub profile: &'a Profile,
    pub(super) rules: &'a Rules,
    pub(super) world: &'a dyn BlockSource,
    pub(super) blocks: &'a Blocks,
    pub(super) nearby: Nearby<'a>,
    pub(super) custom_move: Option<CustomMove>,
}

impl<'a> Tick<'a> {
    #[inline]
    pub fn new(
        body: &'a mut Body,
        memo: &'a mut Memo,
        report: &'a mut TickReport,
        input: &'a MovementInput,
        settings: &'a CharacterSettings,
        environment: &Environment<'a>,
    ) -> Self {
        let Environment { world, blocks, profile, nearby } = *environment;
        let (rules, custom_move) = (&profile.rules, settings.custom_move);
        Self { body, memo, report, input, settings, profile, rules, world, blocks, nearby, custom_move }
    }

    /// Reads the look and the blocks around, and takes what platforms and neighbours do.
    #[inline]
    pub fn begin(&mut self) {
        self.memo.before = *self.body;
        *self.report = TickReport::default();
        if self.input.look.is_finite() {
            self.body.look = self.input.look;
        } else {
            self.report.look_refused = true;
        }
        let origin = cell_of(self.body.position - DVec3::new(1.5, 0.0, 1.5)) - IVec3::new(0, 3, 0);
        self.memo.survey = self.world.survey(origin);
        let window = Aabb::new(origin.as_dvec3(), (origin + Survey::SIZE).as_dvec3());
        let has_solids = self.nearby.solids.iter().any(|solid| solid.bounds.overlaps(&window));
        self.memo.only_cubes = self.memo.survey.detailed == 0 && !has_solids;
        self.take_size();
        if !self.nearby.solids.is_empty() {
            self.ride_platforms();
        }
        self.note_surroundings();
        if self.nearby.push != DVec3::ZERO && !self.settings.spectator && !self.is_climbing() {
            self.body.velocity += self.nearby.push;
        }
    }

    /// Finds the fluids around the body, applies their currents, and starts or stops swimming.
    #[inline]
    pub fn sense_fluids(&mut self) {
        self.apply_flight_permission();
        self.scan_fluids();
        self.update_swimming();
        if self.body.is_in(FluidKind::Lava) {
            self.body.fall_distance *= 0.5;
        }
    }

    /// Turns keys into velocity.
    #[inline]
    pub fn steer(&mut self) {
        let slow = self.is_slow();
        self.read_keys(slow);
        self.push_out_of_blocks();
        self.update_sprint(slow);
        let toggled = self.toggle_flight();
        self.update_glide(toggled);
        self.apply_vertical_keys();
        self.apply_dead_zone();
        self.shape_keys(slow);
        self.update_soul_speed();
        self.update_jump();
        self.soften_fall();
        (self.body.held.jump, self.body.held.sneak) = (self.input.jump, self.input.sneak);
        self.run_custom_move();
        self.begin_travel();
        self.body.limit_speed();
    }

    /// Moves by the velocity. Where that reaches an unloaded cell, the tick is undone and must end.
    #[inline]
    pub fn collide(&mut self) {
        if self.move_by_velocity().is_none() {
            *self.body = self.memo.before;
            *self.report = TickReport { waiting: true, ..TickReport::default() };
        }
    }

    /// Applies gravity, drag and the blocks touched, then chooses the pose for the next tick.
    #[inline]
    pub fn settle(&mut self) {
        self.slow_down();
        self.end_flight_on_ground();
        if self.body.position.abs().cmpgt(DVec3::splat(MAX_COORDINATE)).any() {
            self.body.place(self.body.position.map(|axis| axis.clamp(-MAX_COORDINATE, MAX_COORDINATE)));
        }
        self.burn_rockets();
        self.update_pose();
        self.update_frost();
        self.body.limit_speed();
        self.report_changes();
    }

    /// Runs the tick just finished once more, from the same place but with another velocity and
    /// no keys. Returns the velocity after it, and whether it ended on the ground.
    pub fn shadow(&self, velocity: DVec3) -> (DVec3, bool) {
        let mut body = Body { velocity, sprinting: false, swimming: false, ..self.memo.before };
        body.timers = Default::default();
        let mut memo = Memo { before: body, ..*self.memo };
        let (mut report, input) = (TickReport::default(), MovementInput::looking(body.look));
        let mut shadow = Tick {
            body: &mut body,
            memo: &mut memo,
            report: &mut report,
            input: &input,
            custom_move: None,
            ..*self
        };
        if !shadow.nearby.solids.is_empty() {
            shadow.ride_platforms();
        }
        shadow.note_surroundings();
        shadow.sense_fluids();
        shadow.apply_dead_zone();
        shadow.memo.keys = Vec2::ZERO;
        shadow.begin_travel();
        shadow.body.limit_speed();
        if shadow.move_by_velocity().is_none() {
            return (velocity, false);
        }
        shadow.slow_down();
        body.limit_speed();
        (body.velocity, body.on_ground)
    }

    #[inline]
    fn slow_down(&mut self) {
        self.end_travel();
        self.apply_block_effects();
    }

    #[inline]
    fn report_changes(&mut self) {
        let (before, after) = (&self.memo.before, &*self.body);
        self.report.pose_changed = before.pose != after.pose;
        for kind in [FluidKind::Water, FluidKind::Lava] {
            match (before.is_in(kind), after.is_in(kind)) {
                (false, true) => self.report.entered_fluid = Some(kind),
                (true, false) => self.report.left_fluid = Some(kind),
                _ => {}
            }
        }
    }
}
