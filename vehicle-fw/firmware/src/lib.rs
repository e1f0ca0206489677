//! The whole node for a microcontroller, on any board.

#![cfg_attr(not(test), no_std)]

#[allow(unused)]
mod log;
