//! ESRI ASCII grids: a header of keys and numbers, then rows of heights from the north.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use miette::{bail, ensure, miette};
use spm_base::places::utm::Zone;
use spm_base::text;

use super::lattice::{GridAxes, Lattice};
use super::words::Words;
use super::{HeightGrid, REPROJECT, Wanted, epsg};
use crate::input;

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
    "SIRGAS",
    "NZGD2000",
    "JGD20",
];

type AsciiHeader = BTreeMap<&'static str, f64>;

pub fn read(path: &Path, file: impl Read, wanted: Wanted<'_>) -> miette::Result<HeightGrid> {
    let mut words = Words::new(input::as_text(file));
    let mut header = AsciiHeader::new();
    let key_of = |(_, word): (_, &str)| KEYS.iter().find(|key| key.eq_ignore_ascii_case(word));
    while let Some(key) = words.peek()?.and_then(key_of) {
        words.next()?;
        let value = words.next()?;
        let value = value.ok_or_else(|| miette!("it is cut off after `{key}`"))?;
        header.insert(key, number(value)?);
    }
    ensure!(
        !header.is_empty(),
        "it does not start with keys such as `ncols`, as an ASCII grid does"
    );
    let (lattice, unit_m) = lattice_and_unit_m(path, &header)?;
    let mut grid = HeightGrid::new(lattice, wanted)?;
    if grid.is_empty() {
        return Ok(grid);
    }
    let ([columns, rows], void) = (lattice.size, header.get("nodata_value"));
    let (count, mut last_line) = (columns * rows, words.line);
    for index in 0..count {
        let Some(word) = words.next()? else {
            bail!("it is cut off at line {last_line}, after {index} of {count} heights");
        };
        last_line = word.0;
        let height = number(word)?;
        if Some(&height) != void {
            grid.set([index % columns, index / columns], height as f32 * unit_m);
        }
    }
    if let Some((line, _)) = words.next()? {
        bail!("line {line}: there are more than the header's {count} heights");
    }
    Ok(grid)
}

/// ArcGIS writes a decimal comma where Windows has one. The format never groups digits.
fn number((line, word): (usize, &str)) -> miette::Result<f64> {
    let number = word.parse().or_else(|_| word.replace(',', ".").parse());
    number.map_err(|_| {
        miette!(
            "line {line}: `{:.40}` is not a number",
            word.escape_debug().to_string()
        )
    })
}

fn lattice_and_unit_m(path: &Path, header: &AsciiHeader) -> miette::Result<(Lattice, f32)> {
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
    let (axes, unit_m) = match prj.iter().find(|prj| prj.is_file()) {
        Some(prj) => system_of(&text::read(prj, MAX_PRJ_BYTES)?).ok_or_else(|| {
            let prj = prj.display();
            miette!("{prj} is neither degrees nor UTM on WGS 84: {REPROJECT}")
        })?,
        None if width < 0.25 && west.abs() <= 360.0 && south.abs() <= 90.0 => {
            (GridAxes::Degrees, 1.0)
        }
        None => bail!(
            "its header is not in degrees, so it needs a .prj file beside it that names its UTM zone"
        ),
    };
    let lattice = Lattice {
        axes,
        first: [west, south + depth * (size[1] as f64 - 1.0)],
        step: [width, -depth],
        size,
    };
    Ok((lattice, unit_m))
}

/// The axes that a `.prj` gives, and the metres in the unit of its heights.
fn system_of(prj: &str) -> Option<(GridAxes, f32)> {
    let prj = prj.to_ascii_uppercase();
    // In well-known text the vertical system comes last. Arc/Info's older form has a line for it.
    let (flat, vertical) = if let Some((before, after)) = prj.split_once("ZUNITS") {
        let (unit, rest) = after.split_once('\n').unwrap_or((after, ""));
        ([before, rest].concat(), unit)
    } else {
        let start = ["PROJCS", "GEOGCS"].iter().find_map(|it| prj.find(it));
        let end = ["VERTCS", "VERT_CS"].iter().find_map(|it| prj.find(it));
        let (flat, vertical) = prj.split_at(end.unwrap_or(prj.len()));
        (flat.get(start.unwrap_or(0)..)?.to_owned(), vertical)
    };
    let unit_m = epsg::unit_in_name_m(vertical).unwrap_or(1.0);
    Some((axes_of(&flat)?, unit_m))
}

fn axes_of(prj: &str) -> Option<GridAxes> {
    let mut prj = prj.replace("TOWGS84", "");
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
