//! The protocols of other people's simulators, as bytes in and bytes out. It opens no socket.
//!
//! This library is a part of the `spm` command, and changes without notice. Programs use `spm-engine`.

pub mod cigi;
pub mod dis;
pub mod msdl;

mod capture;
mod playback;
mod state;

pub use state::Motion;
