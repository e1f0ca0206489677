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
    Remarks = 26,
    Sense = 27,
    Altitudes = 28,
    Legend = 29,
    Overlays = 30,
    Silence = 32,
    Epilogue = 33,
}

impl Kind {
    /// The kind with this number, unless it is from a later release.
    pub fn from_number(number: u16) -> Option<Self> {
        use Kind::*;
        #[rustfmt::skip]
        let all = [
            Header, Image, Roster, Map, Start, State, Seal, Checkpoint, Digest, Evidence, Notice,
            Tracks, Events, Perceptions, Link, Plan, Dis, Setting,
            Sights, Gunnery, Remarks, Sense, Altitudes, Legend, Overlays,
            Silence, Epilogue,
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

/// The chunk at `offset`, `None` if the rest of the file is a torn tail, or what is wrong with it.
///
/// A loss of power can leave the end of a file cut off, or filled with zeros or with whatever the
/// disk held before. Damage that has a chunk after it is no such tail: to take it for one would
/// throw away what is whole.
pub fn read(file: &[u8], offset: usize) -> Result<Option<Chunk>, &'static str> {
    let is_last = || (offset + 1..file.len()).all(|later| head_at(file, later).is_none());
    let damaged = |cause| if is_last() { Ok(None) } else { Err(cause) };
    let Some([kind_and_version, length, body_checksum]) = head_at(file, offset) else {
        return damaged("a chunk's head is damaged: its checksum does not match");
    };
    let start = offset + HEAD_BYTES;
    let Some(body) = file[start..].get(..length as usize) else {
        return Ok(None);
    };
    if body_checksum != checksum(body) {
        return damaged("a chunk is damaged: its checksum does not match");
    }
    Ok(Some(Chunk {
        kind: kind_and_version as u16,
        version: (kind_and_version >> 16) as u16,
        body: start..start + body.len(),
    }))
}

/// The first three words of the head at `offset`, if it is all there and its checksum is right.
fn head_at(file: &[u8], offset: usize) -> Option<[u32; 3]> {
    let head = file[offset..].first_chunk::<HEAD_BYTES>()?;
    let word = |index: usize| u32::from_le_bytes(head.as_chunks().0[index]);
    (word(3) == checksum(&head[..12])).then(|| [0, 1, 2].map(word))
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
