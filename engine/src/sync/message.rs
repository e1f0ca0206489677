//! What nodes tell each other.
//!
//! Records, proposals, commits, votes and digests are statements that stay true, so any node may
//! repeat them at any time. The others speak for the sender of their frame.

use core::ops::Range;

use super::glimpse::Glimpse;
use super::seal::{Join, Seal};
use crate::model::{MAX_STATIONS, Record, StationId, Tick};

/// The most stations whose records one row of parity covers.
pub const GROUP_SIZE: usize = 16;
pub const MAX_GROUPS: usize = MAX_STATIONS / GROUP_SIZE;

/// The turn on the channel in which a frame is sent.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// Whose it is.
    pub sender: StationId,
    /// The tick in which it starts.
    pub tick: Tick,
    /// The low bits of a count of slots, of which each cycle has one for each station and the leader's.
    pub slot: u32,
    /// Whether it is the leader's slot.
    pub is_leaders: bool,
    /// How many slots after it this node's own next one comes.
    pub slots_to_own: u32,
}

impl Turn {
    /// The latest stamp that its frame can carry.
    pub fn horizon(&self) -> Tick {
        self.tick + 1
    }
}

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

/// Rows of parity over some of the records that follow a committed seal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parity<'a> {
    /// That seal.
    pub after: u32,
    /// Which group of stations.
    pub group: u8,
    /// How many records of each station of the group they cover.
    pub counts: [u8; GROUP_SIZE],
    /// The bytes in a row, at least 1.
    pub width: u8,
    /// One or more rows, end to end.
    pub rows: &'a [u8],
}

/// A run of bytes that nodes send in pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blob {
    /// The log.
    Log,
    /// The checkpoint whose checksum ends in these bits.
    Checkpoint(u8),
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
        Blob::Checkpoint(self.checksum as u8)
    }

    /// Whether a node whose log ends at `offset` has clearly less to fetch by way of it.
    pub(super) fn is_shortcut_from(&self, offset: u32) -> bool {
        self.offset.saturating_sub(offset) > self.length.saturating_add(self.length / 4)
    }
}

/// Something that a node lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Need {
    /// More parity, over the records of a seal or, if it is not committed, over all that are unsealed.
    Parity {
        /// The seal. The asker has the one before.
        seal: u32,
        /// The group of stations.
        group: u8,
        /// How many rows.
        rows: u8,
    },
    /// This seal, if it has been committed. The asker has the one before.
    Seal(u32),
    /// These bytes.
    Bytes(Blob, Range<u32>),
    /// These records of this station.
    Records(StationId, Range<u32>),
    /// An offer.
    Checkpoint,
    /// The records of the proposal of this seal, as its proposer has them: the asker's differ.
    Proposed(u32),
    /// Whatever the asker, a keeper that has restarted, was last heard to vote or propose.
    Reminder,
}

/// How a request has fared so far, which decides how many holders answer it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// It is new. The holders with the next few slots answer.
    First,
    /// It has been made before. Any holder answers, unless it overhears another.
    Repeated,
    /// It has often been made in vain. Some holders answer whatever they overhear.
    Urgent,
}

/// One message of a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message<'a> {
    /// A record and its number.
    Record(u32, Record),
    /// The record after the last one in this frame exists, and waits for room.
    More(StationId, u32),
    /// Parity over records.
    Parity(Parity<'a>),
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
    Need(Need, Urgency),
    /// Bytes of a blob, from an offset on.
    Piece(Blob, u32, &'a [u8]),
    /// An answer to a node that the log cannot serve.
    Offer(Offer),
    /// Where the sender's vehicle is, while it cannot number records.
    Glimpse(Glimpse),
    /// The sender is in this run. The number tells it from another computer that uses its name.
    Here(u16),
}

impl Message<'_> {
    /// Whether a run could have counted this far by `now`. That keeps views, which only rise, far
    /// from their end.
    pub(super) fn is_possible_by(&self, now: Tick) -> bool {
        // There is at most one seal and one view a tick. The slack covers clocks that differ.
        let most = (now + 100).0;
        match self {
            Self::Proposal(view, seal) => seal.number.max(*view) <= most,
            Self::Vote(vote) => vote.number.max(vote.view) <= most,
            Self::Commit(Seal { number, .. })
            | Self::Offer(Offer { number, .. })
            | Self::Parity(Parity { after: number, .. })
            | Self::Need(Need::Seal(number) | Need::Parity { seal: number, .. }, _) => {
                *number <= most
            }
            _ => true,
        }
    }
}

/// Stations are dealt into this many groups in turn, so that a fade falls on all groups alike.
pub const fn group_count(station_count: u8) -> u8 {
    station_count.div_ceil(GROUP_SIZE as u8)
}

/// The stations of a group, in order.
pub fn group_members(group: u8, station_count: u8) -> impl Iterator<Item = StationId> + Clone {
    let step = group_count(station_count).max(1).into();
    (group..station_count).step_by(step).map(StationId)
}
