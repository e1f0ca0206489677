//! A deterministic battle simulation that runs whole on every vehicle's computer.

#![cfg_attr(not(test), no_std)]
#![cfg_attr(not(test), deny(clippy::float_arithmetic))]

pub mod behaviour;
pub mod image;
pub mod math;
pub mod memory;
pub mod model;
pub mod world;
