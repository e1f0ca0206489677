//! What a technician's computer and a node say to each other between runs.

use serde::{Deserialize, Serialize};

/// Who a node is. It is told to anyone who asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity<'a> {
    /// Its station's name.
    pub name: &'a str,
    /// Its image's, unless it cannot run that.
    pub fingerprint: Option<u64>,
    /// Its key's public id.
    pub key_id: u16,
    /// What the next proof must answer.
    pub challenge: u64,
    /// A board takes an image without its sources, and streams its recording. A computer sends a file.
    pub is_board: bool,
}

/// The steps of giving a node a new exercise. Any of them may be repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Load<'a> {
    /// An image follows.
    Begin {
        /// The node's name in it.
        name: &'a str,
        /// Its length.
        length: u32,
        /// That the sender has the key.
        proof: u64,
    },
    /// The next part of it.
    Piece {
        /// Where in the image these go.
        offset: u32,
        /// The bytes.
        bytes: &'a [u8],
    },
    /// The node is to keep it, and run it.
    Commit {
        /// That this very image is from one who has the key.
        proof: u64,
    },
}

/// Why a node does not take an exercise, or give its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[allow(missing_docs)]
pub enum ServiceError {
    #[error("it has another key, or what it was sent was changed on the way")]
    Proof,
    #[error("it is in a run")]
    RunOn,
    #[error("it has no means to do that")]
    Unable,
    #[error("it lost its place in the transfer")]
    OutOfOrder,
    #[error("it has no room for this exercise beside its last")]
    NoRoom,
    #[error("it cannot write its flash or its disk")]
    Storage,
    #[error(
        "it cannot open the image, so it is probably of another release, or lacks an extension"
    )]
    Image,
    #[error("the image has no station of its name")]
    Name,
    #[error("the image needs more memory than it has")]
    Memory,
    #[error("the line to its modem is too slow for the image's radio")]
    Baud,
    #[error("it has no recording")]
    NoRecording,
    #[error("the options that it was started with do not suit the image: its log says why")]
    Options,
}

/// Part of a computer's recording. The parts come in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FilePiece<'a> {
    /// The whole file's length.
    pub length: u64,
    /// Where in it these bytes go.
    pub offset: u64,
    /// The bytes.
    pub bytes: &'a [u8],
}

/// How well a vehicle knows where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Navigation {
    Fix,
    Coasting,
    Lost,
}

/// What a board knows of its own vehicle. The angles are as the sensors read them, with no boresight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Readings {
    pub navigation: Navigation,
    /// Whether its clock is its own receiver's.
    pub has_time: bool,
    pub is_off_map: bool,
    pub heading: Option<u16>,
    pub pitch_and_roll: Option<[u16; 2]>,
    pub turret: Option<u16>,
    pub gun: Option<u16>,
}
