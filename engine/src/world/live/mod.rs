//! What people and assets decide, which enters the world only as records.
//!
//! A live vehicle's `clone` follows the `track` that its records describe, and a `stand_in` has the
//! clone while the vehicle is silent. `gun_line` tells a gunner what is in the sight. A `hold` lets
//! an asset decide for a system of a computer-generated platform, and `guise` change its
//! signature. `outside` has the entities that assets create. `request` allows crews' and assets'
//! shots, reports, calls, smoke and commands, or says why not. A `wing` is a unit that a live vehicle leads.

pub(super) mod clone;
pub(super) mod guise;
pub(super) mod gun_line;
pub(super) mod hold;
mod outside;
mod request;
mod stand_in;
pub mod track;
pub(super) mod wing;
