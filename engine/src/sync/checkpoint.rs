//! The one checkpoint buffer. It holds a checkpoint, or takes one in from the world or from other nodes.
//!
//! ```text
//! checksum u32 | ledger (postcard) | the world's snapshot, compressed
//! ```

use core::ops::Range;

use xxhash_rust::xxh64::xxh64;

use super::compression::Codec;
use super::ledger::Ledger;
use super::message::Offer;
use super::ranges::RangeSet;

const CHECKSUM_BYTES: usize = 4;
/// The checksum's seed tells a compressed snapshot from a plain one, which release 0.1.0 stored.
const PLAIN_SEED: u64 = 0;
const COMPRESSED_SEED: u64 = 1;

/// The world in a checkpoint.
#[derive(Clone, Copy, Debug)]
pub enum Snapshot<'b> {
    /// As the world serialises.
    Plain(&'b [u8]),
    /// The same, through the [`Codec`].
    Compressed(&'b [u8]),
}

/// The ledger and the world's snapshot in a checkpoint, if it is whole and of `own`'s run.
pub fn open<'b>(checkpoint: &'b [u8], own: &Ledger) -> Option<(Ledger, Snapshot<'b>)> {
    let (checksum, body) = checkpoint.split_first_chunk()?;
    let seed = [COMPRESSED_SEED, PLAIN_SEED]
        .into_iter()
        .find(|&seed| u32::from_le_bytes(*checksum) == xxh64(body, seed) as u32)?;
    let (ledger, world) = postcard::take_from_bytes::<Ledger>(body).ok()?;
    let snapshot = match seed {
        PLAIN_SEED => Snapshot::Plain(world),
        _ => Snapshot::Compressed(world),
    };
    ledger.belongs_with(own).then_some((ledger, snapshot))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Use {
    Empty,
    /// The snapshot is being written, from this offset on.
    Freezing(usize),
    Holding(Offer),
    Receiving(Offer),
}

pub struct Checkpoint<'a> {
    buffer: &'a mut [u8],
    state: Use,
    have: RangeSet,
}

impl<'a> Checkpoint<'a> {
    /// A real checkpoint is under a quarter of the longest possible snapshot, so this has room to spare.
    pub const fn bytes_for(station_count: u8, longest_snapshot_bytes: usize) -> usize {
        CHECKSUM_BYTES + Ledger::max_bytes(station_count) + 2048 + longest_snapshot_bytes * 2 / 5
    }

    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self {
            buffer,
            state: Use::Empty,
            have: RangeSet::default(),
        }
    }

    #[cfg(test)]
    pub fn shrink_to(&mut self, bytes: usize) {
        self.buffer = &mut core::mem::take(&mut self.buffer)[..bytes];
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

    /// Gives up what it holds, to make a checkpoint at `ledger`.
    pub fn begin_freezing(&mut self, ledger: &Ledger) {
        let head = postcard::to_slice(ledger, &mut self.buffer[CHECKSUM_BYTES..]);
        self.state = head.map_or(Use::Empty, |it| Use::Freezing(CHECKSUM_BYTES + it.len()));
    }

    /// Where the snapshot goes, unless the buffer has since been put to another use.
    pub fn room(&mut self) -> Option<&mut [u8]> {
        match self.state {
            Use::Freezing(start) => Some(&mut self.buffer[start..]),
            _ => None,
        }
    }

    /// The compressed snapshot is in its room, and has this length.
    pub fn finish_freezing(&mut self, ledger: &Ledger, snapshot_bytes: usize) {
        if let Use::Freezing(start) = self.state {
            let (checksum, body) =
                self.buffer[..start + snapshot_bytes].split_at_mut(CHECKSUM_BYTES);
            checksum.copy_from_slice(&(xxh64(body, COMPRESSED_SEED) as u32).to_le_bytes());
            self.hold(start + snapshot_bytes, ledger);
        }
    }

    /// Takes a checkpoint from the store, and gives its ledger.
    pub fn load(
        &mut self,
        checkpoint: &[u8],
        own: &Ledger,
        codec: &mut Codec<'_>,
    ) -> Option<Ledger> {
        let (ledger, snapshot) = open(checkpoint, own)?;
        if let Snapshot::Plain(plain) = snapshot {
            self.begin_freezing(&ledger);
            codec.begin(&[]);
            codec.compress(plain, self.room()?);
            let length = codec.finish(self.room()?)?;
            self.finish_freezing(&ledger, length);
        } else {
            (self.buffer.get_mut(..checkpoint.len())?).copy_from_slice(checkpoint);
            self.hold(checkpoint.len(), &ledger);
        }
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

    /// Whether it is free to take in the offered checkpoint, and that has a possible length.
    pub fn can_accept(&self, offer: Offer) -> bool {
        let lengths = CHECKSUM_BYTES + 1..=self.buffer.len();
        self.receiving().is_none() && lengths.contains(&(offer.length as usize))
    }

    /// Gives up what it holds, to take in a checkpoint that it [can accept](Self::can_accept).
    pub fn accept(&mut self, offer: Offer) {
        self.state = Use::Receiving(offer);
        self.have.clear();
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
