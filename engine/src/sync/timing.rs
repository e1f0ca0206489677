//! The protocol's waits, which all follow from the channel's cycle.

use crate::image::Channel;
use crate::model::Tick;

const TICK_US: u32 = 100_000;

/// Waits, in ticks.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// Every station has a slot in this time, and its frame has arrived.
    pub cycle: u32,
    /// Between seals: the whole number of cycles nearest to 5 s.
    pub interval: u32,
    /// How far in the past a seal ends, so that the records up to it have had their slots.
    pub margin: u32,
}

impl Timing {
    /// The waits on this channel, or with no radio.
    pub fn of(channel: Option<Channel>) -> Self {
        let Some(channel) = channel else {
            return Self {
                cycle: 1,
                interval: 10,
                margin: 1,
            };
        };
        let cycles = ((50 * TICK_US + channel.cycle_us / 2) / channel.cycle_us).max(1);
        // Shuffling moves a slot by up to four places.
        let longest_wait_us = channel.cycle_us + 4 * channel.slot_us + channel.latency_us;
        Self {
            cycle: (channel.cycle_us + channel.latency_us).div_ceil(TICK_US),
            interval: (cycles * channel.cycle_us).div_ceil(TICK_US),
            margin: longest_wait_us.div_ceil(TICK_US) + 2,
        }
    }

    /// With no commit for this long, a node starts to ask and to relay.
    pub fn overdue(&self) -> u32 {
        self.interval + self.cycle.max(10)
    }

    /// With no commit for this long, a keeper gives up on its leader.
    pub fn patience(&self) -> u32 {
        2 * self.overdue()
    }
}

/// When a request may next be sent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Retry {
    at: Tick,
    /// Requests sent since the last progress.
    pub tries: u8,
}

impl Retry {
    pub fn is_due(&self, now: Tick) -> bool {
        now >= self.at
    }

    /// Whether plain answers have failed so often that holders should not rely on each other's.
    pub fn is_urgent(&self) -> bool {
        self.tries >= 3
    }

    /// Notes a request, and waits for about `cycles` of the node's slots before the next.
    pub fn sent(&mut self, now: Tick, timing: &Timing, cycles: u32) {
        self.tries = self.tries.saturating_add(1);
        self.at = now + (timing.cycle * cycles - timing.cycle / 2);
    }

    /// Another node asked for the same, so its answer gets a chance first.
    pub fn overheard(&mut self, now: Tick, timing: &Timing) {
        // Only the first try is put off, or two nodes that hear different holders could starve.
        if self.tries == 0 {
            self.sent(now, timing, 1);
        }
    }
}
