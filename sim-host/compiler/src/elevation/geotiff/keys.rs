//! What a GeoTIFF's keys say of its place on the Earth, and of the unit of its heights.

use std::io::{Read, Seek};

use miette::{IntoDiagnostic, bail, miette};
use tiff::decoder::{Decoder, ifd::Value};
use tiff::tags::Tag;

use super::tag;
use crate::elevation::lattice::{GridAxes, Lattice};
use crate::elevation::{REPROJECT, epsg};

const MODEL: u16 = 1024;
const RASTER: u16 = 1025;
const GEOGRAPHIC: u16 = 2048;
const DATUM: u16 = 2050;
const PROJECTED: u16 = 3072;
const PROJECTION: u16 = 3074;
const LINEAR_UNIT: u16 = 3076;
const VERTICAL: u16 = 4096;
const VERTICAL_NAME: u16 = 4097;
const VERTICAL_UNIT: u16 = 4099;
const GEOGRAPHIC_MODEL: u16 = 2;
const PIXEL_IS_POINT: u16 = 2;
/// The code of a system that other keys spell out.
const USER_DEFINED: u16 = 32767;

pub struct GeoKeys {
    /// Four numbers for each key: its id, the tag that has its value or 0, a count, and the value or its offset.
    directory: Vec<u16>,
    texts: String,
}

impl GeoKeys {
    pub fn read(tiff: &mut Decoder<impl Read + Seek>) -> miette::Result<Self> {
        let directory = tag(tiff, Tag::GeoKeyDirectoryTag, Value::into_u16_vec)?;
        // Names only confirm the codes, and some programs do not keep them to ASCII.
        let texts = tag(tiff, Tag::GeoAsciiParamsTag, Value::into_string);
        Ok(Self {
            directory: directory
                .ok_or_else(|| miette!("it has no GeoTIFF keys to say where it lies"))?,
            texts: texts.ok().flatten().unwrap_or_default(),
        })
    }

    pub fn lattice(&self, tiff: &mut Decoder<impl Read + Seek>) -> miette::Result<Lattice> {
        let (columns, rows) = tiff.dimensions().into_diagnostic()?;
        let axes = self.axes()?;
        let (corner, step) = placing(tiff)?;
        let is_point = self.code(RASTER) == Some(PIXEL_IS_POINT);
        let inset = if is_point { 0.0 } else { 0.5 };
        Ok(Lattice {
            axes,
            first: [0, 1].map(|axis| corner[axis] + inset * step[axis]),
            step,
            size: [columns as usize, rows as usize],
        })
    }

    /// The metres in the unit of the heights, if the keys say that it is not the metre.
    pub fn unit_m(&self) -> miette::Result<Option<f32>> {
        let Some(code) = self.code(VERTICAL_UNIT) else {
            let of_system = self.code(VERTICAL).and_then(epsg::foot_of_system_m);
            return Ok(of_system.or_else(|| epsg::unit_in_name_m(self.text(VERTICAL_NAME)?)));
        };
        match epsg::unit_m(code) {
            Some(unit_m) => Ok(Some(unit_m).filter(|&unit_m| unit_m != 1.0)),
            None => bail!("its heights are in the unit EPSG:{code}, not metres or feet"),
        }
    }

    fn axes(&self) -> miette::Result<GridAxes> {
        let is_geographic = self.code(MODEL) == Some(GEOGRAPHIC_MODEL);
        let axes = match self.code(if is_geographic { GEOGRAPHIC } else { PROJECTED }) {
            Some(code) if epsg::is_geographic(code) => Some(GridAxes::Degrees),
            Some(USER_DEFINED) | None => self.spelt_out_axes(is_geographic),
            Some(code) => match epsg::zone_of_system(code) {
                Some(zone) => Some(GridAxes::Utm(zone)),
                None => bail!("EPSG:{code} is neither degrees nor UTM on WGS 84: {REPROJECT}"),
            },
        };
        axes.ok_or_else(|| miette!("its coordinate system has no EPSG code: {REPROJECT}"))
    }

    /// The axes of a file that gives its datum and its projection apart.
    fn spelt_out_axes(&self, is_geographic: bool) -> Option<GridAxes> {
        let has_known_datum = self.code(GEOGRAPHIC).is_some_and(epsg::is_geographic)
            || self.code(DATUM).is_some_and(epsg::is_datum);
        if is_geographic {
            return has_known_datum.then_some(GridAxes::Degrees);
        }
        let unit_m = self.code(LINEAR_UNIT).map_or(Some(1.0), epsg::unit_m);
        let zone = epsg::zone_of_projection(self.code(PROJECTION)?)?;
        (has_known_datum && unit_m == Some(1.0)).then_some(GridAxes::Utm(zone))
    }

    fn entry(&self, id: u16, location: u16) -> Option<&[u16; 4]> {
        let mut entries = self.directory.as_chunks().0.iter().skip(1);
        entries.find(|entry| entry[..2] == [id, location])
    }

    fn code(&self, id: u16) -> Option<u16> {
        self.entry(id, 0).map(|entry| entry[3])
    }

    fn text(&self, id: u16) -> Option<&str> {
        let entry = self.entry(id, Tag::GeoAsciiParamsTag.to_u16())?;
        self.texts.get(entry[3].into()..)?.split('|').next()
    }
}

/// Where the raster's 0,0 is, and the steps between its columns and rows.
fn placing(tiff: &mut Decoder<impl Read + Seek>) -> miette::Result<([f64; 2], [f64; 2])> {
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
