//! What a two-antenna GNSS receiver on a vehicle says.

use spm_base::time;
use spm_geo::Plane;

use crate::crew::Truth;

/// The RMC and HDT sentences of one fix, unless the vehicle is off the Earth.
pub fn sentences(plane: &Plane, truth: Truth, gps_us: u64) -> Option<String> {
    let (place, utc) = (plane.to_place(truth.position)?, time::utc(gps_us));
    let mut text = sentence(&format!(
        "GPRMC,{},A,{},{},,,{},,,A",
        utc.format("%H%M%S%.3f"),
        coordinate(place.latitude_deg, 2, ['N', 'S']),
        coordinate(place.longitude_deg, 3, ['E', 'W']),
        utc.format("%d%m%y"),
    ));
    if let Some(heading_deg) = truth.heading_deg {
        let north_deg = plane.true_north_rad(truth.position)?.to_degrees();
        let true_deg = (heading_deg - north_deg).rem_euclid(360.0);
        text += &sentence(&format!("GPHDT,{true_deg:.2},T"));
    }
    Some(text)
}

fn coordinate(degrees: f64, width: usize, hemispheres: [char; 2]) -> String {
    let parts = (degrees.abs() * 60e5).round() as u64;
    let (whole, minutes, fraction) = (parts / 6_000_000, parts / 100_000 % 60, parts % 100_000);
    let hemisphere = hemispheres[usize::from(degrees < 0.0)];
    format!("{whole:0width$}{minutes:02}.{fraction:05},{hemisphere}")
}

fn sentence(body: &str) -> String {
    let checksum = body.bytes().fold(0, |sum, byte| sum ^ byte);
    format!("${body}*{checksum:02X}\r\n")
}
