//! GeoTIFF: the `tiff` crate decodes the first image, and its tags say where that lies.

use std::io::Cursor;
use std::path::Path;

use miette::{Context, IntoDiagnostic, bail, ensure, miette};
use tiff::decoder::{ChunkType, Decoder, DecodingResult, ifd::Value};
use tiff::{ColorType, TiffResult, tags::Tag};

use super::{GridAxes, HeightGrid, REPROJECT, Zone, post_count};

type Tiff<'b> = Decoder<Cursor<&'b [u8]>>;

const MODEL_KEY: u16 = 1024;
const RASTER_KEY: u16 = 1025;
const GEOGRAPHIC_KEY: u16 = 2048;
const PROJECTED_KEY: u16 = 3072;
const VERTICAL_UNIT_KEY: u16 = 4099;
const GEOGRAPHIC_MODEL: u16 = 2;
const PIXEL_IS_POINT: u16 = 2;
const GDAL_METADATA: Tag = Tag::Unknown(42112);

pub fn read(_: &Path, bytes: &[u8]) -> miette::Result<HeightGrid> {
    let tiff = Decoder::new(Cursor::new(bytes)).into_diagnostic();
    let mut tiff = tiff.wrap_err("its header is cut off, or is not TIFF")?;
    let (columns, rows) = tiff.dimensions().into_diagnostic()?;
    let size = [columns as usize, rows as usize];
    post_count(size)?;
    let is_one_band = matches!(tiff.colortype(), Ok(ColorType::Gray(8..)));
    ensure!(is_one_band, "it is a picture, not one band of heights");
    let keys = tag(&mut tiff, Tag::GeoKeyDirectoryTag, Value::into_u16_vec)?;
    let keys = keys.ok_or_else(|| miette!("it has no GeoTIFF keys to say where it lies"))?;
    let key = |id: u16| {
        let mut entries = keys.as_chunks::<4>().0.iter().skip(1);
        entries
            .find(|entry| entry[..2] == [id, 0])
            .map(|entry| entry[3])
    };
    let axes = axes(key)?;
    let (corner, step) = placing(&mut tiff)?;
    let inset = if key(RASTER_KEY) == Some(PIXEL_IS_POINT) {
        0.0
    } else {
        0.5
    };
    let unit_m = match key(VERTICAL_UNIT_KEY) {
        None | Some(9001) => 1.0,
        Some(9002) => 0.3048,
        Some(9003) => 1200.0 / 3937.0,
        Some(code) => bail!("its heights are in the unit EPSG:{code}, not metres or feet"),
    };
    let to_metres = calibration(&mut tiff, unit_m)?;
    let mut heights_m = pixels(&mut tiff, size, bytes.len() as u64)?;
    heights_m
        .iter_mut()
        .for_each(|pixel| *pixel = to_metres(*pixel));
    Ok(HeightGrid {
        axes,
        first: [0, 1].map(|axis| corner[axis] + inset * step[axis]),
        step,
        size,
        heights_m,
    })
}

