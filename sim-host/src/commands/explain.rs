//! `spm explain`

use std::path::PathBuf;
use std::time::Duration;

use miette::Result;
use spm_base::units::parse_duration;
use spm_recording::replay::ExecutableRecording;

use super::output::Outcome;
use super::recordings::{open, report};

#[derive(clap::Args)]
pub struct Args {
    /// A node's .spmrec file
    recording: PathBuf,
    /// A computer-generated platform, such as R1-2
    #[arg(long, value_name = "NAME")]
    entity: String,
    /// The time from tick zero, such as 90s or 4m30s. Its last thought up to then is shown
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    at: Duration,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Runs the command.
pub fn run(args: Args) -> Result<Outcome> {
    let recording = open(&args.recording)?;
    let explanation = ExecutableRecording::of(&recording)?.explain(&args.entity, args.at)?;
    report(&explanation, args.json)?;
    Ok(Outcome::Held)
}

/// A bare number is in seconds, so that a `t_s` can be pasted from an export.
fn parse_time(text: &str) -> Result<Duration, String> {
    parse_duration(&format!("{text}s"))
        .ok()
        .filter(|_| text.parse::<f64>().is_ok())
        .map_or_else(|| parse_duration(text), Ok)
}
