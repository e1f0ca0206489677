//! What a step reports to the world outside it.

use serde::{Deserialize, Serialize};

use super::{EntityId, EventDetail, Failure, Order, Point, Tick};
use crate::math::{Meters, Vec2};

/// What happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum EventKind {
    /// The source fired, at the target if there is one.
    Fire,
    /// The source's round struck the target.
    Hit,
    /// The source's round struck nothing.
    Miss,
    /// The source destroyed the target.
    Kill,
    /// The source left the target unable to move.
    MobilityKill,
    /// The source left the target unable to fire.
    FirepowerKill,
    /// The source's own sensors found the target.
    Detect,
    /// The source sent a spot report about the target.
    Report,
    /// The source sent an order word.
    Signal,
    /// The source called for indirect fire.
    CallForFire,
    /// Nobody heard the source's message, or no gun could answer its call.
    Unanswered,
    /// The source laid a smoke screen.
    Smoke,
    /// The target struck a mine.
    Mine,
    /// A shot or an order of the source has no effect: it came too late, or was not allowed.
    Void,
    /// The source's node joined or restarted. What it had issued but not had sealed is lost.
    Gap,
    /// Nothing has come from the source's node for too long, so its clone no longer follows it.
    Silent,
    /// The source's node is back, and its clone follows it again.
    Return,
    /// An order was carried out. The source is the vehicle whose crew gave it, if any.
    Order,
    /// The reserve that the target leads has appeared.
    Arrive,
    /// The target was repaired and rearmed.
    Revive,
    /// The battle clock stopped.
    Pause,
    /// It went on.
    Resume,
    /// An order ended the exercise.
    End,
    /// A trigger fired. The detail says which.
    Trigger,
    /// A training objective was passed. The detail says which.
    Pass,
    /// One was failed.
    Fail,
    /// An asset took a system of the target. The detail says which, and at which station.
    Take,
    /// It handed that back, or its node fell silent or restarted.
    Release,
    /// An instructor marked this moment.
    Bookmark,
    /// The target came up on a range.
    Up,
    /// It went down: it was hit, or its time was over.
    Down,
    /// An action of the source came to nothing. [`Event::why`] has the cause.
    Failed,
    /// The source warned those on its nets of a minefield or a ditch.
    Warning,
    /// The source's crew commanded the unit whose first member is the target. The detail says what.
    Command,
    /// The source, a team, got into the target.
    Mount,
    /// It got out.
    Dismount,
    /// A smoke shell of the source fell.
    SmokeShell,
    /// An illuminating shell of the source burst.
    Flare,
    /// The source saw a ranging round of the target fall, and corrected the aim.
    Adjust,
    /// The source saw a minefield or a ditch that was new to it.
    Obstacle,
    /// The source opened a lane through one.
    Lane,
    /// The source jammed the link by which the target is flown.
    Jammed,
    /// An asset brought the target in from the outside pool. The detail says at which station.
    Create,
    /// It took the target out again, or its node fell silent or restarted.
    Remove,
}

impl EventKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Fire,
        Self::Hit,
        Self::Miss,
        Self::Kill,
        Self::MobilityKill,
        Self::FirepowerKill,
        Self::Detect,
        Self::Report,
        Self::Signal,
        Self::CallForFire,
        Self::Unanswered,
        Self::Smoke,
        Self::Mine,
        Self::Void,
        Self::Gap,
        Self::Silent,
        Self::Return,
        Self::Order,
        Self::Arrive,
        Self::Revive,
        Self::Pause,
        Self::Resume,
        Self::End,
        Self::Trigger,
        Self::Pass,
        Self::Fail,
        Self::Take,
        Self::Release,
        Self::Bookmark,
        Self::Up,
        Self::Down,
        Self::Failed,
        Self::Warning,
        Self::Command,
        Self::Mount,
        Self::Dismount,
        Self::SmokeShell,
        Self::Flare,
        Self::Adjust,
        Self::Obstacle,
        Self::Lane,
        Self::Jammed,
        Self::Create,
        Self::Remove,
    ];

    /// The word for it in exports and reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fire => "fire",
            Self::Hit => "hit",
            Self::Miss => "miss",
            Self::Kill => "kill",
            Self::MobilityKill => "mobility_kill",
            Self::FirepowerKill => "firepower_kill",
            Self::Detect => "detect",
            Self::Report => "report",
            Self::Signal => "signal",
            Self::CallForFire => "call_for_fire",
            Self::Unanswered => "unanswered",
            Self::Smoke => "smoke",
            Self::Mine => "mine",
            Self::Void => "void",
            Self::Gap => "gap",
            Self::Silent => "silent",
            Self::Return => "return",
            Self::Order => "order",
            Self::Arrive => "arrive",
            Self::Revive => "revive",
            Self::Pause => "pause",
            Self::Resume => "resume",
            Self::End => "end",
            Self::Trigger => "trigger",
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Take => "take",
            Self::Release => "release",
            Self::Bookmark => "bookmark",
            Self::Up => "up",
            Self::Down => "down",
            Self::Failed => "failed",
            Self::Warning => "warning",
            Self::Command => "command",
            Self::Mount => "mount",
            Self::Dismount => "dismount",
            Self::SmokeShell => "smoke_shell",
            Self::Flare => "flare",
            Self::Adjust => "adjust",
            Self::Obstacle => "obstacle",
            Self::Lane => "lane",
            Self::Jammed => "jammed",
            Self::Create => "create",
            Self::Remove => "remove",
        }
    }

    /// Whether a crew is shown this from the presented world, before it has settled.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) const fn is_shown_at_once(self) -> bool {
        matches!(
            self,
            Self::Fire
                | Self::Hit
                | Self::Miss
                | Self::Smoke
                | Self::SmokeShell
                | Self::Flare
                | Self::Mine
                | Self::Kill
                | Self::MobilityKill
                | Self::FirepowerKill
                | Self::Pause
                | Self::Resume
                | Self::End
        )
    }
}

