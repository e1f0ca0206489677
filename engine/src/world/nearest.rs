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
        let mut key = u64::from(score) << 16 | u64::from(id.0);
        if key < self.0[N - 1] && is_fit() {
            for slot in &mut self.0 {
                (*slot, key) = (key.min(*slot), key.max(*slot));
            }
        }
    }

    /// The best first.
    pub fn ids(self) -> impl Iterator<Item = EntityId> {
        let keys = self.0.into_iter().take_while(|&key| key != u64::MAX);
        keys.map(|key| EntityId(key as u16))
    }
}

/// The length to within 7 %, with no square root. It is under 2 to the power 20.
#[inline(always)]
pub(super) fn rough_distance_m(offset: Vec2) -> u32 {
    let a = offset.east.to_bits().unsigned_abs() >> Meters::FRACTION_BITS;
    let b = offset.north.to_bits().unsigned_abs() >> Meters::FRACTION_BITS;
    a.max(b) + a.min(b) * 3 / 8
}
