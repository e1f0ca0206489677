//! From where a receiver says that the vehicle is on the Earth, to a sample on the map.

use spm_engine::{Angle, Image, Sample};
use spm_geo::{Place, Plane};

use crate::gnss::Observation;
use crate::units::{plane_of, to_angle, to_vec2};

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
}

/// Makes one vehicle's samples. It believes every fix.
///
/// Every real vehicle's place and heading reach the node through this, on a computer or a board.
pub struct Navigator {
    anchor: Anchor,
    /// The receiver's heading with the hull pointing true north.
    boresight: Angle,
    /// Where the vehicle last was.
    place: Place,
}

impl Navigator {
    /// `boresight` is the receiver's heading with the hull pointing true north.
    pub fn new(anchor: Anchor, boresight: Angle) -> Self {
        Self {
            anchor,
            boresight,
            place: anchor.plane.origin(),
        }
    }

    /// The sample for the time at which `observation` was taken. It says nothing of the turret.
    pub fn sample(&mut self, observation: &Observation) -> Sample {
        self.place = observation.fix.place;
        let mut sample = Sample::at(to_vec2(self.anchor.point_of(self.place)));
        sample.heading = observation.heading.map(|heading| self.on_map(heading));
        sample
    }

    /// Where on the map the hull points, when the receiver gives this true heading.
    pub fn on_map(&self, heading: Angle) -> Angle {
        heading - self.boresight + to_angle(self.anchor.north_deg_at(self.place))
    }
}

#[cfg(test)]
mod tests {
    use spm_engine::Instant;

    use super::*;
    use crate::gnss::Fix;

    fn sample(origin: &str, place: &str, heading_deg: Option<i32>) -> Sample {
        let anchor = Anchor {
            plane: Plane::new(origin.parse().unwrap()),
            point: [100.0, -200.0],
        };
        let place = place.parse().unwrap();
        Navigator::new(anchor, Angle::from_degrees(10)).sample(&Observation {
            fix: Fix { gps_us: 0, place },
            arrival: Instant(0),
            taken: Instant(0),
            heading: heading_deg.map(Angle::from_degrees),
        })
    }

    #[test]
    fn origin_lies_at_the_anchors_point_and_no_heading_is_made_up() {
        let sample = sample("45,7", "45,7", None);
        assert_eq!(sample.position, to_vec2([100.0, -200.0]));
        assert_eq!(sample.heading, None);
    }

    #[test]
    fn heading_loses_the_boresight_and_turns_with_the_meridians() {
        // Meridians a degree apart meet at the sine of the latitude, in degrees.
        for (origin, place, north_deg) in [
            ("30,7", "30,8", -0.5),
            ("30,-7", "30,-8", 0.5),
            ("-30,7", "-30,8", 0.5),
            ("-30,-7", "-30,-8", -0.5),
        ] {
            let heading = sample(origin, place, Some(100)).heading.unwrap();
            let error = (heading - to_angle(90.0 + north_deg)).to_bits() as i16;
            assert!(error.abs() <= 2, "{place}: {error}");
        }
    }
}
