//! Stable ids, and simulation time.

use core::ops::Add;

use serde::{Deserialize, Serialize};

/// A tick is 100 ms.
pub const TICKS_PER_SECOND: u32 = 10;
/// The most stations that an image can have.
pub const MAX_STATIONS: usize = 64;
/// The most entities that an image can have.
pub const MAX_ENTITIES: usize = 8192;

/// Simulation time, counted from the start. The initial world is at tick zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Tick(pub u32);

impl Tick {
    /// The ticks from `earlier` to this one, or 0 if it is not earlier.
    #[inline]
    pub const fn since(self, earlier: Self) -> u32 {
        self.0.saturating_sub(earlier.0)
    }

    /// The tick `ticks` before this one, or tick zero.
    #[inline]
    pub const fn back(self, ticks: u32) -> Self {
        Self(self.0.saturating_sub(ticks))
    }
}

impl Add<u32> for Tick {
    type Output = Self;
    #[inline]
    fn add(self, ticks: u32) -> Self {
        Self(self.0.saturating_add(ticks))
    }
}

/// Defines an id that is an index into one of the image's tables.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident($int:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        pub struct $name(pub $int);

        impl $name {
            /// The position in its table.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

id!(
    /// A platform in the battle, live or computer-generated.
    EntityId(u16)
);
id!(
    /// A place in the image for a node that transmits: a live vehicle or an instructor's station.
    /// Live vehicles come first, and station `n` drives entity `n`.
    StationId(u8)
);
id!(
    /// One of the image's named areas.
    AreaId(u16)
);
id!(
    /// One of the image's routes.
    RouteId(u16)
);
id!(
    /// Computer-generated platforms under one leader.
    UnitId(u16)
);
id!(
    /// One of the image's tasks: orders that a unit can be given during a run.
    TaskId(u16)
);
id!(
    /// One of the image's platform types.
    PlatformId(u8)
);
id!(
    /// One of the image's reasoners. A behaviour is known by its outermost one.
    ReasonerId(u16)
);

/// Some of an image's stations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct StationSet(pub u64);

impl StationSet {
    /// The first `count` stations.
    pub fn first(count: u8) -> Self {
        (0..count).map(StationId).collect()
    }

    /// Whether `station` is in the set.
    pub fn contains(self, station: StationId) -> bool {
        self.0 & Self::bit(station) != 0
    }

    /// Adds `station`.
    pub fn insert(&mut self, station: StationId) {
        self.0 |= Self::bit(station);
    }

    /// The members, lowest first.
    pub fn iter(self) -> impl Iterator<Item = StationId> {
        (0..MAX_STATIONS as u8)
            .map(StationId)
            .filter(move |&station| self.contains(station))
    }

    fn bit(station: StationId) -> u64 {
        1u64.checked_shl(station.0.into()).unwrap_or(0)
    }
}

impl FromIterator<StationId> for StationSet {
    fn from_iter<I: IntoIterator<Item = StationId>>(stations: I) -> Self {
        Self(stations.into_iter().fold(0, |set, s| set | Self::bit(s)))
    }
}
