//! The one snapshot buffer. It holds a checkpoint, or takes one in from other nodes.
//!
//! ```text
//! checksum u32 | ledger (postcard) | world
//! ```

use core::ops::Range;

use xxhash_rust::xxh64::xxh64;

use super::ledger::Ledger;
use super::message::Offer;
use super::ranges::RangeSet;

const CHECKSUM_BYTES: usize = 4;

/// The ledger and the world's snapshot in a checkpoint, if it is whole and of `own`'s run.
pub fn open<'b>(checkpoint: &'b [u8], own: &Ledger) -> Option<(Ledger, &'b [u8])> {
    let (checksum, body) = checkpoint.split_first_chunk()?;
    if u32::from_le_bytes(*checksum) != xxh64(body, 0) as u32 {
        return None;
    }
    postcard::take_from_bytes::<Ledger>(body)
        .ok()
        .filter(|(ledger, _)| ledger.belongs_with(own))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Use {
    Empty,
    Holding(Offer),
    Receiving(Offer),
}

pub struct Checkpoint<'a> {
    buffer: &'a mut [u8],
    state: Use,
    have: RangeSet,
}

impl<'a> Checkpoint<'a> {
    pub const fn bytes_for(station_count: u8, snapshot_bytes: usize) -> usize {
        CHECKSUM_BYTES + Ledger::max_bytes(station_count) + snapshot_bytes
    }

    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self {
            buffer,
            state: Use::Empty,
            have: RangeSet::default(),
        }
    }

    pub fn clear(&mut self) {
        self.state = Use::Empty;
    }

    pub fn held(&self) -> Option<(Offer, &[u8])> {
        match self.state {
            Use::Holding(offer) => Some((offer, &self.buffer[..offer.length as usize])),
            _ => None,
        }
    }

    pub fn receiving(&self) -> Option<Offer> {
        match self.state {
            Use::Receiving(offer) => Some(offer),
            _ => None,
        }
    }

    /// Replaces what it holds with `ledger` and the snapshot that `save` writes.
    pub fn freeze(
        &mut self,
        ledger: &Ledger,
        save: impl FnOnce(&mut [u8]) -> Option<usize>,
    ) -> Option<()> {
        self.clear();
        let (checksum, body) = self.buffer.split_first_chunk_mut::<CHECKSUM_BYTES>()?;
        let mut length = postcard::to_slice(ledger, body).ok()?.len();
        length += save(&mut body[length..])?;
        *checksum = (xxh64(body.get(..length)?, 0) as u32).to_le_bytes();
        self.hold(CHECKSUM_BYTES + length, ledger);
        Some(())
    }

    /// Takes a checkpoint from the store, and gives its ledger.
    pub fn load(&mut self, checkpoint: &[u8], own: &Ledger) -> Option<Ledger> {
        let (ledger, _) = open(checkpoint, own)?;
        self.buffer
            .get_mut(..checkpoint.len())?
            .copy_from_slice(checkpoint);
        self.hold(checkpoint.len(), &ledger);
        Some(ledger)
    }

    fn hold(&mut self, length: usize, ledger: &Ledger) {
        self.state = Use::Holding(Offer {
            number: ledger.number,
            offset: ledger.offset,
            length: length as u32,
            is_certified: false,
            checksum: self
                .buffer
                .first_chunk()
                .map_or(0, |bytes| u32::from_le_bytes(*bytes)),
        });
    }

    /// Gives up what it holds, to take in the offered checkpoint.
    pub fn accept(&mut self, offer: Offer) {
        if offer.length as usize <= self.buffer.len() {
            self.state = Use::Receiving(offer);
            self.have.clear();
        }
    }

    /// Stores a piece of the checkpoint that it is taking in, and says whether any of it was new.
    pub fn hear(&mut self, range: Range<u32>, bytes: &[u8]) -> bool {
        let is_inside = self
            .receiving()
            .is_some_and(|offer| range.end <= offer.length);
        let is_new = is_inside && self.have.reach(range.start) < range.end;
        if is_new {
            self.buffer[range.start as usize..][..bytes.len()].copy_from_slice(bytes);
            self.have.insert(range);
        }
        is_new
    }

    /// The bytes still to come.
    pub fn missing(&self) -> impl Iterator<Item = Range<u32>> {
        self.have
            .gaps(0..self.receiving().map_or(0, |offer| offer.length))
    }

    /// Once every piece is in, checks the whole and gives its ledger. A bad one is dropped.
    pub fn finish(&mut self, own: &Ledger) -> Option<Ledger> {
        let length = self
            .receiving()
            .filter(|_| self.missing().next().is_none())?
            .length as usize;
        self.clear();
        let (ledger, _) = open(&self.buffer[..length], own)?;
        self.hold(length, &ledger);
        Some(ledger)
    }
}
