//! `spm bench`

use std::path::PathBuf;

use clap::ValueEnum;
use miette::{IntoDiagnostic, Result, WrapErr, ensure};
use serde_json::json;

use super::output::{Outcome, print, print_json, write_whole};
use crate::checks::bench::{Bench, Part, Table};

#[derive(clap::Args)]
pub struct Args {
    /// A folder of recorded drives, which the live vehicles take in turn. Without it, crews are scripted
    #[arg(long, value_name = "DIR")]
    drives: Option<PathBuf>,
    /// A folder with two drives of one road, in metres from one point. The first becomes a route
    #[arg(long, value_name = "DIR")]
    route: Option<PathBuf>,
    /// Measure only this; repeatable
    #[arg(long, value_name = "PART", value_delimiter = ',')]
    only: Vec<Part>,
    /// Write bench.md, bench.json and the plots here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print one JSON object instead of Markdown
    #[arg(long)]
    json: bool,
}

/// A missed target is a figure, not a failure. Nodes that disagree are one.
pub fn run(args: Args) -> Result<Outcome> {
    let has_route = args.route.is_some();
    ensure!(
        has_route || !args.only.contains(&Part::Route),
        "--only route needs --route DIR"
    );
    let bench = Bench::new(args.drives.as_deref(), args.route.as_deref())?;
    if let Some(folder) = &args.out {
        let made = std::fs::create_dir_all(folder).into_diagnostic();
        made.wrap_err_with(|| format!("cannot write in {}", folder.display()))?;
    }
    let mut parts = Part::value_variants().to_vec();
    parts.retain(|part| match args.only.is_empty() {
        true => *part != Part::Assets && (has_route || *part != Part::Route),
        false => args.only.contains(part),
    });
    let show = |text: &str| if args.json { Ok(()) } else { print(text) };
    let (mut markdown, mut tables) = (bench.crews() + "\n", Vec::<Table>::new());
    show(&markdown)?;
    for part in parts {
        for table in bench.measure(part)? {
            let text = format!("\n{table}");
            show(&text)?;
            markdown += &text;
            tables.push(table);
        }
    }
    let failures = bench.failures();
    let mut report = json!({ "scripted": args.drives.is_none(), "failures": failures });
    (tables.iter()).for_each(|table| report[table.key] = table.to_json());
    if args.json {
        print_json(&report)?;
    }
    if let Some(folder) = &args.out {
        let plots = tables.into_iter();
        let plots = plots.filter_map(|it| Some((format!("{}.svg", it.key), it.plot?)));
        let texts = [
            ("bench.md".into(), markdown),
            ("bench.json".into(), format!("{report:#}\n")),
        ];
        for (name, text) in plots.chain(texts) {
            write_whole(&folder.join(name), |out| out.write_all(text.as_bytes()))?;
        }
    }
    (failures.iter()).for_each(|failure| eprintln!("failed: {failure}"));
    Ok(Outcome::of(failures.is_empty()))
}
