//! The `[[cover]]` tables: areas, lines and generated patches, painted in order onto a grid.

use spm_base::units::{LENGTH, PERCENT};
use spm_engine::image::{Cover, CoverGrid, Section};

use super::areas::{Shape, bounds};
use super::document::{Table, Value};
use super::features::Feature;
use super::routes::{Point, Routes};
use super::terrain::{Ground, noise};
use super::writer::Writer;

const KEYS: &[&str] = &["kind", "area", "line", "width", "share", "patch", "seed"];
const MAX_CELLS: usize = 1 << 24;
/// The height map's noise uses the layers below this one.
const FIRST_NOISE_LAYER: u8 = 8;
/// Features are painted in this order, so that roads bridge rivers and run through towns.
const LAYERS: [Cover; 7] = [
    Cover::Rough,
    Cover::Forest,
    Cover::Open,
    Cover::Water,
    Cover::Buildings,
    Cover::Obstacle,
    Cover::Road,
];

/// The cover of the whole map.
#[derive(Default)]
pub struct Canvas {
    origin: Point,
    size: [usize; 2],
    cell_log2: u8,
    /// Empty until something is painted.
    cells: Vec<Cover>,
}

impl Canvas {
    pub fn read(
        tables: &[Value],
        geojson: Option<&Value>,
        ground: &Ground,
        routes: &Routes,
    ) -> Self {
        let mut canvas = Self {
            cell_log2: ground.cover_cell_log2,
            ..Self::default()
        };
        if let (Some(reach_m), Some(first)) = (ground.reach_m(), tables.first().or(geojson)) {
            let size = CoverGrid::size(&ground.layout(0), canvas.cell_log2).map(usize::from);
            let cause = "the map has more than 16 million cells of cover: widen `cover_cell`";
            if first
                .require(size[0] * size[1] <= MAX_CELLS, cause)
                .is_some()
            {
                (canvas.origin, canvas.size) = (reach_m.map(|part| -part), size);
                canvas.cells = vec![Cover::Open; size[0] * size[1]];
            }
        }
        for kind in LAYERS {
            let features = ground.features.all.iter();
            for feature in features.filter(|feature| feature.cover.as_deref() == Some(kind.name()))
            {
                canvas.paint_feature(feature, kind);
            }
        }
        for table in tables.iter().filter_map(|value| value.table(KEYS)) {
            canvas.paint(table, ground, routes);
        }
        canvas
    }

    /// What covers a point of the map.
    pub fn cover_at(&self, at: Point) -> Cover {
        let index = self.cells_in([at; 2]).next();
        index.map_or(Cover::Open, |(index, _)| self.cells[index])
    }

    pub fn write(&self, writer: &mut Writer) {
        let pack = |pair: &[Cover]| pair.iter().rev().fold(0, |byte, &c| byte << 4 | c as u8);
        let mut bytes = vec![self.cell_log2];
        bytes.extend(self.cells.chunks(2).map(pack));
        writer.raw(Section::Cover, &bytes);
    }

    fn paint(&mut self, table: Table<'_>, ground: &Ground, routes: &Routes) -> Option<()> {
        let kinds = Cover::ALL.map(|cover| (cover.name(), cover));
        let kind = table.need("kind").and_then(|v| v.choice("cover", &kinds));
        for (key, needed) in [("width", "line"), ("patch", "share"), ("seed", "share")] {
            if let (Some(value), None) = (table.get(key), table.get(needed)) {
                value.fail::<()>(format!("`{key}` means nothing without `{needed}`"));
            }
        }
        let mut cells = match (table.get("area"), table.get("line"), table.get("share")) {
            (Some(_), Some(line), _) => line.fail("cover has an `area` or a `line`, not both")?,
            (Some(area), None, _) => self.cells_of(&ground.areas.shape(area)?),
            (None, Some(line), _) => {
                let width_m = table.quantity_or("width", 0.0, &LENGTH, 1.0..=10_000.0);
                self.cells_along(&routes.resolve(line)?, width_m)
            }
            (None, None, Some(_)) => self.cells_in([[f64::MIN; 2], [f64::MAX; 2]]).collect(),
            (None, None, None) => table
                .value
                .fail("cover needs an `area`, a `line` or a `share`")?,
        };
        if table.get("share").is_some() {
            keep_patches(&mut cells, table, kind?);
        }
        for (index, _) in cells {
            self.cells[index] = kind?;
        }
        Some(())
    }

    fn paint_feature(&mut self, feature: &Feature, kind: Cover) {
        let lines = feature
            .lines
            .iter()
            .flat_map(|line| self.cells_along(line, feature.width_m));
        let polygons = feature
            .polygons
            .iter()
            .flat_map(|rings| self.cells_within(rings));
        for (index, _) in Vec::from_iter(lines.chain(polygons)) {
            self.cells[index] = kind;
        }
    }

