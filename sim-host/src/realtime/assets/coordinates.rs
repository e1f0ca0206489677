//! The coordinates in which one client speaks.

use serde::Deserialize;
use serde_json::{Value, json};
use spm_base::convert::{
    from_angle, from_meters, from_speed, from_vec2, plane_of, rounded, signed_deg, to_angle,
    to_vec2,
};
use spm_engine::asset::Pose;
use spm_engine::{Angle, Image, Meters, Vec2};
use spm_geo::{Place, Plane};

use super::numbers::length_m;

/// Further than this from the map's middle, a position is a mistake.
const MAX_DISTANCE_M: f64 = 500_000.0;

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CoordinateKind {
    #[default]
    Local,
    Geodetic,
    Ecef,
}

pub struct Coordinates(CoordinateKind, Plane);

impl Coordinates {
    pub fn new(kind: CoordinateKind, image: &Image<'_>) -> Self {
        Self(kind, plane_of(image))
    }

    /// A client's position on the map. Any height that it gives is passed over.
    pub fn point(&self, position: &[f64]) -> Result<Vec2, String> {
        let point = match (self.0, position) {
            (CoordinateKind::Local, &[east, north] | &[east, north, _]) => Some([east, north]),
            (CoordinateKind::Geodetic, &[latitude, longitude] | &[latitude, longitude, _]) => {
                Place::new(latitude, longitude).map(|place| self.1.to_local(place))
            }
            (CoordinateKind::Ecef, &[x, y, z]) => {
                self.1.from_ecef([x, y, z]).first_chunk().copied()
            }
            _ => None,
        };
        let form = match self.0 {
            CoordinateKind::Local => "[east_m, north_m]",
            CoordinateKind::Geodetic => "[latitude_deg, longitude_deg]",
            CoordinateKind::Ecef => "[x_m, y_m, z_m]",
        };
        let point = point.filter(|[east, north]| east.hypot(*north) < MAX_DISTANCE_M);
        point.map(to_vec2).ok_or(format!(
            "position: {position:?} is not {form} within 500 km of the map"
        ))
    }

    pub fn position(&self, at: Vec2, height_m: f64) -> Option<[f64; 3]> {
        let [east_m, north_m] = from_vec2(at);
        Some(match self.0 {
            CoordinateKind::Local => [east_m, north_m, height_m].map(|part| rounded(part, 3)),
            CoordinateKind::Geodetic => {
                let place = self.1.to_place([east_m, north_m])?;
                [
                    rounded(place.latitude_deg, 9),
                    rounded(place.longitude_deg, 9),
                    rounded(height_m, 3),
                ]
            }
            CoordinateKind::Ecef => {
                (self.1.to_ecef([east_m, north_m, height_m])?).map(|part| rounded(part, 3))
            }
        })
    }

    /// The position of a point that is so high over the ground.
    pub fn over_ground(
        &self,
        image: &Image<'_>,
        (at, altitude): (Vec2, Meters),
    ) -> Option<[f64; 3]> {
        self.position(at, from_meters(image.ground_height(at) + altitude))
    }

    pub fn velocity(&self, at: Vec2, [east, north, up]: [f64; 3]) -> Option<[f64; 3]> {
        let (sin, cos) = self.north_deg(at).to_radians().sin_cos();
        let velocity = match self.0 {
            CoordinateKind::Ecef => self.1.velocity_to_ecef(from_vec2(at), [east, north, up])?,
            _ => [east * cos - north * sin, east * sin + north * cos, up],
        };
        Some(velocity.map(|part| rounded(part, 3)))
    }

    /// The keys that say where a platform is, and how it lies and moves.
    pub fn pose(&self, pose: &Pose) -> Option<Value> {
        Some(json!({
            "position": self.position(pose.position, from_meters(pose.height + pose.altitude))?,
            "altitude_m": length_m(pose.altitude),
            "heading_deg": self.bearing_deg(pose.position, pose.heading),
            "pitch_deg": signed_deg(pose.pitch),
            "roll_deg": signed_deg(pose.roll),
            "velocity_m_s": self.velocity(pose.position, pose.velocity.map(from_speed))?,
            "turret_deg": signed_deg(pose.turret),
        }))
    }

    /// A client's bearing at a point, on the map.
    pub fn heading(&self, at: Vec2, bearing_deg: f64) -> Angle {
        to_angle(bearing_deg + self.north_deg(at))
    }

    pub fn bearing_deg(&self, at: Vec2, heading: Angle) -> f64 {
        rounded(from_angle(heading - to_angle(self.north_deg(at))), 3)
    }

    /// The heading on the map of the client's north, which is true north unless it speaks locally.
    fn north_deg(&self, at: Vec2) -> f64 {
        let north = (self.0 != CoordinateKind::Local).then(|| self.1.true_north_rad(from_vec2(at)));
        north.flatten().unwrap_or(0.0).to_degrees()
    }
}
