//! The repeatability experiment: one scenario, played many times at disturbed pacing.
//!
//! What crews do is an input, so live vehicles stand still here.

mod page;
mod runs;
mod trace;

use std::io::{self, Write};

use serde::Serialize;
use spm_engine::{Image, Keepers, Start, StationId};

pub use trace::Divergence;
use trace::Trace;

/// The runs of one arm of the experiment, each compared with the arm's first.
#[derive(Default)]
pub struct Arm {
    first: Option<Trace>,
    /// For each run, what is kept of it for plots and exports.
    runs: Vec<trace::RunTrace>,
    /// Summed over the runs.
    pub difference: Divergence,
}

impl Arm {
    fn add(&mut self, trace: Trace) {
        let first = self.first.as_ref().unwrap_or(&trace);
        self.runs.push(trace.compare(first, &mut self.difference));
        self.first.get_or_insert(trace);
    }
}

/// How often the pacing was disturbed, over all runs.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Disturbances {
    /// Times that the node was not called for up to 8 s.
    pub stalls: u64,
    /// Times that its settled world was saved, wiped and restored.
    pub restores: u64,
    /// Times that it was thrown away and started again from its store.
    pub restarts: u64,
}

/// The experiment so far.
pub struct Experiment<'i> {
    image: &'i Image<'i>,
    start: Start,
    /// Runs of the engine as it is, scheduled by simulation time.
    pub scheduled: Arm,
    /// Runs of the same world stepped by a jittering wall clock.
    pub control: Arm,
    /// What was done to the first of those arms.
    pub disturbances: Disturbances,
}

impl<'i> Experiment<'i> {
    /// An experiment with no runs yet. The first station plays every run alone.
    pub fn new(image: &'i Image<'i>, start: Start) -> Self {
        Self {
            image,
            start: Start {
                keepers: Keepers::One(StationId(0)),
                ..start
            },
            scheduled: Arm::default(),
            control: Arm::default(),
            disturbances: Disturbances::default(),
        }
    }

    /// Adds one run to each arm, with a pacing of its own.
    pub fn run_once(&mut self) {
        let pacing = self.scheduled.runs.len() as u64;
        self.scheduled.add(runs::disturbed(
            self.image,
            self.start,
            pacing,
            &mut self.disturbances,
        ));
        self.control
            .add(runs::by_wall_clock(self.image, self.start, pacing));
    }

    /// The scheduler's calls, the draws, the positions and the events of one run.
    pub fn sizes(&self) -> [u64; 4] {
        self.scheduled.first.as_ref().map_or([0; 4], Trace::sizes)
    }

    /// Writes the scheduler's calls by kind, or else the draws by purpose, for each run.
    pub fn write_counts(&self, out: &mut dyn Write, of_calls: bool) -> io::Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record([
            "clock",
            "run",
            if of_calls { "kind" } else { "purpose" },
            "count",
        ])?;
        for (clock, arm) in [("simulation", &self.scheduled), ("wall", &self.control)] {
            for (run, digest) in (1..).zip(&arm.runs) {
                for (name, count) in if of_calls {
                    &digest.calls
                } else {
                    &digest.draws
                } {
                    csv.serialize((clock, run, name, count))?;
                }
            }
        }
        csv.flush()
    }
}
