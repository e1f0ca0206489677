//! `spm stream`, which `vehicle-fw/replay` calls and users need not.

use std::path::PathBuf;

use miette::Result;
use spm_base::owned::Extensions;
use spm_recording::replay::ExecutableRecording;

use super::output::{Outcome, write_whole};
use super::recordings::{open, protect};

#[derive(clap::Args)]
pub struct Args {
    /// A node's .spmrec file
    recording: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

/// Runs the command.
pub fn run(args: Args, extensions: Extensions) -> Result<Outcome> {
    protect(&args.recording, &args.output)?;
    let recording = open(&args.recording)?;
    let history = ExecutableRecording::of(&recording, extensions)?;
    write_whole(&args.output, |out| history.write_stream(out))?;
    Ok(Outcome::Held)
}
