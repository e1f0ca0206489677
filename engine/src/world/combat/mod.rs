//! Combat: firing, and what comes of it.
//!
//! A `weapon` fires a `round`. A `mission` waits its turn at a `battery`, which answers it with
//! `indirect` fire. Their `flight` ends in `damage`, in `smoke` or in a `flare`. `bystander` is what
//! others make of it all.

mod battery;
mod bystander;
pub(super) mod damage;
pub(super) mod flare;
pub(super) mod flight;
mod indirect;
pub(super) mod mission;
pub(super) mod round;
pub(super) mod smoke;
pub(super) mod weapon;
