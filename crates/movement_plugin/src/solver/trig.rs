//! The game's sine table.

use std::sync::LazyLock;

use crate::profile::Rules;

pub(super) const RADIANS_PER_DEGREE: f32 = 0.017_453_292;
const ENTRIES_PER_RADIAN: f64 = 10_430.378_350_470_453;

static SINES: LazyLock<[f32; 65_536]> =
    LazyLock::new(|| std::array::from_fn(|index| libm::sin(index as f64 / ENTRIES_PER_RADIAN) as f32));

/// The table's sine and cosine. The cosines of an angle and of its negation can differ.
#[inline(always)]
pub(super) fn sin_cos(radians: f32, rules: &Rules) -> (f32, f32) {
    let (sin, cos) = if rules.wide_sine_index {
        let index = f64::from(radians) * ENTRIES_PER_RADIAN;
        (index as i64 as u16, (index + 16_384.0) as i64 as u16)
    } else {
        let index = radians * 10_430.378;
        (index as i32 as u16, (index + 16_384.0) as i32 as u16)
    };
    let table = &*SINES;
    (table[usize::from(sin)], table[usize::from(cos)])
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_table_has_the_games_checksum() {
        let sum: u64 = super::SINES.iter().map(|entry| u64::from(entry.to_bits())).sum();
        assert_eq!(sum, 139_607_568_172_938);
    }
}
