//! `[terrain] files`: elevation files, resampled to the map's posts.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use spm_engine::image::GridLayout;
use spm_geo::{Place, Plane};

use super::document::Value;
use super::routes::Point;
use super::sources::{Library, one_line};
use super::voids;
use crate::elevation::{self, HeightGrid, HeightSample, Wanted};

/// The weight of a sample that lacks none of its four posts, less rounding.
const WHOLE: f64 = 0.999_99;
/// A larger map takes seconds, so a trial at a few posts finds bad and missing files first.
const LARGE_MAP_POSTS: usize = 250_000;
/// A prime, so that the trial's posts are spread over the columns.
const TRIAL_STRIDE: usize = 251;

/// The map's height posts, row by row from the south-west.
#[derive(Clone, Copy)]
pub struct Posts {
    pub size: [usize; 2],
    pub spacing_m: f64,
}

impl Posts {
    fn count(self) -> usize {
        self.size[0] * self.size[1]
    }

    fn point(self, index: usize) -> Point {
        let at = [index % self.size[0], index / self.size[0]];
        [0, 1].map(|axis| (at[axis] as f64 - (self.size[axis] - 1) as f64 / 2.0) * self.spacing_m)
    }

    /// Places all over the map, its corners included.
    fn spread(self, plane: &Plane) -> Vec<Place> {
        let shares = || (-16..=16).map(|step| f64::from(step) / 16.0);
        let [east_m, north_m] = self.point(self.count() - 1);
        let points = shares().flat_map(|x| shares().map(move |y| [x * east_m, y * north_m]));
        points.filter_map(|at| plane.to_place(at)).collect()
    }
}

/// What the image's sources keep in place of the files.
#[derive(Serialize, Deserialize)]
struct Survey {
    /// Base64 of the deflated rises from post to post: little-endian `i32` eighths of a metre.
    rises: String,
    /// About the voids.
    warning: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    file_warnings: Vec<String>,
}

/// The height of each post.
pub fn read(files: &Value, plane: &Plane, posts: Posts, library: &mut Library) -> Option<Vec<f64>> {
    let survey: Survey = library.digested("terrain:files", files, |folder| {
        resample(files, folder, plane, posts)
    })?;
    library.warnings.extend(survey.file_warnings);
    library.warnings.extend(survey.warning);
    unpack(&survey.rises, posts.count())
        .or_else(|| files.fail("the image's copy of these heights is damaged"))
}

/// Notes that the scenario needs an origin, and offers one.
pub fn ask_for_origin(files: &Value, folder: &Path) -> Option<()> {
    let mut middles = Vec::new();
    for file in files.items() {
        open(file, folder, &[], |it| {
            middles.push(it.middle().to_ecef(0.0))
        })?;
    }
    let mean =
        [0, 1, 2].map(|axis| middles.iter().map(|at| at[axis]).sum::<f64>() / middles.len() as f64);
    files.fail_with(
        "elevation files need the scenario's `origin`, the place of the map's middle",
        format!(
            "For the middle of these, put origin = \"{}\" at the top.",
            shown(Place::from_ecef(mean).0)
        ),
    )
}

/// Gives `take` each grid of a file, with its posts among these places.
fn open(
    file: &Value,
    folder: &Path,
    places: &[Place],
    mut take: impl FnMut(HeightGrid),
) -> Option<()> {
    elevation::read(&folder.join(file.text()?), Wanted::Among(places), &mut take)
        .map_or_else(|error| file.fail(one_line(&error)), Some)
}

/// What the files say at every `stride`th post, and their warnings. Only one grid is in memory at a time.
fn gather(
    files: &Value,
    folder: &Path,
    plane: &Plane,
    posts: Posts,
    stride: usize,
) -> Option<(Vec<HeightSample>, Vec<String>)> {
    let place = |index| plane.to_place(posts.point(index));
    let mut samples = vec![HeightSample::default(); posts.count().div_ceil(stride)];
    let (mut extents, mut warnings, spread) = (Vec::new(), Vec::new(), posts.spread(plane));
    for file in files.items() {
        open(file, folder, &spread, |mut grid| {
            extents.push(format!("{file} runs from {}.", span(grid.corners())));
            warnings.extend(grid.warning.take());
            if grid.is_empty() {
                return;
            }
            for (index, sample) in samples.iter_mut().enumerate() {
                if sample.weight < WHOLE
                    && let Some(place) = place(index * stride)
                {
                    merge(sample, grid.sample(place));
                }
            }
        })?;
    }
    let Some(index) = samples.iter().position(|sample| !sample.is_covered) else {
        return Some((samples, warnings));
    };
    files.fail_with(
        format!(
            "no file covers the ground at {}",
            shown(place(index * stride)?)
        ),
        format!(
            "The map runs from {}.\n{}\nAdd a file, move `origin` or lessen `size`.",
            span([place(0)?, place(posts.count() - 1)?]),
            extents.join("\n")
        ),
    )
}

fn resample(files: &Value, folder: &Path, plane: &Plane, posts: Posts) -> Option<Survey> {
    if posts.count() > LARGE_MAP_POSTS {
        gather(files, folder, plane, posts, TRIAL_STRIDE)?;
    }
    let (samples, file_warnings) = gather(files, folder, plane, posts, 1)?;
    let height_m =
        |sample: &HeightSample| (sample.weight > 0.0).then(|| sample.weighted_m / sample.weight);
    let Some((heights_m, reach)) =
        voids::fill(samples.iter().map(height_m).collect(), posts.size[0])
    else {
        return files.fail("the files have only voids where the map lies");
    };
    let void_count = samples.iter().filter(|sample| sample.has_void).count();
    let warning = (void_count > 0).then(|| {
        format!(
            "the elevation files have voids at {void_count} of the map's {} posts: they were filled from heights up to {} m away",
            posts.count(),
            reach.max(1) as f64 * posts.spacing_m
        )
    });
    Some(Survey {
        rises: pack(&heights_m),
        warning,
        file_warnings,
    })
}

/// The first file with all four posts decides. On a seam, each tile gives the posts that it has.
fn merge(sample: &mut HeightSample, new: HeightSample) {
    if new.weight >= WHOLE {
        *sample = new;
    } else {
        sample.weighted_m += new.weighted_m;
        sample.weight += new.weight;
        sample.is_covered |= new.is_covered;
        sample.has_void |= new.has_void;
    }
}

fn pack(heights_m: &[f64]) -> String {
    let mut last = 0;
    let rises = heights_m.iter().flat_map(|height_m| {
        let steps = libm::round(height_m * f64::from(GridLayout::STEPS_PER_METER)) as i32;
        (steps - std::mem::replace(&mut last, steps)).to_le_bytes()
    });
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec(
        &Vec::from_iter(rises),
        6,
    ))
}

fn unpack(rises: &str, count: usize) -> Option<Vec<f64>> {
    let bytes = BASE64_STANDARD.decode(rises).ok()?;
    let bytes = miniz_oxide::inflate::decompress_to_vec_with_limit(&bytes, 4 * count).ok()?;
    let heights_m = bytes.as_chunks().0.iter().scan(0.0, |height_m, &rise| {
        *height_m += f64::from(i32::from_le_bytes(rise)) / f64::from(GridLayout::STEPS_PER_METER);
        Some(*height_m)
    });
    (bytes.len() == 4 * count).then(|| heights_m.collect())
}

fn shown(place: Place) -> String {
    format!("{:.4},{:.4}", place.latitude_deg, place.longitude_deg)
}

fn span([from, to]: [Place; 2]) -> String {
    format!("{} to {}", shown(from), shown(to))
}
