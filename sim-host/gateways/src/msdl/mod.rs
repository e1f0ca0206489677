//! A recording's situation at one time, in the Military Scenario Definition Language (SISO-STD-007).

mod document;
mod situation;
mod symbols;

use std::io::{self, Write};
use std::time::Duration;

use spm_recording::Recording;

/// Writes the settled world at a time, or else at its last, and gives how many platforms it has.
pub fn export(
    recording: &Recording,
    at: Option<Duration>,
    out: &mut dyn Write,
) -> io::Result<usize> {
    let situation = situation::Situation::of(recording, at)?;
    document::write(&situation, out)?;
    Ok(situation.platforms.len())
}
