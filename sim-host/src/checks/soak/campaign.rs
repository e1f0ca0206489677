//! A range of seeds as work that can be split, resumed and merged, and what their trials add up to.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use miette::Result;
use serde::{Deserialize, Serialize};
use spm_base::owned::Extensions;
use spm_compiler::Compiled;

use super::{BrokenPromise, Reach, Trial, trial};
use crate::checks::study::parts::{Batch, EDITED, Work, hash};

/// The file that has a campaign's [`Findings`].
pub const FINDINGS_FILE: &str = "soak.json";

/// The seeds to try, and on what.
#[derive(Serialize, Deserialize)]
pub struct Campaign {
    /// As it was typed, for the command that repeats a failure.
    scenario: Option<String>,
    image_hash: Option<String>,
    seeds: Range<u64>,
}

impl Campaign {
    /// On a scenario with this name, or else on those that the seeds draw.
    pub fn new(scenario: Option<(&str, &Compiled)>, seeds: Range<u64>) -> Self {
        Self {
            scenario: scenario.map(|(name, _)| name.into()),
            image_hash: scenario.map(|(_, compiled)| hash(&compiled.bytes)),
            seeds,
        }
    }

    /// Tries the seed of one job, and records into `folder`. A panic is a broken promise.
    pub fn play(
        &self,
        job: u64,
        scenario: Option<&Compiled>,
        extensions: Extensions,
        folder: Option<&Path>,
    ) -> Result<Trial> {
        let seed = self.seeds.start + job;
        let attempt = AssertUnwindSafe(|| trial(seed, scenario, extensions, folder));
        catch_unwind(attempt).unwrap_or_else(|_| {
            let cause = "a node panicked".into();
            Ok(Trial {
                seed,
                breaches: vec![BrokenPromise { rule: 2, cause }],
                troubles: Vec::new(),
                reach: Reach::default(),
            })
        })
    }

    fn command(&self, seed: u64) -> String {
        let scenario = self.scenario.as_ref().map_or(String::new(), |name| {
            format!("{} ", shlex::try_quote(name).unwrap_or_default())
        });
        format!("spm soak {scenario}--seeds {seed}..{}", seed + 1)
    }
}

impl Work for Campaign {
    const NAME: &str = "soak";
    type Result = Trial;

    fn job_count(&self) -> u64 {
        self.seeds.end - self.seeds.start
    }

    fn terms(&self) -> Vec<(&'static str, String)> {
        let scenario = self.scenario.as_deref().unwrap_or("drawn by each seed");
        vec![
            ("its scenario is", scenario.into()),
            ("its seeds are", format!("{:?}", self.seeds)),
            (EDITED, self.image_hash.clone().unwrap_or_default()),
        ]
    }

    fn files(&self) -> Vec<String> {
        vec![FINDINGS_FILE.into()]
    }
}

/// What `spm soak --json` prints.
#[derive(Serialize)]
pub struct Findings {
    /// How many were tried.
    pub seeds: usize,
    /// How many of those kept every promise.
    pub passed: usize,
    /// The others, in order.
    pub failures: Vec<Failure>,
    /// What they all put the protocol through.
    pub reach: Reach,
}

/// A seed that broke a promise.
#[derive(Serialize)]
pub struct Failure {
    /// The seed.
    pub seed: u64,
    /// What it broke.
    pub breaches: Vec<BrokenPromise>,
    /// The command that repeats it.
    pub command: String,
}

impl Findings {
    /// Of the trials that `batch` has.
    pub fn of(batch: &Batch<Campaign>) -> Self {
        let (mut reach, mut failures) = (Reach::default(), Vec::new());
        for trial in batch.results.values() {
            reach += trial.reach;
            if !trial.breaches.is_empty() {
                failures.push(Failure {
                    seed: trial.seed,
                    breaches: trial.breaches.clone(),
                    command: batch.work.command(trial.seed),
                });
            }
        }
        Self {
            seeds: batch.results.len(),
            passed: batch.results.len() - failures.len(),
            failures,
            reach,
        }
    }
}
