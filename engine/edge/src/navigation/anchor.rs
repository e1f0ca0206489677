//! Where the map lies on the Earth.

use spm_engine::Image;
use spm_geo::{Place, Plane};

use super::Measurement;
use crate::gnss::Fix;
use crate::units::plane_of;

/// What ties the Earth to the map.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    /// The plane that places are projected onto.
    pub plane: Plane,
    /// The point of the map at which the plane's origin lies, in metres east and north.
    pub point: [f64; 2],
}

impl Anchor {
    /// The scenario's own: its origin is the map's 0,0.
    pub fn of(image: &Image<'_>) -> Self {
        Self {
            plane: plane_of(image),
            point: [0.0; 2],
        }
    }

    /// The point of the map at which `place` lies.
    pub fn point_of(&self, place: Place) -> [f64; 2] {
        let [east_m, north_m] = self.plane.to_local(place);
        [self.point[0] + east_m, self.point[1] + north_m]
    }

    /// The heading on the map of true north at `place`. Add it to a true bearing to get a heading.
    pub fn north_deg_at(&self, place: Place) -> f64 {
        let north_rad = self.plane.true_north_rad(self.plane.to_local(place));
        north_rad.unwrap_or(0.0).to_degrees()
    }

    /// A fix as it lies on the map.
    pub fn lay(&self, fix: &Fix) -> Measurement {
        let mut detail = fix.detail;
        detail.course_deg = (detail.course_deg).map(|it| it + self.north_deg_at(fix.place));
        Measurement {
            time_us: fix.gps_us,
            position: self.point_of(fix.place),
            detail,
        }
    }
}
