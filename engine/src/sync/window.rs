//! The latest records of one station: the unsealed ones, and as many sealed ones as fit.

use core::ops::Range;

use super::ledger::STREAM_GAP;
use super::timing::Retry;
use crate::model::{Action, Tick};

const SIZE: u32 = u128::BITS;

/// A request to join that no seal has echoed yet.
#[derive(Clone, Copy, Debug)]
pub struct Waiting {
    pub nonce: u32,
    /// When it was first heard.
    pub since: Tick,
    /// Whether to pass it on, because the leader seems not to hear it.
    pub relay: bool,
}

// Targets differ in how they align `u128`, and `spm check` counts on one size for all.
#[derive(Clone, Debug)]
#[repr(align(16))]
pub struct Window {
    /// The number that bit 0 of the masks stands for.
    base: u32,
    held: u128,
    /// Held records that another node seems to lack.
    wanted: u128,
    entries: [(Tick, Action); SIZE as usize],
    /// Every number below this is known to exist.
    pub known: u32,
    /// For requests of the records that are missing.
    pub retry: Retry,
    pub waiting: Option<Waiting>,
    /// When the station last asked for the log.
    pub asked_for_log: Option<Tick>,
}

impl Window {
    pub fn new() -> Self {
        Self {
            base: 0,
            held: 0,
            wanted: 0,
            entries: [(Tick(0), Action::Joined); SIZE as usize],
            known: 0,
            retry: Retry::default(),
            waiting: None,
            asked_for_log: None,
        }
    }

    fn mask(&self, numbers: Range<u32>) -> u128 {
        let below = |number: u32| {
            let bits = number.saturating_sub(self.base);
            1u128.checked_shl(bits).map_or(u128::MAX, |bit| bit - 1)
        };
        below(numbers.end) & !below(numbers.start)
    }

    pub fn get(&self, number: u32) -> Option<(Tick, Action)> {
        let bit = number.checked_sub(self.base)?;
        (self.held.checked_shr(bit)? & 1 == 1).then(|| self.entries[(number % SIZE) as usize])
    }

    /// Stores a record, unless it is sealed or further past `next_unsealed` than a backlog can be.
    pub fn hear(&mut self, number: u32, entry: (Tick, Action), next_unsealed: u32) {
        self.known = self.known.max(number.saturating_add(1));
        let is_in_reach = number
            .checked_sub(next_unsealed)
            .is_some_and(|n| n < STREAM_GAP);
        if is_in_reach && self.get(number).is_none() {
            self.put(number, entry);
            self.retry.tries = 0;
        }
    }

    /// Stores a record that is known to be right.
    pub fn put(&mut self, number: u32, entry: (Tick, Action)) {
        let excess = number.saturating_sub(self.base).saturating_sub(SIZE - 1);
        self.held = self.held.checked_shr(excess).unwrap_or(0);
        self.wanted = self.wanted.checked_shr(excess).unwrap_or(0);
        self.base += excess;
        if let Some(bit) = number.checked_sub(self.base) {
            self.held |= 1 << bit;
            self.entries[(number % SIZE) as usize] = entry;
            self.known = self.known.max(number.saturating_add(1));
        }
    }

    /// Drops the records that a closed stream left unsealed.
    pub fn forget(&mut self, numbers: Range<u32>) {
        self.held &= !self.mask(numbers);
        self.wanted &= self.held;
    }

    /// How many records from `first` on are held with no gap, and stamped at or before `until`.
    pub fn run(&self, first: u32, until: Tick) -> u32 {
        let is_due = |number: &u32| self.get(*number).is_some_and(|(stamp, _)| stamp <= until);
        (first..u32::MAX).take_while(is_due).count() as u32
    }

    /// The first run of records in `numbers` that is not held.
    pub fn hole(&self, numbers: Range<u32>) -> Option<Range<u32>> {
        let start = numbers.clone().find(|&number| self.get(number).is_none())?;
        let end = (start..numbers.end).find(|&number| self.get(number).is_some());
        Some(start..end.unwrap_or(numbers.end))
    }

    pub fn want(&mut self, numbers: Range<u32>) {
        self.wanted |= self.mask(numbers) & self.held;
    }

    pub fn unwant(&mut self, numbers: Range<u32>) {
        self.wanted &= !self.mask(numbers);
    }

    pub fn first_wanted(&self) -> Option<u32> {
        (self.wanted != 0).then(|| self.base + self.wanted.trailing_zeros())
    }
}
