//! Where the chain of seals stands.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use super::batch::{self, Cursor};
use super::formats::StartForm;
use super::seal::Seal;
use crate::model::{MAX_STATIONS, Record, Start, StationId, Tick};

/// A join skips this many numbers. No backlog is longer, so the old stream cannot have used the
/// numbers of the new one.
pub const STREAM_GAP: u32 = 96;

/// One station's numbered records, as far as they are sealed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stream {
    /// The nonce that opened it, or 0 for the stream that the start opens.
    pub nonce: u32,
    /// The number of its first record.
    pub first: u32,
    /// The number of its first unsealed record.
    pub next: u32,
}

/// The sum of all seals up to one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ledger {
    /// The hash of seal 0, which stands for the image and the start.
    pub origin: u32,
    /// The latest seal's number.
    pub number: u32,
    /// Its chain hash.
    pub hash: u32,
    /// Its tick.
    pub tick: Tick,
    /// Whether it ended the run.
    pub is_closed: bool,
    /// The length of all batches so far, which is where the next goes in the log.
    pub offset: u32,
    streams: heapless::Vec<Stream, MAX_STATIONS>,
}

impl Ledger {
    /// The most bytes that a ledger takes in a checkpoint.
    pub const fn max_bytes(station_count: u8) -> usize {
        32 + 15 * station_count as usize
    }

    /// The ledger at seal 0.
    pub fn initial(fingerprint: u64, start: &Start, station_count: u8) -> Self {
        let mut buffer = [0; 32];
        let start = postcard::to_slice(&StartForm::from(*start), &mut buffer).unwrap_or_default();
        let origin = xxh64(start, fingerprint) as u32;
        let mut ledger = Self {
            origin,
            hash: origin,
            ..Self::default()
        };
        ledger.streams.resize_default(station_count.into()).ok();
        ledger
    }

    /// How many stations the image has.
    pub fn station_count(&self) -> u8 {
        self.streams.len() as u8
    }

    /// How far `station`'s records are sealed.
    pub fn stream(&self, station: StationId) -> Stream {
        self.streams
            .get(station.index())
            .copied()
            .unwrap_or_default()
    }

    /// Whether this ledger, read from elsewhere, belongs to the same run as `own`, with counters
    /// that a run can reach.
    pub fn belongs_with(&self, own: &Self) -> bool {
        const LIMIT: u32 = u32::MAX / 4 * 3;
        (self.origin, self.streams.len()) == (own.origin, own.streams.len())
            && self.tick <= Start::MAX_END
            && self.number <= self.tick.0
            && self.offset < LIMIT
            && self
                .streams
                .iter()
                .all(|s| s.first <= s.next && s.next < LIMIT)
    }

    /// The seal that `batch` holds, if it is sound and the next in this chain.
    pub fn check(&self, batch: &[u8]) -> Option<Seal> {
        let hash = batch::claimed_hash(batch)?;
        let (terms, mut cursor) = Cursor::open(batch, self.tick, self.station_count())?;
        let end = self.tick + terms.span.into();
        if self.is_closed || end > Start::MAX_END || hash != batch::chain_hash(self.hash, batch) {
            return None;
        }
        let mut counts = [0u8; MAX_STATIONS];
        while let Some(record) = cursor.next(batch, end) {
            let count = &mut counts[record.sender.index()];
            *count = count.checked_add(1)?;
        }
        cursor.is_at_end(batch).then_some(Seal {
            number: self.number + 1,
            hash,
            terms,
            counts,
        })
    }

    /// The records of a batch that passed [`check`](Self::check), each with its number.
    pub fn numbered<'b>(&self, batch: &'b [u8]) -> impl Iterator<Item = (u32, Record)> + use<'b> {
        let mut next = [0; MAX_STATIONS];
        next.iter_mut()
            .zip(&self.streams)
            .for_each(|(next, stream)| *next = stream.next);
        let mut cursor = Cursor::open(batch, self.tick, self.station_count()).map(|(_, c)| c);
        core::iter::from_fn(move || {
            let record = cursor.as_mut()?.next(batch, Start::MAX_END)?;
            let number = &mut next[record.sender.index()];
            *number += 1;
            Some((*number - 1, record))
        })
    }

    /// Adds a seal that [`check`](Self::check) gave for a batch of `length` bytes.
    pub fn advance(&mut self, seal: &Seal, length: usize) {
        self.number = seal.number;
        self.hash = seal.hash;
        self.tick = self.tick + seal.terms.span.into();
        self.is_closed = seal.terms.is_last;
        self.offset = self.offset.saturating_add(length as u32);
        for (stream, station) in self.streams.iter_mut().zip((0..).map(StationId)) {
            stream.next += seal.numbers_taken(station);
        }
        for join in &seal.terms.joins {
            let stream = &mut self.streams[join.station.index()];
            (stream.nonce, stream.first) = (join.nonce, stream.next);
        }
    }
}
