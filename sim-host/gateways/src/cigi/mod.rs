//! CIGI 3.3, for the image generators that trainers draw with. docs/cigi.md is its manual.

mod export;
mod host;
mod packet;
mod stage;
mod thing;

pub use export::export;
pub use host::Host;
pub use thing::{Effect, Look, Thing};
