//! The `[terrain]` table: generated or real ground, centred on the origin.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use miette::IntoDiagnostic;
use spm_base::units::{LENGTH, point};
use spm_engine::image::{CoverGrid, GridLayout, MoverType, Section};
use spm_engine::math::Draw;

use super::areas::Areas;
use super::cover::Canvas;
use super::document::{Table, Value};
use super::features::{Features, Sheet};
use super::routes::{Point, Routes, read_point};
use super::sources::Library;
use super::survey::{self, Posts};
use super::writer::Writer;

const KEYS: &[&str] = &[
    "size",
    "spacing",
    "height",
    "relief",
    "hill_size",
    "seed",
    "hill",
    "cover_cell",
    "files",
    "geojson",
    "osm",
];
/// Each octave of noise has half the size of the last, and this share of the relief.
const OCTAVES: [f64; 3] = [0.64, 0.26, 0.10];

/// A bell-shaped rise, or a hollow if its height is negative.
struct Hill {
    at: Point,
    radius_m: f64,
    height_m: f64,
}

/// The recipe for a height map, and what lies on it.
#[derive(Default)]
pub struct Ground {
    /// Cells from west to east and from south to north. `None` if the table was wrong.
    cells: Option<[u16; 2]>,
    spacing_log2: u8,
    height_m: f64,
    relief_m: f64,
    hill_size_m: f64,
    seed: u32,
    hills: Vec<Hill>,
    /// The height of each post in the elevation files. Empty if there are none.
    surveyed_m: Vec<f64>,
    pub features: Features,
    pub cover_cell_log2: u8,
    pub cover: Canvas,
    pub areas: Areas,
    /// About the places at which units start.
    pub warnings: RefCell<Vec<String>>,
}

impl Ground {
    /// Reads `[terrain]`, and the files that it names, from a scenario's top table.
    pub fn read(top: Table<'_>, library: &mut Library) -> Self {
        let Some(table) = top.need("terrain").and_then(|value| value.table(KEYS)) else {
            return Self::default();
        };
        let mut ground = Self::read_terrain(table);
        let origin = top.get("origin");
        let maps = table.get("osm").or(table.get("geojson"));
        let canvas = Canvas::new(top.items("cover").first().or(maps), &ground);
        // No file is read for a map that is too large, so that it is refused at once.
        let plane = library.plane.filter(|_| canvas.is_some());
        ground.cover = canvas.unwrap_or_default();
        if let Some(files) = table.get("files") {
            for value in ["height", "relief", "hill_size", "seed"]
                .map(|key| table.get(key))
                .iter()
                .flatten()
            {
                value.fail::<()>("this is for generated ground, and `files` gives the heights");
            }
            if files
                .require(!files.items().is_empty(), "expected at least one file")
                .is_some()
                && origin.is_none()
            {
                survey::ask_for_origin(files, &library.folder);
            }
            if let Some((plane, posts)) = plane.zip(ground.posts()) {
                ground.surveyed_m = survey::read(files, &plane, posts, library).unwrap_or_default();
            }
        }
        if let Some(files) = maps {
            files.require(
                origin.is_some(),
                "a map's features need the scenario's `origin`, the place of its middle",
            );
        }
        let sheet = plane.zip(ground.reach_m());
        let sheet = sheet.map(|(plane, reach_m)| Sheet { plane, reach_m });
        ground.features = Features::read(table, sheet, library);
        ground
    }

    /// Reads `[areas]` and `[[cover]]`.
    pub fn read_surface(&mut self, top: Table<'_>, routes: &Routes) {
        self.areas = Areas::read(top.get("areas"), &self.features);
        self.cover = std::mem::take(&mut self.cover).painted(top.items("cover"), self, routes);
    }

    fn posts(&self) -> Option<Posts> {
        Some(Posts {
            size: self.cells?.map(|cells| usize::from(cells) + 1),
            spacing_m: self.spacing_m(),
        })
    }

