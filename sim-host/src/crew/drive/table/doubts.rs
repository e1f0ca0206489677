//! Columns with no unit, whose usual one would leave a vehicle that was driven all but standing.

use std::ops::Range;

use super::columns::Columns;
use crate::crew::drive::flaws::FileError;
use crate::crew::drive::log::{DriveLog, Frame, MAX_SPEED_M_S, Sample};

/// Fewer samples show too little.
const LEAST_SAMPLES: usize = 5;
/// A parked receiver does not drift so far.
const DRIVEN_M: f64 = 15.0;
/// The step of a logger that takes 100 samples a second, in milliseconds.
const SHORTEST_STEP_MS: f64 = 10.0;
/// The years 2001 to 2039, as seconds since 1970.
const RECENT_S: Range<f64> = 1e9..2.2e9;

/// Refuses local positions that make a drive only if they are degrees.
pub fn check_metres(log: &DriveLog, columns: &Columns) -> Result<(), FileError> {
    let [east, north] = &columns.position;
    let has_unit = east.unit.or(north.unit).is_some();
    if log.frame != Frame::Local || has_unit || log.samples.len() < LEAST_SAMPLES {
        return Ok(());
    }
    let first = &log.samples[0];
    let [x, y] = first.position.map(f64::abs);
    let may_be_place = x.max(y) <= 180.0 && x.min(y) <= 90.0 && x + y > 1.0;
    let could_be_driven = |it: &[Sample]| {
        Frame::Geographic.distance_m(&it[0], &it[1])
            <= MAX_SPEED_M_S * (it[1].t_s - it[0].t_s).max(1.0)
    };
    let is_drive_in_degrees = may_be_place
        && !log.goes_beyond(1.0)
        && log.samples.windows(2).all(could_be_driven)
        && (log.samples.iter()).any(|it| Frame::Geographic.distance_m(first, it) > DRIVEN_M);
    if !is_drive_in_degrees {
        return Ok(());
    }
    let (east, north) = (&east.name, &north.name);
    let cause = format!(
        "`{east}` and `{north}` look like degrees, since as metres the vehicle never moves: \
         name them lon and lat, or east_m and north_m"
    );
    Err(FileError::new(first.line, cause))
}

/// Refuses times that make a drive only if they count something shorter than seconds.
pub fn check_seconds(log: &DriveLog, columns: &Columns) -> Result<(), FileError> {
    let is_creep = |it: &[Sample]| {
        let step = it[1].t_s - it[0].t_s;
        step <= 0.0 || log.frame.distance_m(&it[0], &it[1]) < step * MAX_SPEED_M_S / 1000.0
    };
    let is_long = |it: &&[Sample]| it[1].t_s - it[0].t_s >= SHORTEST_STEP_MS;
    let steps = || log.samples.windows(2);
    let is_drive_in_less = log.samples.len() >= LEAST_SAMPLES
        && !RECENT_S.contains(&log.samples[0].t_s)
        && steps().all(is_creep)
        && 2 * steps().filter(is_long).count() > log.samples.len()
        && log.goes_beyond(DRIVEN_M);
    if !is_drive_in_less {
        return Ok(());
    }
    let name = &columns.time.name;
    let cause = format!(
        "`{name}` has no unit, and in seconds the vehicle hardly moves: name it time_ms, time_us or time_s"
    );
    Err(FileError::new(log.samples[0].line, cause))
}
