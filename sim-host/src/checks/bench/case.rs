//! One run of the harness, and what the benchmarks keep of it.

use std::fmt;

use miette::{IntoDiagnostic, Result, miette};
use spm_base::owned::OwnedImage;
use spm_compiler::{Kind, Overrides};
use spm_engine::model::Record;
use spm_engine::sync::Cursor;
use spm_engine::{Node, StationId, Tick};

use super::speed::Stopwatch;
use super::traffic::Traffic;
use crate::crew::drive::Drive;
use crate::harness::{Fault, Harness, Plan, Summary, Trouble};

/// A figure under loss or noise is the worst of this many seeds of the radio.
const LINK_SEEDS: u64 = 5;

/// A bundled scenario, and what is changed in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub scenario: &'static str,
    /// The CGF send nothing, and take nearly all of the time.
    pub has_cgf: bool,
    /// Whether the crews are scripted even if there are drives.
    pub is_scripted: bool,
    pub gunners: bool,
    pub radio: Option<&'static str>,
    /// As `--receiver` takes it.
    pub receiver: Option<&'static str>,
    pub tolerance_m: f64,
    pub loss_percent: u32,
    pub burst_ms: u32,
    pub link_seed: u64,
    /// So many live vehicles in one column, in place of the scenario's own.
    pub vehicles: Option<u8>,
    /// A radio of 4,800 bit/s with this duty cycle, in place of the scenario's own.
    pub duty_percent: Option<u32>,
    /// When the fourth vehicle is switched on.
    pub late_s: Option<u32>,
    pub duration_s: Option<u32>,
}

impl Case {
    pub const COMPANY: Self = Self {
        scenario: "company",
        has_cgf: true,
        is_scripted: false,
        gunners: false,
        radio: None,
        receiver: None,
        tolerance_m: 1.0,
        loss_percent: 0,
        burst_ms: 300,
        link_seed: 1,
        vehicles: None,
        duty_percent: None,
        late_s: None,
        duration_s: None,
    };
    pub const SCRIPTED: Self = Self {
        is_scripted: true,
        ..Self::COMPANY
    };
    pub const GUNNERS: Self = Self {
        gunners: true,
        ..Self::COMPANY
    };
    pub const LIVE_ONLY: Self = Self {
        has_cgf: false,
        ..Self::COMPANY
    };

    pub fn losing(self, loss_percent: u32) -> Self {
        Self {
            loss_percent,
            ..self
        }
    }

    pub fn on(self, radio: &'static str) -> Self {
        let radio = Some(radio);
        Self { radio, ..self }
    }

    pub fn with_vehicles(self, count: u8) -> Self {
        let vehicles = Some(count);
        Self { vehicles, ..self }
    }

    /// It with each seed of the radio that a figure is the worst of.
    pub fn seeds(&self) -> impl Iterator<Item = Self> {
        let is_random = self.loss_percent > 0 || self.receiver.is_some();
        let count = if is_random { LINK_SEEDS } else { 1 };
        (1..=count).map(|link_seed| Self {
            link_seed,
            ..self.clone()
        })
    }

