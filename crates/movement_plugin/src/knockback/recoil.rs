//! The attacker's side of a melee hit.

use crate::profile::KnockbackKnobs;
use crate::solver::{Body, Swing};

/// How strong a swing is.
pub(super) struct Strength {
    pub charge: f32,
    pub sprint_bonus: bool,
    pub levels: u16,
}

pub(super) fn strength(body: &Body, sprinting: bool, swing: Swing, knobs: &KnockbackKnobs) -> Strength {
    let charge = knobs.sprint_charge.map_or(1.0, |_| body.attack_charge(swing));
    let sprint_bonus = sprinting && knobs.sprint_charge.is_none_or(|needed| charge > needed);
    let sprint_levels = if sprint_bonus { knobs.sprint_levels } else { 0 };
    Strength { charge, sprint_bonus, levels: u16::from(swing.knockback_level) + u16::from(sprint_levels) }
}

/// What the attacker's client does on its own, even for a hit that the server refuses.
pub(super) fn apply(body: &mut Body, swing: Swing, knobs: &KnockbackKnobs) {
    if swing.on_target && strength(body, body.sprinting, swing, knobs).levels > 0 {
        body.scale_level_velocity(knobs.attacker_slowdown);
        body.sprinting &= !knobs.stop_sprint;
    }
    body.timers.since_swing = 0;
}
