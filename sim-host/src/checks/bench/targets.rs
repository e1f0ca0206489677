//! The figures that the engine is meant to reach, and whether it does.

use miette::Result;
use serde_json::{Value, json};

use super::case::{Case, Run};
use super::table::Column;
use super::{Bench, Table};

pub const COLUMNS: [Column; 4] = [
    ("figure", "Figure", 0),
    ("target", "Target", 0),
    ("measured", "Measured", 2),
    ("met", "", 0),
];

pub fn at_most(figure: &str, target: f64, measured: f64) -> Value {
    json!([
        figure,
        format!("at most {target}"),
        measured,
        measured <= target
    ])
}

pub fn at_least(figure: &str, target: f64, measured: f64) -> Value {
    json!([
        figure,
        format!("at least {target}"),
        measured,
        measured >= target
    ])
}

pub fn table(bench: &Bench) -> Result<Table> {
    let battalion = Case {
        scenario: "battalion",
        ..Case::LIVE_ONLY
    };
    let [plain, gunners, scripted, battalion, slow] = bench.runs(&[
        Case::COMPANY,
        Case::GUNNERS,
        Case::SCRIPTED,
        battalion,
        Case::LIVE_ONLY.on("vhf-1200"),
    ])?;
    let summary = &plain.summary;
    let (fewer, jump_m) = (
        summary.dis.bit_s / summary.link.bit_s,
        scripted.summary.cgf_error_m.jump_p99,
    );
    let mut rows = vec![
        at_most(
            "`company`: bit/s for each live vehicle",
            40.0,
            plain.vehicle_bit_s(),
        ),
        at_least("`company`: times fewer bits than DIS", 100.0, fewer),
        at_most(
            "`company`: settled error at 99 %, m",
            1.0,
            summary.error_m.settled_p99,
        ),
        at_most(
            "`company`: presented error at 95 %, m",
            2.5,
            summary.error_m.presented_p95,
        ),
        at_most(
            "gunners: bit/s for each live vehicle",
            70.0,
            gunners.vehicle_bit_s(),
        ),
    ];
    rows.extend(crowded("`company` on `vhf-1200`, no CGF", &slow));
    rows.extend(crowded("`battalion` on `vhf-9600`, no CGF", &battalion));
    rows.push(at_most("scripted crews: CGF jump at 99 %, m", 1.0, jump_m));
    rows.push(withdrawn(bench)?);
    Ok(Table::new(("targets", "Targets"), &COLUMNS, rows))
}

fn crowded(name: &str, run: &Run) -> [Value; 3] {
    let (error_m, lag_s) = (&run.summary.error_m, run.summary.settle_lag_s.p95);
    [
        ("settled error at 95 %, m", 2.0, error_m.settled_p95),
        ("presented error at 95 %, m", 6.0, error_m.presented_p95),
        ("settle lag at 95 %, s", 12.0, lag_s),
    ]
    .map(|(figure, target, measured)| at_most(&format!("{name}: {figure}"), target, measured))
}

fn withdrawn(bench: &Bench) -> Result<Value> {
    let percent = bench.worst(&Case::SCRIPTED.losing(10), |run| {
        100.0 * f64::from(run.summary.withdrawn_kills) / f64::from(run.summary.shown_kills)
    })?;
    let figure = "scripted crews, 10 % loss: kills shown and then withdrawn, %";
    Ok(json!([figure, "under 2", percent, percent < 2.0]))
}
