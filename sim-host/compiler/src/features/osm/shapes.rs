//! Makes features of the nodes, ways and multipolygons that touch the map.

use std::collections::BTreeSet;

use super::extract::{Extract, Multipolygon, Way};
use super::rings;
use crate::areas::{Shape, bounds};
use crate::features::tags::Tags;
use crate::features::{Feature, Passage, Sheet};
use crate::routes::Point;

/// The image's sources keep every point, in about 18 bytes.
const MAX_POINTS: usize = 4_000_000;

#[derive(Default)]
pub struct Shapes {
    pub features: Vec<Feature>,
    /// How many of them the file lacks a node or a way of.
    pub broken_count: usize,
    point_count: usize,
}

impl Shapes {
    fn add(&mut self, feature: Feature, is_whole: bool) -> Result<(), String> {
        let count = feature.points().count();
        self.point_count += count;
        if self.point_count > MAX_POINTS {
            return Err(format!(
                "its features on the map have over {MAX_POINTS} points, the limit: lessen `size`"
            ));
        }
        if count > 0 && feature.is_of_use() {
            self.broken_count += usize::from(!is_whole);
            self.features.push(feature);
        }
        Ok(())
    }
}

pub fn of(extract: Extract, sheet: Sheet) -> Result<Shapes, String> {
    let (laid, mut shapes) = (Laid::new(&extract, sheet), Shapes::default());
    let mut drawn = BTreeSet::new();
    for multipolygon in &extract.multipolygons {
        if let Some((feature, is_whole)) = laid.multipolygon(multipolygon, &mut drawn)? {
            shapes.add(feature, is_whole)?;
        }
    }
    for (way, &extent) in extract.ways.iter().zip(&laid.extents) {
        if way.tags.count() > 0 && !drawn.contains(&way.id) && sheet.overlaps(metres(extent)) {
            let (feature, is_whole) = laid.way(way)?;
            shapes.add(feature, is_whole)?;
        }
    }
    for (id, tags) in extract.marked.iter().filter(|it| it.1.has("place", &[])) {
        let feature = Feature {
            name: tags.feature()?.name,
            spots: Vec::from_iter(laid.point(*id)),
            ..Feature::default()
        };
        if sheet.touches(&feature) {
            shapes.add(feature, true)?;
        }
    }
    Ok(shapes)
}

/// A file on the map's plane. A file may be far larger than the map, so this is kept small.
struct Laid<'e> {
    extract: &'e Extract,
    sheet: Sheet,
    /// The box round each way, in whole metres.
    extents: Vec<[[i32; 2]; 2]>,
}

fn metres(extent: [[i32; 2]; 2]) -> [Point; 2] {
    extent.map(|corner| corner.map(f64::from))
}

impl<'e> Laid<'e> {
    fn new(extract: &'e Extract, sheet: Sheet) -> Self {
        let mut laid = Self {
            extract,
            sheet,
            extents: Vec::new(),
        };
        let extent = |way| {
            let points = Vec::from_iter(laid.points(way).flatten());
            bounds(&points, 1.0).map(|corner| corner.map(|part_m| part_m as i32))
        };
        laid.extents = extract.ways.iter().map(extent).collect();
        laid
    }

    fn point(&self, node: i64) -> Option<Point> {
        let nodes = &self.extract.nodes;
        let index = nodes.binary_search_by_key(&node, |it| it.0).ok()?;
        Some(self.sheet.point(nodes[index].1.place()))
    }

    fn nodes(&self, way: &Way) -> &'e [i64] {
        &self.extract.way_nodes[way.nodes.start as usize..way.nodes.end as usize]
    }

    /// `None` for each node that the file lacks.
    fn points(&self, way: &Way) -> impl Iterator<Item = Option<Point>> {
        self.nodes(way).iter().map(|&node| self.point(node))
    }

    fn is_ford(&self, node: i64) -> bool {
        let marked = &self.extract.marked;
        let index = marked.binary_search_by_key(&node, |it| it.0);
        index.is_ok_and(|index| marked[index].1.is_ford())
    }

    /// Its feature, and whether the file has all of it.
    fn way(&self, way: &Way) -> Result<(Feature, bool), String> {
        let (mut feature, nodes) = (way.tags.feature()?, self.nodes(way));
        let points = Vec::from_iter(self.points(way));
        let mut is_whole = !points.contains(&None);
        let is_closed = nodes.len() > 3 && nodes.first() == nodes.last();
        if !way.tags.is_line() && (is_closed || way.tags.cover().is_some()) {
            is_whole &= is_closed;
            feature.polygons = vec![vec![points.into_iter().flatten().collect()]];
        } else {
            let runs = points.split(Option::is_none).filter(|run| run.len() > 1);
            feature.lines = Vec::from_iter(runs.map(|run| run.iter().flatten().copied().collect()));
        }
        let is_level_way = way.tags.has("highway", &[]) && feature.passage == Passage::Level;
        if is_level_way && nodes.iter().any(|&node| self.is_ford(node)) {
            feature.passage = Passage::Ford;
        }
        Ok((feature, is_whole))
    }

    /// The same, if it is of use on the map. Its ways that only repeat its cover are added to
    /// `drawn`, since on their own they would fill its holes.
    fn multipolygon(
        &self,
        multipolygon: &Multipolygon,
        drawn: &mut BTreeSet<i64>,
    ) -> Result<Option<(Feature, bool)>, String> {
        let ways = &self.extract.ways;
        let found = multipolygon.members.iter().filter_map(|member| {
            let index = ways.binary_search_by_key(&member.way, |way| way.id).ok()?;
            Some((index, member.is_inner))
        });
        let (inner, outer): (Vec<_>, Vec<_>) = found.partition(|&(_, is_inner)| is_inner);
        let extents = outer.iter().map(|&(index, _)| metres(self.extents[index]));
        let corners = Vec::from_iter(extents.filter(|[low, high]| low[0] <= high[0]).flatten());
        if !self.sheet.overlaps(bounds(&corners, 0.0)) {
            return Ok(None);
        }
        // Until 2017 the tags might be on the outer ways instead, and on the holes' too.
        let is_old_style = multipolygon.tags.count() == 1;
        let area_tags = |&(index, _): &(usize, bool)| {
            Some(&*ways[index].tags).filter(|tags| tags.cover().is_some() && !tags.is_line())
        };
        let old_tags = outer.iter().filter(|_| is_old_style).find_map(area_tags);
        let tags: &Tags = old_tags.unwrap_or(&multipolygon.tags);
        let mut feature = tags.feature()?;
        if feature.name.is_none() && tags.cover().is_none() {
            return Ok(None);
        }
        for member in outer.iter().chain(inner.iter().filter(|_| is_old_style)) {
            if area_tags(member).is_some_and(|own| own.cover() == tags.cover()) {
                drawn.insert(ways[member.0].id);
            }
        }
        let [(mut outlines, is_whole), (mut holes, _)] = [outer, inner].map(|members| {
            let line = |(index, _)| self.points(&ways[index]).flatten().collect();
            rings::join(members.into_iter().map(line).collect())
        });
        if !is_whole {
            // A hole that is left outside would be painted as an outline.
            let shapes = Vec::from_iter(outlines.iter().cloned().map(Shape::Polygon));
            holes.retain(|hole| shapes.iter().any(|it| it.contains(hole[hole.len() / 2])));
        }
        outlines.append(&mut holes);
        feature.polygons = vec![outlines];
        Ok(Some((feature, is_whole)))
    }
}
