//! The `[[cover]]` tables: areas, lines and generated patches, painted in order onto a grid.

mod barriers;
mod grid;
mod mapped;
mod sea;

use spm_base::units::{LENGTH, PERCENT};
use spm_engine::image::{Cover, CoverGrid, Section};

use super::document::{Table, Value};
use super::routes::{Point, Routes};
use super::terrain::{Ground, noise};
use super::writer::Writer;
use grid::{Cell, Grid};

const KEYS: &[&str] = &["kind", "area", "line", "width", "share", "patch", "seed"];
const MAX_CELLS: usize = 1 << 24;
/// The height map's noise uses the layers below this one.
const FIRST_NOISE_LAYER: u8 = 8;

/// The cover of the whole map.
#[derive(Default)]
pub struct Canvas {
    grid: Grid,
    cell_log2: u8,
    /// Empty if nothing is painted.
    cells: Vec<Cover>,
    /// Whether release 0.1.0 may have painted each cell otherwise, from the same GeoJSON.
    is_new: Vec<bool>,
}

impl Canvas {
    /// Open ground. `owner` is the first thing that will paint it, if anything will. `None` if it is too large.
    pub fn new(owner: Option<&Value>, ground: &Ground) -> Option<Self> {
        let mut canvas = Self {
            cell_log2: ground.cover_cell_log2,
            ..Self::default()
        };
        let Some((owner, reach_m)) = owner.zip(ground.reach_m()) else {
            return Some(canvas);
        };
        canvas.grid = grid_of(ground, reach_m, canvas.cell_log2);
        let count = canvas.grid.count();
        if count > MAX_CELLS {
            let fitting = CoverGrid::CELL_LOG2
                .map(|cell_log2| grid_of(ground, reach_m, cell_log2))
                .find(|it| it.count() <= MAX_CELLS)?;
            return owner.fail_with(
                format!("the map has {count} cells of cover, and may have {MAX_CELLS}, which is 4,096 by 4,096"),
                format!("Lessen `size`, or put cover_cell = \"{} m\" in [terrain].", fitting.cell_m),
            );
        }
        (canvas.cells, canvas.is_new) = (vec![Cover::Open; count], vec![false; count]);
        Some(canvas)
    }

    /// Paints the ground's features, and then these tables.
    pub fn painted(mut self, tables: &[Value], ground: &Ground, routes: &Routes) -> Self {
        if !self.cells.is_empty() {
            mapped::paint(&mut self, &ground.features.all);
        }
        for table in tables.iter().filter_map(|value| value.table(KEYS)) {
            self.paint(table, ground, routes);
        }
        self
    }

    /// What covers a point of the map.
    pub fn cover_at(&self, at: Point) -> Cover {
        let cell = self.grid.cell_at(at);
        cell.map_or(Cover::Open, |(index, _)| self.cells[index])
    }

    /// Whether release 0.1.0 may have given a point another cover.
    pub fn is_new_at(&self, at: Point) -> bool {
        let cell = self.grid.cell_at(at);
        cell.is_some_and(|(index, _)| self.is_new[index])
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
        let grid = self.grid;
        let line;
        let cells: Box<dyn Iterator<Item = Cell>> =
            match (table.get("area"), table.get("line"), table.get("share")) {
                (Some(_), Some(line), _) => {
                    line.fail("cover has an `area` or a `line`, not both")?
                }
                (Some(area), None, _) => Box::new(grid.cells_of(ground.areas.shape(area)?)),
                (None, Some(route), _) => {
                    let width_m = table.quantity_or("width", 0.0, &LENGTH, 1.0..=10_000.0);
                    line = routes.resolve(route)?;
                    Box::new(grid.cells_along(&line, width_m))
                }
                (None, None, Some(_)) => Box::new(grid.cells_in([[f64::MIN; 2], [f64::MAX; 2]])),
                (None, None, None) => table
                    .value
                    .fail("cover needs an `area`, a `line` or a `share`")?,
            };
        let kind = kind?;
        let paint = |index: usize| (self.cells[index], self.is_new[index]) = (kind, false);
        match table.get("share") {
            Some(_) => patches(cells, table, kind).for_each(paint),
            None => cells.map(|(index, _)| index).for_each(paint),
        }
        Some(())
    }
}

fn grid_of(ground: &Ground, reach_m: Point, cell_log2: u8) -> Grid {
    Grid {
        origin: reach_m.map(|part| -part),
        size: CoverGrid::size(&ground.layout(0), cell_log2).map(usize::from),
        cell_m: f64::from(1u16 << cell_log2),
    }
}

/// The indices of the table's share of the cells: those where its noise is highest.
fn patches(
    cells: impl Iterator<Item = Cell>,
    table: Table<'_>,
    kind: Cover,
) -> impl Iterator<Item = usize> {
    let share = table.quantity("share", &PERCENT, 0.0..=100.0) / 100.0;
    let patch_m = table.quantity_or("patch", 500.0, &LENGTH, 20.0..=100_000.0);
    let seed = table.or("seed", 1, |seed| seed.whole(0..=u32::MAX));
    let layer = FIRST_NOISE_LAYER + 2 * kind as u8;
    let mut ranked = Vec::from_iter(cells.map(|(index, at)| {
        let broad = noise(seed, layer, at.map(|part| part / patch_m));
        let fine = noise(seed, layer + 1, at.map(|part| part * 3.0 / patch_m));
        (((broad + 0.3 * fine) * -1e9) as i64, index)
    }));
    ranked.sort_unstable();
    ranked.truncate((ranked.len() as f64 * share) as usize);
    ranked.into_iter().map(|(_, index)| index)
}
