//! What a node tells its owner.

use spm_engine::{Dispatch, Event, Mismatch};

use crate::event::SpmEvent;
use crate::failure::SpmFailure;
use crate::node::SpmNode;
use crate::place::SpmPoint;
use crate::pointer::{output, unique};
use crate::result::{run, SpmResult};

/// What a dispatch tells.
#[derive(Clone, Copy, Default)]
#[repr(u32)]
pub enum SpmDispatchKind {
    #[default]
    Other = 0,
    /// The node is now in the run `number`.
    Started = 1,
    /// `event` happened in the presented world. A confirmation or a withdrawal follows.
    Provisional = 2,
    /// `event` happened in the settled world, whether or not it was shown before.
    Confirmed = 3,
    /// `event` was shown, but history has turned out otherwise.
    Withdrawn = 4,
    /// This node's shot or order with the stamp `number` will never be sealed.
    Void = 5,
    /// A node that is not part of this exercise was heard, as station `number`: see `mismatch`.
    Stranger = 6,
    /// This node's settled world was wrong at seal `number`, and is being made anew.
    Faulty = 7,
    /// It has been found right again, at seal `number`.
    Healed = 8,
    /// Its world or history differs from a peer's at seal `number`, and no majority can decide.
    Disputed = 9,
    /// The last seal has been executed, at tick `number`.
    Ended = 10,
    /// `number` dispatches were lost here, because they were not polled in time.
    Overflow = 11,
    /// The exercise is paused or over, as far as this node has heard. Tell the crew at once.
    Stopped = 12,
    /// It goes on again.
    Resumed = 13,
    /// The checkpoint at seal `number` was too large to keep, so a restart needs the peers' help.
    NoCheckpoint = 14,
    /// This keeper's store lacks something that it once confirmed, so it counts as lost.
    StoreCutShort = 15,
}

/// What differs in a stranger.
#[derive(Clone, Copy, Default)]
#[repr(u32)]
pub enum SpmMismatch {
    #[default]
    Other = 0,
    Release = 1,
    Image = 2,
    Key = 3,
    /// It has this node's own station.
    Name = 4,
    Clock = 5,
    /// It was started separately for the same second.
    Start = 6,
}

/// Something that the crew or a log should know. Fields that its kind does not name are zero.
#[derive(Default)]
#[repr(C)]
pub struct SpmDispatch {
    pub kind: SpmDispatchKind,
    pub number: u32,
    pub event: SpmEvent,
    pub mismatch: SpmMismatch,
    /// Why `event` came to nothing, if it did.
    pub why: SpmFailure,
    /// With `has_place`: where a round of `event` fell or struck, where fire was called for, or where
    /// an obstacle or a lane is.
    pub place: SpmPoint,
    /// How high over the ground that is.
    pub altitude_mm: i32,
    pub has_place: bool,
    pub reserved: [u32; 1],
}

impl From<Mismatch> for SpmMismatch {
    fn from(mismatch: Mismatch) -> Self {
        match mismatch {
            Mismatch::Protocol(_) | Mismatch::Rules(_) => Self::Release,
            Mismatch::Image(_) => Self::Image,
            Mismatch::Key(_) => Self::Key,
            Mismatch::Name => Self::Name,
            Mismatch::Clock(_) => Self::Clock,
            Mismatch::Start => Self::Start,
            _ => Self::Other,
        }
    }
}

impl From<Dispatch> for SpmDispatch {
    fn from(dispatch: Dispatch) -> Self {
        use SpmDispatchKind as Kind;
        let numbered = |kind, number| Self {
            kind,
            number,
            ..Self::default()
        };
        let of_event = |kind, event: Event| {
            let (place, altitude) = event.place().unwrap_or_default();
            Self {
                kind,
                event: event.into(),
                why: event.why.map_or(SpmFailure::None, Into::into),
                place: place.into(),
                altitude_mm: altitude.to_milli(),
                has_place: event.place().is_some(),
                ..Self::default()
            }
        };
        match dispatch {
            Dispatch::Started(run) => numbered(Kind::Started, run.0),
            Dispatch::Provisional(event) => of_event(Kind::Provisional, event),
            Dispatch::Confirmed(event) => of_event(Kind::Confirmed, event),
            Dispatch::Withdrawn(event) => of_event(Kind::Withdrawn, event),
            Dispatch::Void(stamp) => numbered(Kind::Void, stamp.0),
            Dispatch::Stranger(station, mismatch) => Self {
                mismatch: mismatch.into(),
                ..numbered(Kind::Stranger, station.0.into())
            },
            Dispatch::Faulty(seal) => numbered(Kind::Faulty, seal),
            Dispatch::Healed(seal) => numbered(Kind::Healed, seal),
            Dispatch::Disputed(seal) => numbered(Kind::Disputed, seal),
            Dispatch::Ended(tick) => numbered(Kind::Ended, tick.0),
            Dispatch::Overflow(count) => numbered(Kind::Overflow, count),
            Dispatch::Stopped => numbered(Kind::Stopped, 0),
            Dispatch::Resumed => numbered(Kind::Resumed, 0),
            Dispatch::NoCheckpoint(seal) => numbered(Kind::NoCheckpoint, seal),
            Dispatch::StoreCutShort => numbered(Kind::StoreCutShort, 0),
            _ => Self::default(),
        }
    }
}

/// The next thing to tell, or `SPM_RESULT_NOTHING`.
#[no_mangle]
pub unsafe extern "C" fn spm_node_poll_dispatch(
    node: *mut SpmNode,
    dispatch: *mut SpmDispatch,
) -> SpmResult {
    run(|| {
        let (node, dispatch) = (&mut unique(node)?.0, output(dispatch)?);
        dispatch.write(node.poll_dispatch().ok_or(SpmResult::Nothing)?.into());
        Ok(())
    })
}
