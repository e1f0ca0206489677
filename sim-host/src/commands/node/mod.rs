//! `spm node`

mod dis;
mod service;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use miette::{Result, bail, ensure, miette};
use spm_base::convert::to_place;
use spm_base::key;
use spm_base::owned::Extensions;
use spm_base::stations::{LISTENER, node_name, station_named};
use spm_base::units::parse_duration;
use spm_edge::port::ServiceError;
use spm_edge::start::{Terms, When};
use spm_engine::{Image, Keepers, Key, StationId, Tick};

use super::output::Outcome;
use super::recordings::report;
use super::scenario::{Loaded, ScenarioArgs, parse_end};
use crate::crew::drive::Drive;
use crate::pages::serving::parse_address;
use crate::realtime::radio::{Network, Url};
use crate::realtime::{
    self, ClockKind, Place, Port, Served, Service, Setup, parse_when, without_hanging,
};

/// How long an open crew's page keeps the process, for its score and its review.
const SCORE_TIME: Duration = Duration::from_secs(120);

const AFTER_HELP: &str = "\
Examples:
  spm node platoon --solo --crew 8080
  spm node platoon --solo --asset 4700 --clock asset
  spm node platoon --link lan --as A12 --radio udp://239.0.0.46:4600 --key exercise.key
  spm node platoon --as A11 --radio 'serial:///dev/ttyUSB0?baud=9600' --key exercise.key \\
      --nmea /dev/ttyACM0 --origin 44.5,-71.5 --start 14:30

Type `start`, or an order such as `pause`, while it runs. After a crash, give the same command.";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, group = clap::ArgGroup::new("sensors").multiple(true))]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Which of the scenario's live vehicles or instructors this is
    #[arg(long = "as", value_name = "NAME", required_unless_present_any = ["solo", "listen"])]
    name: Option<String>,
    /// Watch and record the exercise with no place in it, and never transmit
    #[arg(long, conflicts_with_all = ["name", "solo", "start", "keepers", "track", "can", "service", "dis_entity"])]
    listen: bool,
    /// udp://GROUP:PORT, udp://BROADCAST:PORT, udp://OWN:PORT?peers=ADDR:PORT,... or
    /// serial://DEVICE?baud=N[&ptt=rts|dtr][&duty=1%], or kiss:// or rui3:// likewise
    #[arg(long, value_name = "URL", required_unless_present = "solo")]
    radio: Option<Url>,
    /// The exercise key, from `spm keygen`
    #[arg(long, value_name = "FILE", required_unless_present = "solo")]
    key: Option<PathBuf>,
    /// Run one vehicle with no radio, starting at once unless --start says when
    #[arg(long, conflicts_with_all = ["radio", "key", "keepers"])]
    solo: bool,
    /// Start a run with tick zero at this time, unless in one by then: now, +30s, 14:30 or 13:30Z
    #[arg(long, value_name = "TIME", value_parser = parse_when)]
    start: Option<When>,
    /// The seed of a run that this node starts, instead of the scenario's
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// The length of a run that this node starts, instead of the scenario's
    #[arg(long, value_name = "TIME", value_parser = parse_end)]
    duration: Option<Tick>,
    /// The one or three keepers of a run that this node starts, which waits for them
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    keepers: Vec<String>,
    /// Follow a recorded drive, instead of the scripted crew
    #[arg(long, value_name = "FILE")]
    track: Option<PathBuf>,
    /// Move a geographic drive, a DIS entity or a receiver's first fix to the vehicle's start, and DIS entities to their pool's
    #[arg(long, conflicts_with = "origin")]
    relocate: bool,
    /// With --track, keep the scripted gunner
    #[arg(long, requires = "track")]
    gunners: bool,
    /// Take position and time from a GPS receiver, at 4,800 baud unless said
    #[arg(
        long,
        value_name = "DEVICE[?baud=N]",
        conflicts_with = "track",
        group = "sensors"
    )]
    nmea: Option<Port>,
    /// Listen to the vehicle's bus, as NMEA 2000 or J1939: a SocketCAN interface, or a named pipe from candump
    #[arg(
        long,
        value_name = "INTERFACE",
        conflicts_with = "track",
        group = "sensors"
    )]
    can: Option<String>,
    /// Where the middle of the map is, instead of the scenario's origin; with neither,
    /// the run's first fix is the vehicle's start
    #[arg(
        long,
        value_name = "LAT,LON|MGRS",
        value_parser = spm_base::places::parse,
        requires = "sensors",
        allow_hyphen_values = true
    )]
    origin: Option<Place>,
    #[command(flatten)]
    dis: dis::Args,
    /// Send what the crew can see to an image generator as CIGI 3.3, such as udp://10.0.0.5:8004
    #[arg(long, value_name = "URL", value_parser = realtime::parse_cigi_url)]
    cigi: Option<Network>,
    /// Let assets attach with JSON lines on this TCP port of the loopback; 0 picks a free one
    #[arg(long, value_name = "[ADDR:]PORT", value_parser = realtime::parse_asset_address)]
    asset: Option<std::net::SocketAddr>,
    /// Give every tick's poses, events and sight pictures to this user's programs, and take their requests
    #[arg(long, value_name = "NAME")]
    shared_memory: Option<spm_shared_memory::Name>,
    /// Where the time comes from; `asset` needs --solo and --asset
    #[arg(long, value_name = "SOURCE", value_enum, default_value = "system")]
    clock: ClockKind,
    /// Serve the instructor's page here; a bare port is on the loopback, and 0 picks a free one
    #[arg(long, value_name = "[ADDR:]PORT", value_parser = parse_address)]
    web: Option<std::net::SocketAddr>,
    /// Serve the crew's page here, as for --web. It drives the vehicle too, unless something else does
    #[arg(long, value_name = "[ADDR:]PORT", value_parser = parse_address, conflicts_with = "gunners")]
    crew: Option<std::net::SocketAddr>,
    /// Stay on between runs, and let `spm load` and `spm collect` reach this TCP port; a bare port is on the loopback
    #[arg(long, value_name = "[ADDR:]PORT", value_parser = parse_address, conflicts_with = "solo")]
    service: Option<std::net::SocketAddr>,
    #[arg(long = service::AGAIN_FLAG, hide = true)]
    is_after_a_run: bool,
    /// The folder for NAME.spmrec, from which the node carries on after a restart
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// After the end, stay on until no peer has needed this node for this long
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    linger: Option<Duration>,
    /// Once the run's time is up, fail after this long with no seal
    #[arg(long, value_name = "TIME", value_parser = parse_duration, default_value = "5m")]
    overtime: Duration,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// The program's own. An exercise that is loaded later needs them too.
    #[arg(skip)]
    extensions: Extensions,
}

