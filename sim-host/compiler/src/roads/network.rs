//! The roads on the map as a graph, and the quickest ways through it.

use std::collections::BTreeMap;

use petgraph::algo::{astar, dijkstra};
use petgraph::graph::{EdgeIndex, NodeIndex, UnGraph};
use petgraph::unionfind::UnionFind;
use petgraph::visit::EdgeRef;
use spm_base::convert::distance_m;

use crate::features::{Feature, Passage, RoadClass};
use crate::geometry::{self, Leg};
use crate::routes::Point;

/// The end of a line joins a point of another that is this near, as on a map drawn by hand.
const JOIN_M: f64 = 1.0;
/// Roads end this far inside the map's edge.
const EDGE_M: f64 = 20.0;
/// Vehicles drive on the surface, so they can use only a tunnel that is no more than an underpass.
const MAX_TUNNEL_M: f64 = 200.0;
/// A route along a named road counts any other as this many times slower.
const OFF_ROAD_COST: f64 = 20.0;
/// A place may have to use a road this much farther off than its nearest, which may lead nowhere.
const FARTHER_M: f64 = 250.0;

#[derive(Clone, Copy)]
struct Link {
    class: RoadClass,
    /// Whether it is of the road that was asked for. With none asked for, all are.
    is_wanted: bool,
}

impl Link {
    /// What a metre of it takes, against one of a main road.
    fn cost(self) -> f64 {
        let slowness = match self.class {
            RoadClass::Main => 1.0,
            RoadClass::Minor => 1.3,
            RoadClass::Street => 2.0,
            RoadClass::Track => 4.0,
            RoadClass::Trail => 8.0,
        };
        slowness * if self.is_wanted { 1.0 } else { OFF_ROAD_COST }
    }
}

/// A way by road.
#[derive(Default)]
pub struct Way {
    pub line: Vec<Point>,
    /// How much of it is not on the road that was asked for.
    pub astray_m: f64,
}

/// Why there is no way. Each has the number of the place at fault.
pub enum NoWay {
    /// Its nearest road is so far off.
    Far(usize, f64),
    /// Its nearest road, at this point, does not lead to the others.
    Apart(usize, Point),
}

pub struct Network {
    graph: UnGraph<Point, Link>,
    /// For each node, a number that it shares with all those that it is joined to.
    parts: Vec<usize>,
}

impl Network {
    /// The roads among `features`, and the lines that `is_wanted` picks, which need not be roads.
    pub fn new(features: &[Feature], reach_m: Point, is_wanted: impl Fn(&Feature) -> bool) -> Self {
        let mut graph = UnGraph::default();
        let (mut nodes, mut ends) = (BTreeMap::new(), Vec::new());
        let sheet = [-1.0, 1.0].map(|side| reach_m.map(|part_m| side * (part_m - EDGE_M)));
        for feature in features {
            let link = Link {
                class: feature.road().unwrap_or_default(),
                is_wanted: is_wanted(feature),
            };
            let is_open = |line: &&Vec<Point>| {
                let is_bored = feature.passage == Passage::Tunnel;
                (link.is_wanted || feature.road().is_some())
                    && !(is_bored && geometry::length_m(line) > MAX_TUNNEL_M)
            };
            for line in feature.lines.iter().filter(is_open) {
                for leg in geometry::legs(line).filter_map(|it| geometry::clipped(it, sheet)) {
                    let node = |at| *nodes.entry(key(at)).or_insert_with(|| graph.add_node(at));
                    let [from, to] = leg.map(node);
                    graph.add_edge(from, to, link);
                }
                let line_ends = [line.first(), line.last()].into_iter().flatten();
                ends.extend(line_ends.filter_map(|&at| Some((*nodes.get(&key(at))?, link))));
            }
        }
        for (end, link) in ends {
            let [east, north] = graph[end];
            let band = key([east - JOIN_M, north - JOIN_M])..=key([east + JOIN_M, north + JOIN_M]);
            for (_, &other) in nodes.range(band) {
                let is_near = other != end && distance_m(graph[end], graph[other]) < JOIN_M;
                if is_near && !graph.contains_edge(end, other) {
                    graph.add_edge(end, other, link);
                }
            }
        }
        let mut parts = UnionFind::new(graph.node_count());
        for edge in graph.edge_references() {
            parts.union(edge.source().index(), edge.target().index());
        }
        let parts = parts.into_labeling();
        Self { graph, parts }
    }

    /// Whether any of the wanted lines is on the map.
    pub fn has_wanted(&self) -> bool {
        self.wanted().next().is_some()
    }

    /// The quickest way through the wanted roads' nearest points to these places, none over `near_m` off.
    pub fn way(mut self, places: &[Point], near_m: f64) -> Result<Way, NoWay> {
        let nearest = Vec::from_iter(places.iter().map(|&at| self.nearest_in_each_part(at)));
        let off_m = |index: usize, part: &usize| distance_m(nearest[index][part].1, places[index]);
        let total_m = |part| (0..places.len()).map(|it| off_m(it, part)).sum::<f64>();
        let part = least(nearest[0].keys(), |&it| total_m(it));
        let part = *part.ok_or(NoWay::Far(0, f64::INFINITY))?;
        let mut stops = Vec::new();
        for (index, &place) in places.iter().enumerate() {
            let best = *least(nearest[index].keys(), |it| off_m(index, it)).unwrap_or(&part);
            if off_m(index, &best) > near_m {
                return Err(NoWay::Far(index, off_m(index, &best)));
            } else if off_m(index, &part) > off_m(index, &best) + FARTHER_M {
                return Err(NoWay::Apart(index, nearest[index][&best].1));
            }
            // The stop before may have divided this one's edge, so that is found again.
            let (edge, at) = self.nearest_in_each_part(place)[&part];
            stops.extend(self.divide(edge, at));
        }
        let mut way = Way::default();
        for pair in stops.windows(2) {
            self.go(pair[0], pair[1], &mut way);
        }
        Ok(way)
    }

