//! The start of a run, which passes both ways.

use serde::{Deserialize, Serialize};
use spm_engine::{self as engine, RunId, StationId, StationSet, Tick};

/// The port's form of [`engine::Start`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    /// The GPS second of tick zero.
    pub run: u32,
    /// The key of every random draw.
    pub seed: u32,
    /// The last tick.
    pub end: u32,
    /// The set of stations that are there at tick zero.
    pub roster: u64,
    /// Who agrees on seals.
    pub keepers: Keepers,
}

/// The stations that agree on seals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Keepers {
    /// This one alone.
    One(u8),
    /// These three, of which the first leads at the start.
    Three([u8; 3]),
}

impl From<engine::Start> for Start {
    fn from(start: engine::Start) -> Self {
        Self {
            run: start.run.0,
            seed: start.seed,
            end: start.end.0,
            roster: start.roster.0,
            keepers: match start.keepers {
                engine::Keepers::One(station) => Keepers::One(station.0),
                engine::Keepers::Three(stations) => Keepers::Three(stations.map(|it| it.0)),
            },
        }
    }
}

impl From<Start> for engine::Start {
    fn from(start: Start) -> Self {
        let keepers = match start.keepers {
            Keepers::One(station) => engine::Keepers::One(StationId(station)),
            Keepers::Three(stations) => engine::Keepers::Three(stations.map(StationId)),
        };
        let (run, roster) = (RunId(start.run), StationSet(start.roster));
        Self::new(run, start.seed, Tick(start.end), roster, keepers)
    }
}
