//! Reads one GeoJSON file onto the map.

use std::path::Path;

use geojson::{GeoJson, GeometryValue, Position};
use spm_geo::{Place, Plane};

use super::{Feature, Features, tags};
use crate::areas::bounds;
use crate::routes::Point;
use crate::sources::one_line;

const MAX_BYTES: u64 = 64 << 20;

/// The map, as a file's features need it.
#[derive(Clone, Copy)]
pub struct Sheet {
    pub plane: Plane,
    pub reach_m: Point,
}

impl Sheet {
    /// Adds the file's features that touch the map and have a name or a cover.
    pub fn read(&self, path: &Path, features: &mut Features) -> Result<(), String> {
        let text = spm_base::text::read(path, MAX_BYTES).map_err(|error| one_line(&error))?;
        let file = path.display();
        let all = match serde_json::from_str(&text).map_err(|error| format!("{file}: {error}"))? {
            GeoJson::FeatureCollection(collection) => collection.features,
            GeoJson::Feature(feature) => vec![feature],
            GeoJson::Geometry(_) => {
                return Err(format!("{file} is a bare geometry, with no name or cover"));
            }
        };
        let (mut kept, mut off_map) = (Vec::new(), 0);
        for (number, feature) in (1..).zip(&all) {
            let feature = self.convert(feature);
            let feature = feature.map_err(|cause| format!("{file}, feature {number}: {cause}"))?;
            let points = Vec::from_iter(feature.points());
            if points.is_empty() {
                continue;
            } else if !self.touches(&points) {
                off_map += 1;
            } else if feature.name.is_some() || feature.cover.is_some() {
                kept.push(feature);
            }
        }
        if kept.is_empty() {
            return Err(format!("{file}: {}", self.why_empty(&all, off_map)));
        }
        let unused = all.len() - kept.len() - off_map;
        if kept.len() < all.len() {
            features.warnings.push(format!(
                "{}: of {} features, {} are off the map, and {unused} are points or have no name or known cover",
                path.file_name().unwrap_or_default().display(),
                all.len(),
                off_map
            ));
        }
        features.all.append(&mut kept);
        Ok(())
    }

    fn why_empty(&self, all: &[geojson::Feature], off_map: usize) -> &'static str {
        let is_swapped = |feature: &geojson::Feature| {
            let feature = outline(feature, &|position| self.point(position, [1, 0]));
            feature.is_ok_and(|feature| self.touches(&Vec::from_iter(feature.points())))
        };
        if off_map == 0 {
            "it has no line or polygon with a `name`, a `cover` or a known OpenStreetMap tag"
        } else if all.iter().any(is_swapped) {
            "its features are off the map because latitude and longitude are swapped: GeoJSON has longitude first"
        } else {
            "its features are off the map: check `origin` and `size`"
        }
    }

    fn convert(&self, feature: &geojson::Feature) -> Result<Feature, String> {
        Ok(Feature {
            name: tags::property(feature, "name"),
            cover: tags::cover(feature)?.map(|cover| cover.name().to_owned()),
            width_m: tags::width_m(feature),
            ..outline(feature, &|position| self.point(position, [0, 1]))?
        })
    }

    /// To the centimetre, which keeps the image's sources short.
    fn point(
        &self,
        position: &Position,
        [longitude, latitude]: [usize; 2],
    ) -> Result<Point, String> {
        let parts = position.as_slice();
        let place = parts.get(latitude).zip(parts.get(longitude));
        let place = place.and_then(|(&latitude, &longitude)| Place::new(latitude, longitude));
        let place = place.ok_or_else(|| {
            format!("{parts:?} is not a longitude and then a latitude, in degrees")
        })?;
        Ok(self
            .plane
            .to_local(place)
            .map(|part_m| libm::round(part_m * 100.0) / 100.0))
    }

    fn touches(&self, points: &[Point]) -> bool {
        let [low, high] = bounds(points, 0.0);
        let overlaps =
            |axis: usize| low[axis] <= self.reach_m[axis] && high[axis] >= -self.reach_m[axis];
        overlaps(0) && overlaps(1) && !points.contains(&Plane::FAR_SIDE)
    }
}

/// The feature's lines and polygons, however they are nested.
fn outline(
    feature: &geojson::Feature,
    point: &dyn Fn(&Position) -> Result<Point, String>,
) -> Result<Feature, String> {
    let line = |line: &Vec<Position>| line.iter().map(point).collect::<Result<Vec<_>, _>>();
    let lines = |lines: &Vec<Vec<Position>>| lines.iter().map(line).collect::<Result<Vec<_>, _>>();
    let mut outline = Feature::default();
    let mut left = Vec::from_iter(&feature.geometry);
    while let Some(geometry) = left.pop() {
        match &geometry.value {
            GeometryValue::Point { .. } | GeometryValue::MultiPoint { .. } => {}
            GeometryValue::LineString { coordinates } => outline.lines.push(line(coordinates)?),
            GeometryValue::MultiLineString { coordinates } => {
                outline.lines.extend(lines(coordinates)?)
            }
            GeometryValue::Polygon { coordinates } => outline.polygons.push(lines(coordinates)?),
            GeometryValue::MultiPolygon { coordinates } => {
                for polygon in coordinates {
                    outline.polygons.push(lines(polygon)?);
                }
            }
            GeometryValue::GeometryCollection { geometries } => {
                left.extend(geometries.iter().rev())
            }
        }
    }
    Ok(outline)
}
