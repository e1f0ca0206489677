//! Routes that follow the map's features: a named line, or roads from one place to another.

pub mod network;

use std::collections::BTreeSet;

use spm_base::convert::distance_m;
use spm_base::places;
use spm_base::spelling::suggest;

use super::areas::{Shape, bounds};
use super::document::{Table, Value};
use super::features::{Feature, Features};
use super::geometry;
use super::routes::{Point, read_point};
use network::{Network, NoWay};

pub const KEYS: &[&str] = &["feature", "from", "via", "to"];
/// Points nearer than this are one.
const SAME_M: f64 = 1.0;
/// A route keeps this near to its road, which is well within the road's cells.
const TOLERANCE_M: f64 = 1.5;
/// A place may be this far from the road that it stands for.
const NEAR_M: f64 = 1000.0;
/// A roundabout or a bridge often has another name than its road. More than this is worth a warning.
const ASTRAY_M: f64 = 200.0;
/// Each takes a search of the whole network.
const MAX_PLACES: usize = 100;

/// A route that was found among the features.
pub struct Traced {
    pub line: Vec<Point>,
    /// Whether it was found on the network of roads, and is not just a line of the file's.
    pub is_by_road: bool,
}

/// The features, as routes need them.
pub struct Atlas<'a> {
    pub features: &'a Features,
    /// `None` if the map's size is wrong.
    pub reach_m: Option<Point>,
    pub warnings: &'a mut Vec<String>,
}

