//! Known runs, and whether this computer gives their known digests.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, Result};
use serde::{Deserialize, Serialize};
use spm_base::owned::{OwnedImage, memory};
use spm_compiler::Overrides;
use spm_engine::memory::Arena;
use spm_engine::{SelfTest, World};

/// Written by `SPM_BLESS=1 cargo test --test system known_answers`.
const KNOWN: &str = include_str!("known.json");
/// A scenario stops after so many ticks times entities, which keeps the largest to a second or so.
const ENTITY_TICKS: u32 = 768_000;

/// What a bundled scenario must give.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// Of its image, which shows that the compiler is repeatable too.
    pub fingerprint: String,
    /// Of its last world.
    pub digest: String,
}

/// One run, and how long its steps took.
#[derive(Default, Serialize)]
#[allow(missing_docs)]
pub struct Trial {
    pub name: &'static str,
    pub identical: bool,
    /// What is wrong, unless it is identical.
    pub failure: Option<String>,
    pub digest: Option<String>,
    pub entities: u16,
    pub ticks: u32,
    pub mean_step_us: f64,
    pub worst_step_us: u64,
}

/// The battle that is built into the engine, and then every bundled scenario.
pub fn trials() -> Result<Vec<Trial>> {
    let known: BTreeMap<String, Answer> = serde_json::from_str(KNOWN).into_diagnostic()?;
    let bundled = spm_scenarios::names(spm_compiler::Kind::Scenario);
    let bundled = bundled.map(|name| Ok(play(name, known.get(name))?.0));
    [Ok(built_in())].into_iter().chain(bundled).collect()
}

fn built_in() -> Trial {
    let began = Instant::now();
    let mut clock = || spm_engine::Instant(began.elapsed().as_micros() as u64);
    let trial = Trial {
        name: "built-in",
        ..Trial::default()
    };
    match SelfTest::run(&mut memory(SelfTest::memory_needed()), &mut clock) {
        Ok(held) => Trial {
            identical: true,
            digest: Some(format!("{:016x}", held.digest)),
            entities: held.entities,
            ticks: held.ticks,
            mean_step_us: held.total_step_us as f64 / f64::from(held.ticks),
            worst_step_us: held.worst_step_us,
            ..trial
        },
        Err(error) => Trial {
            failure: Some(error.to_string()),
            ..trial
        },
    }
}

/// Compiles a bundled scenario, and plays it with no crews.
pub fn play(name: &'static str, known: Option<&Answer>) -> Result<(Trial, Answer)> {
    let bytes = spm_compiler::load(name, &Overrides::default())?.bytes;
    let image = OwnedImage::open(bytes).into_diagnostic()?;
    let image = image.get();
    let mut block = memory(World::memory_needed(image));
    let mut world = World::new(image, &Arena::new(&mut block)).into_diagnostic()?;
    let entities = image.entity_count();
    let ticks = (ENTITY_TICKS / u32::from(entities)).min(image.exercise().end.0);
    let (mut total, mut worst) = (Duration::ZERO, Duration::ZERO);
    for _ in 0..ticks {
        let before = Instant::now();
        world.step(&mut std::iter::empty(), &mut |_| {});
        let step = before.elapsed();
        (total, worst) = (total + step, worst.max(step));
    }
    let answer = Answer {
        fingerprint: format!("{:016x}", image.fingerprint()),
        digest: format!("{:016x}", world.digest()),
    };
    let failure = difference(&answer, known);
    let trial = Trial {
        name,
        identical: failure.is_none(),
        failure,
        digest: Some(answer.digest.clone()),
        entities,
        ticks,
        mean_step_us: total.as_secs_f64() * 1e6 / f64::from(ticks),
        worst_step_us: worst.as_micros() as u64,
    };
    Ok((trial, answer))
}

fn difference(got: &Answer, known: Option<&Answer>) -> Option<String> {
    let Some(known) = known else {
        return Some("no digest is known for it".into());
    };
    let parts = [
        ("image's fingerprint", &got.fingerprint, &known.fingerprint),
        ("digest", &got.digest, &known.digest),
    ];
    let (what, got, known) = parts.into_iter().find(|(_, got, known)| got != known)?;
    Some(format!("the {what} is {got}, and should be {known}"))
}
