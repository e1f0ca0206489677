//! Where to put a first exercise on the ground of an OpenStreetMap file, for `spm new`.

use std::collections::BTreeSet;
use std::path::Path;

use miette::{ensure, miette};
use spm_base::convert::distance_m;
use spm_geo::{Place, Plane};

use super::features::{Feature, Layer, RoadClass, Sheet, osm};
use super::roads::network::{Network, least};
use super::routes::Point;

/// Such a map's image fits the bundled vehicle computer.
const MAX_SIDE_M: f64 = 12_032.0;
/// Sides are whole spacings of the default 64 m.
const SIDE_STEP_M: f64 = 64.0;
/// How far by road the forces start from where they meet: enough for a column, and a few minutes at most.
const APPROACH_M: [f64; 2] = [250.0, 1800.0];

/// A map that lies within a file, and places on its roads.
pub struct Site {
    /// The middle of the map.
    pub origin: Place,
    /// From west to east, and from south to north.
    pub size_m: [f64; 2],
    /// Where forces can meet by road, unless there are too few roads.
    pub meeting: Option<Meeting>,
    /// The names of the settlements on the map, from its middle outwards.
    pub settlements: Vec<String>,
    /// The names and numbers of the main roads.
    pub roads: BTreeSet<String>,
}

/// Points on one network of roads.
pub struct Meeting {
    /// A junction near the map's middle.
    pub junction: Point,
    /// Three starts round it, far from each other.
    pub starts: [Point; 3],
}

impl Site {
    /// The site round `origin`, or else in the middle of the file.
    pub fn of(path: &Path, origin: Option<Place>) -> miette::Result<Self> {
        let extract = osm::open(path)?;
        let corners = extract.corners();
        let middle =
            |part: fn(Place) -> f64| libm::round((part(corners[0]) + part(corners[1])) * 5e4) / 1e5;
        let origin = origin.unwrap_or(Place {
            latitude_deg: middle(|it| it.latitude_deg),
            longitude_deg: middle(|it| it.longitude_deg),
        });
        let size_m = size_within_m(corners, origin);
        ensure!(
            size_m.iter().all(|&side_m| side_m >= 256.0),
            "{} runs from {} to {}, which leaves no room for a map round {origin}",
            path.display(),
            corners[0],
            corners[1]
        );
        let sheet = Sheet {
            plane: Plane::new(origin),
            reach_m: size_m.map(|side_m| side_m / 2.0),
        };
        let mut layer = Layer::default();
        osm::lay(extract, path, sheet, &mut layer).map_err(|cause| miette!("{cause}"))?;
        let features = &layer.all;
        let main = features
            .iter()
            .filter(|it| it.road() == Some(RoadClass::Main));
        let roads = main.filter_map(|it| it.numbers.first().or(it.name.as_ref()));
        let mut classes = [RoadClass::Minor, RoadClass::Street, RoadClass::Trail].into_iter();
        Ok(Self {
            origin,
            size_m,
            meeting: classes.find_map(|worst| meeting(features, sheet.reach_m, worst)),
            settlements: settlements(features),
            roads: roads.cloned().collect(),
        })
    }
}

fn size_within_m([low, high]: [Place; 2], origin: Place) -> [f64; 2] {
    // The plane shortens what is far away, so the room is measured by the length of a short step.
    const STEP_DEG: f64 = 1e-3;
    let step_m = Plane::new(origin).to_local(Place {
        latitude_deg: origin.latitude_deg - STEP_DEG,
        longitude_deg: origin.longitude_deg - STEP_DEG,
    });
    let [low, middle, high] = [low, origin, high].map(|it| [it.longitude_deg, it.latitude_deg]);
    [0, 1].map(|axis| {
        let room_deg = (middle[axis] - low[axis]).min(high[axis] - middle[axis]);
        let side_m = 2.0 * room_deg / STEP_DEG * step_m[axis].abs();
        libm::floor(side_m.min(MAX_SIDE_M) / SIDE_STEP_M) * SIDE_STEP_M
    })
}

/// A meeting on roads of this class or better.
fn meeting(features: &[Feature], reach_m: Point, worst: RoadClass) -> Option<Meeting> {
    let is_good = |feature: &Feature| feature.road().is_some_and(|class| class <= worst);
    let network = Network::new(features, reach_m, is_good);
    let node = network.junction_near([0.0; 2])?;
    let mut reached = network.reached_from(node);
    reached.retain(|(_, along_m)| (APPROACH_M[0]..=APPROACH_M[1]).contains(along_m));
    let mut taken = vec![network.point(node)];
    for _ in 0..3 {
        let room_m = |at: Point| {
            let each_m = taken.iter().map(|&other| distance_m(at, other));
            each_m.fold(f64::INFINITY, f64::min)
        };
        let next = least(reached.iter().map(|it| it.0), |&at| -room_m(at));
        taken.push(next.filter(|&at| room_m(at) >= APPROACH_M[0])?);
    }
    Some(Meeting {
        junction: taken[0],
        starts: *taken.last_chunk()?,
    })
}

fn settlements(features: &[Feature]) -> Vec<String> {
    let named = features.iter().filter_map(|feature| {
        let off_m = distance_m(*feature.spots.first()?, [0.0; 2]);
        Some((off_m as u32, feature.name.clone()?))
    });
    let sorted = BTreeSet::from_iter(named);
    sorted.into_iter().map(|(_, name)| name).collect()
}
