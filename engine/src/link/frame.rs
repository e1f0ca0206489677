//! The header of a frame that is not a hello.
//!
//! It carries only the low bits of the cycle, or in a short frame those of the sender and of the
//! record's number. The tag covers all in full, so a receiver that guesses them wrong just drops
//! the frame. That also makes a frame useless a few seconds after it was sent.

use super::{Schedule, Slot};
use crate::model::{BitReader, BitWriter, StationId};

/// How many low bits of its first record's number a short frame carries.
pub const NUMBER_BITS: u32 = 4;
/// How many low bits of its sender's station a short frame carries. Its time tells the rest.
const SENDER_BITS: u32 = 3;
/// A long frame is understood by clocks within half of this of its sender's.
const WINDOW_US: u32 = 10_000_000;

/// What follows the header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The sender's own records, from the one whose number ends in these bits. It is understood
    /// only if it arrives within about a slot of its time.
    Short(u32),
    /// Any messages.
    Long {
        /// Whether the sender's clock is its own GPS's, and so counts as a vote on the time.
        is_on_gps: bool,
    },
}

/// Who sent a frame, when, and in what form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// The slot in which it was sent.
    pub slot: Slot,
    /// What follows.
    pub form: Form,
}

impl Schedule {
    fn cycle_bits(&self) -> u32 {
        WINDOW_US
            .div_ceil(self.channel.cycle_us)
            .next_power_of_two()
            .ilog2()
            .max(2)
    }

    fn sender_bits(&self) -> u32 {
        (self.station_count.next_power_of_two().ilog2()).min(SENDER_BITS)
    }

    /// The slot nearest to `gps_us` of a station whose number ends in `low_bits`.
    fn nearest(&self, low_bits: u8, gps_us: u64) -> Option<Slot> {
        let cycle_us = u64::from(self.channel.cycle_us);
        let (cycle, into_us) = (gps_us / cycle_us, gps_us % cycle_us);
        let other = match into_us < cycle_us / 2 {
            true => cycle.saturating_sub(1),
            false => cycle + 1,
        };
        let senders = (low_bits..self.station_count).step_by(1 << SENDER_BITS);
        let slots = senders.flat_map(|sender| {
            [cycle, other].map(|cycle| Slot {
                cycle,
                sender: StationId(sender),
                is_leaders: false,
            })
        });
        // Shuffling moves a slot so little that most stations can be ruled out without a draw.
        let is_near = |slot: &Slot| {
            let place = self.first_place(slot.sender);
            let usual_us =
                slot.cycle * cycle_us + u64::from(place) * u64::from(self.channel.slot_us);
            self.station_count <= 8
                || usual_us.abs_diff(gps_us) <= 8 * u64::from(self.channel.slot_us)
        };
        slots
            .filter(is_near)
            .min_by_key(|&slot| self.start_us(slot).abs_diff(gps_us))
    }
}

impl Header {
    /// Starts a frame.
    pub fn write(&self, out: &mut BitWriter<'_>, schedule: &Schedule) {
        match self.form {
            Form::Short(number) => {
                out.flag(false);
                out.bits(number, NUMBER_BITS);
                out.bits(self.slot.sender.0, schedule.sender_bits());
            }
            Form::Long { is_on_gps } => {
                out.bits(0b10u8, 2);
                out.flag(self.slot.is_leaders);
                out.flag(is_on_gps);
                self.slot.sender.write(out, schedule.station_count);
                out.bits(self.slot.cycle, schedule.cycle_bits());
            }
        }
    }

    /// Reads the header of a frame that began at about `gps_us`.
    pub fn read(bits: &mut BitReader<'_>, schedule: &Schedule, gps_us: u64) -> Option<Self> {
        if !bits.flag()? {
            let form = Form::Short(bits.bits(NUMBER_BITS)?);
            let slot = schedule.nearest(bits.bits(schedule.sender_bits())?, gps_us)?;
            return Some(Self { slot, form });
        }
        bits.flag().filter(|&is_hello| !is_hello)?;
        let (is_leaders, is_on_gps) = (bits.flag()?, bits.flag()?);
        let form = Form::Long { is_on_gps };
        let sender = StationId::read(bits, schedule.station_count)?;
        let (count, low_bits) = (
            schedule.cycle_bits(),
            bits.bits::<u64>(schedule.cycle_bits())?,
        );
        let lowest =
            (gps_us / u64::from(schedule.channel.cycle_us)).saturating_sub(1 << (count - 1));
        let cycle = lowest + (low_bits.wrapping_sub(lowest) & ((1 << count) - 1));
        Some(Self {
            slot: Slot {
                cycle,
                sender,
                is_leaders,
            },
            form,
        })
    }
}
