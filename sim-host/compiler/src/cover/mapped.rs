//! Paints the features of maps, in an order of its own, since their files have none.

use spm_base::convert::distance_m;
use spm_engine::image::Cover;

use super::barriers::{Barriers, RoadLeg, held_cells, is_barrier, road_reach_m};
use super::grid::Cell;
use super::{Canvas, sea};
use crate::features::{Feature, Passage, RoadClass};
use crate::geometry;
use crate::routes::Point;

/// Features are painted in this order, then the sea, and then roads, which bridge rivers and run through towns.
const LAYERS: [Cover; 6] = [
    Cover::Rough,
    Cover::Forest,
    Cover::Open,
    Cover::Water,
    Cover::Buildings,
    Cover::Obstacle,
];

pub fn paint(canvas: &mut Canvas, features: &[Feature]) {
    let mut painter = Painter {
        is_held: vec![false; canvas.cells.len()],
        canvas,
    };
    let visible = || features.iter().filter(|it| it.passage != Passage::Tunnel);
    for kind in LAYERS {
        for feature in visible().filter(|feature| feature.is(kind)) {
            painter.paint_feature(feature, kind);
        }
    }
    for index in sea::cells(&painter.canvas.grid.clone(), features) {
        painter.canvas.cells[index] = Cover::Water;
        painter.canvas.is_new[index] = true;
    }
    let is_way = |it: &&Feature| it.road().is_some() || it.passage == Passage::Ford;
    let mut roads = Vec::from_iter(visible().filter(is_way));
    // The better road is painted later.
    roads.sort_by_key(|road| road.road().map(std::cmp::Reverse));
    painter.paint_roads(features, &roads);
}

struct Painter<'c> {
    canvas: &'c mut Canvas,
    /// Whether a barrier holds each cell.
    is_held: Vec<bool>,
}

impl Painter<'_> {
    fn paint_feature(&mut self, feature: &Feature, kind: Cover) {
        let grid = self.canvas.grid;
        let lines = feature.lines.iter();
        let lines = lines.flat_map(|line| grid.cells_along(line, feature.width_m));
        let polygons = feature.polygons.iter().flat_map(|it| grid.cells_within(it));
        for (index, _) in lines.chain(polygons) {
            // A mill does not bridge its river for those who can go through buildings.
            if kind != Cover::Obstacle && self.is_held[index] {
                self.canvas.is_new[index] |= kind != Cover::Water;
            } else {
                self.canvas.cells[index] = kind;
                self.canvas.is_new[index] = feature.has_nested_tags;
            }
        }
        if is_barrier(feature) {
            for ((index, _), _) in held_cells(&grid, feature) {
                self.canvas.is_new[index] |= self.canvas.cells[index] != kind;
                (self.canvas.cells[index], self.is_held[index]) = (kind, true);
            }
        }
    }

    fn paint_roads(&mut self, features: &[Feature], roads: &[&Feature]) {
        let (grid, mut legs) = (self.canvas.grid, Vec::new());
        for &road in roads {
            let lines = road.lines.iter().chain(road.polygons.iter().flatten());
            let own = lines.flat_map(|line| geometry::legs(line));
            legs.extend(own.map(|leg| RoadLeg { leg, road }));
        }
        let barriers = Barriers::new(&grid, features, &legs, &self.is_held);
        for &index in barriers.freed.keys() {
            self.is_held[index] = false;
        }
        for &road in roads {
            for leg in road.lines.iter().flat_map(|line| geometry::legs(line)) {
                for cell in grid.cells_near(leg, road_reach_m(&grid, road)) {
                    self.pave(cell.0, road);
                    if let Some(barrier) = barriers.holder(cell.0) {
                        self.pave_beside(cell, [barrier, geometry::nearest_on(leg, barrier)], road);
                    }
                }
            }
            for (index, _) in road.polygons.iter().flat_map(|it| grid.cells_within(it)) {
                self.pave(index, road);
            }
        }
        for (index, cover) in barriers.freed {
            self.canvas.cells[index] = cover;
        }
    }

    /// Paints one cell of a road, unless a barrier holds it.
    fn pave(&mut self, index: usize, road: &Feature) {
        let cover = &mut self.canvas.cells[index];
        *cover = match (road.road(), *cover) {
            _ if self.is_held[index] => {
                self.canvas.is_new[index] = true;
                return;
            }
            (_, Cover::Water) if road.passage == Passage::Ford => Cover::Rough,
            // A path is nothing to a vehicle, except where it shows a ford.
            (None, _) => return,
            (Some(RoadClass::Trail), _) if road.passage != Passage::Bridge => Cover::Open,
            _ => Cover::Road,
        };
    }

    /// Takes a road round a cell that it cannot have, on its own side of the barrier.
    fn pave_beside(&mut self, (_, middle): Cell, [barrier, on_road]: [Point; 2], road: &Feature) {
        let grid = self.canvas.grid;
        let outwards = [0, 1].map(|axis| middle[axis] + on_road[axis] - barrier[axis]);
        let gap_m = distance_m(barrier, on_road);
        for (index, other) in grid.cells_near([middle; 2], 1.5 * grid.cell_m) {
            let out_m = geometry::share_along([middle, outwards], other) * gap_m;
            if out_m > 0.3 * grid.cell_m {
                self.pave(index, road);
            }
        }
    }
}
