//! What a board tells.

use serde::{Deserialize, Serialize};
use spm_engine::{self as engine, asset};

use super::{Dispatch, FilePiece, Identity, Place, Readings, ServiceError, Start, Stimulus, Why};

/// What a board tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tell<'a> {
    /// It has just started, and has forgotten what it was asked.
    Booted,
    /// The outcome of the ask whose frame had this count.
    Reply(u8, Result<(), Refused>),
    /// Something for the asset.
    Stimulus(Stimulus),
    /// How the node is doing.
    Status(Status),
    /// The stream is of this node and run. What is stored follows, from the oldest.
    Stream {
        /// The image's.
        fingerprint: u64,
        /// The node's.
        station: Option<u8>,
        /// The run's, if it is in one.
        start: Option<Start>,
    },
    /// Streamed: part of a stored seal or checkpoint.
    Piece(#[serde(borrow)] Piece<'a>),
    /// Streamed: the settled world is at a seal. It may come before that seal's pieces.
    Digest(Digest),
    /// Streamed: a dispatch that is neither an event nor a start, after its tick.
    Notice(u32, Dispatch),
    /// For the asset: it follows a confirmed event that came to nothing.
    Why(Why),
    /// What it knows of its vehicle.
    Readings(Readings),
    /// Who it is.
    Identity(#[serde(borrow)] Identity<'a>),
    /// Part of a computer's recording.
    File(#[serde(borrow)] FilePiece<'a>),
    /// For the asset: it follows an event that has a place, and an aircraft's pose or state.
    Place(Place),
}

/// Why an ask had no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refused {
    /// The frame was whole, but of another version or with a message that the board lacks.
    Unknown,
    /// A request came before a declaration.
    NotDeclared,
    /// The start does not suit the image, or is not later than the node's last run.
    Start,
    /// The node declined the declaration, request or order.
    Declined(Declined),
    /// It does not take the exercise, or give its recording.
    Service(ServiceError),
}

impl From<asset::Declined> for Refused {
    fn from(declined: asset::Declined) -> Self {
        use asset::Declined as Engine;
        Self::Declined(match declined {
            Engine::Version => Declined::Version,
            Engine::OutOfMemory => Declined::OutOfMemory,
            Engine::NoSuchThing => Declined::NoSuchThing,
            Engine::NotAllowed => Declined::NotAllowed,
            Engine::Held => Declined::Held,
            Engine::NotTaken => Declined::NotTaken,
            Engine::Undeclared => Declined::Undeclared,
            Engine::TooMany => Declined::TooMany,
            Engine::NotInView => Declined::NotInView,
            Engine::Refused(why) => {
                Refusal::of(why).map_or(Declined::NotAllowed, Declined::Refused)
            }
            _ => Declined::NotAllowed,
        })
    }
}

/// The port's form of [`asset::Declined`], which says what each variant means.
///
/// A client waits for its reply, so it must be able to read every one. Any reason that the engine
/// gains is therefore sent as `NotAllowed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Declined {
    Version,
    OutOfMemory,
    NoSuchThing,
    NotAllowed,
    Held,
    NotTaken,
    Undeclared,
    TooMany,
    NotInView,
    Refused(Refusal),
}

enum_named_as!(
    engine::Refusal,
    /// The port's form of [`engine::Refusal`].
    Refusal { NotRunning, NotJoined, BacklogFull, Held }
);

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
    pub run: u32,
    /// The seal's number.
    pub seal: u32,
    /// Its tick.
    pub tick: u32,
    /// The world's digest.
    pub digest: u64,
    /// The latest seal at which the node's digest was the certified one.
    pub certified_seal: u32,
}

/// The node's [`engine::Status`] as far as it goes on the wire, with its last digest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Status {
    pub fingerprint: u64,
    pub station: Option<u8>,
    pub start: Option<Start>,
    pub gps_us: Option<u64>,
    pub heard: u64,
    pub is_level: bool,
    pub is_joined: bool,
    pub leads: bool,
    pub has_ended: bool,
    pub backlog: u32,
    pub digest: Option<Digest>,
}
