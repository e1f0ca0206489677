//! Writes OpenStreetMap files from points in metres, and looks at the cover that comes of them.

use std::collections::BTreeSet;
use std::fmt::Write;

use spm_base::convert::to_vec2;
use spm_engine::image::{Cover, Image, Square};
use spm_geo::Plane;

use super::Site;
use crate::rig::open;

pub const ORIGIN: &str = "45,10";
pub type Point = [f64; 2];

/// Points that are equal are one node, as in a real file. Tags are written `key=value,key=value`.
#[derive(Default)]
pub struct Drawing {
    nodes: Vec<(Point, String)>,
    /// The ways and the relations.
    others: Vec<String>,
}

fn tags(list: &str) -> String {
    let pairs = list.split(',').filter_map(|pair| pair.split_once('='));
    String::from_iter(pairs.map(|(key, value)| format!("<tag k='{key}' v='{value}'/>")))
}

pub fn square([east, north]: Point, half_m: f64) -> [Point; 5] {
    let corners = [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]];
    corners.map(|[x, y]| [east + f64::from(x) * half_m, north + f64::from(y) * half_m])
}

impl Drawing {
    pub fn node(&mut self, at: Point, list: &str) -> usize {
        let known = self.nodes.iter().position(|node| node.0 == at);
        let id = known.unwrap_or_else(|| {
            self.nodes.push((at, String::new()));
            self.nodes.len() - 1
        });
        self.nodes[id].1 += &tags(list);
        id
    }

    pub fn way(&mut self, line: &[Point], list: &str) -> usize {
        let node = |&at: &Point| format!("<nd ref='{}'/>", self.node(at, ""));
        let nodes = String::from_iter(line.iter().map(node));
        let id = self.others.len();
        let way = format!("<way id='{id}'>{nodes}{}</way>\n", tags(list));
        self.others.push(way);
        id
    }

    pub fn multipolygon(&mut self, members: &[(usize, &str)], list: &str) {
        let member = |(id, role): &(_, _)| format!("<member type='way' ref='{id}' role='{role}'/>");
        let (id, members) = (self.others.len(), members.iter().map(member));
        self.others.push(format!(
            "<relation id='{id}'>{}{}</relation>\n",
            String::from_iter(members),
            tags(&format!("type=multipolygon,{list}"))
        ));
    }

    pub fn xml(&self) -> String {
        let plane = Plane::new(ORIGIN.parse().unwrap());
        let mut xml =
            "<osm>\n<bounds minlat='44' minlon='9' maxlat='46' maxlon='11'/>\n".to_owned();
        for (id, (at, tags)) in self.nodes.iter().enumerate() {
            let place = plane.to_place(*at).unwrap();
            let (lat, lon) = (place.latitude_deg, place.longitude_deg);
            writeln!(xml, "<node id='{id}' lat='{lat}' lon='{lon}'>{tags}</node>").unwrap();
        }
        xml + &self.others.concat() + "</osm>\n"
    }

    /// A site that has it as `a.osm`.
    pub fn site(&self) -> Site {
        let site = Site::new();
        site.write("a.osm", self.xml());
        site
    }

    pub fn image(&self) -> &'static Image<'static> {
        open(self.site().compile(ORIGIN, "osm = 'a.osm'").unwrap().bytes)
    }
}

#[track_caller]
pub fn assert_covers(image: &Image<'_>, expected: &[(Point, Cover)]) {
    for &(at, cover) in expected {
        assert_eq!(image.cover_at(to_vec2(at)), cover, "{at:?}");
    }
}

/// Whether someone on foot can get from one point to another through the cells that `is_within` allows.
pub fn can_walk(image: &Image<'_>, ends: [Point; 2], is_within: impl Fn(Point) -> bool) -> bool {
    let grid = image.cover();
    let [start, end] = ends.map(|at| grid.square_at(to_vec2(at)));
    let (mut seen, mut front) = (BTreeSet::new(), vec![start]);
    while let Some(square @ Square { column, row }) = front.pop() {
        let is_open = !matches!(grid.cover(square), Cover::Water | Cover::Obstacle);
        if is_open
            && is_within(crate::rig::metres(grid.centre(square)))
            && seen.insert((column, row))
        {
            front.extend((0..4).map(|side| square.beside(side)));
        }
    }
    seen.contains(&(end.column, end.row))
}
