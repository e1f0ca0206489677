//! The link on other radios and under loss, and where its saving comes from.

use miette::Result;
use serde_json::{Value, json};
use spm_compiler::Kind;
use spm_gateways::dis::yardstick::DIS_BYTES;

use super::case::{Case, Run};
use super::table::Column;
use super::{Bench, Table};

const FIGURES: [Column; 8] = [
    ("vehicle_bit_s", "Bit/s for each vehicle", 1),
    ("airtime_percent", "Airtime, %", 0),
    ("peak_percent", "Busiest 10 s, %", 0),
    ("lag_p50_s", "Settle lag, median, s", 1),
    ("lag_p95_s", "Settle lag, 95 %, s", 1),
    ("settled_p95_m", "Settled error, 95 %, m", 2),
    ("settled_p99_m", "Settled error, 99 %, m", 2),
    ("presented_p95_m", "Presented error, 95 %, m", 2),
];

fn figures(run: &Run) -> [f64; FIGURES.len()] {
    let (lag_s, error_m) = (&run.summary.settle_lag_s, &run.summary.error_m);
    [
        run.vehicle_bit_s(),
        run.summary.link.airtime_share * 100.0,
        run.traffic.peak_share * 100.0,
        lag_s.p50,
        lag_s.p95,
        error_m.settled_p95,
        error_m.settled_p99,
        error_m.presented_p95,
    ]
}

/// A row of [`FIGURES`] for each case, after its label.
fn sweep(
    bench: &Bench,
    names: (&'static str, &'static str),
    first: Column,
    cases: impl Iterator<Item = (Value, Case)>,
) -> Result<Table> {
    let (labels, cases): (Vec<_>, Vec<_>) = cases.unzip();
    bench.prepare(&cases)?;
    let row = |(label, case): (Value, &Case)| -> Result<Value> {
        let worst = |column| Ok(json!(bench.worst(case, |run| figures(run)[column])?));
        [Ok(label)]
            .into_iter()
            .chain((0..FIGURES.len()).map(worst))
            .collect()
    };
    let rows = labels
        .into_iter()
        .zip(&cases)
        .map(row)
        .collect::<Result<Vec<_>>>()?;
    Ok(Table::new(names, &[&[first][..], &FIGURES].concat(), rows))
}

pub fn radios(bench: &Bench) -> Result<Table> {
    let cases = spm_scenarios::names(Kind::Radio).map(|it| (json!(it), Case::LIVE_ONLY.on(it)));
    let first = ("radio", "`company`, no CGF", 0);
    sweep(bench, ("radios", "Radios"), first, cases)
}

pub fn loss(bench: &Bench) -> Result<Table> {
    let cases = [0, 5, 10, 20, 30, 50].map(|it| (json!(it), Case::LIVE_ONLY.losing(it)));
    let first = ("loss_percent", "`company`, no CGF: loss, %", 0);
    sweep(bench, ("loss", "Loss"), first, cases.into_iter())
}

/// Each step takes one cause of DIS's traffic away, so that the factors multiply to the whole.
pub fn saving(bench: &Bench) -> Result<Table> {
    let run = bench.run(&Case::COMPANY)?;
    let summary = &run.summary;
    let records_s = run.records.len() as f64 / summary.duration_s;
    let steps = [
        ("DIS for every entity", summary.dis.bit_s),
        (
            "silent CGF: DIS for the live vehicles alone",
            summary.dis.live_bit_s,
        ),
        (
            "prediction: one Entity State for each record",
            records_s * f64::from(DIS_BYTES * 8),
        ),
        (
            "encoding: the frames as sent, with seals and tags",
            summary.link.bit_s,
        ),
    ];
    let rows = steps.iter().enumerate().map(|(index, (step, bit_s))| {
        let factor = index.checked_sub(1).map(|before| steps[before].1 / bit_s);
        json!([step, bit_s, factor])
    });
    let columns = [
        ("step", "`company`", 0),
        ("bit_s", "Bit/s in all", 0),
        ("factor", "Times fewer than the row above", 2),
    ];
    Ok(Table::new(("saving", "The saving"), &columns, rows))
}

pub fn reference(bench: &Bench) -> Result<Table> {
    let platoon = Case {
        scenario: "platoon",
        ..Case::SCRIPTED
    };
    let company = Case {
        has_cgf: false,
        ..Case::SCRIPTED
    };
    let cases = [
        platoon.clone(),
        platoon.losing(10),
        company.clone(),
        company.clone().losing(10),
        company.on("vhf-1200"),
    ];
    let more = [
        ("bytes", "Bytes", 0),
        ("records", "Records", 0),
        ("jump_p99_m", "CGF jump, 99 %, m", 2),
        ("shown_kills", "Kills shown", 0),
        ("withdrawn_kills", "Withdrawn", 0),
        ("node_bytes", "A node's memory, bytes", 0),
    ];
    let rows = cases.iter().zip(bench.runs(&cases)?).map(|(case, run)| {
        let summary = &run.summary;
        let more = [
            json!(summary.link.bytes),
            json!(run.records.len()),
            json!(summary.cgf_error_m.jump_p99),
            json!(summary.shown_kills),
            json!(summary.withdrawn_kills),
            json!(run.node_bytes),
        ];
        let label = [json!(case.to_string())].into_iter();
        label
            .chain(figures(&run).map(Value::from))
            .chain(more)
            .collect()
    });
    let columns = [&[("run", "Scripted crews", 0)][..], &FIGURES, &more].concat();
    Ok(Table::new(("reference", "Reference runs"), &columns, rows))
}
