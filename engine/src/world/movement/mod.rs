//! Movement: where each platform is, and how the computer-generated ones drive.
//!
//! A thinker's goal goes to the `mover`. That keeps to its `lane` and its place in the `unit`, or
//! follows a `path` to a place. `drive` turns the course into a speed and a rate of turn, bent round
//! other platforms by `traffic`, and those advance the `body` every tick.
//!
//! A wingman's lane, which `escort` keeps, lies beside the `trail` of the live vehicle that leads it.
//!
//! A path comes from a `search`, which tries the ground by `walk`s. The driver's `reckoning` says
//! how long ground takes, and which is closed by cover, slope or a `hazard` that the unit has met.
//!
//! A `passage` takes a driver through a lane in an obstacle. An aircraft needs none of this, and is flown by `air`.
//!
//! `pose` lays a body on the ground in three dimensions, for assets.

pub(super) mod air;
pub(super) mod body;
mod drive;
mod escort;
pub(super) mod hazard;
pub(super) mod lane;
pub(super) mod mover;
mod passage;
pub(super) mod path;
pub(super) mod pose;
mod reckoning;
mod search;
pub(super) mod traffic;
pub(super) mod trail;
pub(super) mod unit;
mod walk;
