//! Who may transmit when. It follows from GPS time and the image, so it holds before any start.

use crate::image::Channel;
use crate::math::Draw;
use crate::model::StationId;

/// Stations trade places within groups of this many. That gives each new neighbours every cycle,
/// while its wait from one slot to the next stays near one cycle.
const GROUP: u8 = 4;

/// One turn on the channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// Cycles since the GPS epoch.
    pub cycle: u64,
    /// Who transmits.
    pub sender: StationId,
    /// Whether this is the leader's slot, which opens the cycle, rather than the sender's own.
    pub is_leaders: bool,
}

/// The slots of one image.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// The radio.
    pub channel: Channel,
    /// How many stations take turns.
    pub station_count: u8,
}

impl Schedule {
    /// The GPS time at which the sender keys its transmitter.
    pub fn start_us(&self, slot: Slot) -> u64 {
        let channel = &self.channel;
        let into_cycle_us = u64::from(self.index(slot)) * u64::from(channel.slot_us)
            + u64::from(channel.guard_us / 2);
        slot.cycle
            .saturating_mul(channel.cycle_us.into())
            .saturating_add(into_cycle_us)
    }

    /// The low bits of how many slots there have been before this one.
    pub fn count(&self, slot: Slot) -> u32 {
        let before_cycle = (slot.cycle as u32).wrapping_mul(u32::from(self.station_count) + 1);
        before_cycle.wrapping_add(self.index(slot).into())
    }

    fn index(&self, slot: Slot) -> u8 {
        match slot.is_leaders {
            true => 0,
            false => 1 + self.place(slot),
        }
    }

    /// The first station and the size of the group of `station`.
    fn group(&self, station: StationId) -> (u8, u8) {
        // A last group of one could never move, so that station joins the group before.
        let last_first = self.station_count.saturating_sub(2) / GROUP * GROUP;
        match station.0 < last_first {
            true => (station.0 / GROUP * GROUP, GROUP),
            false => (last_first, self.station_count - last_first),
        }
    }

    /// The first of the places that the group of `station` shares.
    ///
    /// The last group goes first. The keepers are usually in the first, and one whose slot came
    /// right after the leader's could not vote on a proposal for a whole cycle.
    pub(super) fn first_place(&self, station: StationId) -> u8 {
        let (_, last_size) = self.group(StationId(self.station_count - 1));
        (self.group(station).0 + last_size) % self.station_count
    }

    fn place(&self, slot: Slot) -> u8 {
        let (first, size) = self.group(slot.sender);
        let group = first / GROUP;
        let draw =
            Draw::keyed(0, group.into(), 0, slot.cycle as u32).below(2 * u32::from(size)) as u8;
        let turned = (slot.sender.0 - first + draw / 2) % size;
        self.first_place(slot.sender)
            + if draw.is_multiple_of(2) {
                turned
            } else {
                size - 1 - turned
            }
    }

    /// `sender`'s first own slot, or the first leader's slot, that starts at or after `gps_us`.
    pub fn next(&self, sender: StationId, is_leaders: bool, gps_us: u64) -> Slot {
        let cycle = gps_us / u64::from(self.channel.cycle_us);
        let slot = Slot {
            cycle,
            sender,
            is_leaders,
        };
        Slot {
            cycle: cycle + u64::from(self.start_us(slot) < gps_us),
            ..slot
        }
    }

    /// How long after its start a slot can still be used.
    pub fn slack_us(&self) -> u64 {
        let channel = &self.channel;
        u64::from(if channel.paced {
            channel.cycle_us / 2
        } else {
            channel.slot_us - channel.airtime_us(0)
        })
    }

    /// The longest frame that still ends within a slot that started `late_us` ago.
    pub fn frame_bytes(&self, late_us: u64) -> usize {
        let channel = &self.channel;
        if channel.paced {
            return channel.frame_bytes.into();
        }
        let left_us = self
            .slack_us()
            .saturating_sub(late_us + u64::from(channel.guard_us / 2));
        (left_us * u64::from(channel.rate_bit_s) / 8_000_000).min(channel.frame_bytes.into())
            as usize
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn schedule(station_count: u8) -> Schedule {
        let channel = Channel {
            rate_bit_s: 4800,
            key_up_us: 20_000,
            latency_us: 0,
            guard_us: 5000,
            frame_bytes: 45,
            framing_bytes: 0,
            slot_us: 100_000,
            cycle_us: 100_000 * (u32::from(station_count) + 1),
            paced: false,
        };
        Schedule {
            channel,
            station_count,
        }
    }

    fn place(schedule: &Schedule, cycle: u64, station: u8) -> u8 {
        schedule.place(Slot {
            cycle,
            sender: StationId(station),
            is_leaders: false,
        })
    }

    #[test]
    fn every_station_has_its_own_slot_in_every_cycle() {
        for count in 1..=64 {
            for cycle in 0..50 {
                let places: BTreeSet<u8> = (0..count)
                    .map(|s| place(&schedule(count), cycle, s))
                    .collect();
                assert_eq!(places, (0..count).collect());
            }
        }
    }

    #[test]
    fn no_station_always_follows_the_same_neighbour() {
        let schedule = schedule(13);
        for (a, b) in (0..13).flat_map(|a| (0..13).map(move |b| (a, b))) {
            let follows =
                |&cycle: &u64| place(&schedule, cycle, a) + 1 == place(&schedule, cycle, b);
            assert!((0..400).filter(follows).count() < 200);
        }
    }

    #[test]
    fn late_frame_is_cut_to_end_within_its_slot() {
        let lengths = [0, 2500, 22_500, 80_000].map(|late_us| schedule(4).frame_bytes(late_us));
        assert_eq!(lengths, [45, 45, 33, 0]);
    }
}
