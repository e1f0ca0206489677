//! Elevation files: DTED, SRTM `.hgt` and its archives, GeoTIFF and ESRI ASCII grids.
//!
//! Every reader judges a file by its header first, and then keeps only the posts that are wanted.

mod archive;
mod ascii;
mod dted;
mod epsg;
mod geotiff;
mod grid;
mod hgt;
mod lattice;
mod words;

use std::path::Path;

use miette::{Context, bail};

use crate::input;
pub use grid::{HeightGrid, HeightSample};
pub use lattice::Wanted;

const MAX_FILE_BYTES: u64 = 1 << 30;
const REPROJECT: &str = "convert it with `gdalwarp -t_srs EPSG:4326`";

/// Reads a file of the format that its extension names, and gives `take` its grid. An archive has
/// one for each of its tiles.
pub fn read(
    path: &Path,
    wanted: Wanted<'_>,
    take: &mut dyn FnMut(HeightGrid),
) -> miette::Result<()> {
    let (file, length) = input::open(path, MAX_FILE_BYTES)?;
    let mut check = |grid: HeightGrid| grid.checked().map(&mut *take);
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let read = match &*input::extension(path) {
        "hgt" => hgt::read(&name, file, length, wanted).and_then(check),
        "zip" => archive::read(file, wanted, &mut check),
        "dt0" | "dt1" | "dt2" => dted::read(file, length, wanted).and_then(check),
        "tif" | "tiff" => geotiff::read(path, file, wanted).and_then(check),
        "asc" => ascii::read(path, file, wanted).and_then(check),
        _ => bail!(
            "{}: an elevation file's name ends in .dt0, .dt1, .dt2, .hgt, .hgt.zip, .tif, .tiff or .asc; unpack any other archive first",
            path.display()
        ),
    };
    read.wrap_err_with(|| path.display().to_string())
}
