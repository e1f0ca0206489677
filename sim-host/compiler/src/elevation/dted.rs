//! DTED levels 0 to 2: a header, then a record for each meridian, from south to north.
//!
//! The `dted2` crate skips the records' checksums, so it would take a damaged tile for ground.

use std::ops::Range;
use std::path::Path;

use miette::{ensure, miette};

use super::{GridAxes, HeightGrid, post_count};

/// The UHL, DSI and ACC records.
const HEADER_BYTES: usize = 80 + 648 + 2700;
const RECORD_HEAD_BYTES: usize = 8;
const CHECKSUM_BYTES: usize = 4;
const SENTINEL: u8 = 0xaa;
const TENTHS_OF_SECONDS_PER_DEGREE: f64 = 36_000.0;

pub fn read(_: &Path, bytes: &[u8]) -> miette::Result<HeightGrid> {
    ensure!(
        bytes.starts_with(b"UHL"),
        "it does not start with `UHL`, as DTED does"
    );
    ensure!(
        bytes.len() >= HEADER_BYTES,
        "it is cut off at byte {}, in its header",
        bytes.len()
    );
    let size = [number(bytes, 47..51)?, number(bytes, 51..55)?];
    let count = post_count(size)?;
    let record_bytes = RECORD_HEAD_BYTES + 2 * size[1] + CHECKSUM_BYTES;
    let whole_bytes = HEADER_BYTES + size[0] * record_bytes;
    ensure!(
        bytes.len() >= whole_bytes,
        "it is cut off at byte {} of {whole_bytes}",
        bytes.len()
    );
    let mut heights_m = vec![0.0; count];
    for (column, record) in bytes[HEADER_BYTES..whole_bytes]
        .chunks(record_bytes)
        .enumerate()
    {
        let (body, checksum) = record.split_at(record_bytes - CHECKSUM_BYTES);
        let sum: u32 = body.iter().copied().map(u32::from).sum();
        ensure!(
            body[0] == SENTINEL && checksum == sum.to_be_bytes(),
            "the record at byte {} is damaged: its checksum is wrong",
            HEADER_BYTES + column * record_bytes
        );
        for (row, &post) in body[RECORD_HEAD_BYTES..].as_chunks().0.iter().enumerate() {
            heights_m[row * size[0] + column] = height_m(post);
        }
    }
    Ok(HeightGrid {
        axes: GridAxes::Degrees,
        first: [degrees(bytes, 4, *b"EW")?, degrees(bytes, 12, *b"NS")?],
        step: [number(bytes, 20..24)?, number(bytes, 24..28)?]
            .map(|tenths| tenths as f64 / TENTHS_OF_SECONDS_PER_DEGREE),
        size,
        heights_m,
    })
}

/// Sign and magnitude, so a void, with all bits set, is -32,767.
fn height_m(post: [u8; 2]) -> f32 {
    let magnitude_m = f32::from(u16::from_be_bytes(post) & 0x7fff);
    if post[0] < 0x80 {
        magnitude_m
    } else {
        -magnitude_m
    }
}

fn number(header: &[u8], field: Range<usize>) -> miette::Result<usize> {
    let text = String::from_utf8_lossy(&header[field.clone()]);
    let number = text.trim().parse();
    number.map_err(|_| miette!("byte {}: {text:?} is not a number", field.start))
}

/// DDDMMSS and a hemisphere's letter.
fn degrees(header: &[u8], start: usize, [positive, negative]: [u8; 2]) -> miette::Result<f64> {
    let (digits, letter) = (number(header, start..start + 7)?, header[start + 7]);
    ensure!(
        [positive, negative].contains(&letter),
        "byte {}: expected a hemisphere's letter",
        start + 7
    );
    let seconds = digits / 10_000 * 3600 + digits / 100 % 100 * 60 + digits % 100;
    Ok(seconds as f64 / if letter == positive { 3600.0 } else { -3600.0 })
}
