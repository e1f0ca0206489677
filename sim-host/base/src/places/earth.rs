//! Positions on the Earth, and where they lie on the map.

use spm_edge::navigation::Anchor;
use spm_engine::Image;
use spm_geo::Place;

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

impl Reading {
    /// Its point and heading on the map.
    pub fn laid(self, anchor: &Anchor) -> ([f64; 2], Option<f64>) {
        let heading =
            |bearing_deg: f64| (bearing_deg + anchor.north_deg_at(self.place)).rem_euclid(360.0);
        (anchor.point_of(self.place), self.bearing_deg.map(heading))
    }
}

/// Says how far a place is from the map, unless it is on it.
pub fn off_map(anchor: &Anchor, image: &Image<'_>, place: Place) -> Option<String> {
    let point = anchor.point_of(place);
    if image.terrain().contains(to_vec2(point)) {
        return None;
    }
    let origin = anchor.plane.origin();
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
