//! Latitude and longitude: signed or with hemispheres, in degrees or with minutes and seconds.

use spm_geo::Place;

const EXPECTED: &str = "expected latitude and longitude, such as 44.27,-71.30 or \
                        44 16 12 N 71 18 W, or MGRS, such as 19T CK 16436 04434";
const HEMISPHERES: [char; 4] = ['N', 'S', 'E', 'W'];
/// What follows degrees, minutes and seconds, as keyboards and word processors give it.
const MARKS: [char; 10] = ['°', 'º', '˚', ':', '\'', '′', '’', '"', '″', '”'];

/// Reads text in capitals.
pub fn parse(text: &str) -> Result<Place, &'static str> {
    let text = text.replace('−', "-");
    let pair = if text.contains(HEMISPHERES) {
        lettered(&text)
    } else {
        signed(&text)
    };
    let [latitude_deg, longitude_deg] = pair.ok_or(EXPECTED)?;
    Place::new(latitude_deg, longitude_deg)
        .ok_or("latitude comes first and is at most 90 degrees, and longitude at most 180")
}

fn signed(text: &str) -> Option<[f64; 2]> {
    let (latitude, longitude) = if text.contains(';') {
        text.split_once(';')?
    } else if text.contains(',') {
        text.split_once(',').filter(|it| !it.1.contains(','))?
    } else {
        // With more words, or with minutes, nothing shows where the latitude ends.
        let is_plain = |c: char| c == '°' || !MARKS.contains(&c);
        let halves = text.split_once(char::is_whitespace);
        halves.filter(|_| text.split_whitespace().count() == 2 && text.chars().all(is_plain))?
    };
    let read = |half: &str| match half.trim().strip_prefix('-') {
        Some(rest) => Some(-unsigned(rest)?),
        None => unsigned(half.trim().trim_start_matches('+')),
    };
    Some([read(latitude)?, read(longitude)?])
}

/// The letters stand both before their numbers or both after, and say which is the latitude.
fn lettered(text: &str) -> Option<[f64; 2]> {
    let parts = text.split(HEMISPHERES);
    let parts =
        parts.map(|part| part.trim_matches(|c: char| c.is_whitespace() || ",;/".contains(c)));
    let (["", first, second] | [first, second, ""]) = Vec::from_iter(parts)[..] else {
        return None;
    };
    let letters = Vec::from_iter(text.matches(HEMISPHERES));
    let read =
        |half, letter| Some(unsigned(half)? * if "SW".contains(letter) { -1.0 } else { 1.0 });
    let (first, second) = (read(first, letters[0])?, read(second, letters[1])?);
    match letters[..] {
        ["N" | "S", "E" | "W"] => Some([first, second]),
        ["E" | "W", "N" | "S"] => Some([second, first]),
        _ => None,
    }
}

/// Degrees, and perhaps minutes and seconds. Only the last may have a fraction.
fn unsigned(text: &str) -> Option<f64> {
    let text = text.replace(',', ".");
    let parts = text.split(|c: char| c.is_whitespace() || MARKS.contains(&c));
    let parts = Vec::from_iter(parts.filter(|part| !part.is_empty()));
    let mut sum_deg = 0.0;
    for (index, part) in parts.iter().enumerate() {
        let number: f64 = part.parse().ok()?;
        // Four digits or more are degrees and minutes run together, as in NMEA.
        let is_plain = part.chars().all(|c| c.is_ascii_digit() || c == '.')
            && part.find('.').unwrap_or(part.len()) <= 3;
        let fits =
            (index == 0 || number < 60.0) && (index + 1 == parts.len() || !part.contains('.'));
        let to_a_degree = [1.0, 60.0, 3600.0]
            .get(index)
            .filter(|_| is_plain && fits)?;
        sum_deg += number / to_a_degree;
    }
    (!parts.is_empty()).then_some(sum_deg)
}
