//! Quantities as people write them, and their conversion to the engine's numbers.

use std::ops::RangeInclusive;
use std::time::Duration;

use spm_engine::math::{Ratio, Speed};
use spm_engine::model::TICKS_PER_SECOND;

pub use crate::convert::{to_angle as angle, to_meters as meters, to_vec2 as point};

/// `1,500` is one and a half to some, so it is never guessed at.
pub const NO_COMMAS: &str = "Write numbers with a decimal point and no commas, as in 1500.5";

/// A kind of quantity, and the units in which it can be written.
pub struct Quantity {
    what: &'static str,
    example: &'static str,
    /// Each unit with its size. The first is the base unit.
    units: &'static [(&'static str, f64)],
    /// Whether terms add up, as in `1h30m`.
    has_terms: bool,
}

const fn quantity(
    what: &'static str,
    example: &'static str,
    units: &'static [(&'static str, f64)],
) -> Quantity {
    Quantity {
        what,
        example,
        units,
        has_terms: false,
    }
}

const DEGREES_PER_MRAD: f64 = 0.18 / std::f64::consts::PI;

/// In metres.
pub const LENGTH: Quantity = quantity(
    "a length",
    "2.5 km",
    &[("m", 1.0), ("km", 1e3), ("cm", 0.01)],
);
/// In metres a second.
pub const SPEED: Quantity = quantity(
    "a speed",
    "35 km/h",
    &[("m/s", 1.0), ("km/h", 1.0 / 3.6), ("mph", 0.44704)],
);
/// In metres a second squared.
pub const ACCELERATION: Quantity = quantity("an acceleration", "1.5 m/s2", &[("m/s2", 1.0)]);
/// In degrees. A mil is a 6,400th of a turn.
pub const ANGLE: Quantity = quantity(
    "an angle",
    "90 deg",
    &[("deg", 1.0), ("mil", 0.05625), ("mrad", DEGREES_PER_MRAD)],
);
/// In degrees a second.
pub const TURN_RATE: Quantity = quantity("a rate of turn", "30 deg/s", &[("deg/s", 1.0)]);
/// In bits a second.
pub const BIT_RATE: Quantity = quantity(
    "a bit rate",
    "4800 bit/s",
    &[("bit/s", 1.0), ("kbit/s", 1e3), ("Mbit/s", 1e6)],
);
/// In bytes.
pub const SIZE: Quantity = quantity("a size", "255 B", &[("B", 1.0), ("bytes", 1.0)]);
/// In bytes.
pub const MEMORY: Quantity = quantity(
    "a size",
    "512 KiB",
    &[
        ("B", 1.0),
        ("KiB", 1024.0),
        ("MiB", 1_048_576.0),
        ("GiB", 1_073_741_824.0),
    ],
);
/// In per cent.
pub const PERCENT: Quantity = quantity("a percentage", "10%", &[("%", 1.0)]);
/// In seconds.
pub const TIME: Quantity = Quantity {
    has_terms: true,
    ..quantity(
        "a time",
        "90s",
        &[
            ("s", 1.0),
            ("ms", 1e-3),
            ("m", 60.0),
            ("min", 60.0),
            ("h", 3600.0),
            ("d", 86_400.0),
            ("day", 86_400.0),
            ("days", 86_400.0),
        ],
    )
};

impl Quantity {
    /// What `text` comes to in the base unit.
    pub fn parse(&self, text: &str) -> Result<f64, String> {
        let text = text.trim();
        if text.contains(',') {
            return Err(format!("`{text:.40}` has a comma. {NO_COMMAS}"));
        }
        let (sign, mut rest) = match text.strip_prefix('-') {
            Some(rest) => (-1.0, rest),
            None => (1.0, text.strip_prefix('+').unwrap_or(text)),
        };
        let mut sum = 0.0;
        loop {
            let (value, tail) = self.term(rest).ok_or_else(|| self.expectation())?;
            (sum, rest) = (sum + value, tail.trim_start());
            if rest.is_empty() && sum.is_finite() {
                return Ok(sign * sum);
            } else if !self.has_terms {
                return Err(self.expectation());
            }
        }
    }

