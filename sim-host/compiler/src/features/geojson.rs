//! Reads one GeoJSON file onto the map.

use std::path::Path;

use geojson::{GeoJson, GeometryValue, Position};
use serde_json::Value;
use spm_geo::Place;

use super::tags::Tags;
use super::{Feature, Layer, Sheet};
use crate::routes::Point;
use crate::sources::one_line;

const MAX_BYTES: u64 = 64 << 20;
/// The properties in which GDAL, PostGIS and Overpass put the tags that have none of their own.
const NESTS: [&str; 3] = ["other_tags", "all_tags", "tags"];
/// The properties by which those programs' exports show that they are of OpenStreetMap.
const OSM_IDS: [&str; 3] = ["osm_id", "osm_way_id", "@id"];

/// Adds the file's features that touch the map and have a name or a cover.
pub fn read(path: &Path, sheet: Sheet, layer: &mut Layer) -> Result<(), String> {
    let file = path.display();
    let all = features_in(path)?;
    let (mut kept, mut off_map) = (Vec::new(), 0);
    for (number, feature) in (1..).zip(&all) {
        let feature = convert(feature, sheet);
        let feature = feature.map_err(|cause| format!("{file}, feature {number}: {cause}"))?;
        if feature.points().next().is_none() {
            continue;
        } else if !sheet.touches(&feature) {
            off_map += 1;
        } else if feature.is_of_use() {
            kept.push(feature);
        }
    }
    if kept.is_empty() {
        return Err(format!("{file}: {}", why_empty(&all, sheet, off_map)));
    }
    let unused = all.len() - kept.len() - off_map;
    if kept.len() < all.len() {
        layer.warnings.push(format!(
            "{}: of {} features, {off_map} are off the map, and {unused} have no name or known cover",
            path.file_name().unwrap_or_default().display(),
            all.len(),
        ));
    }
    let mut keys = all.iter().flat_map(|it| it.properties_iter());
    layer.needs_credit |= keys.any(|(key, _)| is_among(key, &OSM_IDS));
    layer.all.append(&mut kept);
    Ok(())
}

fn features_in(path: &Path) -> Result<Vec<geojson::Feature>, String> {
    let file = path.display();
    let text = spm_base::text::read(path, MAX_BYTES).map_err(|error| one_line(&error))?;
    match serde_json::from_str(&text).map_err(|error| format!("{file}: {error}"))? {
        GeoJson::FeatureCollection(collection) => Ok(collection.features),
        GeoJson::Feature(feature) => Ok(vec![feature]),
        GeoJson::Geometry(_) => Err(format!("{file} is a bare geometry, with no name or cover")),
    }
}

fn why_empty(all: &[geojson::Feature], sheet: Sheet, off_map: usize) -> &'static str {
    let is_swapped = |feature: &geojson::Feature| {
        let feature = outline(feature, Feature::default(), &|at| point(at, sheet, [1, 0]));
        feature.is_ok_and(|feature| sheet.touches(&feature))
    };
    if off_map == 0 {
        "it has no line or polygon with a `name`, a `cover` or a known OpenStreetMap tag"
    } else if all.iter().any(is_swapped) {
        "its features are off the map because latitude and longitude are swapped: GeoJSON has longitude first"
    } else {
        "its features are off the map: check `origin` and `size`"
    }
}

fn convert(feature: &geojson::Feature, sheet: Sheet) -> Result<Feature, String> {
    let mut tags = Tags::default();
    add_properties(&mut tags, feature.properties_iter());
    let plain_count = tags.count();
    let nests = feature.properties_iter();
    for (_, nest) in nests.filter(|(key, _)| is_among(key, &NESTS)) {
        add_nested(&mut tags, nest);
    }
    let tagged = Feature {
        has_nested_tags: tags.count() > plain_count,
        ..tags.feature()?
    };
    outline(feature, tagged, &|at| point(at, sheet, [0, 1]))
}

fn is_among(key: &str, keys: &[&str]) -> bool {
    keys.iter().any(|known| known.eq_ignore_ascii_case(key))
}

fn add_properties<'p>(tags: &mut Tags, properties: impl Iterator<Item = (&'p String, &'p Value)>) {
    for (key, value) in properties {
        tags.add(key, &text_of(value));
    }
}

fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// Adds the tags in a JSON object, in the text of one, or in PostgreSQL's `"key"=>"value",...`.
fn add_nested(tags: &mut Tags, nest: &Value) {
    let text = text_of(nest);
    if let Ok(Value::Object(object)) = serde_json::from_str(&text) {
        for (key, value) in &object {
            tags.add_mapped(key, &text_of(value));
        }
        return;
    }
    let mut rest = text.as_str();
    while let Some(key) = take_quoted(&mut rest) {
        // A key whose value is NULL has no quotes after it.
        let after = rest.trim_start().trim_start_matches("=>").trim_start();
        if after.starts_with('"') {
            tags.add_mapped(&key, &take_quoted(&mut rest).unwrap_or_default());
        }
    }
}

/// Takes the next text in quotes, in which a backslash escapes what follows it.
fn take_quoted(rest: &mut &str) -> Option<String> {
    let (mut letters, mut text) = (rest.split_once('"')?.1.chars(), String::new());
    loop {
        match letters.next()? {
            '"' => break,
            '\\' => text.push(letters.next()?),
            letter => text.push(letter),
        }
    }
    *rest = letters.as_str();
    Some(text)
}

fn point(
    position: &Position,
    sheet: Sheet,
    [longitude, latitude]: [usize; 2],
) -> Result<Point, String> {
    let parts = position.as_slice();
    let place = parts.get(latitude).zip(parts.get(longitude));
    let place = place.and_then(|(&latitude, &longitude)| Place::new(latitude, longitude));
    let wrong = || format!("{parts:?} is not a longitude and then a latitude, in degrees");
    Ok(sheet.point(place.ok_or_else(wrong)?))
}

/// `outline`, with the feature's points, lines and polygons, however they are nested.
fn outline(
    feature: &geojson::Feature,
    mut outline: Feature,
    point: &dyn Fn(&Position) -> Result<Point, String>,
) -> Result<Feature, String> {
    let line = |line: &Vec<Position>| line.iter().map(point).collect::<Result<Vec<_>, _>>();
    let lines = |lines: &Vec<Vec<Position>>| lines.iter().map(line).collect::<Result<Vec<_>, _>>();
    let mut left = Vec::from_iter(&feature.geometry);
    while let Some(geometry) = left.pop() {
        match &geometry.value {
            // Release 0.1.0 did not look at points, so a wrong one is still no error.
            GeometryValue::Point { coordinates } => outline.spots.extend(point(coordinates)),
            GeometryValue::MultiPoint { .. } => {}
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
