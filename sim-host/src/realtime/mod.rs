//! One node as a real process: real time, a real radio, and a recording for its store.
//!
//! The engine's `Node` has all of the protocol. Threads only wait for devices, and pass on what
//! comes as an `Input`; one loop owns the node.
//!
//! | File | Job |
//! |---|---|
//! | `session`, `clock` | the loop, and its time |
//! | `input`, `bus`, `radio`, `console` | devices, the vehicle's bus, radios, and standard input and error |
//! | `crew` | where the vehicle is |
//! | `roll`, `ending`, `gauges` | before a run, after it, and its status meanwhile |
//! | `service`, `remote` | loading and collecting: the node's side, and the technician's |
//! | `outlet` | writing that a reader cannot hold up |
//! | `dis`, `image_generator` | the DIS network, and the CIGI socket |
//! | `assets` | the socket that equipment attaches to |
//! | `store`, `mark` | the recording, and how much of it was confirmed |

mod assets;
mod bus;
mod clock;
mod console;
mod crew;
mod dis;
mod ending;
mod gauges;
mod image_generator;
mod input;
mod mark;
mod outlet;
pub mod radio;
pub mod remote;
mod roll;
mod sender;
mod service;
mod session;
mod store;
mod when;

use std::path::PathBuf;
use std::time::Duration;

pub use assets::parse_address as parse_asset_address;
pub use clock::ClockKind;
pub use dis::{DisSetup, Intake, Outsider, Preference, Tape, parse_dis_url};
pub use ending::Report;
pub use image_generator::parse_cigi_url;
pub use input::Port;
pub use outlet::without_hanging;
pub use service::{Served, Service};
pub use session::run;
pub use spm_geo::Place;
pub use when::parse_when;

use spm_compiler::Cue;
use spm_edge::start::{Terms, When};
use spm_engine::{Key, StationId};

use crate::crew::drive::Drive;

/// All that a node's process is given, besides its image.
pub struct Setup {
    /// Who it is, which may be [`LISTENER`](spm_base::stations::LISTENER).
    pub station: StationId,
    /// Its radio, or `None` for a lone vehicle.
    pub radio: Option<radio::Url>,
    /// The exercise key.
    pub key: Key,
    /// The folder of its recordings.
    pub folder: PathBuf,
    /// Its scripted crew, if it has a vehicle.
    pub crew: Option<spm_compiler::Crew>,
    /// The recorded drive that moves its vehicle instead.
    pub drive: Option<Drive>,
    /// Whether the scripted gunner stays aboard during that drive.
    pub keeps_gunner: bool,
    /// The orders and other commands that stations give at set times.
    pub script: Vec<Cue>,
    /// Its GPS receiver, which then gives its position and the time.
    pub receiver: Option<Port>,
    /// Its CAN interface, which gives its position if it has no receiver.
    pub bus: Option<String>,
    /// Where on Earth the middle of the map is.
    pub origin: Option<Place>,
    /// What it has to do with other simulators.
    pub dis: DisSetup,
    /// Its image generator.
    pub cigi: Option<radio::Network>,
    /// Where assets attach.
    pub assets: Option<std::net::SocketAddr>,
    /// The name by which readers share its memory.
    pub shared_memory: Option<spm_shared_memory::Name>,
    /// Whether they grant its time.
    pub clock: ClockKind,
    /// Where it serves the instructor's page.
    pub web: Option<std::net::SocketAddr>,
    /// Where it serves the crew's page.
    pub crew_page: Option<std::net::SocketAddr>,
    /// When it starts a run, unless it is in one by then.
    pub start: Option<When>,
    /// What a run that it starts is like.
    pub terms: Terms,
    /// How long it stays on after the end with nobody needing it, instead of what suits the radio.
    pub linger: Option<Duration>,
    /// How long it waits for a seal once the run's time is up.
    pub overtime: Duration,
}

impl Setup {
    /// Whether the vehicle's own sensors say where it is.
    fn navigates(&self) -> bool {
        self.receiver.is_some() || self.bus.is_some()
    }

    /// Whether the crew's page drives the vehicle, since nothing else says where that is.
    fn is_driven_by_page(&self) -> bool {
        let is_moved = self.drive.is_some() || self.navigates() || self.dis.outsider.is_some();
        self.crew_page.is_some() && !is_moved
    }
}
