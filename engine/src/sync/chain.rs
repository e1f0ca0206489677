//! Commits seals in order, once each is known to be committed and its records are here.

use super::batch;
use super::ledger::STREAM_GAP;
use super::{Agreement, Seal, Terms};
use crate::model::{Action, MAX_STATIONS, Record, StationId};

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

    /// The same, but not a record in this node's name that it has not issued: that is another
    /// computer's mistake, and must not move the crew's own vehicle unless it is sealed.
    pub fn record_to_present(&self, sender: StationId, number: u32) -> Option<Record> {
        let is_own = self.me == Some(sender) && self.open_stream().is_some();
        self.record(sender, number)
            .filter(|_| !is_own || self.has_issued(number))
    }

    /// The records of `sender` that have been heard, from this number on, whatever is missing between.
    pub fn heard_from(&self, sender: StationId, first: u32) -> impl Iterator<Item = Record> {
        let known = self.windows.get(sender.index()).map_or(0, |it| it.known);
        let first = first.max(known.saturating_sub(STREAM_GAP));
        (first..known).filter_map(move |number| self.record(sender, number))
    }

    /// Whether a commit should have come by now.
    pub(super) fn is_overdue(&self) -> bool {
        !self.ledger.is_closed
            && self.now.since(self.chain.progress) > self.timing.overdue() + self.extra_interval()
    }

    /// How much longer than usual the leader waits between seals just now.
    pub(super) fn extra_interval(&self) -> u32 {
        self.timing.lossy_extra * u32::from(self.is_lossy())
    }

    pub(super) fn stations(&self) -> impl Iterator<Item = StationId> + use<> {
        (0..self.exercise.station_count).map(StationId)
    }

    pub(super) fn commit_what_is_ready(&mut self) {
        self.solve();
        while self.commit_from_records() || self.commit_from_pieces() {}
        self.accept_proposal();
    }

    /// Every candidate is tried, so that a false one cannot hide the true one.
    fn commit_from_records(&mut self) -> bool {
        (0..self.chain.candidates.len()).any(|place| {
            let next = &self.chain.candidates[place];
            if !next.is_committed || next.seal.number != self.ledger.number + 1 {
                return false;
            }
            let (seal, was_repeated) = (next.seal.clone(), next.was_repeated);
            (self.assemble(&seal)).is_some_and(|length| self.commit(length, was_repeated))
        })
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
    /// The caller knows that it is committed, and whether it has been on the air more than once.
    pub(super) fn commit(&mut self, length: usize, was_repeated: bool) -> bool {
        let batch = &self.scratch[..length];
        let Some(seal) = self
            .ledger
            .check(batch)
            .filter(|_| self.has_room_for(length))
        else {
            return false;
        };
        self.log.append(batch);
        self.restore_displaced();
        // Lent out, so that the batch in it can be read while the rest changes.
        let scratch = core::mem::take(&mut self.scratch);
        for (number, record) in self.ledger.numbered(&scratch[..length]) {
            self.keep_sealed(number, record);
        }
        self.scratch = scratch;
        let previous = self.ledger.clone();
        self.ledger.advance(&seal, length);
        self.follow_ledger(&previous);
        self.keep_recent(seal, was_repeated);
        self.repeat_what_was_missed(previous.tick);
        true
    }

    fn keep_sealed(&mut self, number: u32, record: Record) {
        let (window, entry) = (
            &mut self.windows[record.sender.index()],
            (record.stamp, record.action),
        );
        let held = window.get(number);
        window.put(number, entry);
        if matches!(record.action, Action::Motion(_) | Action::Turret(_)) {
            window.glimpse.take_if(|it| it.stamp <= record.stamp);
        }
        if held.is_some_and(|held| held != entry) {
            self.execution.is_revised = true;
            self.forget_parity();
            if self.me == Some(record.sender) && self.has_issued(number) {
                self.note_usurped(number, held);
            }
        }
    }

    /// Brings everything that depends on the ledger, which was `previous`, into line with it.
    pub(super) fn follow_ledger(&mut self, previous: &super::Ledger) {
        for station in self.stations() {
            let (old, new) = (previous.stream(station), self.ledger.stream(station));
            let is_replaced = old.first != new.first;
            // Past two joins there is no telling how far the old stream got.
            let sealed = match new.first.checked_sub(STREAM_GAP) {
                _ if !is_replaced => new.next,
                Some(end) if (old.next..old.next + STREAM_GAP).contains(&end) => end,
                _ => old.next,
            };
            if self.me == Some(station) {
                self.update_stream(station, sealed);
            }
            let window = &mut self.windows[station.index()];
            window.known = window.known.max(new.next);
            if is_replaced {
                window.forget(sealed..new.first);
                (window.waiting, window.unsent) = (None, None);
            }
        }
        let number = self.ledger.number;
        self.chain
            .candidates
            .retain(|candidate| candidate.seal.number > number);
        self.chain.progress = self.now;
        if let Some(next) = self.chain.best(number + 1).map(|it| it.seal.clone()) {
            self.claim_records_of(&next);
        }
        self.repair.made_progress();
        self.keeper_saw_commit();
    }
}