    /// The cells whose middles are inside an outline and not in its holes. It goes row by row,
    /// since a mapped forest has thousands of corners.
    fn cells_within(&self, rings: &[Vec<Point>]) -> Vec<(usize, Point)> {
        let [low, high] = bounds(&rings.concat(), 0.0);
        let mut cells = Vec::new();
        let west_edge = [[self.origin[0], low[1]], [self.origin[0], high[1]]];
        for (_, [_, north]) in self.cells_in(west_edge) {
            let edges = rings
                .iter()
                .flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
            let mut crossings: Vec<_> = edges
                .filter(|(a, b)| (a[1] > north) != (b[1] > north))
                .map(|(a, b)| a[0] + (north - a[1]) / (b[1] - a[1]) * (b[0] - a[0]))
                .collect();
            crossings.sort_by(f64::total_cmp);
            for &[west, east] in crossings.as_chunks().0 {
                let row = self.cells_in([[west, north], [east, north]]);
                cells.extend(row.filter(|cell| (west..east).contains(&cell.1[0])));
            }
        }
        // A house smaller than a cell still takes one.
        if cells.is_empty() && (0..2).all(|axis| high[axis] - low[axis] < 2.0 * self.cell_m()) {
            let middle = [0, 1].map(|axis| (low[axis] + high[axis]) / 2.0);
            cells.extend(self.cells_in([middle; 2]));
        }
        cells
    }

    fn cell_m(&self) -> f64 {
        f64::from(1u16 << self.cell_log2)
    }

    /// The index and the middle of each cell that a box touches.
    fn cells_in(&self, [low, high]: [Point; 2]) -> impl Iterator<Item = (usize, Point)> {
        let [columns, rows] = [0, 1].map(|axis| {
            let cells = |at: Point| libm::floor((at[axis] - self.origin[axis]) / self.cell_m());
            cells(low) as usize..((cells(high) + 1.0) as usize).min(self.size[axis])
        });
        let middle = |axis: usize, n: usize| self.origin[axis] + (n as f64 + 0.5) * self.cell_m();
        rows.flat_map(move |row| {
            let cell = move |column| {
                (
                    row * self.size[0] + column,
                    [middle(0, column), middle(1, row)],
                )
            };
            columns.clone().map(cell)
        })
    }

    /// An area too small to hold the middle of any cell takes the cell that it is in.
    fn cells_of(&self, shape: &Shape) -> Vec<(usize, Point)> {
        let inside = |cell: &(usize, Point)| shape.contains(cell.1);
        let cells: Vec<_> = self.cells_in(shape.bounds()).filter(inside).collect();
        if cells.is_empty() {
            return self.cells_in([shape.centre(); 2]).collect();
        }
        cells
    }

    /// However thin the line is, it takes every cell that it touches, so it has no gaps.
    fn cells_along(&self, line: &[Point], width_m: f64) -> Vec<(usize, Point)> {
        let reach_m = (width_m / 2.0).max(self.cell_m() * 0.71);
        let near_leg = |leg: &[Point]| {
            let (from, to) = (leg[0], leg[1]);
            let cells = self.cells_in(bounds(&[from, to], reach_m));
            let near = cells.filter(|cell| distance_to_leg_m(cell.1, from, to) <= reach_m);
            near.collect::<Vec<_>>()
        };
        line.windows(2).flat_map(near_leg).collect()
    }
}

/// Keeps the table's share of the cells: those where its noise is highest.
fn keep_patches(cells: &mut Vec<(usize, Point)>, table: Table<'_>, kind: Cover) {
    let share = table.quantity("share", &PERCENT, 0.0..=100.0) / 100.0;
    let patch_m = table.quantity_or("patch", 500.0, &LENGTH, 20.0..=100_000.0);
    let seed = table.or("seed", 1, |seed| seed.whole(0..=u32::MAX));
    let layer = FIRST_NOISE_LAYER + 2 * kind as u8;
    cells.sort_by_cached_key(|&(index, at)| {
        let broad = noise(seed, layer, at.map(|part| part / patch_m));
        let fine = noise(seed, layer + 1, at.map(|part| part * 3.0 / patch_m));
        (((broad + 0.3 * fine) * -1e9) as i64, index)
    });
    cells.truncate((cells.len() as f64 * share) as usize);
}

fn distance_to_leg_m(at: Point, from: Point, to: Point) -> f64 {
    let (leg, offset) = (
        [to[0] - from[0], to[1] - from[1]],
        [at[0] - from[0], at[1] - from[1]],
    );
    let along = (offset[0] * leg[0] + offset[1] * leg[1]) / (leg[0] * leg[0] + leg[1] * leg[1]);
    let along = along.clamp(0.0, 1.0);
    libm::hypot(offset[0] - along * leg[0], offset[1] - along * leg[1])
}
