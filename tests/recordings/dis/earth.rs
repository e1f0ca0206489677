//! Textbook geodesy, the other way round from the writer's and with none of its code.

pub type Vector = [f64; 3];

const A_M: f64 = 6_378_137.0;
const B_M: f64 = A_M * (1.0 - 1.0 / 298.257_223_563);
const E2: f64 = 1.0 - B_M * B_M / (A_M * A_M);

/// Latitude and longitude in radians, and height, by Bowring's formula.
pub fn geodetic([x, y, z]: Vector) -> Vector {
    let p = x.hypot(y);
    let (sin, cos) = (z * A_M).atan2(p * B_M).sin_cos();
    let north = z + E2 / (1.0 - E2) * B_M * sin.powi(3);
    let latitude = north.atan2(p - E2 * A_M * cos.powi(3));
    [
        latitude,
        y.atan2(x),
        p / latitude.cos() - normal_m(latitude),
    ]
}

fn normal_m(latitude: f64) -> f64 {
    A_M / (1.0 - E2 * latitude.sin().powi(2)).sqrt()
}

/// The orthographic projection of EPSG method 9840.
pub fn project([lat0, lon0]: [f64; 2], [lat, lon, height_m]: Vector) -> Vector {
    let (n, n0, turn) = (normal_m(lat), normal_m(lat0), lon - lon0);
    let north_m = n * (lat.sin() * lat0.cos() - lat.cos() * lat0.sin() * turn.cos())
        + E2 * (n0 * lat0.sin() - n * lat.sin()) * lat0.cos();
    [n * lat.cos() * turn.sin(), north_m, height_m]
}

/// An earth-centred vector as east, north and up at a place.
pub fn local([lat, lon, _]: Vector, [x, y, z]: Vector) -> Vector {
    let out = x * lon.cos() + y * lon.sin();
    [
        y * lon.cos() - x * lon.sin(),
        z * lat.cos() - out * lat.sin(),
        out * lat.cos() + z * lat.sin(),
    ]
}

/// The forward and right axes of a body with these Euler angles.
pub fn body_axes(euler: Vector) -> [Vector; 2] {
    let [(sy, cy), (sp, cp), (sr, cr)] = euler.map(f64::sin_cos);
    [
        [cy * cp, sy * cp, -sp],
        [cy * sp * sr - sy * cr, sy * sp * sr + cy * cr, cp * sr],
    ]
}
