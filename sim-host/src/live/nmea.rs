//! Fixes from the bytes of a GPS receiver that speaks NMEA 0183.
//!
//! The `nmea` crate reads the fields. Sentences are found here, since receivers mix them with
//! binary messages and make them longer than the standard, or that crate, allows.

use chrono::{DateTime, NaiveTime, TimeDelta, Utc};
use nmea::sentences::rmc::RmcStatusOfFix;
use nmea::sentences::{FixType, parse_gga, parse_rmc};
use nmea::{NmeaSentence, SentenceType};

use super::{Place, time};

const MAX_SENTENCE_BYTES: usize = 256;

/// Where the receiver was, and when.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fix {
    /// Microseconds since the GPS epoch.
    pub gps_us: u64,
    /// Its place.
    pub place: Place,
}

/// Gives one fix for each time that the receiver has one, from its RMC or GGA sentence.
#[derive(Default)]
pub struct Decoder {
    /// What has come since a `$`.
    sentence: Option<String>,
    /// The time of the last fix. Only RMC has a date, so this gives GGA one.
    last: Option<DateTime<Utc>>,
}

impl Decoder {
    /// Takes the next byte. Noise, bad checksums and other sentences are passed over.
    pub fn push(&mut self, byte: u8) -> Option<Fix> {
        if byte == b'$' {
            self.sentence = Some(String::new());
            return None;
        }
        let mut text = self.sentence.take()?;
        if !(b' '..=b'~').contains(&byte) || text.len() == MAX_SENTENCE_BYTES {
            return None;
        }
        text.push(byte.into());
        // The checksum ends it: a line end may be of any kind, or lost.
        if let Some((body, sum)) = text.split_once('*').filter(|(_, sum)| sum.len() == 2) {
            return self.read(body, u8::from_str_radix(sum, 16).ok()?);
        }
        self.sentence = Some(text);
        None
    }

    fn read(&mut self, body: &str, checksum: u8) -> Option<Fix> {
        let (address, data) = body.split_once(',')?;
        let (talker_id, kind) = address.split_at_checked(2)?;
        let sentence = NmeaSentence {
            talker_id,
            message_id: SentenceType::try_from(kind).ok()?,
            data,
            checksum,
        };
        // A `P` marks a maker's own sentence, such as Garmin's PGRMC.
        if sentence.calc_checksum() != checksum || talker_id.starts_with('P') {
            return None;
        }
        let (utc, place) = match sentence.message_id {
            SentenceType::RMC => {
                let rmc = parse_rmc(sentence).ok();
                let rmc = rmc.filter(|rmc| rmc.status_of_fix != RmcStatusOfFix::Invalid)?;
                let utc = rmc.fix_date?.and_time(rmc.fix_time?).and_utc();
                (utc, Place::new(rmc.lat?, rmc.lon?)?)
            }
            SentenceType::GGA => {
                let gga = parse_gga(sentence).ok()?;
                gga.fix_type.filter(|&kind| kind != FixType::Invalid)?;
                let utc = nearest(gga.fix_time?, self.last?);
                (utc, Place::new(gga.latitude?, gga.longitude?)?)
            }
            _ => return None,
        };
        let gps_us = time::gps_us(utc)?;
        (self.last.replace(utc) != Some(utc)).then_some(Fix { gps_us, place })
    }
}

/// The moment within 12 hours of `near` that has this time of day.
pub(super) fn nearest(time: NaiveTime, near: DateTime<Utc>) -> DateTime<Utc> {
    let ahead = time - near.time();
    near + ahead - TimeDelta::days(ahead.num_hours() / 12)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sentence(body: &str) -> String {
        let sum = body.bytes().fold(0, |sum, byte| sum ^ byte);
        format!("${body}*{sum:02X}")
    }

    fn fixes(bytes: &[u8]) -> Vec<(String, String)> {
        let mut decoder = Decoder::default();
        let fixes = bytes.iter().filter_map(|&byte| decoder.push(byte));
        let describe = |fix: Fix| (time::utc(fix.gps_us).to_string(), fix.place.to_string());
        fixes.map(describe).collect()
    }

    #[test]
    fn fixes_are_found_among_noise_lost_fixes_and_long_sentences_across_midnight() {
        let zeros = "0".repeat(30);
        let bytes = [
            b"\xb5\x62$\x01$GP".to_vec(),
            sentence("GPRMC,,V,,,,,,,,,,N").into(),
            sentence("GPRMC,235958,V,1000.0,N,01000.0,E,0,0,311224,,,N").into(),
            sentence("GNRMC,235959,A,2730.0,S,15315.0,W,0,0,311224,,,A").into(),
            sentence("GNGGA,235959,2730.0,S,15315.0,W,1,07,1.3,50.6,M,39.2,M,,").into(),
            b"\r\n\xff".to_vec(),
            sentence(&format!(
                "GNGGA,000000.50,2745.{zeros},S,15330.{zeros},W,4,07,1.3,50.6,M,39.2,M,,"
            ))
            .into(),
            sentence("GNGGA,000001,2730.0,S,15315.0,W,0,07,1.3,50.6,M,39.2,M,,").into(),
            sentence("GNRMC,000002,A,2730.0,S,15315.0,W,0,0,010125,,,A")
                .replace("2730", "2731")
                .into(),
        ];
        let expected = [
            ("2024-12-31 23:59:59 UTC", "-27.500000000,-153.250000000"),
            (
                "2025-01-01 00:00:00.500 UTC",
                "-27.750000000,-153.500000000",
            ),
        ];
        let expected = expected.map(|(time, place)| (time.to_owned(), place.to_owned()));
        assert_eq!(fixes(&bytes.concat()), expected);
    }
}
