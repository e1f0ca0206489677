//! Fixed-point numbers, binary angles and keyed random draws.
//!
//! Every operation widens, rounds by [`divide`]'s rule (to nearest, halves upward) and saturates,
//! alike in debug and release builds and on every word size.

mod angle;
mod random;
mod scalar;
mod vector;

pub use angle::Angle;
pub use random::Draw;
pub(crate) use scalar::share_of;
pub use scalar::{Meters, Ratio, Speed, divide, saturate, shift_down};
pub use vector::Vec2;
