//! The latest committed batches, end to end in a ring.
//!
//! An offset means the same byte on every node, so any holder can serve any piece.

use core::ops::Range;

use super::batch;

/// The ring keeps this much free past its end, for pieces that arrive out of order.
pub const AHEAD_BYTES: u32 = 4096;

pub struct Log<'a> {
    ring: &'a mut [u8],
    /// Where this node's copy began.
    start: u32,
    end: u32,
}

impl<'a> Log<'a> {
    /// Ten minutes of seals, and of records at 25 bit/s for each station. A node that is further
    /// behind than that is sooner level by a checkpoint.
    pub const fn bytes_for(station_count: u8) -> usize {
        12 * 1024 + 1920 * station_count as usize
    }

    pub fn new(ring: &'a mut [u8]) -> Self {
        Self {
            ring,
            start: 0,
            end: 0,
        }
    }

    /// Empties it, to go on from `offset`.
    pub fn restart_at(&mut self, offset: u32) {
        (self.start, self.end) = (offset, offset);
    }

    /// How much history it can hold.
    pub fn capacity(&self) -> u32 {
        self.ring.len() as u32 - AHEAD_BYTES
    }

    /// The offsets that it holds.
    pub fn held(&self) -> Range<u32> {
        self.start.max(self.end.saturating_sub(self.capacity()))..self.end
    }

    /// The offsets at which it takes pieces.
    pub fn ahead(&self) -> Range<u32> {
        self.end..self.end.saturating_add(AHEAD_BYTES)
    }

    pub fn append(&mut self, batch: &[u8]) {
        self.write(self.end, batch);
        self.end = self.end.saturating_add(batch.len() as u32);
    }

    pub fn write(&mut self, offset: u32, bytes: &[u8]) {
        let at = offset as usize % self.ring.len();
        let (before, after) = bytes.split_at(bytes.len().min(self.ring.len() - at));
        self.ring[at..][..before.len()].copy_from_slice(before);
        self.ring[..after.len()].copy_from_slice(after);
    }

    /// The start of `range`, as far as it runs unbroken in the ring.
    pub fn run(&self, range: Range<u32>) -> &[u8] {
        let rest = &self.ring[range.start as usize % self.ring.len()..];
        &rest[..rest.len().min(range.len())]
    }

    /// Copies the batch at the start of `range` into `buffer`, if all of it is within the range.
    pub fn batch<'b>(&self, range: Range<u32>, buffer: &'b mut [u8]) -> Option<&'b [u8]> {
        let byte = |index: usize| {
            self.ring[(range.start as usize % self.ring.len() + index) % self.ring.len()]
        };
        if range.len() < batch::HEAD_BYTES {
            return None;
        }
        // A length that no batch has is cut to one that fails its check, rather than waited for.
        let length = batch::length([byte(0), byte(1)]).min(buffer.len());
        let copy = buffer.get_mut(..length).filter(|_| length <= range.len())?;
        for (index, copied) in copy.iter_mut().enumerate() {
            *copied = byte(index);
        }
        Some(copy)
    }
}
