//! From what a file says to what the vehicle did, in the same way for every format.

use spm_base::places::arc_m;

use super::flaws::{FileError, Flaws};
use super::log::{DriveLog, Frame, Sample};
use super::order::{LONGEST_RUN_S, keep_rising, mend_date_steps};

/// A drive that goes further from its start would leave the range of the engine's positions.
const MAX_REACH_M: f64 = 400_000.0;
/// A logger that has just been switched on knows its time and place within this time, or before it
/// has gone this far.
const FALSE_START_S: f64 = 60.0;
const FALSE_START_M: f64 = 50.0;

/// Leaves out what cannot be driven. The times then rise, from zero.
pub fn mend(log: &mut DriveLog, flaws: &mut Flaws) -> Result<(), FileError> {
    if log.frame == Frame::Geographic {
        leave_out_zeros(&mut log.samples, flaws);
    }
    mend_date_steps(&mut log.samples, flaws);
    keep_rising(&mut log.samples, flaws)?;
    leave_out_false_start(log, flaws);
    keep_within_reach(log, flaws)?;
    let first_s = log.samples.first().map_or(0.0, |it| it.t_s);
    for sample in &mut log.samples {
        // Whole microseconds are the same from whatever epoch a file counts.
        sample.t_s = libm::round((sample.t_s - first_s) * 1e6) / 1e6;
    }
    Ok(())
}

/// Refuses a drive in which the vehicle may stand only because so much of its file was left out.
pub fn check_motion(log: &DriveLog, flaws: &mut Flaws) -> Result<(), String> {
    let kept_count = log.samples.len();
    if kept_count == 0 || log.goes_beyond(0.0) {
        return Ok(());
    }
    if flaws.lost_count() < kept_count {
        flaws.note("the vehicle never moves".into());
        return Ok(());
    }
    Err(flaws.after(match flaws.of_kind(Flaws::REPEATED) {
        Some(_) if kept_count == 1 => "all points have one time, so the vehicle would never move",
        _ => "so much is left out that the vehicle would never move",
    }))
}

/// Loggers write 0,0 for no fix. It is a place only in a drive that moves about near it.
fn leave_out_zeros(samples: &mut Vec<Sample>, flaws: &mut Flaws) {
    let off_zero_deg = |it: &Sample| it.position[0].abs() + it.position[1].abs();
    let furthest_deg = samples.iter().map(off_zero_deg).fold(0.0, f64::max);
    if furthest_deg == 0.0 || furthest_deg > 1.0 {
        for lost in samples.extract_if(.., |it| off_zero_deg(it) == 0.0) {
            flaws.count(Flaws::NO_FIX, lost.line);
        }
    }
}

/// Leaves out first samples that have an unset clock or a stale place. All that follows them would
/// otherwise be out of the run's reach.
fn leave_out_false_start(log: &mut DriveLog, flaws: &mut Flaws) {
    let (frame, samples) = (log.frame, &mut log.samples);
    let mut start = 0;
    for index in 1..samples.len().div_ceil(2) {
        let [first, last, next] = [start, index - 1, index].map(|it| &samples[it]);
        if last.t_s - first.t_s > FALSE_START_S && frame.distance_m(first, last) > FALSE_START_M {
            break;
        }
        let is_elsewhere = |other| frame.distance_m(other, next) > MAX_REACH_M;
        // A lone wild fix is far from the first too, but also from the middle of the drive.
        let has_arrived = is_elsewhere(first) && !is_elsewhere(&samples[samples.len() / 2]);
        if has_arrived || next.t_s - last.t_s > LONGEST_RUN_S {
            start = index;
        }
    }
    for sample in samples.drain(..start) {
        let kind = "first samples far from the rest in time or place, left out";
        flaws.count(kind, sample.line);
    }
}

fn keep_within_reach(log: &mut DriveLog, flaws: &mut Flaws) -> Result<(), FileError> {
    let (frame, Some(&first)) = (log.frame, log.samples.first()) else {
        return Ok(());
    };
    if frame == Frame::Local {
        let mut all = log.samples.iter();
        let far = all.find(|it| frame.distance_m(&first, it) > MAX_REACH_M);
        let cause = "the position is over 400 km from the first";
        return far.map_or(Ok(()), |it| Err(FileError::new(it.line, cause)));
    }
    // The arc is slow to work out, and few samples come near enough to the limit to need it.
    let is_far = |it: &mut Sample| {
        frame.distance_m(&first, it) > MAX_REACH_M / 2.0
            && arc_m(first.reading().place, it.reading().place) > MAX_REACH_M
    };
    for far in log.samples.extract_if(.., is_far) {
        flaws.count_lost("samples over 400 km from the first, left out", far.line);
    }
    Ok(())
}
