//! Position, heading and time from a satellite receiver.

mod calendar;
mod nmea;
mod timing;

pub use calendar::{gps_us_of_unix, leap_seconds, nearest_gps_us, unix_us_of_gps};
pub use nmea::{Decoder, Detail, Fix, KNOT_M_S, Sentence, is_measured};
pub use timing::Steadier;

use spm_engine::{Angle, Instant, Node};
use timing::Pulses;

/// Receivers give a heading at least once a second. This allows for one that is late.
const HEADING_LIFE_US: u64 = 1_500_000;
/// A fix that has waited longer for its second sentence is stale. This allows for one fix a second.
const LONGEST_WAIT_US: u64 = 1_200_000;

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

/// At most a fix whose second sentence never came, and the next.
pub type Observations = heapless::Vec<Observation, 2>;

/// A receiver that speaks NMEA 0183, with or without a pulse each second.
#[derive(Default)]
pub struct Receiver {
    decoder: Decoder,
    steadier: Steadier,
    pulses: Pulses,
    heading: Option<(Instant, Angle)>,
    /// Whether the last fix had a second sentence, so that the next is worth waiting for.
    expects_more: bool,
    /// The fix that waits for it.
    waiting: Option<Observation>,
}

impl Receiver {
    /// Takes the leading edge of a pulse, as its interrupt timed it.
    pub fn handle_pulse(&mut self, at: Instant) {
        self.pulses.hear(at);
    }

    /// Takes a byte that came at `arrival`, and gives the fixes that are then complete.
    pub fn handle_byte(&mut self, arrival: Instant, byte: u8) -> Observations {
        match self.decoder.push(byte) {
            Some(sentence) => self.handle_sentence(arrival, sentence),
            None => Observations::new(),
        }
    }

    /// The same, for an owner that has a [`Decoder`] of its own on another thread.
    pub fn handle_sentence(&mut self, arrival: Instant, sentence: Sentence) -> Observations {
        let mut complete = Observations::new();
        self.waiting
            .take_if(|it| arrival.since(it.arrival) > LONGEST_WAIT_US);
        match sentence {
            Sentence::Heading(heading) => self.heading = heading.map(|heading| (arrival, heading)),
            Sentence::More(more) => {
                self.expects_more = true;
                if let Some((mut observation, more)) = self.waiting.take().zip(more) {
                    observation.fix.detail = observation.fix.detail.or(more);
                    complete.extend([observation]);
                }
            }
            Sentence::Fix(fix) => {
                let observation = self.observe(arrival, fix);
                complete.extend(self.waiting.take());
                match core::mem::take(&mut self.expects_more) {
                    true => self.waiting = Some(observation),
                    false => complete.extend([observation]),
                }
            }
        }
        complete
    }

    fn observe(&mut self, arrival: Instant, mut fix: Fix) -> Observation {
        fix.gps_us = calendar::unrolled(fix.gps_us);
        let latest = self.steadier.taken_at(arrival, fix.gps_us);
        let taken = self.pulses.taken_at(latest, fix.gps_us).unwrap_or(latest);
        Observation {
            fix,
            arrival,
            taken,
            heading: self.heading(taken),
        }
    }

    /// Where the hull points, from true north, if the receiver has said so lately.
    pub fn heading(&self, now: Instant) -> Option<Angle> {
        let (at, heading) = self.heading?;
        (now.since(at) <= HEADING_LIFE_US).then_some(heading)
    }
}
