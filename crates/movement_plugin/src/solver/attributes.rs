//! Attributes with their modifiers, and which of them an era has.

use super::{Attribute, CharacterSettings, Effect, Enchantment, Tick};
use crate::profile::Profile;

impl Attribute {
    /// The base value of a character that has none of its own.
    #[inline(always)]
    pub fn default_in(self, profile: &Profile) -> f64 {
        let knobs = &profile.movement;
        match self {
            Self::MovementSpeed => knobs.walk_acceleration.into(),
            Self::FlyingSpeed => knobs.flight_acceleration.into(),
            Self::JumpStrength => knobs.jump_strength.into(),
            Self::Gravity => knobs.gravity,
            Self::StepHeight => knobs.step_height.into(),
            Self::SneakingSpeed => knobs.sneak_factor.into(),
            Self::SafeFallDistance => knobs.safe_fall_distance,
            Self::FallDamageMultiplier | Self::Scale | Self::FrictionModifier | Self::AirDragModifier => 1.0,
            Self::MovementEfficiency
            | Self::WaterMovementEfficiency
            | Self::Bounciness
            | Self::KnockbackResistance
            | Self::ExplosionKnockbackResistance => 0.0,
        }
    }

    /// Whether the profile's era has it. Where it does not, a character's own value is ignored.
    #[inline(always)]
    pub fn exists_in(self, profile: &Profile) -> bool {
        match self {
            Self::MovementSpeed | Self::FlyingSpeed | Self::KnockbackResistance => true,
            Self::FrictionModifier | Self::AirDragModifier | Self::Bounciness => {
                profile.rules.surface_attributes
            }
            _ => profile.rules.attributes,
        }
    }

    /// Also turns a value that is not a number into the least.
    #[inline(always)]
    fn clamped(self, value: f64) -> f64 {
        let (min, max) = self.range().into_inner();
        if value > max {
            max
        } else if value > min {
            value
        } else {
            min
        }
    }
}

impl Effect {
    /// Whether the profile's era has it. Where it does not, it is ignored.
    #[inline(always)]
    pub fn exists_in(self, profile: &Profile) -> bool {
        matches!(self, Self::Speed | Self::Slowness | Self::JumpBoost | Self::Blindness)
            || profile.rules.attributes
    }
}

impl Enchantment {
    /// Whether the profile's era has it. Where it does not, it is ignored.
    #[inline(always)]
    pub fn exists_in(self, profile: &Profile) -> bool {
        match self {
            Self::DepthStrider => profile.rules.depth_strider,
            Self::SoulSpeed | Self::SwiftSneak => profile.rules.attributes,
        }
    }
}

impl CharacterSettings {
    #[inline(always)]
    fn own_base(&self, attribute: Attribute, profile: &Profile) -> Option<f64> {
        self.attribute(attribute).filter(|_| attribute.exists_in(profile))
    }

    /// The value of an attribute that has no modifiers.
    #[inline(always)]
    pub(crate) fn value(&self, attribute: Attribute, profile: &Profile) -> f64 {
        match self.own_base(attribute, profile) {
            Some(base) => attribute.clamped(base),
            None => attribute.default_in(profile),
        }
    }
}

impl<const PLAIN: bool> Tick<'_, PLAIN> {
    #[inline(always)]
    pub(super) fn effect(&self, effect: Effect) -> u16 {
        let level = if PLAIN { 0 } else { self.settings.effect(effect) };
        if level > 0 && effect.exists_in(self.profile) { level } else { 0 }
    }

    #[inline(always)]
    pub(super) fn enchantment(&self, enchantment: Enchantment) -> u16 {
        let level = if PLAIN { 0 } else { self.settings.enchantment(enchantment) };
        if level > 0 && enchantment.exists_in(self.profile) { level } else { 0 }
    }

    #[inline(always)]
    pub(super) fn attribute(&self, attribute: Attribute) -> f64 {
        if PLAIN { attribute.default_in(self.profile) } else { self.settings.value(attribute, self.profile) }
    }

    #[inline(always)]
    fn own_base(&self, attribute: Attribute) -> Option<f64> {
        if PLAIN { None } else { self.settings.own_base(attribute, self.profile) }
    }

    #[inline(always)]
    pub(super) fn attribute_plus(&self, attribute: Attribute, flat: f64) -> f64 {
        attribute.clamped(self.base(attribute) + flat)
    }

    #[inline(always)]
    fn base(&self, attribute: Attribute) -> f64 {
        self.own_base(attribute).unwrap_or_else(|| attribute.default_in(self.profile))
    }

    /// The flat modifier of an enchantment: so much for its first level, and so much for each more.
    #[inline(always)]
    fn bonus(&self, enchantment: Enchantment, first: f32, further: f32) -> f64 {
        match self.enchantment(enchantment) {
            0 => 0.0,
            level => f64::from(first + further * f32::from(level - 1)),
        }
    }

    #[inline(always)]
    pub(super) fn speed(&self) -> f32 {
        let mut speed = self.base(Attribute::MovementSpeed);
        if self.body.soul_speeding {
            speed += self.bonus(Enchantment::SoulSpeed, 0.0405, 0.0105);
        }
        if self.body.frost.slowing > 0 {
            speed += f64::from(-0.05 * (f32::from(self.body.frost.slowing) / 140.0));
        }
        if self.body.sprinting {
            speed *= 1.0 + f64::from(self.profile.movement.sprint_bonus);
        }
        speed *= 1.0 + f64::from(0.2_f32) * f64::from(self.effect(Effect::Speed));
        speed *= 1.0 + f64::from(-0.15_f32) * f64::from(self.effect(Effect::Slowness));
        Attribute::MovementSpeed.clamped(speed) as f32
    }

    /// Gravity as it acts on the present velocity.
    #[inline(always)]
    pub(super) fn gravity(&self) -> f64 {
        let gravity = self.attribute(Attribute::Gravity);
        if self.effect(Effect::SlowFalling) > 0 && self.body.velocity.y <= 0.0 {
            gravity.min(0.01)
        } else {
            gravity
        }
    }

    #[inline(always)]
    pub(super) fn step_height(&self) -> f32 {
        self.attribute(Attribute::StepHeight) as f32
    }

    #[inline(always)]
    pub(super) fn sneaking_speed(&self) -> f32 {
        self.attribute_plus(Attribute::SneakingSpeed, self.bonus(Enchantment::SwiftSneak, 0.15, 0.15)) as f32
    }

    pub(super) fn water_efficiency(&self) -> f32 {
        let strider = self.bonus(Enchantment::DepthStrider, 0.333_333_34, 0.333_333_34);
        self.attribute_plus(Attribute::WaterMovementEfficiency, strider) as f32
    }

    /// A friction or drag with its loss multiplied by a modifier attribute.
    #[inline(always)]
    pub(super) fn adjusted(&self, kept: f32, modifier: Attribute) -> f32 {
        match self.own_base(modifier) {
            Some(base) => (1.0 - (1.0 - kept) * modifier.clamped(base) as f32).clamp(0.0, 1.0),
            None => kept,
        }
    }
}
