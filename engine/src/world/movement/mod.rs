//! Movement: where each platform is, and how the computer-generated ones drive.
//!
//! A thinker's goal goes to the `mover`. That keeps to its `lane` and its place in the `unit`, and
//! is turned aside by `path` for no-go ground and by `traffic` for other platforms. The result is a
//! speed and a rate of turn, which advance the `body` every tick. `pose` lays a body on the ground
//! in three dimensions, for assets.

pub(super) mod body;
pub(super) mod lane;
pub(super) mod mover;
pub(super) mod path;
pub(super) mod pose;
pub(super) mod traffic;
pub(super) mod unit;
