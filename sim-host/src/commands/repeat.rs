//! `spm repeat`

use std::path::PathBuf;

use indicatif::{HumanCount, ProgressIterator};
use miette::{IntoDiagnostic, Result, WrapErr};
use spm_base::owned::Extensions;
use spm_engine::Tick;

use super::output::{Outcome, print, print_json, write_whole};
use super::scenario::{ScenarioArgs, parse_end};
use crate::checks::repeat::{Divergence, Experiment};
use crate::harness::Plan;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// How many runs to compare
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(2..))]
    runs: u32,
    /// How long each lasts, instead of the scenario's length
    #[arg(long, value_name = "TIME", value_parser = parse_end)]
    duration: Option<Tick>,
    /// The battle's seed, instead of the scenario's
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Write the plots (repeat.html), the scheduler's calls (schedule.csv) and the draws (draws.csv) here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, extensions: Extensions) -> Result<Outcome> {
    let loaded = args.scenario.load(extensions)?;
    let image = loaded.image.get();
    let mut start = Plan::new(image, &[]).start;
    (start.seed, start.end) = (
        args.seed.unwrap_or(start.seed),
        args.duration.unwrap_or(start.end),
    );
    if let Some(folder) = &args.out {
        std::fs::create_dir_all(folder)
            .into_diagnostic()
            .wrap_err_with(|| format!("cannot write in {}", folder.display()))?;
    }
    let mut experiment = Experiment::new(image, start);
    (0..args.runs)
        .progress()
        .for_each(|_| experiment.run_once());
    if let Some(folder) = &args.out {
        write_whole(&folder.join("repeat.html"), |out| {
            experiment.write_page(out)
        })?;
        write_whole(&folder.join("schedule.csv"), |out| {
            experiment.write_counts(out, true)
        })?;
        write_whole(&folder.join("draws.csv"), |out| {
            experiment.write_counts(out, false)
        })?;
    }
    let identical = experiment.scheduled.difference == Divergence::default();
    if args.json {
        let [calls, draws, positions, events] = experiment.sizes();
        print_json(&serde_json::json!({
            "scenario": image.name(),
            "marking": image.control().marking(),
            "runs": args.runs,
            "identical": identical,
            "each_run": { "calls": calls, "draws": draws, "positions": positions, "events": events },
            "disturbances": experiment.disturbances,
            "differences": experiment.scheduled.difference,
            "control_differences": experiment.control.difference,
        }))?;
    } else {
        print(&describe(image.name(), args.runs, &experiment, identical))?;
    }
    Ok(Outcome::of(identical))
}

fn describe(name: &str, runs: u32, experiment: &Experiment<'_>, identical: bool) -> String {
    let [calls, draws, positions, events] = experiment.sizes().map(HumanCount);
    let done = experiment.disturbances;
    let row = |label: &str, cell: fn(&Divergence) -> String| {
        format!(
            "  {label:<34}{:>16}{:>22}\n",
            cell(&experiment.scheduled.difference),
            cell(&experiment.control.difference)
        )
    };
    [
        format!("{name}: {runs} runs, with {} stalls, {} restores and {} restarts among them\n", done.stalls, done.restores, done.restarts),
        format!("each has {calls} scheduler calls, {draws} draws, {positions} positions and {events} fire and damage events\n\n"),
        format!("  {:<34}{:>16}{:>22}\n", "differences from the first run", "simulation time", "wall clock (control)"),
        row("ticks with another schedule", |d| HumanCount(d.schedule_ticks).to_string()),
        row("ticks with other draws", |d| HumanCount(d.draw_ticks).to_string()),
        row("positions", |d| HumanCount(d.positions).to_string()),
        row("the furthest of them", |d| format!("{:.1} m", d.max_position_m)),
        row("fire and damage events", |d| HumanCount(d.events).to_string()),
        if identical { "\nIDENTICAL".into() } else { "\nFAILED: the runs differ".into() },
    ]
    .concat()
}
