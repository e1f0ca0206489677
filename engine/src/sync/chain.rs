//! Commits seals in order, once each is known to be committed and its records are here.

use super::batch;
use super::{Agreement, Seal, Terms};
use crate::model::{MAX_STATIONS, Record, StationId, Tick};

/// A seal heard of that is not yet in the ledger.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub seal: Seal,
    /// The highest view that proposed it, if a proposal was heard.
    pub view: Option<u32>,
    pub is_committed: bool,
    /// When it was first heard.
    pub since: Tick,
    /// Whether to pass the proposal on, should commits stop.
    pub relay: bool,
}

#[derive(Default)]
pub(super) struct Chain {
    /// The highest seal known to be committed, here or elsewhere.
    pub committed: u32,
    pub candidates: heapless::Vec<Candidate, 6>,
    /// When this node last added a seal to its ledger.
    pub progress: Tick,
}

impl Chain {
    pub fn restart_timers(&mut self, now: Tick) {
        self.progress = self.progress.min(now);
        self.candidates
            .iter_mut()
            .for_each(|candidate| candidate.since = candidate.since.min(now));
    }

    /// The entry for `seal`, made if need be. When full, the one furthest from use gives way.
    pub fn note(&mut self, seal: Seal, now: Tick) -> Option<&mut Candidate> {
        let place = self.candidates.iter().position(|known| known.seal == seal);
        if place.is_none() {
            if self.candidates.is_full() {
                let worth = |c: &Candidate| (u32::MAX - c.seal.number, c.is_committed, c.since);
                let least =
                    (0..self.candidates.len()).min_by_key(|&i| worth(&self.candidates[i]))?;
                self.candidates.remove(least);
            }
            let new = Candidate {
                seal,
                view: None,
                is_committed: false,
                since: now,
                relay: false,
            };
            self.candidates.push(new).ok();
        }
        let place = place.unwrap_or(self.candidates.len() - 1);
        self.candidates.get_mut(place)
    }

    pub fn find(&self, number: u32, hash: u32) -> Option<&Candidate> {
        self.candidates
            .iter()
            .find(|c| (c.seal.number, c.seal.hash) == (number, hash))
    }

    /// The likeliest seal `number`: the committed one, else the latest view's.
    pub fn best(&self, number: u32) -> Option<&Candidate> {
        let candidates = self.candidates.iter().filter(|c| c.seal.number == number);
        candidates.max_by_key(|c| (c.is_committed, c.view))
    }

    pub fn mark_committed(&mut self, number: u32, hash: u32) {
        self.committed = self.committed.max(number);
        for candidate in &mut self.candidates {
            candidate.is_committed |=
                (candidate.seal.number, candidate.seal.hash) == (number, hash);
        }
    }
}

