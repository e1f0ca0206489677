//! The settings of an exercise that the node, the seals and the player models need.

use serde::{Deserialize, Serialize};

use super::Channel;
use crate::math::{Angle, Meters};
use crate::model::{Keepers, MAX_STATIONS, Start, Tick};

/// How far a clone may part from its vehicle before the vehicle issues a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tolerance {
    /// In position.
    pub position: Meters,
    /// In hull heading, where the vehicle measures it.
    pub heading: Angle,
    /// In turret angle.
    pub turret: Angle,
}

/// How a node that has fallen behind real time catches up. The worlds are the same either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CatchUp {
    /// As fast as it can compute.
    AtOnce,
    /// By presenting at most this many ticks, 2 or more, in each tick of real time.
    Capped(u8),
}

/// The settings that are not about forces or ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exercise {
    /// The stations: live vehicles first, then those with no vehicle.
    pub station_count: u8,
    /// How many of the stations are live vehicles.
    pub live_count: u8,
    /// The seed of a start that names none.
    pub seed: u32,
    /// The last tick of a start that names none.
    pub end: Tick,
    /// The keepers of a start that names none.
    pub keepers: Keepers,
    /// The radio, or `None` for a lone station.
    pub channel: Option<Channel>,
    /// The player models' tolerance when the radio keeps up.
    pub tolerance: Tolerance,
    /// The most, 1 to 16 times, that a growing backlog widens the tolerance.
    pub max_widening: u8,
    /// The most unsealed records that a station may have, 32 to 96.
    pub backlog_limit: u8,
    /// A shot that applies more ticks than this after its stamp is void.
    pub late_shot_ticks: u16,
    /// A clone with no record for this many ticks, 100 or more, is silent.
    pub silence_ticks: u16,
    /// How a node that is behind catches up.
    pub catch_up: CatchUp,
    /// The latitude and longitude of the map's 0,0, if the scenario gives them.
    pub origin_nanodeg: Option<[i64; 2]>,
}

impl Exercise {
    /// Whether every setting is within its limits.
    pub fn is_valid(&self) -> bool {
        let stations = self.station_count;
        (1..=MAX_STATIONS).contains(&usize::from(stations))
            && self.live_count <= stations
            && (Tick(1)..=Start::MAX_END).contains(&self.end)
            && self.keepers.are_valid(stations)
            && self.channel.map_or(stations == 1, |c| c.is_valid(stations))
            && (Meters::from_milli(100)..=Meters::from_int(100)).contains(&self.tolerance.position)
            && [self.tolerance.heading, self.tolerance.turret]
                .iter()
                .all(|angle| (32..=Angle::QUARTER.to_bits() / 2).contains(&angle.to_bits()))
            && (1..=16).contains(&self.max_widening)
            && (32..=96).contains(&self.backlog_limit)
            && self.silence_ticks >= 100
            && !matches!(self.catch_up, CatchUp::Capped(0 | 1))
            && self.origin_nanodeg.is_none_or(|[latitude, longitude]| {
                latitude.unsigned_abs() <= 90_000_000_000
                    && longitude.unsigned_abs() <= 180_000_000_000
            })
    }
}
