//! `spm score`

use std::path::{Path, PathBuf};

use miette::{Result, bail};
use serde_json::json;

use super::output::{Outcome, print, print_json, write_whole};
use super::recordings::{open, protect};
use crate::harness::Summary;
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

/// Writes `score.html` in a run's folder, from the recording of the node that missed least.
pub fn write_for_run(folder: &Path, summary: &Summary) -> Result<()> {
    let soundest = summary.nodes.iter().min_by_key(|node| {
        let has_joined_late = node.max_join_s > 0.0;
        (!node.running, node.desyncs, has_joined_late)
    });
    let Some(node) = soundest else { return Ok(()) };
    let recording = open(&folder.join(format!("{}.spmrec", node.name)))?;
    Sheets::of(&recording)?.map_or(Ok(()), |sheets| {
        write_whole(&folder.join("score.html"), |out| sheets.write(out))
    })
}
