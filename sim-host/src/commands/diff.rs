//! `spm diff`

use std::path::PathBuf;

use miette::Result;
use spm_base::owned::Extensions;
use spm_recording::replay::diff::diff;

use super::output::Outcome;
use super::recordings::{open, report};

#[derive(clap::Args)]
pub struct Args {
    /// One node's .spmrec file
    #[arg(value_name = "RECORDING")]
    first: PathBuf,
    /// Another of the same image
    #[arg(value_name = "RECORDING")]
    second: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Runs the command.
pub fn run(args: Args, extensions: Extensions) -> Result<Outcome> {
    let found = diff([&open(&args.first)?, &open(&args.second)?], extensions)?;
    report(&found, args.json)?;
    Ok(Outcome::of(found.identical))
}
