//! Puts a log's samples in order of time, whatever its clock did.

use super::flaws::{FileError, Flaws};
use super::log::Sample;
use super::stamp::DAY_S;

/// No run is longer, so nothing after such a step of time would ever be driven.
pub const LONGEST_RUN_S: f64 = 19.0 * DAY_S;
/// The time of day runs on across a step of the date, by no more than this.
const LONGEST_STEP_S: f64 = 60.0;
/// A later time is a date, in 1973 or after, and no count from a logger's start.
const EARLIEST_DATE_S: f64 = 1e8;

/// Takes out steps of whole days across which the time of day runs on. A receiver makes one when it
/// learns the date or its week rolls over, and a count of the day's or week's seconds when it wraps.
pub fn mend_date_steps(samples: &mut [Sample], flaws: &mut Flaws) {
    let (mut taken_days, mut waited_days) = (0.0, 0.0);
    let mut last_s = samples.first().map_or(0.0, |it| it.t_s);
    for sample in samples {
        let step_s = sample.t_s - taken_days * DAY_S - last_s;
        let days = libm::floor(step_s / DAY_S);
        if days != 0.0 && step_s - days * DAY_S <= LONGEST_STEP_S {
            // A vehicle may really be parked for just so many days, unless the clock then returns.
            let may_be_wait = (0.0..=LONGEST_RUN_S).contains(&(days * DAY_S));
            if days == -waited_days {
                waited_days = 0.0;
            } else if may_be_wait && days != -taken_days {
                waited_days = days;
            } else {
                taken_days += days;
                flaws.count("steps of the date alone, taken out", sample.line);
            }
        }
        sample.t_s -= taken_days * DAY_S;
        last_s = sample.t_s;
    }
}

/// Keeps as many samples as can be kept with rising times, and among equal choices the earliest.
pub fn keep_rising(samples: &mut Vec<Sample>, flaws: &mut Flaws) -> Result<(), FileError> {
    if samples.is_sorted_by(|a, b| a.t_s < b.t_s) {
        return Ok(());
    }
    if is_newest_first(samples) {
        samples.reverse();
        flaws.note("it has the newest sample first, and is read from its end".into());
    }
    let (total, lengths) = (samples.len(), rising_lengths(samples));
    let mut wanted = lengths.iter().copied().max().unwrap_or(0);
    let (mut lengths, mut last) = (lengths.into_iter(), None::<Sample>);
    let (mut backward_count, mut first_backward_line) = (0, None);
    samples.retain(|sample| {
        let is_kept = lengths.next() == Some(wanted) && last.is_none_or(|it| it.t_s < sample.t_s);
        match last.filter(|it| it.t_s == sample.t_s) {
            _ if is_kept => (last, wanted) = (Some(*sample), wanted - 1),
            Some(it) if it.position == sample.position => flaws.count(Flaws::REPEATED, sample.line),
            Some(_) => flaws.count_lost(Flaws::REPEATED, sample.line),
            None => {
                flaws.count_lost("times out of order, left out", sample.line);
                backward_count += 1;
                first_backward_line.get_or_insert(sample.line);
            }
        }
        is_kept
    });
    match first_backward_line {
        Some(line) if backward_count * 2 >= total => Err(FileError::new(
            line,
            format!(
                "time goes back, for {backward_count} of {total} samples: a file holds one drive, oldest first"
            ),
        )),
        _ => Ok(()),
    }
}

/// Only dates show it. A plain count that falls may be of anything.
fn is_newest_first(samples: &[Sample]) -> bool {
    let [first, _, .., last] = samples else {
        return false;
    };
    EARLIEST_DATE_S < last.t_s
        && last.t_s < first.t_s
        && samples.is_sorted_by(|a, b| a.t_s >= b.t_s)
}

/// For each sample, the length of the longest rising series of times that begins with it.
fn rising_lengths(samples: &[Sample]) -> Vec<u32> {
    let mut lengths = vec![0; samples.len()];
    // For each length, the sample with the latest time that begins such a series.
    let mut heads = Vec::<u32>::new();
    for (index, sample) in samples.iter().enumerate().rev() {
        let is_later = |head: &u32| samples[*head as usize].t_s > sample.t_s;
        // Nearly all samples are in order, and need no search.
        let following = match heads.last().is_none_or(is_later) {
            true => heads.len(),
            false => heads.partition_point(is_later),
        };
        match heads.get_mut(following) {
            Some(head) => *head = index as u32,
            None => heads.push(index as u32),
        }
        lengths[index] = following as u32 + 1;
    }
    lengths
}