    fn read_terrain(table: Table<'_>) -> Self {
        let spacing_log2 = table.or("spacing", 6, |value| read_power_of_two(value, 0..=10));
        Self {
            cells: table
                .need("size")
                .and_then(|size| read_cells(size, spacing_log2)),
            spacing_log2,
            height_m: table.quantity_or("height", 0.0, &LENGTH, -500.0..=6000.0),
            relief_m: table.quantity_or("relief", 0.0, &LENGTH, 0.0..=3000.0),
            hill_size_m: table.quantity_or("hill_size", 2000.0, &LENGTH, 50.0..=100_000.0),
            seed: table.or("seed", 1, |seed| seed.whole(0..=u32::MAX)),
            hills: read_hills(table),
            cover_cell_log2: table.or("cover_cell", 5, |value| {
                read_power_of_two(value, CoverGrid::CELL_LOG2)
            }),
            ..Self::default()
        }
    }

    /// How far the map reaches from the origin: east and west, then north and south.
    pub fn reach_m(&self) -> Option<Point> {
        Some(
            self.cells?
                .map(|cells| f64::from(cells) * self.spacing_m() / 2.0),
        )
    }

    /// Notes a problem at `owner` if any of the points is off the map.
    pub fn require_on_map(&self, points: &[Point], owner: &Value) -> Option<()> {
        let Some([east_m, north_m]) = self.reach_m() else {
            return Some(());
        };
        match points.iter().find(|at| at[0].abs() > east_m || at[1].abs() > north_m) {
            Some(&[east, north]) => owner.fail_with(
                format!("[{east:.0}, {north:.0}] is off the map, by {:.0} m", spm_base::places::beyond_m([east, north], [east_m, north_m])),
                format!("The map reaches {east_m} m east and west of [0, 0], and {north_m} m north and south."),
            ),
            None => Some(()),
        }
    }

    /// Notes a problem at `owner` if a platform with this mover would start on no-go ground.
    pub fn require_passable(
        &self,
        at: Point,
        mover: Option<MoverType>,
        owner: &Value,
    ) -> Option<()> {
        let (cover, [east, north]) = (self.cover.cover_at(at), at);
        if mover.is_none_or(|mover| mover.going().allows(cover)) {
            return Some(());
        }
        let place = format!("[{east:.0}, {north:.0}] in {}", cover.name());
        // A scenario that opened in release 0.1.0 still does.
        if self.cover.is_new_at(at) && !self.features.has_osm {
            self.warnings.borrow_mut().push(format!(
                "a member of `{owner}` starts at {place}, where it cannot move: move the unit"
            ));
            return Some(());
        }
        owner.fail_with(
            format!("a member starts at {place}, which it cannot cross"),
            "Move the unit, or lay a `[[cover]]` of kind \"open\" there.",
        )
    }

    pub fn write(&self, writer: &mut Writer) -> miette::Result<()> {
        let [columns, rows] = self.cells.unwrap_or_default().map(|cells| cells + 1);
        let origin = self.reach_m().unwrap_or_default().map(|reach_m| -reach_m);
        let along = |axis: usize, post: u16| origin[axis] + f64::from(post) * self.spacing_m();
        let mut heights_m: Vec<f64> = (0..rows)
            .flat_map(|row| {
                (0..columns).map(move |column| self.height_at([along(0, column), along(1, row)]))
            })
            .collect();
        for (height_m, surveyed_m) in heights_m.iter_mut().zip(&self.surveyed_m) {
            *height_m += surveyed_m;
        }
        let base_m = libm::floor(heights_m.iter().copied().fold(f64::INFINITY, f64::min));
        let top_m = heights_m.iter().copied().fold(base_m, f64::max);
        miette::ensure!(
            top_m - base_m < 8000.0 && base_m.abs() < 12_000.0,
            "the ground runs from {base_m} m to {top_m:.0} m, and can span at most 8,000 m within 12,000 m of sea level"
        );
        let layout = self.layout(base_m as i16);
        let mut bytes = postcard::to_stdvec(&layout).into_diagnostic()?;
        let post = |height_m: &f64| {
            libm::round((height_m - base_m) * f64::from(GridLayout::STEPS_PER_METER)) as u16
        };
        bytes.extend(heights_m.iter().map(post).flat_map(u16::to_le_bytes));
        writer.raw(Section::Terrain, &bytes);
        self.cover.write(writer);
        self.areas.write(writer);
        Ok(())
    }

