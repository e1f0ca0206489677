//! Drives from logs of NMEA 0183, through the decoder and the navigation that a vehicle uses.

mod sentence;

use spm_base::convert::from_angle;
use spm_edge::gnss::{Decoder, Fix, Sentence, unix_us_of_gps};

use super::flaws::{FileError, Flaws};
use super::log::DriveLog;
use super::navigated::{Logged, Navigated};
use super::stamp::DAY_S;
use sentence::{Piece, Position, pieces, tell};

/// How long a heading serves fixes that come more often than it does.
const HEADING_LIFE_S: f64 = 2.0;
const NO_CHECKSUM: &str = "sentences with no checksum, left out";
const WRONG_CHECKSUM: &str = "sentences with a wrong checksum, left out";
const NO_FIX: &str = "sentences with no fix, left out";

/// Whether any sentence of a satellite receiver begins in this text.
pub fn is_log(text: &str) -> bool {
    let mut kinds = pieces(text).filter_map(Piece::kind);
    kinds.any(|it| matches!(it, b"RMC" | b"GGA" | b"GNS" | b"GLL" | b"GSV" | b"GSA"))
}

/// What to say of a log that gave no sample.
pub fn why_empty(flaws: &Flaws) -> &'static str {
    let [none, wrong, void] =
        [NO_CHECKSUM, WRONG_CHECKSUM, NO_FIX].map(|it| flaws.of_kind(it).unwrap_or_default().0);
    if none > wrong.max(void) {
        "has no checksums, without which NMEA cannot be told from noise"
    } else if wrong > void {
        "has wrong checksums"
    } else {
        "is NMEA with no fix in RMC, GGA, GNS or GLL"
    }
}

/// Where the vehicle was at each fix that is to be believed.
pub fn read(text: &str, flaws: &mut Flaws) -> Result<DriveLog, FileError> {
    let needs_gll = needs_gll(text);
    let mut reader = LogReader {
        decoder: dated_decoder(text),
        ..LogReader::default()
    };
    for piece in pieces(text) {
        if let Some(line) = piece.binary_line() {
            flaws.count("runs of binary bytes, passed over", line);
        }
        match piece.kind() {
            Some(b"RMC" | b"GGA" | b"GNS" | b"HDT" | b"THS") => {}
            Some(b"GLL") if needs_gll => {}
            _ => continue,
        }
        match piece.is_sound() {
            None => flaws.count_lost(NO_CHECKSUM, piece.line),
            Some(false) => flaws.count_lost(WRONG_CHECKSUM, piece.line),
            Some(true) => reader.take(piece, flaws)?,
        }
    }
    if let Some(last) = reader.open {
        reader.navigated.push(last, flaws)?;
    }
    reader.navigated.finish(flaws)
}

#[derive(Default)]
struct LogReader<'t> {
    decoder: Decoder,
    navigated: Navigated,
    /// The last fix, to which the sentences after it may still add.
    open: Option<Logged>,
    /// The sentence that gave it.
    opened_by: Option<Piece<'t>>,
    /// The last heading, and the time of the fix that it followed.
    heading: Option<(f64, Option<f64>)>,
    /// The time of the last sentence that had no fix.
    void_time: Option<&'t [u8]>,
    /// The GPS time of the last fix, and the leap seconds that steps of the date have added so far.
    last_gps_us: Option<u64>,
    false_leaps_us: i64,
}

