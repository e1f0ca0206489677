//! `[terrain] geojson` and `osm`: lines and polygons that are cover, or that routes and areas ask
//! for by name.

mod geojson;
pub mod osm;
mod sheet;
mod tags;

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};
use spm_engine::image::Cover;

use super::document::{Table, Value};
use super::routes::Point;
use super::sources::Library;
pub use sheet::Sheet;
pub use tags::{Passage, RoadClass};

/// What OpenStreetMap's licence asks of all that shows its data.
const OSM_CREDIT: &str = "Map data © OpenStreetMap contributors, ODbL: openstreetmap.org/copyright";

/// One feature, on the map. Release 0.1.0 stored it with only its first five fields.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Feature {
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// The name of its kind of cover.
    cover: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub width_m: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub lines: Vec<Vec<Point>>,
    /// Each is an outline and then its holes, or several of both.
    #[serde(skip_serializing_if = "is_default")]
    pub polygons: Vec<Vec<Vec<Point>>>,
    #[serde(skip_serializing_if = "is_default")]
    pub spots: Vec<Point>,
    /// A road's numbers, such as `B 85`.
    #[serde(skip_serializing_if = "is_default")]
    pub numbers: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    class: RoadClass,
    #[serde(skip_serializing_if = "is_default")]
    pub passage: Passage,
    /// Its lines have the sea on their right.
    #[serde(skip_serializing_if = "is_default")]
    pub is_coast: bool,
    /// It has tags in a place where release 0.1.0 did not look for them.
    #[serde(skip_serializing_if = "is_default")]
    pub has_nested_tags: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Feature {
    pub fn is(&self, cover: Cover) -> bool {
        self.cover.as_deref() == Some(cover.name())
    }

    /// Its class, if it is a road.
    pub fn road(&self) -> Option<RoadClass> {
        self.is(Cover::Road).then_some(self.class)
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.names().any(|own| own == name)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.name.iter().chain(&self.numbers).map(String::as_str)
    }

    /// Whether it is painted, or could be asked for.
    fn is_of_use(&self) -> bool {
        let is_painted = self.cover.is_some() || self.passage == Passage::Ford || self.is_coast;
        let has_extent = !self.lines.is_empty() || !self.polygons.is_empty();
        self.name.is_some() || (is_painted && has_extent)
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        let lines = self.lines.iter().chain(self.polygons.iter().flatten());
        lines.flatten().chain(&self.spots).copied()
    }
}

/// What the image's sources keep in place of the files of one key.
#[derive(Default, Serialize, Deserialize)]
pub struct Layer {
    pub all: Vec<Feature>,
    warnings: Vec<String>,
    /// Whether some of it is OpenStreetMap's.
    #[serde(default)]
    needs_credit: bool,
}

/// The features of all the scenario's files.
#[derive(Default)]
pub struct Features {
    pub all: Vec<Feature>,
    /// Whether the scenario has `osm`, so that it cannot be one of release 0.1.0.
    pub has_osm: bool,
    /// The files were wrong, so their users raise no second problem.
    pub is_lost: bool,
}

type Reader = fn(&Path, Sheet, &mut Layer) -> Result<(), String>;

impl Features {
    /// Reads the files that `[terrain]` names. `sheet` is `None` if the origin or the size is wrong.
    pub fn read(terrain: Table<'_>, sheet: Option<Sheet>, library: &mut Library) -> Self {
        let mut features = Self {
            has_osm: terrain.get("osm").is_some(),
            ..Self::default()
        };
        for (key, reader) in [("osm", osm::read as Reader), ("geojson", geojson::read)] {
            let Some(files) = terrain.get(key) else {
                continue;
            };
            let layer = library.digested(&format!("terrain:{key}"), files, |folder| {
                let mut layer = Layer::default();
                for file in files.items() {
                    let read = reader(&folder.join(file.text()?), sheet?, &mut layer);
                    read.map_or_else(|cause| file.fail(cause), Some)?;
                }
                Some(layer)
            });
            features.is_lost |= layer.is_none();
            let layer = layer.unwrap_or_default();
            if layer.needs_credit {
                library.mark(OSM_CREDIT);
            }
            library.warnings.extend(layer.warnings);
            features.all.extend(layer.all);
        }
        features
    }

    /// The corners of the polygon that `{ feature = NAME }` names.
    pub fn corners(&self, reference: &Value) -> Option<Vec<Point>> {
        let named = self.named(reference.table(&["feature"])?.need("feature")?)?;
        let polygons = named.into_iter().flat_map(|feature| &feature.polygons);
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

    /// The features that have this name or number. There is at least one.
    pub fn named(&self, name: &Value) -> Option<Vec<&Feature>> {
        let text = name.text().filter(|_| !self.is_lost)?;
        let found = Vec::from_iter(self.all.iter().filter(|it| it.is_called(text)));
        if found.is_empty() {
            let known = self.all.iter().flat_map(Feature::names);
            return name.unknown("feature", BTreeSet::from_iter(known));
        }
        Some(found)
    }
}

/// Whether a route or an area is a table with one of these keys.
pub fn has_key(value: &Value, keys: &[&str]) -> bool {
    let entries = value.is_table().then(|| value.entries()).flatten();
    let mut own = entries.into_iter().flatten();
    own.any(|(key, _)| key.as_text().is_some_and(|key| keys.contains(&key)))
}
