//! GeoTIFF: the `tiff` crate decodes the first image, and its tags say where that lies.

mod keys;
mod mask;
mod pixels;

use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use miette::{Context, IntoDiagnostic, ensure, miette};
use spm_base::text;
use tiff::decoder::{Decoder, ifd::Value};
use tiff::{ColorType, TiffResult, tags::Tag};

use super::{HeightGrid, Wanted, epsg};
use crate::sources::one_line;
use keys::GeoKeys;

const GDAL_METADATA: Tag = Tag::Unknown(42112);
const MAX_SIDECAR_BYTES: u64 = 1 << 20;

pub fn read(path: &Path, file: BufReader<File>, wanted: Wanted<'_>) -> miette::Result<HeightGrid> {
    let mut tiff = open(file)?;
    let extra = tag(&mut tiff, Tag::ExtraSamples, Value::into_u16_vec)?;
    let has_alpha = matches!(extra.as_deref(), Some([1 | 2]));
    let is_heights = match tiff.colortype() {
        Ok(ColorType::Gray(8..)) => true,
        Ok(ColorType::Multiband {
            bit_depth: 16..,
            num_samples: 2,
        }) => has_alpha,
        _ => false,
    };
    ensure!(is_heights, "it is a picture, not one band of heights");
    let keys = GeoKeys::read(&mut tiff)?;
    let lattice = keys.lattice(&mut tiff)?;
    let mut grid = HeightGrid::new(lattice, wanted)?;
    let to_metres = calibration(&mut tiff, path, keys.unit_m()?)?;
    if grid.is_empty() {
        return Ok(grid);
    }
    let window = grid.window.clone();
    pixels::read(&mut tiff, &window, |post, band, value| match band {
        0 => grid.set(post, to_metres(value)),
        _ if value == 0.0 => grid.set(post, f32::NAN),
        _ => {}
    })?;
    if let Err(error) = mask::apply(path, tiff, lattice.size, &mut grid) {
        let (file, cause) = (path.display(), one_line(&error));
        grid.warning = Some(format!(
            "{file} may have a mask that cannot be read, so voids may pass for heights: {cause}"
        ));
    }
    Ok(grid)
}

fn open<R: Read + Seek>(file: R) -> miette::Result<Decoder<R>> {
    let tiff = Decoder::new(file).into_diagnostic();
    tiff.wrap_err("its header is cut off, or is not TIFF")
}

fn tag<T>(
    tiff: &mut Decoder<impl Read + Seek>,
    tag: Tag,
    convert: fn(Value) -> TiffResult<T>,
) -> miette::Result<Option<T>> {
    let value = tiff
        .find_tag(tag)
        .and_then(|value| value.map(convert).transpose());
    value
        .into_diagnostic()
        .wrap_err_with(|| format!("tag {} is cut off or damaged", tag.to_u16()))
}

/// The file beside `path` whose name has this added, if there is one.
fn sidecar(path: &Path, extension: &str) -> Option<PathBuf> {
    Some(path.with_added_extension(extension)).filter(|path| path.is_file())
}

/// From a pixel to its height, by the void value, scale, offset and unit that GDAL writes: in the
/// file's tags, or else in an `.aux.xml` beside it.
fn calibration(
    tiff: &mut Decoder<BufReader<File>>,
    path: &Path,
    unit_m: Option<f32>,
) -> miette::Result<impl Fn(f32) -> f32 + use<>> {
    let number = |text: &str| {
        let number = text.trim().parse::<f64>().map(|number| number as f32);
        number.map_err(|_| miette!("GDAL's tags have {text:?} for a number"))
    };
    let own = tag(tiff, GDAL_METADATA, Value::into_string)?.unwrap_or_default();
    let beside = sidecar(path, "aux.xml").map(|path| text::read(&path, MAX_SIDECAR_BYTES));
    let beside = beside.and_then(Result::ok).unwrap_or_default();
    let item = |name: &str| {
        let role = format!("role=\"{}\"", name.to_ascii_lowercase());
        content(&own, &role).or_else(|| content(&beside, &format!("<{name}")))
    };
    let void = tag(tiff, Tag::GdalNodata, Value::into_string)?;
    let void = void.as_deref().or(item("NoDataValue"));
    let void = void.map(number).transpose()?;
    let scale = item("Scale").map_or(Ok(1.0), number)?;
    let offset = item("Offset").map_or(Ok(0.0), number)?;
    let unit_m = unit_m.or_else(|| epsg::unit_in_name_m(item("UnitType")?));
    Ok(move |pixel| {
        if Some(pixel) == void {
            f32::NAN
        } else {
            (pixel * scale + offset) * unit_m.unwrap_or(1.0)
        }
    })
}

/// The text of the first element whose start tag has `mark` in it.
fn content<'x>(xml: &'x str, mark: &str) -> Option<&'x str> {
    let (_, content) = xml.split_once(mark)?.1.split_once('>')?;
    content.split('<').next()
}
