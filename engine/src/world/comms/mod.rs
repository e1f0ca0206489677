//! Communications inside the battle. The real radio between nodes is not here, but in `link`.
//!
//! `radio` sends spot reports and order words, and `jammer` says whom they reach. A `call` for fire
//! waits its turn and goes to the guns, through a `relay` if need be. `unanswered` tells why a
//! message came to nothing. A `remote` aircraft is flown by radio.

pub(super) mod call;
mod jammer;
pub(super) mod radio;
mod relay;
mod remote;
mod unanswered;
