//! `spm export`

use std::path::PathBuf;
use std::time::Duration;

use miette::Result;
use serde_json::json;
use spm_gateways::dis;

use super::output::{Outcome, print_json, write_whole};
use super::recordings::{open, parse_time, protect};
use crate::pages::export::{self, Notation, What};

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
    /// Add columns that give each place on the Earth, to tracks or presented
    #[arg(long, value_name = "NOTATION", value_delimiter = ',')]
    places: Vec<Notation>,
    /// The time of the situation for msdl, such as 90s or 4m30s [default: the end]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    at: Option<Duration>,
    #[command(flatten)]
    dis: dis::Options,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Runs the command.
pub fn run(args: Args) -> Result<Outcome> {
    miette::ensure!(
        args.places.is_empty() || matches!(args.what, What::Tracks | What::Presented),
        "--places is for --what tracks and --what presented"
    );
    miette::ensure!(
        args.at.is_none() || args.what == What::Msdl,
        "--at is for --what msdl"
    );
    protect(&args.recording, &args.output)?;
    let (recording, mut rows) = (open(&args.recording)?, 0);
    if let Some(warning) = export::warning(&recording, args.what) {
        eprintln!("warning: {warning}");
    }
    write_whole(&args.output, |out| {
        rows = export::write(&recording, args.what, &args.places, args.dis, args.at, out)?;
        Ok(())
    })?;
    let file = args.output.to_string_lossy();
    match args.json {
        true => print_json(&json!({ "file": file, "what": args.what, "rows": rows }))?,
        false if args.what == What::Dis => eprintln!("wrote {rows} PDUs to {file}"),
        false if args.what == What::Cigi => eprintln!("wrote {rows} messages to {file}"),
        false if args.what == What::Msdl => eprintln!("wrote {rows} platforms to {file}"),
        false => eprintln!("wrote {rows} rows to {file}"),
    }
    Ok(Outcome::Held)
}
