//! Poses in earth-centred coordinates.

use spm_geo::Plane;

use crate::place::{near_mm, round, SpmPlace, SpmPoint};
use crate::pointer::{put, shared, unused};
use crate::result::{run, Outcome, SpmResult};
use crate::stimulus::SpmPose;

/// A pose in the earth-centred, earth-fixed axes of WGS 84, as DIS has it. x points to longitude 0,
/// y to longitude 90 east, and z to the North Pole.
#[repr(C)]
pub struct SpmEcef {
    pub position_mm: [i64; 3],
    pub velocity_mm_s: [i32; 3],
    /// Psi, theta and phi: the turns about z, then the new y, then the new x, that make the axes
    /// point forward, right and down in the hull.
    pub orientation_mdeg: [i32; 3],
    pub reserved: [u32; 4],
}

fn from_milli(value: i32) -> f64 {
    f64::from(value) / 1e3
}

fn to_milli([a, b, c]: [f64; 3]) -> Outcome<[i32; 3]> {
    let narrow = |value: f64| i32::try_from(round(value * 1e3)).or(Err(SpmResult::BadArgument));
    Ok([narrow(a)?, narrow(b)?, narrow(c)?])
}

fn radians(angles_mdeg: [i32; 3]) -> [f64; 3] {
    angles_mdeg.map(|mdeg| from_milli(mdeg).to_radians())
}

/// The plane converts nothing at a point beyond the Earth's rim.
fn on_earth<T>(converted: Option<T>) -> Outcome<T> {
    converted.ok_or(SpmResult::BadArgument)
}

/// The earth-centred form of a pose, on a map whose middle is at `origin`. It takes `height_mm` as
/// above the ellipsoid, and does not read `turret_mdeg` or `altitude_mm`.
#[no_mangle]
pub unsafe extern "C" fn spm_pose_to_ecef(
    origin: SpmPlace,
    pose: *const SpmPose,
    ecef: *mut SpmEcef,
) -> SpmResult {
    run(|| {
        let (plane, pose) = (Plane::new(origin.checked()?), shared(pose)?);
        unused(&pose.reserved)?;
        let point = [pose.position.east_mm, pose.position.north_mm].map(from_milli);
        let angles = radians([pose.heading_mdeg, pose.pitch_mdeg, pose.roll_mdeg]);

        let position = plane.to_ecef([point[0], point[1], from_milli(pose.height_mm)]);
        let velocity = plane.velocity_to_ecef(point, pose.velocity_mm_s.map(from_milli));
        let orientation = plane.orientation_to_ecef(point, angles);
        let converted = SpmEcef {
            position_mm: on_earth(position)?.map(|meters| round(meters * 1e3)),
            velocity_mm_s: to_milli(on_earth(velocity)?)?,
            orientation_mdeg: to_milli(on_earth(orientation)?.map(f64::to_degrees))?,
            reserved: [0; 4],
        };
        put(ecef, converted)
    })
}

/// The pose on a map whose middle is at `origin`. It must be within 500 km of that to the east,
/// to the north and in height. `turret_mdeg` and `altitude_mm` are given as zero.
#[no_mangle]
pub unsafe extern "C" fn spm_ecef_to_pose(
    origin: SpmPlace,
    ecef: *const SpmEcef,
    pose: *mut SpmPose,
) -> SpmResult {
    run(|| {
        let (plane, ecef) = (Plane::new(origin.checked()?), shared(ecef)?);
        unused(&ecef.reserved)?;
        let position_m = ecef.position_mm.map(|mm| mm as f64 / 1e3);
        let [east_m, north_m, height_m] = plane.from_ecef(position_m);
        let point = [east_m, north_m];

        let velocity = plane.velocity_from_ecef(point, ecef.velocity_mm_s.map(from_milli));
        let angles = plane.orientation_from_ecef(point, radians(ecef.orientation_mdeg));
        let [heading_mdeg, pitch_mdeg, roll_mdeg] =
            to_milli(on_earth(angles)?.map(f64::to_degrees))?;
        let converted = SpmPose {
            position: SpmPoint {
                east_mm: near_mm(east_m)?,
                north_mm: near_mm(north_m)?,
            },
            height_mm: near_mm(height_m)?,
            heading_mdeg: heading_mdeg.rem_euclid(360_000),
            pitch_mdeg,
            roll_mdeg,
            velocity_mm_s: to_milli(on_earth(velocity)?)?,
            ..SpmPose::default()
        };
        put(pose, converted)
    })
}
