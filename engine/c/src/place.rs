//! Points on the map, and places on the Earth.

use spm_engine::{Angle, Meters, Vec2};
use spm_geo::{Place, Plane};

use crate::image::SpmImage;
use crate::pointer::{put, shared};
use crate::result::{run, Outcome, SpmResult};

/// A point on the map, from its middle.
#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "zerocopy", derive(zerocopy::TryFromBytes))]
#[repr(C)]
pub struct SpmPoint {
    pub east_mm: i32,
    pub north_mm: i32,
}

impl From<SpmPoint> for Vec2 {
    fn from(point: SpmPoint) -> Self {
        Self::new(
            Meters::from_milli(point.east_mm),
            Meters::from_milli(point.north_mm),
        )
    }
}

impl From<Vec2> for SpmPoint {
    fn from(point: Vec2) -> Self {
        Self {
            east_mm: point.east.to_milli(),
            north_mm: point.north.to_milli(),
        }
    }
}

/// A place on WGS 84, in billionths of a degree. North and east are positive.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SpmPlace {
    pub latitude_ndeg: i64,
    pub longitude_ndeg: i64,
}

impl SpmPlace {
    pub(crate) fn checked(self) -> Outcome<Place> {
        Place::new(
            self.latitude_ndeg as f64 / 1e9,
            self.longitude_ndeg as f64 / 1e9,
        )
        .ok_or(SpmResult::BadArgument)
    }
}

/// The nearest whole number. `core` has no `round`.
pub fn round(value: f64) -> i64 {
    (value + 0.5f64.copysign(value)) as i64
}

/// A length from the map's middle or the ellipsoid, which must be within 500 km.
pub fn near_mm(meters: f64) -> Outcome<i32> {
    let is_near = meters.abs() <= 500_000.0;
    let millimeters = is_near.then(|| round(meters * 1e3) as i32);
    millimeters.ok_or(SpmResult::BadArgument)
}

/// Where the image puts the middle of its map.
#[no_mangle]
pub unsafe extern "C" fn spm_image_origin(
    image: *const SpmImage,
    origin: *mut SpmPlace,
) -> SpmResult {
    run(|| {
        let [latitude_ndeg, longitude_ndeg] = shared(image)?.0.origin();
        put(
            origin,
            SpmPlace {
                latitude_ndeg,
                longitude_ndeg,
            },
        )
    })
}

/// The point of a place, on a map whose middle is at `origin`. It must be within 500 km of that.
#[no_mangle]
pub unsafe extern "C" fn spm_place_to_point(
    origin: SpmPlace,
    place: SpmPlace,
    point: *mut SpmPoint,
) -> SpmResult {
    run(|| {
        let [east_m, north_m] = Plane::new(origin.checked()?).to_local(place.checked()?);
        let (east_mm, north_mm) = (near_mm(east_m)?, near_mm(north_m)?);
        put(point, SpmPoint { east_mm, north_mm })
    })
}

/// The place of a point, on a map whose middle is at `origin`.
#[no_mangle]
pub unsafe extern "C" fn spm_point_to_place(
    origin: SpmPlace,
    point: SpmPoint,
    place: *mut SpmPlace,
) -> SpmResult {
    run(|| {
        let local_m = [point.east_mm, point.north_mm].map(|mm| f64::from(mm) / 1e3);
        let found = Plane::new(origin.checked()?)
            .to_place(local_m)
            .ok_or(SpmResult::BadArgument)?;
        let [latitude_ndeg, longitude_ndeg] =
            [found.latitude_deg, found.longitude_deg].map(|deg| round(deg * 1e9));
        put(
            place,
            SpmPlace {
                latitude_ndeg,
                longitude_ndeg,
            },
        )
    })
}

/// An angle that is negative past half a turn.
pub fn signed_mdeg(angle: Angle) -> i32 {
    (angle.to_millidegrees() + 180_000) % 360_000 - 180_000
}
