//! What a run came to: `summary.json`.

use serde::Serialize;
use spm_base::airtime::busy_share;
use spm_base::convert::seconds;
use spm_engine::StationId;
use spm_engine::world::Resolution;
use spm_gateways::dis::yardstick::{CDIS_BYTES, DIS_BYTES};
use spm_recording::scoring::{CrewScore, score_run};
use spm_recording::sense::Totals;

use super::{Frame, Harness, agreement};

/// The figures of one run. `docs/running.md` says what each means.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Summary {
    pub scenario: String,
    pub marking: String,
    pub duration_s: f64,
    pub live: u8,
    pub entities: u16,
    pub seed: u32,
    pub identical: bool,
    pub converged: bool,
    pub digest: String,
    pub seals_compared: u32,
    /// Why `identical` or `converged` is false, in words.
    pub failures: Vec<String>,
    pub nodes: Vec<NodeSummary>,
    pub link: Link,
    pub dis: Dis,
    pub error_m: CloneError,
    /// How far out settled clones' hulls were while their vehicles stood: at 95 %, and at worst.
    #[serde(skip)]
    pub(crate) halted_error_deg: [f64; 2],
    pub cgf_error_m: CgfError,
    pub settle_lag_s: Lag,
    /// The last time at which a running node was further behind the clock than a sound link leaves it.
    pub last_behind_s: f64,
    pub shots: u32,
    pub live_shots: u32,
    pub kills: u32,
    pub void_records: u32,
    pub shown_kills: u32,
    pub withdrawn_kills: u32,
    pub objectives: Vec<Objective>,
    pub gunnery: Vec<CrewScore>,
    pub sense: Totals,
    /// Those of the runs that a rewind of this one led to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub later_attempts: Vec<Summary>,
}

#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Objective {
    pub name: String,
    /// `None` if the run did not get far enough to decide it.
    pub passed: Option<bool>,
}

#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct NodeSummary {
    pub name: String,
    pub digest: String,
    pub settled_s: f64,
    pub stalled_ticks: u32,
    pub desyncs: u32,
    pub max_lag_s: f64,
    pub max_join_s: f64,
    pub max_widening: u8,
    pub running: bool,
}

#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Link {
    pub frames: u64,
    pub bytes: u64,
    pub bit_s: f64,
    pub airtime_share: f64,
    pub collisions: u64,
}

#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Dis {
    pub bit_s: f64,
    pub live_bit_s: f64,
    pub cdis_bit_s: f64,
    pub cdis_live_bit_s: f64,
}

#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct CloneError {
    pub settled_p95: f64,
    pub settled_p99: f64,
    pub settled_max: f64,
    pub presented_p95: f64,
    pub presented_max: f64,
}

#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct CgfError {
    pub presented_p99: f64,
    pub jump_p99: f64,
}

#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs)]
pub struct Lag {
    pub p50: f64,
    pub p95: f64,
    pub max: f64,
}

fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

fn hex(digest: Option<u64>) -> String {
    digest.map_or_else(String::new, |digest| format!("{digest:016x}"))
}

