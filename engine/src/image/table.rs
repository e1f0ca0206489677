//! The two ways in which an image keeps lists.

use serde::{Deserialize, Serialize};

/// Consecutive rows of another table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// The first row.
    pub first: u16,
    /// How many rows.
    pub count: u8,
}

impl Span {
    /// The rows, or none if `table` is too short.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn of<T>(self, table: &[T]) -> &[T] {
        let first = usize::from(self.first);
        let rows = table.get(first..first + usize::from(self.count));
        rows.unwrap_or_default()
    }
}

/// Byte strings, read in place: their count, where each ends, and then the bytes.
/// The numbers have 32 bits and are little-endian.
#[derive(Clone, Copy, Default)]
pub(super) struct Blobs<'a> {
    ends: &'a [[u8; 4]],
    bytes: &'a [u8],
}

impl<'a> Blobs<'a> {
    pub fn parse(section: &'a [u8]) -> Option<Self> {
        let (count, rest) = section.split_first_chunk()?;
        let ends_bytes = u32::from_le_bytes(*count).checked_mul(4)?;
        let (ends, bytes) = rest.split_at_checked(ends_bytes as usize)?;
        let ends = ends.as_chunks().0;
        Some(Self { ends, bytes })
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &'a [u8] {
        let end_of = |index: usize| Some(u32::from_le_bytes(*self.ends.get(index)?) as usize);
        let start = index.checked_sub(1).and_then(end_of).unwrap_or(0);
        let bytes = end_of(index).and_then(|end| self.bytes.get(start..end));
        bytes.unwrap_or_default()
    }

    pub fn text(&self, index: usize) -> &'a str {
        core::str::from_utf8(self.get(index)).unwrap_or_default()
    }
}
