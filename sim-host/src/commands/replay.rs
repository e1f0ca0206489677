//! `spm replay`

use std::path::{Path, PathBuf};

use miette::{Result, bail};
use spm_base::key;
use spm_base::owned::{Extensions, OwnedImage, refusal};
use spm_base::simulated::HARNESS_KEY;
use spm_compiler::Overrides;
use spm_engine::Key;
use spm_recording::replay::{ExecutableRecording, air};

use super::output::Outcome;
use super::recordings::{open, report};

#[derive(clap::Args)]
pub struct Args {
    /// A node's .spmrec file; with --air, the run's .spmx image
    #[arg(value_name = "RECORDING|IMAGE")]
    source: PathBuf,
    /// Be a silent listener, and hear only the frames in this air.csv
    #[arg(long, value_name = "FILE")]
    air: Option<PathBuf>,
    /// The key of the frames, unless they are from `spm run`
    #[arg(long, value_name = "FILE", requires = "air")]
    key: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Runs the command.
pub fn run(args: Args, extensions: Extensions) -> Result<Outcome> {
    if let Some(capture) = &args.air {
        let key = args.key.as_deref().map_or(Ok(HARNESS_KEY), key::read)?;
        return listen(&args.source, extensions, key, capture, args.json);
    }
    if args.source.extension().is_some_and(|it| it == "spmx") {
        bail!(
            help = "Add --air with the run's air.csv, or give a node's .spmrec file.",
            "{} is an image, which holds no run",
            args.source.display()
        );
    }
    let replay = ExecutableRecording::of(&open(&args.source)?, extensions)?.replay();
    report(&replay, args.json)?;
    Ok(Outcome::of(replay.identical))
}

fn listen(
    image: &Path,
    extensions: Extensions,
    key: Key,
    capture: &Path,
    json: bool,
) -> Result<Outcome> {
    let compiled = spm_compiler::load(&image.to_string_lossy(), &Overrides::default())?;
    let image = OwnedImage::open_with(compiled.bytes, extensions).map_err(refusal)?;
    let listening = air::listen(image.get(), key, capture)?;
    report(&listening, json)?;
    Ok(Outcome::of(listening.identical))
}
