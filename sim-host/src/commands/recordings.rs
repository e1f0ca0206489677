//! What the commands that read recordings have in common.

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use miette::{Result, bail};
use serde::Serialize;
use spm_base::units::parse_duration;
use spm_recording::Recording;

use super::output::{print, print_json};

/// Opens a recording, and warns if it was cut off.
pub fn open(path: &Path) -> Result<Recording> {
    let recording = Recording::read(path)?;
    if let Some(warning) = recording.warning() {
        eprintln!("warning: {warning}");
    }
    Ok(recording)
}

/// Prints findings for a person, or as JSON.
pub fn report(findings: &(impl Display + Serialize), json: bool) -> Result<()> {
    match json {
        true => print_json(findings),
        false => print(&findings.to_string()),
    }
}

/// Refuses an output file that is the recording itself, which may be the only copy.
pub fn protect(recording: &Path, output: &Path) -> Result<()> {
    if output
        .canonicalize()
        .is_ok_and(|it| Some(it) == recording.canonicalize().ok())
    {
        bail!(
            "{} is the recording itself: name another file",
            output.display()
        );
    }
    Ok(())
}

/// A bare number is in seconds, so that a `t_s` can be pasted from an export.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    parse_duration(&format!("{text}s"))
        .ok()
        .filter(|_| text.parse::<f64>().is_ok())
        .map_or_else(|| parse_duration(text), Ok)
}
