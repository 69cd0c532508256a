//! Values that are allowed, but are probably not what was meant.

use std::fmt;

use super::{Knob, KnobValue, Profile};

/// A knob with a suspect value. `warning.knob.set(&mut profile, warning.cure)` mends it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KnobWarning {
    /// The knob.
    pub knob: &'static Knob,
    /// The value that was probably meant.
    pub cure: KnobValue,
    reason: String,
}

impl Profile {
    /// The knobs whose values look like mistakes: a knockback friction above 1 is probably a
    /// server's divisor, pasted where the fraction kept belongs.
    pub fn warnings(&self) -> Vec<KnobWarning> {
        Knob::all()
            .filter(|knob| knob.group == "knockback" && knob.name.starts_with("friction_"))
            .filter_map(|knob| pasted_divisor(knob, knob.get(self).number()?))
            .collect()
    }
}

fn pasted_divisor(knob: &'static Knob, friction: f64) -> Option<KnobWarning> {
    (friction > 1.0).then(|| KnobWarning {
        knob,
        cure: (1.0 / friction).into(),
        reason: format!(
            "is {friction}, so a hit makes the leftover velocity grow. It looks like a server's divisor"
        ),
    })
}

impl fmt::Display for KnobWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` {}: use {} instead", self.knob.path(), self.reason, self.cure)
    }
}
