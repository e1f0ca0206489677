//! `spm provision`

use std::path::PathBuf;

use miette::{Result, bail};
use spm_base::key;
use spm_base::stations::station_named;
use spm_base::units::{self, ANGLE, parse_duration};
use spm_edge::provision::{Modem, Provision, REGION_BYTES, Settings};
use spm_engine::{Angle, Image, StationId, Tick};

use super::output::{Outcome, print, print_json, write_secret};
use super::scenario::{ScenarioArgs, parse_end};
use crate::realtime::radio::{misfits, parse_duty_ppm};

const AFTER_HELP: &str = "\
Examples:
  spm provision platoon --as A12 --key exercise.key -o A12.bin
  spm provision platoon --as A11 --key exercise.key -o A11.bin --start-after 2m \\
      --boresight turret=1.5deg,gun=-0.2deg

The file holds the key, so only you can read it.";

/// That of the Nucleo boards' modem.
const USUAL_RADIO_BAUD: u32 = 9600;

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Which of the scenario's live vehicles or instructors the board is, if it has several
    #[arg(long = "as", value_name = "NAME")]
    name: Option<String>,
    /// The exercise key, from `spm keygen`, unless the scenario has no radio
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    /// The file to flash into the board's provision region
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// What the heading, pitch, roll, turret or gun sensor reads at zero
    #[arg(long, value_name = "SENSOR=ANGLE,...", value_delimiter = ',', value_parser = parse_offset)]
    boresight: Vec<(String, Angle)>,
    /// The encoders whose readings fall as the turret turns right, or as the gun rises
    #[arg(long, value_name = "SENSOR,...", value_delimiter = ',', value_parser = ["turret", "gun"])]
    reversed: Vec<String>,
    /// The rate of the radio, gnss or asset UART, instead of the board's usual one
    #[arg(long, value_name = "UART=N,...", value_delimiter = ',', value_parser = parse_baud)]
    baud: Vec<(String, u32)>,
    /// Start a run if in none this long after having the time; a lone vehicle does so at once
    #[arg(long, value_name = "TIME", value_parser = parse_delay_s)]
    start_after: Option<u32>,
    /// The seed of a run that this board starts, instead of the scenario's
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// The length of a run that this board starts, instead of the scenario's
    #[arg(long, value_name = "TIME", value_parser = parse_end)]
    duration: Option<Tick>,
    /// Stream the recording on the asset port from boot, without being asked
    #[arg(long)]
    stream: bool,
    /// The modem keys the radio by itself, and has no push-to-talk line
    #[arg(long)]
    self_keying: bool,
    /// What the modem speaks: it sends every byte, it is a KISS TNC, or it is a LoRa modem with RUI3
    #[arg(long, value_parser = ["serial", "kiss", "rui3"], default_value = "serial")]
    modem: String,
    /// The most of any hour for which the radio may transmit, such as 1%
    #[arg(long, value_name = "SHARE", value_parser = parse_duty_ppm)]
    duty_cycle: Option<u32>,
    /// The rate of the vehicle's CAN bus in bits a second [default: 250000]
    #[arg(long, value_name = "BITS", value_parser = ["125000", "250000", "500000", "1000000"])]
    can_rate: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    let loaded = args.scenario.inspect()?;
    let image = loaded.image.get();
    let (name, settings) = (
        image.station_name(args.station(image)?),
        args.settings(image)?,
    );
    check_modem(image, &settings)?;
    let mut region = Vec::new();
    Provision::new(image.without_sources(), name, args.key(image)?, settings)
        .write(|piece| region.extend(piece));
    require_fit(image, region.len())?;
    write_secret(&args.output, &region)?;
    warn_of_no_origin(image);
    warn_of_extensions(image);
    let (scenario, fingerprint) = (image.name(), format!("{:016x}", image.fingerprint()));
    if args.json {
        print_json(&serde_json::json!({
            "scenario": scenario, "node": name, "fingerprint": fingerprint, "bytes": region.len(),
        }))?;
    } else {
        print(&format!(
            "{}: {name} in {scenario}, {} KiB, fingerprint {fingerprint}",
            args.output.display(),
            region.len().div_ceil(1024)
        ))?;
    }
    Ok(Outcome::Held)
}

impl Args {
    fn station(&self, image: &Image<'_>) -> Result<StationId> {
        match &self.name {
            Some(name) => station_named(image, name),
            None if image.exercise().station_count == 1 => Ok(StationId(0)),
            None => bail!(
                help = format!("Add --as {}, or another.", image.station_name(StationId(0))),
                "{} has several nodes",
                image.name()
            ),
        }
    }

    fn key(&self, image: &Image<'_>) -> Result<[u8; 16]> {
        let output = self.output.canonicalize().ok();
        match &self.key {
            Some(path) if output.is_some() && path.canonicalize().ok() == output => {
                bail!("-o would replace the key {}", path.display())
            }
            Some(path) => key::read_bytes(path),
            None if image.exercise().channel.is_none() => key::random(),
            None => bail!(
                help = "Make one with `spm keygen`, and give it to every board with --key.",
                "{} has a radio, so its nodes need a key",
                image.name()
            ),
        }
    }

