//! From direction keys to acceleration.

use std::f32::consts::PI;

use bevy_math::{DVec2, DVec3, Vec2};

use super::Tick;
use super::trig::sin_cos;

impl<const PLAIN: bool> Tick<'_, PLAIN> {
    /// Reads the left and forward keys as far as the sprint rules need them.
    #[inline(always)]
    pub(super) fn read_keys(&mut self, slow: bool) {
        let axis =
            |plus: bool, minus: bool| [0.0, 1.0, -1.0, 0.0][usize::from(plus) + 2 * usize::from(minus)];
        let input = self.input;
        let mut keys = Vec2::new(axis(input.left, input.right), axis(input.forward, input.back));
        if self.rules().shaped_input {
            if input.left != input.right && input.forward != input.back {
                keys /= 2.0_f32.sqrt();
            }
            self.body.held.forward = keys.y > 1e-5;
        } else {
            if slow {
                keys *= self.profile.movement.sneak_factor;
            }
            if input.use_item {
                keys *= self.profile.movement.item_use_factor;
            }
            self.body.held.forward = keys.y >= 0.8;
        }
        self.memo.keys = keys;
    }

    #[inline(always)]
    pub(super) fn shape_keys(&mut self, slow: bool) {
        let mut keys = self.memo.keys * 0.98;
        if self.rules().shaped_input {
            if self.input.use_item {
                keys *= self.profile.movement.item_use_factor;
            }
            if slow {
                keys *= self.sneaking_speed();
            }
            // Spelled out, so that the compiler works out the commonest keys.
            const AHEAD: Vec2 = Vec2::new(0.0, 0.98);
            keys = if keys == AHEAD { stretched_toward_square(AHEAD) } else { stretched_toward_square(keys) };
        }
        self.memo.keys = keys;
    }

    #[inline(always)]
    pub(super) fn accelerate(&mut self, acceleration: f32) {
        if self.rules().wide_acceleration {
            let mut keys = self.memo.keys.as_dvec2();
            let length_squared = keys.length_squared();
            if length_squared < 1e-7 {
                return;
            }
            if length_squared > 1.0 {
                keys /= length_squared.sqrt();
            }
            let gain = self.rotated_by_yaw(keys * f64::from(acceleration));
            self.body.velocity += gain;
        } else {
            let length_squared = self.memo.keys.length_squared();
            if length_squared < 1e-4 {
                return;
            }
            let Vec2 { x: left, y: forward } =
                self.memo.keys * (acceleration / length_squared.sqrt().max(1.0));
            let (sin, cos) = sin_cos(self.body.look.yaw_degrees() * PI / 180.0, self.rules());
            self.body.velocity.x += f64::from(left * cos - forward * sin);
            self.body.velocity.z += f64::from(forward * cos + left * sin);
        }
    }

    #[inline(always)]
    pub(super) fn rotated_by_yaw(&self, DVec2 { x: left, y: forward }: DVec2) -> DVec3 {
        let facing = self.body.look.facing(self.rules()).as_dvec3();
        let (sin, cos) = (-facing.x, facing.z);
        DVec3::new(left * cos - forward * sin, 0.0, forward * cos + left * sin)
    }

    #[inline(always)]
    pub(super) fn apply_dead_zone(&mut self) {
        let round = self.rules().round_dead_zone;
        let velocity = &mut self.body.velocity;
        if round {
            if velocity.x * velocity.x + velocity.z * velocity.z < 9e-6 {
                (velocity.x, velocity.z) = (0.0, 0.0);
            }
            if velocity.y.abs() < 0.003 {
                velocity.y = 0.0;
            }
        } else {
            *velocity = velocity.map(|speed| if speed.abs() < 0.005 { 0.0 } else { speed });
        }
    }
}

/// Lengthens a diagonal, so that slowed diagonals are faster than slowed straight lines.
#[inline(always)]
fn stretched_toward_square(keys: Vec2) -> Vec2 {
    let length = (keys.x * keys.x + keys.y * keys.y).sqrt();
    if length <= 0.0 {
        return keys;
    }
    let direction = keys * (1.0 / length);
    let (x, y) = (direction.x.abs(), direction.y.abs());
    let slope = if y > x { x / y } else { y / x };
    direction * (length * (1.0 + slope * slope).sqrt()).min(1.0)
}