pub fn run(args: Args, extensions: Extensions) -> Result<Outcome> {
    let args = Arc::new(Args { extensions, ..args });
    let (loaded, name) = args.exercise()?;
    let setup = args.setup(&loaded, name.as_deref())?;
    let service = (args.service).map(|it| serve(&args, it, loaded.image.get(), setup.station));
    let service = service.transpose()?;
    let (result, crew_page) = realtime::run(&loaded.image, &setup, service.as_deref())?;
    let outcome = Outcome::of(
        result
            .as_ref()
            .is_some_and(|it| it.identical && it.converged),
    );
    let (has_run, as_json) = (result.is_some(), args.json);
    if let Some(result) = result {
        match without_hanging(move || report(&result, as_json)) {
            Some(printed) => printed?,
            None => warn("the result was dropped, since nobody was reading it".into()),
        }
        crew_page.into_iter().for_each(|it| it.stay(SCORE_TIME));
    }
    match service {
        Some(service) => {
            let error = service.when_idle(|| service::restart(has_run && !args.is_after_a_run));
            Err(miette!("cannot start again for the next run: {error}"))
        }
        None => Ok(outcome),
    }
}

fn serve(
    args: &Arc<Args>,
    address: std::net::SocketAddr,
    image: &Image<'_>,
    station: StationId,
) -> Result<Arc<Service>> {
    let (name, shared) = (image.station_name(station), Arc::clone(args));
    let served = Served {
        name: name.into(),
        fingerprint: image.fingerprint(),
        key: key::read_bytes(args.key.as_ref().expect("only --solo has none"))?,
        recording: args.out.join(format!("{name}.spmrec")),
        keep: Box::new(move |image, name| shared.keep(image, name)),
    };
    let (service, address) = Service::open(address, served)?;
    let news = format!("{name}: `spm load` and `spm collect` reach it at tcp://{address}");
    without_hanging(move || writeln!(io::stderr(), "{news}"));
    Ok(service)
}

/// A node that is started again may be given the pipe that its last life filled.
fn warn(warning: String) {
    without_hanging(move || writeln!(io::stderr(), "warning: {warning}"));
}

impl Args {
    /// The scenario and the name: those that were last loaded, or else those that were given.
    fn exercise(&self) -> Result<(Loaded, Option<String>)> {
        let recalled = self
            .service
            .map(|_| service::recall(&self.loaded_path(), self.extensions));
        let Some((loaded, name)) = recalled.transpose()?.flatten() else {
            return Ok((
                self.scenario.load_with(self.extensions, warn)?,
                self.name.clone(),
            ));
        };
        let (title, path) = (loaded.image.get().name(), self.loaded_path());
        let news = format!(
            "{name}: running {title}, which was loaded; delete {} for the command's own",
            path.display()
        );
        without_hanging(move || writeln!(io::stderr(), "{news}"));
        Ok((loaded, Some(name)))
    }

    /// It goes by the command's name for the node, which a load does not change. Nodes may share a folder.
    fn loaded_path(&self) -> PathBuf {
        self.out.join(format!(
            "{}.loaded",
            self.name.as_deref().unwrap_or_default()
        ))
    }

