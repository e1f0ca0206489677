//! `spm explain`

use std::path::PathBuf;
use std::time::Duration;

use miette::Result;
use spm_base::owned::Extensions;
use spm_recording::replay::ExecutableRecording;

use super::output::Outcome;
use super::recordings::{open, parse_time, report};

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
pub fn run(args: Args, extensions: Extensions) -> Result<Outcome> {
    let recording = open(&args.recording)?;
    let explanation =
        ExecutableRecording::of(&recording, extensions)?.explain(&args.entity, args.at)?;
    report(&explanation, args.json)?;
    Ok(Outcome::Held)
}
