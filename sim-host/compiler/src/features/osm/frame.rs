//! Takes one block's frame from a PBF file, and judges it before `osmpbf` decodes it.
//!
//! That crate makes 170 bytes of a way that takes 4 in the file, however many there are, and it
//! panics on a member of an unknown type.

use std::io::Read;

use miette::{Context, IntoDiagnostic, Result, bail, ensure, miette};
use protobuf::CodedInputStream;

/// The format's own limits on a frame's header, and on a block whether packed or not.
const MAX_HEADER_BYTES: u64 = 64 << 10;
const MAX_BLOCK_BYTES: u64 = 32 << 20;
/// Most programs put 8,000 elements in a block, and some fill it.
const MAX_ELEMENTS: usize = 1 << 20;
const MAX_STRINGS: usize = 1 << 22;

// The numbers of fields, from the format's `fileformat.proto` and `osmformat.proto`.
const HEADER_TYPE: u32 = 1;
const HEADER_SIZE: u32 = 3;
const BLOB_RAW: u32 = 1;
const BLOB_ZLIB: u32 = 3;
const BLOCK_STRINGS: u32 = 1;
const BLOCK_GROUP: u32 = 2;
const GROUP_RELATION: u32 = 4;
const RELATION_MEMBER_TYPES: u32 = 10;
/// Node, way and relation.
const LAST_MEMBER_TYPE: u8 = 2;

enum Field<'m> {
    Number(u64),
    Bytes(&'m [u8]),
}

/// The bytes of the next frame: a length, a header and a blob.
pub fn read(file: &mut impl Read) -> Result<Vec<u8>> {
    let mut frame = Vec::new();
    let length = take(file, 4, 4, &mut frame)?.iter();
    let length = length.fold(0, |sum, &byte| sum << 8 | u64::from(byte));
    let (mut is_data, mut size) = (false, 0);
    let header = take(file, length, MAX_HEADER_BYTES, &mut frame)?;
    each_field(header, |number, field| {
        match (number, field) {
            (HEADER_TYPE, Field::Bytes(kind)) => is_data = kind == b"OSMData",
            (HEADER_SIZE, Field::Number(bytes)) => size = bytes,
            _ => {}
        }
        Ok(())
    })?;
    let blob = take(file, size, MAX_BLOCK_BYTES, &mut frame)?;
    let mut block_count = 0;
    each_field(blob, |number, field| {
        let Field::Bytes(bytes) = field else {
            return Ok(());
        };
        block_count += 1;
        ensure!(block_count == 1, "it holds more than one block");
        match number {
            BLOB_RAW => judge(bytes, is_data),
            BLOB_ZLIB => judge(&inflated(bytes)?, is_data),
            _ => bail!("it is not packed by zlib: convert the file, as with `osmium cat`"),
        }
    })?;
    Ok(frame)
}

/// Adds `count` bytes of the file to the frame, and gives them.
fn take<'f>(
    file: &mut impl Read,
    count: u64,
    most: u64,
    frame: &'f mut Vec<u8>,
) -> Result<&'f [u8]> {
    ensure!(
        count <= most,
        "it is damaged, or is not OpenStreetMap's PBF"
    );
    let taken = file.take(count).read_to_end(frame).into_diagnostic()?;
    ensure!(taken as u64 == count, "it is cut off");
    Ok(&frame[frame.len() - taken..])
}

fn inflated(bytes: &[u8]) -> Result<Vec<u8>> {
    miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(bytes, MAX_BLOCK_BYTES as usize)
        .map_err(|_| miette!("it is damaged, or unpacks to over 32 MiB, the format's limit"))
}

fn judge(block: &[u8], is_data: bool) -> Result<()> {
    let (mut elements, mut strings) = (0, 0);
    each_field(block, |number, field| {
        elements += 1;
        match (number, field) {
            (BLOCK_STRINGS, Field::Bytes(table)) if is_data => each_field(table, |_, _| {
                strings += 1;
                Ok(())
            }),
            (BLOCK_GROUP, Field::Bytes(group)) if is_data => each_field(group, |number, field| {
                elements += 1;
                match (number, field) {
                    (GROUP_RELATION, Field::Bytes(relation)) => judge_relation(relation),
                    _ => Ok(()),
                }
            }),
            _ => Ok(()),
        }
    })?;
    ensure!(
        elements <= MAX_ELEMENTS && strings <= MAX_STRINGS,
        "it has {elements} elements and {strings} strings, and may have {MAX_ELEMENTS} and {MAX_STRINGS}"
    );
    Ok(())
}

fn judge_relation(relation: &[u8]) -> Result<()> {
    each_field(relation, |number, field| {
        let is_known = match field {
            _ if number != RELATION_MEMBER_TYPES => true,
            Field::Number(kind) => kind <= u64::from(LAST_MEMBER_TYPE),
            Field::Bytes(kinds) => kinds.iter().all(|&kind| kind <= LAST_MEMBER_TYPE),
        };
        ensure!(is_known, "a relation has a member of no known type");
        Ok(())
    })
}

/// Gives `visit` each field of a message, with its number.
fn each_field<'m>(
    message: &'m [u8],
    mut visit: impl FnMut(u32, Field<'m>) -> Result<()>,
) -> Result<()> {
    let mut input = CodedInputStream::from_bytes(message);
    while input.pos() < message.len() as u64 {
        let (number, field) = next_field(&mut input, message).wrap_err("it is damaged")?;
        visit(number, field)?;
    }
    Ok(())
}

/// The format has only these two kinds of field.
fn next_field<'m>(input: &mut CodedInputStream<'_>, message: &'m [u8]) -> Option<(u32, Field<'m>)> {
    const VARINT: u32 = 0;
    const DELIMITED: u32 = 2;
    let (tag, value) = (
        input.read_raw_varint32().ok()?,
        input.read_raw_varint64().ok()?,
    );
    let field = match tag & 7 {
        VARINT => Field::Number(value),
        DELIMITED => {
            let length = u32::try_from(value).ok()?;
            let bytes = message[input.pos() as usize..].get(..length as usize)?;
            input.skip_raw_bytes(length).ok()?;
            Field::Bytes(bytes)
        }
        _ => return None,
    };
    Some((tag >> 3, field))
}
