//! The protocol's waits, which all follow from the channel's cycle.

use super::Urgency;
use super::message::group_count;
use crate::image::Exercise;
use crate::model::Tick;

const TICK_US: u32 = 100_000;
/// About the time between rounds of parity that nobody has asked for, on a fast radio.
const PARITY_US: u32 = 2_200_000;
const LOSSY_EXTRA_US: u32 = 1_600_000;
/// With so few stations, requests cost less than waiting for parity does.
const FEW_STATIONS: u8 = 8;
/// While frames are being lost, a seal ends this many ticks earlier, so that parity can first tell
/// the leader of records that it has missed.
pub(super) const LOSS_MARGIN_TICKS: u32 = 15;
const SLOW_CYCLE_US: u32 = 2_500_000;

/// Waits, in ticks.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// Every station has a slot in this time, and its frame has arrived.
    pub cycle: u32,
    /// Between seals: the whole number of cycles nearest to 5 s.
    pub interval: u32,
    /// How far in the past a seal ends, so that the records up to it have had their slots.
    pub margin: u32,
    /// How much longer the interval is while frames are being lost, since each seal then costs repairs.
    pub lossy_extra: u32,
    /// How long a node waits before it asks, while repair is being sent unasked.
    pub grace: u32,
    /// Every so many slots, the slot's owner sends the parity that is owed.
    pub parity_stride: u32,
    /// The rows of parity that are sent unasked for each record that is expected to be lost, in tenths.
    pub redundancy_tenths: u32,
    /// Whether waiting for a slot to ask in costs so much that more repair is sent unasked.
    pub is_slow: bool,
}

impl Timing {
    /// The waits on this exercise's channel, or with no radio.
    pub fn of(exercise: &Exercise) -> Self {
        let (Some(channel), station_count) = (exercise.channel, exercise.station_count) else {
            return Self {
                cycle: 1,
                interval: 10,
                margin: 1,
                lossy_extra: 0,
                grace: 0,
                parity_stride: 1,
                redundancy_tenths: 0,
                is_slow: false,
            };
        };
        let cycles = ((50 * TICK_US + channel.cycle_us / 2) / channel.cycle_us).max(1);
        // A seal is proposed as a cycle opens, so every station has had a slot in the cycle before.
        // The rest is for a position fix that is up to a second old at its station's slot.
        let longest_wait_us =
            channel.cycle_us + (4 * channel.slot_us).min(800_000) + channel.latency_us;
        let slots = u32::from(station_count) + 1;
        let is_slow = channel.cycle_us >= SLOW_CYCLE_US;
        // A fade on a large net takes many stations' frames at once, so it has more parity, and sooner.
        let (haste, redundancy_tenths) = match (is_slow, group_count(station_count)) {
            (false, _) => (1, 32),
            (true, 1) => (3, 50),
            (true, _) => (5, 80),
        };
        let wanted = match is_slow {
            true => (PARITY_US / haste / channel.slot_us).min(slots / 2),
            false => PARITY_US / channel.cycle_us.div_ceil(slots),
        };
        // With no common factor, the duty goes round all places of the cycle.
        let is_coprime = |stride: &u32| {
            (2..=slots).all(|it| !(slots.is_multiple_of(it) && stride.is_multiple_of(it)))
        };

        Self {
            cycle: (channel.cycle_us + channel.latency_us).div_ceil(TICK_US),
            interval: (cycles * channel.cycle_us).div_ceil(TICK_US),
            margin: longest_wait_us.div_ceil(TICK_US) + 2,
            lossy_extra: (LOSSY_EXTRA_US / channel.cycle_us * channel.cycle_us).div_ceil(TICK_US),
            grace: match station_count {
                ..=FEW_STATIONS if !is_slow => 0,
                _ => PARITY_US / haste / TICK_US + 4,
            },
            parity_stride: (wanted.max(2)..).find(is_coprime).unwrap_or(1),
            redundancy_tenths,
            is_slow,
        }
    }

    /// With no commit for this long, a node starts to ask and to relay.
    pub fn overdue(&self) -> u32 {
        self.interval + self.cycle.max(10)
    }

    /// The most that sealing trails the clock on a net that is sound, though it has seen loss lately.
    pub fn usual_lag(&self) -> u32 {
        self.seal_due() + self.cycle.max(10) + self.cycle
    }

    /// How long after its latest sealed tick a node should have had the next seal, under loss.
    pub fn seal_due(&self) -> u32 {
        self.margin + LOSS_MARGIN_TICKS + self.lossy_extra + self.interval
    }

    /// With no commit for this long, a keeper gives up on its leader.
    pub fn patience(&self) -> u32 {
        2 * self.overdue()
    }

    /// What a peer says that it has, lacks or has heard is believed for this long, unless it is said again.
    pub fn hint_life(&self) -> u32 {
        self.patience() + 2 * self.cycle
    }

    /// A request for records is answered for at least this long, and at most twice that.
    pub fn wish_life(&self) -> u32 {
        2 * self.cycle
    }

    /// The longest that a seal waits for a record which is known to be on its way.
    pub fn hold(&self) -> u32 {
        4 * self.cycle.max(5)
    }

    /// The most ticks that one seal covers. History must be able to outrun the clock on any radio.
    pub fn most_span(&self) -> u32 {
        (8 * self.cycle).clamp(255, u16::MAX.into())
    }

    /// How many low bits of its stamp a record has in parity: enough for 12 cycles.
    pub fn stamp_bits(&self) -> u32 {
        (12 * self.cycle).next_power_of_two().ilog2().max(8)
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
    pub const NOW: Self = Self {
        at: Tick(0),
        tries: 0,
    };

    pub fn is_due(&self, now: Tick) -> bool {
        now >= self.at
    }

    /// Whether plain answers have failed so often that holders should not rely on each other's.
    pub fn is_urgent(&self) -> bool {
        self.tries >= 3
    }

    pub fn urgency(&self) -> Urgency {
        match self.tries {
            0 => Urgency::First,
            _ if self.is_urgent() => Urgency::Urgent,
            _ => Urgency::Repeated,
        }
    }

    /// Notes a request, and waits for about `cycles` of the node's slots before the next.
    pub fn sent(&mut self, now: Tick, timing: &Timing, cycles: u32) {
        self.tries = self.tries.saturating_add(1);
        self.at = now + (timing.cycle * cycles - timing.cycle / 2);
    }

    /// Some of what was asked for has come, so a long wait that earlier tries earned is over.
    pub fn progressed(&mut self, now: Tick, timing: &Timing) {
        self.tries = 0;
        self.at = self.at.min(now + timing.cycle);
    }

    /// Another node asked for the same, so its answer gets a chance first.
    pub fn overheard(&mut self, now: Tick, timing: &Timing) {
        // Only the first try is put off, or two nodes that hear different holders could starve.
        if self.tries == 0 {
            self.sent(now, timing, 1);
        }
    }
}
