//! Where a file's posts lie, as its header says.

use std::ops::Range;

use miette::ensure;
use spm_base::places::utm::Zone;
use spm_geo::Place;

/// A whole degree at a third of an arc second has 117 million.
const MAX_POSTS: usize = 1 << 27;

/// Which of a file's posts to read.
#[derive(Clone, Copy)]
pub enum Wanted<'p> {
    /// Every one.
    All,
    /// Those among these places, which are spread evenly over a map. With none, only the header is read.
    Among(&'p [Place]),
}

/// What a grid's x and y are.
#[derive(Clone, Copy)]
pub(super) enum GridAxes {
    /// Longitude and latitude.
    Degrees,
    /// Easting and northing in metres.
    Utm(Zone),
}

/// Evenly spaced posts.
#[derive(Clone, Copy)]
pub(super) struct Lattice {
    pub axes: GridAxes,
    /// The x and y of the first post.
    pub first: [f64; 2],
    /// From one column to the next, and from one row to the next.
    pub step: [f64; 2],
    /// Columns and rows.
    pub size: [usize; 2],
}

impl Lattice {
    /// Refuses a header that is not believable.
    pub fn check(&self) -> miette::Result<()> {
        let [columns, rows] = self.size;
        ensure!(
            (1..=MAX_POSTS).contains(&columns.saturating_mul(rows)),
            "its header gives {columns} by {rows} posts, and a file may have 1 to {MAX_POSTS}"
        );
        let (x_range, y_range) = match self.axes {
            GridAxes::Degrees => (-181.0..=361.0, -90.1..=90.1),
            GridAxes::Utm(_) => (-500e3..=1500e3, -10_000e3..=11_000e3),
        };
        for [x, y] in [0.0, 1.0].map(|share| self.along_diagonal(share)) {
            ensure!(
                x_range.contains(&x) && y_range.contains(&y),
                "its header puts a corner at {x}, {y}, which is not on the Earth"
            );
        }
        ensure!(
            !self.step.contains(&0.0),
            "its header gives cells of no size"
        );
        Ok(())
    }

    /// The columns and the rows that hold the wanted posts.
    pub fn window(&self, wanted: Wanted<'_>) -> [Range<usize>; 2] {
        let Wanted::Among(places) = wanted else {
            return self.size.map(|count| 0..count);
        };
        let found = places.iter().filter_map(|&it| self.column_and_row(it));
        let [low, high] = crate::areas::bounds(&Vec::from_iter(found), 0.0);
        [0, 1].map(|axis| {
            // The map's edges curve on the file's axes, so they bulge out between the places.
            let margin = (high[axis] - low[axis]).max(0.0) / 16.0 + 2.0;
            let [start, end] = [low[axis] - margin, high[axis] + margin + 1.0];
            let end = (end as usize).min(self.size[axis]);
            (start as usize).min(end)..end
        })
    }

    /// The place that is this share of the way from the first post to the last.
    pub fn place_at(&self, share: f64) -> Place {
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

    pub fn column_and_row(&self, place: Place) -> Option<[f64; 2]> {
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

    fn along_diagonal(&self, share: f64) -> [f64; 2] {
        [0, 1].map(|axis| self.first[axis] + self.step[axis] * (self.size[axis] - 1) as f64 * share)
    }
}
