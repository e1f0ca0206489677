//! The Military Grid Reference System on WGS 84, from 80 S to 84 N.

use spm_geo::Place;

use super::utm::Zone;

/// Of 8 degrees each from 80 S, but the last has 12.
const BANDS: &str = "CDEFGHJKLMNPQRSTUVWX";
const ROWS: &str = "ABCDEFGHJKLMNPQRSTUV";
const SQUARE_M: f64 = 100_000.0;
const MAX_DIGITS: usize = 16;

/// Whether the text starts as a reference does, with a zone's digits and three letters.
pub(super) fn is_meant(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let letters = rest.chars().filter(|c| !c.is_whitespace());
    letters.take_while(char::is_ascii_uppercase).count() == 3
}

/// The middle of the square that a reference in capitals names.
pub(super) fn parse(text: &str) -> Result<Place, String> {
    let (number, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let number = number.parse().ok().filter(|it| (1..=60).contains(it));
    let number = number.ok_or("MGRS starts with a zone from 1 to 60; polar grids are not read")?;
    let is_letter = |c: char| c.is_ascii_uppercase() || c.is_whitespace();
    let (letters, digits) = rest.split_at(rest.find(|c| !is_letter(c)).unwrap_or(rest.len()));
    let mut letters = letters.chars().filter(char::is_ascii_uppercase);
    let mut next = |what: &str, known: &str| {
        let index = letters.next().and_then(|letter| known.find(letter));
        index.ok_or_else(|| format!("in zone {number} the {what} is one of {known}"))
    };
    let band = next("band", BANDS)?;
    let column = next("square's first letter", columns(number))? + 1;
    let row = (next("square's second letter", ROWS)? + ROWS.len() - first_row(number)) % ROWS.len();
    let zone = Zone {
        number,
        is_south: band < BANDS.len() / 2,
    };
    // Rows repeat every 2,000 km, and the band says which is meant.
    let corner_m = (row..100)
        .step_by(ROWS.len())
        .map(|row| [column, row].map(|index| index as f64 * SQUARE_M))
        .find(|&corner_m| touches(zone, corner_m, band))
        .ok_or("that square is not in that zone and band")?;
    let within_m = within_square_m(digits)
        .ok_or("the easting and northing need the same number of digits, at most 8")?;
    Ok(zone.to_place([0, 1].map(|axis| corner_m[axis] + within_m[axis])))
}

/// The reference of the square metre that a place is in, unless it is in a polar region.
pub fn format(place: Place) -> Option<String> {
    if !(-80.0..84.0).contains(&place.latitude_deg) {
        return None;
    }
    let zone = Zone::of(place);
    let [east_m, north_m] = zone.project(place)?.map(|part| part as usize);
    let (number, square_m) = (zone.number, SQUARE_M as usize);
    let letter = |letters: &str, index| letters.chars().nth(index);
    Some(format!(
        "{number:02}{}{}{}{:05}{:05}",
        letter(BANDS, band_of(place))?,
        letter(columns(number), (east_m / square_m).checked_sub(1)?)?,
        letter(ROWS, (north_m / square_m + first_row(number)) % ROWS.len())?,
        east_m % square_m,
        north_m % square_m
    ))
}

fn columns(zone: u8) -> &'static str {
    ["STUVWXYZ", "ABCDEFGH", "JKLMNPQR"][usize::from(zone % 3)]
}

fn first_row(zone: u8) -> usize {
    if zone.is_multiple_of(2) { 5 } else { 0 }
}

fn band_of(place: Place) -> usize {
    (((place.latitude_deg + 80.0) / 8.0) as usize).min(BANDS.len() - 1)
}

/// Whether any corner of the square with this south-west corner is in the band.
fn touches(zone: Zone, [east_m, north_m]: [f64; 2], band: usize) -> bool {
    let corners = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]];
    corners.into_iter().any(|[east, north]| {
        let place = zone.to_place([east_m + east * SQUARE_M, north_m + north * SQUARE_M]);
        (-81.0..85.0).contains(&place.latitude_deg) && band_of(place) == band
    })
}

fn within_square_m(digits: &str) -> Option<[f64; 2]> {
    let digits = match Vec::from_iter(digits.split_whitespace())[..] {
        [] => String::new(),
        [both] if both.len().is_multiple_of(2) => both.to_owned(),
        [east, north] if east.len() == north.len() => [east, north].concat(),
        _ => return None,
    };
    if digits.len() > MAX_DIGITS || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    // One more digit, a 5, is the middle of what the others name.
    let middle_m = |half: &str| Some(format!("0.{half}5").parse::<f64>().ok()? * SQUARE_M);
    let (east, north) = digits.split_at(digits.len() / 2);
    Some([middle_m(east)?, middle_m(north)?])
}
