//! The latest records of one station: the unsealed ones, and as many sealed ones as fit.

use core::ops::Range;

use super::glimpse::Glimpse;
use super::ledger::STREAM_GAP;
use super::sending::MAX_REPEATS;
use super::stragglers::Signs;
use super::timing::Retry;
use crate::model::{Action, Tick};

/// A whole backlog, and the last few sealed records for those who ask late.
const SIZE: u32 = STREAM_GAP + 16;

/// A request to join that no seal has echoed yet.
#[derive(Clone, Copy, Debug)]
pub struct Waiting {
    pub nonce: u32,
    /// When it was first heard.
    pub since: Tick,
    /// Whether to pass it on, because the leader seems not to hear it.
    pub relay: bool,
}

/// The first unsealed record that is known to exist and is not held.
#[derive(Clone, Copy, Debug)]
pub struct Hole {
    pub number: u32,
    /// Since when that has been so.
    pub since: Tick,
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
    /// Those of them that nobody has asked for since wishes were last aged.
    fading: u128,
    entries: [(Tick, Action); SIZE as usize],
    /// Every number below this is said to exist, as was last heard at `claimed`.
    pub known: u32,
    claimed: Tick,
    /// A record that its sender has said is waiting for room, so that asking for it is no use.
    pub unsent: Option<u32>,
    pub hole: Option<Hole>,
    /// For requests of the records that are missing.
    pub retry: Retry,
    pub waiting: Option<Waiting>,
    /// When the station last asked for the log.
    pub asked_for_log: Option<Tick>,
    pub signs: Signs,
    pub glimpse: Option<Glimpse>,
}

impl Window {
    pub const EMPTY: Self = Self {
        base: 0,
        held: 0,
        wanted: 0,
        fading: 0,
        entries: [(Tick(0), Action::Joined); SIZE as usize],
        known: 0,
        claimed: Tick(0),
        unsent: None,
        hole: None,
        retry: Retry::NOW,
        waiting: None,
        asked_for_log: None,
        signs: Signs::NONE,
        glimpse: None,
    };

    /// Becomes empty, without a second window on the stack or in flash.
    pub fn clear(&mut self) {
        (self.base, self.held, self.wanted, self.known) = (0, 0, 0, 0);
        self.unsent = None;
        self.restart_timers();
    }

    pub fn restart_timers(&mut self) {
        (self.claimed, self.hole, self.retry) = (Tick(0), None, Retry::NOW);
        (self.waiting, self.asked_for_log, self.glimpse) = (None, None, None);
        self.signs = Signs::NONE;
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

    /// Takes a peer's word that all numbers below `end` exist, if a backlog can reach so far.
    pub fn claim(&mut self, end: u32, next_unsealed: u32, now: Tick) {
        if end >= self.known && end.saturating_sub(next_unsealed) <= STREAM_GAP {
            (self.known, self.claimed) = (end, now);
        }
    }

    /// Stores a record.
    pub fn put(&mut self, number: u32, entry: (Tick, Action)) {
        let excess = number.saturating_sub(self.base).saturating_sub(SIZE - 1);
        self.held = self.held.checked_shr(excess).unwrap_or(0);
        self.wanted = self.wanted.checked_shr(excess).unwrap_or(0);
        self.fading = self.fading.checked_shr(excess).unwrap_or(0);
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

    /// Lets time pass: claims that nobody has repeated for `hint_life` lapse, and a new hole is dated.
    pub fn advance(&mut self, next_unsealed: u32, now: Tick, hint_life: u32) {
        let skipped = next_unsealed.checked_sub(self.base);
        let held = skipped.and_then(|bits| self.held.checked_shr(bits));
        let number = next_unsealed + held.unwrap_or(0).trailing_ones();
        if self.known > number && now.since(self.claimed) > hint_life {
            // A record far past the others may be a mistake, and would hide its sender's short frames.
            self.forget(number + MAX_REPEATS..u32::MAX);
            let past_held = self.base + (u128::BITS - self.held.leading_zeros());
            self.known = self.known.min(past_held).max(next_unsealed);
        }
        if number >= self.known && self.unsent != Some(number) {
            self.hole = None;
        } else if self.hole.is_none_or(|hole| hole.number != number) {
            self.hole = Some(Hole { number, since: now });
        }
    }

    /// How many records from `first` on are held with no gap, and stamped at or before `until`.
    pub fn run(&self, first: u32, until: Tick) -> u32 {
        let is_due = |number: &u32| self.get(*number).is_some_and(|(stamp, _)| stamp <= until);
        (first..u32::MAX).take_while(is_due).count() as u32
    }

    /// How many of `numbers` are not held.
    pub fn lacking(&self, numbers: Range<u32>) -> u32 {
        numbers.len() as u32 - (self.held & self.mask(numbers)).count_ones()
    }

    /// The first run of records in `numbers` that is not held.
    pub fn gap(&self, numbers: Range<u32>) -> Option<Range<u32>> {
        let start = numbers.clone().find(|&number| self.get(number).is_none())?;
        let end = (start..numbers.end).find(|&number| self.get(number).is_some());
        Some(start..end.unwrap_or(numbers.end))
    }

    pub fn want(&mut self, numbers: Range<u32>) {
        let mask = self.mask(numbers);
        self.wanted |= mask & self.held;
        self.fading &= !mask;
    }

    /// Drops what nobody has asked for since the call before. Its asker has most likely had it from
    /// a holder that this node did not hear, or from the log.
    pub fn age_wishes(&mut self) {
        self.wanted &= !self.fading;
        self.fading = self.wanted;
    }

    pub fn unwant(&mut self, numbers: Range<u32>) {
        self.wanted &= !self.mask(numbers);
    }

    pub fn first_wanted(&self) -> Option<u32> {
        (self.wanted != 0).then(|| self.base + self.wanted.trailing_zeros())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wish_lapses_unless_it_is_made_again() {
        let mut window = Window::EMPTY;
        (0..3).for_each(|number| window.put(number, (Tick(number), Action::Joined)));
        window.want(0..3);
        window.age_wishes();
        assert_eq!(window.first_wanted(), Some(0));
        window.want(2..3);
        window.age_wishes();
        assert_eq!(window.first_wanted(), Some(2));
        window.age_wishes();
        assert_eq!(window.first_wanted(), None);
    }
}
