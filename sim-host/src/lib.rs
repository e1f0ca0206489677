//! The insides of the `spm` command. They are public only for its tests, and change without notice.
//! Programs use `spm-engine`.

#![doc(hidden)]

pub mod bench;
pub mod commands;
pub mod compile;
pub mod convert;
pub mod crew;
pub mod dis;
pub mod drive;
pub mod elevation;
pub mod export;
pub mod fit;
pub mod gunnery;
pub mod harness;
pub mod live;
pub mod order;
pub mod output;
pub mod owned;
pub mod page;
pub mod places;
pub mod recording;
pub mod repeat;
pub mod replay;
pub mod review;
pub mod self_test;
pub mod soak;
pub mod station;
pub mod text;
pub mod verify;
pub mod yardstick;

/// The key of every run in the harness, whose frames never reach a radio.
pub const HARNESS_KEY: spm_engine::Key = spm_engine::Key::new(HARNESS_KEY_BYTES);
const HARNESS_KEY_BYTES: [u8; 16] = *b"spm harness only";