impl Harness<'_> {
    /// The figures so far.
    pub fn summary(&self) -> Summary {
        let accounts: Vec<_> = self
            .seats
            .iter()
            .map(|seat| (&seat.account, seat.node().is_some()))
            .collect();
        let verdict = self.verdict();
        let name = |index: usize| self.image.station_name(StationId(index as u8));
        let mut failures = self.disagreements(&verdict);
        let identical = failures.is_empty();
        let short = accounts
            .iter()
            .enumerate()
            .filter(|(_, (account, is_running))| *is_running && account.final_digest().is_none());
        let short: Vec<_> = short
            .map(|(index, (account, _))| {
                format!("{} ({} s)", name(index), seconds(account.settled))
            })
            .collect();
        let converged = short.is_empty() && self.running().next().is_some();
        if !converged {
            let who = if short.is_empty() {
                "any node, as none was running".into()
            } else {
                short.join(", ")
            };
            failures.push(format!("the last seal was not reached by {who}"));
        }
        let best = accounts
            .iter()
            .max_by_key(|(account, _)| (account.settled, account.is_trusted()))
            .map(|(account, _)| account);
        let ended = best
            .filter(|account| account.final_digest().is_some())
            .map(|account| account.settled);
        let duration_s = seconds(ended.unwrap_or(self.closing.end));
        let total = |count: fn(&agreement::Account) -> u32| {
            accounts
                .iter()
                .map(|(account, _)| count(account))
                .sum::<u32>()
        };
        let measures = &self.measures;
        Summary {
            scenario: self.image.name().into(),
            marking: self.image.control().marking().into(),
            duration_s,
            live: self.image.exercise().live_count,
            entities: self.image.entity_count(),
            seed: self.seed,
            later_attempts: Vec::new(),
            identical,
            converged,
            digest: hex(best.and_then(|account| account.digest)),
            seals_compared: verdict.seals_compared,
            failures,
            nodes: accounts
                .iter()
                .enumerate()
                .map(|(index, &(account, running))| node(name(index), account, running))
                .collect(),
            link: self.link(duration_s),
            dis: self.dis(duration_s),
            halted_error_deg: [0.95, 1.0].map(|it| measures.halted_error_deg.quantile(it)),
            error_m: CloneError {
                settled_p95: measures.settled_error_m.quantile(0.95),
                settled_p99: measures.settled_error_m.quantile(0.99),
                settled_max: measures.settled_error_m.quantile(1.0),
                presented_p95: measures.presented_error_m.quantile(0.95),
                presented_max: measures.presented_error_m.quantile(1.0),
            },
            cgf_error_m: CgfError {
                presented_p99: measures.cgf_error_m.quantile(0.99),
                jump_p99: (self.seats.iter())
                    .fold(super::Spread::default(), |all, it| {
                        all.with(&it.computing.cgf_jump_m)
                    })
                    .quantile(0.99),
            },
            settle_lag_s: Lag {
                p50: measures.settle_lag_s.quantile(0.5),
                p95: measures.settle_lag_s.quantile(0.95),
                max: measures.settle_lag_s.quantile(1.0),
            },
            last_behind_s: seconds(measures.last_behind),
            shots: measures.shots,
            live_shots: measures.live_shots,
            kills: measures.kills,
            void_records: measures.voids + total(|account| account.voids.len() as u32),
            shown_kills: total(|account| account.shown_kills),
            withdrawn_kills: total(|account| account.withdrawn_kills),
            objectives: self.objectives(),
            sense: measures.sense.totals(),
            gunnery: score_run(self.image, measures.events.as_deref().unwrap_or_default()),
        }
    }

    fn objectives(&self) -> Vec<Objective> {
        let best = self
            .running()
            .max_by_key(|seat| (seat.account.settled, seat.account.is_trusted()));
        let resolutions = best
            .and_then(|seat| seat.node())
            .map_or(&[][..], |node| node.settled().objectives());
        let objective = |(index, &resolution)| Objective {
            name: self.image.control().objective_name(index).into(),
            passed: (resolution != Resolution::Open).then_some(resolution == Resolution::Met),
        };
        resolutions.iter().enumerate().map(objective).collect()
    }

    /// Frames before tick zero and after the last tick are part of what the run costs in bytes,
    /// but they take none of the run's own airtime.
    fn link(&self, duration_s: f64) -> Link {
        let bytes: u64 = self
            .air()
            .iter()
            .map(|frame| frame.bytes.len() as u64)
            .sum();
        let spans_us = self.air().iter().map(Frame::span_us);
        let run_us = 0..(duration_s * 1e6).round() as i64;
        Link {
            frames: self.air().len() as u64,
            bytes,
            bit_s: rounded(bytes as f64 * 8.0 / duration_s),
            airtime_share: rounded(busy_share(spans_us, run_us)),
            collisions: self.radio.collisions,
        }
    }

    fn dis(&self, duration_s: f64) -> Dis {
        let bit_s = |entities: usize, bytes: f64| {
            let updates: u64 = self
                .measures
                .yardsticks
                .iter()
                .take(entities)
                .map(|y| u64::from(y.updates()))
                .sum();
            rounded(updates as f64 * bytes * 8.0 / duration_s)
        };
        let (all, live) = (usize::MAX, self.image.exercise().live_count.into());
        Dis {
            bit_s: bit_s(all, DIS_BYTES.into()),
            live_bit_s: bit_s(live, DIS_BYTES.into()),
            cdis_bit_s: bit_s(all, CDIS_BYTES.into()),
            cdis_live_bit_s: bit_s(live, CDIS_BYTES.into()),
        }
    }
}

fn node(name: &str, account: &agreement::Account, running: bool) -> NodeSummary {
    NodeSummary {
        name: name.into(),
        digest: hex(account.digest),
        settled_s: seconds(account.settled),
        stalled_ticks: account.picture.stalled_ticks,
        desyncs: account.desyncs,
        max_lag_s: account.max_lag_us as f64 / 1e6,
        max_join_s: account.max_join_us as f64 / 1e6,
        max_widening: account.max_widening,
        running,
    }
}
