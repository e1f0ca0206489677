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
//! | [`asset`] | a part of `node`: equipment that watches a node or decides for systems through it |
//! | [`sight`] | a part of `world`: all that a crew can know of it |
//! | `extension` | with the feature `extensions`: a program's own conditions and actions |
//! | [`SelfTest`] | a built-in battle with known digests |
//!
//! Firmware is optimised for size, which inlines next to nothing. So the few small functions that a
//! profile shows in the innermost loops are `#[inline(always)]`.
//!
//! # Stability
//!
//! What can be reached without the `unstable` feature is stable, but for the fields that a
//! [`World`] serialises, which change with the rules. The feature opens the layers, and more methods
//! of the stable types, to the `spm` command; those change without notice.

#![cfg_attr(not(test), no_std)]
#![cfg_attr(not(test), deny(clippy::float_arithmetic))]
// Some of each layer serves only the host. Builds with the feature report what nothing uses.
#![cfg_attr(not(feature = "unstable"), allow(dead_code, unused_imports))]
// A stable signature that names an unexported type would make that type stable by accident.
#![cfg_attr(not(feature = "unstable"), deny(unnameable_types))]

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

mod self_test;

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

pub use image::extension::UnmetExtension;
pub use image::{Image, ImageError, RadioTiming, Side};
pub use link::{Instant, Key};
pub use math::{Angle, Meters, Speed, Vec2};
pub use memory::OutOfMemory;
pub use model::{
    Directive, EntityId, Event, EventDetail, EventKind, Failure, Formation, Keepers, Manner,
    Operands, Order, RulesOfEngagement, RunId, Shell, Start, StationId, StationSet, TaskId, Tick,
    UnitId,
};
#[doc(inline)]
pub use node::asset;
pub use node::{Command, Config, Dispatch, Mismatch, Node, Sample, StartRefused, Status, Work};
pub use self_test::{SelfTest, SelfTestError};
pub use sync::{Refusal, Stored};
pub use world::{Damage, EntityView, World};

pub mod sight {
    //! What a crew sees: [`Node::sight`](crate::Node::sight) gives the picture for a [`Gaze`].
    //!
    //! ```
    //! use spm_engine::sight::{Gaze, Optics, Sight};
    //! use spm_engine::{Angle, Node};
    //!
    //! fn draw(node: &Node<'_>) -> Option<()> {
    //!     let mut gaze = Gaze::default();
    //!     (gaze.optics, gaze.half_field) = (Optics::Thermal, Angle::from_degrees(5));
    //!     for part in node.sight(gaze)?.parts() {
    //!         if let Sight::Platform(seen) = part {
    //!             println!("{:?} at {} m", seen.class, seen.at.range.to_int());
    //!         }
    //!     }
    //!     Some(())
    //! }
    //! ```

    pub use crate::image::{Class, ObstacleKind};
    pub use crate::world::sight::{
        Centre, Contact, Flare, Gaze, Gunfire, GunfireKind, Lane, ObstacleEdge, Optics, Own,
        Platform, Sight, SightPicture, Smoke, Spot, Weapon,
    };
}

#[cfg(feature = "extensions")]
pub mod extension {
    //! A program's own conditions and actions, for behaviours to use by name.
    //!
    //! A scenario declares them, and the program gives their code to
    //! [`Image::open_with`](crate::Image::open_with):
    //!
    //! ```
    //! use spm_engine::extension::{Argument, Extension, Knowledge, Parameter, Word};
    //!
    //! // extensions.idle = { version = 1, state = "1 B", conditions.halted_for.time = "time" }
    //! const IDLE: Extension = Extension::new("idle", 1, WORDS).with_state(1, count);
    //! const WORDS: &[Word] = &[Word::condition("halted_for", &[Parameter::Time("time")], halted_for)];
    //!
    //! fn count(crew: &Knowledge<'_>, state: &mut [u8]) {
    //!     state[0] = if crew.is_halted { state[0].saturating_add(1) } else { 0 };
    //! }
    //!
    //! fn halted_for(_: &Knowledge<'_>, arguments: &[Argument], state: &[u8]) -> bool {
    //!     matches!(arguments, &[Argument::Number(time_s)] if u16::from(state[0]) >= time_s)
    //! }
    //! ```
    //!
    //! Every node runs this code, in each of its worlds, and must get the same bits. So a function
    //! may read its arguments and constants, and nothing else. It must not use floats, depend on the
    //! size of a `usize` or on the order of bytes, overflow, or panic.

    pub use crate::image::Class;
    pub use crate::image::extension::{
        Argument, Doing, Extension, Knowledge, Parameter, Perception, Word,
    };
}

pub mod reasoning {
    //! The behaviour interface, for a host other than this world.
    //!
    //! Implement [`Agent`] with questions and actions of your own, and call [`think`] once a second:
    //!
    //! ```
    //! use spm_engine::reasoning::*;
    //!
    //! struct Bell(u32);
    //!
    //! impl Agent for Bell {
    //!     type Question = ();
    //!     type Action = u32;
    //!     fn sense(&self, _: &(), _key: u32) -> bool { false }
    //!     fn word(&self, key: u32) -> u32 { key.wrapping_mul(0x9e37_79b9) }
    //!     fn act(&mut self, strokes: &u32, _key: u32, _starts: bool) -> ActionStatus {
    //!         self.0 += strokes;
    //!         ActionStatus::Done
    //!     }
    //! }
    //!
    //! let (none, first) = (Span::default(), Span { first: 0, count: 1 });
    //! let tables = Behaviours {
    //!     reasoners: &[Reasoner { method: Method::Priority, options: first, cell: 0, suspensions: 0 }],
    //!     options: &[Choice {
    //!         rank: 0, base_percent: Ranged::exactly(100), suspends: false, cell: None,
    //!         considerations: none, transitions: none, steps: first,
    //!     }],
    //!     transitions: &[],
    //!     considerations: &[],
    //!     steps: &[Step::Act(3)],
    //! };
    //! let (mut bell, [own, shared]) = (Bell(0), &mut [Blackboard::default(); 2]);
    //! let memory = Memory { cells: &mut [Cell::default()], own, shared };
    //! assert_eq!(think(&tables, ReasonerId(0), memory, 0, &mut bell), ActionStatus::Done);
    //! assert_eq!(bell.0, 3);
    //! ```

    /// The earlier name of [`ActionStatus`]. A node's is [`crate::Status`].
    pub use crate::behaviour::ActionStatus as Status;
    pub use crate::behaviour::{ActionStatus, Agent, Blackboard, Cell, Memory, think};
    pub use crate::image::{
        Appraisal, Behaviours, Choice, Condition, Consideration, Entry, Method, Ranged, Reasoner,
        Span, Step, Transition,
    };
    pub use crate::model::ReasonerId;
}

/// No frame is longer than this.
pub const MAX_FRAME_BYTES: usize = image::Channel::MAX_FRAME_BYTES;
