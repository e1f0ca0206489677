//! Combat: firing, and what comes of it.
//!
//! A `weapon` fires a `round`, and `indirect` fire answers a call with shells. Those and a `mine`
//! end in `damage`. `smoke` is how a platform hides from them.

pub(super) mod damage;
pub(super) mod indirect;
mod mine;
pub(super) mod round;
pub(super) mod smoke;
pub(super) mod weapon;
