//! `spm collect`

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use miette::{IntoDiagnostic, Result, WrapErr, ensure, miette};
use serde_json::json;
use spm_base::key;
use spm_base::owned::{Extensions, OwnedImage, refusal};
use spm_base::spelling::counted;
use spm_base::stations::station_named;
use spm_edge::start::end_us;
use spm_recording::Recording;
use spm_recording::frozen::Notice;
use tempfile::NamedTempFile;

use super::fleet::{self, Target, Visit};
use super::output::{Outcome, print};
use super::scenario::ScenarioArgs;
use super::{capture, report};
use crate::realtime::remote::Remote;

/// A board that has sent nothing for this long has no more.
const SILENCE: Duration = Duration::from_secs(25);

const AFTER_HELP: &str = "\
Examples:
  spm collect platoon --key exercise.key --out monday tcp://10.0.0.11:4700 serial:///dev/ttyACM0

Give it again with the same --out for more nodes. The review is of all that is in that folder.";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Boards as serial://DEVICE[?baud=N], and nodes that have --service as tcp://ADDR:PORT
    #[arg(value_name = "NODE", required = true)]
    nodes: Vec<Target>,
    /// The exercise key
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    /// The folder for each NAME.spmrec, and for report.html
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, extensions: Extensions) -> Result<Outcome> {
    let (image, key) = (args.scenario.inspect()?.image, key::read_bytes(&args.key)?);
    fleet::require_distinct(&args.nodes)?;
    let made = fs::create_dir_all(&args.out).into_diagnostic();
    made.wrap_err_with(|| format!("cannot make {}", args.out.display()))?;
    let visits = fleet::each(&args.nodes, |it| {
        collect(it, &key, (&image, extensions), &args.out)
    });
    let stations = (0..image.get().station_count()).map(spm_engine::StationId);
    let paths = stations.map(|it| recording_path(&args.out, image.get().station_name(it)));
    let paths: Vec<_> = paths.filter(|it| it.exists()).collect();
    let page = args.out.join("report.html");
    let review = (!paths.is_empty()).then(|| report::write(&paths, &page));
    let has_review = review.as_ref().is_some_and(Result::is_ok);
    let about = json!({ "review": has_review.then_some(&page) });
    let outcome = fleet::report(&args.nodes, &visits, about, args.json)?;
    review
        .transpose()
        .wrap_err("the recordings are kept, but they make no review")?;
    if has_review && !args.json {
        print(&format!(
            "wrote {}, from {}: open it in a browser",
            page.display(),
            counted(paths.len(), "recording")
        ))?;
    }
    Ok(outcome)
}

fn recording_path(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.spmrec"))
}

fn collect(
    target: &Target,
    key: &[u8; 16],
    (image, extensions): (&OwnedImage, Extensions),
    folder: &Path,
) -> Result<Visit> {
    let mut remote = Remote::connect(&target.url)?;
    remote.require_key(key)?;
    // The file's name is the image's, and nothing that a node makes up.
    let name = image
        .get()
        .station_name(station_named(image.get(), &remote.who.name)?);
    let mut draft = tempfile::Builder::new()
        .make_in(folder, |path| fs::File::create_new(path))
        .into_diagnostic()?;
    if remote.who.is_board {
        let status = remote.status()?;
        let start = status.start.ok_or_else(|| miette!("it has no recording"))?;
        // A run that has been made longer is still being sealed.
        let last_tick = start.end.max(status.digest.map_or(0, |it| it.tick));
        let is_given_up = status.gps_us > Some(end_us(start.run, last_tick));
        ensure!(
            status.has_ended || is_given_up,
            "it is in a run, which `spm capture` can follow"
        );
        // A board sends only its history, which has to be played to make a recording.
        let image = &OwnedImage::open_with(image.bytes().into(), extensions).map_err(refusal)?;
        let out = || draft.as_file().try_clone();
        let (_, progress) = capture::record(remote.wire, &target.url, image, Some(SILENCE), out)?;
        ensure!(
            progress.ended || !status.has_ended,
            "its recording broke off"
        );
    } else {
        draft
            .write_all(&remote.fetch_recording(key)?)
            .into_diagnostic()?;
    }
    let recording = Recording::read(draft.path())?;
    ensure!(
        recording.header().fingerprint == image.get().fingerprint(),
        "its recording is of another scenario, or of this one with other options"
    );
    let (path, has_ended) = (
        recording_path(folder, name),
        recording
            .notices()
            .iter()
            .any(|it| it.kind == Notice::ENDED),
    );
    draft.as_file().sync_all().into_diagnostic()?;
    keep(draft, &recording, &path)?;
    let remark = if has_ended {
        ""
    } else {
        ", short of the run's end"
    };
    Ok(Visit {
        text: format!("{name} is in {}{remark}", path.display()),
        json: json!({ "name": name, "recording": path, "ended": has_ended }),
    })
}

/// Of two recordings under one name, as a broken vehicle and its spare make, the one that reaches
/// further is the review's. The other is kept beside it.
fn keep(draft: NamedTempFile, recording: &Recording, path: &Path) -> Result<()> {
    let mut spare_paths = (2..).map(|it| path.with_extension(format!("{it}.spmrec")));
    let spare_path = spare_paths
        .find(|it| !it.exists())
        .expect("there is no end to them");
    if path.exists() {
        let earlier = Recording::read(path)?;
        ensure!(
            earlier.start() == recording.start(),
            "{} is of another run: give --out a new folder",
            path.display()
        );
        let seals = |it: &Recording| it.digests().iter().map(|it| it.seal).collect::<Vec<_>>();
        if seals(&earlier) == seals(recording) {
            return Ok(());
        } else if seals(&earlier).last() >= seals(recording).last() {
            return draft
                .persist_noclobber(spare_path)
                .map(drop)
                .into_diagnostic();
        }
        fs::rename(path, spare_path).into_diagnostic()?;
    }
    draft.persist_noclobber(path).map(drop).into_diagnostic()
}
