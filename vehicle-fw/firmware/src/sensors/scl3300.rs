//! The Murata SCL3300, a three-axis inclinometer.

use embedded_hal::delay::DelayNs;
use embedded_hal::spi::SpiDevice;
use spm_engine::Instant;

use super::{Inclinometer, SensorError, Tilt};

// A frame is the operation (6 bits), the return status (2), data (16) and a CRC (8).
const READ_X: u32 = 0x0400_00f7;
const READ_Y: u32 = 0x0800_00fd;
const READ_Z: u32 = 0x0c00_00fb;
const READ_STATUS: u32 = 0x1800_00e5;
const RESET: u32 = 0xb400_2098;
/// The widest range, which a jolt is least likely to saturate.
const SET_MODE_2: u32 = 0xb400_0102;
const STATUS_NORMAL: u8 = 1;
/// In the status register: a jolt has saturated it. Every other flag calls for a reset.
const SATURATED: i32 = 1 << 6;
/// The least time between frames.
const DESELECT_US: u32 = 10;
const RESET_US: u64 = 3000;
/// Enough for any mode.
const SETTLE_US: u64 = 100_000;

#[derive(Clone, Copy)]
enum Phase {
    Unknown,
    Reset(Instant),
    Settling(Instant),
    Running,
}

/// An SCL3300 on SPI in mode 0, at 2 to 4 MHz, fitted so that Z reads 1 g on level ground,
/// X rises with the nose, and Y with the left side.
///
/// It measures gravity, so it takes a vehicle's acceleration for tilt: 6 degrees for 1 m/s².
/// Firing on the move needs an [`Inclinometer`] with gyroscopes.
pub struct Scl3300<Spi, Delay> {
    spi: Spi,
    delay: Delay,
    phase: Phase,
}

impl<Spi: SpiDevice, Delay: DelayNs> Scl3300<Spi, Delay> {
    /// The first readings start it, as do those after any error but saturation.
    pub fn new(spi: Spi, delay: Delay) -> Self {
        let phase = Phase::Unknown;
        Self { spi, delay, phase }
    }

    /// Sends a command, and gives the reply to the one before.
    fn exchange(&mut self, command: u32) -> Result<[u8; 4], SensorError> {
        let mut bytes = command.to_be_bytes();
        self.delay.delay_us(DESELECT_US);
        (self.spi.transfer_in_place(&mut bytes)).map_err(|_| SensorError::Link)?;
        Ok(bytes)
    }

    fn measure(&mut self) -> Result<Tilt, SensorError> {
        self.exchange(READ_X)?;
        let mut axis = |asked, next| data(asked, self.exchange(next)?);
        let (ahead, left) = (axis(READ_X, READ_Y)?, axis(READ_Y, READ_Z)?);
        let up = axis(READ_Z, READ_X)?;
        // The shift keeps the vector's length from being rounded.
        Ok(Tilt::from_up(ahead << 8, left << 8, up << 8))
    }

    /// Reads the status register, which clears it.
    fn flags(&mut self) -> Result<i32, SensorError> {
        self.exchange(READ_STATUS)?;
        value(READ_STATUS, self.exchange(READ_STATUS)?)
    }

    /// Takes the next step of the start, if it is due.
    fn start(&mut self, now: Instant) -> Result<Phase, SensorError> {
        Ok(match self.phase {
            Phase::Unknown => self.exchange(RESET).map(|_| Phase::Reset(now))?,
            Phase::Reset(at) if now.since(at) >= RESET_US => {
                self.exchange(SET_MODE_2).map(|_| Phase::Settling(now))?
            }
            Phase::Settling(at) if now.since(at) >= SETTLE_US => {
                // The start raises flags, which reading clears.
                self.exchange(READ_STATUS)?;
                self.exchange(READ_STATUS).map(|_| Phase::Running)?
            }
            phase => phase,
        })
    }
}

impl<Spi: SpiDevice, Delay: DelayNs> Inclinometer for Scl3300<Spi, Delay> {
    fn read(&mut self, now: Instant) -> Result<Tilt, SensorError> {
        self.phase = self.start(now)?;
        if !matches!(self.phase, Phase::Running) {
            return Err(SensorError::Starting);
        }
        let tilt = self.measure();
        let is_sound = match tilt {
            Ok(_) => true,
            Err(SensorError::Fault) => self.flags().is_ok_and(|it| it & !SATURATED == 0),
            Err(_) => false,
        };
        if !is_sound {
            self.phase = Phase::Unknown;
        }
        tilt
    }
}

/// A measurement, from a reply that reports no error.
fn data(asked: u32, reply: [u8; 4]) -> Result<i32, SensorError> {
    let value = value(asked, reply)?;
    (reply[0] & 3 == STATUS_NORMAL)
        .then_some(value)
        .ok_or(SensorError::Fault)
}

fn value(asked: u32, [head, high, low, check]: [u8; 4]) -> Result<i32, SensorError> {
    let is_sound = crc([head, high, low]) == check && u32::from(head >> 2) == asked >> 26;
    is_sound
        .then_some(i16::from_be_bytes([high, low]).into())
        .ok_or(SensorError::Link)
}

/// CRC-8 with the polynomial 0x1D, from all ones, inverted.
fn crc(bytes: [u8; 3]) -> u8 {
    let shift = |crc: u8, _| (crc << 1) ^ if crc & 0x80 == 0 { 0 } else { 0x1d };
    !bytes
        .iter()
        .fold(0xff, |crc, byte| (0..8).fold(crc ^ byte, shift))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crc_is_the_one_in_the_makers_commands() {
        for command in [READ_X, READ_Y, READ_Z, READ_STATUS, RESET, SET_MODE_2] {
            let [bytes @ .., check] = command.to_be_bytes();
            assert_eq!(crc(bytes), check);
        }
    }
}
