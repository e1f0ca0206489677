//! What stands in for the exercise key and the date in a run in simulated time.

use spm_engine::{Key, RunId};

/// The key of every run in the harness, whose frames never reach a radio.
pub const HARNESS_KEY: Key = Key::new(HARNESS_KEY_BYTES);
/// The same, for an emulated board's flash.
pub const HARNESS_KEY_BYTES: [u8; 16] = *b"spm harness only";
/// The id of every such run. Any GPS second would do. A fixed one makes runs repeat to the bit.
pub const RUN: RunId = RunId(1_400_000_000);
