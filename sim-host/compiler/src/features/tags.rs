//! What a feature's tags say about the ground.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use spm_base::spelling::suggest;
use spm_base::units::LENGTH;
use spm_engine::image::Cover;

use super::Feature;

/// The keys that mean something here. All but the first are OpenStreetMap's.
#[rustfmt::skip]
const KEYS: &[&str] = &[
    "cover", "name", "ref", "width", "place", "type",
    "highway", "tracktype", "building", "natural", "waterway", "landuse", "barrier",
    "bridge", "ford", "tunnel", "location",
];

/// The kinds of `highway` that no vehicle can drive on.
#[rustfmt::skip]
const NOT_ROADS: &[&str] = &[
    "footway", "path", "steps", "cycleway", "bridleway", "via_ferrata", "corridor", "elevator", "platform",
    "proposed", "planned", "construction", "abandoned", "razed",
];

/// Keys and values. No values stands for any, and the first match decides.
const COVERS: &[(&str, &[&str], Option<Cover>)] = &[
    ("highway", NOT_ROADS, None),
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

/// How good a road is.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RoadClass {
    Main,
    Minor,
    #[default]
    Street,
    Track,
    /// A track of earth or grass, which is no quicker than a field.
    Trail,
}

/// How a road or a river gets past what is in its way.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Passage {
    #[default]
    Level,
    Bridge,
    Ford,
    /// It is under the ground, and is not painted.
    Tunnel,
}

/// Those of a feature's tags that mean something here.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tags(BTreeMap<&'static str, String>);

impl Tags {
    /// Adds a tag, unless it has one of that key. Keys may be in any case, as GIS programs often write capitals.
    pub fn add(&mut self, key: &str, value: &str) {
        let key = KEYS.iter().find(|known| known.eq_ignore_ascii_case(key));
        if let Some(key) = key.filter(|_| !value.trim().is_empty()) {
            self.0.entry(key).or_insert_with(|| value.trim().to_owned());
        }
    }

    /// Adds a tag that one of OpenStreetMap's mappers wrote, who meant something else by `cover`.
    pub fn add_mapped(&mut self, key: &str, value: &str) {
        // No value there is longer than 255 letters.
        if !key.eq_ignore_ascii_case("cover") && value.len() <= 4 * 255 {
            self.add(key, value);
        }
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn text_bytes(&self) -> usize {
        self.0.values().map(String::len).sum()
    }

    /// Whether `key` has one of these values. With none, any will do but `no`.
    pub fn has(&self, key: &str, values: &[&str]) -> bool {
        let Some(own) = self.0.get(key) else {
            return false;
        };
        let is_among = |values: &[&str]| values.iter().any(|it| it.eq_ignore_ascii_case(own));
        !is_among(&["no", "false"]) && (values.is_empty() || is_among(values))
    }

    pub fn is_ford(&self) -> bool {
        self.has("ford", &[]) && !self.has("ford", &["stepping_stones", "boat"])
            || self.has("highway", &["ford"])
    }

    /// Whether a way with these tags is a line even if it ends where it starts.
    pub fn is_line(&self) -> bool {
        self.has("highway", &[])
            || self.has("waterway", &["river", "canal"]) && !self.has("natural", &["water"])
            || self.has("natural", &["cliff", "coastline"])
            || self.has("barrier", &["tank_trap"])
    }

    /// The cover that OpenStreetMap's tags give.
    pub fn cover(&self) -> Option<Cover> {
        COVERS.iter().find(|it| self.has(it.0, it.1))?.2
    }

    /// A feature that has these tags, and as yet no shape.
    pub fn feature(&self) -> Result<Feature, String> {
        let own_cover = self.0.get("cover").map(|it| cover_named(it)).transpose()?;
        let cover = own_cover.or(self.cover());
        let numbers = self.0.get("ref").filter(|_| cover == Some(Cover::Road));
        let numbers = numbers.into_iter().flat_map(|all| all.split(';'));
        Ok(Feature {
            name: self.0.get("name").cloned(),
            numbers: numbers.map(|number| number.trim().to_owned()).collect(),
            cover: cover.map(|cover| cover.name().to_owned()),
            width_m: self.width_m().unwrap_or_default(),
            class: self.class(),
            passage: own_cover.map_or(self.passage(), |_| Passage::Level),
            is_coast: own_cover.is_none() && self.has("natural", &["coastline"]),
            ..Feature::default()
        })
    }

    fn class(&self) -> RoadClass {
        let is = |kinds| self.has("highway", kinds);
        if is(&["motorway", "trunk", "primary", "secondary"]) {
            RoadClass::Main
        } else if is(&["tertiary", "unclassified"]) || self.is_slip_road() {
            RoadClass::Minor
        } else if !is(&["track"]) {
            RoadClass::Street
        } else if self.has("tracktype", &["grade4", "grade5"]) {
            RoadClass::Trail
        } else {
            RoadClass::Track
        }
    }

    fn is_slip_road(&self) -> bool {
        let kind = self.0.get("highway");
        kind.is_some_and(|kind| kind.ends_with("_link"))
    }

    fn passage(&self) -> Passage {
        // What passes through a building, as a river does through a mill, is still above ground.
        let is_tunnel = self.has("tunnel", &[]) && !self.has("tunnel", &["building_passage"]);
        if is_tunnel || self.has("location", &["underground"]) {
            Passage::Tunnel
        } else if self.has("bridge", &[]) {
            Passage::Bridge
        } else if self.is_ford() && self.has("highway", &[]) {
            Passage::Ford
        } else {
            Passage::Level
        }
    }

    /// Metres, or a length with its unit. Mappers write all sorts here, and the rest count as thin.
    fn width_m(&self) -> Option<f64> {
        let (text, range) = (self.0.get("width")?, 0.0..=10_000.0);
        let bare = text.parse().ok().filter(|width_m| range.contains(width_m));
        bare.or_else(|| LENGTH.parse_within(text, range).ok())
    }
}

fn cover_named(word: &str) -> Result<Cover, String> {
    let mut kinds = Cover::ALL.into_iter();
    let cover = kinds.find(|cover| cover.name().eq_ignore_ascii_case(word));
    cover.ok_or_else(|| {
        let hint = suggest(word, Cover::ALL.map(Cover::name));
        format!("unknown cover `{word}`. {hint}")
    })
}
