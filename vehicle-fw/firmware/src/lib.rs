//! The whole node for a microcontroller, on any board.

#![cfg_attr(not(test), no_std)]

pub mod gnss;
pub mod lamps;
#[allow(unused)]
mod log;
pub mod port;
pub mod provision;
pub mod radio;
pub mod sensors;
pub mod store;
pub mod switches;
