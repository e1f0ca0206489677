//! What passes on a board's asset port. Its bytes are stable.
//!
//! A frame is the version (1), the sender's count of frames (1), an [`Ask`] or a [`Tell`] in
//! `postcard`, and the low 4 bytes of the XXH64 of all those, little-endian. It goes on the line as
//! [`framing`] says.
//!
//! No type here contains one of the engine's, so nothing that is done to the engine changes a byte.
//! What the engine gains is not sent until it has a variant here. That goes at the end of its enum,
//! and an older client passes over the frame. A struct never gains a field.
//!
//! | Quantity | Unit |
//! |---|---|
//! | a length; a place, as east and north | 4,096ths of a metre |
//! | a speed | 4,096ths of a metre a second |
//! | an angle | 65,536ths of a turn; a direction is clockwise from north |
//! | a tick | 100 ms |
//! | a set of stations | bit `n` is station `n` |

/// Defines an enum whose variants have the names of the engine's, in an order of its own.
macro_rules! enum_named_as {
    ($engine:ty, $(#[$doc:meta])* $name:ident { $($variant:ident),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[allow(missing_docs)]
        pub enum $name {
            $($variant),*
        }

        impl $name {
            /// The port's for the engine's, if it has one.
            pub fn of(engine: $engine) -> Option<Self> {
                #[allow(unreachable_patterns)]
                match engine {
                    $(<$engine>::$variant => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }

        impl From<$name> for $engine {
            fn from(port: $name) -> Self {
                match port {
                    $($name::$variant => Self::$variant),*
                }
            }
        }
    };
}

mod ask;
mod directive;
mod dispatch;
mod service;
mod sight;
mod start;
mod stimulus;
mod tell;
mod view;

use serde::{Deserialize, Serialize};
use spm_engine::MAX_FRAME_BYTES;
use xxhash_rust::xxh64::xxh64;

use crate::framing;
pub use crate::framing::Framed;
pub use ask::{Ask, Declaration, FullOrder, NumberedOrder, Order, Request, Shell, System};
pub use directive::{Directive, Formation};
pub use dispatch::{Dispatch, Event, EventKind, Failure, Mismatch, Why};
pub use service::{FilePiece, Identity, Load, Navigation, Readings, ServiceError};
pub use sight::{Class, Gaze, GunfireKind, ObstacleKind, Optics, Sight, Spot};
pub use start::{Keepers, Start};
pub use stimulus::{Place, Stimulus};
pub use tell::{Declined, Digest, Piece, Refusal, Refused, Status, Tell};
pub use view::{EntityView, Pose, Side};

/// The version of the frames.
pub const VERSION: u8 = 1;

/// Frames a message for the line, and gives its length there.
pub fn frame(count: u8, message: &impl Serialize, framed: &mut Framed) -> Option<usize> {
    let mut plain = [0; MAX_FRAME_BYTES];
    (plain[0], plain[1]) = (VERSION, count);
    let room = &mut plain[2..MAX_FRAME_BYTES - 4];
    let end = 2 + postcard::to_slice(message, room).ok()?.len();
    let checksum = checksum(&plain[..end]);
    plain[end..][..4].copy_from_slice(&checksum);
    framing::frame(&plain[..end + 4], framed)
}

/// The count of a whole frame from a [`Deframer`](framing::Deframer), and its message unless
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
