//! Thinking: reasoners that run behaviours, and the thinker that they run on a platform.
//!
//! This layer lies beneath the world and cannot name it. So a [`Thinker`] has no way to read the
//! truth: it is given its [`Situation`], its [`Friends`], a [`CrewMap`] and its [`Perceptions`], and gives
//! back a [`Decision`]. The reasoners know still less, only the [`Agent`] trait and their [`Memory`].

mod actions;
mod agent;
mod air;
mod choosing;
mod drills;
mod extended;
mod goal;
mod lead;
mod map;
mod memory;
mod perception;
mod perceptions;
mod reasoner;
mod requests;
mod siting;
mod situation;
mod thinker;

pub use agent::{ActionStatus, Agent};
pub use goal::{Goal, Headway};
pub use lead::Lead;
pub use map::CrewMap;
pub use memory::{Blackboard, Cell, Memory};
pub use perception::{Acquisition, Perception, RoughPlace, Source};
pub use perceptions::Perceptions;
pub use reasoner::{OptionVerdict, REASONERS_PER_THOUGHT, think, think_aloud};
pub use requests::{Facts, HeardSignal, Requests};
pub use siting::{Siting, Survey};
pub use situation::{Danger, Friends, Situation};
pub use thinker::{Decision, Intent, Notes, Thinker};
