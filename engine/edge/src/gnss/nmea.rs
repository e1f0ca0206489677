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
/// RMC's unit of speed.
pub const KNOT_M_S: f64 = 1852.0 / 3600.0;
const BILLION: u64 = 1_000_000_000;

/// Where the receiver was, and when.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fix {
    /// Microseconds since the GPS epoch.
    pub gps_us: u64,
    /// Its place.
    pub place: Place,
    /// What else the receiver says of it.
    pub detail: Detail,
}

/// What a receiver may say of a fix. RMC has the first two, and GGA the last.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Detail {
    /// Over the ground.
    pub speed_m_s: Option<f64>,
    /// The way that it goes, from true north.
    pub course_deg: Option<f64>,
    /// By how much the satellites' places in the sky multiply its error.
    pub hdop: Option<f64>,
}

impl Detail {
    /// It, with what it lacks taken from `other`.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self {
            speed_m_s: self.speed_m_s.or(other.speed_m_s),
            course_deg: self.course_deg.or(other.course_deg),
            hdop: self.hdop.or(other.hdop),
        }
    }
}

/// What a receiver has said.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Sentence {
    /// One for each time that it has a fix, from RMC or GGA.
    Fix(Fix),
    /// What another sentence says of the last fix. With `None` it says that that was not measured.
    More(Option<Detail>),
    /// The true heading from HDT or THS, or that it has lost it. The course in RMC is no heading:
    /// it is noise at a halt, and points astern in reverse.
    Heading(Option<Angle>),
}

impl Sentence {
    /// The fix, if it is one.
    pub fn fix(self) -> Option<Fix> {
        match self {
            Self::Fix(fix) => Some(fix),
            Self::More(_) | Self::Heading(_) => None,
        }
    }
}

/// Finds sentences in a receiver's bytes.
#[derive(Default)]
pub struct Decoder {
    /// The sentence so far, from its `$`. It is empty between sentences.
    text: heapless::Vec<u8, MAX_SENTENCE_BYTES>,
    times: Times,
}

/// What ties the sentences of one moment together.
#[derive(Default)]
struct Times {
    /// The day and time of day of the last fix. Only RMC has a date, so this gives GGA one.
    last: Option<(u32, u64)>,
    /// The time of day of the last sentence, if that said that it had no measured fix.
    void_us: Option<u64>,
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
        let sentence = is_whole.then(|| read(body, &mut self.times));
        self.text.clear();
        sentence?
    }
}

fn read(body: &[u8], times: &mut Times) -> Option<Sentence> {
    let mut parts = body.split(|&byte| byte == b',');
    let fields: [&[u8]; FIELDS] = core::array::from_fn(|_| parts.next().unwrap_or_default());
    // A `P` marks a maker's own sentence, such as Garmin's PGRMC.
    let (_, kind) = (fields[0].split_at_checked(2)).filter(|(talker, _)| talker[0] != b'P')?;
    if let b"HDT" | b"THS" = kind {
        // HDT says `T`. THS says how it knows: by itself, or by dead reckoning.
        let is_measured = matches!(fields[2], b"T" | b"A" | b"E");
        return Some(Sentence::Heading(
            heading(fields[1]).filter(|_| is_measured),
        ));
    }
    let (is_measured, time_us) = (is_measured(kind, &fields)?, time_us(fields[1])?);
    if !is_measured {
        times.void_us = Some(time_us);
        let is_of_last = times.last.is_some_and(|(_, last_us)| last_us == time_us);
        return is_of_last.then_some(Sentence::More(None));
    }
    times.void_us = times.void_us.filter(|&void_us| void_us == time_us);
    let mut detail = Detail::default();
    let (day, place) = if kind == b"RMC" {
        detail.speed_m_s = decimal(fields[7]).map(|knots| knots * KNOT_M_S);
        detail.course_deg = decimal(fields[8]);
        (date(fields[9])?, place(&fields[3..])?)
    } else {
        // A receiver that does not know it writes 0.
        detail.hdop = decimal(fields[8]).filter(|&hdop| hdop > 0.0);
        (nearest_day(time_us, times.last?)?, place(&fields[2..])?)
    };
    let gps_us = calendar::gps_us(day, time_us);
    match times.last.replace((day, time_us)) == Some((day, time_us)) {
        _ if times.void_us.is_some() => None,
        true => Some(Sentence::More(Some(detail))),
        false => Some(Sentence::Fix(Fix {
            gps_us,
            place,
            detail,
        })),
    }
}

/// Whether RMC or GGA says that its place comes from the satellites: that it is not void, estimated,
/// typed in or simulated. Other sentences give `None`.
pub fn is_measured(kind: &[u8], fields: &[&[u8]; FIELDS]) -> Option<bool> {
    match kind {
        b"RMC" => Some(
            matches!(fields[2], b"A" | b"D") && !matches!(fields[12], b"N" | b"E" | b"M" | b"S"),
        ),
        // Some receivers write 9 for a fix that SBAS has corrected.
        b"GGA" => Some(matches!(fields[6], [b'1'..=b'5' | b'9'])),
        _ => None,
    }
}

fn decimal(field: &[u8]) -> Option<f64> {
    number(field).map(|(whole, billionths)| f64::from(whole) + f64::from(billionths) / 1e9)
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