    /// The two points of the wanted lines that are farthest apart along them, in the part that has the most of them.
    pub fn far_ends(&self) -> Option<[Point; 2]> {
        let farthest = |from| {
            let along_m = dijkstra(&self.graph, from, None, |edge| self.length_m(edge.id()));
            let nodes = self.wanted().flat_map(|edge| self.ends(edge));
            least(nodes.filter(|it| along_m.contains_key(it)), |it| {
                -along_m[it]
            })
        };
        let part = self.largest_part()?;
        let edge = self.wanted().find(|&edge| self.part_of(edge) == part)?;
        let one = farthest(self.ends(edge)[0])?;
        Some([one, farthest(one)?].map(|node| self.graph[node]))
    }

    /// The junction of wanted roads that is nearest to a point, in the part that has the most of them.
    /// With no junction, any of their points will do.
    pub fn junction_near(&self, at: Point) -> Option<NodeIndex> {
        let part = self.largest_part()?;
        let edges = self.wanted().filter(|&edge| self.part_of(edge) == part);
        least(edges.flat_map(|edge| self.ends(edge)), |&node| {
            let arms = self.graph.edges(node).filter(|it| it.weight().is_wanted);
            distance_m(self.graph[node], at) + if arms.count() > 2 { 0.0 } else { 1000.0 }
        })
    }

    pub fn point(&self, node: NodeIndex) -> Point {
        self.graph[node]
    }

    /// Each point of the wanted roads that can be reached from a node, with the length of the shortest way to it.
    pub fn reached_from(&self, from: NodeIndex) -> Vec<(Point, f64)> {
        let along_m = dijkstra(&self.graph, from, None, |edge| self.length_m(edge.id()));
        let nodes = self.wanted().flat_map(|edge| self.ends(edge));
        let reached = nodes.filter_map(|node| Some((self.graph[node], *along_m.get(&node)?)));
        reached.collect()
    }

    fn go(&self, from: NodeIndex, to: NodeIndex, way: &mut Way) {
        let cost = |edge| self.length_m(edge) * self.graph[edge].cost();
        let estimate = |node| distance_m(self.graph[node], self.graph[to]);
        let found = astar(
            &self.graph,
            from,
            |it| it == to,
            |it| cost(it.id()),
            estimate,
        );
        let nodes = found.unwrap_or_default().1;
        for pair in nodes.windows(2) {
            let mut links = self.graph.edges_connecting(pair[0], pair[1]);
            if !links.any(|edge| edge.weight().is_wanted) {
                way.astray_m += distance_m(self.graph[pair[0]], self.graph[pair[1]]);
            }
        }
        way.line.extend(nodes.iter().map(|&node| self.graph[node]));
    }

    /// Puts a node on an edge.
    fn divide(&mut self, edge: EdgeIndex, at: Point) -> Option<NodeIndex> {
        let ends = self.ends(edge);
        self.parts.push(self.part_of(edge));
        let (link, node) = (self.graph.remove_edge(edge)?, self.graph.add_node(at));
        for end in ends {
            self.graph.add_edge(end, node, link);
        }
        Some(node)
    }

    fn nearest_in_each_part(&self, place: Point) -> BTreeMap<usize, (EdgeIndex, Point)> {
        let mut nearest = BTreeMap::new();
        for edge in self.wanted() {
            let at = geometry::nearest_on(self.leg(edge), place);
            let best = nearest.entry(self.part_of(edge)).or_insert((edge, at));
            if distance_m(at, place) < distance_m(best.1, place) {
                *best = (edge, at);
            }
        }
        nearest
    }

    fn largest_part(&self) -> Option<usize> {
        let mut lengths_m = BTreeMap::<usize, f64>::new();
        for edge in self.wanted() {
            *lengths_m.entry(self.part_of(edge)).or_default() += self.length_m(edge);
        }
        least(lengths_m.into_iter(), |it| -it.1).map(|it| it.0)
    }

    fn wanted(&self) -> impl Iterator<Item = EdgeIndex> {
        let edges = self.graph.edge_indices();
        edges.filter(|&edge| self.graph[edge].is_wanted)
    }

    fn ends(&self, edge: EdgeIndex) -> [NodeIndex; 2] {
        let edge = &self.graph.raw_edges()[edge.index()];
        [edge.source(), edge.target()]
    }

    fn leg(&self, edge: EdgeIndex) -> Leg {
        self.ends(edge).map(|node| self.graph[node])
    }

    fn length_m(&self, edge: EdgeIndex) -> f64 {
        geometry::length_m(&self.leg(edge))
    }

    fn part_of(&self, edge: EdgeIndex) -> usize {
        self.parts[self.ends(edge)[0].index()]
    }
}

/// A point in whole centimetres.
fn key(at: Point) -> [i64; 2] {
    at.map(|part_m| libm::round(part_m * 100.0) as i64)
}

/// The first of the items that measure least.
pub fn least<T>(items: impl Iterator<Item = T>, measure: impl Fn(&T) -> f64) -> Option<T> {
    let measured = items.map(|item| (measure(&item), item));
    measured.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
}
