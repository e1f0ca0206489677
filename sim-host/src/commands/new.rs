//! `spm new`

use std::fs::File;
use std::io;
use std::path::PathBuf;

use miette::{IntoDiagnostic, Result, WrapErr, bail, miette};
use spm_base::spelling::suggest;
use spm_scenarios::Kind;

use super::output::{Outcome, print, print_json, write_whole};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make scenario.toml in
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Start from a copy of this bundled scenario, instead of a small one
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
    /// Put it on the ground of these elevation files, which are copied into the folder
    #[arg(long, value_name = "FILE", num_args = 1.., requires = "origin", conflicts_with = "from")]
    terrain: Vec<PathBuf>,
    /// The middle of the map on that ground, such as 44.5,-71.5
    #[arg(
        long,
        value_name = "PLACE",
        requires = "terrain",
        allow_hyphen_values = true
    )]
    origin: Option<String>,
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
    let text = match &args.origin {
        Some(origin) => on_ground(text, origin, &args.copy_terrain()?),
        None => text.into(),
    };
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

impl Args {
    /// Gives the files' names in the folder.
    fn copy_terrain(&self) -> Result<Vec<String>> {
        let copy = |from: &PathBuf| {
            let context = || format!("--terrain: cannot read {}", from.display());
            let name = from.file_name().filter(|_| from.is_file());
            let name = name.ok_or_else(|| miette!("{}: it is not a file", context()))?;
            let mut file = File::open(from).into_diagnostic().wrap_err_with(context)?;
            let to = self.folder.join(name);
            match to.canonicalize() {
                Ok(there) if from.canonicalize().is_ok_and(|it| it == there) => {}
                Ok(_) => bail!(
                    help = "name another folder",
                    "{} is there already",
                    to.display()
                ),
                Err(_) => write_whole(&to, |out| io::copy(&mut file, out).map(drop))?,
            }
            Ok(name.to_string_lossy().into_owned())
        };
        self.terrain.iter().map(copy).collect()
    }
}

/// The starter, with real ground in place of its generated hills.
fn on_ground(starter: &str, origin: &str, files: &[String]) -> String {
    let (origin, files) = (toml::Value::from(origin), toml::Value::from(files.to_vec()));
    let ground = format!(
        "origin = {origin} # the middle of the map\n\n[terrain]\nfiles = {files}\nsize = \"10 km\""
    );
    let is_hills = |part: &str| part.starts_with("[terrain]");
    let parts = starter
        .split("\n\n")
        .map(|it| if is_hills(it) { &ground } else { it });
    parts.collect::<Vec<_>>().join("\n\n")
}
