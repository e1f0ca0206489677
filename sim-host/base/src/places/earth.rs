//! Positions on the Earth, and where they lie on the map.

use spm_engine::Image;
use spm_geo::{Place, Plane};

use crate::convert::{distance_m, from_vec2, to_vec2};
use crate::places::arc_m;

/// Where on Earth a vehicle is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// Its place.
    pub place: Place,
    /// Which way it points, clockwise from true north, if that was measured.
    pub bearing_deg: Option<f64>,
}

/// What ties the Earth to the map.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    /// The plane that places are projected onto.
    pub plane: Plane,
    /// The point of the map at which the plane's origin lies.
    pub point: [f64; 2],
}

impl Anchor {
    /// A reading's point and heading on the map.
    pub fn lay(&self, reading: Reading) -> ([f64; 2], Option<f64>) {
        let local = self.plane.to_local(reading.place);
        let north_deg = self.plane.true_north_rad(local).unwrap_or(0.0).to_degrees();
        let heading = |bearing_deg: f64| (bearing_deg + north_deg).rem_euclid(360.0);
        (
            [0, 1].map(|axis| self.point[axis] + local[axis]),
            reading.bearing_deg.map(heading),
        )
    }

    /// Says how far a place is from the map, unless it is on it.
    pub fn off_map(&self, image: &Image<'_>, place: Place) -> Option<String> {
        let (point, _) = self.lay(Reading {
            place,
            bearing_deg: None,
        });
        if image.terrain().contains(to_vec2(point)) {
            return None;
        }
        let origin = self.plane.origin();
        let beyond_m = distance_m(point, from_vec2(image.terrain().clamp(to_vec2(point))));
        // The plane shortens what is far away, and has no place for half of the Earth.
        let off_km = if beyond_m < 100_000.0 {
            beyond_m
        } else {
            arc_m(origin, place)
        } / 1000.0;
        Some(format!(
            "{:.5},{:.5}, which is {off_km:.1} km from the map at {:.5},{:.5}",
            place.latitude_deg, place.longitude_deg, origin.latitude_deg, origin.longitude_deg
        ))
    }
}
