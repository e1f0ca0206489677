//! The framing of a recording: the magic, then chunks. Numbers are little-endian.
//!
//! ```text
//! kind u16 | version u16 | length u32 | body checksum u32 | head checksum u32 | body
//! ```
//!
//! The head has a checksum of its own, so that a damaged length is never taken for a file that
//! was cut off, and all that follows it thrown away.

use std::io::{self, Write};
use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh64::xxh64;

/// The line ends and the 0x1a show up a file that was copied as text.
pub const MAGIC: &[u8; 10] = b"SPMREC\r\n\x1a\n";
/// The version of every kind that this release writes.
pub const VERSION: u16 = 1;
const HEAD_BYTES: usize = 16;
/// No packed body is longer once inflated. The largest map needs a third of this.
const MAX_INFLATED_BYTES: usize = 256 << 20;
/// The fastest: the harness packs for every node, and the deltas have done most of the work.
const DEFLATE_LEVEL: u8 = 1;

/// The kinds of chunk. A number is never used again for another kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Header = 1,
    Image = 2,
    Roster = 3,
    Map = 4,
    Start = 5,
    State = 6,
    Seal = 7,
    Checkpoint = 8,
    Digest = 9,
    Evidence = 10,
    Notice = 11,
    Tracks = 12,
    Events = 13,
    Perceptions = 14,
    Link = 15,
    Plan = 16,
    Dis = 17,
    Setting = 18,
    Sights = 24,
    Gunnery = 25,
}

impl Kind {
    /// The kind with this number, unless it is from a later release.
    pub fn from_number(number: u16) -> Option<Self> {
        use Kind::*;
        #[rustfmt::skip]
        let all = [
            Header, Image, Roster, Map, Start, State, Seal, Checkpoint, Digest, Evidence, Notice,
            Tracks, Events, Perceptions, Link, Plan, Dis, Setting,
            Sights, Gunnery,
        ];
        all.into_iter().find(|&kind| kind as u16 == number)
    }
}

/// A chunk whose checksums are right.
pub struct Chunk {
    pub kind: u16,
    pub version: u16,
    /// Where its body lies in the file.
    pub body: Range<usize>,
}

/// The offset of the chunk that has this body.
pub fn offset_of(body: &Range<usize>) -> usize {
    body.start - HEAD_BYTES
}

fn checksum(bytes: &[u8]) -> u32 {
    xxh64(bytes, 0) as u32
}

/// Appends a chunk of this release.
pub fn write(out: &mut impl Write, kind: Kind, body: &[u8]) -> io::Result<()> {
    write_as(out, kind as u16, VERSION, body)
}

/// Appends a chunk of any kind and version.
pub fn write_as(out: &mut impl Write, kind: u16, version: u16, body: &[u8]) -> io::Result<()> {
    let length = u32::try_from(body.len()).map_err(io::Error::other)?;
    let mut head = Vec::with_capacity(HEAD_BYTES);
    head.extend(kind.to_le_bytes());
    head.extend(version.to_le_bytes());
    head.extend(length.to_le_bytes());
    head.extend(checksum(body).to_le_bytes());
    head.extend(checksum(&head).to_le_bytes());
    out.write_all(&head)?;
    out.write_all(body)
}

/// The chunk at `offset`, `None` if the file ends before it does, or what is wrong with it.
pub fn read(file: &[u8], offset: usize) -> Result<Option<Chunk>, &'static str> {
    let Some((head, rest)) = file[offset..].split_first_chunk::<HEAD_BYTES>() else {
        return Ok(None);
    };
    let word = |index: usize| u32::from_le_bytes(head.as_chunks().0[index]);
    if word(3) != checksum(&head[..12]) {
        // After a loss of power, a file system may have grown the file and not yet filled it.
        let is_unwritten = file[offset..].iter().all(|&byte| byte == 0);
        return match is_unwritten {
            true => Ok(None),
            false => Err("a chunk's head is damaged: its checksum does not match"),
        };
    }
    let Some(body) = rest.get(..word(1) as usize) else {
        return Ok(None);
    };
    if word(2) != checksum(body) {
        return Err("a chunk is damaged: its checksum does not match");
    }
    let start = offset + HEAD_BYTES;
    Ok(Some(Chunk {
        kind: word(0) as u16,
        version: (word(0) >> 16) as u16,
        body: start..start + body.len(),
    }))
}

/// A value as `postcard`.
pub fn encode(value: &impl Serialize) -> io::Result<Vec<u8>> {
    postcard::to_stdvec(value).map_err(io::Error::other)
}

/// A value as `postcard`, deflated.
pub fn pack(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let plain = encode(value)?;
    Ok(miniz_oxide::deflate::compress_to_vec(&plain, DEFLATE_LEVEL))
}

/// The value that [`pack`] wrote.
pub fn unpack<T: DeserializeOwned>(packed: &[u8]) -> Option<T> {
    let plain = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, MAX_INFLATED_BYTES);
    postcard::from_bytes(&plain.ok()?).ok()
}
