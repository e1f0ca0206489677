//! The heights that have been read from one file.

use std::ops::Range;

use miette::{ensure, miette};
use spm_geo::Place;

use super::lattice::{Lattice, Wanted};

/// The heights of one file, at the wanted ones of its evenly spaced posts.
pub struct HeightGrid {
    lattice: Lattice,
    /// The columns and the rows that are kept.
    pub(super) window: [Range<usize>; 2],
    /// Those posts row by row, as far as they have been read. A void is NaN.
    heights_m: Vec<f32>,
    /// What the user should know about the file.
    pub warning: Option<String>,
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
    /// A grid of voids. Its memory is touched only as heights come, so a header that lies costs none.
    pub(super) fn new(lattice: Lattice, wanted: Wanted<'_>) -> miette::Result<Self> {
        lattice.check()?;
        let (window, mut heights_m) = (lattice.window(wanted), Vec::new());
        let count = window[0].len() * window[1].len();
        let reserved = heights_m.try_reserve_exact(count);
        reserved.map_err(|_| miette!("there is no memory for its {count} posts on the map"))?;
        Ok(Self {
            lattice,
            window,
            heights_m,
            warning: None,
        })
    }

    /// Whether none of the file's posts is wanted, so that it need be read no further.
    pub fn is_empty(&self) -> bool {
        self.window.iter().any(Range::is_empty)
    }

    /// Keeps the height of a post, if it is wanted.
    pub(super) fn set(&mut self, post: [usize; 2], height_m: f32) {
        let Some(index) = self.index_of(post) else {
            return;
        };
        if index >= self.heights_m.len() {
            let width = self.window[0].len();
            self.heights_m.resize((index / width + 1) * width, f32::NAN);
        }
        self.heights_m[index] = height_m;
    }

    /// Interpolates at a place.
    pub fn sample(&self, place: Place) -> HeightSample {
        let mut sample = HeightSample::default();
        let (Some(at), size) = (self.lattice.column_and_row(place), self.lattice.size) else {
            return sample;
        };
        let is_within = |axis: usize| (-0.501..=size[axis] as f64 - 0.499).contains(&at[axis]);
        sample.is_covered = is_within(0) && is_within(1);
        let [columns, rows] = [0, 1].map(|axis| {
            let before = libm::floor(at[axis]);
            let pair = [
                (before, before + 1.0 - at[axis]),
                (before + 1.0, at[axis] - before),
            ];
            pair.into_iter().filter(move |(index, weight)| {
                (0.0..size[axis] as f64).contains(index) && *weight > 1e-7
            })
        });
        for (row, row_weight) in rows {
            for (column, column_weight) in columns.clone() {
                let index = self.index_of([column as usize, row as usize]);
                let height_m = index.and_then(|index| self.heights_m.get(index));
                match height_m.filter(|height_m| !height_m.is_nan()) {
                    Some(&height_m) => {
                        sample.weighted_m += f64::from(height_m) * row_weight * column_weight;
                        sample.weight += row_weight * column_weight;
                    }
                    None => sample.has_void = true,
                }
            }
        }
        sample
    }

    /// How many of the wanted posts have no height.
    pub fn void_count(&self) -> usize {
        let known = self.heights_m.iter().filter(|it| !it.is_nan());
        self.window[0].len() * self.window[1].len() - known.count()
    }

    /// The places of the file's first post and its last, which are opposite corners.
    pub fn corners(&self) -> [Place; 2] {
        [0.0, 1.0].map(|share| self.lattice.place_at(share))
    }

    /// The place halfway between the corners.
    pub fn middle(&self) -> Place {
        self.lattice.place_at(0.5)
    }

    fn index_of(&self, [column, row]: [usize; 2]) -> Option<usize> {
        let [columns, rows] = &self.window;
        let is_kept = columns.contains(&column) && rows.contains(&row);
        is_kept.then(|| (row - rows.start) * columns.len() + column - columns.start)
    }

    /// Refuses heights that no ground has.
    pub(super) fn checked(mut self) -> miette::Result<Self> {
        let [columns, rows] = &self.window;
        for (index, height_m) in self.heights_m.iter_mut().enumerate() {
            // Files use these for voids without saying so.
            if *height_m <= -32_767.0 || *height_m == -9999.0 {
                *height_m = f32::NAN;
            }
            ensure!(
                height_m.is_nan() || (-11_500.0..=9000.0).contains(height_m),
                "row {}, column {}: no ground is {height_m} m high",
                rows.start + index / columns.len() + 1,
                columns.start + index % columns.len() + 1
            );
        }
        Ok(self)
    }
}
