//! A seal as it goes over the radio: which records, but not the records.

use super::ledger::STREAM_GAP;
use crate::model::{BitReader, BitWriter, MAX_STATIONS, StationId};

/// The most joins in one seal.
pub const MAX_JOINS: usize = 4;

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
    pub span: u16,
    /// Whether it ends the run.
    pub is_last: bool,
    /// The streams that it closes and opens.
    pub joins: heapless::Vec<Join, MAX_JOINS>,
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
        write_counts(out, &self.counts[..station_count.into()]);
    }

    pub(super) fn read(bits: &mut BitReader<'_>, number: u32, station_count: u8) -> Option<Self> {
        let mut seal = Self {
            number,
            hash: bits.bits(32)?,
            terms: Terms::read(bits, station_count)?,
            counts: [0; MAX_STATIONS],
        };
        read_counts(bits, &mut seal.counts[..station_count.into()])?;
        Some(seal)
    }

    /// How far it moves `station`'s first unsealed number on.
    pub(super) fn numbers_taken(&self, station: StationId) -> u32 {
        let joins = self.terms.joins.iter().filter(|it| it.station == station);
        u32::from(self.counts[station.index()]) + STREAM_GAP * joins.count() as u32
    }
}

/// Writes counts of records in whichever order of code is the shortest for them.
pub(super) fn write_counts(out: &mut BitWriter<'_>, counts: &[u8]) {
    let bits = |order: &u32| -> u32 {
        let each = |&count: &u8| 2 * (u32::from(count) + (1 << order)).ilog2() + 1 - order;
        counts.iter().map(each).sum()
    };
    let order = (0..4).min_by_key(bits).unwrap_or(0);
    out.bits(order, 2);
    counts.iter().for_each(|&count| out.unsigned(count, order));
}

pub(super) fn read_counts(bits: &mut BitReader<'_>, counts: &mut [u8]) -> Option<()> {
    let order = bits.bits(2)?;
    for count in counts {
        *count = bits.unsigned(order)?;
    }
    Some(())
}
