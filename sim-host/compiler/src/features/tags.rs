//! What a feature's properties say about the ground.

use geojson::Feature;
use serde_json::Value;
use spm_base::spelling::suggest;
use spm_base::units::LENGTH;
use spm_engine::image::Cover;

/// OpenStreetMap's keys and values. No values stands for any, and the first match decides.
const TAGS: &[(&str, &[&str], Option<Cover>)] = &[
    ("tunnel", &[], None),
    (
        "highway",
        &[
            "footway",
            "path",
            "steps",
            "cycleway",
            "bridleway",
            "proposed",
        ],
        None,
    ),
    ("highway", &[], Some(Cover::Road)),
    ("building", &[], Some(Cover::Buildings)),
    ("natural", &["water"], Some(Cover::Water)),
    (
        "waterway",
        &["river", "riverbank", "canal"],
        Some(Cover::Water),
    ),
    ("landuse", &["reservoir", "basin"], Some(Cover::Water)),
    ("landuse", &["forest"], Some(Cover::Forest)),
    ("natural", &["wood"], Some(Cover::Forest)),
    (
        "natural",
        &["scrub", "heath", "wetland", "scree", "bare_rock", "sand"],
        Some(Cover::Rough),
    ),
    (
        "landuse",
        &["orchard", "vineyard", "quarry"],
        Some(Cover::Rough),
    ),
    ("natural", &["cliff"], Some(Cover::Obstacle)),
    ("barrier", &["tank_trap"], Some(Cover::Obstacle)),
];

/// A property as text. Its key may be in any case, as GIS programs often write capitals.
pub fn property(feature: &Feature, key: &str) -> Option<String> {
    let mut properties = feature.properties.iter().flatten();
    match properties.find(|(own, _)| own.eq_ignore_ascii_case(key))?.1 {
        Value::Null => None,
        Value::String(text) => Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
        other => Some(other.to_string()),
    }
}

pub fn cover(feature: &Feature) -> Result<Option<Cover>, String> {
    if let Some(word) = property(feature, "cover") {
        let cover = Cover::ALL
            .into_iter()
            .find(|cover| cover.name().eq_ignore_ascii_case(&word));
        let unknown = || {
            format!(
                "unknown cover `{word}`. {}",
                suggest(&word, Cover::ALL.map(Cover::name))
            )
        };
        return cover.map(Some).ok_or_else(unknown);
    }
    let found = TAGS.iter().find(|(key, values, _)| {
        let value = property(feature, key).map(|value| value.to_lowercase());
        value.is_some_and(|value| {
            !["no", "false"].contains(&&*value) && (values.is_empty() || values.contains(&&*value))
        })
    });
    Ok(found.and_then(|tag| tag.2))
}

/// Metres, or a length with its unit. Mappers write all sorts here, and the rest count as thin.
pub fn width_m(feature: &Feature) -> f64 {
    let range = 0.0..=10_000.0;
    let width_m = property(feature, "width").and_then(|text| {
        let bare = text.parse().ok().filter(|width_m| range.contains(width_m));
        bare.or_else(|| LENGTH.parse_within(&text, range).ok())
    });
    width_m.unwrap_or_default()
}