impl Agreement<'_> {
    /// `sender`'s record with this number, if it is among the latest and has been heard.
    pub fn record(&self, sender: StationId, number: u32) -> Option<Record> {
        let (stamp, action) = self.windows.get(sender.index())?.get(number)?;
        Some(Record {
            sender,
            stamp,
            action,
        })
    }

    /// The records of `sender` that have been heard, from this number on, whatever is missing between.
    pub fn heard_from(&self, sender: StationId, first: u32) -> impl Iterator<Item = Record> {
        let known = self.windows.get(sender.index()).map_or(0, |it| it.known);
        let first = first.max(known.saturating_sub(super::ledger::STREAM_GAP));
        (first..known).filter_map(move |number| self.record(sender, number))
    }

    /// Whether other nodes are known to have seals that this one lacks.
    pub fn is_behind(&self) -> bool {
        self.chain.committed > self.ledger.number
    }

    /// Whether a commit should have come by now.
    pub(super) fn is_overdue(&self) -> bool {
        !self.ledger.is_closed && self.now.since(self.chain.progress) > self.timing.overdue()
    }

    pub(super) fn stations(&self) -> impl Iterator<Item = StationId> + use<> {
        (0..self.exercise.station_count).map(StationId)
    }

    pub(super) fn hear_commit(&mut self, seal: Seal) {
        let (number, hash) = (seal.number, seal.hash);
        if number > self.ledger.number {
            self.chain.note(seal, self.now);
        }
        self.chain.mark_committed(number, hash);
        self.overhear_commit(number);
    }

    pub(super) fn commit_what_is_ready(&mut self) {
        while self.commit_from_records() || self.commit_from_pieces() {}
        self.accept_proposal();
    }

    fn commit_from_records(&mut self) -> bool {
        let next = self
            .chain
            .best(self.ledger.number + 1)
            .filter(|c| c.is_committed);
        let Some(seal) = next.map(|candidate| candidate.seal.clone()) else {
            return false;
        };
        self.assemble(&seal)
            .is_some_and(|length| self.commit(length))
    }

    /// Writes the batch of `seal` to the scratch buffer, if its records are here and match its hash.
    pub(super) fn assemble(&mut self, seal: &Seal) -> Option<usize> {
        let length = self.write_batch(&seal.terms, &seal.counts)?;
        (self.ledger.check(&self.scratch[..length]).as_ref() == Some(seal)).then_some(length)
    }

    /// Writes the next batch to the scratch buffer, if the records are here and it is not too long.
    pub(super) fn write_batch(
        &mut self,
        terms: &Terms,
        counts: &[u8; MAX_STATIONS],
    ) -> Option<usize> {
        let (ledger, windows) = (&self.ledger, &*self.windows);
        let end = ledger.tick + terms.span.into();
        let mut left = [const { 0..0 }; MAX_STATIONS];
        for station in self.stations() {
            let (first, count) = (
                ledger.stream(station).next,
                u32::from(counts[station.index()]),
            );
            if windows[station.index()].run(first, end) < count {
                return None;
            }
            left[station.index()] = first..first + count;
        }
        // A record applies at its stamp, or at the seal's first tick if it missed its own seal.
        let mut tick = ledger.tick + 1;
        let entries = core::iter::from_fn(|| {
            let heads =
                windows
                    .iter()
                    .zip(&left)
                    .zip(0..)
                    .filter_map(|((window, left), sender)| {
                        let (stamp, action) = window.get(left.clone().next()?)?;
                        Some((
                            stamp.max(tick),
                            Record {
                                sender: StationId(sender),
                                stamp,
                                action,
                            },
                        ))
                    });
            let first = heads.min_by_key(|(tick, record)| (*tick, record.sender))?;
            left[first.1.sender.index()].start += 1;
            tick = first.0;
            Some(first)
        });
        let stations = self.exercise.station_count;
        let buffer = &mut self.scratch[..batch::max_bytes(stations)];
        batch::write(buffer, (ledger.tick, ledger.hash), terms, stations, entries)
    }

    /// Whether the log can take `length` more bytes without losing what is yet to be read.
    pub(super) fn has_room_for(&self, length: usize) -> bool {
        let unread = self.ledger.offset - self.execution.offset.min(self.journal.offset);
        unread + length as u32 <= self.log.capacity()
    }

    /// Adds the batch in the scratch buffer to the ledger and the log, if it is the next.
    /// The caller knows that it is committed.
    pub(super) fn commit(&mut self, length: usize) -> bool {
        let batch = &self.scratch[..length];
        let Some(seal) = self
            .ledger
            .check(batch)
            .filter(|_| self.has_room_for(length))
        else {
            return false;
        };
        for (number, record) in self.ledger.numbered(batch) {
            self.windows[record.sender.index()].put(number, (record.stamp, record.action));
        }
        self.log.append(batch);
        let previous = self.ledger.clone();
        self.ledger.advance(&seal, length);
        self.follow_ledger(&previous, &seal.counts);
        self.repeat_what_was_missed(previous.tick, seal);
        true
    }

    /// Brings everything that depends on the ledger into line with it. It was `previous`, and
    /// the streams that were open then are known to have had `counts` more records sealed.
    pub(super) fn follow_ledger(&mut self, previous: &super::Ledger, counts: &[u8; MAX_STATIONS]) {
        for station in self.stations() {
            let (old, new) = (previous.stream(station), self.ledger.stream(station));
            let is_replaced = old.first != new.first;
            let sealed = if is_replaced {
                old.next + u32::from(counts[station.index()])
            } else {
                new.next
            };
            if self.me == Some(station) {
                self.update_stream(station, sealed);
            }
            let window = &mut self.windows[station.index()];
            window.known = window.known.max(new.next);
            if is_replaced {
                window.forget(sealed..new.first);
                window.waiting = None;
            }
        }
        let number = self.ledger.number;
        self.chain.committed = self.chain.committed.max(number);
        self.chain
            .candidates
            .retain(|candidate| candidate.seal.number > number);
        self.chain.progress = self.now;
        self.repair.made_progress();
        self.keeper_saw_commit();
    }
}
