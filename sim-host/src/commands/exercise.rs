//! `spm exercise`, which `vehicle-fw/exercise` calls and users need not.

use std::path::{Path, PathBuf};

use miette::{IntoDiagnostic, Result, WrapErr, bail, miette};
use spm_base::owned::Extensions;
use spm_base::simulated::HARNESS_KEY_BYTES;
use spm_base::stations::station_named;
use spm_base::units::{ANGLE, parse_duration, parse_share};
use spm_edge::provision::{Provision, Settings};
use spm_engine::{Image, StationId, Tick};
use spm_firmware::bench::Mishap;

use super::output::{Outcome, print, write_whole};
use super::provision::require_fit;
use super::scenario::{ScenarioArgs, parse_end};
use crate::harness::boards::{BoardRun, Model};
use crate::harness::{Harness, Plan};

const AFTER_HELP: &str = "\
The last line printed is a JSON summary. Set SPM to an spm program, to use it instead of building one.

Exit status: 0 all ended on one digest, within the budgets; 1 not so; 2 bad input or usage.";

#[derive(clap::Args)]
#[command(override_usage = "vehicle-fw/exercise [OPTIONS] <SCENARIO>", after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Which board to emulate
    #[arg(long, value_enum, default_value_t = Model::Mps2)]
    board: Model,
    /// How many live vehicles are boards, keepers first [default: 2, or fewer to leave a host node]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    boards: Option<u8>,
    /// How long to run, such as 2m, instead of the scenario's length
    #[arg(long, value_name = "TIME", value_parser = parse_end)]
    duration: Option<Tick>,
    /// The share of frames that each receiver loses
    #[arg(long, value_name = "SHARE", value_parser = parse_share, default_value = "10%")]
    loss: f64,
    /// The seed of the radio's loss
    #[arg(long, value_name = "N", default_value_t = 1)]
    link_seed: u64,
    /// Have a board reset, hang, lose power, panic or overflow its stack, as in power:A11@60s; or `none`
    /// [default: the first board is reset midway]
    #[arg(long, value_name = "KIND:NAME@TIME")]
    fault: Vec<String>,
    /// Ask each board ten times a second for a sight picture that is so wide, such as 20deg
    #[arg(long, value_name = "ANGLE", value_parser = |text: &str| ANGLE.parse_within(text, 1.0..=360.0))]
    sight: Option<f64>,
    /// Write the boards' logs and the host nodes' recordings here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace an earlier run's recordings in that folder
    #[arg(long, requires = "out")]
    force: bool,
    /// The board's ELF file
    #[arg(long, hide = true)]
    firmware: PathBuf,
}

/// Runs the command.
pub fn run(args: Args, extensions: Extensions) -> Result<Outcome> {
    let loaded = args.scenario.load(extensions)?;
    let image = loaded.image.get();
    let mut plan = Plan::new(image, &loaded.crews);
    plan.start.end = args.duration.unwrap_or(plan.start.end);
    (plan.weather.loss, plan.link_seed) = (args.loss, args.link_seed);
    plan.script.clone_from(&loaded.script);
    let boards = args.boards(image)?;
    let mishaps = args.mishaps(image, &boards, plan.start.end)?;
    (args.out.iter()).try_for_each(|folder| super::run::prepare(folder, args.force))?;
    let scratch = tempfile::tempdir().into_diagnostic()?;
    let harness = Harness::new(&loaded.image, &plan, args.out.as_deref()).into_diagnostic()?;
    let mut exercise = BoardRun::new(harness);
    exercise.sight_field_deg = args.sight;
    let folder_of = |station: StationId| scratch.path().join(station.0.to_string());
    for &station in &boards {
        let own = mishaps.iter().filter(|it| it.0 == station);
        let own: Vec<_> = own.map(|&(_, at_us, mishap)| (at_us, mishap)).collect();
        let flash = (
            args.board,
            args.firmware.as_path(),
            &region(image, station, args.board)?[..],
        );
        let added = exercise.add_board(station, flash, &folder_of(station), &own);
        added.into_diagnostic().wrap_err("cannot start a board")?;
    }
    let summary = exercise.run().into_diagnostic();
    for (&station, out) in boards.iter().zip(args.out.iter().cycle()) {
        let name = image.station_name(station);
        let extension = match args.board {
            Model::Mps2 => "defmt",
            Model::NucleoH753zi => "log",
        };
        keep(
            &folder_of(station).join("log"),
            &out.join(format!("{name}.{extension}")),
        )?;
    }
    let summary = summary.wrap_err("the exercise broke off")?;
    if !summary.within_profile {
        eprintln!("a board takes more than scenarios/computers/cortex-m4.toml sets aside for it");
    }
    print(&summary.describe())?;
    print(&serde_json::to_string(&summary).into_diagnostic()?)?;
    Ok(Outcome::of(
        summary.identical && summary.converged && summary.within_budget && summary.within_profile,
    ))
}

