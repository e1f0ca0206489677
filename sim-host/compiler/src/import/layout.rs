//! Puts the groups on the map, so that no platform starts on top of another.

use std::collections::HashMap;

use spm_base::convert::rounded;
use spm_geo::Plane;

use super::groups::Group;
use super::sides::Side;
use crate::routes::Point;

/// `spm check` warns of platforms within 8 m along both axes, and starts are written rounded.
const CLEARANCE_M: f64 = 9.0;
/// How far apart the spots are that are tried for a lone platform, and for a formation.
const STEPS_M: [f64; 2] = [20.0, 110.0];
/// How far from the middle of the map a side gathers that has no place at all.
const GATHERING_M: f64 = 2000.0;

/// Whether a point is on a square map that reaches so far from its middle.
pub fn is_within(point: Point, reach_m: f64) -> bool {
    point[0].abs().max(point[1].abs()) <= reach_m
}

/// Gives each group its start and heading.
pub fn lay_out(groups: &mut [Group<'_>], plane: &Plane, reach_m: f64) {
    let gatherings = Side::ALL.map(|side| gathering(groups, side, plane, reach_m));
    for group in groups.iter_mut() {
        let (gathering, facing_deg) = gatherings[group.side as usize];
        group.at = group.place.map_or(gathering, |it| plane.to_local(it));
        let north_deg = plane.true_north_rad(group.at).unwrap_or(0.0).to_degrees();
        let heading_deg = match (group.bearing_deg, group.place) {
            (Some(bearing_deg), _) => bearing_deg.rem_euclid(360.0) + north_deg,
            (None, Some(_)) => 0.0,
            (None, None) => facing_deg,
        };
        group.heading_deg = rounded(heading_deg.rem_euclid(360.0), 1) % 360.0;
    }
    // Whatever has a place of its own keeps it if it can, before anything is moved into its way.
    let mut turns = Vec::from_iter(groups.iter_mut());
    turns.sort_by_key(|it| (!it.has_own_place, it.count() > 1));
    let mut ground = Occupied::default();
    turns.retain(|it| !(it.has_own_place && ground.take(&starts(it))));
    for group in turns {
        ground.take_nearby(group);
        group
            .guesses
            .push(String::from(match (group.has_own_place, group.place) {
                (true, _) => "a place beside its own, where another stood",
                (false, Some(_)) => "a place with its superior or fellows, since it has none",
                (false, None) => "a place with its side, since it has none",
            }));
    }
}

/// Where those of a side gather that have no place, and which way they face.
fn gathering(groups: &[Group<'_>], side: Side, plane: &Plane, reach_m: f64) -> (Point, f64) {
    let away_m = GATHERING_M.min(reach_m / 2.0);
    let (usual, facing_deg) = match side {
        Side::Blue => ([0.0, -away_m], 0.0),
        Side::Red => ([0.0, away_m], 180.0),
        Side::Neutral => ([away_m, 0.0], 270.0),
    };
    let mut own = groups.iter().filter(|it| it.side == side);
    let first = own.find_map(|it| it.place).map(|it| plane.to_local(it));
    (first.unwrap_or(usual), facing_deg)
}

/// Where each member will start, by the compiler's own rule.
pub fn starts(group: &Group<'_>) -> Vec<Point> {
    let formed = crate::group::Group {
        line: vec![group.at],
        heading: group.heading_deg.to_radians(),
        formation: group.formation,
        spacing_m: group.spacing_m,
        speed_m_s: 0.0,
        first_place: 0,
        road_behind: None,
    };
    (0..group.count()).map(|it| formed.start(it)).collect()
}

/// The starts so far.
#[derive(Default)]
struct Occupied {
    /// In cells as wide as the clearance, each of which therefore holds one at most.
    starts: HashMap<[i64; 2], Point>,
    /// How many spots have been tried round each place with each step. Without this, a crowd at
    /// one place would take time by the square of its size.
    tried: HashMap<([i64; 2], bool), u32>,
}

fn cell(point: Point, side_m: f64) -> [i64; 2] {
    point.map(|it| (it / side_m).floor() as i64)
}

impl Occupied {
    fn is_free(&self, point: Point) -> bool {
        let [column, row] = cell(point, CLEARANCE_M);
        let around = (0..9).map(|it| [column + it % 3 - 1, row + it / 3 - 1]);
        let mut others = around.filter_map(|it| self.starts.get(&it));
        !others.any(|it| is_within([it[0] - point[0], it[1] - point[1]], CLEARANCE_M))
    }

    /// Takes all of these points, or none.
    fn take(&mut self, points: &[Point]) -> bool {
        let are_free = points.iter().all(|&it| self.is_free(it));
        if are_free {
            (self.starts).extend(points.iter().map(|&it| (cell(it, CLEARANCE_M), it)));
        }
        are_free
    }

    /// Moves a group outward from its place until it has room.
    fn take_nearby(&mut self, group: &mut Group<'_>) {
        let (wanted, is_formation) = (starts(group), group.count() > 1);
        let step_m = STEPS_M[usize::from(is_formation)];
        let key = (cell(group.at, step_m), is_formation);
        let mut turn = self.tried.get(&key).copied().unwrap_or(0);
        loop {
            let [east_m, north_m] = spiral(turn).map(|it| it * step_m);
            let moved = |it: &Point| [it[0] + east_m, it[1] + north_m];
            turn += 1;
            if self.is_free(moved(&group.at))
                && self.take(&Vec::from_iter(wanted.iter().map(moved)))
            {
                group.at = moved(&group.at);
                self.tried.insert(key, turn);
                return;
            }
        }
    }
}

/// Spots about one apart, from 0,0 outward, as a sunflower has its seeds.
fn spiral(turn: u32) -> Point {
    const GOLDEN_ANGLE_RAD: f64 = 2.399_963;
    let (sin, cos) = libm::sincos(f64::from(turn) * GOLDEN_ANGLE_RAD);
    [sin, cos].map(|it| it * 0.7 * f64::from(turn).sqrt())
}
