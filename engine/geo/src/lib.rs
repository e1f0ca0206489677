//! Between the map's plane and the Earth.
//!
//! A [`Plane`] is the orthographic projection of the WGS 84 ellipsoid at an origin, which PROJ calls
//! `+proj=ortho +ellps=WGS84`. Heights are above the ellipsoid. Earth-centred (ECEF) axes point to
//! longitude 0, longitude 90 east and the North Pole.
//!
//! This uses floats, so it is for a node's edges: nothing in the simulated world depends on it.
//!
//! ```
//! let plane = spm_geo::Plane::new("45,7".parse()?);
//! let [east_m, north_m] = plane.to_local("45.001,7.001".parse()?);
//! assert_eq!([east_m.round(), north_m.round()], [79.0, 111.0]);
//! # Ok::<(), &str>(())
//! ```

#![no_std]
#![deny(unnameable_types)]

mod axes;
mod place;
mod plane;

pub use place::Place;
pub use plane::Plane;
