//! The map, as a file's features need it.

use spm_geo::{Place, Plane};

use super::Feature;
use crate::areas::bounds;
use crate::routes::Point;

#[derive(Clone, Copy)]
pub struct Sheet {
    pub plane: Plane,
    pub reach_m: Point,
}

impl Sheet {
    /// To the centimetre, which keeps the image's sources short.
    pub fn point(&self, place: Place) -> Point {
        let at = self.plane.to_local(place);
        at.map(|part_m| libm::round(part_m * 100.0) / 100.0)
    }

    /// Whether a box on this side of the Earth overlaps the map.
    pub fn overlaps(&self, [low, high]: [Point; 2]) -> bool {
        (0..2).all(|axis| {
            low[axis] <= self.reach_m[axis]
                && (-self.reach_m[axis]..Plane::FAR_SIDE[axis]).contains(&high[axis])
        })
    }

    pub fn touches(&self, feature: &Feature) -> bool {
        self.overlaps(bounds(&Vec::from_iter(feature.points()), 0.0))
    }
}
