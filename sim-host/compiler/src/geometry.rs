//! Straight legs on the map's plane.

use spm_base::convert::distance_m;

use super::routes::Point;

/// From one point to another.
pub type Leg = [Point; 2];

/// The legs of a line, but for those of no length.
pub fn legs(line: &[Point]) -> impl Iterator<Item = Leg> {
    let legs = line.windows(2).map(|leg| [leg[0], leg[1]]);
    legs.filter(|[from, to]| from != to)
}

/// The legs round some rings, whether or not each ends with its first point.
pub fn edges(rings: &[Vec<Point>]) -> impl Iterator<Item = Leg> {
    let pairs = rings
        .iter()
        .flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    pairs.map(|(&from, &to)| [from, to])
}

pub fn length_m(line: &[Point]) -> f64 {
    legs(line).map(|[from, to]| distance_m(from, to)).sum()
}

/// The point that is this share of the way along a leg.
pub fn point_on([from, to]: Leg, share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

/// How far along a leg's line a point is abreast, as a share of the leg.
pub fn share_along([from, to]: Leg, at: Point) -> f64 {
    let leg = [to[0] - from[0], to[1] - from[1]];
    let along = (at[0] - from[0]) * leg[0] + (at[1] - from[1]) * leg[1];
    if from == to {
        return 0.0;
    }
    along / (leg[0] * leg[0] + leg[1] * leg[1])
}

/// How far to the left of a leg's line a point is.
pub fn left_of_m([from, to]: Leg, at: Point) -> f64 {
    let area_m2 = (to[0] - from[0]) * (at[1] - from[1]) - (to[1] - from[1]) * (at[0] - from[0]);
    area_m2 / distance_m(from, to)
}

pub fn nearest_on(leg: Leg, at: Point) -> Point {
    point_on(leg, share_along(leg, at).clamp(0.0, 1.0))
}

pub fn distance_to_leg_m(leg: Leg, at: Point) -> f64 {
    distance_m(nearest_on(leg, at), at)
}

/// The part of a leg that is within a box.
pub fn clipped(leg: Leg, [low, high]: [Point; 2]) -> Option<Leg> {
    let ([from, to], mut shares) = (leg, [0.0f64, 1.0]);
    for axis in 0..2 {
        let run = to[axis] - from[axis];
        if run != 0.0 {
            let [a, b] = [low, high].map(|side| (side[axis] - from[axis]) / run);
            shares = [shares[0].max(a.min(b)), shares[1].min(a.max(b))];
        } else if !(low[axis]..=high[axis]).contains(&from[axis]) {
            return None;
        }
    }
    // An end that is inside stays as it is to the bit, since other legs meet it there.
    let end = |share| {
        if share == 1.0 {
            to
        } else {
            point_on(leg, share)
        }
    };
    (shares[0] <= shares[1]).then(|| shares.map(end))
}

/// The fewest of a line's points that keep it within `tolerance_m`, by Douglas and Peucker's method.
pub fn simplified(line: &[Point], tolerance_m: f64) -> Vec<Point> {
    let mut kept = Vec::from_iter(line.first().copied());
    let (mut start, mut ends) = (0, Vec::from_iter((line.len() > 1).then(|| line.len() - 1)));
    while let Some(&end) = ends.last() {
        let off_m = |index: usize| distance_to_leg_m([line[start], line[end]], line[index]);
        let farthest = (start + 1..end).max_by(|&a, &b| off_m(a).total_cmp(&off_m(b)));
        match farthest.filter(|&index| off_m(index) > tolerance_m) {
            Some(index) => ends.push(index),
            None => {
                kept.push(line[end]);
                start = end;
                ends.pop();
            }
        }
    }
    kept
}

/// A line as far as `along_m`, and from there on. Both have the point between.
pub fn split(line: &[Point], mut along_m: f64) -> Option<[Vec<Point>; 2]> {
    for (index, leg) in line.windows(2).enumerate() {
        let leg_m = distance_m(leg[0], leg[1]);
        // The second part starts with a leg that is long enough to have a direction.
        if along_m + 1.0 <= leg_m {
            let at = [point_on([leg[0], leg[1]], along_m.max(0.0) / leg_m)];
            let before = &line[..index + usize::from(along_m > 0.0)];
            return Some([[before, &at].concat(), [&at, &line[index + 1..]].concat()]);
        }
        along_m -= leg_m;
    }
    None
}
