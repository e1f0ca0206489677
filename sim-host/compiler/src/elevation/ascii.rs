//! ESRI ASCII grids: a header of keys and numbers, then rows of heights from the north.

use std::collections::BTreeMap;
use std::path::Path;

use miette::{bail, ensure, miette};
use spm_base::text;

use super::{GridAxes, HeightGrid, Zone, post_count};

const KEYS: &[&str] = &[
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
const MAX_PRJ_BYTES: u64 = 1 << 20;
/// Datums that lie within about 2 m of WGS 84, as a `.prj` spells them without its punctuation.
const DATUMS: &[&str] = &[
    "WGS84",
    "WGS1984",
    "NAD83",
    "NAD1983",
    "NORTHAMERICAN1983",
    "ETRS",
];

type AsciiHeader = BTreeMap<&'static str, f64>;

pub fn read(path: &Path, bytes: &[u8]) -> miette::Result<HeightGrid> {
    let text = text::decode(path, bytes)?;
    let mut words = (1usize..)
        .zip(text.lines())
        .flat_map(|(line, text)| text.split_whitespace().map(move |word| (line, word)))
        .peekable();
    let mut header = AsciiHeader::new();
    let key_of = |word: &str| KEYS.iter().find(|key| key.eq_ignore_ascii_case(word));
    while let Some(key) = words.peek().and_then(|(_, word)| key_of(word)) {
        let value = words
            .nth(1)
            .ok_or_else(|| miette!("it is cut off after `{key}`"))?;
        header.insert(key, number(value)?);
    }
    let mut grid = empty_grid(path, &header)?;
    let (count, void) = (post_count(grid.size)?, header.get("nodata_value"));
    for word in words {
        ensure!(
            grid.heights_m.len() < count,
            "line {}: there are more than the header's {count} heights",
            word.0
        );
        let height_m = number(word)?;
        grid.heights_m.push(if Some(&height_m) == void {
            f32::NAN
        } else {
            height_m as f32
        });
    }
    ensure!(
        grid.heights_m.len() == count,
        "it is cut off at line {}, after {} of {count} heights",
        text.lines().count(),
        grid.heights_m.len()
    );
    Ok(grid)
}

/// ArcGIS writes a decimal comma where Windows has one. The format never groups digits.
fn number((line, word): (usize, &str)) -> miette::Result<f64> {
    let number = word.parse().or_else(|_| word.replace(',', ".").parse());
    number.map_err(|_| miette!("line {line}: `{word:.40}` is not a number"))
}

fn empty_grid(path: &Path, header: &AsciiHeader) -> miette::Result<HeightGrid> {
    let get = |key: &str| {
        header
            .get(key)
            .copied()
            .ok_or_else(|| miette!("its header has no `{key}`"))
    };
    let [width, depth] = [
        get("dx").or(get("cellsize"))?,
        get("dy").or(get("cellsize"))?,
    ];
    ensure!(
        width > 0.0 && depth > 0.0,
        "its header gives cells of no size"
    );
    let west = get("xllcenter").or(get("xllcorner").map(|edge| edge + width / 2.0))?;
    let south = get("yllcenter").or(get("yllcorner").map(|edge| edge + depth / 2.0))?;
    let size = [get("ncols")? as usize, get("nrows")? as usize];
    let prj = ["prj", "PRJ"].map(|extension| path.with_extension(extension));
    let axes = match prj.iter().find(|prj| prj.exists()) {
        Some(prj) => axes_of(&text::read(prj, MAX_PRJ_BYTES)?).ok_or_else(|| {
            miette!(
                "{} is neither degrees nor UTM on WGS 84: {}",
                prj.display(),
                super::REPROJECT
            )
        })?,
        None if width < 0.25 && west.abs() <= 360.0 && south.abs() <= 90.0 => GridAxes::Degrees,
        None => bail!(
            "its header is not in degrees, so it needs a .prj file beside it that names its UTM zone"
        ),
    };
    Ok(HeightGrid {
        axes,
        first: [west, south + depth * (size[1] as f64 - 1.0)],
        step: [width, -depth],
        size,
        heights_m: Vec::new(),
    })
}

fn axes_of(prj: &str) -> Option<GridAxes> {
    let mut prj = prj.to_ascii_uppercase().replace("TOWGS84", "");
    prj.retain(|c| c.is_ascii_alphanumeric());
    let is_in_feet = prj.contains("FOOT") || prj.contains("FEET");
    if is_in_feet || !DATUMS.iter().any(|datum| prj.contains(datum)) {
        return None;
    }
    let Some((_, zone)) = prj.split_once("UTMZONE") else {
        let is_geographic = prj.starts_with("GEOG") || prj.starts_with("PROJECTIONGEOGRAPHIC");
        return is_geographic.then_some(GridAxes::Degrees);
    };
    let (number, rest) = zone.split_at(zone.find(|c: char| !c.is_ascii_digit())?);
    let is_south = rest.starts_with('S');
    let zone = Zone::new(number.parse().ok()?, is_south)?;
    (is_south || rest.starts_with('N')).then_some(GridAxes::Utm(zone))
}
