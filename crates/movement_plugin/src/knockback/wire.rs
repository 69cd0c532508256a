//! How a velocity is rounded on its way from the server to the body.

use bevy_math::DVec3;

use crate::profile::Wire;

pub(super) fn received(velocity: DVec3, wire: Wire) -> DVec3 {
    match wire {
        Wire::Exact => velocity,
        Wire::Short => velocity.map(|axis| f64::from((axis.clamp(-3.9, 3.9) * 8000.0) as i32) / 8000.0),
        Wire::Packed => {
            const STEPS: f64 = 32_766.0;
            let largest = velocity.abs().max_element();
            if largest < 1.0 / STEPS {
                return DVec3::ZERO;
            }
            let scale = largest.ceil();
            velocity
                .map(|axis| (2.0 * ((axis / scale * 0.5 + 0.5) * STEPS + 0.5).floor() / STEPS - 1.0) * scale)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_truncates_and_clamps() {
        assert_eq!(
            received(DVec3::new(-0.4608, 0.4608, 7.0), Wire::Short),
            DVec3::new(-0.46075, 0.46075, 3.9)
        );
    }

    #[test]
    fn packed_keeps_zero_and_has_no_clamp() {
        let packet = received(DVec3::new(0.0, 0.4, 7.0), Wire::Packed);
        assert_eq!((packet.x, packet.z), (0.0, 7.0));
        assert!(packet.y != 0.4 && (packet.y - 0.4).abs() <= 7.0 / 32_766.0);
        assert_eq!(received(DVec3::splat(3e-5), Wire::Packed), DVec3::ZERO);
    }
}
