//! `spm score`

use std::path::PathBuf;

use miette::{Result, bail};
use serde_json::json;

use super::output::{Outcome, print, print_json, write_whole};
use super::recordings::{open, protect};
use crate::pages::export::{self, What};
use crate::pages::score_sheet::Sheets;

#[derive(clap::Args)]
pub struct Args {
    /// The .spmrec file of any node of the run
    recording: PathBuf,
    /// Write the printable score sheets, one page for each crew
    #[arg(short, long, value_name = "FILE.html")]
    output: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Runs the command.
pub fn run(args: Args) -> Result<Outcome> {
    let recording = open(&args.recording)?;
    let Some(sheets) = Sheets::of(&recording)? else {
        bail!(
            help = "a scenario is scored if it has `[[engagement]]` tables, as `gunnery` has",
            "{} has no gunnery engagements",
            recording.name()
        );
    };
    if let Some(warning) = export::warning(&recording, What::Events) {
        eprintln!("warning: {warning}");
    }
    if let Some(output) = &args.output {
        protect(&args.recording, output)?;
        write_whole(output, |out| sheets.write(out))?;
    }
    if args.json {
        print_json(&json!({ "gunnery": sheets.crews }))?;
    } else {
        let lines: Vec<_> = sheets.crews.iter().map(ToString::to_string).collect();
        print(&lines.join("\n"))?;
    }
    Ok(Outcome::Held)
}

/// Writes `score.html` beside a run's recordings, from the first of them.
pub fn write_for_run(recordings: &[PathBuf]) -> Result<()> {
    let Some(first) = recordings.first() else {
        return Ok(());
    };
    let recording = open(first)?;
    Sheets::of(&recording)?.map_or(Ok(()), |sheets| {
        write_whole(&first.with_file_name("score.html"), |out| sheets.write(out))
    })
}
