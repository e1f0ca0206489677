//! Events, numbered for C. The engine's own order may change; these numbers may not.

use spm_engine::{EntityId, Event, EventKind};

use crate::image::SPM_NO_ID;

/// What happened.
#[derive(Clone, Copy, Default)]
#[repr(u32)]
pub enum SpmEventKind {
    /// No event, or one that this header has no name for.
    #[default]
    Other = 0,
    /// The source fired, at the target if there is one.
    Fire = 1,
    /// The source's round struck the target.
    Hit = 2,
    /// The source's round struck nothing.
    Miss = 3,
    /// The source destroyed the target.
    Kill = 4,
    /// The source left the target unable to move.
    MobilityKill = 5,
    /// The source left the target unable to fire.
    FirepowerKill = 6,
    /// The source's own sensors found the target.
    Detect = 7,
    /// The source sent a spot report about the target.
    Report = 8,
    /// The source sent an order word.
    Signal = 9,
    /// The source called for indirect fire.
    CallForFire = 10,
    /// Nobody heard the source's message, or no gun could answer its call.
    Unanswered = 11,
    /// The source laid a smoke screen.
    Smoke = 12,
    /// The target struck a mine.
    Mine = 13,
    /// A shot or an order of the source has no effect: it came too late, or was not allowed.
    Void = 14,
    /// The source's node joined or restarted. What it had issued but not had sealed is lost.
    Gap = 15,
    /// Nothing has come from the source's node for too long, so its clone no longer follows it.
    Silent = 16,
    /// The source's node is back, and its clone follows it again.
    Return = 17,
    /// An order was carried out. The source is the vehicle whose crew gave it, if any.
    Order = 18,
    /// The reserve that the target leads has appeared.
    Arrive = 19,
    /// The target was repaired and rearmed.
    Revive = 20,
    /// The battle clock stopped.
    Pause = 21,
    /// It went on.
    Resume = 22,
    /// An order ended the exercise.
    End = 23,
    /// A trigger fired. The cause is its number.
    Trigger = 24,
    /// A training objective was passed. The cause is its number.
    Pass = 25,
    /// One was failed.
    Fail = 26,
    /// An asset took a system of the target.
    Take = 27,
    /// It handed that back.
    Release = 28,
    /// An instructor marked this moment.
    Bookmark = 29,
    /// The target came up on a range.
    Up = 30,
    /// It went down.
    Down = 31,
    /// An action of the source came to nothing. The dispatch's `why` has the cause.
    Failed = 32,
    /// The source warned those on its nets of a minefield or a ditch.
    Warning = 33,
    /// The source's crew commanded the unit whose first member is the target.
    Command = 34,
    /// The source, a team, got into the target.
    Mount = 35,
    /// It got out.
    Dismount = 36,
    /// A smoke shell of the source fell.
    SmokeShell = 37,
    /// An illuminating shell of the source burst.
    Flare = 38,
    /// The source saw a ranging round of the target fall, and corrected the aim.
    Adjust = 39,
    /// The source saw a minefield or a ditch that was new to it.
    Obstacle = 40,
    /// The source opened a lane through one.
    Lane = 41,
    /// The source jammed the link by which the target is flown.
    Jammed = 42,
    /// An asset brought the target in from the outside pool.
    Create = 43,
    /// It took the target out again, or its node fell silent or restarted.
    Remove = 44,
}

impl From<EventKind> for SpmEventKind {
    fn from(kind: EventKind) -> Self {
        match kind {
            EventKind::Fire => Self::Fire,
            EventKind::Hit => Self::Hit,
            EventKind::Miss => Self::Miss,
            EventKind::Kill => Self::Kill,
            EventKind::MobilityKill => Self::MobilityKill,
            EventKind::FirepowerKill => Self::FirepowerKill,
            EventKind::Detect => Self::Detect,
            EventKind::Report => Self::Report,
            EventKind::Signal => Self::Signal,
            EventKind::CallForFire => Self::CallForFire,
            EventKind::Unanswered => Self::Unanswered,
            EventKind::Smoke => Self::Smoke,
            EventKind::Mine => Self::Mine,
            EventKind::Void => Self::Void,
            EventKind::Gap => Self::Gap,
            EventKind::Silent => Self::Silent,
            EventKind::Return => Self::Return,
            EventKind::Order => Self::Order,
            EventKind::Arrive => Self::Arrive,
            EventKind::Revive => Self::Revive,
            EventKind::Pause => Self::Pause,
            EventKind::Resume => Self::Resume,
            EventKind::End => Self::End,
            EventKind::Trigger => Self::Trigger,
            EventKind::Pass => Self::Pass,
            EventKind::Fail => Self::Fail,
            EventKind::Take => Self::Take,
            EventKind::Release => Self::Release,
            EventKind::Bookmark => Self::Bookmark,
            EventKind::Up => Self::Up,
            EventKind::Down => Self::Down,
            EventKind::Failed => Self::Failed,
            EventKind::Warning => Self::Warning,
            EventKind::Command => Self::Command,
            EventKind::Mount => Self::Mount,
            EventKind::Dismount => Self::Dismount,
            EventKind::SmokeShell => Self::SmokeShell,
            EventKind::Flare => Self::Flare,
            EventKind::Adjust => Self::Adjust,
            EventKind::Obstacle => Self::Obstacle,
            EventKind::Lane => Self::Lane,
            EventKind::Jammed => Self::Jammed,
            EventKind::Create => Self::Create,
            EventKind::Remove => Self::Remove,
            _ => Self::Other,
        }
    }
}

/// One thing that happened in a world.
#[derive(Default)]
#[repr(C)]
pub struct SpmEvent {
    pub kind: SpmEventKind,
    pub tick: u32,
    /// Who did it, or `SPM_NO_ID`.
    pub source: u16,
    /// To whom, or `SPM_NO_ID`.
    pub target: u16,
    /// Tells like events apart. For a round and its effects it is the source's count of shots.
    pub cause: u16,
}

impl From<Event> for SpmEvent {
    fn from(event: Event) -> Self {
        let id = |entity: Option<EntityId>| entity.map_or(SPM_NO_ID, |it| it.0);
        Self {
            kind: event.kind.into(),
            tick: event.tick.0,
            source: id(event.source),
            target: id(event.target),
            cause: event.cause,
        }
    }
}
