//! `spm report`

use std::path::{Path, PathBuf};

use miette::{Result, bail};
use serde_json::json;

use super::output::{Outcome, print, print_json, write_whole};
use super::recordings::protect;
use crate::pages::review::Review;

#[derive(clap::Args)]
pub struct Args {
    /// The .spmrec files of one node, or of any or all of a run's
    #[arg(value_name = "RECORDING", required = true)]
    recordings: Vec<PathBuf>,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    let output = args.output.display();
    // `-o *.spmrec` would put the page in place of the first recording.
    if args.output.extension().is_some_and(|it| it == "spmrec") {
        bail!("{output} is a recording's name: give -o a name such as review.html");
    }
    args.recordings
        .iter()
        .try_for_each(|it| protect(it, &args.output))?;
    let warnings = write(&args.recordings, &args.output)?;
    match args.json {
        true => print_json(&json!({ "file": output.to_string(), "warnings": warnings })),
        false => print(&format!("wrote {output}: open it in a browser")),
    }?;
    Ok(Outcome::Held)
}

/// Writes the review, and gives the warnings that it has printed.
pub fn write(recordings: &[PathBuf], output: &Path) -> Result<Vec<String>> {
    let review = Review::read(recordings)?;
    for warning in &review.warnings {
        eprintln!("warning: {warning}");
    }
    write_whole(output, |out| review.write(out))?;
    Ok(review.warnings)
}

/// Writes report.html beside a run's recordings. The run's own result stands, whatever happens.
pub fn write_for_run(folder: &Path, nodes: impl Iterator<Item = impl AsRef<str>>) {
    let paths = nodes.map(|name| folder.join(format!("{}.spmrec", name.as_ref())));
    let paths: Vec<_> = paths.filter(|path| path.exists()).collect();
    let output = folder.join("report.html");
    if let Err(error) = write(&paths, &output) {
        // An earlier run's report must not pass for this one's.
        _ = std::fs::remove_file(&output);
        eprintln!("warning: there is no {}: {error}", output.display());
    }
}
