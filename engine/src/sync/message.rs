//! What nodes tell each other. Every message is a statement that stays true, so any node may
//! repeat any of them at any time.

use core::ops::Range;

use super::ledger::STREAM_GAP;
use super::seal::{Join, MAX_COUNT, Seal};
use crate::model::{Record, StationId, Tick};

/// A keeper's statement of where it stands. It is at once a commit, a vote and a promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vote {
    /// Which keeper: 0, 1 or 2.
    pub keeper: u8,
    /// It accepts no proposal from a lower view.
    pub view: u32,
    /// Its latest committed seal.
    pub number: u32,
    /// That seal's hash.
    pub hash: u32,
    /// The view and hash of its own proposal for the next seal, if it has made one.
    pub proposed: Option<(u32, u32)>,
}

/// A run of bytes that nodes send in pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blob {
    /// The log.
    Log,
    /// The checkpoint whose checksum ends in these bits.
    Checkpoint(u16),
}

/// A checkpoint that a node can send.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    /// The seal at which it was frozen.
    pub number: u32,
    /// Where the log goes on from it.
    pub offset: u32,
    /// Its length in bytes.
    pub length: u32,
    /// Its checksum.
    pub checksum: u32,
    /// Whether its holder has had a certified digest at that seal or since.
    pub is_certified: bool,
}

impl Offer {
    pub(super) fn blob(&self) -> Blob {
        Blob::Checkpoint(self.checksum as u16)
    }
}

/// Something that a node lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Need {
    /// These records of this station.
    Records(StationId, Range<u32>),
    /// This seal, if it has been committed. The asker has the one before.
    Seal(u32),
    /// These bytes.
    Bytes(Blob, Range<u32>),
    /// An offer.
    Checkpoint,
}

/// One message of a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message<'a> {
    /// A record and its number.
    Record(u32, Record),
    /// A seal that the leader of this view has stored and proposes.
    Proposal(u32, Seal),
    /// A committed seal.
    Commit(Seal),
    /// A keeper's standing.
    Vote(Vote),
    /// The low bits of the settled world's digest at a seal.
    Digest {
        /// The keeper that computed it, or `None` if a majority did.
        keeper: Option<u8>,
        /// The seal.
        number: u32,
        /// The bits.
        digest: u32,
    },
    /// A request for a new stream.
    Join(Join),
    /// A request for repair.
    Need {
        /// What is lacking.
        need: Need,
        /// Whether earlier requests went unanswered.
        is_urgent: bool,
    },
    /// Bytes of a blob, from an offset on.
    Piece(Blob, u32, &'a [u8]),
    /// An answer to a node that the log cannot serve.
    Offer(Offer),
}

impl Message<'_> {
    /// Whether a run could have counted this far by `now`. A number that one faulty computer has
    /// made up would otherwise have every node wait for it for ever.
    pub(super) fn is_possible_by(&self, now: Tick) -> bool {
        // There is at most one seal and one view a tick. The slack covers clocks that differ.
        let most = (now + 100).0;
        let is_record = |number: u32| number / (MAX_COUNT as u32 + STREAM_GAP) <= most;
        match self {
            Self::Record(number, _) => is_record(*number),
            Self::Proposal(view, seal) => seal.number.max(*view) <= most,
            Self::Vote(vote) => vote.number.max(vote.view) <= most,
            Self::Commit(Seal { number, .. })
            | Self::Digest { number, .. }
            | Self::Offer(Offer { number, .. })
            | Self::Need {
                need: Need::Seal(number),
                ..
            } => *number <= most,
            Self::Join(_) | Self::Need { .. } | Self::Piece(..) => true,
        }
    }
}
