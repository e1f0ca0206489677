//! `spm new`

mod starter;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use clap::ArgGroup;
use miette::{IntoDiagnostic, Result, WrapErr, bail, ensure, miette};
use spm_base::places;
use spm_base::spelling::suggest;
use spm_compiler::Overrides;
use spm_compiler::site::Site;
use spm_scenarios::Kind;

use super::output::{Outcome, print, print_json, write_whole};

#[derive(clap::Args)]
#[command(group = ArgGroup::new("place").args(["origin", "osm"]).multiple(true))]
#[command(group = ArgGroup::new("ground").args(["terrain", "osm"]).multiple(true))]
pub struct Args {
    /// The folder to make scenario.toml in
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Start from a copy of this bundled scenario, instead of a small one
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
    /// Put it on the ground of these elevation files, which are copied into the folder
    #[arg(long, value_name = "FILE", num_args = 1.., requires = "place", conflicts_with = "from")]
    terrain: Vec<PathBuf>,
    /// Put it on the roads of this .osm, .osm.gz or .osm.pbf map, which is copied into the folder
    #[arg(long, value_name = "FILE", conflicts_with = "from")]
    osm: Option<PathBuf>,
    /// The middle of the map on that ground, such as 44.5,-71.5. With --osm it defaults to that file's
    #[arg(
        long,
        value_name = "PLACE",
        requires = "ground",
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
    let site = args.osm.as_ref().map(|osm| args.site(osm)).transpose()?;
    std::fs::create_dir_all(&args.folder)
        .into_diagnostic()
        .wrap_err_with(|| format!("cannot make {}", args.folder.display()))?;
    let terrain = args.terrain.iter().map(|it| args.copy("--terrain", it));
    let terrain: Vec<_> = terrain.collect::<Result<_>>()?;
    let text = match (site.zip(args.osm.as_ref()), &args.origin) {
        (Some((site, osm)), _) => starter::on_map(&site, &args.copy("--osm", osm)?, &terrain),
        (None, Some(origin)) => starter::on_hills(origin, &terrain),
        (None, None) => text.into(),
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
    /// A site on the map, at which the scenario is known to compile. So nothing is written if a file is wrong.
    fn site(&self, osm: &Path) -> Result<Site> {
        let origin = self.origin.as_deref().map(places::parse).transpose();
        let site = Site::of(osm, origin.map_err(|cause| miette!("--origin: {cause}"))?)?;
        let terrain = Vec::from_iter(self.terrain.iter().map(|it| it.display().to_string()));
        let text = starter::on_map(&site, &osm.display().to_string(), &terrain);
        spm_compiler::from_text("scenario", &text, &Overrides::default())?;
        Ok(site)
    }

    /// Copies the file that `option` gave into the folder, and gives its name there.
    fn copy(&self, option: &str, from: &Path) -> Result<String> {
        let context = || format!("{option}: cannot read {}", from.display());
        let name = from.file_name().filter(|_| from.is_file());
        let name = name.ok_or_else(|| miette!("{}: it is not a file", context()))?;
        let mut file = File::open(from).into_diagnostic().wrap_err_with(context)?;
        let to = self.folder.join(name);
        match to.canonicalize() {
            Ok(there) => ensure!(
                from.canonicalize().is_ok_and(|it| it == there),
                help = "name another folder",
                "{} is there already",
                to.display()
            ),
            Err(_) => write_whole(&to, |out| io::copy(&mut file, out).map(drop))?,
        }
        Ok(name.to_string_lossy().into_owned())
    }
}
