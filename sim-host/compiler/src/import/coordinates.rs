//! The four kinds of coordinates that MSDL has. C2SIM has the first of them.

use spm_base::places::{self, utm::Zone};
use spm_geo::Place;

use super::names::one_line;
use super::xml::{Element, Fault};

/// `None` where the file gives no place.
type Located = Result<Option<Place>, Fault>;
type Reader = fn(&Element) -> Located;

/// An MSDL location. Its data shows its kind, so `CoordinateChoice` is not needed.
pub fn read(location: &Element) -> Located {
    let kinds: [(&str, Reader); 4] = [
        ("GDC", geodetic),
        ("MGRS", mgrs),
        ("UTM", utm),
        ("GCC", geocentric),
    ];
    for (name, read) in kinds {
        if let Some(place) = location.find(name).map_or(Ok(None), read)? {
            return Ok(Some(place));
        }
    }
    let choice = location.get("CoordinateChoice");
    let is_known = |it: &&Element| {
        let is_kind = |name: &str| name.eq_ignore_ascii_case(it.text());
        it.text().is_empty() || kinds.iter().any(|kind| is_kind(kind.0))
    };
    match choice.filter(|it| !is_known(it)) {
        Some(choice) => Err(choice.bad_value("GDC, MGRS, UTM or GCC")),
        None => Ok(None),
    }
}

/// All of these numbers, or none. Programs write zeros for a place that they do not know.
fn numbers<const N: usize>(parent: &Element, names: [&str; N]) -> Result<Option<[f64; N]>, Fault> {
    let mut found = [None; N];
    for (number, name) in found.iter_mut().zip(names) {
        *number = parent.number_at(name)?;
    }
    let numbers = found.map(Option::unwrap_or_default);
    match found.iter().position(Option::is_none) {
        _ if numbers == [0.0; N] => Ok(None),
        Some(missing) => Err(parent.fault(&format!("has no <{}>", names[missing]))),
        None => Ok(Some(numbers)),
    }
}

pub fn geodetic(point: &Element) -> Located {
    let place = |[north, east]: [f64; 2]| {
        Place::new(north, east).ok_or_else(|| {
            point.fault(&format!(
                "has latitude {north} and longitude {east}, but they are at most 90 and 180 degrees"
            ))
        })
    };
    let degrees = numbers(point, ["Latitude", "Longitude"])?;
    degrees.map(place).transpose()
}

fn geocentric(point: &Element) -> Located {
    let Some(ecef_m) = numbers(point, ["X", "Y", "Z"])? else {
        return Ok(None);
    };
    let (place, height_m) = Place::from_ecef(ecef_m);
    match (-20_000.0..=50_000_000.0).contains(&height_m) {
        true => Ok(Some(place)),
        false => Err(point.fault("is nowhere near the Earth's surface: its parts are metres")),
    }
}

fn mgrs(point: &Element) -> Located {
    let [zone, square, east, north] = ["GridZone", "GridSquare", "Easting", "Northing"]
        .map(|part| point.text_at(&format!("MGRS{part}")));
    if zone.is_empty() && square.is_empty() {
        return Ok(None);
    }
    // The schema makes them integers, so their leading zeros may be gone.
    let precision = point.count_at("MGRSPrecision")?;
    let digits = precision.filter(|it| (east.len().max(north.len())..=5).contains(it));
    let digits = digits.filter(|_| !east.is_empty() && !north.is_empty());
    let digits = digits.unwrap_or(0);
    let reference = format!("{zone}{square} {east:0>digits$} {north:0>digits$}");
    let place = places::parse(&one_line(&reference));
    let place = place.map_err(|cause| point.fault(&format!("cannot be read: {cause}")))?;
    Ok(Some(place))
}

fn utm(point: &Element) -> Located {
    let Some(at_m) = numbers(point, ["UTMEasting", "UTMNorthing"])? else {
        return Ok(None);
    };
    if !(100_000.0..=900_000.0).contains(&at_m[0]) || !(0.0..=1e7).contains(&at_m[1]) {
        return Err(point.fault("is outside its zone: its easting and northing are metres"));
    }
    let label = point.get("UTMGridZone");
    let label = label.ok_or_else(|| point.fault("has no <UTMGridZone>"))?;
    let zone = zone(&label.text().to_uppercase(), at_m[1]);
    let zone = zone.ok_or_else(|| label.bad_value("a zone with its band, such as 33V"))?;
    Ok(Some(zone.to_place(at_m)))
}

fn zone(label: &str, northing_m: f64) -> Option<Zone> {
    /// Band S is from 32 to 40 degrees north. With any other northing, the letter means south.
    const BAND_S_M: std::ops::Range<f64> = 3_500_000.0..4_500_000.0;
    let band = label.chars().last().filter(|it| ('C'..='X').contains(it))?;
    let is_south = band < 'N' || (band == 'S' && !BAND_S_M.contains(&northing_m));
    Zone::new(label.strip_suffix(band)?.trim().parse().ok()?, is_south)
}
