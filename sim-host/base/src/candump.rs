//! The lines that `candump` prints for CAN frames.

use chrono::NaiveDateTime;

/// One frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// When it came, if the line says.
    pub time_s: Option<f64>,
    /// Its identifier, unless that has only 11 bits.
    pub extended_id: Option<u32>,
    /// Empty for a remote frame, and for one of CAN FD.
    pub data: Vec<u8>,
}

impl Line {
    /// Reads `(1700000000.123) can0 09F80102#36729A16021AB80D`, which `-L` gives, or the usual
    /// `can0  09F80102   [8]  36 72 9A 16 02 1A B8 0D` with or without such a time.
    pub fn parse(text: &str) -> Option<Self> {
        let (time_s, rest) = match text.trim_start().strip_prefix('(') {
            Some(timed) => {
                let (time, rest) = timed.split_once(')')?;
                let time_s: f64 = time.parse().ok().or_else(|| dated_s(time))?;
                (Some((0.0..1e11).contains(&time_s).then_some(time_s)?), rest)
            }
            None => (None, text),
        };
        // `-x` adds the direction and two flags after the interface.
        let is_extra = |word: &&str| matches!(*word, "RX" | "TX" | "-" | "B" | "E");
        let mut words = rest.split_whitespace().skip(1).skip_while(is_extra);
        let frame = words.next()?;
        let (id, data) = match frame.split_once('#') {
            Some((id, data)) if data.starts_with(['#', 'R']) => (id, String::new()),
            Some((id, data)) => (id, data.into()),
            None => {
                let length = words.next()?.strip_prefix('[')?.strip_suffix(']')?;
                (frame, words.take(length.parse().ok()?).collect())
            }
        };
        let number = u32::from_str_radix(id, 16)
            .ok()
            .filter(|_| matches!(id.len(), 3 | 8))?;
        Some(Self {
            time_s,
            // A higher bit marks an error frame.
            extended_id: (id.len() == 8 && number < 1 << 29).then_some(number),
            data: hex::decode(data).ok()?,
        })
    }
}

/// The seconds of a time as `candump -tA` writes it.
fn dated_s(text: &str) -> Option<f64> {
    let time = NaiveDateTime::parse_from_str(text, "%Y-%m-%d %H:%M:%S%.f").ok()?;
    Some(time.and_utc().timestamp_micros() as f64 / 1e6)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_forms_are_read_and_other_lines_are_not() {
        let frame = |time_s, extended_id, data: &[u8]| {
            Some(Line {
                time_s,
                extended_id,
                data: data.into(),
            })
        };
        for (text, expected) in [
            (
                "(12.5) can0 09F80102#36aB",
                frame(Some(12.5), Some(0x09f8_0102), &[0x36, 0xab]),
            ),
            (
                " (012.5)  can0  09F80102   [2]  36 AB   '6.'",
                frame(Some(12.5), Some(0x09f8_0102), &[0x36, 0xab]),
            ),
            (
                " (1970-01-02 00:00:01.500000)  can0  RX - -  09F80102   [1]  36",
                frame(Some(86_401.5), Some(0x09f8_0102), &[0x36]),
            ),
            ("  vcan0  123   [1]  FF", frame(None, None, &[0xff])),
            (
                "(1) can0 09F80102#R",
                frame(Some(1.0), Some(0x09f8_0102), &[]),
            ),
            ("(1) can0 20000004#00", frame(Some(1.0), None, &[0])),
            ("(1) can0 09F80102#3", None),
            ("(NaN) can0 09F80102#36", None),
            ("0.5 12 100#", None),
            ("t_s,east_m,north_m", None),
        ] {
            assert_eq!(Line::parse(text), expected, "{text}");
        }
    }
}
