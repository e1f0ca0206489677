//! Position, heading and time from a satellite receiver.

mod calendar;
mod nmea;
mod timing;

pub use calendar::{gps_us_of_unix, leap_seconds, nearest_gps_us, unix_us_of_gps};
pub use nmea::{Decoder, Fix, Sentence};
pub use timing::Steadier;

use spm_engine::{Angle, Instant, Node};
use timing::Pulses;

/// Receivers give a heading at least once a second. This allows for one that is late.
const HEADING_LIFE_US: u64 = 1_500_000;

/// A fix, with all else that the receiver knows of its moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Observation {
    /// The place, and its GPS time.
    pub fix: Fix,
    /// When its sentence came.
    pub arrival: Instant,
    /// When it was taken. Without pulses, this is late by the delay of the promptest sentence.
    pub taken: Instant,
    /// The receiver's true heading, if it has given one lately.
    pub heading: Option<Angle>,
}

impl Observation {
    /// Tells the node the GPS time.
    pub fn give_time(&self, node: &mut Node<'_>) {
        let delay_us = self.arrival.since(self.taken);
        node.handle_time(self.arrival, self.fix.gps_us + delay_us);
    }
}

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

    /// Takes a byte that came at `arrival`, and gives the fix that it ends, if any.
    pub fn handle_byte(&mut self, arrival: Instant, byte: u8) -> Option<Observation> {
        let sentence = self.decoder.push(byte)?;
        self.handle_sentence(arrival, sentence)
    }

    /// The same, for an owner that has a [`Decoder`] of its own on another thread.
    pub fn handle_sentence(&mut self, arrival: Instant, sentence: Sentence) -> Option<Observation> {
        match sentence {
            Sentence::Heading(heading) => {
                self.heading = heading.map(|heading| (arrival, heading));
                None
            }
            Sentence::Fix(fix) => {
                let latest = self.steadier.taken_at(arrival, fix.gps_us);
                let taken = self.pulses.taken_at(latest, fix.gps_us).unwrap_or(latest);
                Some(Observation {
                    fix,
                    arrival,
                    taken,
                    heading: self.heading(taken),
                })
            }
        }
    }

    /// Where the hull points, from true north, if the receiver has said so lately.
    pub fn heading(&self, now: Instant) -> Option<Angle> {
        let (at, heading) = self.heading?;
        (now.since(at) <= HEADING_LIFE_US).then_some(heading)
    }
}
