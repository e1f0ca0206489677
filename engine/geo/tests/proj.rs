//! The plane against PROJ.
//!
//! A line of `proj.txt` is an origin's latitude and longitude; east, north and height; and what
//! PROJ 9.1.1 makes of those: latitude and longitude, then earth-centred x, y and z. They came from
//!
//! ```text
//! cct -d 11 +proj=ortho +ellps=WGS84 +lat_0=LAT +lon_0=LON +inv
//! cct -d 4 +proj=pipeline +ellps=WGS84 +step +inv +proj=ortho +lat_0=LAT +lon_0=LON +step +proj=cart
//! ```

use std::array;
use std::f64::consts::{FRAC_PI_2, PI};

use spm_geo::{Place, Plane};

/// Each line's plane, local position, place and earth-centred position.
fn cases() -> impl Iterator<Item = (Plane, [f64; 3], Place, [f64; 3])> {
    include_str!("proj.txt").lines().map(|line| {
        let numbers: Vec<f64> = line.split(' ').map(|it| it.parse().unwrap()).collect();
        let place = |at: usize| Place::new(numbers[at], numbers[at + 1]).unwrap();
        let three = |at: usize| array::from_fn(|i| numbers[at + i]);
        (Plane::new(place(0)), three(2), place(5), three(7))
    })
}

#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], expected: [f64; N], within: f64) {
    let is_near = (0..N).all(|i| (found[i] - expected[i]).abs() < within);
    assert!(is_near, "{found:?} is not {expected:?}");
}

#[test]
fn positions_agree_with_proj_to_a_millimetre() {
    for (plane, local @ [east_m, north_m, _], place, ecef) in cases() {
        assert_near(plane.to_local(place), [east_m, north_m], 1e-3);
        assert_near(plane.to_ecef(local).unwrap(), ecef, 1e-3);
        assert_near(plane.from_ecef(ecef), local, 1e-3);
        let found = plane.to_place([east_m, north_m]).unwrap();
        let degrees = |it: Place| [it.latitude_deg, it.longitude_deg];
        assert_near(degrees(found), degrees(place), 1e-8);
    }
}

#[test]
fn velocity_is_the_rate_of_position() {
    for (plane, [east_m, north_m, _], ..) in cases() {
        let (point, velocity) = ([east_m, north_m], [8.0, -5.0, 1.5]);
        let from = plane.to_ecef([east_m, north_m, 0.0]).unwrap();
        let to = plane.to_ecef([east_m + 8.0, north_m - 5.0, 1.5]).unwrap();
        let found = plane.velocity_to_ecef(point, velocity).unwrap();
        assert_near(found, array::from_fn(|i| to[i] - from[i]), 1e-4);
        let back = plane.velocity_from_ecef(point, found).unwrap();
        assert_near(back, velocity, 1e-9);
    }
}

#[test]
fn orientation_is_earth_centred_and_comes_back() {
    // Facing east at 0,0 is facing along y, with the right side to the south.
    let plane = Plane::new("0,0".parse().unwrap());
    let east = plane.orientation_to_ecef([0.0; 2], [FRAC_PI_2, 0.0, 0.0]);
    assert_near(east.unwrap(), [FRAC_PI_2, 0.0, -FRAC_PI_2], 1e-9);
    // Facing north there is along z, where Euler angles are singular.
    let singular = (plane, [0.0; 2], [0.0, 0.0, 0.3]);
    let others = cases().map(|(plane, at, ..)| (plane, [at[0], at[1]], [-2.0, 0.2, -0.1]));
    for (plane, point, angles) in others.chain([singular]) {
        let euler = plane.orientation_to_ecef(point, angles).unwrap();
        let back = plane.orientation_from_ecef(point, euler).unwrap();
        assert_near(back, angles, 1e-9);
    }
}

#[test]
fn true_north_is_the_way_that_latitude_grows() {
    for (plane, [east_m, north_m, _], mut place, _) in cases() {
        let from = plane.to_local(place);
        place.latitude_deg += 1e-4;
        let to = plane.to_local(place);
        let expected = (to[0] - from[0]).atan2(to[1] - from[1]);
        let found = plane.true_north_rad([east_m, north_m]).unwrap();
        assert_near([found], [expected], PI * 1e-6);
    }
}

#[test]
fn the_far_side_and_nonsense_are_off_every_map() {
    let plane = Plane::new("44.5,-71.5".parse().unwrap());
    let antipode: Place = "-44.5,108.5".parse().unwrap();
    assert_eq!(plane.to_local(antipode), Plane::FAR_SIDE);
    for ecef in [antipode.to_ecef(0.0), [f64::NAN; 3]] {
        assert_eq!(plane.from_ecef(ecef)[..2], Plane::FAR_SIDE);
    }
    for point in [Plane::FAR_SIDE, [f64::NAN, 0.0], [0.0, f64::INFINITY]] {
        assert_eq!(plane.to_place(point), None);
    }
    assert!("91,0".parse::<Place>().is_err() && "NaN,0".parse::<Place>().is_err());
}
