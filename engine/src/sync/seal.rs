//! A seal as it goes over the radio: which records, but not the records.

use crate::model::{BitReader, BitWriter, MAX_STATIONS, StationId};

/// The most ticks that one seal covers.
pub const MAX_SPAN: u8 = u8::MAX;
/// The most records of one station that a leader puts in one seal.
pub const MAX_COUNT: u8 = 64;

/// A station's request for a new stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Join {
    /// Who asks.
    pub station: StationId,
    /// Fresh for each request, and never 0.
    pub nonce: u32,
}

impl Join {
    pub(super) fn write(&self, out: &mut BitWriter<'_>, station_count: u8) {
        self.station.write(out, station_count);
        out.bits(self.nonce, 32);
    }

    pub(super) fn read(bits: &mut BitReader<'_>, station_count: u8) -> Option<Self> {
        Some(Self {
            station: StationId::read(bits, station_count)?,
            nonce: bits.bits(32)?,
        })
    }
}

/// What a seal says besides its records.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// The ticks that it adds to history, at least 1.
    pub span: u8,
    /// Whether it ends the run.
    pub is_last: bool,
    /// The streams that it closes and opens.
    pub joins: heapless::Vec<Join, 2>,
}

impl Terms {
    pub(super) fn write(&self, out: &mut BitWriter<'_>, station_count: u8) {
        out.unsigned(self.span, 6);
        out.flag(self.is_last);
        out.unsigned(self.joins.len() as u8, 0);
        for join in &self.joins {
            join.write(out, station_count);
        }
    }

    pub(super) fn read(bits: &mut BitReader<'_>, station_count: u8) -> Option<Self> {
        let mut terms = Self {
            span: bits.unsigned(6).filter(|&span| span > 0)?,
            is_last: bits.flag()?,
            joins: heapless::Vec::new(),
        };
        for _ in 0..bits.unsigned::<u8>(0)? {
            terms.joins.push(Join::read(bits, station_count)?).ok()?;
        }
        Some(terms)
    }
}

/// The decision which records belong to history up to a tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seal {
    /// Its place in the chain. Seal 0 is the initial world.
    pub number: u32,
    /// The chain hash over its predecessor, its terms and its records.
    pub hash: u32,
    /// Its span and joins.
    pub terms: Terms,
    /// How many more records of each station it includes.
    pub counts: [u8; MAX_STATIONS],
}

impl Seal {
    /// Writes all but the number.
    pub(super) fn write(&self, out: &mut BitWriter<'_>, station_count: u8) {
        out.bits(self.hash, 32);
        self.terms.write(out, station_count);
        for &count in self.counts.iter().take(station_count.into()) {
            out.unsigned(count, 1);
        }
    }

    pub(super) fn read(bits: &mut BitReader<'_>, number: u32, station_count: u8) -> Option<Self> {
        let mut seal = Self {
            number,
            hash: bits.bits(32)?,
            terms: Terms::read(bits, station_count)?,
            counts: [0; MAX_STATIONS],
        };
        for count in seal.counts.iter_mut().take(station_count.into()) {
            *count = bits.unsigned(1)?;
        }
        Some(seal)
    }
}
