//! Events, and news of the node.

use serde::{Deserialize, Serialize};
use spm_engine::{self as engine, RunId, StationId, Tick};

/// The port's form of [`engine::Dispatch`], which says what each variant means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Dispatch {
    Started { run: u32 },
    Provisional(Event),
    Confirmed(Event),
    Withdrawn(Event),
    Void { stamp: u32 },
    Stranger { station: u8, why: Mismatch },
    Faulty { seal: u32 },
    Healed { seal: u32 },
    Disputed { seal: u32 },
    Ended { tick: u32 },
    Overflow { count: u32 },
    Stopped,
    Resumed,
    NoCheckpoint { seal: u32 },
    StoreCutShort,
}

impl Dispatch {
    /// The port's for the engine's, if it has one.
    pub fn of(dispatch: engine::Dispatch) -> Option<Self> {
        use engine::Dispatch as Engine;
        Some(match dispatch {
            Engine::Started(RunId(run)) => Self::Started { run },
            Engine::Provisional(event) => Self::Provisional(Event::of(event)?),
            Engine::Confirmed(event) => Self::Confirmed(Event::of(event)?),
            Engine::Withdrawn(event) => Self::Withdrawn(Event::of(event)?),
            Engine::Void(Tick(stamp)) => Self::Void { stamp },
            Engine::Stranger(StationId(station), why) => {
                let why = Mismatch::of(why)?;
                Self::Stranger { station, why }
            }
            Engine::Faulty(seal) => Self::Faulty { seal },
            Engine::Healed(seal) => Self::Healed { seal },
            Engine::Disputed(seal) => Self::Disputed { seal },
            Engine::Ended(Tick(tick)) => Self::Ended { tick },
            Engine::Overflow(count) => Self::Overflow { count },
            Engine::Stopped => Self::Stopped,
            Engine::Resumed => Self::Resumed,
            Engine::NoCheckpoint(seal) => Self::NoCheckpoint { seal },
            Engine::StoreCutShort => Self::StoreCutShort,
            _ => return None,
        })
    }

    /// The engine's for this, unless it is an event, which only a world can make.
    pub fn notice(self) -> Option<engine::Dispatch> {
        use engine::Dispatch as Engine;
        Some(match self {
            Self::Provisional(_) | Self::Confirmed(_) | Self::Withdrawn(_) => return None,
            Self::Started { run } => Engine::Started(RunId(run)),
            Self::Void { stamp } => Engine::Void(Tick(stamp)),
            Self::Stranger { station, why } => Engine::Stranger(StationId(station), why.into()),
            Self::Faulty { seal } => Engine::Faulty(seal),
            Self::Healed { seal } => Engine::Healed(seal),
            Self::Disputed { seal } => Engine::Disputed(seal),
            Self::Ended { tick } => Engine::Ended(Tick(tick)),
            Self::Overflow { count } => Engine::Overflow(count),
            Self::Stopped => Engine::Stopped,
            Self::Resumed => Engine::Resumed,
            Self::NoCheckpoint { seal } => Engine::NoCheckpoint(seal),
            Self::StoreCutShort => Engine::StoreCutShort,
        })
    }
}

/// The port's form of [`engine::Event`], which says what each field means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Event {
    pub tick: u32,
    pub kind: EventKind,
    pub source: Option<u16>,
    pub target: Option<u16>,
    pub cause: u16,
    pub weapon: u8,
}

impl Event {
    fn of(event: engine::Event) -> Option<Self> {
        Some(Self {
            tick: event.tick.0,
            kind: EventKind::of(event.kind)?,
            source: event.source.map(|entity| entity.0),
            target: event.target.map(|entity| entity.0),
            cause: event.cause,
            weapon: event.weapon,
        })
    }
}

enum_named_as!(
    engine::EventKind,
    /// The port's form of [`engine::EventKind`].
    EventKind {
        Fire, Hit, Miss, Kill, MobilityKill, FirepowerKill, Detect, Report, Signal, CallForFire,
        Unanswered, Smoke, Mine, Void, Gap, Silent, Return, Order, Arrive, Revive, Pause, Resume,
        End, Trigger, Pass, Fail, Take, Release, Bookmark, Up, Down, Failed, Warning, Command,
        Mount, Dismount, SmokeShell, Flare, Adjust, Obstacle, Lane, Jammed, Create, Remove,
    }
);

/// Why an event came to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Why {
    /// The event, as it has just been told.
    pub event: Event,
    /// The cause.
    pub failure: Failure,
}

impl Why {
    /// That of a stimulus, if it is a confirmed event that came to nothing.
    pub fn of(stimulus: engine::asset::Stimulus) -> Option<Self> {
        let engine::asset::Stimulus::Dispatch(engine::Dispatch::Confirmed(event)) = stimulus else {
            return None;
        };
        Some(Self {
            event: Event::of(event)?,
            failure: Failure::of(event.why?)?,
        })
    }
}

enum_named_as!(
    engine::Failure,
    /// The port's form of [`engine::Failure`].
    Failure {
        UnknownTarget, CannotMove, NoPosition, NoRadio, NoSmoke, Water, NoGoGround, TooSteep,
        Mines, Blocked, Late, Paused, NotPaused, Ended, NoSuchThing, AlreadyPresent, Destroyed,
        NotInPlay, TargetNotInPlay, TargetIsItself, CannotFire, NoWeapon, NoAmmunition, Busy,
        NoSystem, NotHeld, Held, NoListener, OutOfReach, Jammed, Interrupted, NoGuns, GunsLost,
        OutOfRange, GunsMoving, QueueFull, NotLed, NotHostile,
        NotInstructor, NotReserve, NotSent, NotYet, NoShells, FriendsNear, NoSeats, NotOnFoot,
        NotMounted, CannotEngage, OutOfElevation, Ditch,
    }
);

/// The port's form of [`engine::Mismatch`], which says what each variant means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Mismatch {
    Protocol(u8),
    Rules(u8),
    Image(u32),
    Key(u16),
    Name,
    Clock(u32),
    Start,
}

impl Mismatch {
    fn of(mismatch: engine::Mismatch) -> Option<Self> {
        use engine::Mismatch as Engine;
        Some(match mismatch {
            Engine::Protocol(version) => Self::Protocol(version),
            Engine::Rules(version) => Self::Rules(version),
            Engine::Image(fingerprint) => Self::Image(fingerprint),
            Engine::Key(id) => Self::Key(id),
            Engine::Name => Self::Name,
            Engine::Clock(seconds) => Self::Clock(seconds),
            Engine::Start => Self::Start,
            _ => return None,
        })
    }
}

impl From<Mismatch> for engine::Mismatch {
    fn from(mismatch: Mismatch) -> Self {
        match mismatch {
            Mismatch::Protocol(version) => Self::Protocol(version),
            Mismatch::Rules(version) => Self::Rules(version),
            Mismatch::Image(fingerprint) => Self::Image(fingerprint),
            Mismatch::Key(id) => Self::Key(id),
            Mismatch::Name => Self::Name,
            Mismatch::Clock(seconds) => Self::Clock(seconds),
            Mismatch::Start => Self::Start,
        }
    }
}
