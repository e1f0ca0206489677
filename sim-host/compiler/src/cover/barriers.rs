//! Rivers, lakes and cliffs, and the places at which roads cross them.
//!
//! A cell is far wider than a road, so a road beside a river shares its cells. Each barrier
//! therefore *holds* the cells without which it could be crossed, and gives them up only to a road
//! that really crosses it.

use std::collections::{BTreeMap, BTreeSet};

use spm_base::convert::distance_m;
use spm_engine::image::Cover;

use super::grid::{Cell, Grid};
use crate::areas::bounds;
use crate::features::{Feature, Passage, RoadClass};
use crate::geometry::{self, Leg};
use crate::routes::Point;

/// A crossing frees the cells whose middles are within this many cells of it...
const FREED_CELLS: f64 = 1.0;
/// ...and those within this many that its road touches. No road bears on a cell that is farther off.
const NEAR_CELLS: f64 = 1.5;
/// Points are kept to the centimetre, so one that is this near to a line is on it.
const ON_LINE_M: f64 = 0.02;
/// Points that are this near are one place, and a road this near to a bank is still on it.
const GRAZE_M: f64 = 0.5;
/// A pond that is less than this across parts nothing, so a road beside it may have its cells.
const POND_M: f64 = 150.0;
/// Drivers cut corners, and would leave a narrower road for the houses or the trees.
const LEAST_ROAD_WIDTH_M: f64 = 36.0;

pub fn is_barrier(feature: &Feature) -> bool {
    feature.is(Cover::Water) || feature.is(Cover::Obstacle)
}

/// The cells that a barrier holds, each with a point of it, and whether that is of a line.
pub fn held_cells(grid: &Grid, barrier: &Feature) -> impl Iterator<Item = (Cell, bool)> {
    let lines = barrier.lines.iter().flat_map(|line| grid.spine(line));
    let areas = wide_polygons(barrier)
        .flat_map(|rings| grid.cells_within(rings).chain(grid.narrows(rings)));
    (lines.map(|it| (it, true))).chain(areas.map(|it| (it, false)))
}

fn wide_polygons(barrier: &Feature) -> impl Iterator<Item = &Vec<Vec<Point>>> {
    barrier.polygons.iter().filter(|rings| {
        let [low, high] = bounds(&rings.concat(), 0.0);
        distance_m(low, high) >= POND_M
    })
}

/// How far from a road the middles of its cells are at most.
pub fn road_reach_m(grid: &Grid, road: &Feature) -> f64 {
    grid.reach_m(road.width_m.max(LEAST_ROAD_WIDTH_M))
}

/// A leg of a road, or of a path that has a ford.
#[derive(Clone, Copy)]
pub struct RoadLeg<'f> {
    pub leg: Leg,
    pub road: &'f Feature,
}

/// One barrier's claim to one cell.
struct Hold<'f> {
    barrier: &'f Feature,
    at: Point,
    is_line: bool,
}

/// Where a road is on a barrier: at a point of a line, or for a stretch of a polygon.
struct Crossing<'f> {
    by: RoadLeg<'f>,
    barrier: &'f Feature,
    stretch: Leg,
    is_line: bool,
}

impl Crossing<'_> {
    /// A bridge over a tributary does not free the river beside it. One river is many features,
    /// though, and its name is all that they share. A culvert is real ground, and frees all.
    fn frees(&self, hold: &Hold<'_>) -> bool {
        let is_same_kind = self.barrier.is(Cover::Water) == hold.barrier.is(Cover::Water);
        let is_same_line = self.barrier.name == hold.barrier.name;
        self.barrier.passage == Passage::Tunnel
            || (is_same_kind && self.is_line == hold.is_line && (is_same_line || !self.is_line))
    }

    fn cover(&self) -> Cover {
        let road = self.by.road;
        match (road.passage, road.road()) {
            (Passage::Ford, _) | (Passage::Level, Some(RoadClass::Trail)) => Cover::Rough,
            _ => Cover::Road,
        }
    }
}

/// The held cells that are near roads.
pub struct Barriers<'f> {
    holds: BTreeMap<usize, Vec<Hold<'f>>>,
    /// The cells that crossings have freed: road for a bridge, and rough for a ford.
    pub freed: BTreeMap<usize, Cover>,
}

