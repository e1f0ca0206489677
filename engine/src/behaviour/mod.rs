//! Thinking: reasoners that run behaviours, and the thinker that they run on a platform.
//!
//! This layer lies beneath the world and cannot name it. So a [`Thinker`] has no way to read the
//! truth: it is given its own platform's state and its [`Perceptions`], and gives back an
//! [`Intent`]. The reasoners know still less, only the [`Agent`] trait.

mod goal;
mod map;
mod perception;
mod reasoner;
mod requests;
mod thinker;

pub use goal::{Goal, Headway};
pub use map::{Map, Siting};
pub use perception::{Acquisition, Perception, Perceptions, Place, Source};
pub use reasoner::{Agent, Cell, REASONERS_PER_THOUGHT, Status, think};
pub use requests::{Facts, Heard, Requests};
pub use thinker::{Intent, Situation, Thinker};
