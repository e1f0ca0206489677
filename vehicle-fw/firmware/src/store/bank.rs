//! The entries in one half of the store, as they lie in flash.
//!
//! An entry is a header and a body, each padded to the flash's write unit. The body is written
//! first, so a valid header vouches that all of it was. A header is four little-endian words: the
//! kind (top byte) with the body's length, a number, the body's checksum, and a checksum of those
//! three that is seeded with the entry's address, so that no body's bytes pass for a header.

use spm_engine::Stored;
use xxhash_rust::xxh64::xxh64;

pub const HEADER_BYTES: usize = 16;
pub const ERASED: u8 = 0xff;

/// The first entry of a bank, and the last to be written. Its number counts the moves. A later
/// format has another kind here.
pub const BANK: u8 = 1;
/// The board started. Its number counts the boots.
pub const BOOT: u8 = 2;
pub const STATE: u8 = 3;
pub const SEAL: u8 = 4;
pub const CHECKPOINT: u8 = 5;

#[derive(Clone, Copy)]
pub struct Header {
    pub kind: u8,
    pub number: u32,
    pub length: usize,
    checksum: u32,
}

impl Header {
    pub fn of(kind: u8, number: u32, body: &[u8]) -> Self {
        Self {
            kind,
            number,
            length: body.len(),
            checksum: xxh64(body, 0) as u32,
        }
    }

    pub fn to_bytes(self, address: usize) -> [u8; HEADER_BYTES] {
        let first = u32::from(self.kind) << 24 | self.length as u32;
        let mut words = [first, self.number, self.checksum, 0].map(u32::to_le_bytes);
        words[3] = (xxh64(words[..3].as_flattened(), address as u64) as u32).to_le_bytes();
        let mut bytes = [0; HEADER_BYTES];
        bytes.copy_from_slice(words.as_flattened());
        bytes
    }

    fn read(bytes: &[u8; HEADER_BYTES], address: usize) -> Option<Self> {
        let word = |index: usize| u32::from_le_bytes(bytes.as_chunks().0[index]);
        let header = Self {
            kind: bytes[3],
            number: word(1),
            length: word(0) as usize & 0xff_ffff,
            checksum: word(2),
        };
        let is_known = (BANK..=CHECKPOINT).contains(&header.kind);
        (is_known && header.to_bytes(address) == *bytes).then_some(header)
    }

    /// The flash that the entry takes.
    pub fn span(&self, unit: usize) -> usize {
        header_span(unit) + self.length.next_multiple_of(unit)
    }
}

pub const fn header_span(unit: usize) -> usize {
    HEADER_BYTES.next_multiple_of(unit)
}

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub address: usize,
    pub header: Header,
    pub body: &'a [u8],
}

impl<'a> Entry<'a> {
    /// The entry at `address`, if one is there and ends within `flash`.
    pub fn at(flash: &'a [u8], address: usize, unit: usize) -> Option<Self> {
        let rest = flash.get(address..)?;
        let header = Header::read(rest.first_chunk()?, address)?;
        let body = rest.get(header_span(unit)..)?.get(..header.length)?;
        Some(Self {
            address,
            header,
            body,
        })
    }

    pub fn is_intact(&self) -> bool {
        xxh64(self.body, 0) as u32 == self.header.checksum
    }

    pub fn stored(self) -> Option<Stored<'a>> {
        match self.header.kind {
            STATE => Some(Stored::State(self.body)),
            SEAL => Some(Stored::Seal(self.header.number, self.body)),
            CHECKPOINT => Some(Stored::Checkpoint(self.header.number, self.body)),
            _ => None,
        }
    }
}

/// The entries from `address` to the end of `flash`, passing over what a loss of power left.
#[derive(Clone)]
pub struct Entries<'a> {
    pub flash: &'a [u8],
    pub address: usize,
    pub unit: usize,
}

impl<'a> Iterator for Entries<'a> {
    type Item = Entry<'a>;

    #[inline(never)]
    fn next(&mut self) -> Option<Entry<'a>> {
        while self.address < self.flash.len() {
            if let Some(entry) = Entry::at(self.flash, self.address, self.unit) {
                self.address += entry.header.span(self.unit);
                return Some(entry);
            }
            self.address += self.unit;
        }
        None
    }
}
