//! Recordings: what one node stored, settled and showed in one run.
//!
//! A recording serves re-execution, which needs the engine and the same rules version, and
//! review, which needs neither. It is also the node's store. docs/recordings.md has the format.
//!
//! | File | Job |
//! |---|---|
//! | `chunk` | the framing |
//! | `frozen`, `tracks` | the stored types, which never change |
//! | `capture` | from the engine's types to those |
//! | `sights` | what each crew had in view |
//! | `recorder` | writing |
//! | `reader`, `history`, `review` | reading |

pub(crate) mod capture;
mod chunk;
mod from_board;
pub mod frozen;
mod history;
mod reader;
mod recorder;
mod review;
mod sights;
#[cfg(test)]
mod tests;
mod tracks;

pub use from_board::{Progress, Transcriber};
pub use history::{SealDigest, Standing, Step};
pub(crate) use reader::is_recording;
pub use reader::{Recording, RecordingError};
pub use recorder::Recorder;
pub use tracks::{Frame, Layer, Pose};
