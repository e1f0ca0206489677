//! A deterministic battle simulation that runs whole on every vehicle's computer.
//!
//! Every node computes the same world from the same inputs, so the radio carries only what the
//! crews do:
//!
//! ```text
//! world(t) = f(image, start, the records sealed up to t)
//! ```
//!
//! Open an [`Image`], make a [`Node`] and drive it as its documentation says. The crate has no
//! heap, floats, unsafe code, clock or I/O: memory and time are arguments.
//!
//! # Layers
//!
//! Each folder is a layer, and imports point one way:
//!
//! ```text
//! math <- model <- image <- behaviour <- world <- node
//!                  image <- sync <--------------- node
//!                  image <- link <--------------- node
//! ```
//!
//! | Layer | Job |
//! |---|---|
//! | `math` | fixed-point numbers, binary angles, keyed random draws |
//! | `model` | ids, records, events and the start |
//! | `image` | a compiled scenario, read in place |
//! | `behaviour` | perceptions and reasoners, which cannot see the world |
//! | `world` | the battle at one tick, and the step to the next |
//! | `sync` | agreement on which records are history |
//! | `link` | slots, clocks, headers and tags |
//! | `node` | all of these together, with the fitter and the presented world |
//!
//! # Stability
//!
//! What this page lists is stable. The `unstable` feature also makes the layers public, for the
//! `spm` command; they change without notice.

#![cfg_attr(not(test), no_std)]
#![cfg_attr(not(test), deny(clippy::float_arithmetic))]
// Some of each layer serves only the host. Builds with the feature report what nothing uses.
#![cfg_attr(not(feature = "unstable"), allow(dead_code, unused_imports))]

#[cfg(feature = "unstable")]
pub mod behaviour;
#[cfg(feature = "unstable")]
pub mod image;
#[cfg(feature = "unstable")]
pub mod link;
#[cfg(feature = "unstable")]
pub mod math;
#[cfg(feature = "unstable")]
pub mod memory;
#[cfg(feature = "unstable")]
pub mod model;
#[cfg(feature = "unstable")]
pub mod node;
#[cfg(feature = "unstable")]
pub mod sync;
#[cfg(feature = "unstable")]
pub mod world;

#[cfg(not(feature = "unstable"))]
mod behaviour;
#[cfg(not(feature = "unstable"))]
mod image;
#[cfg(not(feature = "unstable"))]
mod link;
#[cfg(not(feature = "unstable"))]
mod math;
#[cfg(not(feature = "unstable"))]
mod memory;
#[cfg(not(feature = "unstable"))]
mod model;
#[cfg(not(feature = "unstable"))]
mod node;
#[cfg(not(feature = "unstable"))]
mod sync;
#[cfg(not(feature = "unstable"))]
mod world;

pub use image::{Image, ImageError};
pub use link::{Instant, Key};
pub use math::{Angle, Meters, Speed, Vec2};
pub use memory::OutOfMemory;
pub use model::{EntityId, Event, EventKind, Keepers, RunId, Start, StationId, StationSet, Tick};
pub use node::{Command, Config, Dispatch, Mismatch, Node, Sample, StartRefused, Status, Work};
pub use sync::{Refusal, Stored};
pub use world::{EntityView, World};

/// No frame is longer than this.
pub const MAX_FRAME_BYTES: usize = image::Channel::MAX_FRAME_BYTES;
