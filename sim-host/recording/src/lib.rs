//! Recordings: what one node stored, settled and showed in one run.
//!
//! A recording serves re-execution, which needs the engine and the same rules version, and
//! review, which needs neither. It is also the node's store. docs/recordings.md has the format.
//!
//! | File | Job |
//! |---|---|
//! | `chunk` | the framing |
//! | `frozen`, `tracks` | the stored types, which never change |
//! | `epilogue` | what the harness adds when a run is over |
//! | `capture` | from the engine's types to those |
//! | `detail` | what a stored event's cause stands for |
//! | `remark` | what an order was, and why something came to nothing |
//! | `sense` | what the computer-generated forces did that an instructor would wince at |
//! | `sights` | what each crew had in view |
//! | `overlay` | roles, obstacles, smoke, flares, lanes and riders, for maps |
//! | `recorder` | writing |
//! | `reader`, `history`, `review` | reading |
//! | `from_board` | writing what a board tells its asset port |
//! | `replay`, `verify`, `scoring` | what is worked out from a recording |
//!
//! This library is a part of the `spm` command, and changes without notice. Programs use `spm-engine`.

pub mod capture;
mod chunk;
mod detail;
pub mod epilogue;
mod from_board;
pub mod frozen;
mod history;
pub mod overlay;
mod reader;
mod recorder;
mod remark;
pub mod replay;
mod review;
pub mod scoring;
pub mod sense;
mod sights;
#[cfg(test)]
mod tests;
mod tracks;
pub mod verify;

pub use from_board::{CaptureProgress, Transcriber};
pub use history::{Advance, Endorsement, SealDigest};
pub use reader::{Recording, RecordingError, is_recording};
pub use recorder::Recorder;
pub use spm_engine::{EventDetail, Shell};
pub use tracks::{Frame, Layer, Pose};
