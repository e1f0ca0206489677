//! Drives from logs of NMEA 0183, through the decoder and the navigation that a vehicle uses.

use spm_base::convert::from_angle;
use spm_base::places::Reading;
use spm_edge::gnss::{Decoder, Sentence, is_measured};

use super::log::{Flaws, Moment};
use super::navigated::{Logged, navigated};

/// How long a heading serves fixes that come more often than it does.
const HEADING_LIFE_S: f64 = 2.0;

/// Whether any sentence of a satellite receiver begins in these bytes.
pub fn is_log(bytes: &[u8]) -> bool {
    pieces(bytes).any(|(_, piece)| {
        matches!(
            kind(piece),
            Some(b"RMC" | b"GGA" | b"GLL" | b"GSV" | b"GSA")
        )
    })
}

/// Where the vehicle was at each fix that is to be believed.
pub fn read(bytes: &[u8], flaws: &mut Flaws) -> Vec<Moment<Reading>> {
    navigated(fixes(bytes, flaws), flaws)
}

/// Every measured fix, with the true heading that follows it.
fn fixes(bytes: &[u8], flaws: &mut Flaws) -> Vec<Logged> {
    let (mut decoder, mut fixes) = (dated_decoder(bytes), Vec::<Logged>::new());
    // The last heading, and the time of the fix that it followed.
    let mut heading: Option<(f64, Option<f64>)> = None;
    // Whether the decoder's last fix is still the last of `fixes`.
    let mut is_last_kept = false;
    for (line, piece) in pieces(bytes) {
        count_flaws(piece, line, flaws);
        match (decode(&mut decoder, piece), fixes.last_mut()) {
            (Some(Sentence::Fix(fix)), _) => {
                let t_s = fix.gps_us as f64 / 1e6;
                let fresh = heading.filter(|(at_s, _)| (t_s - at_s).abs() < HEADING_LIFE_S);
                let value = (fix, fresh.and_then(|(_, bearing_deg)| bearing_deg));
                fixes.push(Moment { line, t_s, value });
                is_last_kept = true;
            }
            (Some(Sentence::More(Some(more))), Some(last)) if is_last_kept => {
                last.value.0.detail = last.value.0.detail.or(more);
            }
            (Some(Sentence::More(None)), _) if is_last_kept => {
                fixes.pop();
                is_last_kept = false;
            }
            (Some(Sentence::Heading(angle)), Some(last))
                if heading.is_none_or(|(at_s, _)| at_s != last.t_s) =>
            {
                last.value.1 = angle.map(from_angle);
                heading = Some((last.t_s, last.value.1));
            }
            _ => {}
        }
    }
    fixes
}

/// The log cut before each `$`, with the line on which each piece begins.
fn pieces(bytes: &[u8]) -> impl Iterator<Item = (u64, &[u8])> {
    let pieces = bytes.chunk_by(|_, &next| next != b'$');
    pieces.scan(1, |line, piece| {
        let first = *line;
        *line += line_ends(piece);
        Some((first, piece))
    })
}

fn line_ends(bytes: &[u8]) -> u64 {
    bytes.iter().filter(|&&byte| byte == b'\n').count() as u64
}

fn decode(decoder: &mut Decoder, piece: &[u8]) -> Option<Sentence> {
    piece.iter().find_map(|&byte| decoder.push(byte))
}

/// `RMC`, for a piece that begins with `$GPRMC,`.
fn kind(piece: &[u8]) -> Option<&[u8]> {
    let address = piece.strip_prefix(b"$")?.get(..6)?.strip_suffix(b",")?;
    (address.iter().all(u8::is_ascii_uppercase) && address[0] != b'P').then(|| &address[2..])
}

fn field(piece: &[u8], index: usize) -> &[u8] {
    let mut fields = piece.split(|byte| b",*".contains(byte));
    fields.nth(index).unwrap_or_default()
}

fn checksum(body: &[u8]) -> String {
    format!("{:02X}", body.iter().fold(0, |sum, byte| sum ^ byte))
}

/// A decoder that knows the date already, since it drops each GGA until it does. It is told the
/// date and hour of the log's first RMC, or with none any date.
fn dated_decoder(bytes: &[u8]) -> Decoder {
    let is_fix = |piece: &&[u8]| {
        matches!(
            decode(&mut Decoder::default(), piece),
            Some(Sentence::Fix(_))
        )
    };
    let first = pieces(bytes).map(|(_, piece)| piece).find(is_fix);
    let [time, date] = first.map_or([&b"12"[..], b"010120"], |it| [field(it, 1), field(it, 9)]);
    let [time, date] = [time, date].map(String::from_utf8_lossy);
    // The odd microsecond keeps a real fix from being taken for a repeat of this one.
    let body = format!("GPRMC,{time:.2}3000.000001,A,0000,N,00000,E,,,{date}");
    let sentence = format!("${body}*{}", checksum(body.as_bytes()));
    let mut decoder = Decoder::default();
    decode(&mut decoder, sentence.as_bytes());
    decoder
}

fn count_flaws(piece: &[u8], line: u64, flaws: &mut Flaws) {
    let is_binary = |it: &u8| it.is_ascii_control() && !it.is_ascii_whitespace();
    if let Some(at) = piece.iter().position(is_binary) {
        flaws.count(
            "runs of binary bytes, passed over",
            line + line_ends(&piece[..at]),
        );
    }
    let fields = std::array::from_fn(|index| field(piece, index));
    let has_no_fix = match kind(piece).map(|kind| (kind, is_measured(kind, &fields))) {
        Some((_, Some(is_measured))) => !is_measured,
        Some((b"HDT" | b"THS", _)) => false,
        _ => return,
    };
    let mut parts = piece[1..].splitn(2, |&byte| byte == b'*');
    let sum = checksum(parts.next().unwrap_or_default());
    let stated = parts.next().and_then(|rest| rest.get(..2));
    if !stated.is_some_and(|it| it.eq_ignore_ascii_case(sum.as_bytes())) {
        flaws.count("sentences with a wrong or no checksum, left out", line);
    } else if has_no_fix {
        flaws.count("sentences with no fix, left out", line);
    }
}
