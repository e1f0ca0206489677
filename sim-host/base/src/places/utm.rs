//! Universal Transverse Mercator on WGS 84, by Krüger's series to the fourth order.
//!
//! The crates for it use the host's trigonometry, with which images would differ between hosts.

use libm::{asin, asinh, atan2, atanh, cos, cosh, hypot, remainder, sin, sinh, tan};
use spm_geo::Place;

/// The ellipsoid's third flattening, and its powers.
const N: f64 = 1.0 / (2.0 * 298.257_223_563 - 1.0);
const N2: f64 = N * N;
const N3: f64 = N2 * N;
const N4: f64 = N3 * N;
/// The grid's metres in a radian of a central meridian.
const SCALE_M: f64 = 0.9996 * 6_378_137.0 / (1.0 + N) * (1.0 + N2 / 4.0 + N4 / 64.0);
const TO_GRID: [f64; 4] = [
    N / 2.0 - N2 * 2.0 / 3.0 + N3 * 5.0 / 16.0 + N4 * 41.0 / 180.0,
    N2 * 13.0 / 48.0 - N3 * 3.0 / 5.0 + N4 * 557.0 / 1440.0,
    N3 * 61.0 / 240.0 - N4 * 103.0 / 140.0,
    N4 * 49_561.0 / 161_280.0,
];
const FROM_GRID: [f64; 4] = [
    N / 2.0 - N2 * 2.0 / 3.0 + N3 * 37.0 / 96.0 - N4 / 360.0,
    N2 / 48.0 + N3 / 15.0 - N4 * 437.0 / 1440.0,
    N3 * 17.0 / 480.0 - N4 * 37.0 / 840.0,
    N4 * 4397.0 / 161_280.0,
];
const FROM_CONFORMAL: [f64; 4] = [
    N * 2.0 - N2 * 2.0 / 3.0 - N3 * 2.0 + N4 * 116.0 / 45.0,
    N2 * 7.0 / 3.0 - N3 * 8.0 / 5.0 - N4 * 227.0 / 45.0,
    N3 * 56.0 / 15.0 - N4 * 136.0 / 35.0,
    N4 * 4279.0 / 630.0,
];
const FALSE_EASTING_M: f64 = 500_000.0;

/// One zone's grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zone {
    /// From 1 to 60.
    pub number: u8,
    /// Whether the equator's northing is 10,000 km and not 0.
    pub is_south: bool,
}

impl Zone {
    /// The zone, if there is one of this number.
    pub fn new(number: u16, is_south: bool) -> Option<Self> {
        (1..=60).contains(&number).then_some(Self {
            number: number as u8,
            is_south,
        })
    }

    /// The zone that a place is in, with the exceptions for Norway and Svalbard.
    pub fn of(place: Place) -> Self {
        let [north, east] = [place.latitude_deg, place.longitude_deg].map(|it| it.floor() as i32);
        let number = match (north, east) {
            (56..64, 3..6) => 32,
            (72.., 0..42) => 31 + (east + 3) / 12 * 2,
            _ => (east + 180) / 6 % 60 + 1,
        };
        Self {
            number: number as u8,
            is_south: north < 0,
        }
    }

    /// The easting and northing of a place, unless it is too far from the zone for the series.
    pub fn project(self, place: Place) -> Option<[f64; 2]> {
        let east_deg = remainder(place.longitude_deg - self.meridian_deg(), 360.0);
        (east_deg.abs() < 60.0).then(|| self.to_grid(place))
    }

    fn to_grid(self, place: Place) -> [f64; 2] {
        let latitude = place.latitude_deg.to_radians();
        let (y, x) = libm::sincos((place.longitude_deg - self.meridian_deg()).to_radians());
        let eccentricity = 2.0 * N.sqrt() / (1.0 + N);
        let slope = sinh(asinh(tan(latitude)) - eccentricity * atanh(eccentricity * sin(latitude)));
        let on_sphere = [asinh(y / hypot(slope, x)), atan2(slope, x)];
        let [east, north] = corrected(on_sphere, TO_GRID);
        [
            FALSE_EASTING_M + SCALE_M * east,
            self.false_northing_m() + SCALE_M * north,
        ]
    }

    /// The place at an easting and northing.
    pub fn to_place(self, at_m: [f64; 2]) -> Place {
        let [longitude_deg, latitude_deg] = self.unproject(at_m);
        Place {
            latitude_deg,
            longitude_deg: remainder(longitude_deg, 360.0),
        }
    }

    /// Its longitude and latitude in degrees. The longitude runs on past the antimeridian.
    pub fn unproject(self, [easting_m, northing_m]: [f64; 2]) -> [f64; 2] {
        let on_grid = [
            (easting_m - FALSE_EASTING_M) / SCALE_M,
            (northing_m - self.false_northing_m()) / SCALE_M,
        ];
        let [east, north] = corrected(on_grid, FROM_GRID.map(|term| -term));
        let conformal = asin(sin(north) / cosh(east));
        let [_, latitude] = corrected([0.0, conformal], FROM_CONFORMAL);
        let longitude_deg = self.meridian_deg() + atan2(sinh(east), cos(north)).to_degrees();
        [longitude_deg, latitude.to_degrees()]
    }

    fn meridian_deg(self) -> f64 {
        f64::from(self.number) * 6.0 - 183.0
    }

    fn false_northing_m(self) -> f64 {
        if self.is_south { 10_000_000.0 } else { 0.0 }
    }
}

/// Adds a series in the sines of even multiples of the complex number `north + i east`.
fn corrected([east, north]: [f64; 2], terms: [f64; 4]) -> [f64; 2] {
    let terms = terms.into_iter().zip([2.0, 4.0, 6.0, 8.0]);
    terms.fold([east, north], |sum, (term, times)| {
        [
            sum[0] + term * cos(times * north) * sinh(times * east),
            sum[1] + term * sin(times * north) * cosh(times * east),
        ]
    })
}