    fn settings(&self, image: &Image<'_>) -> Result<Settings> {
        let mut settings = Settings::default();
        for (sensor, offset) in &self.boresight {
            let offsets = &mut settings.boresight;
            *match sensor.as_str() {
                "heading" => &mut offsets.heading,
                "pitch" => &mut offsets.hull.pitch,
                "roll" => &mut offsets.hull.roll,
                "turret" => &mut offsets.turret.zero,
                "gun" => &mut offsets.gun.zero,
                _ => bail!("--boresight: `{sensor}` is not heading, pitch, roll, turret or gun"),
            } = *offset;
        }
        let is_reversed = |sensor: &str| self.reversed.iter().any(|it| it == sensor);
        settings.boresight.turret.is_reversed = is_reversed("turret");
        settings.boresight.gun.is_reversed = is_reversed("gun");
        for (uart, baud) in &self.baud {
            *match uart.as_str() {
                "radio" => &mut settings.radio_baud,
                "gnss" => &mut settings.gnss_baud,
                "asset" => &mut settings.asset_baud,
                _ => bail!("--baud: `{uart}` is not radio, gnss or asset"),
            } = Some(*baud);
        }
        let is_lone = image.exercise().station_count == 1;
        settings.start_after_s = self.start_after.or(is_lone.then_some(0));
        (settings.seed, settings.end) = (self.seed, self.duration);
        settings.streams = self.stream;
        settings.modem_keys_itself = self.self_keying;
        settings.modem = match self.modem.as_str() {
            "kiss" => Modem::Kiss,
            "rui3" => Modem::Rui3,
            _ => Modem::Transparent,
        };
        // That is the rate that such a modem comes with.
        settings.radio_baud =
            (settings.radio_baud).or((settings.modem == Modem::Rui3).then_some(115_200));
        settings.duty_ppm = self.duty_cycle;
        settings.can_bit_s = self.can_rate.as_ref().and_then(|it| it.parse().ok());
        Ok(settings)
    }
}

/// A rate that was not given is the board's own, which is only guessed at.
fn check_modem(image: &Image<'_>, settings: &Settings) -> Result<()> {
    let Some(radio) = image.radio_timing() else {
        return Ok(());
    };
    let line = settings.line(settings.radio_baud.unwrap_or(USUAL_RADIO_BAUD));
    let (baud, least) = (line.baud, line.least_baud(&radio));
    if settings.radio_baud.is_some() && baud < least {
        bail!(
            help = format!(
                "Use {least} baud or more, or give every node a slower profile with --link."
            ),
            "--baud: at {baud} baud a frame would take longer than its slot"
        );
    }
    misfits(&line, &radio)
        .iter()
        .for_each(|it| eprintln!("warning: {it}"));
    Ok(())
}

pub(super) fn warn_of_no_origin(image: &Image<'_>) {
    if image.exercise().origin_nanodeg.is_none() {
        eprintln!(
            "warning: {} has no `origin`, so its map lies on the open sea and a real vehicle will be off it",
            image.name()
        );
    }
}

/// Only a node can tell whether it has them, and a board says so only in its log.
pub(super) fn warn_of_extensions(image: &Image<'_>) {
    for (needed, _) in image.extensions().needed() {
        eprintln!(
            "warning: {} needs version {} of the extension `{}`, so a node or a board that was built without it will refuse it",
            image.name(),
            needed.version,
            needed.name
        );
    }
}

/// Heights are most of a large image, and each doubling of their spacing leaves about a quarter.
pub(super) fn require_fit(image: &Image<'_>, bytes: usize) -> Result<()> {
    if bytes <= REGION_BYTES {
        return Ok(());
    }
    let grid = image.terrain().layout();
    let heights_bytes = |doublings: u8| {
        let posts = |now: u16| usize::from(now - 1).div_ceil(1 << doublings) + 1;
        2 * posts(grid.columns) * posts(grid.rows)
    };
    let rest_bytes = bytes - heights_bytes(0);
    let fitting = (grid.spacing_log2..=10)
        .find(|log2| rest_bytes + heights_bytes(log2 - grid.spacing_log2) <= REGION_BYTES);
    let help = match fitting {
        Some(log2) => format!("It fits with `spacing = \"{} m\"` in [terrain].", 1 << log2),
        None => "No grid spacing is enough: raise `cover_cell` in [terrain], or shrink the map."
            .to_owned(),
    };
    bail!(
        help = help,
        "{} needs {} KiB with its grid spacing of {} m, and a board's region holds {} KiB",
        image.name(),
        bytes.div_ceil(1024),
        1 << grid.spacing_log2,
        REGION_BYTES / 1024
    )
}

fn parse_offset(text: &str) -> Result<(String, Angle), String> {
    let (sensor, angle) = text
        .split_once('=')
        .ok_or("expected such as turret=1.5deg")?;
    let degrees = ANGLE.parse_within(angle, -360.0..=360.0)?;
    Ok((sensor.into(), units::angle(degrees)))
}

fn parse_baud(text: &str) -> Result<(String, u32), String> {
    let (uart, baud) = text.split_once('=').ok_or("expected such as gnss=9600")?;
    match baud.parse() {
        Ok(baud @ 300..=4_000_000) => Ok((uart.into(), baud)),
        _ => Err("a rate is a whole number from 300 to 4000000".into()),
    }
}

fn parse_delay_s(text: &str) -> Result<u32, String> {
    match parse_duration(text)?.as_millis().div_ceil(1000) {
        seconds @ ..=86_400 => Ok(seconds as u32),
        _ => Err("a board waits a day at most".into()),
    }
}
