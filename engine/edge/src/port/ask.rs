//! What a board is asked, and the same in the engine's types.

use serde::{Deserialize, Serialize};
use spm_engine::{self as engine, Angle, EntityId, Meters, Speed, TaskId, UnitId, asset};

use super::view::point;
use super::{Directive, Gaze, Load, Start};

/// What a board is asked. Each gets one [`Tell::Reply`](super::Tell::Reply).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ask<'a> {
    /// Attaches an asset, in place of any before it.
    Declare(Declaration),
    /// Hands back the asset's systems, and ends its stimuli.
    Detach,
    /// A request of the asset's.
    Request(Request),
    /// Starts a run.
    Start(Start),
    /// Gives an instructor's order.
    Order(Order),
    /// Asks for a [`Tell::Status`](super::Tell::Status), which comes before the reply.
    Status,
    /// Streams the recording, from the oldest that is stored, or stops it.
    Stream(bool),
    /// Gives any order, also one that [`Order`] has no variant for.
    NumberedOrder(NumberedOrder),
    /// Asks for a [`Tell::Readings`](super::Tell::Readings), which comes after the reply.
    Readings,
    /// Asks for a [`Tell::Identity`](super::Tell::Identity), which comes before the reply.
    Identify,
    /// A step in giving it a new exercise.
    Load(#[serde(borrow)] Load<'a>),
    /// Asks a computer for its recording, which follows the reply.
    Collect {
        /// That the asker has the key.
        proof: u64,
    },
    /// Gives any order, also one that names a place, a time or a choice.
    FullOrder(FullOrder),
}

/// The port's form of [`asset::Declaration`], which says what each field means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Declaration {
    pub version: u16,
    pub period_ticks: u16,
    pub smoothing_ticks: u8,
    pub sensor: Option<(u16, u8)>,
    /// Bit `n` is the `n`th variant of [`EventKind`](super::EventKind).
    pub events: u64,
    /// From bit 0: pose, waypoint, lay, fire, report, smoke, switch, lead, create, signature,
    /// signal, call for fire.
    pub responses: u64,
    pub threshold: i32,
    pub threshold_angle: u16,
}

impl Default for Declaration {
    /// The engine's default.
    fn default() -> Self {
        let usual = asset::Declaration::default();
        Self {
            version: usual.version,
            period_ticks: usual.period_ticks,
            smoothing_ticks: usual.smoothing_ticks,
            sensor: usual.sensor.map(|(entity, number)| (entity.0, number)),
            events: usual.events.0,
            responses: usual.responses.0,
            threshold: usual.threshold.to_bits(),
            threshold_angle: usual.threshold_angle.to_bits(),
        }
    }
}

impl From<Declaration> for asset::Declaration {
    fn from(asked: Declaration) -> Self {
        let mut it = Self::default();
        it.version = asked.version;
        it.period_ticks = asked.period_ticks;
        it.smoothing_ticks = asked.smoothing_ticks;
        it.sensor = asked.sensor.map(|(id, number)| (EntityId(id), number));
        it.events = asset::EventKinds(asked.events);
        it.responses = asset::Responses(asked.responses);
        it.threshold = Meters::from_bits(asked.threshold);
        it.threshold_angle = Angle::from_bits(asked.threshold_angle);
        it
    }
}

enum_named_as!(
    asset::System,
    /// The port's form of [`asset::System`].
    System { Mover, Weapon, Radio, Disruptor, Sensor }
);

enum_named_as!(
    engine::Shell,
    /// The port's form of [`engine::Shell`].
    Shell { HighExplosive, Smoke, Illumination }
);

/// The port's form of [`asset::Request`], which says what each variant means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Request {
    Period { platform: u16, ticks: u16 },
    FullState,
    Take { entity: u16, system: System },
    Release { entity: u16, system: System },
    Pose { entity: u16, position: [i32; 2], heading: u16, speed: i32 },
    Waypoint { entity: u16, place: [i32; 2], speed: i32 },
    Lay { entity: u16, bearing: u16 },
    Fire { entity: u16, weapon: u8, azimuth: u16, elevation: u16 },
    FireAt { entity: u16, weapon: u8, target: u16 },
    Report { entity: u16, target: u16 },
    Smoke { entity: u16 },
    Switch { entity: u16, system: System, on: bool },
    Lead { unit: u16, directive: Directive },
    Sight { gaze: Gaze, period_ticks: u16 },
    Create { entity: u16, position: [i32; 2], heading: u16, speed: i32 },
    Remove { entity: u16 },
    Detonate { entity: u16, weapon: u8, target: Option<u16>, is_hit: bool, place: [i32; 2] },
    Signature { entity: u16, optical_percent: u8, thermal_percent: u8, radar_percent: u8 },
    Ration { percent: u8 },
    Signal { word: u8 },
    CallForFire { place: [i32; 2], shell: Shell },
}

