//! Steps between samples that are too fast, or too long. Positions here are in metres.

use spm_base::convert::distance_m;

use super::flaws::Flaws;
use super::log::{MAX_SPEED_M_S, Sample};

/// A step of time is a gap if it is this many times the usual one, within these bounds.
const GAP_STEPS: f64 = 5.0;
const GAP_BOUNDS_S: (f64, f64) = (10.0, 60.0);
/// The least speed across a gap. A logger that was off for hours was on a parked vehicle.
const MIN_CROSSING_M_S: f64 = 2.0;

/// Notes steps that no vehicle could make, and refuses a drive that is made of them.
pub fn check_speed(samples: &[Sample], flaws: &mut Flaws) -> Result<(), String> {
    let is_jump = |it: &&[Sample]| {
        distance_m(it[0].position, it[1].position) > MAX_SPEED_M_S * (it[1].t_s - it[0].t_s)
    };
    let mut jumps = samples.windows(2).filter(is_jump);
    let Some(first) = jumps.next() else {
        return Ok(());
    };
    let (count, at_s) = (1 + jumps.count(), first[0].t_s);
    if count > 2 && count * 2 > samples.len() {
        return Err(format!(
            "it moves at over {MAX_SPEED_M_S} m/s for most of the way: check the units of its times and positions"
        ));
    }
    flaws.note(format!(
        "jumps at over {MAX_SPEED_M_S} m/s, kept: {count} (first at {at_s:.1} s)"
    ));
    Ok(())
}

/// Notes the gaps, and gives the longest step that is none.
pub fn find_gaps(samples: &[Sample], flaws: &mut Flaws) -> f64 {
    let steps = || (samples.windows(2)).map(|it| (it[1].t_s - it[0].t_s, it[0].t_s));
    let mut steps_s: Vec<_> = steps().map(|(span_s, _)| span_s).collect();
    let usual_s = match steps_s.len() {
        0 => 0.0,
        count => *steps_s.select_nth_unstable_by(count / 2, f64::total_cmp).1,
    };
    let limit_s = (usual_s * GAP_STEPS).clamp(GAP_BOUNDS_S.0, GAP_BOUNDS_S.1);
    let gaps = || steps().filter(|(span_s, _)| *span_s > limit_s);
    if let Some((span_s, at_s)) = gaps().max_by(|a, b| a.0.total_cmp(&b.0)) {
        flaws.note(format!(
            "gaps of over {limit_s:.0} s, crossed in a straight line: {} (the longest is {span_s:.0} s, from {at_s:.0} s)",
            gaps().count()
        ));
    }
    limit_s
}

/// When the vehicle leaves one sample for the next. It waits in a gap that it would otherwise creep across.
pub fn departure_s(from: &Sample, to: &Sample, gap_s: f64) -> f64 {
    let latest_s = to.t_s - distance_m(from.position, to.position) / MIN_CROSSING_M_S;
    let waits = to.t_s - from.t_s > gap_s && from.t_s < latest_s && latest_s < to.t_s;
    if waits { latest_s } else { from.t_s }
}