impl<'t> LogReader<'t> {
    fn take(&mut self, piece: Piece<'t>, flaws: &mut Flaws) -> Result<(), FileError> {
        let position = piece.position();
        let sentence = piece.decode(position.as_ref(), &mut self.decoder);
        if let Some(position) = position {
            self.count_flaws(piece, &position, sentence, flaws);
        }
        match (sentence, &mut self.open) {
            (Some(Sentence::Fix(fix)), _) => {
                let t_s = self.time_s(&fix);
                let fresh = (self.heading).filter(|(at_s, _)| (t_s - at_s).abs() < HEADING_LIFE_S);
                let logged = Logged {
                    line: piece.line,
                    t_s,
                    fix,
                    bearing_deg: fresh.and_then(|(_, bearing_deg)| bearing_deg),
                };
                self.opened_by = Some(piece);
                if let Some(last) = self.open.replace(logged) {
                    self.navigated.push(last, flaws)?;
                }
            }
            (Some(Sentence::More(Some(more))), Some(open)) => {
                open.fix.detail = open.fix.detail.or(more);
            }
            (Some(Sentence::More(None)), _) => self.open = None,
            (Some(Sentence::Heading(angle)), Some(open))
                if self.heading.is_none_or(|(at_s, _)| at_s != open.t_s) =>
            {
                open.bearing_deg = angle.map(from_angle);
                self.heading = Some((open.t_s, open.bearing_deg));
            }
            _ => {}
        }
        Ok(())
    }

    /// Counts a position of which the decoder makes nothing, with the reason.
    fn count_flaws(
        &mut self,
        piece: Piece<'t>,
        position: &Position<'t>,
        sentence: Option<Sentence>,
        flaws: &mut Flaws,
    ) {
        let has_moved_since = |first: Piece<'_>| {
            first.kind() == piece.kind()
                && first
                    .position()
                    .is_some_and(|it| it.place != position.place)
        };
        match sentence {
            _ if !position.is_measured => {
                self.void_time = Some(position.time);
                flaws.count(NO_FIX, piece.line);
            }
            Some(Sentence::More(_)) if self.opened_by.is_some_and(has_moved_since) => {
                flaws.count_lost(Flaws::REPEATED, piece.line);
            }
            // The other sentence of its moment has said that there is no fix, and was counted.
            None if self.void_time == Some(position.time) => {}
            None => flaws.count_lost(
                "sentences whose time, date or position cannot be read, left out",
                piece.line,
            ),
            Some(_) => {}
        }
    }

    /// GPS time, but for the leap seconds between a wrong date and the right one, which never passed.
    fn time_s(&mut self, fix: &Fix) -> f64 {
        let leaps_us = |gps_us: u64| gps_us as i64 - unix_us_of_gps(gps_us);
        if let Some(last_us) = self.last_gps_us.replace(fix.gps_us)
            && last_us.abs_diff(fix.gps_us) as f64 / 1e6 > DAY_S / 2.0
        {
            self.false_leaps_us += leaps_us(fix.gps_us) - leaps_us(last_us);
        }
        (fix.gps_us as i64 - self.false_leaps_us) as f64 / 1e6
    }
}

/// GLL is often coarser or later than the other sentences of its moment. So it is read only where
/// they would leave out a good part of the drive.
fn needs_gll(text: &str) -> bool {
    let kinds: [&[u8]; 4] = [b"GLL", b"RMC", b"GGA", b"GNS"];
    let mut counts = [0_u64; 4];
    for kind in pieces(text).filter_map(Piece::kind) {
        if let Some(index) = kinds.iter().position(|it| *it == kind) {
            counts[index] += 1;
        }
    }
    counts[1..].iter().all(|count| 3 * count < 2 * counts[0])
}

/// A decoder that knows the date already, since it drops each GGA until it does. It is told the
/// date and hour of the log's first RMC, or with none any date.
fn dated_decoder(text: &str) -> Decoder {
    let is_fix = |piece: &Piece<'_>| {
        piece.kind() == Some(b"RMC") && piece.decode(None, &mut Decoder::default()).is_some()
    };
    let first = pieces(text).find(is_fix).map(Piece::fields::<10>);
    let [hour, date] = first.map_or([&b"12"[..], b"010120"], |it| [&it[1][..2], it[9]]);
    // The odd microsecond keeps a real fix from being taken for a repeat of this one.
    let time = [hour, b"3000.000001"].concat();
    let mut decoder = Decoder::default();
    tell(
        &mut decoder,
        &[b"GPRMC", &time, b"A,0000,N,00000,E,,", date],
    );
    decoder
}
