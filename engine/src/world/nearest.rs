//! Keeps the few best of many, whatever the order in which they come.

use crate::math::{Meters, Vec2};
use crate::model::EntityId;

/// The `N` entities with the lowest scores so far. Ids break ties.
pub(super) struct Nearest<const N: usize>([u64; N]);

impl<const N: usize> Nearest<N> {
    pub fn new() -> Self {
        Self([u64::MAX; N])
    }

    /// `is_fit` is asked only if the score is good enough, so it may be costly.
    #[inline(always)]
    pub fn offer(&mut self, score: u32, id: EntityId, is_fit: impl FnOnce() -> bool) {
        // The score has a word to itself, so that most are turned away by one 32-bit comparison.
        if score <= (self.0[N - 1] >> u32::BITS) as u32 {
            let key = u64::from(score) << u32::BITS | u64::from(id.0);
            if key < self.0[N - 1] && is_fit() {
                insert(&mut self.0, key);
            }
        }
    }

    /// The best first.
    pub fn ids(self) -> impl Iterator<Item = EntityId> {
        let keys = self.0.into_iter().take_while(|&key| key != u64::MAX);
        keys.map(|key| EntityId(key as u16))
    }
}

/// Puts `key` in its place among those that are in order, and drops the last.
fn insert(keys: &mut [u64], mut key: u64) {
    for slot in keys {
        if key < *slot {
            core::mem::swap(slot, &mut key);
        }
    }
}

/// The length to within 7 %, with no square root. It is under 2 to the power 20.
#[inline(always)]
pub(super) fn rough_distance_m(offset: Vec2) -> u32 {
    let a = offset.east.to_bits().unsigned_abs() >> Meters::FRACTION_BITS;
    let b = offset.north.to_bits().unsigned_abs() >> Meters::FRACTION_BITS;
    a.max(b) + a.min(b) * 3 / 8
}

/// The most that [`rough_distance_m`] makes of an offset of this length.
pub(super) fn roughly_m(length: Meters) -> u32 {
    let length_m = length.to_bits().unsigned_abs() >> Meters::FRACTION_BITS;
    length_m + length_m / 14 + 2
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Angle;

    #[test]
    fn no_offset_is_roughly_longer_than_its_length_allows() {
        for length in [1, 13, 1500, 3500, 20_000, 400_000].map(Meters::from_int) {
            for direction in (0..=u16::MAX).step_by(7).map(Angle::from_bits) {
                assert!(rough_distance_m(Vec2::polar(direction, length)) <= roughly_m(length));
            }
        }
    }
}
