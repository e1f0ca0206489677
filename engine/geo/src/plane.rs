//! The map's plane.

use libm::{atan2, sincos, sqrt};

use crate::axes::{Axes, Vector, cross, dot, plus, unit};
use crate::place::{ECCENTRICITY_SQUARED, Place, RADIUS_M};

/// The plane that touches the Earth at the map's 0,0.
///
/// A point is metres east and north on the map. Methods that take one give `None` if it is beyond
/// the Earth's rim or is not a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    origin: Place,
    origin_m: Vector,
    axes: Axes,
}

impl Plane {
    /// Where places on the far side of the Earth are put: beyond its rim, and so off every map.
    pub const FAR_SIDE: [f64; 2] = [2.0 * RADIUS_M; 2];

    /// The plane whose 0,0 is at `origin`, and whose north is true there.
    pub fn new(origin: Place) -> Self {
        Self {
            origin,
            origin_m: origin.to_ecef(0.0),
            axes: origin.axes(),
        }
    }

    /// Where the map's 0,0 is.
    pub fn origin(&self) -> Place {
        self.origin
    }

    /// The point of a place, or [`Self::FAR_SIDE`].
    pub fn to_local(&self, place: Place) -> [f64; 2] {
        if dot(place.up(), self.up()) > 0.0 {
            self.flatten(plus(place.to_ecef(0.0), -1.0, self.origin_m))
        } else {
            Self::FAR_SIDE
        }
    }

    /// The place of a point.
    pub fn to_place(&self, [east_m, north_m]: [f64; 2]) -> Option<Place> {
        let on_plane_m = plus(
            self.origin_m,
            1.0,
            self.axes.outward([east_m, north_m, 0.0]),
        );
        // Stretching z makes the ellipsoid a sphere, which the line down from the plane must meet.
        let stretch = |[x, y, z]: Vector| [x, y, z / sqrt(1.0 - ECCENTRICITY_SQUARED)];
        let (from_m, up) = (stretch(on_plane_m), stretch(self.up()));
        let (along_m, outside_m2) = (dot(from_m, up), dot(from_m, from_m) - RADIUS_M * RADIUS_M);
        let drop_m = outside_m2 / (along_m + sqrt(along_m * along_m - dot(up, up) * outside_m2));
        let on_earth_m = plus(on_plane_m, -drop_m, self.up());
        drop_m.is_finite().then(|| Place::from_ecef(on_earth_m).0)
    }

    /// East, north and height, as earth-centred metres.
    pub fn to_ecef(&self, [east_m, north_m, height_m]: [f64; 3]) -> Option<[f64; 3]> {
        Some(self.to_place([east_m, north_m])?.to_ecef(height_m))
    }

    /// Earth-centred metres as east, north and height. The first two may be [`Self::FAR_SIDE`].
    pub fn from_ecef(&self, ecef_m: [f64; 3]) -> [f64; 3] {
        let (place, height_m) = Place::from_ecef(ecef_m);
        let [east_m, north_m] = self.to_local(place);
        [east_m, north_m, height_m]
    }

    /// The rates of east, north and height at a point, as an earth-centred velocity.
    ///
    /// Speed over the ground is taken at the ellipsoid, which is 0.016 % short for each km of height.
    pub fn velocity_to_ecef(&self, point: [f64; 2], velocity: [f64; 3]) -> Option<[f64; 3]> {
        let up = self.to_place(point)?.up();
        let [east, north, climb] = velocity;
        Some(plus(self.lift([east, north], up), climb, up))
    }

    /// The inverse of [`Self::velocity_to_ecef`].
    pub fn velocity_from_ecef(&self, point: [f64; 2], velocity: [f64; 3]) -> Option<[f64; 3]> {
        let up = self.to_place(point)?.up();
        let climb = dot(velocity, up);
        let [east, north] = self.flatten(plus(velocity, -climb, up));
        Some([east, north, climb])
    }

    /// Heading, pitch and roll at a point, as the earth-centred psi, theta and phi of DIS.
    ///
    /// All are radians. Heading is clockwise from the map's north, pitch is positive with the nose
    /// up, and roll with the right side down.
    pub fn orientation_to_ecef(&self, point: [f64; 2], angles_rad: [f64; 3]) -> Option<[f64; 3]> {
        let [heading, pitch, roll] = angles_rad;
        let up = self.to_place(point)?.up();
        let level = level_axes(self.lift(sincos(heading).into(), up), up);
        let body = Axes::from_euler([0.0, pitch, roll]);
        Some(Axes(body.0.map(|axis| level.outward(axis))).to_euler())
    }

    /// The inverse of [`Self::orientation_to_ecef`]. The heading is from -π to π.
    pub fn orientation_from_ecef(&self, point: [f64; 2], euler_rad: [f64; 3]) -> Option<[f64; 3]> {
        let Axes([_, north, up]) = self.to_place(point)?.axes();
        let level = level_axes(north, up);
        let body = Axes::from_euler(euler_rad);
        let [bearing, pitch, roll] = Axes(body.0.map(|axis| level.inward(axis))).to_euler();
        let (sin, cos) = sincos(bearing);
        let [east, north] = self.flatten(level.outward([cos, sin, 0.0]));
        Some([atan2(east, north), pitch, roll])
    }

    /// The heading on the map of true north at a point. Add it to a true bearing to get a heading.
    pub fn true_north_rad(&self, point: [f64; 2]) -> Option<f64> {
        let [east, north] = self.flatten(self.to_place(point)?.axes().0[1]);
        Some(atan2(east, north))
    }

    fn up(&self) -> Vector {
        self.axes.0[2]
    }

    /// An earth-centred vector as the map shows it.
    fn flatten(&self, vector: Vector) -> [f64; 2] {
        let [east, north, _] = self.axes.inward(vector);
        [east, north]
    }

    /// The vector that the map shows as this, and that is level where `up` is up.
    fn lift(&self, [east, north]: [f64; 2], up: Vector) -> Vector {
        let flat = self.axes.outward([east, north, 0.0]);
        plus(flat, -dot(flat, up) / dot(self.up(), up), self.up())
    }
}

/// Forward, right and down for what stands level.
fn level_axes(forward: Vector, up: Vector) -> Axes {
    let (forward, down) = (unit(forward), up.map(|part| -part));
    Axes([forward, cross(down, forward), down])
}
