//! `spm export`

use std::path::PathBuf;

use miette::Result;
use serde_json::json;

use super::recordings::{open, protect};
use crate::dis;
use crate::export::{self, What};
use crate::output::{Outcome, print_json, write_whole};

#[derive(clap::Args)]
pub struct Args {
    /// A node's .spmrec file
    recording: PathBuf,
    /// What to write
    #[arg(long)]
    what: What,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    dis: dis::Options,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Runs the command.
pub fn run(args: Args) -> Result<Outcome> {
    protect(&args.recording, &args.output)?;
    let (recording, mut rows) = (open(&args.recording)?, 0);
    if let Some(warning) = export::warning(&recording, args.what) {
        eprintln!("warning: {warning}");
    }
    write_whole(&args.output, |out| {
        rows = export::write(&recording, args.what, args.dis, out)?;
        Ok(())
    })?;
    let file = args.output.to_string_lossy();
    match args.json {
        true => print_json(&json!({ "file": file, "what": args.what, "rows": rows }))?,
        false if args.what == What::Dis => eprintln!("wrote {rows} PDUs to {file}"),
        false => eprintln!("wrote {rows} rows to {file}"),
    }
    Ok(Outcome::Held)
}
