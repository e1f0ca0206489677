//! `spm run`

mod describe;
mod folder;
mod plan;

use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use miette::{IntoDiagnostic, Result, WrapErr};
use spm_engine::Tick;

pub use folder::{prepare, recordings};
pub use plan::PlanArgs;

use super::scenario::Loaded;
use crate::commands::output::{Outcome, print, print_json};
use crate::harness::{Harness, PacedRun, Plan, Summary, Watcher, parse_speed};
use crate::pages::serving::parse_address;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    plan: PlanArgs,
    /// Show the run live on the instructor's page; a bare port is on the loopback, and the default is a free one
    #[arg(long, value_name = "[ADDR:]PORT", value_parser = parse_address, num_args = 0..=1, default_missing_value = "0")]
    watch: Option<std::net::SocketAddr>,
    /// With --watch, run this many times faster than real time
    #[arg(long, value_name = "N", value_parser = parse_speed, default_value = "1", requires = "watch")]
    speed: f64,
    /// With --watch, drive and fire this live vehicle from the page's keyboard
    #[arg(long, value_name = "NAME", requires = "watch")]
    drive: Option<String>,
    /// Write the summary, the review, the image, every frame and each node's recording here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace an earlier run's recordings in that folder
    #[arg(long, requires = "out")]
    force: bool,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    let (loaded, plan) = args.plan.load()?;
    let watch = |address| Watcher::open(address, loaded.image.get(), args.drive.as_deref());
    let paced = args.watch.map(watch).transpose()?.map(|watcher| {
        eprintln!("the run begins when it is opened");
        PacedRun {
            speed: args.speed,
            watcher: Some(watcher),
            crews: None,
        }
    });
    let folder = args.out.as_deref();
    folder.map_or(Ok(()), |folder| prepare(folder, args.force))?;
    let summary = play(&loaded, &plan, folder, paced)?;
    tell(&loaded, &plan, &summary, args.json)
}

/// Plays a plan to its end, as fast as it goes unless it is paced, and fills any folder.
pub fn play(
    loaded: &Loaded,
    plan: &Plan,
    folder: Option<&Path>,
    paced: Option<PacedRun<'_, '_>>,
) -> Result<Summary> {
    let image = loaded.image.get();
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent:>3} %").into_diagnostic()?;
    let bar = ProgressBar::new(plan.start.end.0.into())
        .with_style(style)
        .with_message(image.name().to_owned());
    let harness = Harness::new(&loaded.image, plan, folder).and_then(|mut harness| {
        let progress = |tick: Tick| bar.set_position(tick.0.into());
        match paced {
            Some(paced) => paced.run(&mut harness, progress),
            None => harness.run(progress),
        }
        .map(|()| harness)
    });
    bar.finish_and_clear();
    let cannot_record = || {
        format!(
            "cannot record in {}",
            folder.unwrap_or(Path::new(".")).display()
        )
    };
    let harness = harness.into_diagnostic().wrap_err_with(cannot_record)?;
    let summary = harness.summary();
    if let Some(folder) = folder {
        folder::fill(folder, loaded, &harness, &summary)?;
    }
    Ok(summary)
}

/// Prints how a run went.
pub fn tell(loaded: &Loaded, plan: &Plan, summary: &Summary, as_json: bool) -> Result<Outcome> {
    if as_json {
        print_json(summary)?;
        summary
            .failures
            .iter()
            .for_each(|failure| eprintln!("failed: {failure}"));
    } else {
        print(&describe::describe(
            summary,
            loaded.radio.as_ref(),
            plan.weather.loss,
        ))?;
    }
    Ok(Outcome::of(summary.identical && summary.converged))
}
