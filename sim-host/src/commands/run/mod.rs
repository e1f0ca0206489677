//! `spm run`

mod describe;

use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use miette::{IntoDiagnostic, Result, WrapErr, bail, miette};
use spm_base::order::Names;
use spm_base::stations::station_named;
use spm_base::units::{parse_duration, parse_share, ticks};
use spm_compiler::Cue;
use spm_engine::{Image, StationId, Tick};

use super::scenario::{Loaded, ScenarioArgs, parse_end};
use crate::commands::output::{Outcome, print, print_json, write_whole};
use crate::crew::drive::Drive;
use crate::harness::{Fault, Harness, Plan, write_air};
use crate::harness::{WatchedRun, parse_speed};
use crate::pages::instructor::parse_address;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Drive live vehicles from recorded drives (CSV, GPX, NMEA or DIS captures), in the scenario's order unless named
    #[arg(long, value_name = "[NAME=]FILE", num_args = 1..)]
    track: Vec<String>,
    /// Move geographic drives to their vehicles' start positions
    #[arg(long)]
    relocate: bool,
    /// Driven vehicles also keep their scripted gunners
    #[arg(long)]
    gunners: bool,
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
    /// The seed of the radio's loss
    #[arg(long, value_name = "N", default_value_t = 1)]
    link_seed: u64,
    /// Make something go wrong: partition:A11,A12@60s+90s, crash:A11@60s+30s, late:A13@5m,
    /// corrupt:A12@90s, clock:A14@60s=+400ms and others
    #[arg(long, value_name = "SPEC")]
    fault: Vec<String>,
    /// Give an order at a time, as the scenario's script can: "kill A11@90s", "pause@2m"
    #[arg(long, value_name = "[NAME:]ORDER@TIME")]
    order: Vec<String>,
    /// Show the run live on the instructor's page; a bare port is on the loopback, and the default is a free one
    #[arg(long, value_name = "[ADDR:]PORT", value_parser = parse_address, num_args = 0..=1, default_missing_value = "0")]
    watch: Option<std::net::SocketAddr>,
    /// With --watch, run this many times faster than real time
    #[arg(long, value_name = "N", value_parser = parse_speed, default_value = "1", requires = "watch")]
    speed: f64,
    /// With --watch, drive and fire this live vehicle from the page's keyboard
    #[arg(long, value_name = "NAME", requires = "watch")]
    drive: Option<String>,
    /// Write the summary, the review, the image, every frame and each node's recording here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace an earlier run's recordings in that folder
    #[arg(long, requires = "out")]
    force: bool,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
}

fn parse_burst(text: &str) -> Result<f64, String> {
    match parse_duration(text).map_err(|cause| cause.to_string())? {
        length if length.is_zero() => Err("a fade must have some length, such as 1ms".into()),
        length => Ok(length.as_secs_f64()),
    }
}

pub fn run(args: Args) -> Result<Outcome> {
    let loaded = args.scenario.load()?;
    let (plan, image) = (args.plan(&loaded)?, loaded.image.get());
    let watch =
        (args.watch).map(|it| WatchedRun::open(it, image, args.speed, args.drive.as_deref()));
    let watch = watch.transpose()?;
    let folder = args.out.as_deref();
    folder
        .into_iter()
        .try_for_each(|folder| prepare(folder, args.force))?;
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent:>3} %").into_diagnostic()?;
    let bar = ProgressBar::new(plan.start.end.0.into())
        .with_style(style)
        .with_message(image.name().to_owned());
    let harness = Harness::new(&loaded.image, &plan, folder).and_then(|mut harness| {
        let progress = |tick: Tick| bar.set_position(tick.0.into());
        match watch {
            Some(watch) => watch.run(&mut harness, progress),
            None => harness.run(progress),
        }
        .map(|()| harness)
    });
    bar.finish_and_clear();
    let cannot_record = || {
        format!(
            "cannot record in {}",
            folder.unwrap_or(Path::new(".")).display()
        )
    };
    let harness = harness.into_diagnostic().wrap_err_with(cannot_record)?;
    let summary = harness.summary();
    if let Some(folder) = folder {
        write_whole(&folder.join("image.spmx"), |out| {
            out.write_all(loaded.image.bytes())
        })?;
        write_whole(&folder.join("air.csv"), |out| {
            write_air(out, image, harness.air())
        })?;
        write_whole(&folder.join("summary.json"), |out| {
            serde_json::to_writer_pretty(&mut *out, &summary)?;
            writeln!(out)
        })?;
        if !summary.gunnery.is_empty() {
            super::score::write_for_run(folder, &summary)?;
        }
        super::report::write_for_run(folder, summary.nodes.iter().map(|node| &node.name));
    }
    if args.json {
        print_json(&summary)?;
        summary
            .failures
            .iter()
            .for_each(|failure| eprintln!("failed: {failure}"));
    } else {
        print(&describe::describe(
            &summary,
            loaded.radio.as_ref(),
            args.loss,
        ))?;
    }
    Ok(Outcome::of(summary.identical && summary.converged))
}

