//! Combat: firing, and what comes of it.
//!
//! A `weapon` fires a `round`, and a gun's `mission` answers a call with `indirect` fire. Their
//! `flight` and a `mine` end in `damage`. `smoke` is how a platform hides from them, and `bystander` what others
//! make of it.

mod bystander;
pub(super) mod damage;
pub(super) mod flight;
mod indirect;
mod mine;
pub(super) mod mission;
mod path_end;
pub(super) mod round;
pub(super) mod smoke;
pub(super) mod weapon;
