//! `spm load`

use std::collections::BTreeMap;
use std::path::PathBuf;

use miette::{Result, bail};
use serde_json::json;
use spm_base::key;
use spm_base::owned::OwnedImage;
use spm_base::stations::station_named;

use super::fleet::{self, Target, Visit};
use super::output::Outcome;
use super::provision::{warn_of_extensions, warn_of_no_origin};
use super::scenario::ScenarioArgs;
use crate::realtime::remote::Remote;

const AFTER_HELP: &str = "\
Examples:
  spm load platoon --key exercise.key tcp://10.0.0.11:4700 tcp://10.0.0.12:4700 serial:///dev/ttyACM0
  spm load platoon --key exercise.key A13=serial:///dev/ttyACM0

A node keeps its key, its settings and its name, unless it is given another, as a spare is here. Collect the last run first.";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Boards as serial://DEVICE[?baud=N], and nodes that have --service as tcp://ADDR:PORT
    #[arg(value_name = "[NAME=]NODE", required = true)]
    nodes: Vec<Target>,
    /// The key that the nodes already have. It is not sent
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    let (owned, key) = (args.scenario.inspect()?.image, key::read_bytes(&args.key)?);
    let image = owned.get();
    fleet::require_distinct(&args.nodes)?;
    for name in args.nodes.iter().filter_map(|it| it.name.as_ref()) {
        station_named(image, name)?;
    }
    warn_of_no_origin(image);
    warn_of_extensions(image);
    let reached = fleet::each(&args.nodes, |target| {
        let remote = Remote::connect(&target.url)?;
        remote.require_key(&key)?;
        let name = target.name.clone().unwrap_or(remote.who.name.clone());
        station_named(image, &name).map(|_| (remote, name))
    });
    require_own_names(&args.nodes, &reached)?;
    let visits = fleet::each(reached, |reached| {
        let (remote, name) = reached?;
        load(remote, &key, &owned, &name)
    });
    let about =
        json!({ "scenario": image.name(), "fingerprint": format!("{:016x}", image.fingerprint()) });
    fleet::report(&args.nodes, &visits, about, args.json)
}

fn require_own_names(targets: &[Target], reached: &[Result<(Remote, String)>]) -> Result<()> {
    let mut urls = BTreeMap::new();
    for (Target { url, .. }, reached) in targets.iter().zip(reached) {
        if let Ok((_, name)) = reached
            && let Some(first) = urls.insert(name, url)
        {
            bail!(
                help = format!("Give one of them another name, as in NAME={url}."),
                "{first} and {url} would both be {name}, so nothing was loaded"
            );
        }
    }
    Ok(())
}

fn load(remote: Remote, key: &[u8; 16], owned: &OwnedImage, name: &str) -> Result<Visit> {
    let (image, who) = (owned.get(), &remote.who);
    let is_new = (who.fingerprint, who.name.as_str()) != (Some(image.fingerprint()), name);
    if is_new {
        remote.load(key, image, owned.bytes(), name)?;
    }
    Ok(Visit {
        text: format!(
            "{} {name} in {}",
            if is_new { "is now" } else { "is already" },
            image.name()
        ),
        json: json!({ "name": name, "loaded": is_new }),
    })
}
