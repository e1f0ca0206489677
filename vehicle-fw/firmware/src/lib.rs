//! The whole node for a microcontroller, on any board.
//!
//! A board implements [`Board`], has its interrupts push what they receive into [`Inputs`], and
//! gives its [`Parts`] to [`run`]. The modules are the drivers and formats that `run` uses.
//! There is no heap and no unsafe code.

#![cfg_attr(not(test), no_std)]

#[doc(hidden)]
pub mod bench;
mod board;
mod boot;
pub mod gnss;
pub mod lamps;
mod log;
pub mod port;
pub mod provision;
mod queue;
pub mod radio;
mod running;
pub mod sensors;
pub mod store;
pub mod switches;

pub use board::{Board, Call, Inputs, Parts};
pub use boot::run;
pub use queue::Queue;
#[doc(hidden)]
pub use running::{keepers_among, round_us};
