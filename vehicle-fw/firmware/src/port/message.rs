//! What passes on the asset port. Later releases only add variants at the end.
//!
//! A frame is the version (1), the sender's count of frames (1), the message in `postcard`, and
//! the low 4 bytes of the XXH64 of all those, little-endian. It goes in COBS between two zeros.

use serde::{Deserialize, Serialize};
use spm_engine::asset::{Declaration, Declined, Request, Stimulus};
use spm_engine::{Dispatch, MAX_FRAME_BYTES, Order, RunId, Start, StationId, StationSet, Tick};
use xxhash_rust::xxh64::xxh64;

use crate::radio::framed_bytes;

/// The version of the frames.
pub const VERSION: u8 = 1;
/// Room for any frame as it goes on the line.
pub type Framed = [u8; framed_bytes(MAX_FRAME_BYTES)];

/// What a board is asked. Each gets one [`Tell::Reply`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ask {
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
    /// Asks for a [`Tell::Status`], which comes before the reply.
    Status,
    /// Streams the recording, from the oldest that is stored, or stops it.
    Stream(bool),
}

/// What a board tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Tell<'a> {
    /// It has just started, and has forgotten what it was asked.
    Booted,
    /// The outcome of the ask whose frame had this count.
    Reply(u8, Result<(), Refused>),
    /// Something for the asset.
    Stimulus(Stimulus),
    /// How the node is doing.
    Status(Standing),
    /// The stream is of this node and run. What is stored follows, from the oldest.
    Stream {
        /// The image's.
        fingerprint: u64,
        /// The node's.
        station: Option<StationId>,
        /// The run's, if it is in one.
        start: Option<Start>,
    },
    /// Streamed: part of a stored seal or checkpoint.
    Piece(#[serde(borrow)] Piece<'a>),
    /// Streamed: the settled world is at a seal. It may come before that seal's pieces.
    Digest(Digest),
    /// Streamed: a dispatch that is neither an event nor a start, with its tick.
    Notice(Tick, Dispatch),
}

/// Why an ask had no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Refused {
    /// The frame was whole, but of another version or with a message that the board lacks.
    Unknown,
    /// A request came before a declaration.
    NotDeclared,
    /// The start does not suit the image, or is not later than the node's last run.
    Start,
    /// The node declined the declaration, request or order.
    Declined(Declined),
}

/// Part of an entry of the store. An entry's pieces come in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece<'a> {
    /// Whether the entry is a checkpoint rather than a seal.
    pub is_checkpoint: bool,
    /// The seal's number.
    pub seal: u32,
    /// The entry's length.
    pub length: u32,
    /// Where in it these bytes go.
    pub offset: u32,
    /// The bytes.
    pub bytes: &'a [u8],
}

/// The settled world at a seal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest {
    /// The run.
    pub run: RunId,
    /// The seal's number.
    pub seal: u32,
    /// Its tick.
    pub tick: Tick,
    /// The world's digest.
    pub digest: u64,
    /// The latest seal at which the node's digest was the certified one.
    pub certified_seal: u32,
}

/// The node's [`Status`](spm_engine::Status) as far as it goes on the wire, with its last digest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Standing {
    pub fingerprint: u64,
    pub station: Option<StationId>,
    pub start: Option<Start>,
    pub gps_us: Option<u64>,
    pub heard: StationSet,
    pub is_level: bool,
    pub is_joined: bool,
    pub leads: bool,
    pub has_ended: bool,
    pub backlog: u32,
    pub digest: Option<Digest>,
}

/// Frames a message for the line, and gives its length there.
pub fn frame(count: u8, message: &impl Serialize, framed: &mut Framed) -> Option<usize> {
    let mut plain = [0; MAX_FRAME_BYTES];
    (plain[0], plain[1]) = (VERSION, count);
    let room = &mut plain[2..MAX_FRAME_BYTES - 4];
    let end = 2 + postcard::to_slice(message, room).ok()?.len();
    let checksum = checksum(&plain[..end]);
    plain[end..][..4].copy_from_slice(&checksum);
    Some(cobs::encode_including_sentinels(&plain[..end + 4], framed))
}

/// The count of a whole frame from a [`Deframer`](crate::radio::Deframer), and its message unless
/// that is of a later release.
pub fn open<'a, T: Deserialize<'a>>(frame: &'a [u8]) -> Option<(u8, Option<T>)> {
    let (body, sent) = frame.split_last_chunk()?;
    let (&[version, count], message) = body.split_first_chunk()?;
    let read = || postcard::from_bytes(message).ok();
    (checksum(body) == *sent).then(|| (count, read().filter(|_| version == VERSION)))
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    (xxh64(bytes, 0) as u32).to_le_bytes()
}
