//! `[terrain] geojson`: lines and polygons that are cover, or that routes and areas ask for by name.

mod file;
mod tags;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use spm_base::convert::distance_m;

use super::document::Value;
use super::routes::Point;
use super::sources::Library;
pub use file::Sheet;

/// Points nearer than this are one.
const SAME_M: f64 = 1.0;

/// One feature, on the map.
#[derive(Default, Serialize, Deserialize)]
pub struct Feature {
    name: Option<String>,
    /// The name of its kind of cover.
    pub cover: Option<String>,
    pub width_m: f64,
    pub lines: Vec<Vec<Point>>,
    /// Each is an outline and then its holes.
    pub polygons: Vec<Vec<Vec<Point>>>,
}

impl Feature {
    fn points(&self) -> impl Iterator<Item = Point> {
        self.lines
            .iter()
            .chain(self.polygons.iter().flatten())
            .flatten()
            .copied()
    }
}

/// What the image's sources keep in place of the files.
#[derive(Default, Serialize, Deserialize)]
pub struct Features {
    pub all: Vec<Feature>,
    warnings: Vec<String>,
    /// The files were wrong, so their users raise no second problem.
    #[serde(skip)]
    is_lost: bool,
}

impl Features {
    /// `sheet` is `None` if the origin or the size is wrong.
    pub fn read(files: &Value, sheet: Option<Sheet>, library: &mut Library) -> Self {
        let features = library.digested("terrain:geojson", files, |folder| {
            let mut features = Self::default();
            for file in files.items() {
                let read = sheet?.read(&folder.join(file.text()?), &mut features);
                read.map_or_else(|cause| file.fail(cause), Some)?;
            }
            Some(features)
        });
        let mut features = features.unwrap_or(Self {
            is_lost: true,
            ..Self::default()
        });
        library.warnings.append(&mut features.warnings);
        features
    }

    /// The lines that `{ feature = NAME }` names, joined end to end in the direction of the first.
    pub fn line(&self, reference: &Value) -> Option<Vec<Point>> {
        let lines = self
            .named(reference)?
            .into_iter()
            .flat_map(|feature| &feature.lines);
        let mut pieces: Vec<_> = lines.filter(|line| line.len() > 1).cloned().collect();
        reference.require(!pieces.is_empty(), "this feature is not a line")?;
        let mut line = pieces.remove(0);
        // Once from each end.
        for _ in 0..2 {
            while let Some(piece) = take_next(&mut pieces, *line.last()?) {
                line.extend(piece);
            }
            line.reverse();
        }
        reference.require(
            pieces.is_empty(),
            "the lines of this name do not join end to end",
        )?;
        line.dedup_by(|next, last| distance_m(*next, *last) < SAME_M);
        Some(line)
    }

    /// The corners of the polygon that `{ feature = NAME }` names.
    pub fn corners(&self, reference: &Value) -> Option<Vec<Point>> {
        let polygons = self
            .named(reference)?
            .into_iter()
            .flat_map(|feature| &feature.polygons);
        let rings: Vec<_> = polygons.flatten().collect();
        reference.require(!rings.is_empty(), "this feature is not a polygon")?;
        reference.require(
            rings.len() == 1,
            "an area is one polygon, and this name has several, or one with holes",
        )?;
        let mut corners = rings[0].clone();
        if corners.first() == corners.last() {
            corners.pop();
        }
        Some(corners)
    }

    fn named(&self, reference: &Value) -> Option<Vec<&Feature>> {
        let name = reference.table(&["feature"])?.need("feature")?;
        let text = name.text()?;
        let found: Vec<_> = self
            .all
            .iter()
            .filter(|feature| feature.name.as_deref() == Some(text))
            .collect();
        if found.is_empty() && !self.is_lost {
            let known = self
                .all
                .iter()
                .filter_map(|feature| feature.name.as_deref());
            return name.unknown("feature", BTreeSet::from_iter(known));
        }
        (!self.is_lost).then_some(found)
    }
}

/// Whether a route or an area is written as `{ feature = NAME }`.
pub fn is_reference(value: &Value) -> bool {
    let mut entries = value
        .is_table()
        .then(|| value.entries())
        .flatten()
        .into_iter()
        .flatten();
    entries.any(|(key, _)| key.as_text() == Some("feature"))
}

/// Takes out a piece that has an end at `end`, turned to start there.
fn take_next(pieces: &mut Vec<Vec<Point>>, end: Point) -> Option<Vec<Point>> {
    let meets = |at: Option<&Point>| at.is_some_and(|&at| distance_m(at, end) < SAME_M);
    let index = pieces
        .iter()
        .position(|piece| meets(piece.first()) || meets(piece.last()))?;
    let mut piece = pieces.remove(index);
    if !meets(piece.first()) {
        piece.reverse();
    }
    Some(piece)
}
