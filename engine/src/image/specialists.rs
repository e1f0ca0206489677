//! The platforms that fly, ride or breach. Each kind has a table of its own, which an image leaves
//! out if it has none, so that the other platforms take no memory for what they cannot do.

use serde::{Deserialize, Serialize};

use super::open::{optional_bytes, optional_table};
use super::{Container, Flaw, Image, Section};
use crate::math::{Meters, Speed};
use crate::memory::Arena;
use crate::model::EntityId;

/// A platform with a rotary or a fixed-wing mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AircraftSpec {
    /// Which it is.
    pub entity: EntityId,
    /// How high over the ground it starts, and flies unless its behaviour says otherwise.
    pub altitude: Meters,
    /// How fast it climbs and descends.
    pub climb: Speed,
    /// The least speed at which it stays up. It is zero if it can hover.
    pub least_speed: Speed,
    /// Whether it is flown by radio, so that a jammer brings it down.
    pub is_remote: bool,
}

/// A team on foot whose side has carriers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RiderSpec {
    /// Which it is.
    pub entity: EntityId,
    /// The carrier that it starts in.
    pub carrier: Option<EntityId>,
}

/// What makes a lane through an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tool {
    /// It clears mines, at up to this speed.
    Plough(Speed),
    /// It crosses a ditch.
    Bridge {
        /// The widest that it crosses.
        span: Meters,
        /// How long it takes to lay.
        laying_s: u8,
    },
}

/// One lane that a platform can make. A platform has a row for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BreachSpec {
    /// Who can make it.
    pub entity: EntityId,
    /// With what.
    pub tool: Tool,
}

/// The tables, each in the order of its entities.
#[derive(Clone, Copy)]
pub struct Specialists<'a> {
    /// Those that fly.
    pub aircraft: &'a [AircraftSpec],
    /// Those that can ride.
    pub riders: &'a [RiderSpec],
    /// The lanes that can be made.
    pub breaches: &'a [BreachSpec],
}

impl<'a> Specialists<'a> {
    #[inline]
    pub(super) fn memory_needed(image: &Container<'_>) -> Result<usize, Flaw> {
        Ok(optional_bytes::<AircraftSpec>(image, Section::Aircraft)?
            + optional_bytes::<RiderSpec>(image, Section::Riders)?
            + optional_bytes::<BreachSpec>(image, Section::Breaches)?)
    }

    #[inline]
    pub(super) fn open(image: &Container<'a>, arena: &Arena<'a>) -> Result<Self, Flaw> {
        Ok(Self {
            aircraft: optional_table(image, Section::Aircraft, arena)?,
            riders: optional_table(image, Section::Riders, arena)?,
            breaches: optional_table(image, Section::Breaches, arena)?,
        })
    }

    /// The section that names an entity which the image lacks, or a live vehicle that flies or rides.
    pub(super) fn invalid_section(&self, image: &Image<'_>) -> Option<Section> {
        let is_generated = |id| image.entity(id).is_some_and(|it| it.unit.is_some());
        if !self.aircraft.iter().all(|it| is_generated(it.entity)) {
            Some(Section::Aircraft)
        } else if !self.riders.iter().all(|it| is_generated(it.entity)) {
            Some(Section::Riders)
        } else {
            let is_missing = |it: &BreachSpec| image.entity(it.entity).is_none();
            (self.breaches.iter().any(is_missing)).then_some(Section::Breaches)
        }
    }

    /// An entity's row of `aircraft`, if it flies.
    #[inline(always)]
    pub fn aircraft_row(&self, id: EntityId) -> Option<usize> {
        // Every line of sight asks, and most scenarios have none.
        if self.aircraft.is_empty() {
            return None;
        }
        self.find_aircraft(id)
    }

    #[inline(never)]
    fn find_aircraft(&self, id: EntityId) -> Option<usize> {
        self.aircraft.binary_search_by_key(&id, |it| it.entity).ok()
    }

    /// An entity's row of `riders`, if it can ride.
    pub fn rider_row(&self, id: EntityId) -> Option<usize> {
        self.riders.binary_search_by_key(&id, |it| it.entity).ok()
    }
}
