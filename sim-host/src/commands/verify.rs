//! `spm verify`

use std::path::PathBuf;

use miette::Result;
use spm_recording::verify::{Extract, verify};

use super::output::Outcome;
use super::recordings::{open, report};

#[derive(clap::Args)]
pub struct Args {
    /// The .spmrec files of two nodes or more
    #[arg(value_name = "RECORDING", required = true)]
    recordings: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Runs the command.
pub fn run(args: Args) -> Result<Outcome> {
    let accounts = args
        .recordings
        .iter()
        .map(|path| Ok(Extract::of(&open(path)?)));
    let verdict = verify(&accounts.collect::<Result<Vec<_>>>()?);
    report(&verdict, args.json)?;
    Ok(Outcome::of(verdict.identical))
}
