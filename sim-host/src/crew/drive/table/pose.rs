//! The position and the heading in each row of a table.

use spm_base::places;

use super::columns::Columns;
use super::numbers;
use super::rows::Row;

/// The letters of the positive and the negative side, for longitude and for latitude.
const SIDES: [[[char; 2]; 2]; 2] = [[['E', 'e'], ['W', 'w']], [['N', 'n'], ['S', 's']]];

pub fn heading_deg(columns: &Columns, row: &Row, mark: char) -> Result<Option<f64>, String> {
    let Some(column) = &columns.heading else {
        return Ok(None);
    };
    let degrees = column.quantity(column.cell(row).trim_end_matches('°'), mark)?;
    Ok((!degrees.is_nan()).then(|| degrees.rem_euclid(360.0)))
}

/// East and north, or longitude and latitude. One that the row lacks is NaN.
pub fn position(columns: &Columns, row: &Row, mark: char) -> Result<[f64; 2], String> {
    let [east, north] = &columns.position;
    if !columns.is_geographic {
        let [east, north] = [east, north].map(|it| it.quantity(it.cell(row), mark));
        return Ok([east?, north?]);
    }
    let [lon, lat] = [0, 1].map(|axis| Coordinate::read(columns, row, axis, mark));
    let (lon, lat) = (lon?, lat?);
    // With their hemispheres, and too large for degrees, they are NMEA's degrees and minutes run together.
    let is_packed = lon.has_side && lat.has_side && (lat.size > 90.0 || lon.size > 180.0);
    let [lon, lat] = [lon, lat].map(|it| match is_packed && it.size % 100.0 < 60.0 {
        true => it.sign * (libm::floor(it.size / 100.0) + it.size % 100.0 / 60.0),
        false => it.sign * it.size,
    });
    if lat.abs() > 90.0 || lon.abs() > 180.0 {
        return Err(format!(
            "latitude {lat}, longitude {lon} is not on Earth: give degrees"
        ));
    }
    Ok([lon, lat])
}

struct Coordinate {
    size: f64,
    sign: f64,
    /// Whether a letter gives the sign.
    has_side: bool,
}

impl Coordinate {
    fn read(columns: &Columns, row: &Row, axis: usize, mark: char) -> Result<Self, String> {
        let (column, [plus, minus]) = (&columns.position[axis], SIDES[axis]);
        let cell = column.cell(row);
        let digits = match numbers::is_blank(cell) {
            true => "",
            false => cell.trim_matches(|it| [plus, minus, ['°', ' ']].as_flattened().contains(&it)),
        };
        let degrees =
            (column.quantity(digits, mark)).or_else(|cause| with_minutes(digits).ok_or(cause))?;
        let side = columns.sides[axis].as_ref().map_or("", |it| it.cell(row));
        let has =
            |letter| side.starts_with(letter) || cell.starts_with(letter) || cell.ends_with(letter);
        Ok(Self {
            size: degrees.abs(),
            sign: if has(minus) || degrees < 0.0 {
                -1.0
            } else {
                1.0
            },
            has_side: has(plus) || has(minus),
        })
    }
}

/// Degrees with minutes and perhaps seconds, such as `-71°18'12"`, read as a scenario's longitude is.
fn with_minutes(text: &str) -> Option<f64> {
    let has_minutes = text.contains(['°', 'º', ':', ' ']);
    let place = has_minutes.then(|| places::parse(&format!("0;{text}")).ok())?;
    place.map(|it| it.longitude_deg)
}
