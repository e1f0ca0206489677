//! Between the host's floats and the engine's fixed-point units.

use spm_edge::units::{BITS_PER_DEGREE, BITS_PER_METER};
pub use spm_edge::units::{plane_of, to_angle, to_meters, to_place, to_vec2};
use spm_engine::{Angle, Meters, Speed, Tick, Vec2};

/// A length in metres.
pub fn from_meters(length: Meters) -> f64 {
    f64::from(length.to_bits()) / BITS_PER_METER
}

/// East and north in metres.
pub fn from_vec2(point: Vec2) -> [f64; 2] {
    [from_meters(point.east), from_meters(point.north)]
}

/// Degrees, from 0 to under 360.
pub fn from_angle(angle: Angle) -> f64 {
    f64::from(angle.to_bits()) / BITS_PER_DEGREE
}

/// Metres a second, to the millimetre.
pub fn from_speed(speed: Speed) -> f64 {
    f64::from(speed.to_milli()) / 1000.0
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

/// Degrees, from -180 to under 180, to the thousandth.
pub fn signed_deg(angle: Angle) -> f64 {
    rounded(f64::from(angle.signed()) * 360.0 / 65536.0, 3)
}

/// A number to so many decimals, for JSON.
pub fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    // Adding zero turns -0 into 0.
    (value * scale).round() / scale + 0.0
}
