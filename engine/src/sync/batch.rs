//! A batch: one seal with its records, in the order in which they apply.
//!
//! Every node makes the same bytes of it. So the chain hash, the log, a keeper's store, a
//! recording and the catching up of a late node all use this one form:
//!
//! ```text
//! length u16 | hash u32 | terms | 1 entry | 1 entry | ... | 0 | padding
//! entry = ticks since the last entry | sender | lateness | action
//! ```

use xxhash_rust::xxh64::xxh64;

use super::seal::Terms;
use crate::model::{Action, BitReader, BitWriter, Record, StationId, Tick};

/// The bytes before the bits.
pub const HEAD_BYTES: usize = 6;

/// The longest batch that a leader may propose for this many stations.
pub const fn max_bytes(station_count: u8) -> usize {
    // A burst from every station at once must not wait for several seals.
    let bytes = 256 + 128 * station_count as usize;
    // A node that reads the log must be able to hold a whole batch ahead of it.
    let most = super::log::AHEAD_BYTES as usize;
    if bytes < most { bytes } else { most }
}

/// The length of the batch that starts with these bytes.
pub fn length(head: [u8; 2]) -> usize {
    u16::from_le_bytes(head).into()
}

/// The hash that the batch claims, if it has the length that it claims.
pub fn claimed_hash(batch: &[u8]) -> Option<u32> {
    let [a, b, hash @ ..] = *batch.first_chunk::<HEAD_BYTES>()?;
    (length([a, b]) == batch.len()).then_some(u32::from_le_bytes(hash))
}

/// The chain hash of `batch` as the successor of the seal with `previous` as its hash.
pub fn chain_hash(previous: u32, batch: &[u8]) -> u32 {
    xxh64(batch.get(HEAD_BYTES..).unwrap_or_default(), previous.into()) as u32
}

/// Writes the batch that follows the seal at `after` with hash `previous`, and returns its length.
/// `entries` gives each record with the tick at which it applies.
pub fn write(
    buffer: &mut [u8],
    (after, previous): (Tick, u32),
    terms: &Terms,
    station_count: u8,
    entries: impl Iterator<Item = (Tick, Record)>,
) -> Option<usize> {
    let mut out = BitWriter::new(buffer.get_mut(HEAD_BYTES..)?);
    terms.write(&mut out, station_count);
    let mut last = after + 1;
    for (tick, record) in entries {
        out.flag(true);
        out.unsigned(tick.since(last), 1);
        record.sender.write(&mut out, station_count);
        out.unsigned(tick.since(record.stamp), 0);
        record.action.write(&mut out);
        last = tick;
    }
    out.flag(false);
    let length = HEAD_BYTES + out.finish();
    let batch = buffer.get_mut(..length)?;
    let hash = chain_hash(previous, batch);
    batch[..2].copy_from_slice(&u16::try_from(length).ok()?.to_le_bytes());
    batch[2..HEAD_BYTES].copy_from_slice(&hash.to_le_bytes());
    Some(length)
}

/// A place among a batch's entries. It borrows nothing, so it can be kept between calls.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    bit: usize,
    tick: Tick,
    station_count: u8,
}

impl Cursor {
    /// The terms of the batch that follows the seal at `after`, and the place of its first entry.
    pub fn open(batch: &[u8], after: Tick, station_count: u8) -> Option<(Terms, Self)> {
        let mut bits = BitReader::at(batch, HEAD_BYTES * 8);
        let terms = Terms::read(&mut bits, station_count)?;
        let cursor = Self {
            bit: bits.position(),
            tick: after + 1,
            station_count,
        };
        Some((terms, cursor))
    }

    /// Whether the entries end here, as opposed to being unreadable.
    pub fn is_at_end(&self, batch: &[u8]) -> bool {
        BitReader::at(batch, self.bit).flag() == Some(false)
    }

    /// Takes the next record, if it applies at or before `until`.
    pub fn next(&mut self, batch: &[u8], until: Tick) -> Option<Record> {
        let mut bits = BitReader::at(batch, self.bit);
        bits.flag().filter(|&more| more)?;
        let tick = Some(self.tick + bits.unsigned(1)?).filter(|&tick| tick <= until)?;
        let record = Record {
            sender: StationId::read(&mut bits, self.station_count)?,
            stamp: tick.back(bits.unsigned(0)?),
            action: Action::read(&mut bits)?,
        };
        (self.bit, self.tick) = (bits.position(), tick);
        Some(record)
    }
}
