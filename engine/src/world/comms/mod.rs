//! Communications inside the battle. The real radio between nodes is not here, but in `link`.
//!
//! `radio` sends spot reports, order words and calls for fire, and `jammer` says whom they reach.

mod jammer;
pub(super) mod radio;
