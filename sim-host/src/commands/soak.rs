//! `spm soak`

use std::ops::Range;
use std::path::PathBuf;

use miette::Result;
use spm_base::owned::Extensions;
use spm_compiler::Overrides;

use super::output::{Outcome, print, print_json, write_whole};
use super::study::play_with_bar;
use crate::checks::soak::{BrokenPromise, Campaign, FINDINGS_FILE, Findings, Reach};
use crate::checks::study::parts::{Batch, Part, merge, parse_seeds};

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
    /// Try only part I of N of the seeds, counted from 1
    #[arg(long, value_name = "I/N")]
    part: Option<Part>,
    /// Try nothing, but join the parts in these folders
    #[arg(long, value_name = "DIR", num_args = 1.., requires = "out", conflicts_with_all = ["scenario", "seeds", "fail_fast", "part"])]
    merge: Vec<PathBuf>,
    /// Keep the results here, and go on from those already there. With one seed and no --part: write each node's recording here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    /// Whether it asks for a close look at one seed.
    fn is_single(&self) -> bool {
        self.seeds.end - self.seeds.start == 1 && self.part.is_none()
    }

    /// The folder for the journal and the findings.
    fn results_folder(&self) -> Option<&PathBuf> {
        self.out.as_ref().filter(|_| !self.is_single())
    }
}

pub fn run(args: Args, extensions: Extensions) -> Result<Outcome> {
    let batch = match &args.out {
        Some(folder) if !args.merge.is_empty() => {
            let mut batch = merge(&args.merge)?;
            batch.keep_in(folder)?;
            batch
        }
        _ => play(&args, extensions)?,
    };
    let findings = Findings::of(&batch);
    if let Some(folder) = args.results_folder() {
        write_whole(&folder.join(FINDINGS_FILE), |out| {
            serde_json::to_writer_pretty(&mut *out, &findings)?;
            writeln!(out)
        })?;
    }
    if args.json {
        print_json(&findings)?;
    } else {
        let lone_trial = batch.results.values().next().filter(|_| args.is_single());
        let mut lines = lone_trial.map_or(Vec::new(), |it| it.troubles.clone());
        lines.extend(describe_findings(&findings));
        print(&lines.join("\n"))?;
    }
    Ok(Outcome::of(findings.failures.is_empty()))
}

fn play(args: &Args, extensions: Extensions) -> Result<Batch<Campaign>> {
    let name = args.scenario.as_deref();
    let compiled = name.map(|name| spm_compiler::load(name, &Overrides::default()));
    let compiled = compiled.transpose()?;
    let campaign = Campaign::new(name.zip(compiled.as_ref()), args.seeds.clone());
    let mut batch = Batch::new(campaign, args.part.unwrap_or(Part::WHOLE));
    let recordings = args.out.as_deref().filter(|_| args.is_single());
    if let Some(folder) = recordings {
        super::run::prepare(folder, false)?;
    }
    if let Some(folder) = args.results_folder() {
        batch.keep_in(folder)?;
    }
    play_with_bar(
        &mut batch,
        |campaign, job| campaign.play(job, compiled.as_ref(), extensions, recordings),
        |trial| args.fail_fast && !trial.breaches.is_empty(),
    )?;
    Ok(batch)
}

fn describe_findings(findings: &Findings) -> Vec<String> {
    let mut lines = Vec::new();
    for failure in findings.failures.iter().take(MAX_SHOWN) {
        for BrokenPromise { rule, cause } in &failure.breaches {
            lines.push(format!("seed {} broke rule {rule}: {cause}", failure.seed));
        }
        lines.push(format!("  repeat it with: {}", failure.command));
    }
    lines.push(describe(&findings.reach));
    let (passed, failed) = (findings.passed, findings.failures.len());
    lines.push(format!("{passed} passed, {failed} failed"));
    lines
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
