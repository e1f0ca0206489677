//! Elevation files: DTED, SRTM `.hgt`, GeoTIFF and ESRI ASCII grids.

mod ascii;
mod dted;
mod geotiff;
mod hgt;

use std::path::Path;

use miette::{Context, bail, ensure};
use spm_base::places::utm::Zone;
use spm_base::text;
use spm_geo::Place;

const MAX_FILE_BYTES: u64 = 1 << 30;
/// A whole degree at a third of an arc second has 117 million.
const MAX_POSTS: usize = 1 << 27;
const REPROJECT: &str = "convert it with `gdalwarp -t_srs EPSG:4326`";

/// What a grid's x and y are.
#[derive(Clone, Copy)]
enum GridAxes {
    /// Longitude and latitude.
    Degrees,
    /// Easting and northing in metres.
    Utm(Zone),
}

/// The heights of one file, at evenly spaced posts.
pub struct HeightGrid {
    axes: GridAxes,
    /// The x and y of the first post.
    first: [f64; 2],
    /// From one column to the next, and from one row to the next.
    step: [f64; 2],
    /// Columns and rows.
    size: [usize; 2],
    /// Row by row. A void is NaN.
    heights_m: Vec<f32>,
}

/// What the four posts round a place say, as far as a grid has them.
#[derive(Clone, Copy, Default)]
pub struct HeightSample {
    /// The sum of their heights, each times its bilinear weight.
    pub weighted_m: f64,
    /// The sum of those weights: 1 unless a post is void or beyond the edge.
    pub weight: f64,
    /// Whether the place is within half a spacing of the grid's posts.
    pub is_covered: bool,
    /// Whether one of the posts is void.
    pub has_void: bool,
}

impl HeightGrid {
    /// Reads a file of the format that its extension names.
    pub fn read(path: &Path) -> miette::Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let reader = match extension.to_str() {
            Some("hgt") => hgt::read,
            Some("dt0" | "dt1" | "dt2") => dted::read,
            Some("tif" | "tiff") => geotiff::read,
            Some("asc") => ascii::read,
            _ => bail!(
                "{}: an elevation file's name ends in .dt0, .dt1, .dt2, .hgt, .tif, .tiff or .asc; unpack an archive first",
                path.display()
            ),
        };
        let bytes = text::read_bytes(path, MAX_FILE_BYTES)?;
        let grid = reader(path, &bytes).and_then(Self::checked);
        grid.wrap_err_with(|| path.display().to_string())
    }

    /// Interpolates at a place.
    pub fn sample(&self, place: Place) -> HeightSample {
        let mut sample = HeightSample::default();
        let Some(at) = self.column_and_row(place) else {
            return sample;
        };
        let is_within = |axis: usize| (-0.501..=self.size[axis] as f64 - 0.499).contains(&at[axis]);
        sample.is_covered = is_within(0) && is_within(1);
        let [columns, rows] = [0, 1].map(|axis| {
            let before = libm::floor(at[axis]);
            let pair = [
                (before, before + 1.0 - at[axis]),
                (before + 1.0, at[axis] - before),
            ];
            pair.into_iter().filter(move |(index, weight)| {
                (0.0..self.size[axis] as f64).contains(index) && *weight > 1e-7
            })
        });
        for (row, row_weight) in rows {
            for (column, column_weight) in columns.clone() {
                let height_m = self.heights_m[row as usize * self.size[0] + column as usize];
                if height_m.is_nan() {
                    sample.has_void = true;
                } else {
                    sample.weighted_m += f64::from(height_m) * row_weight * column_weight;
                    sample.weight += row_weight * column_weight;
                }
            }
        }
        sample
    }

    /// How many posts have no height.
    pub fn void_count(&self) -> usize {
        self.heights_m.iter().filter(|h| h.is_nan()).count()
    }

    /// The places of the first post and the last, which are opposite corners.
    pub fn corners(&self) -> [Place; 2] {
        [0.0, 1.0].map(|share| self.place_at(share))
    }

    /// The place halfway between the corners.
    pub fn middle(&self) -> Place {
        self.place_at(0.5)
    }

    fn place_at(&self, share: f64) -> Place {
        let [x, y] = self.along_diagonal(share);
        let [longitude_deg, latitude_deg] = match self.axes {
            GridAxes::Degrees => [x, y],
            GridAxes::Utm(zone) => zone.unproject([x, y]),
        };
        Place {
            latitude_deg,
            longitude_deg: libm::remainder(longitude_deg, 360.0),
        }
    }

    fn along_diagonal(&self, share: f64) -> [f64; 2] {
        [0, 1].map(|axis| self.first[axis] + self.step[axis] * (self.size[axis] - 1) as f64 * share)
    }

    fn column_and_row(&self, place: Place) -> Option<[f64; 2]> {
        let at = match self.axes {
            GridAxes::Degrees => {
                // A grid may cross the date line, or count longitude up to 360.
                let middle_deg = self.along_diagonal(0.5)[0];
                let east_deg = libm::remainder(place.longitude_deg - middle_deg, 360.0);
                [middle_deg + east_deg, place.latitude_deg]
            }
            GridAxes::Utm(zone) => zone.project(place)?,
        };
        Some([0, 1].map(|axis| (at[axis] - self.first[axis]) / self.step[axis]))
    }

    fn checked(mut self) -> miette::Result<Self> {
        let (x_range, y_range) = match self.axes {
            GridAxes::Degrees => (-181.0..=361.0, -90.1..=90.1),
            GridAxes::Utm(_) => (-500e3..=1500e3, -10_000e3..=11_000e3),
        };
        for [x, y] in [0.0, 1.0].map(|share| self.along_diagonal(share)) {
            let is_on_earth = x_range.contains(&x) && y_range.contains(&y);
            ensure!(
                is_on_earth,
                "its header puts a corner at {x}, {y}, which is not on the Earth"
            );
        }
        ensure!(
            !self.step.contains(&0.0),
            "its header gives cells of no size"
        );
        for (index, height_m) in self.heights_m.iter_mut().enumerate() {
            // Files use these for voids without saying so.
            if *height_m <= -32_767.0 || *height_m == -9999.0 {
                *height_m = f32::NAN;
            }
            ensure!(
                height_m.is_nan() || (-11_500.0..=9000.0).contains(height_m),
                "row {}, column {}: no ground is {height_m} m high",
                index / self.size[0] + 1,
                index % self.size[0] + 1
            );
        }
        Ok(self)
    }
}

/// How many posts a header promises, if that is believable.
fn post_count([columns, rows]: [usize; 2]) -> miette::Result<usize> {
    let count = columns.saturating_mul(rows);
    ensure!(
        (1..=MAX_POSTS).contains(&count),
        "its header gives {columns} by {rows} posts, and a file may have 1 to {MAX_POSTS}"
    );
    Ok(count)
}
