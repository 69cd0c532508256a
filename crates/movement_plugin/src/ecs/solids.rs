//! Collecting the game's own boxes.

use bevy_ecs::prelude::*;
use bevy_math::DVec3;

use crate::solver::SolidBox;

/// The boxes of this tick, in an order that does not depend on spawning.
#[derive(Resource, Default)]
pub(super) struct Solids(pub Vec<SolidBox>);

pub(super) fn collect(mut boxes: Query<&mut SolidBox>, mut solids: ResMut<Solids>) {
    solids.0.clear();
    for mut solid in &mut boxes {
        solids.0.push(*solid);
        solid.bypass_change_detection().displacement = DVec3::ZERO;
    }
    let corners = |solid: &SolidBox| {
        [solid.bounds.min, solid.bounds.max].map(|corner| corner.to_array().map(f64::to_bits))
    };
    solids.0.sort_unstable_by_key(corners);
}