    pub fn layout(&self, base_m: i16) -> GridLayout {
        let [columns, rows] = self.cells.unwrap_or_default().map(|cells| cells + 1);
        GridLayout {
            origin: point(self.reach_m().unwrap_or_default().map(|reach_m| -reach_m)),
            columns,
            rows,
            spacing_log2: self.spacing_log2,
            base_m,
        }
    }

    fn spacing_m(&self) -> f64 {
        f64::from(1u16 << self.spacing_log2)
    }

    fn height_at(&self, at: Point) -> f64 {
        let noise = (0u8..).zip(OCTAVES).map(|(octave, share)| {
            let size_m = self.hill_size_m / f64::from(2u8 << octave);
            share * noise(self.seed, octave, at.map(|part| part / size_m))
        });
        let hills = self.hills.iter().map(|hill| {
            let distance = libm::hypot(at[0] - hill.at[0], at[1] - hill.at[1]) / hill.radius_m;
            hill.height_m * libm::exp(-distance * distance)
        });
        self.height_m + self.relief_m * noise.sum::<f64>() + hills.sum::<f64>()
    }
}

/// Smooth value noise from -0.5 to 0.5, on a lattice that each octave turns a different way.
pub fn noise(seed: u32, octave: u8, [x, y]: Point) -> f64 {
    let (sin, cos) = libm::sincos(0.5 + f64::from(octave));
    let at = [x * cos - y * sin, x * sin + y * cos];
    let [column, row] = at.map(|part| libm::floor(part) as i32);
    let [east, north] = at
        .map(|part| part - libm::floor(part))
        .map(|t| t * t * (3.0 - 2.0 * t));
    let knot = |column: i32, row: i32| {
        f64::from(Draw::keyed(seed, column as u16, octave, row as u32).word()) / f64::from(u32::MAX)
    };
    let edge = |row| knot(column, row) * (1.0 - east) + knot(column + 1, row) * east;
    edge(row) * (1.0 - north) + edge(row + 1) * north - 0.5
}

fn read_power_of_two(value: &Value, mut exponents: RangeInclusive<u8>) -> Option<u8> {
    let length_m = |exponent: u8| f64::from(1u16 << exponent);
    let given_m = value.quantity(
        &LENGTH,
        length_m(*exponents.start())..=length_m(*exponents.end()),
    )?;
    let exponent = exponents.find(|&exponent| length_m(exponent) == given_m);
    exponent.or_else(|| value.fail("this must be a power of two, such as \"32 m\" or \"64 m\""))
}

fn read_cells(size: &Value, spacing_log2: u8) -> Option<[u16; 2]> {
    let cells = |side: &Value| {
        let cells = libm::ceil(
            side.quantity(&LENGTH, 100.0..=500_000.0)? / f64::from(1u16 << spacing_log2),
        );
        let cause = "the map can be at most 4,096 spacings across: widen `spacing`";
        side.require(cells < f64::from(GridLayout::MAX_POSTS), cause)
            .map(|()| cells as u16)
    };
    match size.items() {
        [side] => cells(side).map(|cells| [cells; 2]),
        [width, depth] => cells(width).zip(cells(depth)).map(Into::into),
        _ => size.fail("expected one length, or two: west to east, then south to north"),
    }
}

fn read_hills(terrain: Table<'_>) -> Vec<Hill> {
    let hill = |value: &Value| {
        let table = value.table(&["at", "radius", "height"])?;
        Some(Hill {
            radius_m: table.quantity("radius", &LENGTH, 10.0..=500_000.0),
            height_m: table.quantity("height", &LENGTH, -3000.0..=3000.0),
            at: read_point(table.need("at")?)?,
        })
    };
    terrain.items("hill").iter().filter_map(hill).collect()
}
