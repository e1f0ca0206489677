//! The sentences of a log, before the decoder sees them.

use spm_edge::gnss::{Decoder, Sentence, is_measured};

/// A log from one `$` to the next.
#[derive(Clone, Copy)]
pub struct Piece<'t> {
    /// The line on which it begins.
    pub line: u32,
    pub bytes: &'t [u8],
}

/// What a sentence of any kind says of a position.
pub struct Position<'t> {
    pub time: &'t [u8],
    /// Latitude and longitude, each with its hemisphere.
    pub place: [&'t [u8]; 4],
    pub is_measured: bool,
    hdop: &'t [u8],
    /// Whether a vehicle's decoder reads the sentence as it is.
    is_decoded: bool,
}

pub fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> {
    let pieces = text.as_bytes().chunk_by(|_, &next| next != b'$');
    pieces.scan(1, |next_line, bytes| {
        let line = *next_line;
        *next_line += line_ends(bytes);
        Some(Piece { line, bytes })
    })
}

impl<'t> Piece<'t> {
    /// `RMC`, if it begins with `$GPRMC,`.
    pub fn kind(self) -> Option<&'t [u8]> {
        let address = self
            .bytes
            .strip_prefix(b"$")?
            .get(..6)?
            .strip_suffix(b",")?;
        (address.iter().all(u8::is_ascii_uppercase) && address[0] != b'P').then(|| &address[2..])
    }

    /// What is between the `$` and the checksum or the line's end, and what follows.
    fn parts(self) -> (&'t [u8], &'t [u8]) {
        let rest = self.bytes.get(1..).unwrap_or_default();
        let end = rest.iter().position(|byte| matches!(byte, b'*' | b'\n'));
        rest.split_at(end.unwrap_or(rest.len()))
    }

    /// Its first fields, from its address on.
    pub fn fields<const COUNT: usize>(self) -> [&'t [u8]; COUNT] {
        let mut fields = self.parts().0.split(|&byte| byte == b',');
        std::array::from_fn(|_| fields.next().unwrap_or_default())
    }

    /// Whether its checksum is right, unless it has none.
    pub fn is_sound(self) -> Option<bool> {
        let (body, rest) = self.parts();
        let (stated, mut sum) = (rest.strip_prefix(b"*")?.get(..2)?, [0]);
        Some(hex::decode_to_slice(stated, &mut sum).is_ok() && sum == [checksum(body)])
    }

    /// The line of its first byte that is no text, if it has one.
    pub fn binary_line(self) -> Option<u32> {
        let is_binary = |it: &u8| it.is_ascii_control() && !it.is_ascii_whitespace();
        let at = self.bytes.iter().position(is_binary)?;
        Some(self.line + line_ends(&self.bytes[..at]))
    }

    pub fn position(self) -> Option<Position<'t>> {
        let (kind, fields) = (self.kind()?, self.fields());
        let (time_at, place_at, is_measured) = match kind {
            b"RMC" => (1, 3, is_measured(kind, &fields)?),
            b"GGA" => (1, 2, is_measured(kind, &fields)?),
            // It has a letter for each system. With none it only adds to the sentence before it.
            b"GNS" if !fields[6].is_empty() => {
                (1, 2, fields[6].iter().any(|it| b"ADPRF".contains(it)))
            }
            b"GLL" => {
                let is_made_up = matches!(fields[7], b"N" | b"E" | b"M" | b"S");
                (5, 1, fields[6] != b"V" && !is_made_up)
            }
            _ => return None,
        };
        Some(Position {
            time: fields[time_at],
            place: std::array::from_fn(|index| fields[place_at + index]),
            is_measured,
            hdop: if kind == b"GNS" { fields[8] } else { &[] },
            is_decoded: kind == b"GGA" || (kind == b"RMC" && !fields[9].is_empty()),
        })
    }

    /// What a vehicle's decoder makes of it. That reads only GGA, and RMC with a date, so any other
    /// position is put to it as the GGA that says the same.
    pub fn decode(
        self,
        position: Option<&Position<'_>>,
        decoder: &mut Decoder,
    ) -> Option<Sentence> {
        let Some(it) = position.filter(|it| !it.is_decoded) else {
            return self.bytes.iter().find_map(|&byte| decoder.push(byte));
        };
        let (place, quality) = (it.place.join(&b','), [b'0' + u8::from(it.is_measured)]);
        tell(
            decoder,
            &[b"GPGGA", it.time, &place, &quality, b"", it.hdop],
        )
    }
}

/// Puts a sentence of these fields to a decoder.
pub fn tell(decoder: &mut Decoder, fields: &[&[u8]]) -> Option<Sentence> {
    let body = fields.join(&b',');
    let end = format!("*{:02X}", checksum(&body));
    let mut bytes = b"$".iter().chain(&body).chain(end.as_bytes());
    bytes.find_map(|&byte| decoder.push(byte))
}

fn checksum(body: &[u8]) -> u8 {
    body.iter().fold(0, |sum, byte| sum ^ byte)
}

fn line_ends(bytes: &[u8]) -> u32 {
    bytes.iter().filter(|&&byte| byte == b'\n').count() as u32
}
