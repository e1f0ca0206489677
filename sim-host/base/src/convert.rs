//! Between the host's floats and the engine's fixed-point units.

use spm_engine::{Angle, Image, Meters, Tick, Vec2};
use spm_geo::{Place, Plane};

const BITS_PER_METER: f64 = (1u32 << Meters::FRACTION_BITS) as f64;
const BITS_PER_DEGREE: f64 = 65536.0 / 360.0;

/// The nearest length, saturated.
pub fn to_meters(length_m: f64) -> Meters {
    Meters::from_wide(libm::round(length_m * BITS_PER_METER) as i64)
}

/// A length in metres.
pub fn from_meters(length: Meters) -> f64 {
    f64::from(length.to_bits()) / BITS_PER_METER
}

/// The nearest point to east and north in metres.
pub fn to_vec2([east_m, north_m]: [f64; 2]) -> Vec2 {
    Vec2::new(to_meters(east_m), to_meters(north_m))
}

/// East and north in metres.
pub fn from_vec2(point: Vec2) -> [f64; 2] {
    [from_meters(point.east), from_meters(point.north)]
}

/// The nearest angle to any number of degrees.
pub fn to_angle(degrees: f64) -> Angle {
    Angle::wrapping(libm::round(degrees % 360.0 * BITS_PER_DEGREE) as i64)
}

/// Degrees, from 0 to under 360.
pub fn from_angle(angle: Angle) -> f64 {
    f64::from(angle.to_bits()) / BITS_PER_DEGREE
}

/// The place at a latitude and longitude in billionths of a degree.
pub fn to_place(nanodeg: [i64; 2]) -> Place {
    let [latitude_deg, longitude_deg] = nanodeg.map(|part| part as f64 / 1e9);
    Place {
        latitude_deg,
        longitude_deg,
    }
}

/// Where a scenario's map lies on the Earth.
pub fn plane_of(image: &Image<'_>) -> Plane {
    Plane::new(to_place(image.origin()))
}

/// Seconds from tick zero.
pub fn seconds(tick: Tick) -> f64 {
    f64::from(tick.0) / 10.0
}

/// The distance between two points in metres.
pub fn distance_m(a: [f64; 2], b: [f64; 2]) -> f64 {
    let [east, north] = [a[0] - b[0], a[1] - b[1]];
    (east * east + north * north).sqrt()
}
