//! Which cells of cover a line or a polygon takes.

use std::ops::Range;

use crate::areas::{Shape, bounds};
use crate::geometry::{self, Leg};
use crate::routes::Point;

/// However thin a line is, it takes the cells whose middles are within this many cells of it. That
/// is every cell that it touches, so it has no gaps.
const TOUCH_CELLS: f64 = 0.71;

/// A cell's index, and a point in it: its middle, unless said otherwise.
pub type Cell = (usize, Point);

/// Where a leg cuts a row or a column of cells' middles.
pub struct Cut {
    pub at: Point,
    /// Whether the leg goes towards higher rows or columns.
    pub is_rising: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Grid {
    pub origin: Point,
    pub size: [usize; 2],
    pub cell_m: f64,
}

impl Grid {
    pub fn count(&self) -> usize {
        self.size[0] * self.size[1]
    }

    pub fn cell_at(&self, at: Point) -> Option<Cell> {
        self.cells_in([at; 2]).next()
    }

    /// The cells that a box touches.
    pub fn cells_in(&self, [low, high]: [Point; 2]) -> impl Iterator<Item = Cell> + use<> {
        let (grid, [columns, rows]) = (*self, [0, 1].map(|it| self.span(it, low[it], high[it])));
        rows.flat_map(move |row| {
            columns.clone().map(move |column| {
                let middle = [grid.middle(0, column), grid.middle(1, row)];
                (row * grid.size[0] + column, middle)
            })
        })
    }

    /// An area too small to hold the middle of any cell takes the cell that it is in.
    pub fn cells_of(&self, shape: Shape) -> impl Iterator<Item = Cell> + use<> {
        let (cells, own) = (self.cells_in(shape.bounds()), self.cell_at(shape.centre()));
        let mut inside = cells.filter(move |cell| shape.contains(cell.1)).peekable();
        let own = own.filter(|_| inside.peek().is_none());
        inside.chain(own)
    }

    /// How far from a line of this width the middles of its cells are at most.
    pub fn reach_m(&self, width_m: f64) -> f64 {
        (width_m / 2.0).max(self.cell_m * TOUCH_CELLS)
    }

    pub fn cells_along(&self, line: &[Point], width_m: f64) -> impl Iterator<Item = Cell> {
        geometry::legs(line).flat_map(move |leg| self.cells_near(leg, self.reach_m(width_m)))
    }

    /// The cells whose middles are within `reach_m` of a leg.
    pub fn cells_near(&self, leg: Leg, reach_m: f64) -> impl Iterator<Item = Cell> + use<> {
        let (grid, [low, high]) = (*self, bounds(&leg, reach_m));
        let in_row = move |row| {
            // The box round a long, slanting leg is most of the map, so each row has its own.
            let (north, margin_m) = (grid.middle(1, row), reach_m + 1.0);
            let band = [[low[0], north - margin_m], [high[0], north + margin_m]];
            let [west, east] = bounds(&geometry::clipped(leg, band)?, margin_m);
            Some(grid.cells_in([[west[0], north], [east[0], north]]))
        };
        let cells = self.span(1, low[1], high[1]).filter_map(in_row).flatten();
        cells.filter(move |cell| geometry::distance_to_leg_m(leg, cell.1) <= reach_m)
    }

    /// The cells whose middles are inside an outline and not in its holes. A house smaller than a
    /// cell still takes one.
    pub fn cells_within(&self, rings: &[Vec<Point>]) -> impl Iterator<Item = Cell> + use<> {
        let (grid, spans) = (*self, self.spans(rings, 1).into_iter());
        let mut cells = spans.flat_map(move |it| grid.cells_on(it, 0)).peekable();
        let [low, high] = bounds(&rings.concat(), 0.0);
        let is_small = (0..2).all(|axis| high[axis] - low[axis] < 2.0 * self.cell_m);
        let middle =
            (is_small && cells.peek().is_none()).then(|| geometry::point_on([low, high], 0.5));
        cells.chain(middle.and_then(|at| self.cell_at(at)))
    }

    /// The cells that keep anyone from stepping over a line, each with a point of the line.
    ///
    /// Movers step from a cell's middle to that of one beside it. Of each such pair that the line
    /// parts, this has the nearer, so the cells meet at their sides or corners from end to end.
    pub fn spine(&self, line: &[Point]) -> impl Iterator<Item = Cell> {
        let cuts = (0..2).flat_map(move |axis| self.cuts(geometry::legs(line), axis));
        cuts.filter_map(|cut| Some((self.cell_at(cut.at)?.0, cut.at)))
    }

    /// The same for the parts of a polygon that are too narrow to hold the middle of a cell.
    pub fn narrows(&self, rings: &[Vec<Point>]) -> impl Iterator<Item = Cell> {
        let narrow = move |axis| {
            let spans = self.spans(rings, axis).into_iter();
            spans.filter(move |&span| self.cells_on(span, 1 - axis).next().is_none())
        };
        let middles = (0..2)
            .flat_map(narrow)
            .map(|it| geometry::point_on(it, 0.5));
        middles.filter_map(|at| Some((self.cell_at(at)?.0, at)))
    }

    /// Where legs cut the lines of middles that lie across `axis`: the rows, for axis 1.
    pub fn cuts(&self, legs: impl Iterator<Item = Leg>, axis: usize) -> Vec<Cut> {
        let (mut cuts, other) = (Vec::new(), 1 - axis);
        for [a, b] in legs {
            for number in self.span(axis, a[axis].min(b[axis]), a[axis].max(b[axis])) {
                let middle = self.middle(axis, number);
                if (a[axis] > middle) != (b[axis] > middle) {
                    let mut at = [middle; 2];
                    let share = (middle - a[axis]) / (b[axis] - a[axis]);
                    at[other] = a[other] + share * (b[other] - a[other]);
                    let is_rising = b[axis] > middle;
                    cuts.push(Cut { at, is_rising });
                }
            }
        }
        cuts
    }

    /// The stretches of those lines that are inside a polygon.
    fn spans(&self, rings: &[Vec<Point>], axis: usize) -> Vec<Leg> {
        let cuts = self.cuts(geometry::edges(rings), axis);
        let mut points = Vec::from_iter(cuts.into_iter().map(|cut| cut.at));
        let order = |a: &Point, b: &Point, axis: usize| a[axis].total_cmp(&b[axis]);
        points.sort_by(|a, b| order(a, b, axis).then(order(a, b, 1 - axis)));
        points.as_chunks().0.to_vec()
    }

    /// The cells whose middles are on a span that runs along `axis`.
    fn cells_on(&self, span: Leg, axis: usize) -> impl Iterator<Item = Cell> + use<> {
        let along = span[0][axis]..span[1][axis];
        self.cells_in(span)
            .filter(move |cell| along.contains(&cell.1[axis]))
    }

    /// The columns or the rows that lie between two distances along `axis`.
    fn span(&self, axis: usize, low: f64, high: f64) -> Range<usize> {
        let cells = |at: f64| libm::floor((at - self.origin[axis]) / self.cell_m);
        cells(low) as usize..((cells(high) + 1.0) as usize).min(self.size[axis])
    }

    fn middle(&self, axis: usize, number: usize) -> f64 {
        self.origin[axis] + (number as f64 + 0.5) * self.cell_m
    }
}
