//! Fixes and headings from the bytes of a receiver that speaks NMEA 0183.
//!
//! The `nmea` crate is not used. It reads numbers with `core`'s float parser, whose table of powers
//! alone takes 10 KB of flash, and it cannot find sentences among a receiver's binary messages.

use spm_engine::Angle;
use spm_geo::Place;

use super::calendar::{self, nearest_day};

/// The standard says 82, which receivers exceed.
const MAX_SENTENCE_BYTES: usize = 256;
/// The address, and as far as RMC's mode.
const FIELDS: usize = 13;
const BILLION: u64 = 1_000_000_000;

/// Where the receiver was, and when.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fix {
    /// Microseconds since the GPS epoch.
    pub gps_us: u64,
    /// Its place.
    pub place: Place,
}

/// What a receiver has said.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Sentence {
    /// One for each time that it has a fix, from RMC or GGA.
    Fix(Fix),
    /// The true heading from HDT or THS, or that it has lost it. The course in RMC is no heading:
    /// it is noise at a halt, and points astern in reverse.
    Heading(Option<Angle>),
}

impl Sentence {
    /// The fix, if it is one.
    pub fn fix(self) -> Option<Fix> {
        match self {
            Self::Fix(fix) => Some(fix),
            Self::Heading(_) => None,
        }
    }
}

/// Finds sentences in a receiver's bytes.
#[derive(Default)]
pub struct Decoder {
    /// The sentence so far, from its `$`. It is empty between sentences.
    text: heapless::Vec<u8, MAX_SENTENCE_BYTES>,
    /// The day and time of day of the last fix. Only RMC has a date, so this gives GGA one.
    last: Option<(u32, u64)>,
}

impl Decoder {
    /// Takes the next byte. Noise, bad checksums and other sentences are passed over.
    pub fn push(&mut self, byte: u8) -> Option<Sentence> {
        if byte == b'$' {
            self.text.clear();
        } else if self.text.is_empty() {
            return None;
        }
        if !(b' '..=b'~').contains(&byte) || self.text.push(byte).is_err() {
            self.text.clear();
        }
        // The checksum ends it: a line end may be of any kind, or lost.
        let [_, body @ .., b'*', high, low] = self.text.as_slice() else {
            return None;
        };
        let digit = |byte: &u8| char::from(*byte).to_digit(16);
        let sum = u32::from(body.iter().fold(0, |sum, byte| sum ^ byte));
        let is_whole = (digit(high), digit(low)) == (Some(sum >> 4), Some(sum & 15));
        let sentence = is_whole.then(|| read(body, &mut self.last));
        self.text.clear();
        sentence?
    }
}

fn read(body: &[u8], last: &mut Option<(u32, u64)>) -> Option<Sentence> {
    let mut parts = body.split(|&byte| byte == b',');
    let fields: [&[u8]; FIELDS] = core::array::from_fn(|_| parts.next().unwrap_or_default());
    // A `P` marks a maker's own sentence, such as Garmin's PGRMC.
    let (_, kind) = (fields[0].split_at_checked(2)).filter(|(talker, _)| talker[0] != b'P')?;
    let (day, time_us, place) = match kind {
        b"RMC" if matches!(fields[2], b"A" | b"D") && fields[12] != b"N" => {
            (date(fields[9])?, time_us(fields[1])?, place(&fields[3..])?)
        }
        b"GGA" if matches!(fields[6], [b'1'..=b'8']) => {
            let time_us = time_us(fields[1])?;
            (
                nearest_day(time_us, (*last)?)?,
                time_us,
                place(&fields[2..])?,
            )
        }
        b"HDT" | b"THS" => {
            // HDT says `T`. THS says how it knows: by itself, or by dead reckoning.
            let is_measured = matches!(fields[2], b"T" | b"A" | b"E");
            return Some(Sentence::Heading(
                heading(fields[1]).filter(|_| is_measured),
            ));
        }
        _ => return None,
    };
    let gps_us = calendar::gps_us(day, time_us);
    let is_new = last.replace((day, time_us)) != Some((day, time_us));
    is_new.then_some(Sentence::Fix(Fix { gps_us, place }))
}

/// A decimal number under a million, as its whole part and its billionths.
fn number(field: &[u8]) -> Option<(u32, u32)> {
    let mut parts = field.splitn(2, |&byte| byte == b'.');
    let whole = parts
        .next()
        .filter(|whole| (1..=6).contains(&whole.len()))?;
    let fraction = parts.next().unwrap_or_default();
    let append = |value: u32, digit: &u8| value * 10 + u32::from(digit - b'0');
    whole
        .iter()
        .chain(fraction)
        .all(u8::is_ascii_digit)
        .then(|| {
            let places = (0..9).map(|place| fraction.get(place).unwrap_or(&b'0'));
            (whole.iter().fold(0, append), places.fold(0, append))
        })
}

/// Three numbers of two digits each, and the billionths after them.
fn pairs(field: &[u8]) -> Option<([u32; 3], u32)> {
    let (whole, billionths) = number(field)?;
    let has_six = field.get(..6)?.iter().all(u8::is_ascii_digit);
    has_six.then_some(([whole / 10_000, whole / 100 % 100, whole % 100], billionths))
}

fn time_us(field: &[u8]) -> Option<u64> {
    let ([hour, minute, second], nanos) = pairs(field)?;
    let is_leap = (hour, minute, second) == (23, 59, 60);
    let seconds = u64::from(hour * 3600 + minute * 60 + second);
    (is_leap || (hour < 24 && minute < 60 && second < 60))
        .then_some(seconds * 1_000_000 + u64::from(nanos / 1000))
}

fn date(field: &[u8]) -> Option<u32> {
    let ([day, month, year], _) = pairs(field)?;
    calendar::day_of(year + if year < 80 { 2000 } else { 1900 }, month, day)
}

fn place(fields: &[&[u8]]) -> Option<Place> {
    let degrees = |at: usize, signs: [u8; 2]| {
        let (whole, billionths) = number(fields[at]).filter(|(whole, _)| whole % 100 < 60)?;
        let minutes = f64::from(whole % 100) + f64::from(billionths) / 1e9;
        let side = signs.iter().position(|&sign| fields[at + 1] == [sign])?;
        Some((f64::from(whole / 100) + minutes / 60.0) * [1.0, -1.0][side])
    };
    Place::new(degrees(0, *b"NS")?, degrees(2, *b"EW")?)
}

fn heading(field: &[u8]) -> Option<Angle> {
    let (degrees, billionths) = number(field)?;
    let is_valid = u64::from(degrees) * BILLION + u64::from(billionths) <= 360 * BILLION;
    is_valid.then(|| Angle::from_millidegrees((degrees * 1000 + billionths / 1_000_000) as i32))
}
