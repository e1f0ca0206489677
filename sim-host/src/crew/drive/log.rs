//! What every format's reader gives, and the mending that all of them need.

use std::collections::BTreeMap;

use spm_base::convert::distance_m;

use super::DrivePoint;

/// A step of time is a gap if it is this many times the usual one, within these bounds.
const GAP_STEPS: f64 = 5.0;
const GAP_BOUNDS_S: (f64, f64) = (10.0, 60.0);
/// The least speed across a gap. A logger that was off for hours was on a parked vehicle.
const MIN_CROSSING_M_S: f64 = 2.0;
/// No ground vehicle goes faster.
const MAX_SPEED_M_S: f64 = 150.0;

/// What is wrong with a file, and where.
#[derive(Debug)]
pub struct FileError {
    pub line: u64,
    pub cause: String,
}

/// What a file says of one moment.
#[derive(Clone, Copy, Debug)]
pub struct Moment<T> {
    pub line: u64,
    pub t_s: f64,
    pub value: T,
}

/// What was passed over or mended in a file.
#[derive(Debug, Default)]
pub struct Flaws {
    /// How many of each kind, and the line of the first.
    counts: BTreeMap<&'static str, (usize, u64)>,
    notes: Vec<String>,
}

impl Flaws {
    pub const NO_FIX: &str = "samples with no fix, left out";

    pub fn count(&mut self, kind: &'static str, line: u64) {
        self.counts.entry(kind).or_insert((0, line)).0 += 1;
    }

    pub fn note(&mut self, note: String) {
        self.notes.push(note);
    }

    /// All of it on one line, unless there is nothing to say.
    pub fn summary(&self) -> Option<String> {
        let counts = (self.counts.iter())
            .map(|(kind, (count, line))| format!("{kind}: {count} (first on line {line})"));
        let parts: Vec<_> = counts.chain(self.notes.iter().cloned()).collect();
        (!parts.is_empty()).then(|| parts.join("; "))
    }
}

/// The samples whose times rise, counted from the first of them.
pub fn in_order<T: Copy>(
    all: &[Moment<T>],
    flaws: &mut Flaws,
) -> Result<Vec<Moment<T>>, FileError> {
    let (mut kept, mut backward) = (Vec::<Moment<T>>::new(), Vec::new());
    for (index, sample) in all.iter().enumerate() {
        let last_s = kept.last().map_or(f64::MIN, |it| it.t_s);
        // One time far ahead must not cost all that follow it.
        let is_passed = |it: &Moment<T>| last_s < it.t_s && it.t_s < sample.t_s;
        let next = all.get(index + 1..index + 3);
        if sample.t_s == last_s {
            flaws.count("repeated times, left out", sample.line);
        } else if sample.t_s < last_s || next.is_some_and(|it| it.iter().all(is_passed)) {
            flaws.count("times out of order, left out", sample.line);
            backward.push(sample.line);
        } else {
            kept.push(*sample);
        }
    }
    if let Some(&line) = backward.first()
        && backward.len() * 2 >= all.len()
    {
        let (count, total) = (backward.len(), all.len());
        return Err(FileError {
            line,
            cause: format!(
                "time goes back, for {count} of {total} samples: a file holds one drive, oldest first"
            ),
        });
    }
    let first_s = kept.first().map_or(0.0, |it| it.t_s);
    for sample in &mut kept {
        // Whole microseconds are the same from whatever epoch a file counts.
        sample.t_s = libm::round((sample.t_s - first_s) * 1e6) / 1e6;
    }
    Ok(kept)
}

/// Notes steps that no vehicle could make, and refuses a drive that is made of them.
pub fn check_speed(fixes: &[DrivePoint], flaws: &mut Flaws) -> Result<(), String> {
    let is_jump = |it: &&[DrivePoint]| {
        distance_m(it[0].position, it[1].position) > MAX_SPEED_M_S * (it[1].t_s - it[0].t_s)
    };
    let mut jumps = fixes.windows(2).filter(is_jump);
    let Some(first) = jumps.next() else {
        return Ok(());
    };
    let (count, at_s) = (1 + jumps.count(), first[0].t_s);
    if count > 2 && count * 2 > fixes.len() {
        return Err(format!(
            "it moves at over {MAX_SPEED_M_S} m/s for most of the way: check the units of its times and positions"
        ));
    }
    flaws.note(format!(
        "jumps at over {MAX_SPEED_M_S} m/s, kept: {count} (first at {at_s:.1} s)"
    ));
    Ok(())
}

/// Notes the gaps, and makes the vehicle wait in those that it would otherwise creep across.
pub fn bridge_gaps(fixes: &[DrivePoint], flaws: &mut Flaws) -> Vec<DrivePoint> {
    let mut steps_s: Vec<_> = fixes.windows(2).map(|it| it[1].t_s - it[0].t_s).collect();
    steps_s.sort_by(f64::total_cmp);
    let usual_s = steps_s.get(steps_s.len() / 2).unwrap_or(&0.0);
    let limit_s = (usual_s * GAP_STEPS).clamp(GAP_BOUNDS_S.0, GAP_BOUNDS_S.1);
    let (mut bridged, mut gaps) = (Vec::from_iter(fixes.first().copied()), Vec::new());
    for (from, to) in fixes.iter().zip(fixes.iter().skip(1)) {
        if to.t_s - from.t_s > limit_s {
            gaps.push((to.t_s - from.t_s, from.t_s));
            let t_s = to.t_s - distance_m(from.position, to.position) / MIN_CROSSING_M_S;
            if from.t_s < t_s && t_s < to.t_s {
                bridged.push(DrivePoint { t_s, ..*from });
            }
        }
        bridged.push(*to);
    }
    if let Some((span_s, at_s)) = gaps.iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
        flaws.note(format!(
            "gaps of over {limit_s:.0} s, crossed in a straight line: {} (the longest is {span_s:.0} s, from {at_s:.0} s)",
            gaps.len()
        ));
    }
    bridged
}
