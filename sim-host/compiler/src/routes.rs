//! Points, and the routes that go into the image.

use spm_base::places;
use spm_base::units::{LENGTH, point};
use spm_engine::image::Section;
use spm_engine::model::RouteId;
use spm_geo::Place;

use super::document::Value;
use super::features::has_key;
use super::roads::{self, Atlas};
use super::writer::{Writer, point_bytes};

/// Metres east and north of the origin.
pub type Point = [f64; 2];

const MAX_POINTS: usize = 10_000;
/// How far from the origin a point can be, along each axis.
const REACH_M: f64 = 500_000.0;

/// A place on the Earth, in any notation.
pub fn read_place(value: &Value) -> Option<Place> {
    places::parse(value.text()?).map_or_else(|cause| value.fail(cause), Some)
}

/// Metres from the origin, or a place on the Earth.
pub fn read_point(value: &Value) -> Option<Point> {
    if value.as_text().is_some() {
        let place = read_place(value)?;
        let plane = value.plane().or_else(|| value.fail(places::NEEDS_ORIGIN))?;
        let point = places::locate(plane, [REACH_M; 2], place);
        return point.map_or_else(|cause| value.fail(cause), Some);
    }
    if let Some(place) = bare_degrees(value) {
        let (north, east) = (place.latitude_deg, place.longitude_deg);
        return value.fail_with(
            "these numbers would be metres, but look like a latitude and longitude",
            format!("Write \"{north},{east}\" in quotes, or give each number its unit."),
        );
    }
    read_offset(value)
}

/// The place near the origin that two bare numbers with fractions give, in either order.
fn bare_degrees(value: &Value) -> Option<Place> {
    const NEAR_M: f64 = 50_000.0;
    let ([a, b], origin) = (value.items().first_chunk()?, value.plane()?.origin());
    let [a, b] = [a, b].map(|part| part.as_number().filter(|it| it.fract() != 0.0));
    let mut readings = [Place::new(a?, b?), Place::new(b?, a?)]
        .into_iter()
        .flatten();
    readings.find(|&place| places::arc_m(origin, place) < NEAR_M)
}

/// Metres east and north.
pub fn read_offset(value: &Value) -> Option<Point> {
    let part = |part: &Value| part.number_or_quantity(&LENGTH, -REACH_M..=REACH_M);
    match value.items() {
        [east, north] => part(east).zip(part(north)).map(Into::into),
        _ => value.fail("expected a point: [east, north] in metres"),
    }
}

/// The direction from one point to another, in radians clockwise from north.
pub fn bearing(from: Point, to: Point) -> f64 {
    libm::atan2(to[0] - from[0], to[1] - from[1])
}

/// The point so far ahead of `from` along `heading`, in radians, and so far to its right.
pub fn beside(from: Point, heading: f64, ahead_m: f64, right_m: f64) -> Point {
    let (sin, cos) = libm::sincos(heading);
    [
        from[0] + ahead_m * sin + right_m * cos,
        from[1] + ahead_m * cos - right_m * sin,
    ]
}

/// The line that runs `right_m` to the right of `route`.
pub fn lane(route: &[Point], right_m: f64) -> Vec<Point> {
    let legs: Vec<f64> = route
        .windows(2)
        .map(|leg| bearing(leg[0], leg[1]))
        .collect();
    let corner = |(index, &at): (usize, &Point)| {
        let (before, after) = (
            legs[index.saturating_sub(1)],
            legs[index.min(legs.len() - 1)],
        );
        // On a hairpin the two lanes would meet far away, so the corner is cut short.
        let cut = libm::tan((after - before) / 2.0).clamp(-1.0, 1.0);
        beside(at, before, -right_m * cut, right_m)
    };
    route.iter().enumerate().map(corner).collect()
}

/// The scenario's named routes, and then those that its units bring.
#[derive(Default)]
pub struct Routes {
    names: Vec<String>,
    /// `None` for a named route that is wrong, so that its users raise no second problem.
    lines: Vec<Option<Vec<Point>>>,
    /// The names of those that were found on the roads of a map.
    by_road: Vec<String>,
}

impl Routes {
    pub fn read(table: Option<&Value>, mut atlas: Atlas<'_>) -> Self {
        let mut routes = Self::default();
        for (name, line) in table.and_then(Value::entries).unwrap_or_default() {
            routes
                .names
                .push(name.name().unwrap_or_default().to_owned());
            if !has_key(line, roads::KEYS) {
                routes.lines.push(read_line(line));
                continue;
            }
            let traced = atlas.trace(name, line);
            if traced.as_ref().is_some_and(|it| it.is_by_road) {
                routes.by_road.push(name.to_string());
            }
            routes
                .lines
                .push(traced.and_then(|it| checked(it.line, line)));
        }
        routes
    }

    /// Whether this is the name of a route that was found on the roads of a map.
    pub fn is_by_road(&self, value: &Value) -> bool {
        self.by_road.iter().any(|it| Some(&**it) == value.as_text())
    }

    /// The points of a route that is named or written out.
    pub fn resolve(&self, value: &Value) -> Option<Vec<Point>> {
        let Some(name) = value.as_text() else {
            return read_line(value);
        };
        match self.names.iter().position(|known| known == name) {
            Some(index) => self.lines[index].clone(),
            None => value.unknown("route", self.names.iter().map(String::as_str)),
        }
    }

    /// The id of this line, which is added under `name` if it is new.
    pub fn intern(&mut self, name: &str, line: &[Point], owner: &Value) -> Option<RouteId> {
        let known = self
            .lines
            .iter()
            .position(|known| known.as_deref() == Some(line));
        let index = known.unwrap_or_else(|| {
            self.names.push(name.to_owned());
            self.lines.push(Some(line.to_vec()));
            self.lines.len() - 1
        });
        owner.require(
            index < usize::from(u16::MAX),
            "the scenario has more than 65,535 routes",
        )?;
        Some(RouteId(index as u16))
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn write(&self, writer: &mut Writer) {
        let bytes = |line: &Option<Vec<Point>>| {
            point_bytes(
                &line
                    .iter()
                    .flatten()
                    .copied()
                    .map(point)
                    .collect::<Vec<_>>(),
            )
        };
        writer.blobs(Section::Routes, self.lines.iter().map(bytes));
    }
}

fn checked(line: Vec<Point>, reference: &Value) -> Option<Vec<Point>> {
    let is_short = |leg: &[Point]| spm_base::convert::distance_m(leg[0], leg[1]) <= 30_000.0;
    reference.require(
        (2..=MAX_POINTS).contains(&line.len())
            && line.windows(2).all(is_short)
            && line
                .as_flattened()
                .iter()
                .all(|part_m| part_m.abs() <= 500_000.0),
        "a route has 2 to 10,000 points, 1 m to 30 km apart and within 500 km of the origin",
    )?;
    Some(line)
}

fn read_line(value: &Value) -> Option<Vec<Point>> {
    let items = value.items();
    value.require(
        (2..=MAX_POINTS).contains(&items.len()),
        "a route is a list of 2 to 10,000 points",
    )?;
    let points: Vec<_> = items.iter().map(read_point).collect();
    let points: Vec<Point> = points.into_iter().collect::<Option<_>>()?;
    for (leg, end) in points.windows(2).zip(&items[1..]) {
        let length_m = libm::hypot(leg[1][0] - leg[0][0], leg[1][1] - leg[0][1]);
        end.require(
            (1.0..=30_000.0).contains(&length_m),
            "a point must be 1 m to 30 km from the one before",
        )?;
    }
    Some(points)
}
