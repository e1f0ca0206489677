//! The link under loss against its targets, and a sweep that would show a cliff.

use miette::{IntoDiagnostic, Result};
use serde_json::{Value, json};

use super::case::{Case, Run};
use super::targets::{COLUMNS, at_most};
use super::{Bench, Table, plot};

/// A figure's name, and how to take it from a run.
pub type Figure = (&'static str, fn(&Run) -> f64);

const BITS: Figure = ("bit/s for each vehicle", Run::vehicle_bit_s);
const LAG: Figure = ("settle lag at 95 %, s", |run| run.summary.settle_lag_s.p95);
const PRESENTED: Figure = ("presented error at 95 %, m", |run| {
    run.summary.error_m.presented_p95
});
const SETTLED: Figure = ("settled error at 99 %, m", |run| {
    run.summary.error_m.settled_p99
});
const WORST: Figure = ("worst settled error, m", |run| {
    run.summary.error_m.settled_max
});
const JOIN: Figure = ("until it is level and joined, s", |run| {
    let each = run.summary.nodes.iter().map(|node| node.max_join_s);
    each.fold(0.0, f64::max)
});
const UNFINISHED: Figure = ("whether a run fails to converge", |run| {
    f64::from(u8::from(!run.summary.converged))
});

pub fn table(bench: &Bench) -> Result<Table> {
    let company = |loss| Case::LIVE_ONLY.losing(loss);
    let crowd = |count, loss| company(loss).on("vhf-9600").with_vehicles(count);
    // With its forces, since they are most of a checkpoint. This is when a joiner has most to fetch.
    let joiner = |loss| Case {
        late_s: Some(590),
        duration_s: Some(780),
        ..Case::COMPANY.losing(loss)
    };
    let rationed = |percent| Case {
        scenario: "platoon",
        duty_percent: Some(percent),
        duration_s: Some(300),
        ..Case::SCRIPTED
    };
    let targets: [(Case, &[(Figure, f64)]); _] = [
        (
            company(0),
            &[(BITS, 28.0), (SETTLED, 0.95), (PRESENTED, 1.562)],
        ),
        (
            company(10),
            &[(BITS, 50.0), (SETTLED, 1.0), (PRESENTED, 2.5)],
        ),
        (company(20), &[(BITS, 65.0)]),
        (
            company(10).on("vhf-1200"),
            &[(LAG, 20.0), (PRESENTED, 10.0)],
        ),
        (
            company(10).on("vhf-slow-keyup"),
            &[(LAG, 25.0), (PRESENTED, 20.0)],
        ),
        (crowd(58, 10), &[(LAG, 20.0), (PRESENTED, 12.0)]),
        (crowd(64, 10), &[(LAG, 20.0), (PRESENTED, 12.0)]),
        (crowd(58, 20), &[(UNFINISHED, 0.0)]),
        (crowd(64, 20), &[(UNFINISHED, 0.0)]),
        (joiner(20), &[(JOIN, 180.0)]),
        (rationed(4), &[(WORST, 1.3)]),
        (rationed(2), &[(WORST, 2.0)]),
        (rationed(1), &[(WORST, 31.0)]),
    ];
    bench.prepare(targets.iter().map(|(case, _)| case))?;
    let mut rows = Vec::new();
    for (case, figures) in &targets {
        for ((name, figure), target) in *figures {
            rows.push(at_most(
                &format!("{case}: {name}"),
                *target,
                bench.worst(case, figure)?,
            ));
        }
    }
    Ok(Table::new(("repair", "Under loss"), &COLUMNS, rows))
}

/// The same share of frames, lost one by one or in fades of different lengths.
pub fn bursts(bench: &Bench) -> Result<Table> {
    let cases = [1, 300, 1000, 3000].map(|burst_ms| Case {
        burst_ms,
        ..Case::LIVE_ONLY.losing(10)
    });
    bench.prepare(&cases)?;
    let row = |case: &Case| -> Result<Value> {
        let [bits, lag, settled, presented] =
            [BITS, LAG, SETTLED, PRESENTED].map(|it| bench.worst(case, it.1));
        Ok(json!([
            f64::from(case.burst_ms) / 1000.0,
            bits?,
            lag?,
            settled?,
            presented?
        ]))
    };
    let columns = [
        ("burst_s", "`company`, no CGF, 10 % loss: mean fade, s", 3),
        ("vehicle_bit_s", "Bit/s for each vehicle", 1),
        ("lag_p95_s", "Settle lag, 95 %, s", 1),
        ("settled_p99_m", "Settled error, 99 %, m", 2),
        ("presented_p95_m", "Presented error, 95 %, m", 2),
    ];
    let rows = cases.iter().map(row).collect::<Result<Vec<_>>>()?;
    Ok(Table::new(("bursts", "Loss in bursts"), &columns, rows))
}

pub fn sweep(bench: &Bench) -> Result<Table> {
    const LOSSES: [u32; 5] = [0, 10, 20, 30, 40];
    let nets = [
        (4, "vhf-1200"),
        (14, "vhf-4800"),
        (14, "vhf-1200"),
        (32, "vhf-9600"),
        (32, "vhf-2400"),
        (64, "vhf-9600"),
        (64, "vhf-4800"),
    ];
    let case = |(count, radio), loss| Case {
        duration_s: Some(300),
        ..Case::LIVE_ONLY.on(radio).with_vehicles(count).losing(loss)
    };
    let cases: Vec<_> = (nets.iter())
        .flat_map(|&net| LOSSES.map(|loss| case(net, loss)))
        .collect();
    bench.prepare(&cases)?;
    let (mut rows, mut lines) = (Vec::new(), Vec::new());
    for (count, radio) in nets {
        let mut points = Vec::new();
        for loss in LOSSES {
            let case = case((count, radio), loss);
            let [bits, lag, presented] = [BITS, LAG, PRESENTED].map(|it| bench.worst(&case, it.1));
            let (lag, presented) = (lag?, presented?);
            rows.push(json!([count, radio, loss, bits?, lag, presented]));
            points.push((f64::from(loss), [lag, presented]));
        }
        lines.push((format!("{count} on {radio}"), points));
    }
    let columns = [
        ("vehicles", "Vehicles", 0),
        ("radio", "Radio", 0),
        ("loss_percent", "Loss, %", 0),
        ("vehicle_bit_s", "Bit/s for each vehicle", 1),
        ("lag_p95_s", "Settle lag, 95 %, s", 1),
        ("presented_p95_m", "Presented error, 95 %, m", 2),
    ];
    let mut table = Table::new(("sweep", "Stations, rate and loss"), &columns, rows);
    table.plot = Some(plot::sweep(&lines).into_diagnostic()?);
    Ok(table)
}
