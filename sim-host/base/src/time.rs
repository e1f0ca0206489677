//! The steady clock, and GPS time from UTC.

use std::sync::LazyLock;

use chrono::{DateTime, Utc};
pub use spm_edge::SECOND_US;
use spm_edge::gnss;
use spm_engine::Instant;

/// A tick.
pub const TICK_US: u64 = 100_000;

/// The steady clock, which counts from the process's first look at it.
pub fn now() -> Instant {
    static ZERO: LazyLock<std::time::Instant> = LazyLock::new(std::time::Instant::now);
    Instant(ZERO.elapsed().as_micros() as u64)
}

/// Microseconds since the GPS epoch, unless `utc` is before it, as an unset clock is.
pub fn gps_us(utc: DateTime<Utc>) -> Option<u64> {
    gnss::gps_us_of_unix(utc.timestamp_micros())
}

/// The reverse of [`gps_us`].
pub fn utc(gps_us: u64) -> DateTime<Utc> {
    DateTime::from_timestamp_micros(gnss::unix_us_of_gps(gps_us)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gps_time_counts_the_leap_seconds_of_its_date() {
        const WEEK_S: u64 = 604_800;
        // The week number rolled over at the first two, and the last two span a leap second.
        for (text, gps_s) in [
            ("1999-08-21T23:59:47Z", 1024 * WEEK_S),
            ("2019-04-06T23:59:42Z", 2048 * WEEK_S),
            ("2016-12-31T23:59:59Z", 1_167_264_016),
            ("2017-01-01T00:00:00Z", 1_167_264_018),
        ] {
            let time = text.parse().unwrap();
            assert_eq!(gps_us(time), Some(gps_s * SECOND_US), "{text}");
            assert_eq!(utc(gps_s * SECOND_US), time);
        }
        assert_eq!(gps_us(DateTime::UNIX_EPOCH), None);
    }
}
