//! GPS time from UTC. Days count from the GPS epoch, 6 January 1980.

use super::SECOND_US;

pub const DAY_US: u64 = 86_400 * SECOND_US;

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
