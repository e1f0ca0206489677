//! Decodes those strips or tiles of an image that a window touches.

use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;

use miette::{Context, IntoDiagnostic, ensure};
use tiff::ColorType;
use tiff::decoder::{ChunkType, Decoder, DecodingResult};
use tiff::tags::Tag;

/// Gives `take` the column and row, the band and the value of each sample in the window of the
/// current image. A pixel's first band comes before its second.
pub fn read(
    tiff: &mut Decoder<impl Read + Seek>,
    window: &[Range<usize>; 2],
    mut take: impl FnMut([usize; 2], usize, f32),
) -> miette::Result<()> {
    let extents = chunk_extents(tiff)?;
    let size = <[u32; 2]>::from(tiff.dimensions().into_diagnostic()?).map(|it| it as usize);
    let [width, depth] = <[u32; 2]>::from(tiff.chunk_dimensions()).map(|it| it.max(1) as usize);
    let across = size[0].div_ceil(width);
    let in_plane = across * size[1].div_ceil(depth);
    ensure!(
        extents.len() >= in_plane,
        "its header lists too few strips or tiles"
    );
    let colour = tiff.colortype().into_diagnostic()?;
    // Bands that are stored apart have a set of chunks each.
    let is_interleaved = extents.len() == in_plane;
    let bands = usize::from(if is_interleaved {
        colour.num_samples()
    } else {
        1
    });
    // Whole rows are asked for even at the image's edge. In parts of rows the crate fails on good LZW.
    let row_bytes = (width * bands * usize::from(colour.bit_depth())).div_ceil(8);
    let mut chunk = DecodingResult::U8(Vec::new());
    for (index, extent) in extents.iter().enumerate() {
        let (plane, place) = (index / in_plane, index % in_plane);
        let [left, top] = [place % across * width, place / across * depth];
        let columns = left.max(window[0].start)..(left + width).min(window[0].end);
        let rows = top.max(window[1].start)..(top + depth).min(window[1].end);
        // A sparse file leaves out the chunks that are all void.
        if columns.is_empty() || rows.is_empty() || extent.is_empty() {
            continue;
        }
        let decoded = tiff.read_chunk_to_buffer(&mut chunk, index as u32, row_bytes);
        decoded
            .into_diagnostic()
            .wrap_err_with(|| format!("the pixels at byte {} cannot be decoded", extent.start))?;
        for (column, row) in rows.flat_map(|row| columns.clone().map(move |it| (it, row))) {
            let [x, y] = [column - left, row - top];
            for band in 0..bands {
                let value = if colour == ColorType::Gray(1) {
                    let byte = sample(&chunk, y * row_bytes + x / 8);
                    byte.map(|byte| f32::from(byte as u8 >> (7 - x % 8) & 1))
                } else {
                    sample(&chunk, (y * width + x) * bands + band)
                };
                take([column, row], plane + band, value.unwrap_or(f32::NAN));
            }
        }
    }
    Ok(())
}

/// Where each strip or tile lies in the file, which must hold them all.
fn chunk_extents(tiff: &mut Decoder<impl Read + Seek>) -> miette::Result<Vec<Range<u64>>> {
    let [starts, lengths] = match tiff.get_chunk_type() {
        ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
        ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
    }
    .map(|name| tiff.get_tag_u64_vec(name).into_diagnostic());
    let extent = |(start, length): (u64, u64)| start..start.saturating_add(length);
    let extents = Vec::from_iter(starts?.into_iter().zip(lengths?).map(extent));
    let end = extents.iter().map(|it| it.end).max().unwrap_or_default();
    let file_bytes = tiff.inner().seek(SeekFrom::End(0)).into_diagnostic()?;
    ensure!(
        end <= file_bytes,
        "it is cut off at byte {file_bytes} of {end}"
    );
    Ok(extents)
}

fn sample(chunk: &DecodingResult, index: usize) -> Option<f32> {
    Some(match chunk {
        DecodingResult::U8(samples) => f32::from(*samples.get(index)?),
        DecodingResult::I8(samples) => f32::from(*samples.get(index)?),
        DecodingResult::U16(samples) => f32::from(*samples.get(index)?),
        DecodingResult::I16(samples) => f32::from(*samples.get(index)?),
        DecodingResult::F16(samples) => f32::from(*samples.get(index)?),
        DecodingResult::U32(samples) => *samples.get(index)? as f32,
        DecodingResult::I32(samples) => *samples.get(index)? as f32,
        DecodingResult::U64(samples) => *samples.get(index)? as f32,
        DecodingResult::I64(samples) => *samples.get(index)? as f32,
        DecodingResult::F64(samples) => *samples.get(index)? as f32,
        DecodingResult::F32(samples) => *samples.get(index)?,
    })
}