    /// The keys of the scenario that it replaces.
    fn changes(&self) -> String {
        let live = self.vehicles.map(|count| {
            let names: Vec<_> = (0..count).map(|it| format!("A{}", 11 + it)).collect();
            format!(r#"live = {{ names = {names:?}, platform = "tank", spacing = "20 m", route = "crews" }}"#)
        });
        let radio = self.duty_percent.map(|percent| {
            let profile = r#"rate = "4800 bit/s", key_up = "20 ms", latency = "10 ms""#;
            format!("radio = \"rationed\"\nradios.rationed = {{ {profile}, duty_cycle = \"{percent}%\" }}")
        });
        let duration = self.duration_s.map(|it| format!(r#"duration = "{it}s""#));
        [live, radio, duration]
            .map(Option::unwrap_or_default)
            .join("\n")
    }

    pub fn play(&self, drives: &[Drive]) -> Result<Run> {
        let text = spm_scenarios::find(Kind::Scenario, self.scenario);
        let text = text.ok_or_else(|| miette!("it is not bundled"))?;
        let mut keys: toml::Table = text.parse().into_diagnostic()?;
        let of_forces = ["unit", "net", "tasks", "trigger", "objective", "minefield"];
        keys.retain(|key, _| self.has_cgf || !of_forces.contains(&key));
        keys.extend(self.changes().parse::<toml::Table>().into_diagnostic()?);
        let overrides = Overrides {
            link: self.radio.map(String::from),
            tolerance_m: Some(self.tolerance_m),
            ..Overrides::default()
        };
        let receiver = self.receiver.map(str::parse).transpose();
        let receiver = receiver.map_err(|cause| miette!("{cause}"))?;
        Run::of(self.scenario, &keys.to_string(), &overrides, |plan| {
            (plan.gunners, plan.receiver) = (self.gunners, receiver);
            plan.weather.loss = f64::from(self.loss_percent) / 100.0;
            (plan.weather.burst_s, plan.link_seed) =
                (f64::from(self.burst_ms) / 1e3, self.link_seed);
            plan.faults.extend(self.late_s.map(|late_s| Fault {
                trouble: Trouble::Crash(StationId(3)),
                from_us: i64::MIN,
                until_us: i64::from(late_s) * 1_000_000,
            }));
            let drives = drives.iter().cycle();
            if !self.is_scripted {
                (plan.drives.iter_mut().zip(drives))
                    .for_each(|(own, drive)| *own = Some(drive.clone()));
            }
        })
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let changes = [
            (!self.has_cgf).then(|| "no CGF".into()),
            self.vehicles.map(|count| format!("{count} vehicles")),
            self.duty_percent
                .map(|it| format!("a duty cycle of {it} %")),
            self.late_s.map(|it| format!("one vehicle {it} s late")),
            self.gunners.then(|| "gunners".into()),
            self.radio.map(|radio| format!("`{radio}`")),
            self.receiver.map(|it| format!("receivers with `{it}`")),
            (self.tolerance_m != 1.0).then(|| format!("tolerance {} m", self.tolerance_m)),
            (self.loss_percent > 0).then(|| format!("{} % loss", self.loss_percent)),
        ];
        write!(f, "`{}`", self.scenario)?;
        (changes.iter().flatten()).try_for_each(|change| write!(f, ", {change}"))
    }
}

/// What a run came to.
pub struct Run {
    pub image: Vec<u8>,
    pub plan: Plan,
    pub summary: Summary,
    pub traffic: Traffic,
    /// Every settled record, with the tick at which it applies.
    pub records: Vec<(Tick, Record)>,
    pub node_bytes: usize,
    /// How long it took, compiling included.
    pub time_s: f64,
}

impl Run {
    /// Compiles a scenario's text and plays it, after `adjust` has changed its plan.
    pub fn of(
        name: &str,
        text: &str,
        overrides: &Overrides,
        adjust: impl FnOnce(&mut Plan),
    ) -> Result<Self> {
        let stopwatch = Stopwatch::start();
        let compiled = spm_compiler::from_text(name, text, overrides)?;
        let owned = OwnedImage::open(compiled.bytes.clone()).into_diagnostic()?;
        let mut plan = Plan::new(owned.get(), &compiled.crews);
        plan.script = compiled.script;
        adjust(&mut plan);
        let mut harness = Harness::new(&owned, &plan, None).into_diagnostic()?;
        harness.run(|_| {}).into_diagnostic()?;
        let exercise = owned.get().exercise();
        Ok(Self {
            time_s: stopwatch.elapsed_s(),
            summary: harness.summary(),
            traffic: Traffic::of(exercise, harness.air()),
            records: records(harness.history(), exercise.station_count),
            node_bytes: Node::memory_needed(owned.get()),
            image: compiled.bytes,
            plan: plan.clone(),
        })
    }

    /// All that was on the air, shared out among the live vehicles.
    pub fn vehicle_bit_s(&self) -> f64 {
        self.summary.link.bit_s / f64::from(self.summary.live)
    }
}

fn records<'b>(batches: impl Iterator<Item = &'b [u8]>, station_count: u8) -> Vec<(Tick, Record)> {
    let (mut tick, mut records) = (Tick(0), Vec::new());
    for batch in batches {
        let Some((terms, mut cursor)) = Cursor::open(batch, tick, station_count) else {
            break;
        };
        for _ in 0..terms.span {
            tick = tick + 1;
            records.extend(std::iter::from_fn(|| {
                Some((tick, cursor.next(batch, tick)?))
            }));
        }
    }
    records
}
