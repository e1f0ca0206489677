//! Position, heading and time from a satellite receiver. `spm node` uses the same parts.

mod calendar;
mod nmea;
mod timing;

pub use calendar::leap_seconds;
pub use nmea::{Decoder, Fix, Sentence};
pub use timing::Steadier;

use spm_engine::{Angle, Instant};
use timing::Pulses;

const SECOND_US: u64 = 1_000_000;
/// Receivers give a heading at least once a second. This allows for one that is late.
const HEADING_LIFE_US: u64 = 1_500_000;

/// A receiver that speaks NMEA 0183, with or without a pulse each second.
#[derive(Default)]
pub struct Receiver {
    decoder: Decoder,
    steadier: Steadier,
    pulses: Pulses,
    heading: Option<(Instant, Angle)>,
}

impl Receiver {
    /// Takes the leading edge of a pulse, as its interrupt timed it.
    pub fn handle_pulse(&mut self, at: Instant) {
        self.pulses.hear(at);
    }

    /// Takes a byte that came at `arrival`. If it ends a fix, gives that and when it was taken.
    ///
    /// Without pulses, that time is late by the delay of the receiver's promptest sentence.
    pub fn handle_byte(&mut self, arrival: Instant, byte: u8) -> Option<(Instant, Fix)> {
        match self.decoder.push(byte)? {
            Sentence::Heading(heading) => {
                self.heading = heading.map(|heading| (arrival, heading));
                None
            }
            Sentence::Fix(fix) => {
                let latest = self.steadier.taken_at(arrival, fix.gps_us);
                let exact = self.pulses.taken_at(latest, fix.gps_us);
                Some((exact.unwrap_or(latest), fix))
            }
        }
    }

    /// Where the hull points, from true north, if the receiver has said so lately.
    pub fn heading(&self, now: Instant) -> Option<Angle> {
        let (at, heading) = self.heading?;
        (now.since(at) <= HEADING_LIFE_US).then_some(heading)
    }
}
