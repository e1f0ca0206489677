//! Exercise control: what the instructor and the scenario's author do to the battle.
//!
//! An `order` comes from an instructor or from a `trigger`. Objectives are watched as triggers are.
//! A range's `target` comes up and goes down by the clock.

mod order;
mod target;
pub(super) mod trigger;
