//! Times of day that are written with no colons, as `142959` is, and so look like a count.

use super::columns::{Column, key};
use super::numbers;
use crate::crew::drive::stamp::DAY_S;

/// Loggers write hhmmss, or that with hundredths or thousandths run on.
const COUNTS_PER_SECOND: [f64; 3] = [1.0, 100.0, 1000.0];
/// So short a step into the next minute is no chance, since a count would have had to skip 40.
const CARRY_STEP_S: f64 = 2.0;

/// The seconds since midnight that hhmmss stands for, if it can be a time of day.
pub fn time_of_day_s(hhmmss: f64) -> Option<f64> {
    let (hours, minutes) = (
        libm::floor(hhmmss / 1e4),
        libm::floor(hhmmss / 100.0) % 100.0,
    );
    let seconds = hhmmss % 100.0;
    let is_time = (0.0..24.0).contains(&hours) && minutes < 60.0 && seconds < 60.0;
    is_time.then_some(hours * 3600.0 + minutes * 60.0 + seconds)
}

/// What the numbers of a column of times show. Within one minute, both readings give the same drive.
pub struct DigitSurvey {
    /// For each of [`COUNTS_PER_SECOND`] that fits every number so far, whether a minute has carried.
    has_carried: [Option<bool>; 3],
    last: Option<f64>,
    is_named_so: bool,
    is_beside_date: bool,
    /// Whether the first has five or six digits, as it has from one in the morning or with its zeros.
    is_of_full_width: bool,
    has_odd_seconds: bool,
}

impl DigitSurvey {
    pub fn new(time: &Column, is_beside_date: bool) -> Self {
        let name = key(&time.name);
        let is_named_so = name.contains("hhmmss");
        let is_clock = is_named_so || name.contains("time") || name.contains("utc");
        let may_be = is_clock && time.unit.is_none() && !name.contains("elapsed");
        Self {
            has_carried: [may_be.then_some(false); 3],
            last: None,
            is_named_so,
            is_beside_date,
            is_of_full_width: false,
            has_odd_seconds: false,
        }
    }

    pub fn is_open(&self) -> bool {
        self.has_carried != [None; 3]
    }

    pub fn survey(&mut self, cell: &str, mark: char) {
        let Some(count) = numbers::read(cell, mark).filter(|it| !it.is_nan()) else {
            return;
        };
        let last = self.last.replace(count);
        if last.is_none() {
            let digit_count = cell
                .chars()
                .take_while(|&it| it != mark)
                .filter(char::is_ascii_digit)
                .count();
            self.is_of_full_width = matches!(digit_count, 5 | 6);
        }
        self.has_odd_seconds |= count % 100.0 != 0.0;
        for (has_carried, per_second) in self.has_carried.iter_mut().zip(COUNTS_PER_SECOND) {
            let [before, now] = [last.unwrap_or(count), count].map(|it| it / per_second);
            let times_s = time_of_day_s(before).zip(time_of_day_s(now));
            *has_carried = has_carried.zip(times_s).map(|(had, (before_s, now_s))| {
                let is_next_minute = libm::floor(now / 100.0) != libm::floor(before / 100.0);
                had || (is_next_minute && (now_s - before_s).rem_euclid(DAY_S) <= CARRY_STEP_S)
            });
        }
    }

    /// By how much to divide each number to get hhmmss, if the column holds times of day.
    pub fn counts_per_second(&self) -> Option<f64> {
        let mut readings = self.has_carried.into_iter().zip(COUNTS_PER_SECOND);
        let carried = readings.find(|(has_carried, _)| *has_carried == Some(true));
        let looks_so = self.is_of_full_width && (self.has_odd_seconds || self.is_beside_date);
        let is_plain = self.has_carried[0].is_some() && (self.is_named_so || looks_so);
        carried.map(|it| it.1).or(is_plain.then_some(1.0))
    }
}