/// One thing that happened in a world.
///
/// Its serde form leaves out `detail`, `why`, the order and the place, and so does `==`, so that an event equals
/// what is read back.
#[derive(Clone, Copy, Debug, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Event {
    /// When it happened.
    pub tick: Tick,
    /// What happened.
    pub kind: EventKind,
    /// Who did it, unless it was the exercise itself or a station with no vehicle.
    pub source: Option<EntityId>,
    /// To whom.
    pub target: Option<EntityId>,
    /// The numbers in `detail`, without their meaning: a shot and an order can have the same cause.
    /// A station is the high byte, and its count or the system the low one.
    pub cause: u16,
    /// For [`EventKind::Fire`], the number of the source's weapon. Otherwise 0.
    pub weapon: u8,
    /// Which shot, order, trigger or other thing it comes of.
    #[serde(skip)]
    pub detail: EventDetail,
    /// Why it came to nothing, if it did.
    #[serde(skip)]
    pub why: Option<Failure>,
    #[serde(skip)]
    pub(crate) subject: Subject,
}

/// What else an event is about. No event has both, and a node queues hundreds, so they share their room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum Subject {
    #[default]
    Nothing,
    Order(Order),
    Point(Point),
}

impl Event {
    pub(crate) fn new(
        tick: Tick,
        kind: EventKind,
        source: Option<EntityId>,
        target: Option<EntityId>,
        detail: EventDetail,
    ) -> Self {
        Self {
            tick,
            kind,
            source,
            target,
            cause: detail.cause(),
            weapon: 0,
            detail,
            why: None,
            subject: Subject::Nothing,
        }
    }

    /// The order that an [`EventKind::Order`] or an [`EventKind::Void`] tells of.
    pub fn order(&self) -> Option<Order> {
        match self.subject {
            Subject::Order(order) => Some(order),
            _ => None,
        }
    }

    /// Where a round fell or struck, where fire was called for, or where an obstacle, a lane or a new entity is:
    /// the point of the map, and the height above its ground. Other events happen where their
    /// platforms are. An event that is withdrawn has lost its place.
    pub fn place(&self) -> Option<(Vec2, Meters)> {
        match self.subject {
            Subject::Point(point) => Some(point.point()),
            _ => None,
        }
    }

    /// The same event, about an order.
    pub(crate) fn of_order(self, order: Order) -> Self {
        let subject = Subject::Order(order);
        Self { subject, ..self }
    }

    /// The same event, at a point that is so high above its ground.
    pub(crate) fn at(self, point: (Vec2, Meters)) -> Self {
        let subject = Subject::Point(Point::new(point));
        Self { subject, ..self }
    }

    /// The same event, at a point on the ground.
    pub(crate) fn on(self, place: Vec2) -> Self {
        self.at((place, Meters::ZERO))
    }

    /// The same event, with the reason why it came to nothing.
    pub(crate) fn because(self, why: Failure) -> Self {
        let why = Some(why);
        Self { why, ..self }
    }

    /// Whether `other` is this same event, perhaps at another tick or in another world.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        (self.kind, self.source, self.target, self.detail)
            == (other.kind, other.source, other.target, other.detail)
    }
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        let stored = |it: &Self| (it.tick, it.kind, it.source, it.target, it.cause, it.weapon);
        stored(self) == stored(other)
    }
}
