//! GPS time from UTC. Days count from the GPS epoch, 6 January 1980.

use crate::SECOND_US;

pub const DAY_US: u64 = 86_400 * SECOND_US;
/// The GPS epoch, from that of Unix.
const EPOCH_UNIX_US: i64 = 315_964_800_000_000;

/// The years and months that began just after a leap second, since the GPS epoch.
#[rustfmt::skip]
const LEAPS: [(u16, u8); 18] = [
    (1981, 7), (1982, 7), (1983, 7), (1985, 7), (1988, 1), (1990, 1), (1991, 1), (1992, 7),
    (1993, 7), (1994, 7), (1996, 1), (1997, 7), (1999, 1), (2006, 1), (2009, 1), (2012, 7),
    (2015, 7), (2017, 1),
];

/// The day of a date from the GPS epoch to 2099, in which span every fourth year is a leap year.
pub fn day_of(year: u32, month: u32, day: u32) -> Option<u32> {
    let february = 28 + u8::from(year.is_multiple_of(4));
    let lengths = [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let (&length, before) = lengths.get(..month as usize)?.split_last()?;
    let years = year.checked_sub(1980)?;
    let months_days: u32 = before.iter().map(|&days| u32::from(days)).sum();
    let days = (years * 365 + years.div_ceil(4) + months_days + day).checked_sub(6);
    days.filter(|_| (1..=length.into()).contains(&day))
}

/// The seconds by which GPS time led UTC, this many days after 6 January 1980.
pub fn leap_seconds(day: u32) -> u32 {
    let has_come = |&(year, month): &(u16, u8)| day_of(year.into(), month.into(), 1) <= Some(day);
    LEAPS.partition_point(has_come) as u32
}

/// Microseconds since the GPS epoch. In a leap second `time_us` is more than a day.
pub fn gps_us(day: u32, time_us: u64) -> u64 {
    u64::from(day) * DAY_US + time_us + u64::from(leap_seconds(day)) * SECOND_US
}

/// The true time of a receiver that may have missed a rollover of the GPS week.
///
/// The satellites count weeks to 1,024, so an old receiver's date can be that many weeks early. Its
/// time of day is right. No live fix is from before the rollover of April 2019.
pub fn unrolled(gps_us: u64) -> u64 {
    const ROLLOVER_US: u64 = 1024 * 7 * DAY_US;
    let missed = 2u64.saturating_sub(gps_us / ROLLOVER_US);
    if missed == 0 {
        return gps_us;
    }
    let utc_us = utc_us_of_gps(gps_us) + missed * ROLLOVER_US;
    utc_us + leap_us(utc_us)
}

/// The GPS time of a Unix time, unless that is before the GPS epoch, as an unset clock's is.
pub fn gps_us_of_unix(unix_us: i64) -> Option<u64> {
    let utc_us = u64::try_from(unix_us.checked_sub(EPOCH_UNIX_US)?).ok()?;
    Some(utc_us + leap_us(utc_us))
}

/// The reverse of [`gps_us_of_unix`].
pub fn unix_us_of_gps(gps_us: u64) -> i64 {
    EPOCH_UNIX_US.saturating_add_unsigned(utc_us_of_gps(gps_us))
}

/// The GPS time within 12 hours of `near_gps_us` at which UTC is `time_us` past midnight.
pub fn nearest_gps_us(time_us: u64, near_gps_us: u64) -> u64 {
    let utc_us = utc_us_of_gps(near_gps_us);
    let last = ((utc_us / DAY_US) as u32, utc_us % DAY_US);
    nearest_day(time_us, last).map_or(0, |day| gps_us(day, time_us))
}

/// The day that puts this time of day within 12 hours of the last.
pub fn nearest_day(time_us: u64, (day, last_us): (u32, u64)) -> Option<u32> {
    let is_far = time_us.abs_diff(last_us) > DAY_US / 2;
    day.checked_add_signed(i32::from(is_far) * if time_us < last_us { 1 } else { -1 })
}

/// UTC since the GPS epoch, in days that are all of one length.
fn utc_us_of_gps(gps_us: u64) -> u64 {
    // For some seconds before a leap, GPS time is in the next day, and takes off one too many.
    let guess_us = gps_us - leap_us(gps_us);
    gps_us - leap_us(guess_us)
}

fn leap_us(utc_us: u64) -> u64 {
    u64::from(leap_seconds((utc_us / DAY_US) as u32)) * SECOND_US
}
