//! The header of a frame that is not a hello.
//!
//! It carries only the low bits of the cycle, and in a short frame of the record's number. The
//! tag covers both in full, so a receiver that guesses them wrong just drops the frame. That
//! also makes a frame useless a few seconds after it was sent.

use super::{Schedule, Slot};
use crate::model::{BitReader, BitWriter, StationId};

/// How many low bits of its first record's number a short frame carries.
pub const NUMBER_BITS: u32 = 4;
/// A frame is understood by clocks within half of this of its sender's.
const WINDOW_US: u32 = 10_000_000;

/// What follows the header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The sender's own records, from the one whose number ends in these bits.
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
}

impl Header {
    /// Starts a frame.
    pub fn write(&self, out: &mut BitWriter<'_>, schedule: &Schedule) {
        match self.form {
            Form::Short(number) => {
                out.flag(false);
                out.bits(number, NUMBER_BITS);
            }
            Form::Long { is_on_gps } => {
                out.bits(0b10u8, 2);
                out.flag(self.slot.is_leaders);
                out.flag(is_on_gps);
            }
        }
        self.slot.sender.write(out, schedule.station_count);
        out.bits(self.slot.cycle, schedule.cycle_bits());
    }

    /// Reads the header of a frame that began at about `gps_us`.
    pub fn read(bits: &mut BitReader<'_>, schedule: &Schedule, gps_us: u64) -> Option<Self> {
        let (is_leaders, form) = if bits.flag()? {
            bits.flag().filter(|&is_hello| !is_hello)?;
            (
                bits.flag()?,
                Form::Long {
                    is_on_gps: bits.flag()?,
                },
            )
        } else {
            (false, Form::Short(bits.bits(NUMBER_BITS)?))
        };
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
