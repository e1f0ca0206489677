//! `spm run`

mod describe;
mod folder;
mod origin;
mod plan;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressStyle};
use miette::{IntoDiagnostic, Result, WrapErr};
use signal_hook::consts::SIGINT;
use signal_hook::flag;
use spm_base::owned::Extensions;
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

pub fn run(args: Args, extensions: Extensions) -> Result<Outcome> {
    let (loaded, plan) = args.plan.load(extensions)?;
    let watch = |address| Watcher::open(address, loaded.image.get(), args.drive.as_deref());
    let paced = args.watch.map(watch).transpose()?.map(|watcher| {
        eprintln!("the run begins when it is opened");
        PacedRun {
            speed: args.speed,
            watcher: Some(watcher),
            crews: None,
            is_interrupted: Arc::default(),
        }
    });
    let folder = args.out.as_deref();
    folder.map_or(Ok(()), |folder| prepare(folder, args.force))?;
    let summary = play(&loaded, &plan, folder, paced)?;
    tell(&loaded, &plan, &summary, args.json)
}

/// Plays a plan to its end, and every attempt that a rewind leads to, and fills any folder. It goes as
/// fast as it can unless it is paced. The first Ctrl-C then ends the exercise, and a second the program.
pub fn play(
    loaded: &Loaded,
    plan: &Plan,
    folder: Option<&Path>,
    mut paced: Option<PacedRun<'_, '_>>,
) -> Result<Summary> {
    let interruption = paced.as_ref().map(|it| Arc::clone(&it.is_interrupted));
    interruption.iter().try_for_each(catch_ctrl_c)?;
    let (mut plan, mut summaries) = (plan.clone(), Vec::new());
    loop {
        let own_folder = folder.map(|it| folder::of_attempt(it, summaries.len()));
        let harness = attempt(loaded, &plan, own_folder.as_deref(), paced.as_mut())?;
        let summary = harness.summary();
        own_folder
            .iter()
            .try_for_each(|it| folder::fill(it, loaded, &harness, &summary))?;
        summaries.push(summary);
        let is_interrupted = paced.as_ref().is_some_and(PacedRun::is_interrupted);
        let Some(next) = harness.next_attempt().filter(|_| !is_interrupted) else {
            let review = match folder {
                Some(folder) => format!(
                    "The review is {}",
                    folder::write_reviews(folder, &summaries).display()
                ),
                None => "No review is kept: for one, run with --out DIR".into(),
            };
            paced.into_iter().for_each(|it| it.close(&harness, &review));
            break;
        };
        drop(harness);
        plan = next;
    }
    interruption
        .iter()
        .for_each(|it| it.store(true, Ordering::Relaxed));
    let mut first = summaries.remove(0);
    first.later_attempts = summaries;
    Ok(first)
}

/// Has Ctrl-C set the flag, or do as it usually does if that is set.
fn catch_ctrl_c(is_interrupted: &Arc<AtomicBool>) -> Result<()> {
    flag::register_conditional_default(SIGINT, Arc::clone(is_interrupted)).into_diagnostic()?;
    flag::register(SIGINT, Arc::clone(is_interrupted))
        .into_diagnostic()
        .map(drop)
}

fn attempt<'i>(
    loaded: &'i Loaded,
    plan: &'i Plan,
    folder: Option<&Path>,
    paced: Option<&mut PacedRun<'_, '_>>,
) -> Result<Harness<'i>> {
    let image = loaded.image.get();
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent:>3} %").into_diagnostic()?;
    let bar = ProgressBar::new(plan.start.end.0.into())
        .with_style(style)
        .with_message(image.name().to_owned());
    let made = folder.map_or(Ok(()), std::fs::create_dir_all);
    let harness = made.and_then(|()| Harness::new(&loaded.image, plan, folder));
    let harness = harness.and_then(|mut harness| {
        harness.use_all_cores();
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
    harness.into_diagnostic().wrap_err_with(cannot_record)
}

/// Prints how a run went.
pub fn tell(loaded: &Loaded, plan: &Plan, summary: &Summary, as_json: bool) -> Result<Outcome> {
    let attempts = || [summary].into_iter().chain(&summary.later_attempts);
    if as_json {
        print_json(summary)?;
        let failures = attempts().flat_map(|it| &it.failures);
        failures.for_each(|failure| eprintln!("failed: {failure}"));
    } else {
        for (number, attempt) in (1..).zip(attempts()) {
            if number > 1 {
                print(&format!("\nattempt {number}"))?;
            }
            print(&describe::describe(
                attempt,
                loaded.radio.as_ref(),
                plan.weather.loss,
            ))?;
        }
    }
    Ok(Outcome::of(
        attempts().all(|it| it.identical && it.converged),
    ))
}
