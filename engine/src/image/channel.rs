//! The radio's slots, as the compiler laid them out.

use serde::{Deserialize, Serialize};

/// How nodes share the radio. A cycle has one slot for each station and one for the leader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Channel {
    /// Bits a second while the transmitter is keyed.
    pub rate_bit_s: u32,
    /// From keying the transmitter to the first bit.
    pub key_up_us: u32,
    /// From the last bit to the receiver's having the frame.
    pub latency_us: u32,
    /// Spare time in each slot, for clocks that differ.
    pub guard_us: u32,
    /// The longest frame, with its tag.
    pub frame_bytes: u16,
    /// What the radio sends with each frame besides, such as a serial line's framing.
    pub framing_bytes: u8,
    /// From the start of one slot to the start of the next.
    pub slot_us: u32,
    /// From the start of one cycle to the next. What the slots leave over is for other users.
    pub cycle_us: u32,
    /// Whether the radio has its own medium access, so that slots only pace the sending.
    pub paced: bool,
}

impl Channel {
    /// No frame is longer than this.
    pub const MAX_FRAME_BYTES: usize = 255;

    /// The shortest frame limit that holds a hello with a start, and a seal with a few records of
    /// each of this many stations.
    pub const fn min_frame_bytes(station_count: u8) -> u16 {
        let hello = 32 + (station_count as u16).div_ceil(7);
        let seal = 27 + (station_count as u16 * 3).div_ceil(7);
        if hello > seal { hello } else { seal }
    }

    /// How long a frame of `bytes` keeps the channel busy.
    pub fn airtime_us(&self, bytes: usize) -> u32 {
        let sent_bytes = bytes as u64 + u64::from(self.framing_bytes);
        let bits_us = (sent_bytes * 8_000_000).div_ceil(self.rate_bit_s.max(1).into());
        u32::try_from(bits_us + u64::from(self.key_up_us)).unwrap_or(u32::MAX)
    }

    /// Whether `station_count` stations can take turns on it.
    pub fn is_valid(&self, station_count: u8) -> bool {
        let frame_bytes = usize::from(self.frame_bytes);
        let slot_us = u64::from(self.slot_us);
        self.rate_bit_s > 0
            && self.frame_bytes >= Self::min_frame_bytes(station_count)
            && frame_bytes <= Self::MAX_FRAME_BYTES
            && u64::from(self.airtime_us(frame_bytes)) + u64::from(self.guard_us) <= slot_us
            && slot_us * (u64::from(station_count) + 1) <= u64::from(self.cycle_us)
            && (50_000..=600_000_000).contains(&self.cycle_us)
            && self.latency_us <= 5_000_000
    }
}
