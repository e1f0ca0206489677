//! From latitude and longitude to the map's plane.

use std::fmt;
use std::str::FromStr;

/// WGS 84.
const RADIUS_M: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 6.694_379_990_14e-3;

/// A place on the WGS 84 ellipsoid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// North is positive.
    pub latitude_deg: f64,
    /// East is positive.
    pub longitude_deg: f64,
}

impl Place {
    /// The place, if there is one.
    pub fn new(latitude_deg: f64, longitude_deg: f64) -> Option<Self> {
        (latitude_deg.abs() <= 90.0 && longitude_deg.abs() <= 180.0).then_some(Self {
            latitude_deg,
            longitude_deg,
        })
    }

    /// Metres east and north of `origin`, on the plane that touches the Earth there.
    pub fn offset_m(self, origin: Self) -> [f64; 2] {
        let turn = (self.longitude_deg - origin.longitude_deg).to_radians();
        let ([out_m, up_m], [origin_out_m, origin_up_m]) = (self.meridian_m(), origin.meridian_m());
        let (sin, cos) = origin.latitude_deg.to_radians().sin_cos();
        let north_m = cos * (up_m - origin_up_m) - sin * (out_m * turn.cos() - origin_out_m);
        [out_m * turn.sin(), north_m]
    }

    /// Its distances from the Earth's axis and from the equator's plane.
    fn meridian_m(self) -> [f64; 2] {
        let (sin, cos) = self.latitude_deg.to_radians().sin_cos();
        let normal_m = RADIUS_M / (1.0 - ECCENTRICITY_SQUARED * sin * sin).sqrt();
        [
            normal_m * cos,
            normal_m * (1.0 - ECCENTRICITY_SQUARED) * sin,
        ]
    }
}

impl FromStr for Place {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let degrees = |part: &str| part.trim().parse().ok();
        text.split_once(',')
            .and_then(|(latitude, longitude)| Self::new(degrees(latitude)?, degrees(longitude)?))
            .ok_or("expected latitude and longitude in degrees, such as 44.5,-71.5")
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.9},{:.9}", self.latitude_deg, self.longitude_deg)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// At 45 degrees, a degree of longitude is 78,847 m and one of latitude 111,132 m.
    #[test]
    fn north_east_is_positive_in_every_hemisphere_and_across_the_date_line() {
        for (origin, place) in [
            ("45,7", "45.001,7.001"),
            ("45,-93", "45.001,-92.999"),
            ("-45,153", "-44.999,153.001"),
            ("-45,-70", "-44.999,-69.999"),
            ("45,179.9995", "45.001,-179.9995"),
        ] {
            let place: Place = place.parse().unwrap();
            let [east_m, north_m] = place.offset_m(origin.parse().unwrap());
            assert!((east_m - 78.847).abs() < 0.01 && (north_m - 111.132).abs() < 0.01);
        }
        assert!("91,0".parse::<Place>().is_err() && "NaN,0".parse::<Place>().is_err());
    }
}