    /// The same, if it is within `range`.
    pub fn parse_within(&self, text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
        let (value, unit) = (self.parse(text)?, self.units[0].0);
        if range.contains(&value) {
            return Ok(value);
        }
        let (least, most) = range.into_inner();
        Err(format!("{text} is not within {least} to {most} {unit}"))
    }

    /// What to tell someone who wrote something else.
    pub fn expectation(&self) -> String {
        let units: Vec<_> = self.units.iter().map(|unit| unit.0).collect();
        let Self { what, example, .. } = self;
        format!(
            "expected {what} such as \"{example}\" (units: {})",
            units.join(", ")
        )
    }

    /// One number with its unit, and what follows it.
    fn term<'t>(&self, text: &'t str) -> Option<(f64, &'t str)> {
        let (number, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.')?);
        let rest = rest.trim_start();
        let starts = |unit: &str| {
            rest.get(..unit.len())
                .is_some_and(|it| it.eq_ignore_ascii_case(unit))
        };
        let fitting = self.units.iter().filter(|unit| starts(unit.0));
        let (unit, size) = fitting.max_by_key(|unit| unit.0.len())?;
        Some((number.parse::<f64>().ok()? * size, &rest[unit.len()..]))
    }
}

/// A time such as `10m`, `90s`, `400ms`, `1h30m` or `2d`.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let seconds = TIME.parse_within(text, 0.0..=1e9)?;
    Ok(Duration::from_micros(libm::round(seconds * 1e6) as u64))
}

/// A percentage such as `10%`, as a number from 0 to 1.
pub fn parse_share(text: &str) -> Result<f64, String> {
    Ok(PERCENT.parse_within(text, 0.0..=100.0)? / 100.0)
}

fn bits(value: f64, fraction_bits: u32) -> i64 {
    libm::round(value * f64::from(1u32 << fraction_bits)) as i64
}

/// The nearest speed.
pub fn speed(speed_m_s: f64) -> Speed {
    Speed::from_wide(bits(speed_m_s, Speed::FRACTION_BITS))
}

/// The nearest ratio.
pub fn ratio(value: f64) -> Ratio {
    Ratio::from_wide(bits(value, Ratio::FRACTION_BITS))
}

/// The nearest number of ticks.
pub fn ticks(seconds: f64) -> u32 {
    libm::round(seconds * f64::from(TICKS_PER_SECOND)) as u32
}

/// What a rate a second comes to in one tick.
pub fn per_tick(per_second: f64) -> f64 {
    per_second / f64::from(TICKS_PER_SECOND)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_are_read_as_people_write_them() {
        let read = ["10m", "90s", "400ms", "1h30m", " 1.5 min ", "+2 m 5 s"];
        let millis = read.map(|text| parse_duration(text).unwrap().as_millis());
        assert_eq!(millis, [600_000, 90_000, 400, 5_400_000, 90_000, 125_000]);
        let hours =
            ["19d", "1d12h", "1 day", "2.5 Days"].map(|text| TIME.parse(text).unwrap() / 3600.0);
        assert_eq!(hours, [456.0, 36.0, 24.0, 60.0]);
    }

    #[test]
    fn quantity_with_a_missing_or_foreign_unit_is_refused() {
        for text in [
            "", "10", "s", "-5s", "1h30", "5 km", "1.2.3s", "NaNs", "5 miles",
        ] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
        assert!(LENGTH.parse("35 km/h").is_err() && LENGTH.parse("1,5 km").is_err());
        assert_eq!(SPEED.parse("36 km/h"), Ok(10.0));
        assert_eq!(TIME.parse("-400ms"), Ok(-0.4));
    }
}
