//! Executing a run again: from a recording, on another computer, or from the radio's frames.

pub mod air;
mod capture;
pub mod diff;
mod execute;
pub mod explain;
mod history;

pub use execute::{Difference, Replay};
pub use history::ExecutableRecording;

/// A digest as users see it.
pub fn hex(digest: u64) -> String {
    format!("{digest:016x}")
}
