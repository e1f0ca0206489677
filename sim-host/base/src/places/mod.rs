//! Places on the Earth as people write them: latitude and longitude, or MGRS.

mod degrees;
mod earth;
pub mod mgrs;
pub mod utm;

pub use earth::{Reading, off_map};
use spm_geo::{Place, Plane};

/// What to say of a place in a scenario that is nowhere on the Earth.
pub const NEEDS_ORIGIN: &str = "a place on the Earth needs the scenario's `origin`";

/// Reads a latitude and longitude, or an MGRS reference. The error says what would do.
pub fn parse(text: &str) -> Result<Place, String> {
    let capitals = text.trim().to_uppercase();
    let place = if mgrs::is_meant(&capitals) {
        mgrs::parse(&capitals)
    } else {
        degrees::parse(&capitals).map_err(String::from)
    };
    place.map_err(|cause| format!("`{text:.60}` is not a place: {cause}"))
}

/// A place's point on a map that reaches so far east and north of its middle, or how far off it is.
pub fn locate(plane: &Plane, reach_m: [f64; 2], place: Place) -> Result<[f64; 2], String> {
    let point = plane.to_local(place);
    if beyond_m(point, reach_m) == 0.0 {
        return Ok(point);
    }
    let origin = plane.origin();
    Err(format!(
        "{:.5},{:.5} is off the map: it is {:.1} km from the origin at {:.5},{:.5}",
        place.latitude_deg,
        place.longitude_deg,
        arc_m(origin, place) / 1000.0,
        origin.latitude_deg,
        origin.longitude_deg
    ))
}

/// How far a point is outside a map that reaches so far east and north of its middle.
pub fn beyond_m(point: [f64; 2], reach_m: [f64; 2]) -> f64 {
    let [east_m, north_m] = [0, 1].map(|axis| (point[axis].abs() - reach_m[axis]).max(0.0));
    libm::hypot(east_m, north_m)
}

/// The way over the ground between two places, to within about 1 %.
pub fn arc_m(a: Place, b: Place) -> f64 {
    const MEAN_RADIUS_M: f64 = 6_371_000.0;
    let (a, b) = (a.to_ecef(0.0), b.to_ecef(0.0));
    let dot = |a: [f64; 3], b: [f64; 3]| (0..3).map(|axis| a[axis] * b[axis]).sum::<f64>();
    let cos = dot(a, b) / (dot(a, a) * dot(b, b)).sqrt();
    MEAN_RADIUS_M * libm::acos(cos.clamp(-1.0, 1.0))
}
