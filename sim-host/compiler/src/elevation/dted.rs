//! DTED levels 0 to 2: a header, then a record for each meridian, from south to north.
//!
//! The `dted2` crate skips the records' checksums, so it would take a damaged tile for ground.

use std::io::Read;
use std::ops::Range;

use miette::{IntoDiagnostic, ensure, miette};

use super::lattice::{GridAxes, Lattice};
use super::{HeightGrid, Wanted};

/// The UHL, DSI and ACC records.
const HEADER_BYTES: usize = 80 + 648 + 2700;
const RECORD_HEAD_BYTES: usize = 8;
const CHECKSUM_BYTES: usize = 4;
const SENTINEL: u8 = 0xaa;
const TENTHS_OF_SECONDS_PER_DEGREE: f64 = 36_000.0;

pub fn read(mut file: impl Read, length: u64, wanted: Wanted<'_>) -> miette::Result<HeightGrid> {
    let mut header = vec![0; length.min(HEADER_BYTES as u64) as usize];
    file.read_exact(&mut header).into_diagnostic()?;
    let lattice = lattice(&header)?;
    let mut grid = HeightGrid::new(lattice, wanted)?;
    let mut record = vec![0; RECORD_HEAD_BYTES + 2 * lattice.size[1] + CHECKSUM_BYTES];
    let whole_bytes = HEADER_BYTES + lattice.size[0] * record.len();
    ensure!(
        length >= whole_bytes as u64,
        "it is cut off at byte {length} of {whole_bytes}"
    );
    if grid.is_empty() {
        return Ok(grid);
    }
    for column in 0..lattice.size[0] {
        file.read_exact(&mut record).into_diagnostic()?;
        let (body, checksum) = record.split_at(record.len() - CHECKSUM_BYTES);
        let sum: u32 = body.iter().copied().map(u32::from).sum();
        ensure!(
            body[0] == SENTINEL && checksum == sum.to_be_bytes(),
            "the record at byte {} is damaged: its checksum is wrong",
            HEADER_BYTES + column * record.len()
        );
        let posts = body[RECORD_HEAD_BYTES..].as_chunks().0;
        for row in grid.window[1].clone() {
            grid.set([column, row], height_m(posts[row]));
        }
    }
    Ok(grid)
}

fn lattice(header: &[u8]) -> miette::Result<Lattice> {
    ensure!(
        header.starts_with(b"UHL"),
        "it does not start with `UHL`, as DTED does"
    );
    ensure!(
        header.len() == HEADER_BYTES,
        "it is cut off at byte {}, in its header",
        header.len()
    );
    Ok(Lattice {
        axes: GridAxes::Degrees,
        first: [degrees(header, 4, *b"EW")?, degrees(header, 12, *b"NS")?],
        step: [number(header, 20..24)?, number(header, 24..28)?]
            .map(|tenths| tenths as f64 / TENTHS_OF_SECONDS_PER_DEGREE),
        size: [number(header, 47..51)?, number(header, 51..55)?],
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
