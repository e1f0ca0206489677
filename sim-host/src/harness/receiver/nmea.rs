//! What a GNSS receiver on a vehicle says.

use spm_base::time;
use spm_edge::gnss::KNOT_M_S;
use spm_geo::Plane;

use crate::crew::Truth;

/// The RMC and GGA of one fix, after HDT if the pose has a heading. `None` if it is off the Earth.
pub fn sentences(
    plane: &Plane,
    pose: Truth,
    velocity_m_s: Option<[f64; 2]>,
    gps_us: u64,
) -> Option<String> {
    let (place, utc) = (plane.to_place(pose.position)?, time::utc(gps_us));
    let north_deg = plane.true_north_rad(pose.position)?.to_degrees();
    let bearing = |on_map_deg: f64| format!("{:.2}", (on_map_deg - north_deg).rem_euclid(360.0));
    let motion = velocity_m_s.map_or(",".into(), |[east, north]| {
        let knots = libm::hypot(east, north) / KNOT_M_S;
        format!(
            "{knots:.2},{}",
            bearing(libm::atan2(east, north).to_degrees())
        )
    });
    let (time, date) = (utc.format("%H%M%S%.3f"), utc.format("%d%m%y"));
    let place = [
        coordinate(place.latitude_deg, 2, ['N', 'S']),
        coordinate(place.longitude_deg, 3, ['E', 'W']),
    ]
    .join(",");
    let bodies = [
        pose.heading_deg
            .map(|it| format!("GPHDT,{},T", bearing(it))),
        Some(format!("GPRMC,{time},A,{place},{motion},{date},,,A")),
        Some(format!("GPGGA,{time},{place},1,10,0.9,,M,,M,,")),
    ];
    Some(bodies.iter().flatten().map(|it| sentence(it)).collect())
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