impl Atlas<'_> {
    /// The route called `name`, which `value` asks for.
    pub fn trace(&mut self, name: &Value, value: &Value) -> Option<Traced> {
        let table = value.table(KEYS).filter(|_| !self.features.is_lost)?;
        let named = match table.get("feature") {
            Some(feature) => self.features.named(feature)?,
            None => Vec::new(),
        };
        let pieces = named.iter().flat_map(|feature| &feature.lines);
        let pieces = Vec::from_iter(pieces.filter(|line| line.len() > 1).cloned());
        value.require(
            named.is_empty() || !pieces.is_empty(),
            "this feature is not a line",
        )?;
        let has_places = table.iter().any(|(key, _)| key != "feature");
        let first = pieces.first().map(|piece| piece[0]);
        if !has_places && let Some(line) = joined(pieces).filter(|it| self.may_take_whole(it)) {
            let is_by_road = self.features.has_osm;
            return Some(Traced { line, is_by_road });
        }
        let network = self.network(table, &named)?;
        let stops = if has_places {
            self.stops(table)?
        } else {
            self.far_ends(name, value, &network, first?)?
        };
        let line = self.follow(name, network, &stops)?;
        value.require(
            line.len() > 1,
            "these places are at the same point of the road",
        )?;
        Some(Traced {
            line,
            is_by_road: true,
        })
    }

    /// A file of OpenStreetMap's was not drawn for this map, so its lines are cut at the map's edge.
    fn may_take_whole(&self, line: &[Point]) -> bool {
        let is_on_map = |reach_m| line.iter().all(|&at| places::beyond_m(at, reach_m) == 0.0);
        !self.features.has_osm || self.reach_m.is_none_or(is_on_map)
    }

    fn network(&self, table: Table<'_>, named: &[&Feature]) -> Option<Network> {
        // A footway or a stream may share a road's name.
        let wants_road = named.is_empty() || named.iter().any(|it| it.road().is_some());
        let name = table.get("feature").and_then(Value::as_text);
        let network = Network::new(&self.features.all, self.reach_m?, |feature| {
            name.is_none_or(|name| feature.is_called(name))
                && (feature.road().is_some() || !wants_road)
        });
        let cause = match name {
            Some(_) => "no part of this feature is on the map and above ground",
            None => "the map has no roads: they come from `osm` or `geojson` in [terrain]",
        };
        table.value.require(network.has_wanted(), cause)?;
        Some(network)
    }

    fn stops<'v>(&self, table: Table<'v>) -> Option<Vec<(&'v Value, Point)>> {
        let (from, to) = (table.need("from"), table.need("to"));
        let via = match table.get("via") {
            // One point is itself a list.
            Some(one)
                if one
                    .items()
                    .first()
                    .is_some_and(|it| it.as_number().is_some()) =>
            {
                std::slice::from_ref(one)
            }
            _ => table.items("via"),
        };
        let cause = format!("a route goes by way of at most {MAX_PLACES} places");
        table.value.require(via.len() <= MAX_PLACES, cause)?;
        let values = [from?].into_iter().chain(via).chain([to?]);
        let stops = Vec::from_iter(values.map(|value| Some((value, self.place(value)?))));
        stops.into_iter().collect()
    }

    /// A point, a place on the Earth, or the name of a place on the map.
    fn place(&self, value: &Value) -> Option<Point> {
        let Some(text) = value.as_text() else {
            return read_point(value);
        };
        let all = &self.features.all;
        let named = || all.iter().filter(|feature| feature.is_called(text));
        let mut spots = Vec::from_iter(named().flat_map(|it| it.spots.iter().copied()));
        if spots.is_empty() {
            let outlines = named().flat_map(|it| it.polygons.iter().filter_map(|it| it.first()));
            spots.extend(outlines.map(|it| Shape::Polygon(bounds(it, 0.0).into()).centre()));
        }
        match (&spots[..], places::parse(text)) {
            ([], Ok(_)) => read_point(value),
            ([], Err(cause)) if text.contains(|it: char| it.is_ascii_digit()) => value.fail(cause),
            ([], Err(_)) => {
                let known = all.iter().filter(|it| !it.spots.is_empty());
                let known = BTreeSet::from_iter(known.filter_map(|it| it.name.as_deref()));
                let cause = format!("no place on the map is called `{text}`");
                value.fail_with(cause, suggest(text, known))
            }
            (&[at], _) => Some(at),
            _ => {
                let each = Vec::from_iter(spots.iter().take(10).map(|&at| shown(at)));
                value.fail_with(
                    format!("{} places on the map are called `{text}`", spots.len()),
                    format!("Give one by its point: {}.", each.join(" or ")),
                )
            }
        }
    }

    /// The ends of the longest run of a line that forks or has gaps, the one nearer to `first` first.
    fn far_ends<'v>(
        &mut self,
        name: &Value,
        value: &'v Value,
        network: &Network,
        first: Point,
    ) -> Option<Vec<(&'v Value, Point)>> {
        let mut ends = network.far_ends()?;
        ends.sort_by(|a, b| distance_m(*a, first).total_cmp(&distance_m(*b, first)));
        let [from, to] = ends.map(shown);
        self.warnings.push(format!(
            "the feature of route `{name}` forks, has a gap or leaves the map, so the route takes its longest run: \
             to choose, give places such as from = {from}, to = {to}"
        ));
        Some(ends.map(|at| (value, at)).into())
    }

    fn follow(
        &mut self,
        name: &Value,
        network: Network,
        stops: &[(&Value, Point)],
    ) -> Option<Vec<Point>> {
        let way = match network.way(&Vec::from_iter(stops.iter().map(|it| it.1)), NEAR_M) {
            Ok(way) => way,
            Err(NoWay::Far(index, off_m)) => {
                let cause = format!("this is {off_m:.0} m from the road, and may be {NEAR_M} m");
                return stops[index].0.fail(cause);
            }
            Err(NoWay::Apart(index, at)) => {
                let at = shown(at);
                let cause = format!("no road on the map joins the one at {at} to the other places");
                return stops[index].0.fail(cause);
            }
        };
        if way.astray_m > ASTRAY_M {
            self.warnings.push(format!(
                "the feature of route `{name}` has a gap, so the route takes other roads for {:.0} m",
                way.astray_m
            ));
        }
        let mut line = geometry::simplified(&way.line, TOLERANCE_M);
        line.dedup_by(|next, last| distance_m(*next, *last) < SAME_M);
        Some(line)
    }
}

fn shown([east, north]: Point) -> String {
    let [east, north] = [east, north].map(|part_m| libm::round(part_m) + 0.0);
    format!("[{east}, {north}]")
}

/// The pieces end to end in the direction of the first, unless they fork or have a gap.
fn joined(mut pieces: Vec<Vec<Point>>) -> Option<Vec<Point>> {
    if pieces.is_empty() {
        return None;
    }
    let mut line = pieces.remove(0);
    // Once from each end.
    for _ in 0..2 {
        while let Some(piece) = take_next(&mut pieces, *line.last()?) {
            line.extend(piece);
        }
        line.reverse();
    }
    line.dedup_by(|next, last| distance_m(*next, *last) < SAME_M);
    pieces.is_empty().then_some(line)
}

/// Takes out a piece that has an end at `end`, turned to start there.
fn take_next(pieces: &mut Vec<Vec<Point>>, end: Point) -> Option<Vec<Point>> {
    let meets = |at: Option<&Point>| at.is_some_and(|&at| distance_m(at, end) < SAME_M);
    let index = pieces
        .iter()
        .position(|piece| meets(piece.first()) || meets(piece.last()))?;
    let mut piece = pieces.remove(index);
    if !meets(piece.first()) {
        piece.reverse();
    }
    Some(piece)
}
