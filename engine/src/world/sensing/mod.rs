//! Sensing: how the truth becomes perceptions, which are all that a thinker may read.
//!
//! A `sensor` picks what to look at, `visibility` says how much of that shows, and `acquisition`
//! says what the crew takes it for.

mod acquisition;
pub(super) mod sensor;
mod visibility;