fn region(image: &Image<'_>, station: StationId, board: Model) -> Result<Vec<u8>> {
    let mut settings = Settings::default();
    settings.streams = board == Model::NucleoH753zi;
    let (name, mut region) = (image.station_name(station), Vec::new());
    Provision::new(image.without_sources(), name, HARNESS_KEY_BYTES, settings)
        .write(|piece| region.extend(piece));
    require_fit(image, region.len()).map(|()| region)
}

fn keep(from: &Path, to: &Path) -> Result<()> {
    write_whole(to, |out| out.write_all(&std::fs::read(from)?))
}

impl Args {
    fn boards(&self, image: &Image<'_>) -> Result<Vec<StationId>> {
        let exercise = image.exercise();
        let most = exercise.live_count.min(exercise.station_count - 1);
        if most == 0 || exercise.channel.is_none() {
            bail!(
                "{} needs a radio, a live vehicle and a second station",
                image.name()
            );
        }
        let count = self.boards.unwrap_or(most.min(2));
        if count > most {
            bail!(
                "--boards: {} has room for {most} beside a host node",
                image.name()
            );
        }
        let keepers = exercise.keepers.stations();
        let mut vehicles: Vec<_> = (0..exercise.live_count).map(StationId).collect();
        vehicles.sort_by_key(|it| {
            keepers
                .iter()
                .position(|keeper| keeper == it)
                .unwrap_or(usize::MAX)
        });
        vehicles.truncate(count.into());
        Ok(vehicles)
    }

    fn mishaps(
        &self,
        image: &Image<'_>,
        boards: &[StationId],
        end: Tick,
    ) -> Result<Vec<(StationId, i64, Mishap)>> {
        let end_us = i64::from(end.0) * 100_000;
        if self.fault.is_empty() {
            return Ok(vec![(boards[0], end_us / 2, Mishap::Reset)]);
        }
        let parse = |spec: &str| {
            let parts = spec
                .split_once(':')
                .and_then(|(kind, rest)| Some((kind, rest.split_once('@')?)));
            let (kind, (name, time)) =
                parts.ok_or_else(|| miette!("expected such as reset:A11@60s"))?;
            let mishap = match kind {
                "reset" => Mishap::Reset,
                "hang" => Mishap::Hang,
                "power" => Mishap::PowerCut,
                "panic" | "overflow" if self.board != Model::Mps2 => {
                    bail!("only the test build, for mps2, can be made to {kind}")
                }
                "panic" => Mishap::Panic,
                "overflow" => Mishap::Overflow,
                _ => bail!("`{kind}` is not reset, hang, power, panic or overflow"),
            };
            let at_us = parse_duration(time)
                .map_err(|cause| miette!("{cause}"))?
                .as_micros();
            match station_named(image, name)? {
                _ if at_us > end_us as u128 => bail!("the run has ended by then"),
                station if boards.contains(&station) => Ok((station, at_us as i64, mishap)),
                _ => bail!("{name} is a host node, not a board"),
            }
        };
        let specs = self.fault.iter().filter(|spec| *spec != "none");
        specs
            .map(|spec| parse(spec).wrap_err_with(|| format!("--fault {spec}")))
            .collect()
    }
}
