//! The options that say how a harness run goes, for `spm run` and `spm play`.

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::{Path, PathBuf};

use miette::{Result, WrapErr, bail, miette};
use spm_base::order::{self, Names};
use spm_base::owned::Extensions;
use spm_base::stations::station_named;
use spm_base::units::{parse_duration, parse_share, ticks};
use spm_base::words::CommandWords;
use spm_compiler::Cue;
use spm_engine::{Command, Image, Order, StationId, Tick};

use super::origin;
use crate::commands::scenario::{Changes, Loaded, ScenarioArgs, parse_end};
use crate::crew::drive::Drive;
use crate::harness::{Fault, Origin, Plan, ReceiverModel};

#[derive(clap::Args)]
pub struct PlanArgs {
    /// A bundled name, a .toml file or a compiled .spmx image
    #[arg(required_unless_present = "from")]
    scenario: Option<String>,
    #[command(flatten)]
    changes: Changes,
    /// Instead of a scenario, play on from a moment of this recording's run; other times count from then
    #[arg(long, value_name = "RECORDING", requires = "at", conflicts_with_all = ["scenario", "seed", "link", "rate", "tolerance"])]
    from: Option<PathBuf>,
    /// That moment, such as 4m30s
    #[arg(long, value_name = "TIME", value_parser = |text: &str| order::ticks(&[text]), requires = "from", conflicts_with = "scenario")]
    at: Option<Tick>,
    /// Drive live vehicles from recorded drives (CSV, GPX, NMEA, candump logs or DIS captures), in the scenario's order unless named
    #[arg(long, value_name = "[NAME=]FILE", num_args = 1..)]
    track: Vec<String>,
    /// Move geographic drives to their vehicles' start positions
    #[arg(long)]
    relocate: bool,
    /// Driven vehicles also keep their scripted gunners
    #[arg(long)]
    gunners: bool,
    /// Give each vehicle an ordinary GPS receiver: drift=1.5m,rate=5,wild=1%,outage=5s,late=300ms,heading
    #[arg(long, value_name = "SPEC")]
    receiver: Option<ReceiverModel>,
    /// How long to run, such as 10m, instead of the scenario's length
    #[arg(long, value_name = "TIME", value_parser = parse_end)]
    duration: Option<Tick>,
    /// The battle's seed, instead of the scenario's
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// The share of frames that each receiver loses, such as 10%
    #[arg(long, value_name = "SHARE", value_parser = parse_share, default_value = "0%", hide_default_value = true)]
    loss: f64,
    /// The mean length of the fades in which they are lost. 1ms loses them one by one
    #[arg(long, value_name = "TIME", value_parser = parse_burst, default_value = "300ms")]
    burst: f64,
    /// The seed of the radio's loss, and of the receivers' noise
    #[arg(long, value_name = "N", default_value_t = 1)]
    link_seed: u64,
    /// Make something go wrong: partition:A11,A12@60s+90s, crash:A11@60s+30s, late:A13@5m,
    /// corrupt:A12@90s, clock:A14@60s=+400ms and others
    #[arg(long, value_name = "SPEC")]
    fault: Vec<String>,
    /// Give an order at a time, as the scenario's script can: "kill A11@90s", "pause@2m"
    #[arg(long, value_name = "[NAME:]ORDER@TIME")]
    order: Vec<String>,
}

fn parse_burst(text: &str) -> Result<f64, String> {
    match parse_duration(text).map_err(|cause| cause.to_string())? {
        length if length.is_zero() => Err("a fade must have some length, such as 1ms".into()),
        length => Ok(length.as_secs_f64()),
    }
}

impl PlanArgs {
    pub fn load(&self, extensions: Extensions) -> Result<(Loaded, Plan)> {
        let (loaded, origin) = match self.from.as_ref().zip(self.at) {
            Some((path, at)) => {
                origin::load(path, at, extensions).map(|(it, origin)| (it, Some(origin)))?
            }
            None => {
                let (scenario, changes) = (
                    self.scenario.clone().unwrap_or_default(),
                    self.changes.clone(),
                );
                (ScenarioArgs { scenario, changes }.load(extensions)?, None)
            }
        };
        self.plan(&loaded, origin).map(|plan| (loaded, plan))
    }

