//! The image: a scenario compiled to one read-only blob, the same on every node.

mod channel;
mod exercise;
mod route;

pub use channel::Channel;
pub use exercise::{CatchUp, Exercise, Tolerance};
pub use route::Route;