impl<'f> Barriers<'f> {
    pub fn new(
        grid: &Grid,
        features: &'f [Feature],
        roads: &[RoadLeg<'f>],
        is_held: &[bool],
    ) -> Self {
        let near = NearRoads::new(grid, roads, is_held);
        let (mut holds, mut crossings) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for barrier in features.iter().filter(|it| is_barrier(it)) {
            let is_buried = barrier.passage == Passage::Tunnel;
            for ((index, at), is_line) in held_cells(grid, barrier).filter(|_| !is_buried) {
                if near.by_cell.contains_key(&index) {
                    let hold = Hold {
                        barrier,
                        at,
                        is_line,
                    };
                    holds.entry(index).or_default().push(hold);
                }
            }
            for leg in barrier.lines.iter().flat_map(|line| geometry::legs(line)) {
                let roads = near.of(grid.cells_near(leg, NEAR_CELLS * grid.cell_m));
                crossings.extend(over_line(barrier, leg, roads));
            }
            for rings in wide_polygons(barrier).filter(|_| !is_buried) {
                let roads = near.of(grid.cells_within(rings).chain(grid.narrows(rings)));
                crossings.extend(roads.flat_map(|road| over_area(barrier, rings, road)));
            }
        }
        let mut barriers = Self {
            holds,
            freed: BTreeMap::new(),
        };
        crossings.iter().for_each(|it| barriers.free(grid, it));
        barriers
    }

    /// A point of the barrier that holds a cell, if one still does.
    pub fn holder(&self, index: usize) -> Option<Point> {
        Some(self.holds.get(&index)?.first()?.at)
    }

    fn free(&mut self, grid: &Grid, crossing: &Crossing<'_>) {
        let reach_m = road_reach_m(grid, crossing.by.road);
        for (index, middle) in grid.cells_near(crossing.stretch, NEAR_CELLS * grid.cell_m) {
            let off_m = |leg| geometry::distance_to_leg_m(leg, middle);
            let is_near = off_m(crossing.stretch) <= FREED_CELLS * grid.cell_m
                || off_m(crossing.by.leg) <= reach_m;
            let Some(holds) = self.holds.get_mut(&index).filter(|_| is_near) else {
                continue;
            };
            holds.retain(|hold| !crossing.frees(hold));
            if holds.is_empty() {
                // A ford beside a bridge does not spoil the bridge.
                let cover = self.freed.entry(index).or_insert(Cover::Rough);
                if crossing.cover() == Cover::Road {
                    *cover = Cover::Road;
                }
            }
        }
    }
}

/// The legs of roads that pass near each held cell.
struct NearRoads<'r, 'f> {
    roads: &'r [RoadLeg<'f>],
    by_cell: BTreeMap<usize, Vec<usize>>,
}

impl<'r, 'f> NearRoads<'r, 'f> {
    fn new(grid: &Grid, roads: &'r [RoadLeg<'f>], is_held: &[bool]) -> Self {
        let mut by_cell = BTreeMap::<_, Vec<_>>::new();
        for (number, it) in roads.iter().enumerate() {
            let reach_m = road_reach_m(grid, it.road).max(NEAR_CELLS * grid.cell_m);
            for (index, _) in grid.cells_near(it.leg, reach_m).filter(|it| is_held[it.0]) {
                by_cell.entry(index).or_default().push(number);
            }
        }
        Self { roads, by_cell }
    }

    fn of(&self, cells: impl Iterator<Item = Cell>) -> impl Iterator<Item = RoadLeg<'f>> {
        let numbers = cells.filter_map(|cell| self.by_cell.get(&cell.0)).flatten();
        let numbers = BTreeSet::from_iter(numbers.copied());
        numbers.into_iter().map(|number| self.roads[number])
    }
}

/// Where roads cross one leg of a line. At a ford two roads may end on the line, one from each
/// side. A road that ends there alone, such as a slipway, does not cross.
fn over_line<'f>(
    barrier: &'f Feature,
    leg: Leg,
    roads: impl Iterator<Item = RoadLeg<'f>>,
) -> Vec<Crossing<'f>> {
    let touch = |road: RoadLeg<'f>| {
        let [from_m, to_m] = road.leg.map(|end| geometry::left_of_m(leg, end));
        let sides = [from_m.max(to_m) > ON_LINE_M, from_m.min(to_m) < -ON_LINE_M];
        let share = (from_m / (from_m - to_m)).clamp(0.0, 1.0);
        let at = geometry::point_on(road.leg, share);
        (geometry::distance_to_leg_m(leg, at) <= ON_LINE_M).then_some((road, at, sides))
    };
    let touches = Vec::from_iter(roads.filter_map(touch));
    let is_crossed = |at: Point| {
        let here = || touches.iter().filter(|it| distance_m(it.1, at) <= GRAZE_M);
        (0..2).all(|side| here().any(|it| it.2[side]))
    };
    let crossing = |&(by, at, _): &(RoadLeg<'f>, Point, _)| Crossing {
        by,
        barrier,
        stretch: [at; 2],
        is_line: true,
    };
    let crossed = touches.iter().filter(|it| is_crossed(it.1));
    crossed.map(crossing).collect()
}

/// The stretches of a road's leg that are inside a polygon.
fn over_area<'f>(barrier: &'f Feature, rings: &[Vec<Point>], by: RoadLeg<'f>) -> Vec<Crossing<'f>> {
    let cuts = geometry::edges(rings).filter_map(|edge| {
        let [from_m, to_m] = edge.map(|end| geometry::left_of_m(by.leg, end));
        let at = geometry::point_on(edge, from_m / (from_m - to_m));
        ((from_m > 0.0) != (to_m > 0.0)).then(|| geometry::share_along(by.leg, at))
    });
    let mut shares = Vec::from_iter(cuts);
    shares.sort_by(f64::total_cmp);
    let point = |share: f64| geometry::point_on(by.leg, share.clamp(0.0, 1.0));
    // A road that is drawn along the bank, through the bank's own points, is not in the water.
    let is_offshore = |stretch: &Leg| {
        let middle = geometry::point_on(*stretch, 0.5);
        geometry::edges(rings).all(|edge| geometry::distance_to_leg_m(edge, middle) > GRAZE_M)
    };
    let stretches = shares.as_chunks().0.iter().map(|pair| pair.map(point));
    let wet = stretches.filter(|it| it[0] != it[1] && is_offshore(it));
    let crossing = |stretch| Crossing {
        by,
        barrier,
        stretch,
        is_line: false,
    };
    wet.map(crossing).collect()
}
