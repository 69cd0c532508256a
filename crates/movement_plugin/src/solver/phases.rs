//! The order of a tick.

use bevy_math::{DVec3, Vec2};

use super::travel::Medium;
use super::{Body, CharacterSettings, Environment, MAX_COORDINATE, MovementInput, TickReport};
use crate::blocks::{FluidKind, Survey};
use crate::profile::Profile;

/// What the phases of one tick hand on to each other. None of it outlasts the tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memo {
    /// The body as the last tick left it.
    pub before: Body,
    pub(super) survey: Survey,
    /// The tick began as a plain one.
    pub(super) began_plain: bool,
    /// It still is: the move is short enough to stay in the survey's window.
    pub plain: bool,
    /// No obstacle that the move met reaches above this height.
    pub(super) obstacle_top: f64,
    /// The left and forward keys after shaping.
    pub(super) keys: Vec2,
    pub(super) medium: Medium,
    /// The move was resolved along z before x.
    pub(super) z_first: bool,
    /// Platforms are moving the body, so they are not in its way.
    pub(super) riding: bool,
}

impl Memo {
    #[inline(always)]
    pub fn new(before: Body) -> Self {
        Self {
            before,
            survey: Survey::default(),
            began_plain: false,
            plain: false,
            obstacle_top: f64::INFINITY,
            keys: Vec2::ZERO,
            medium: Medium::Air,
            z_first: false,
            riding: false,
        }
    }
}

/// One body during one tick. Its phases run in the order in which they are written here.
///
/// The solver is compiled twice. With `PLAIN` it assumes what `plain.rs` has checked, and the
/// compiler drops every test for the rest.
pub(crate) struct Tick<'a, const PLAIN: bool = false> {
    pub body: &'a mut Body,
    pub memo: &'a mut Memo,
    pub report: &'a mut TickReport,
    pub input: &'a MovementInput,
    pub settings: &'a CharacterSettings,
    pub profile: &'a Profile,
    pub(super) environment: &'a Environment<'a>,
}

/// Calls a method of whichever form of the solver fits the tick.
macro_rules! either_form {
    ($tick:ident.$method:ident()) => {
        if $tick.memo.plain { $tick.in_form::<true>().$method() } else { $tick.aside(|tick| tick.$method()) }
    };
}

impl<'a> Tick<'a> {
    /// The memo's `before` must be the body as the last tick left it.
    #[inline(always)]
    pub fn new(
        body: &'a mut Body,
        memo: &'a mut Memo,
        report: &'a mut TickReport,
        input: &'a MovementInput,
        settings: &'a CharacterSettings,
        environment: &'a Environment<'a>,
    ) -> Self {
        Self { body, memo, report, input, settings, profile: environment.profile, environment }
    }

    /// Reads the look and the blocks around, and takes what platforms and neighbours do.
    #[inline(always)]
    pub fn begin(&mut self) {
        *self.report = TickReport::default();
        if self.input.look.is_finite() {
            self.body.look = self.input.look;
        } else {
            self.report.look_refused = true;
        }
        self.memo.survey = self.environment.world.survey(Survey::origin_around(self.body.position));
        self.memo.began_plain = self.begins_plain();
        self.take_place();
        let push = self.environment.nearby.push;
        if push != DVec3::ZERO && !self.settings.spectator && !either_form!(self.is_climbing()) {
            self.body.velocity += push;
        }
    }

    /// Finds the fluids around the body, applies their currents, and starts or stops swimming.
    #[inline(always)]
    pub fn sense_fluids(&mut self) {
        either_form!(self.run_fluids());
    }

    /// Turns keys into velocity.
    #[inline(always)]
    pub fn steer(&mut self) {
        either_form!(self.run_keys());
    }

    /// Moves by the velocity. Where that reaches an unloaded cell, the tick is undone and must end.
    #[inline(always)]
    pub fn collide(&mut self) {
        self.memo.plain &= self.stays_plain();
        if !self.memo.plain {
            self.body.limit_speed();
        }
        if either_form!(self.move_by_velocity()).is_none() {
            *self.body = self.memo.before;
            *self.report = TickReport { waiting: true, ..TickReport::default() };
        }
    }

    /// Applies gravity, drag and the blocks touched, then chooses the pose for the next tick.
    #[inline(always)]
    pub fn settle(&mut self) {
        either_form!(self.run_effects());
    }

    /// Runs the tick just finished once more, from the same place but with another velocity and
    /// no keys. Returns the velocity after it, and whether it ended on the ground.
    pub fn shadow(&self, velocity: DVec3) -> (DVec3, bool) {
        let mut body = Body { velocity, sprinting: false, swimming: false, ..self.memo.before };
        let mut memo = Memo { keys: Vec2::ZERO, ..*self.memo };
        let (mut report, input) = (TickReport::default(), MovementInput::looking(body.look));
        let mut shadow =
            Tick::new(&mut body, &mut memo, &mut report, &input, self.settings, self.environment);
        shadow.take_place();
        shadow.sense_fluids();
        either_form!(shadow.coast());
        shadow.collide();
        if shadow.report.waiting {
            return (velocity, false);
        }
        either_form!(shadow.slow_down());
        body.limit_speed();
        (body.velocity, body.on_ground)
    }

    #[inline(always)]
    fn take_place(&mut self) {
        self.memo.plain = self.memo.began_plain;
        either_form!(self.take_size());
        if !self.memo.plain && !self.environment.nearby.solids.is_empty() {
            self.aside(|tick| tick.ride_platforms());
        }
    }
}

impl<const PLAIN: bool> Tick<'_, PLAIN> {
    #[inline(always)]
    fn run_fluids(&mut self) {
        self.apply_flight_permission();
        self.scan_fluids();
        self.update_swimming();
        if self.is_in(FluidKind::Lava) {
            self.body.fall_distance *= 0.5;
        }
    }

    #[inline(always)]
    fn run_keys(&mut self) {
        let clear = self.is_surely_clear();
        let slow = self.is_slow(clear);
        self.read_keys(slow);
        if !clear {
            self.aside(|tick| tick.push_out_of_blocks());
        }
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
        if !PLAIN {
            self.in_form().run_custom_move();
        }
        self.begin_travel();
    }

    #[inline(always)]
    fn coast(&mut self) {
        self.apply_dead_zone();
        self.begin_travel();
    }

    #[inline(always)]
    fn run_effects(&mut self) {
        self.slow_down();
        self.end_flight_on_ground();
        if !PLAIN && self.body.position.abs().cmpgt(DVec3::splat(MAX_COORDINATE)).any() {
            self.body.place(self.body.position.map(|axis| axis.clamp(-MAX_COORDINATE, MAX_COORDINATE)));
        }
        self.burn_rockets();
        self.update_pose();
        self.update_frost();
        if !PLAIN {
            self.body.limit_speed();
        }
        self.report_changes();
    }

    #[inline(always)]
    fn slow_down(&mut self) {
        self.end_travel();
        self.apply_block_effects();
    }

    #[inline(always)]
    fn report_changes(&mut self) {
        let before = &self.memo.before;
        self.report.pose_changed = before.pose != self.body.pose;
        for kind in [FluidKind::Water, FluidKind::Lava] {
            match (before.is_in(kind), self.is_in(kind)) {
                (false, true) => self.report.entered_fluid = Some(kind),
                (true, false) => self.report.left_fluid = Some(kind),
                _ => {}
            }
        }
    }
}
