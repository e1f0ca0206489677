//! OpenStreetMap's own files: `.osm`, `.osm.gz` and `.osm.pbf`.

mod extract;
mod frame;
mod pbf;
mod rings;
mod shapes;
mod xml;

use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;
use miette::{Context, IntoDiagnostic, bail, ensure};
use spm_geo::Place;

use super::{Layer, Sheet};
use crate::input;
use crate::sources::one_line;
pub use extract::Extract;

const MAX_XML_BYTES: u64 = 1 << 30;
const MAX_PACKED_BYTES: u64 = 128 << 20;
const CUT_OUT: &str = "cut out the ground that you need, as with `osmium extract`";
/// A map may reach this far beyond a file's bounds without a warning.
const SLACK_M: f64 = 200.0;
const REACHES_BEYOND: &str = "the map reaches beyond";

/// Adds the file's features that touch the map and have a name or a cover.
pub fn read(path: &Path, sheet: Sheet, layer: &mut Layer) -> Result<(), String> {
    let extract = open(path).map_err(|error| one_line(&error))?;
    lay(extract, path, sheet, layer)
}

/// The same for a file that has been opened.
pub fn lay(extract: Extract, path: &Path, sheet: Sheet, layer: &mut Layer) -> Result<(), String> {
    let (file, corners) = (path.display(), extract.corners());
    let [from, to] = corners.map(|it| format!("{:.4},{:.4}", it.latitude_deg, it.longitude_deg));
    let mut shapes = shapes::of(extract, sheet).map_err(|cause| format!("{file}: {cause}"))?;
    if shapes.features.is_empty() {
        return Err(format!(
            "{file} has no road, water, wood or building on the map. It runs from {from} to {to}: check `origin` and `size`"
        ));
    }
    let name = path.file_name().unwrap_or_default().display();
    // Of several files, one may well have what another lacks.
    layer.warnings.retain(|it| !it.starts_with(REACHES_BEYOND));
    if layer.all.is_empty() && reaches_beyond(sheet, corners) {
        layer.warnings.push(format!(
            "{REACHES_BEYOND} {name}, which runs from {from} to {to}: out there the ground is open, and rivers end"
        ));
    }
    if shapes.broken_count > 0 {
        layer.warnings.push(format!(
            "{name} lacks a part of {} of the features on the map: a line has a gap there, and an outline goes straight across",
            shapes.broken_count
        ));
    }
    layer.needs_credit = true;
    layer.all.append(&mut shapes.features);
    Ok(())
}

fn reaches_beyond(sheet: Sheet, [low, high]: [Place; 2]) -> bool {
    let [east_m, north_m] = sheet.reach_m.map(|part_m| (part_m - SLACK_M).max(0.0));
    let sides = [
        [east_m, 0.0],
        [-east_m, 0.0],
        [0.0, north_m],
        [0.0, -north_m],
    ];
    let mut places = sides.into_iter().filter_map(|at| sheet.plane.to_place(at));
    places.any(|place| {
        !(low.latitude_deg..=high.latitude_deg).contains(&place.latitude_deg)
            || !(low.longitude_deg..=high.longitude_deg).contains(&place.longitude_deg)
    })
}

/// Reads a file of the format that its extension names. A download may have none, and is then XML.
pub fn open(path: &Path) -> miette::Result<Extract> {
    let extension = input::extension(path);
    let is_packed = matches!(&*extension, "pbf" | "gz");
    let max_bytes = if is_packed {
        MAX_PACKED_BYTES
    } else {
        MAX_XML_BYTES
    };
    if path.metadata().is_ok_and(|it| it.len() > max_bytes) {
        let (file, limit_mib) = (path.display(), max_bytes >> 20);
        bail!("{file} is over {limit_mib} MiB, the limit for a file of its kind: {CUT_OUT}");
    }
    let (mut file, length) = input::open(path, max_bytes)?;
    let mut extract = Extract::default();
    let read = || {
        match &*extension {
            "pbf" => pbf::read(file, length, &mut extract)?,
            "gz" => {
                // Deflate packs no better than this, so a greater claim is that of a file cut off.
                let believable = MAX_XML_BYTES + 1..=length * 1032;
                let claimed = unpacked_bytes(&mut file, length).into_diagnostic()?;
                ensure!(
                    !believable.contains(&claimed),
                    "it is cut off, or else unpacks to over 1024 MiB, the limit: {CUT_OUT}"
                );
                xml::read(MultiGzDecoder::new(file), &mut extract)?;
            }
            "bz2" | "zip" | "xz" | "o5m" | "geojson" | "json" => bail!(
                "`osm` takes .osm, .osm.gz and .osm.pbf: unpack or convert any other file first, and give GeoJSON as `geojson`"
            ),
            _ => xml::read(file, &mut extract)?,
        }
        extract.finish()
    };
    read().wrap_err_with(|| path.display().to_string())
}

/// What a gzip file's last four bytes say of its length once unpacked, which wraps at 4 GiB.
fn unpacked_bytes(file: &mut (impl Read + Seek), length: u64) -> io::Result<u64> {
    let mut bytes = [0; 4];
    if length >= 4 {
        file.seek(SeekFrom::End(-4))?;
        file.read_exact(&mut bytes)?;
        file.rewind()?;
    }
    Ok(u32::from_le_bytes(bytes).into())
}