    fn plan(&self, loaded: &Loaded, origin: Option<Origin>) -> Result<Plan> {
        let image = loaded.image.get();
        let mut plan = Plan::new(image, &loaded.crews);
        plan.script.clone_from(&loaded.script);
        origin.into_iter().for_each(|it| plan.continue_from(it));
        plan.start.seed = self.seed.unwrap_or(plan.start.seed);
        plan.start.end = self.duration.unwrap_or(plan.start.end);
        plan.drives = drives(image, &self.track, self.relocate)?;
        for spec in &self.order {
            plan.script
                .extend(cues(image, spec).wrap_err_with(|| format!("--order {spec}"))?);
        }
        (plan.gunners, plan.receiver) = (self.gunners, self.receiver);
        (plan.weather.loss, plan.weather.burst_s) = (self.loss, self.burst);
        plan.link_seed = self.link_seed;
        let may_run_on = (plan.script.iter())
            .any(|it| matches!(it.command, Command::Order(Order::Pause | Order::Extend(_))));
        for spec in &self.fault {
            let fault = Fault::parse(spec, image)?;
            if !may_run_on && fault.from_us > i64::from(plan.start.end.0) * 100_000 {
                eprintln!("warning: --fault {spec} begins after the run has ended");
            }
            plan.faults.push(fault);
        }
        Ok(plan)
    }
}

/// With no name, the first instructor gives the order, or else the first station.
fn cues(image: &Image<'_>, spec: &str) -> Result<Vec<Cue>> {
    let (text, time) = spec
        .rsplit_once('@')
        .ok_or_else(|| miette!("it has no `@` before the time"))?;
    let exercise = image.exercise();
    // A time such as 4:30, or a place on the Earth, comes after the order's first word.
    let is_name = |name: &str| {
        name.split_whitespace()
            .next()
            .and_then(CommandWords::named)
            .is_none()
            || image.station_named(name.trim()).is_some()
    };
    let (station, text) = match text.split_once(':').filter(|it| is_name(it.0)) {
        Some((name, text)) => (station_named(image, name.trim())?, text),
        None => (
            StationId(exercise.live_count % exercise.station_count),
            text,
        ),
    };
    let commands = Names::of(image)
        .parse_all(text)
        .map_err(|cause| miette!("{cause}"))?;
    let time = parse_duration(time).map_err(|cause| miette!("{cause}"))?;
    let tick = Tick(ticks(time.as_secs_f64()));
    let cue = |command| Cue {
        tick,
        station,
        command,
    };
    Ok(commands.into_iter().map(cue).collect())
}

/// Each live vehicle's drive. Named ones are placed first; the rest fill up in order.
fn drives(image: &Image<'_>, tracks: &[String], relocate: bool) -> Result<Vec<Option<Drive>>> {
    let map = (!relocate).then_some(image);
    let live_count = image.exercise().live_count;
    let mut drives = vec![None; live_count.into()];
    // A file that several vehicles follow is read, and warned of, once.
    let mut known = BTreeMap::<String, Drive>::new();
    let mut read = |path: &str| -> Result<Drive> {
        Ok(match known.entry(path.into()) {
            Entry::Occupied(it) => it.get().clone(),
            Entry::Vacant(it) => it.insert(Drive::read(path, map)?).clone(),
        })
    };
    // A file whose own name has a `=` in it is still a file.
    let name_of = |track: &'_ String| {
        track
            .split_once('=')
            .filter(|_| !Path::new(track).exists())
            .map(|(name, _)| name.len())
    };
    let (named, unnamed): (Vec<_>, Vec<_>) =
        tracks.iter().partition(|track| name_of(track).is_some());
    for (name, path) in named.iter().filter_map(|track| track.split_once('=')) {
        let station =
            station_named(image, name).wrap_err_with(|| format!("--track {name}={path}"))?;
        match drives.get_mut(station.index()) {
            None => bail!("--track {name}={path}: {name} has no vehicle"),
            Some(Some(_)) => bail!("--track {name}={path}: {name} already has a drive"),
            Some(drive) => *drive = Some(read(path)?),
        }
    }
    for path in unnamed {
        let too_many = || {
            miette!(
                "--track names {} drives, but {} has {live_count} live vehicles",
                tracks.len(),
                image.name()
            )
        };
        *drives
            .iter_mut()
            .find(|drive| drive.is_none())
            .ok_or_else(too_many)? = Some(read(path)?);
    }
    Ok(drives)
}
