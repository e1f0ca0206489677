//! Where a group of platforms starts, and the way that each of them takes.

use spm_base::units::{ANGLE, LENGTH, SPEED, meters, point, speed};
use spm_engine::image::{Formation, Orders};

use super::document::{Table, Value};
use super::geometry;
use super::mover::{FASTEST_AIRCRAFT_M_S, FASTEST_M_S};
use super::routes::{Point, Routes, bearing, beside, lane, read_offset, read_point};

/// The keys that live vehicles and units have in common.
#[derive(Clone)]
pub struct Group {
    /// The route, or one point if the group has none.
    pub line: Vec<Point>,
    /// In radians.
    pub heading: f64,
    pub formation: Formation,
    pub spacing_m: f64,
    pub speed_m_s: f64,
    /// Its first member's number in the formation. Others have those before it.
    pub first_place: usize,
    /// For a column on a road: the road behind its leader, from there backwards. Otherwise `None`.
    pub road_behind: Option<Vec<Point>>,
}

impl Group {
    /// With no place of its own, it starts at `pose`, if there is one. Aircraft have a top speed.
    pub fn read(
        table: Table<'_>,
        routes: &Routes,
        pose: Option<(Point, f64)>,
        airspeed_m_s: Option<f64>,
    ) -> Option<Self> {
        let formation = table.or("formation", Formation::Column, |v| {
            v.choice("formation", Formation::NAMED)
        });
        let spacing_m = table.quantity_or("spacing", 50.0, &LENGTH, 15.0..=1000.0);
        let speed_m_s = match airspeed_m_s {
            Some(top_m_s) => table.quantity_or(
                "speed",
                top_m_s * 2.0 / 3.0,
                &SPEED,
                0.5..=FASTEST_AIRCRAFT_M_S,
            ),
            None => table.quantity_or("speed", 20.0 / 3.6, &SPEED, 0.5..=FASTEST_M_S),
        };
        let heading_deg = table.quantity_or("heading", 0.0, &ANGLE, -360.0..=360.0);
        let offset = table.or("offset", [0.0; 2], read_offset);
        let (line, heading) = match (table.get("route"), table.get("at").or(table.get("heading"))) {
            (Some(route), None) => routes.resolve(route).map(|line| {
                let heading = bearing(line[0], line[1]);
                (line, heading)
            })?,
            (Some(_), Some(extra)) => {
                extra.fail("a group with a `route` starts at its first point, facing along it")?
            }
            (None, None) if pose.is_some() => pose.map(|(at, heading)| (vec![at], heading))?,
            (None, _) => (
                vec![read_point(table.need("at")?)?],
                heading_deg.to_radians(),
            ),
        };
        let is_by_road = table.get("route").is_some_and(|it| routes.is_by_road(it));
        let group = Self {
            road_behind: (is_by_road && formation == Formation::Column).then(Vec::new),
            line,
            heading,
            formation,
            spacing_m,
            speed_m_s,
            first_place: 0,
        };
        Some(group.shifted(offset))
    }

    /// A column of `count` on a road stands on the first part of its route, with its tail at the
    /// start. In a straight line behind the start it would stand in the houses.
    pub fn drawn_up(mut self, count: usize) -> Self {
        let depth_m = -self.berth_m(count.saturating_sub(1))[0];
        if let Some(behind) = &mut self.road_behind
            && let Some([first_part, rest]) = geometry::split(&self.line, depth_m)
        {
            behind.extend(first_part.into_iter().rev());
            (self.heading, self.line) = (bearing(rest[0], rest[1]), rest);
        }
        self
    }

    pub fn shifted(mut self, by: Point) -> Self {
        for at in self
            .line
            .iter_mut()
            .chain(self.road_behind.iter_mut().flatten())
        {
            *at = [at[0] + by[0], at[1] + by[1]];
        }
        self
    }

    pub fn route(&self) -> Option<&[Point]> {
        (self.line.len() > 1).then_some(&self.line)
    }

    /// Orders to go its way, with no behaviour yet. A new route is known as `name`.
    pub fn orders(&self, name: &str, routes: &mut Routes, owner: &Value) -> Orders {
        Orders {
            objective: point(self.line.last().copied().unwrap_or_default()),
            route: (self.route()).and_then(|route| routes.intern(name, route, owner)),
            speed: speed(self.speed_m_s),
            formation: self.formation,
            spacing: meters(self.spacing_m),
            ..Orders::default()
        }
    }

    /// How far ahead of the first member, and to the right of it, a member belongs.
    fn berth_m(&self, place: usize) -> [f64; 2] {
        let place = self.first_place + place;
        let (ahead, right) = self.formation.berth(place as u8, meters(self.spacing_m));
        [ahead, right].map(|part| f64::from(part.to_milli()) / 1000.0)
    }

    pub fn start(&self, place: usize) -> Point {
        self.way_to_route(place)[0]
    }

    /// A member's start, and the bends of the road between that and the leader's.
    fn way_to_route(&self, place: usize) -> Vec<Point> {
        let [ahead_m, right_m] = self.berth_m(place);
        let Some(behind) = self.road_behind.as_ref().filter(|it| !it.is_empty()) else {
            return vec![beside(self.line[0], self.heading, ahead_m, right_m)];
        };
        let parts = geometry::split(behind, -ahead_m);
        let mut way = parts.map_or_else(|| behind.clone(), |[nearer, _]| nearer);
        way.reverse();
        way
    }

    /// A member's own way along the route. It ends in its berth, so a column does not pile up.
    pub fn lane(&self, place: usize) -> Vec<Point> {
        let [ahead_m, right_m] = self.berth_m(place);
        let mut points = self
            .route()
            .map(|route| lane(route, right_m))
            .unwrap_or_default();
        if let [.., before, end] = &mut points[..] {
            let leg_m = libm::hypot(end[0] - before[0], end[1] - before[1]);
            *end = beside(*end, bearing(*before, *end), ahead_m.max(-0.9 * leg_m), 0.0);
            points.splice(..1, self.way_to_route(place));
        }
        points
    }
}