impl From<Request> for asset::Request {
    fn from(request: Request) -> Self {
        match request {
            Request::Period { platform, ticks } => Self::Period { platform, ticks },
            Request::FullState => Self::FullState,
            Request::Take { entity, system } => Self::Take {
                entity: EntityId(entity),
                system: system.into(),
            },
            Request::Release { entity, system } => Self::Release {
                entity: EntityId(entity),
                system: system.into(),
            },
            Request::Pose {
                entity,
                position,
                heading,
                speed,
            } => Self::Pose {
                entity: EntityId(entity),
                position: point(position),
                heading: Angle::from_bits(heading),
                speed: Speed::from_bits(speed),
            },
            Request::Waypoint {
                entity,
                place,
                speed,
            } => Self::Waypoint {
                entity: EntityId(entity),
                place: point(place),
                speed: Speed::from_bits(speed),
            },
            Request::Lay { entity, bearing } => Self::Lay {
                entity: EntityId(entity),
                bearing: Angle::from_bits(bearing),
            },
            Request::Fire {
                entity,
                weapon,
                azimuth,
                elevation,
            } => Self::Fire {
                entity: EntityId(entity),
                weapon,
                azimuth: Angle::from_bits(azimuth),
                elevation: Angle::from_bits(elevation),
            },
            Request::FireAt {
                entity,
                weapon,
                target,
            } => Self::FireAt {
                entity: EntityId(entity),
                weapon,
                target: EntityId(target),
            },
            Request::Report { entity, target } => Self::Report {
                entity: EntityId(entity),
                target: EntityId(target),
            },
            Request::Smoke { entity } => Self::Smoke {
                entity: EntityId(entity),
            },
            Request::Switch { entity, system, on } => Self::Switch {
                entity: EntityId(entity),
                system: system.into(),
                on,
            },
            Request::Sight { gaze, period_ticks } => Self::Sight {
                gaze: gaze.into(),
                period_ticks,
            },
            Request::Lead { unit, directive } => Self::Lead {
                unit: UnitId(unit),
                directive: directive.into(),
            },
            Request::Create {
                entity,
                position,
                heading,
                speed,
            } => Self::Create {
                entity: EntityId(entity),
                position: point(position),
                heading: Angle::from_bits(heading),
                speed: Speed::from_bits(speed),
            },
            Request::Remove { entity } => Self::Remove {
                entity: EntityId(entity),
            },
            Request::Detonate {
                entity,
                weapon,
                target,
                is_hit,
                place,
            } => Self::Detonate {
                entity: EntityId(entity),
                weapon,
                target: target.map(EntityId),
                is_hit,
                place: point(place),
            },
            Request::Signature {
                entity,
                optical_percent,
                thermal_percent,
                radar_percent,
            } => Self::Signature {
                entity: EntityId(entity),
                optical_percent,
                thermal_percent,
                radar_percent,
            },
            Request::Ration { percent } => Self::Ration { percent },
            Request::Signal { word } => Self::Signal { word },
            Request::CallForFire { place, shell } => Self::CallForFire {
                place: point(place),
                shell: shell.into(),
            },
        }
    }
}

/// The first orders of [`engine::Order`], which says what each means. The rest are a [`NumberedOrder`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Order {
    Retask { unit: u16, task: u16 },
    BringIn { unit: u16 },
    Kill { entity: u16 },
    Revive { entity: u16 },
    Pause,
    Resume,
    End,
    Bookmark,
}

impl From<Order> for engine::Order {
    fn from(order: Order) -> Self {
        match order {
            Order::Retask { unit, task } => Self::Retask(UnitId(unit), TaskId(task)),
            Order::BringIn { unit } => Self::BringIn(UnitId(unit)),
            Order::Kill { entity } => Self::Kill(EntityId(entity)),
            Order::Revive { entity } => Self::Revive(EntityId(entity)),
            Order::Pause => Self::Pause,
            Order::Resume => Self::Resume,
            Order::End => Self::End,
            Order::Bookmark => Self::Bookmark,
        }
    }
}

/// An order by its number, as [`engine::Order::numbered`] takes it. Ids that it does not name are ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct NumberedOrder {
    pub number: u8,
    pub entity: u16,
    pub unit: u16,
    pub task: u16,
}

impl NumberedOrder {
    /// The engine's order, unless the number is of a later release, or of an order that needs a [`FullOrder`].
    pub fn order(self) -> Option<engine::Order> {
        let with = |other: u8| FullOrder {
            numbered: self,
            place: [i32::from(other) << 12; 2],
            ticks: other.into(),
            choice: other,
        };
        with(0).order().filter(|&it| Some(it) == with(1).order())
    }
}

/// An order by its number, with all of [`engine::Operands`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct FullOrder {
    pub numbered: NumberedOrder,
    pub place: [i32; 2],
    pub ticks: u32,
    pub choice: u8,
}

impl FullOrder {
    /// The engine's order, unless the number is of a later release.
    pub fn order(self) -> Option<engine::Order> {
        let (mut operands, ids) = (engine::Operands::default(), self.numbered);
        (operands.entity, operands.unit, operands.task) =
            (EntityId(ids.entity), UnitId(ids.unit), TaskId(ids.task));
        (operands.place, operands.ticks, operands.choice) =
            (point(self.place), self.ticks, self.choice);
        engine::Order::numbered(ids.number, operands)
    }
}