    /// Stores an exercise that has been sent, if this node's options would let it run that.
    fn keep(&self, image: &[u8], name: &str) -> Result<(), ServiceError> {
        let refuse = |cause, error: miette::Report| {
            warn(format!("an exercise was offered, and refused: {error}"));
            cause
        };
        let loaded =
            service::open(image, self.extensions).map_err(|it| refuse(ServiceError::Image, it))?;
        loaded
            .image
            .get()
            .station_named(name)
            .ok_or(ServiceError::Name)?;
        self.setup(&loaded, Some(name))
            .map_err(|it| refuse(ServiceError::Options, it))?;
        service::store(&self.loaded_path(), image, name)
            .map_err(|it| refuse(ServiceError::Storage, it))
    }

    fn setup(&self, loaded: &Loaded, name: Option<&str>) -> Result<Setup> {
        let image = loaded.image.get();
        let station = match name {
            Some(name) => station_named(image, name)?,
            None if self.listen => LISTENER,
            None => StationId(0),
        };
        self.check_clock()?;
        self.check_radio(image)?;
        for (flag, is_given) in [
            ("--crew", self.crew.is_some()),
            ("--cigi", self.cigi.is_some()),
        ] {
            let (name, has_vehicle) = (
                node_name(image, station),
                image.vehicle_of(station).is_some(),
            );
            ensure!(has_vehicle || !is_given, "{flag}: {name} has no vehicle");
        }
        self.check_origin(image);
        let origin = self
            .origin
            .or(image.exercise().origin_nanodeg.map(to_place));
        Ok(Setup {
            station,
            radio: self.radio.clone(),
            key: match &self.key {
                Some(path) => key::read(path)?,
                None => Key::new(key::random()?),
            },
            folder: self.out.clone(),
            crew: loaded.crews.get(station.index()).cloned(),
            drive: self.drive(image, station)?,
            keeps_gunner: self.gunners,
            script: loaded.script.clone(),
            receiver: self.nmea.clone(),
            bus: self.can.clone(),
            origin: origin.filter(|_| !self.relocate),
            dis: self.dis.setup(image, station, self.relocate)?,
            cigi: self.cigi.clone(),
            assets: self.asset,
            shared_memory: self.shared_memory.clone(),
            clock: self.clock,
            web: self.web,
            crew_page: self.crew,
            start: (self.start.filter(|_| !self.is_after_a_run))
                .or(self.solo.then_some(When::After { delay_us: 0 })),
            terms: Terms {
                seed: self.seed,
                end: self.duration,
                keepers: self.keepers(image)?,
                is_solo: self.radio.is_none(),
            },
            linger: self.linger,
            overtime: self.overtime,
        })
    }

    /// Warns where the vehicle and the scenario would disagree about where the map lies.
    fn check_origin(&self, image: &Image<'_>) {
        let (name, has_own) = (image.name(), image.exercise().origin_nanodeg.is_some());
        let tells_places = self.dis.has_network() || self.cigi.is_some();
        if self.origin.is_some() && has_own {
            warn(format!(
                "--origin moves only this vehicle's fixes; the ground and places of {name}, and what assets, DIS and CIGI are told, stay at its own `origin`"
            ));
        } else if !has_own && tells_places {
            warn(format!(
                "{name} has no `origin`, so DIS and CIGI put it on the open sea, at 45 N 30 W"
            ));
        }
    }

    fn check_clock(&self) -> Result<()> {
        if self.clock == ClockKind::System {
            return Ok(());
        }
        ensure!(
            self.solo,
            "--clock asset needs --solo: other nodes would not wait for this one"
        );
        ensure!(
            self.asset.is_some(),
            "--clock asset needs --asset PORT, on which time is granted"
        );
        for (flag, is_given) in [
            ("--nmea", self.nmea.is_some()),
            ("--can", self.can.is_some()),
            ("--start", self.start.is_some()),
        ]
        .into_iter()
        .chain(self.dis.live_inputs())
        {
            ensure!(
                !is_given,
                "--clock asset cannot be used with {flag}, which keeps real time"
            );
        }
        Ok(())
    }

    fn check_radio(&self, image: &Image<'_>) -> Result<()> {
        let Some(url) = &self.radio else {
            return Ok(());
        };
        let Some(timing) = image.radio_timing() else {
            bail!(help = "Use --solo.", "{} has no radio", image.name());
        };
        url.misfits(&timing).into_iter().for_each(warn);
        Ok(())
    }

    fn drive(&self, image: &Image<'_>, station: StationId) -> Result<Option<Drive>> {
        let Some(path) = &self.track else {
            return Ok(None);
        };
        if image.vehicle_of(station).is_none() {
            bail!("--track: {} has no vehicle", image.station_name(station));
        }
        Drive::read(path, (!self.relocate).then_some(image)).map(Some)
    }

    fn keepers(&self, image: &Image<'_>) -> Result<Option<Keepers>> {
        let named = self.keepers.iter().map(|name| station_named(image, name));
        let keepers = match named.collect::<Result<Vec<_>>>()?[..] {
            [] => return Ok(None),
            [one] => Keepers::One(one),
            [a, b, c] => Keepers::Three([a, b, c]),
            _ => bail!("--keepers: there must be one keeper or three"),
        };
        ensure!(
            keepers.are_valid(image.exercise().station_count),
            "--keepers: the three keepers must be different stations"
        );
        Ok(Some(keepers))
    }
}
