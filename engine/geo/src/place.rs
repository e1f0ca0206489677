//! Latitude and longitude, and the ellipsoid that they are on.

use core::fmt;
use core::str::FromStr;

use libm::{atan2, hypot, sincos, sqrt};

use crate::axes::{Axes, Vector};

/// WGS 84.
pub const RADIUS_M: f64 = 6_378_137.0;
pub const ECCENTRICITY_SQUARED: f64 = 6.694_379_990_14e-3;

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

    /// The earth-centred point that is `height_m` above it.
    pub fn to_ecef(self, height_m: f64) -> [f64; 3] {
        let (sin, cos) = sincos(self.latitude_deg.to_radians());
        let (y, x) = sincos(self.longitude_deg.to_radians());
        let out_m = (normal_m(sin) + height_m) * cos;
        let z_m = (normal_m(sin) * (1.0 - ECCENTRICITY_SQUARED) + height_m) * sin;
        [out_m * x, out_m * y, z_m]
    }

    /// The place under an earth-centred point, and the point's height in metres.
    pub fn from_ecef([x_m, y_m, z_m]: [f64; 3]) -> (Self, f64) {
        let out_m = hypot(x_m, y_m);
        // This is exact on the ellipsoid, and each round divides what error there is by 150.
        let mut latitude = atan2(z_m, out_m * (1.0 - ECCENTRICITY_SQUARED));
        for _ in 0..3 {
            let sin = libm::sin(latitude);
            latitude = atan2(z_m + ECCENTRICITY_SQUARED * normal_m(sin) * sin, out_m);
        }
        let (sin, cos) = sincos(latitude);
        let place = Self {
            latitude_deg: latitude.to_degrees(),
            longitude_deg: atan2(y_m, x_m).to_degrees(),
        };
        let height_m = out_m * cos + z_m * sin - RADIUS_M * RADIUS_M / normal_m(sin);
        (place, height_m)
    }

    /// True east, true north and up.
    pub(crate) fn axes(self) -> Axes {
        let (sin, cos) = sincos(self.latitude_deg.to_radians());
        let (y, x) = sincos(self.longitude_deg.to_radians());
        let north = [-sin * x, -sin * y, cos];
        Axes([[-y, x, 0.0], north, [cos * x, cos * y, sin]])
    }

    pub(crate) fn up(self) -> Vector {
        self.axes().0[2]
    }
}

/// How far it is straight down from the ellipsoid to the Earth's axis.
fn normal_m(sin_latitude: f64) -> f64 {
    RADIUS_M / sqrt(1.0 - ECCENTRICITY_SQUARED * sin_latitude * sin_latitude)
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
