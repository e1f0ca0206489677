//! `spm soak`

use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use indicatif::ProgressBar;
use miette::{Result, bail};
use spm_compiler::{Compiled, Overrides};

use super::output::{Outcome, print, print_json};
use crate::checks::soak::{Reach, Trial, trial};
use crate::harness::Breach;

/// More failures than this are only counted.
const MAX_SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// A bundled name, a .toml file or a .spmx image. Without one, each seed draws a small scenario
    scenario: Option<String>,
    /// From A up to but not including B; or one seed
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, default_value = "0..100")]
    seeds: Range<u64>,
    /// Start no more seeds once one has failed
    #[arg(long)]
    fail_fast: bool,
    /// With one seed: write each node's recording here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn parse_seeds(text: &str) -> Result<Range<u64>, String> {
    let number = |text: &str| {
        text.trim()
            .parse::<u32>()
            .map(u64::from)
            .map_err(|_| format!("`{text}` is not a seed"))
    };
    let seeds = match text.split_once("..") {
        Some((first, last)) if last.starts_with('=') => number(first)?..number(&last[1..])? + 1,
        Some((first, end)) => number(first)?..number(end)?,
        None => number(text)?..number(text)? + 1,
    };
    Some(seeds)
        .filter(|seeds| !seeds.is_empty())
        .ok_or_else(|| "there are no seeds in that range".into())
}

pub fn run(args: Args) -> Result<Outcome> {
    let scenario = args
        .scenario
        .as_ref()
        .map(|name| spm_compiler::load(name, &Overrides::default()))
        .transpose()?;
    let is_single = args.seeds.end - args.seeds.start == 1;
    if let Some(folder) = &args.out {
        if !is_single {
            bail!("--out takes the recordings of one seed, so give --seeds one");
        }
        super::run::prepare(folder, false)?;
    }
    let trials = campaign(&args, scenario.as_ref())?;
    let mut reach = Reach::default();
    trials.iter().for_each(|trial| reach += trial.reach);
    let failures: Vec<_> = trials
        .iter()
        .filter(|trial| !trial.breaches.is_empty())
        .collect();
    let command = |trial: &Trial| {
        let scenario = args.scenario.as_ref().map_or(String::new(), |name| {
            format!("{} ", shlex::try_quote(name).unwrap_or_default())
        });
        format!(
            "spm soak {scenario}--seeds {}..{}",
            trial.seed,
            trial.seed + 1
        )
    };
    if args.json {
        let describe = |trial: &&Trial| serde_json::json!({ "seed": trial.seed, "breaches": trial.breaches, "command": command(trial) });
        let failures: Vec<_> = failures.iter().map(describe).collect();
        print_json(
            &serde_json::json!({ "seeds": trials.len(), "passed": trials.len() - failures.len(), "failures": failures, "reach": reach }),
        )?;
    } else {
        let mut lines = if is_single {
            trials[0].troubles.clone()
        } else {
            Vec::new()
        };
        for trial in failures.iter().take(MAX_SHOWN) {
            lines.extend(trial.breaches.iter().map(|Breach { rule, cause }| {
                format!("seed {} broke rule {rule}: {cause}", trial.seed)
            }));
            lines.push(format!("  repeat it with: {}", command(trial)));
        }
        lines.push(describe(&reach));
        lines.push(format!(
            "{} passed, {} failed",
            trials.len() - failures.len(),
            failures.len()
        ));
        print(&lines.join("\n"))?;
    }
    Ok(Outcome::of(failures.is_empty()))
}

/// Seeds are independent, so every core takes the next one.
fn campaign(args: &Args, scenario: Option<&Compiled>) -> Result<Vec<Trial>> {
    let (next, bar) = (
        AtomicU64::new(args.seeds.start),
        ProgressBar::new(args.seeds.end - args.seeds.start),
    );
    let work = || -> Result<Vec<Trial>> {
        let mut trials = Vec::new();
        while let Some(seed) =
            Some(next.fetch_add(1, Ordering::Relaxed)).filter(|seed| args.seeds.contains(seed))
        {
            let attempt =
                std::panic::AssertUnwindSafe(|| trial(seed, scenario, args.out.as_deref()));
            let breaches = vec![Breach {
                rule: 2,
                cause: "a node panicked".into(),
            }];
            let panicked = |_| {
                Ok(Trial {
                    seed,
                    breaches,
                    troubles: Vec::new(),
                    reach: Reach::default(),
                })
            };
            let trial = std::panic::catch_unwind(attempt).unwrap_or_else(panicked)?;
            if args.fail_fast && !trial.breaches.is_empty() {
                next.store(args.seeds.end, Ordering::Relaxed);
            }
            trials.push(trial);
            bar.inc(1);
        }
        Ok(trials)
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let results: Vec<_> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .map(|worker| {
                worker
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
            .collect()
    });
    bar.finish_and_clear();
    let mut trials = results.into_iter().collect::<Result<Vec<_>>>()?.concat();
    trials.sort_by_key(|trial| trial.seed);
    Ok(trials)
}

fn describe(reach: &Reach) -> String {
    format!(
        "{:.1} hours of exercise, with {} crashes, {} changes of leader, {} checkpoints fetched, {} wrong worlds found and {} void records",
        reach.ticks as f64 / 36_000.0,
        reach.crashes,
        reach.changes_of_leader,
        reach.checkpoints_fetched,
        reach.faults_detected,
        reach.voids
    )
}
