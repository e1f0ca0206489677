//! The words that every layer shares: ids, time, records, events and the start of a run.

mod bits;
mod codec;
mod control;
mod detail;
mod directive;
mod event;
mod failure;
mod formation;
mod ids;
mod order;
mod point;
mod record;
mod shell;
mod start;

pub use bits::{BitReader, BitWriter};
pub use control::{Control, Creation, Detonation, Pace, System};
pub use detail::EventDetail;
pub use directive::Directive;
pub use event::{Event, EventKind};
pub use failure::Failure;
pub use formation::Formation;
pub use ids::{
    AreaId, EntityId, MAX_ENTITIES, MAX_STATIONS, PlatformId, ReasonerId, RouteId, StationId,
    StationSet, TICKS_PER_SECOND, TaskId, Tick, UnitId,
};
pub use order::{Manner, Operand, Operands, Order, RulesOfEngagement};
pub use point::FinePlace;
pub(crate) use point::Point;
pub use record::{
    Action, BlindShot, Correction, Drive, Follow, Motion, Pivot, Record, Scan, Shot, Slew,
    TurretMotion,
};
pub use shell::{MissionKind, Shell};
pub use start::{Keepers, RunId, Start};

/// The version of the simulation's rules. Engines with the same one compute the same worlds.
pub const RULES_VERSION: u8 = 2;