impl Args {
    fn plan(&self, loaded: &Loaded) -> Result<Plan> {
        let image = loaded.image.get();
        let mut plan = Plan::new(image, &loaded.crews);
        plan.start.seed = self.seed.unwrap_or(plan.start.seed);
        plan.start.end = self.duration.unwrap_or(plan.start.end);
        plan.drives = drives(image, &self.track, self.relocate)?;
        plan.script.clone_from(&loaded.script);
        for spec in &self.order {
            plan.script
                .push(cue(image, spec).wrap_err_with(|| format!("--order {spec}"))?);
        }
        plan.gunners = self.gunners;
        (plan.weather.loss, plan.weather.burst_s) = (self.loss, self.burst);
        plan.link_seed = self.link_seed;
        for spec in &self.fault {
            let fault = Fault::parse(spec, image)?;
            if fault.from_us > i64::from(plan.start.end.0) * 100_000 {
                eprintln!("warning: --fault {spec} begins after the run has ended");
            }
            plan.faults.push(fault);
        }
        Ok(plan)
    }
}

/// With no name, the first instructor gives the order, or else the first station.
fn cue(image: &Image<'_>, spec: &str) -> Result<Cue> {
    let (text, time) = spec
        .rsplit_once('@')
        .ok_or_else(|| miette!("it has no `@` before the time"))?;
    let exercise = image.exercise();
    let (station, text) = match text.split_once(':') {
        Some((name, text)) => (station_named(image, name.trim())?, text),
        None => (
            StationId(exercise.live_count % exercise.station_count),
            text,
        ),
    };
    let command = Names::of(image)
        .parse(text)
        .map_err(|cause| miette!("{cause}"))?;
    let time = parse_duration(time).map_err(|cause| miette!("{cause}"))?;
    Ok(Cue {
        tick: Tick(ticks(time.as_secs_f64())),
        station,
        command,
    })
}

/// Each live vehicle's drive. Named ones are placed first; the rest fill up in order.
pub fn drives(image: &Image<'_>, tracks: &[String], relocate: bool) -> Result<Vec<Option<Drive>>> {
    let map = (!relocate).then_some(image);
    let live_count = image.exercise().live_count;
    let mut drives = vec![None; live_count.into()];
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
            Some(drive) => *drive = Some(Drive::read(path, map)?),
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
            .ok_or_else(too_many)? = Some(Drive::read(path, map)?);
    }
    Ok(drives)
}

/// Makes the output folder, and sees that no other run's recordings are, or stay, in it.
pub(super) fn prepare(folder: &Path, force: bool) -> Result<()> {
    let context = || format!("cannot write in {}", folder.display());
    std::fs::create_dir_all(folder)
        .into_diagnostic()
        .wrap_err_with(context)?;
    for entry in std::fs::read_dir(folder)
        .into_diagnostic()
        .wrap_err_with(context)?
    {
        let path = entry.into_diagnostic().wrap_err_with(context)?.path();
        if path
            .extension()
            .is_some_and(|extension| extension == "spmrec")
        {
            if !force {
                bail!(
                    help = "name another folder, or add --force to replace it",
                    "{} is an earlier run's recording",
                    path.display()
                );
            }
            // What was made from the old recordings must not pass for the new run's.
            let made = ["summary.json", "air.csv", "score.html"].map(|name| folder.join(name));
            for old in made.iter().filter(|it| it.is_file()).chain([&path]) {
                std::fs::remove_file(old)
                    .into_diagnostic()
                    .wrap_err_with(context)?;
            }
        }
    }
    Ok(())
}
