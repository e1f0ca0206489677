//! Writes elevation files. Each takes the height at a column and a row, counted from the south-west.

use std::io::Cursor;

use tiff::encoder::{Compression, TiffEncoder, colortype::Gray32Float};
use tiff::tags::Tag;

pub fn hgt(height_m: impl Fn(i16, i16) -> i16) -> Vec<u8> {
    let posts = (0..1201)
        .rev()
        .flat_map(|row| (0..1201).map(move |column| (column, row)));
    posts
        .flat_map(|(column, row)| height_m(column, row).to_be_bytes())
        .collect()
}

/// Level 0, with 121 rows.
pub fn dted(corner: &str, columns: i16, height_m: impl Fn(i16, i16) -> i16) -> Vec<u8> {
    let tenths = 36_000 / i32::from(columns - 1);
    let mut bytes = format!("UHL1{corner}{tenths:04}0300{:19}{columns:04}0121", "").into_bytes();
    bytes.resize(3428, b' ');
    for column in 0..columns {
        let mut record = vec![0xaa, 0, 0, column as u8, 0, column as u8, 0, 0];
        for height_m in (0..121).map(|row| height_m(column, row)) {
            record.extend((height_m.unsigned_abs() | u16::from(height_m < 0) << 15).to_be_bytes());
        }
        let sum: u32 = record.iter().copied().map(u32::from).sum();
        bytes.extend(record.into_iter().chain(sum.to_be_bytes()));
    }
    bytes
}

/// 101 pixels each way, whose void is -500.
pub fn geotiff(
    [code, raster]: [u16; 2],
    [west, north, step]: [f64; 3],
    compression: Compression,
    height_m: impl Fn(i16, i16) -> i16,
) -> Vec<u8> {
    let [model, key] = if code == 4326 { [2, 2048] } else { [1, 3072] };
    let keys = [
        1, 1, 0, 3, 1024, 0, 1, model, 1025, 0, 1, raster, key, 0, 1, code,
    ];
    let mut file = Cursor::new(Vec::new());
    let mut tiff = TiffEncoder::new(&mut file)
        .unwrap()
        .with_compression(compression);
    let mut image = tiff.new_image::<Gray32Float>(101, 101).unwrap();
    image.rows_per_strip(16).unwrap();
    let tags = image.encoder();
    tags.write_tag(Tag::GeoKeyDirectoryTag, &keys[..]).unwrap();
    tags.write_tag(Tag::ModelPixelScaleTag, &[step, step, 0.0][..])
        .unwrap();
    tags.write_tag(
        Tag::ModelTiepointTag,
        &[0.0, 0.0, 0.0, west, north, 0.0][..],
    )
    .unwrap();
    tags.write_tag(Tag::GdalNodata, "-500").unwrap();
    let pixels = (0..101 * 101).map(|index| f32::from(height_m(index % 101, 100 - index / 101)));
    image.write_data(&Vec::from_iter(pixels)).unwrap();
    file.into_inner()
}

/// Four cells each way. `corner` is the south-west one.
pub fn ascii([west, south]: [f64; 2], cell: f64, height_m: impl Fn(i16, i16) -> i16) -> String {
    let line =
        |row| Vec::from_iter((0..4).map(|column| height_m(column, row).to_string())).join(" ");
    let rows = [3, 2, 1, 0].map(line).join("\r\n");
    format!(
        "NCOLS 4\r\nNROWS 4\r\nxllcorner {west}\r\nyllcorner {south}\r\ncellsize {cell}\r\n{rows}\r\n"
    )
}
