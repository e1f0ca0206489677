//! `spm selftest`

use miette::Result;
use spm_engine::model::RULES_VERSION;

use super::output::{Outcome, print, print_json};
use crate::checks::self_test::{Trial, trials};

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    let runs = trials()?;
    let identical = runs.iter().all(|run| run.identical);
    if args.json {
        print_json(
            &serde_json::json!({ "identical": identical, "rules": RULES_VERSION, "runs": runs }),
        )?;
    } else {
        let head = "run         entities  ticks  mean step  worst step  digest";
        let rows: String = runs.iter().map(describe).collect();
        let verdict = if identical {
            "identical: every run gave its known digest"
        } else {
            "DIFFERENT: this computer or this build would part from the others in an exercise"
        };
        print(&format!("{head}\n{rows}{verdict}"))?;
    }
    Ok(Outcome::of(identical))
}

fn describe(run: &Trial) -> String {
    match (&run.failure, &run.digest) {
        (None, Some(digest)) => format!(
            "{:10}  {:8}  {:5}  {:6.1} us  {:7} us  {digest}\n",
            run.name, run.entities, run.ticks, run.mean_step_us, run.worst_step_us
        ),
        (failure, _) => format!("{:10}  {}\n", run.name, failure.as_deref().unwrap_or("")),
    }
}