fn tag<T>(
    tiff: &mut Tiff<'_>,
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

/// WGS 84, and the datums within about 2 m of it: NAD83, ETRS89, GDA94 and GDA2020.
fn axes(key: impl Fn(u16) -> Option<u16>) -> miette::Result<GridAxes> {
    let is_geographic = key(MODEL_KEY) == Some(GEOGRAPHIC_MODEL);
    let code = key(if is_geographic {
        GEOGRAPHIC_KEY
    } else {
        PROJECTED_KEY
    });
    let zone = match code {
        Some(4326 | 4979 | 4269 | 4258 | 4283 | 7844) => return Ok(GridAxes::Degrees),
        Some(code @ (32601..=32660 | 26901..=26923 | 25828..=25838)) => {
            Zone::new(code % 100, false)
        }
        Some(code @ (32701..=32760 | 28348..=28358 | 7846..=7859)) => Zone::new(code % 100, true),
        Some(32767) | None => bail!("its coordinate system has no EPSG code: {REPROJECT}"),
        Some(code) => bail!("EPSG:{code} is neither degrees nor UTM on WGS 84: {REPROJECT}"),
    };
    zone.map(GridAxes::Utm)
        .ok_or_else(|| miette!("it has no UTM zone"))
}

/// Where the raster's 0,0 is, and the steps between its columns and rows.
fn placing(tiff: &mut Tiff<'_>) -> miette::Result<([f64; 2], [f64; 2])> {
    let mut numbers = |name| tag(tiff, name, Value::into_f64_vec).map(Option::unwrap_or_default);
    let scale = numbers(Tag::ModelPixelScaleTag)?;
    let tie = numbers(Tag::ModelTiepointTag)?;
    let matrix = numbers(Tag::ModelTransformationTag)?;
    match (&scale[..], &tie[..], &matrix[..]) {
        (&[width, depth, ..], &[column, row, _, x, y, _], _) => {
            Ok(([x - column * width, y + row * depth], [width, -depth]))
        }
        (.., &[width, 0.0, _, x, 0.0, down, _, y, ..]) => Ok(([x, y], [width, down])),
        _ => bail!("it is rotated, or has no tie point and pixel scale: {REPROJECT}"),
    }
}

/// From a pixel to its height, by the void value, scale and offset that GDAL writes.
fn calibration(tiff: &mut Tiff<'_>, unit_m: f32) -> miette::Result<impl Fn(f32) -> f32 + use<>> {
    let number = |text: &str| {
        let number = text.trim().parse::<f64>().map(|number| number as f32);
        number.map_err(|_| miette!("GDAL's tags have {text:?} for a number"))
    };
    let void = tag(tiff, Tag::GdalNodata, Value::into_string)?;
    let void = void.as_deref().map(number).transpose()?;
    let metadata = tag(tiff, GDAL_METADATA, Value::into_string)?.unwrap_or_default();
    let item = |role: &str| {
        metadata
            .split_once(&format!("role=\"{role}\">"))?
            .1
            .split('<')
            .next()
    };
    let scale = item("scale").map_or(Ok(1.0), number)?;
    let offset = item("offset").map_or(Ok(0.0), number)?;
    let unit_m = match item("unittype") {
        Some("ft" | "foot" | "feet" | "US survey foot") if unit_m == 1.0 => 0.3048,
        _ => unit_m,
    };
    Ok(move |pixel| {
        if Some(pixel) == void {
            f32::NAN
        } else {
            (pixel * scale + offset) * unit_m
        }
    })
}

/// Memory is taken only as chunks decode, so a header that lies costs none.
fn pixels(tiff: &mut Tiff<'_>, size: [usize; 2], file_bytes: u64) -> miette::Result<Vec<f32>> {
    let [starts, lengths] = match tiff.get_chunk_type() {
        ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
        ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
    }
    .map(|name| tiff.get_tag_u64_vec(name).into_diagnostic());
    let (starts, lengths) = (starts?, lengths?);
    let ends = starts
        .iter()
        .zip(&lengths)
        .map(|(start, length)| start.saturating_add(*length));
    let end = ends.max().unwrap_or_default();
    ensure!(
        end <= file_bytes,
        "it is cut off at byte {file_bytes} of {end}"
    );
    let (width, depth) = tiff.chunk_dimensions();
    let (width, depth) = (width.max(1) as usize, depth.max(1) as usize);
    let across = size[0].div_ceil(width);
    let count = across * size[1].div_ceil(depth);
    ensure!(
        starts.len().min(lengths.len()) >= count,
        "its header lists too few strips or tiles"
    );
    let mut pixels = Vec::new();
    for index in 0..count {
        let [left, top] = [index % across * width, index / across * depth];
        let [columns, rows] = [width.min(size[0] - left), depth.min(size[1] - top)];
        // A sparse file leaves out the chunks that are all void.
        let chunk = (lengths[index] > 0)
            .then(|| tiff.read_chunk(index as u32))
            .transpose();
        let chunk = chunk.into_diagnostic();
        let chunk = chunk
            .wrap_err_with(|| format!("the heights at byte {} cannot be decoded", starts[index]))?;
        let chunk = chunk.map(floats).unwrap_or_default();
        pixels.resize((top + rows) * size[0], f32::NAN);
        for (row, line) in (top..top + rows).zip(chunk.chunks_exact(columns)) {
            pixels[row * size[0] + left..][..columns].copy_from_slice(line);
        }
    }
    Ok(pixels)
}

fn floats(chunk: DecodingResult) -> Vec<f32> {
    fn all<T>(pixels: Vec<T>, convert: impl Fn(T) -> f32) -> Vec<f32> {
        pixels.into_iter().map(convert).collect()
    }
    match chunk {
        DecodingResult::U8(pixels) => all(pixels, f32::from),
        DecodingResult::I8(pixels) => all(pixels, f32::from),
        DecodingResult::U16(pixels) => all(pixels, f32::from),
        DecodingResult::I16(pixels) => all(pixels, f32::from),
        DecodingResult::F16(pixels) => all(pixels, f32::from),
        DecodingResult::U32(pixels) => all(pixels, |pixel| pixel as f32),
        DecodingResult::I32(pixels) => all(pixels, |pixel| pixel as f32),
        DecodingResult::U64(pixels) => all(pixels, |pixel| pixel as f32),
        DecodingResult::I64(pixels) => all(pixels, |pixel| pixel as f32),
        DecodingResult::F64(pixels) => all(pixels, |pixel| pixel as f32),
        DecodingResult::F32(pixels) => pixels,
    }
}
