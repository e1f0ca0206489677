//! A record as the bytes that parity is summed over.
//!
//! ```text
//! the stamp's low bits | action | for a shot or an order, a check b16 | zeros
//! ```

use xxhash_rust::xxh64::xxh64;

use crate::model::{Action, BitReader, BitWriter, Tick};

/// Every action fits this, with its stamp and check.
pub const MAX_SYMBOL_BYTES: usize = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symbol(pub [u8; MAX_SYMBOL_BYTES]);

impl Symbol {
    pub fn of(stamp: Tick, action: Action, stamp_bits: u32) -> Self {
        let mut bytes = [0; MAX_SYMBOL_BYTES];
        let mut out = BitWriter::new(&mut bytes);
        out.bits(stamp.0, stamp_bits);
        action.write(&mut out);
        let length = out.finish();
        // Nodes that hold different records under one number, as twins of one name can cause, solve
        // for nonsense. That must never pass for a shot or an order.
        if !action.is_replaceable() && length + 2 <= MAX_SYMBOL_BYTES {
            let check = xxh64(&bytes[..length], 0) as u16;
            bytes[length..][..2].copy_from_slice(&check.to_le_bytes());
        }
        Self(bytes)
    }

    /// Its bytes up to the last that is not 0.
    pub fn trimmed(&self) -> &[u8] {
        let last = self.0.iter().rposition(|&byte| byte != 0);
        &self.0[..last.map_or(0, |last| last + 1)]
    }

    /// The record that it stands for, if any, taking the latest stamp up to `horizon` that fits.
    pub fn read(&self, horizon: Tick, stamp_bits: u32) -> Option<(Tick, Action)> {
        let mut bits = BitReader::new(&self.0);
        let age = horizon.0.wrapping_sub(bits.bits(stamp_bits)?) & ((1 << stamp_bits) - 1);
        let (stamp, action) = (Tick(horizon.0.checked_sub(age)?), Action::read(&mut bits)?);
        (Self::of(stamp, action, stamp_bits) == *self).then_some((stamp, action))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(20_000))]
        #[test]
        fn every_action_comes_back_with_its_stamp(noise: [u8; 32], zeros in 0..4u32, age in 0..256u32) {
            let mut noise = noise;
            noise[0] >>= zeros;
            if let Some(action) = Action::read(&mut BitReader::new(&noise)) {
                let (horizon, stamp) = (Tick(70_000), Tick(70_000 - age));
                let symbol = Symbol::of(stamp, action, 8);
                prop_assert_eq!(symbol.read(horizon, 8), Some((stamp, action)));
            }
        }
    }

    #[test]
    fn damaged_order_is_no_record() {
        let mut symbol = Symbol::of(Tick(9), Action::Order(crate::model::Order::End), 8);
        symbol.0[0] ^= 1;
        assert_eq!(symbol.read(Tick(10), 8), None);
    }
}
