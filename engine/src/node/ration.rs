//! The share of a node's slots that the motion of outside entities may take.
//!
//! Another simulator can bring more motion than a slow radio carries. Its entities then jump
//! further between poses, and the node's own vehicle, its shots and its repairs keep their room.

use crate::image::Channel;
use crate::model::{TICKS_PER_SECOND, Tick};

const TICK_MS: u32 = 1000 / TICKS_PER_SECOND;
/// A pose with its stamp takes about this much, and a lay less.
const RECORD_BYTES: u32 = 14;

pub struct Ration {
    /// Of the bytes of the node's frames, from 1 to 100.
    pub percent: u8,
    /// The time of the run until which what has been sent uses the share up.
    spent_until_ms: u32,
}

impl Default for Ration {
    fn default() -> Self {
        Self {
            percent: 50,
            spent_until_ms: 0,
        }
    }
}

impl Ration {
    pub fn begin(&mut self) {
        self.spent_until_ms = 0;
    }

    /// Whether a record may be issued at `stamp`.
    pub fn allows(&self, stamp: Tick) -> bool {
        self.spent_until_ms < (stamp.0 + 1) * TICK_MS
    }

    /// Counts a record. With no radio there is nothing to share.
    pub fn spend(&mut self, stamp: Tick, channel: Option<&Channel>) {
        let cost_ms = channel.map_or(0, |it| {
            let share = u32::from(it.frame_bytes) * u32::from(self.percent);
            (it.cycle_us / 1000 * RECORD_BYTES * 100).div_ceil(share.max(1))
        });
        self.spent_until_ms = (self.spent_until_ms.max(stamp.0 * TICK_MS)).saturating_add(cost_ms);
    }
}
