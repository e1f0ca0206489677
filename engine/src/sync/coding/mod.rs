//! Erasure coding of records: the sums, with no protocol in them.
//!
//! A record is a *symbol* of a few bytes. A row of parity is a sum of symbols, each times a weight
//! that both ends work out. A node that lacks any `m` of those records can solve for them from
//! almost any `m` rows, whoever sent them. Block codes, as the Reed-Solomon crates have them, do not
//! serve: here every row may cover another set of records.

mod field;
mod solver;
mod symbol;

pub use solver::{Equation, Solver, Unknown};
pub use symbol::{MAX_SYMBOL_BYTES, Symbol};

pub use field::add_multiple;

use crate::model::StationId;

/// What `station`'s record with this number is multiplied by in the row with this key. It is never 0.
pub fn weight(key: u32, station: StationId, number: u32) -> u8 {
    let mut mixed = key ^ (number << 6 | u32::from(station.0)).wrapping_mul(0x9e37_79b1);
    for multiplier in [0x85eb_ca6b, 0xc2b2_ae35] {
        mixed = (mixed ^ mixed >> 15).wrapping_mul(multiplier);
    }
    1 + ((mixed >> 16) % 255) as u8
}
