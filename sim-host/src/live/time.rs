//! The steady clock, and GPS time from UTC.

use std::collections::VecDeque;
use std::sync::LazyLock;

use chrono::{DateTime, Datelike, TimeDelta, Utc};
use spm_engine::Instant;

pub const SECOND_US: u64 = 1_000_000;
pub const TICK_US: u64 = 100_000;
/// 6 January 1980.
const GPS_EPOCH_UNIX_S: i64 = 315_964_800;
/// The years and months that began just after a leap second, since the GPS epoch.
#[rustfmt::skip]
const LEAPS: [(i32, u32); 18] = [
    (1981, 7), (1982, 7), (1983, 7), (1985, 7), (1988, 1), (1990, 1), (1991, 1), (1992, 7),
    (1993, 7), (1994, 7), (1996, 1), (1997, 7), (1999, 1), (2006, 1), (2009, 1), (2012, 7),
    (2015, 7), (2017, 1),
];

/// The steady clock, which counts from the process's first look at it.
pub fn now() -> Instant {
    static ZERO: LazyLock<std::time::Instant> = LazyLock::new(std::time::Instant::now);
    Instant(ZERO.elapsed().as_micros() as u64)
}

fn leap_seconds(utc: DateTime<Utc>) -> i64 {
    LEAPS.partition_point(|&leap| leap <= (utc.year(), utc.month())) as i64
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

/// Takes the varying part of the delay out of a receiver's sentences.
///
/// A sentence can be late but never early, so the promptest of the last few seconds tells best
/// how GPS time stands to the steady clock.
#[derive(Default)]
pub struct Steadier {
    /// When each fix came, and by how much its time led the steady clock.
    leads: VecDeque<(Instant, i64)>,
}

impl Steadier {
    const WINDOW_US: u64 = 10 * SECOND_US;
    /// A sentence that seems later than this shows that the receiver's time has stepped back.
    const MAX_DELAY_US: i64 = 2_000_000;

    /// When a fix that came at `arrival` was taken.
    pub fn taken_at(&mut self, arrival: Instant, gps_us: u64) -> Instant {
        let lead_us = gps_us as i64 - arrival.0 as i64;
        self.leads.retain(|&(at, old_us)| {
            let delay_us = old_us - lead_us;
            arrival.since(at) < Self::WINDOW_US && (1..Self::MAX_DELAY_US).contains(&delay_us)
        });
        self.leads.push_back((arrival, lead_us));
        Instant(arrival.0.saturating_add_signed(lead_us - self.leads[0].1))
    }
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

    #[test]
    fn late_sentence_does_not_move_the_clock_but_a_step_does() {
        let mut steadier = Steadier::default();
        let mut taken_ms = |arrival_ms: u64, gps_s: u64| {
            let taken = steadier.taken_at(Instant(arrival_ms * 1000), gps_s * SECOND_US);
            taken.0 / 1000
        };
        assert_eq!(taken_ms(1050, 501), 1050);
        assert_eq!(taken_ms(2400, 502), 2050);
        assert_eq!(taken_ms(3020, 503), 3020);
        assert_eq!(taken_ms(4100, 404), 4100);
    }
}
