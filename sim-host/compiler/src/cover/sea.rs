//! The sea, which OpenStreetMap draws only as coastlines that have it on their right.

use std::collections::{BTreeMap, VecDeque};

use super::grid::Grid;
use crate::features::Feature;
use crate::geometry;

/// The indices of the cells that are sea.
///
/// Each cell beside the coast knows its side, and every other takes that of the nearest. So a
/// coastline that stops short of the map's edge does not flood the land.
pub fn cells(grid: &Grid, features: &[Feature]) -> impl Iterator<Item = usize> {
    let (shores, mut is_sea) = (shores(grid, features), Vec::new());
    if !shores.is_empty() {
        is_sea = vec![None; grid.count()];
    }
    for (&index, &(_, is_seaward)) in &shores {
        is_sea[index] = Some(is_seaward);
    }
    let (mut front, columns) = (VecDeque::from_iter(shores.into_keys()), grid.size[0]);
    while let Some(index) = front.pop_front() {
        for next in crate::voids::neighbours(index, columns, is_sea.len()) {
            if is_sea[next].is_none() {
                is_sea[next] = is_sea[index];
                front.push_back(next);
            }
        }
    }
    let cells = is_sea.into_iter().enumerate();
    cells.filter_map(|(index, is_sea)| is_sea?.then_some(index))
}

/// For each cell beside the coast: how far its middle is from it, and whether that is on the sea's side.
fn shores(grid: &Grid, features: &[Feature]) -> BTreeMap<usize, (f64, bool)> {
    let mut shores = BTreeMap::new();
    for axis in 0..2 {
        let lines = features
            .iter()
            .filter(|it| it.is_coast)
            .flat_map(|it| &it.lines);
        for cut in grid.cuts(lines.flat_map(|line| geometry::legs(line)), axis) {
            for side in [-0.5, 0.5] {
                let mut beside = cut.at;
                beside[1 - axis] += side * grid.cell_m;
                let Some((index, middle)) = grid.cell_at(beside) else {
                    continue;
                };
                // Going north the right is the east, and going east it is the south.
                let is_seaward = (side > 0.0) == (cut.is_rising == (axis == 1));
                let found = ((middle[1 - axis] - cut.at[1 - axis]).abs(), is_seaward);
                let nearest = shores.entry(index).or_insert(found);
                if found.0 < nearest.0 {
                    *nearest = found;
                }
            }
        }
    }
    shores
}
