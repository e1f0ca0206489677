//! The steady clock, and GPS time from UTC.

use std::sync::LazyLock;

use chrono::{DateTime, NaiveTime, TimeDelta, Utc};
use spm_engine::Instant;
use spm_firmware::gnss;

/// A second.
pub const SECOND_US: u64 = 1_000_000;
/// A tick.
pub const TICK_US: u64 = 100_000;
/// 6 January 1980.
const GPS_EPOCH_UNIX_S: i64 = 315_964_800;

/// The steady clock, which counts from the process's first look at it.
pub fn now() -> Instant {
    static ZERO: LazyLock<std::time::Instant> = LazyLock::new(std::time::Instant::now);
    Instant(ZERO.elapsed().as_micros() as u64)
}

fn leap_seconds(utc: DateTime<Utc>) -> i64 {
    let day = (utc.timestamp() - GPS_EPOCH_UNIX_S) / 86_400;
    gnss::leap_seconds(day.try_into().unwrap_or(0)).into()
}

/// Microseconds since the GPS epoch, unless `utc` is before it, as an unset clock is.
pub fn gps_us(utc: DateTime<Utc>) -> Option<u64> {
    let shift_us = (leap_seconds(utc) - GPS_EPOCH_UNIX_S) * SECOND_US as i64;
    (utc.timestamp_micros() + shift_us).try_into().ok()
}

/// The reverse of [`gps_us`].
pub fn utc(gps_us: u64) -> DateTime<Utc> {
    let unix_us = gps_us as i64 + GPS_EPOCH_UNIX_S * SECOND_US as i64;
    let ahead = DateTime::from_timestamp_micros(unix_us).unwrap_or_default();
    let less_leaps_at = |utc| ahead - TimeDelta::seconds(leap_seconds(utc));
    less_leaps_at(less_leaps_at(ahead))
}

/// The moment within 12 hours of `near` that has this time of day.
pub fn nearest(time: NaiveTime, near: DateTime<Utc>) -> DateTime<Utc> {
    let ahead = time - near.time();
    near + ahead - TimeDelta::days(ahead.num_hours() / 12)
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
