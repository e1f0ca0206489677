//! `spm new`

use std::path::PathBuf;

use miette::{IntoDiagnostic, Result, WrapErr, bail, miette};
use spm_scenarios::Kind;

use crate::compile::suggest;
use crate::output::{Outcome, print, print_json, write_whole};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make scenario.toml in
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Start from a copy of this bundled scenario, instead of a small one
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    let bundled = |name: &String| {
        let unknown = || {
            miette!(
                help = suggest(name, spm_scenarios::names(Kind::Scenario)),
                "no bundled scenario is called `{name}`"
            )
        };
        spm_scenarios::find(Kind::Scenario, name).ok_or_else(unknown)
    };
    let text = args
        .from
        .as_ref()
        .map_or(Ok(spm_scenarios::STARTER), bundled)?;
    let path = args.folder.join("scenario.toml");
    let shown = path.display();
    if path.symlink_metadata().is_ok() {
        bail!(help = "name another folder", "{shown} is there already");
    }
    std::fs::create_dir_all(&args.folder)
        .into_diagnostic()
        .wrap_err_with(|| format!("cannot make {}", args.folder.display()))?;
    write_whole(&path, |out| out.write_all(text.as_bytes()))?;
    if args.json {
        print_json(&serde_json::json!({ "scenario": shown.to_string() }))?;
    } else {
        print(&format!(
            "Wrote {shown}. Edit it, then:\n\n  spm check {shown}\n  spm run {shown}"
        ))?;
    }
    Ok(Outcome::Held)
}
