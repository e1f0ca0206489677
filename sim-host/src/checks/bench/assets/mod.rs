//! What it costs to give one reader every pose at every tick, by TCP and by shared memory.
//!
//! Each figure is of a real `spm node` in real time, with the reader in this process.

mod node;
mod readers;

use miette::{Result, ensure};
use serde_json::json;

use super::Table;
use super::targets::{COLUMNS, at_least};
use node::{MEASURED_TICKS, Solo};
use readers::Reading;

const SCENARIOS: [&str; 2] = ["company", "battalion"];
/// Processor times are the least of this many runs, since a busy computer only ever adds to one.
const TRIES: usize = 3;

/// The runs of one scenario with one kind of reader.
#[derive(Default)]
struct Runs {
    node_us: Vec<f64>,
    readings: Vec<Reading>,
}

impl Runs {
    fn add(&mut self, solo: Solo, read: fn(&Solo) -> Result<Reading>) -> Result<()> {
        let (node_us, reading) = std::thread::scope(|scope| {
            let reader = scope.spawn(|| read(&solo));
            (solo.processor_us(), reader.join())
        });
        self.node_us.push(node_us?);
        (self.readings).push(reading.expect("the reader does not panic")?);
        Ok(())
    }

    fn node_us(&self) -> f64 {
        per_tick(self.node_us.iter().copied())
    }

    fn reader_us(&self) -> f64 {
        per_tick(self.readings.iter().map(|it| it.processor_us))
    }

    fn poses(&self) -> f64 {
        per_tick(self.readings.iter().map(|it| it.poses as f64))
    }

    fn percentile(&self, percent: usize, of: fn(&Reading) -> &[f64]) -> f64 {
        let mut all: Vec<f64> = self.readings.iter().flat_map(of).copied().collect();
        all.sort_by(f64::total_cmp);
        all[all.len() * percent / 100]
    }
}

fn per_tick(totals: impl Iterator<Item = f64>) -> f64 {
    totals.fold(f64::INFINITY, f64::min) / MEASURED_TICKS.len() as f64
}

pub fn tables() -> Result<Vec<Table>> {
    let (mut rows, mut targets) = (Vec::new(), Vec::new());
    for scenario in SCENARIOS {
        let [mut alone, mut tcp, mut shared] = [(); 3].map(|()| Runs::default());
        for _ in 0..TRIES {
            alone.add(Solo::alone(scenario)?, |_| Ok(Reading::default()))?;
            tcp.add(Solo::with_tcp(scenario)?, readers::tcp)?;
            shared.add(Solo::with_shared_memory(scenario)?, readers::shared_memory)?;
        }
        ensure!(
            tcp.poses() > 0.0 && shared.poses() > 0.0,
            "a reader of {scenario} was given no poses"
        );
        // Only a frame says when the world was ready, and it is as long in the making for TCP.
        let step_us = shared.percentile(50, |it| &it.ready_us);
        let name = format!("`{scenario}`");
        rows.push(json!([name, "none", null, alone.node_us()]));
        let [slow, quick] = [("TCP", tcp), ("shared memory", shared)].map(|(path, runs)| {
            let added_us = (runs.node_us() - alone.node_us()).max(0.0) + runs.reader_us();
            let [median_us, late_us] =
                [50, 95].map(|percent| runs.percentile(percent, |it| &it.read_us) - step_us);
            rows.push(json!([
                name,
                path,
                runs.poses(),
                runs.node_us(),
                runs.reader_us(),
                added_us,
                median_us,
                late_us
            ]));
            [added_us, median_us]
        });
        for (index, what) in ["processor time", "median delay"].into_iter().enumerate() {
            let figure = format!("{name}: times less {what} than TCP");
            targets.push(at_least(&figure, 10.0, slow[index] / quick[index]));
        }
    }
    let columns = [
        ("scenario", "Scenario", 0),
        ("reader", "Reader", 0),
        ("poses", "Poses a tick", 0),
        ("node_us", "Node, µs a tick", 0),
        ("reader_us", "Reader, µs a tick", 0),
        ("added_us", "Added in all, µs a tick", 0),
        ("delay_p50_us", "Median delay, µs", 0),
        ("delay_p95_us", "Delay at 95 %, µs", 0),
    ];
    Ok(vec![
        Table::new(("assets", "Shared memory beside TCP"), &columns, rows),
        Table::new(("assets_targets", "Its targets"), &COLUMNS, targets),
    ])
}
