//! GDAL's masks: a second image, in the file or in a `.msk` beside it, that is zero at each void.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use miette::{IntoDiagnostic, ensure};
use tiff::decoder::{Decoder, ifd::Value};
use tiff::tags::{ByteOrder, Tag};

use super::{open, pixels, sidecar, tag};
use crate::elevation::{HeightGrid, MAX_FILE_BYTES};
use crate::input;

/// The `NewSubfileType` of the first image's mask. Those of overviews have another bit set too.
const MASK_TYPE: u32 = 4;
/// A mask may follow the overviews, each of which is half as wide as the last.
const MAX_IMAGES: usize = 64;
const BLACK_IS_ZERO: u8 = 1;

/// Makes a void of each post that the file's mask hides. `tiff` is at its first image.
pub fn apply(
    path: &Path,
    mut tiff: Decoder<BufReader<File>>,
    size: [usize; 2],
    grid: &mut HeightGrid,
) -> miette::Result<()> {
    for index in 1..MAX_IMAGES {
        if !tiff.more_images() {
            break;
        }
        tiff.next_image().into_diagnostic()?;
        if tag(&mut tiff, Tag::NewSubfileType, Value::into_u32)? == Some(MASK_TYPE) {
            let kind_at = place_of_kind(&mut tiff).into_diagnostic()?;
            let (file, _) = input::open(path, MAX_FILE_BYTES)?;
            let mut mask = open(AsGrey { file, kind_at })?;
            mask.seek_to_image(index).into_diagnostic()?;
            return hide(mask, size, grid);
        }
    }
    match sidecar(path, "msk") {
        Some(path) => hide(open(input::open(&path, MAX_FILE_BYTES)?.0)?, size, grid),
        None => Ok(()),
    }
}

fn hide(
    mut mask: Decoder<impl Read + Seek>,
    size: [usize; 2],
    grid: &mut HeightGrid,
) -> miette::Result<()> {
    let (columns, rows) = mask.dimensions().into_diagnostic()?;
    ensure!(
        [columns as usize, rows as usize] == size,
        "the mask has {columns} by {rows} pixels, unlike the heights"
    );
    pixels::read(&mut mask, &grid.window.clone(), |post, _, value| {
        if value == 0.0 {
            grid.set(post, f32::NAN);
        }
    })
}

/// Where in the file the low byte of the current image's `PhotometricInterpretation` is.
fn place_of_kind(tiff: &mut Decoder<BufReader<File>>) -> io::Result<u64> {
    const BIG_TIFF: u16 = 43;
    tiff.goto_offset(2)?;
    // The bytes before a directory's entries, in each entry, and in an entry before its value.
    let [head, entry, value] = match tiff.read_short()? {
        BIG_TIFF => [8, 20, 12],
        _ => [2, 12, 8],
    };
    let start = tiff.ifd_pointer().map_or(0, |pointer| pointer.0);
    let low_byte = u64::from(tiff.byte_order() == ByteOrder::BigEndian);
    let image = tiff.image_ifd();
    let tags = image.directory().iter();
    let before = tags.take_while(|(tag, _)| *tag != Tag::PhotometricInterpretation);
    Ok(start + head + entry * before.count() as u64 + value + low_byte)
}

/// A file in which a mask says that it is a grey image, since the `tiff` crate decodes no masks.
struct AsGrey {
    file: BufReader<File>,
    kind_at: u64,
}

impl Read for AsGrey {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let ahead = self.kind_at.checked_sub(self.file.stream_position()?);
        let count = self.file.read(buffer)?;
        if let Some(ahead) = ahead.filter(|&ahead| ahead < count as u64) {
            buffer[ahead as usize] = BLACK_IS_ZERO;
        }
        Ok(count)
    }
}

impl Seek for AsGrey {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
