//! UTM on WGS 84, by Krüger's series, which is good to a millimetre near a zone.
//!
//! The `utm` crate uses the host's own sines, and an image must be the same from every host.

use libm::{atan2, atanh, cos, cosh, hypot, sin, sinh};
use spm_geo::Place;

/// The third flattening.
const N: f64 = 1.0 / (2.0 * 298.257_223_563 - 1.0);
const ECCENTRICITY: f64 = 0.081_819_190_842_621_5;
/// The rectifying radius, times the scale on the central meridian.
const RADIUS_M: f64 = 0.9996 * 6_378_137.0 / (1.0 + N) * (1.0 + N * N / 4.0);
const SERIES: [f64; 3] = [
    N / 2.0 - 2.0 * N * N / 3.0 + 5.0 * N * N * N / 16.0,
    13.0 * N * N / 48.0 - 3.0 * N * N * N / 5.0,
    61.0 * N * N * N / 240.0,
];

#[derive(Clone, Copy)]
pub struct Zone {
    meridian_deg: f64,
    /// The easting and northing where that meridian meets the equator.
    offset_m: [f64; 2],
}

impl Zone {
    pub fn new(number: u16, is_south: bool) -> Option<Self> {
        (1..=60).contains(&number).then(|| Self {
            meridian_deg: f64::from(number) * 6.0 - 183.0,
            offset_m: [500e3, if is_south { 10_000e3 } else { 0.0 }],
        })
    }

    /// Easting and northing, unless the place is far from the zone.
    pub fn project(self, place: Place) -> Option<[f64; 2]> {
        let east_deg = libm::remainder(place.longitude_deg - self.meridian_deg, 360.0);
        (east_deg.abs() < 60.0).then(|| self.forward([east_deg, place.latitude_deg]))
    }

    /// Longitude and latitude, by Newton's method.
    pub fn unproject(self, at_m: [f64; 2]) -> [f64; 2] {
        const NUDGE_DEG: f64 = 1e-5;
        let mut deg = [0.0, ((at_m[1] - self.offset_m[1]) / RADIUS_M).to_degrees()];
        for _ in 0..8 {
            let here_m = self.forward(deg);
            let from_here = |to_m: [f64; 2]| [to_m[0] - here_m[0], to_m[1] - here_m[1]];
            let east = from_here(self.forward([deg[0] + NUDGE_DEG, deg[1]]));
            let north = from_here(self.forward([deg[0], deg[1] + NUDGE_DEG]));
            let miss = from_here(at_m);
            let scale = NUDGE_DEG / (east[0] * north[1] - east[1] * north[0]);
            deg[0] += scale * (miss[0] * north[1] - miss[1] * north[0]);
            deg[1] += scale * (east[0] * miss[1] - east[1] * miss[0]);
        }
        [self.meridian_deg + deg[0], deg[1]]
    }

    /// From degrees east of the meridian and north of the equator.
    fn forward(self, deg: [f64; 2]) -> [f64; 2] {
        let [east, north] = deg.map(f64::to_radians);
        let conformal = sinh(atanh(sin(north)) - ECCENTRICITY * atanh(ECCENTRICITY * sin(north)));
        let xi = atan2(conformal, cos(east));
        let eta = atanh(sin(east) / hypot(1.0, conformal));
        let mut at = [eta, xi];
        for (order, alpha) in [2.0, 4.0, 6.0].into_iter().zip(SERIES) {
            at[0] += alpha * cos(order * xi) * sinh(order * eta);
            at[1] += alpha * sin(order * xi) * cosh(order * eta);
        }
        [0, 1].map(|axis| self.offset_m[axis] + RADIUS_M * at[axis])
    }
}
