//! The fault campaign: each seed draws its own troubles, and the nodes must keep every promise.

mod campaign;
mod kinds;
mod troubles;

use std::path::Path;

use miette::{IntoDiagnostic, Result};
use rand::SeedableRng;
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};
use spm_base::owned::{Extensions, OwnedImage, refusal};
use spm_compiler::{Compiled, Overrides};

use crate::harness::{Breach, Harness, Plan, Trouble};
pub use campaign::{Campaign, FINDINGS_FILE, Findings};
use kinds::Kind;

/// How one seed went.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trial {
    /// The seed.
    pub seed: u64,
    /// The promises that were broken.
    pub breaches: Vec<BrokenPromise>,
    /// What the seed drew, in words. A journal leaves this out: it is long, and the seed gives it again.
    #[serde(skip)]
    pub troubles: Vec<String>,
    /// What it put the protocol through.
    pub reach: Reach,
}

/// A [`Breach`], as a journal and `--json` have it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BrokenPromise {
    /// Its number in `docs/protocol.md`.
    pub rule: u8,
    /// What happened.
    pub cause: String,
}

/// Counts that show whether a campaign gets to the protocol's corners.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Reach {
    /// Ticks of exercise.
    pub ticks: u64,
    /// Computers switched off.
    pub crashes: u64,
    /// Times that a node took up the lead, after the first.
    pub changes_of_leader: u64,
    /// Checkpoints that nodes took from others.
    pub checkpoints_fetched: u64,
    /// Wrong worlds that were found.
    pub faults_detected: u64,
    /// Shots and orders that their nodes refused or gave up.
    pub voids: u64,
}

impl std::ops::AddAssign for Reach {
    fn add_assign(&mut self, other: Self) {
        self.ticks += other.ticks;
        self.crashes += other.crashes;
        self.changes_of_leader += other.changes_of_leader;
        self.checkpoints_fetched += other.checkpoints_fetched;
        self.faults_detected += other.faults_detected;
        self.voids += other.voids;
    }
}

/// Runs one seed, on `scenario` or else on a small one that it draws. It records into `folder`.
fn trial(
    seed: u64,
    scenario: Option<&Compiled>,
    extensions: Extensions,
    folder: Option<&Path>,
) -> Result<Trial> {
    let (mut random, kind) = (Pcg64::seed_from_u64(seed), Kind::of(seed));
    let compiled = match scenario {
        Some(compiled) => compiled.clone(),
        None => {
            spm_compiler::from_text("soak", &kind.scenario(&mut random), &Overrides::default())?
        }
    };
    let owned = OwnedImage::open_with(compiled.bytes, extensions).map_err(refusal)?;
    let mut plan = Plan::new(owned.get(), &compiled.crews);
    (plan.start.seed, plan.link_seed, plan.script) = (seed as u32, seed, compiled.script);
    troubles::draw(kind, &mut plan, owned.get().exercise(), &mut random);
    let mut harness = Harness::new(&owned, &plan, folder).into_diagnostic()?;
    harness.run(|_| {}).into_diagnostic()?;
    let radio = compiled
        .radio
        .map_or("no radio".into(), |radio| match radio.duty_cycle {
            ..1.0 => format!(
                "a radio with a duty cycle of {:.0} %",
                radio.duty_cycle * 100.0
            ),
            _ => radio.name,
        });
    let keepers: Vec<_> = plan
        .start
        .keepers
        .stations()
        .iter()
        .map(|&keeper| owned.get().station_name(keeper))
        .collect();
    let setting = format!(
        "{} nodes on {radio} for {} s, kept by {}",
        owned.get().exercise().station_count,
        plan.start.end.0 / 10,
        keepers.join(", ")
    );
    let mut faults = plan.faults.clone();
    faults.sort_by_key(|fault| fault.from_us);
    let troubles = faults.iter().map(|fault| fault.describe(owned.get()));
    let broken = |Breach { rule, cause }| BrokenPromise { rule, cause };
    Ok(Trial {
        seed,
        breaches: harness.breaches().into_iter().map(broken).collect(),
        troubles: [setting, plan.weather.to_string()]
            .into_iter()
            .chain(troubles)
            .collect(),
        reach: harness.reach(),
    })
}

impl Harness<'_> {
    fn reach(&self) -> Reach {
        let is_crash = |trouble| matches!(trouble, Trouble::Crash(_) | Trouble::Wipe(_));
        let mut reach = Reach {
            ticks: self.plan().start.end.0.into(),
            crashes: self
                .plan()
                .faults
                .iter()
                .filter(|fault| is_crash(fault.trouble))
                .count() as u64,
            ..Reach::default()
        };
        for (_, _, account) in self.accounts() {
            reach.changes_of_leader += u64::from(account.leads_taken);
            reach.checkpoints_fetched += u64::from(account.checkpoints_fetched);
            reach.faults_detected += u64::from(account.desyncs);
            reach.voids += account.voids.len() as u64;
        }
        reach.changes_of_leader = reach.changes_of_leader.saturating_sub(1);
        reach
    }
}
