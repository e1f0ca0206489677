//! What an ordinary receiver costs, in bits and in error.

use miette::Result;
use serde_json::{Value, json};

use super::case::{Case, Run};
use super::{Bench, Table};

const RECEIVERS: [&str; 8] = [
    "rate=1",
    "rate=1,drift=1.5m",
    "rate=5,drift=1.5m",
    "rate=10,drift=1.5m",
    "rate=5,drift=1.5m,heading",
    "rate=1,drift=1.5m,wild=2%",
    "rate=1,drift=1.5m,late=500ms",
    "rate=1,drift=1.5m,outage=5s",
];

pub fn table(bench: &Bench) -> Result<Table> {
    let receivers = [None].into_iter().chain(RECEIVERS.map(Some));
    let with = |receiver| Case {
        receiver,
        ..Case::LIVE_ONLY
    };
    let cases: Vec<_> = receivers.map(with).collect();
    bench.prepare(&cases)?;
    let clean_bit_s = bench.run(&Case::LIVE_ONLY)?.vehicle_bit_s();
    let row = |case: &Case| -> Result<Value> {
        let bit_s = bench.worst(case, Run::vehicle_bit_s)?;
        Ok(json!([
            case.receiver.map_or("none".into(), |it| format!("`{it}`")),
            bit_s,
            bit_s / clean_bit_s,
            bench.worst(case, |it| it.summary.error_m.settled_p95)?,
            bench.worst(case, |it| it.summary.error_m.settled_max)?,
            bench.worst(case, |it| it.summary.error_m.presented_p95)?,
            bench.worst(case, |it| it.summary.halted_error_deg[0])?,
            bench.worst(case, |it| it.summary.halted_error_deg[1])?,
        ]))
    };
    let columns = [
        ("receiver", "`company`, no CGF: `--receiver`", 0),
        ("vehicle_bit_s", "Bit/s for each vehicle", 1),
        ("times_clean", "Times those with none", 2),
        ("settled_p95_m", "Settled error, 95 %, m", 2),
        ("settled_max_m", "Worst settled error, m", 1),
        ("presented_p95_m", "Presented error, 95 %, m", 2),
        ("halted_p95_deg", "Halted hull, 95 %, degrees", 1),
        ("halted_max_deg", "At worst", 1),
    ];
    let rows = cases.iter().map(row).collect::<Result<Vec<_>>>()?;
    Ok(Table::new(("receivers", "Noisy receivers"), &columns, rows))
}
