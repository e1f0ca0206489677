//! What a node stores so as to carry on after a restart, and the carrying on.

use super::formats::StateForm;
use super::keeper::MAX_VIEW;
use super::{Agreement, Codec, Ledger, Stored, batch, checkpoint};
use crate::model::Start;

/// The most bytes of a state entry, not counting a proposal's batch.
pub(super) const MAX_STATE_BYTES: usize = 88;
/// No clock that its peers would listen to is this many seconds out.
const WRONG_DATE_S: u32 = 600;

#[derive(Default)]
pub(super) struct Journal {
    /// The GPS second since which the store has missed nothing.
    pub since: Option<u32>,
    is_state_new: bool,
    is_state_in_flight: bool,
    pub is_checkpoint_new: bool,
    /// How far the log has been read, and the seal that ends there.
    pub offset: u32,
    read_number: u32,
    /// The highest seal handed out.
    number: u32,
    /// The highest that is safe.
    pub durable_number: u32,
    /// The latest run that this node gave up for an earlier one, and so has forgotten its part in.
    pub abandoned: u32,
}

impl Journal {
    pub fn enter(&mut self) {
        *self = Self {
            since: self.since,
            abandoned: self.abandoned,
            ..Self::default()
        };
    }

    pub fn state_changed(&mut self) {
        self.is_state_new = true;
    }

    pub fn is_state_durable(&self) -> bool {
        !self.is_state_new && !self.is_state_in_flight
    }

    /// Takes everything up to `ledger` as stored.
    pub fn skip_to(&mut self, ledger: &Ledger) {
        (self.offset, self.read_number, self.number) =
            (ledger.offset, ledger.number, ledger.number);
    }
}

impl Agreement<'_> {
    /// Tells the node the GPS second at which it was switched on, from which on its store is complete.
    pub fn date_store(&mut self, gps_second: u32) {
        // A date far ahead came from a wrong clock, and would spoil every run until then.
        let is_wrong = |since: u32| since > gps_second.saturating_add(WRONG_DATE_S);
        if self.journal.since.is_none_or(is_wrong) {
            self.journal.since = Some(gps_second);
            self.journal.state_changed();
        }
    }

    /// The next entry to store. History comes first, since a state may rest on it.
    pub fn poll_persist(&mut self) -> Option<Stored<'_>> {
        if core::mem::take(&mut self.journal.is_checkpoint_new) && self.checkpoint.held().is_some()
        {
            return self
                .checkpoint
                .held()
                .map(|(offer, bytes)| Stored::Checkpoint(offer.number, bytes));
        }
        if let Some(length) = self.next_committed().or_else(|| self.next_accepted()) {
            self.journal.number += 1;
            return Some(Stored::Seal(self.journal.number, &self.scratch[..length]));
        }
        if !self.journal.is_state_new {
            return None;
        }
        let length = self.write_state()?;
        (self.journal.is_state_new, self.journal.is_state_in_flight) = (false, true);
        Some(Stored::State(&self.scratch[..length]))
    }

    fn next_committed(&mut self) -> Option<usize> {
        loop {
            let length = self
                .log
                .batch(self.journal.offset..self.ledger.offset, self.scratch)?
                .len();
            self.journal.offset += length as u32;
            self.journal.read_number += 1;
            // One that this keeper accepted was stored before it reached the log.
            if self.journal.read_number > self.journal.number {
                return Some(length);
            }
        }
    }

    fn next_accepted(&mut self) -> Option<usize> {
        let seal = self.keeper.as_ref()?.accepting.clone()?;
        (seal.number > self.journal.number).then(|| self.assemble(&seal))?
    }

    fn write_state(&mut self) -> Option<usize> {
        let proposed = self
            .keeper
            .as_ref()
            .and_then(|keeper| keeper.proposed.clone());
        let batch_bytes = match &proposed {
            Some((_, seal)) => self.assemble(seal)?,
            None => {
                self.scratch[..2].fill(0);
                2
            }
        };
        let state = StateForm {
            fingerprint: self.fingerprint,
            since: self.journal.since,
            start: self.start.map(Into::into),
            number: self.journal.number,
            is_borrowed: self.execution.is_borrowed,
            is_admitted: !self.awaits_readmission(),
            view: self.keeper.as_ref().map_or(0, |keeper| keeper.view),
            proposed: proposed.map(|(view, seal)| (view, seal.number)),
        };
        let state = (state, self.journal.abandoned);
        let written = postcard::to_slice(&state, &mut self.scratch[batch_bytes..]).ok()?;
        Some(batch_bytes + written.len())
    }

    /// Every entry handed out so far is now safe against loss of power.
    pub fn handle_persisted(&mut self) {
        self.journal.is_state_in_flight = false;
        if !self.journal.is_checkpoint_new {
            self.journal.durable_number = self.journal.number;
        }
        let accepting = self
            .keeper
            .as_ref()
            .and_then(|keeper| keeper.accepting.clone());
        if let Some(seal) = accepting.filter(|seal| seal.number <= self.journal.number) {
            let (number, hash) = (seal.number, seal.hash);
            self.chain.note(seal, self.now);
            self.mark_committed(number, hash);
            self.commit_what_is_ready();
        }
    }

    /// Carries on from a store's entries. Those of another image or an earlier run are ignored.
    pub fn restore<'s>(
        &mut self,
        entries: impl Iterator<Item = Stored<'s>> + Clone,
        codec: &mut Codec<'_>,
    ) {
        let last_state = entries.clone().filter_map(|entry| match entry {
            Stored::State(bytes) => Some(bytes),
            _ => None,
        });
        let Some((proposal, state, abandoned)) = last_state.last().and_then(read_state) else {
            return;
        };
        if state.fingerprint != self.fingerprint {
            return;
        }
        (self.journal.since, self.journal.abandoned) = (state.since, abandoned);
        let Some(start) = state
            .start
            .map(Start::from)
            .filter(|start| start.is_valid(self.exercise.station_count))
        else {
            return;
        };
        self.enter(start, false);
        self.execution.is_borrowed = state.is_borrowed;
        let last = self.restore_history(entries, codec).max(state.number);
        let is_whole = last <= self.ledger.number && self.restore_proposal(&state, proposal);
        // A hole must not be forgotten when the seals that are fetched again fill it.
        self.journal.is_state_new = !is_whole;
        if let Some(keeper) = &mut self.keeper {
            keeper.view = state.view.min(MAX_VIEW);
            keeper.is_admitted = state.is_admitted;
        }
        self.journal.durable_number = self.ledger.number;
        self.begin_probation();
        if !is_whole {
            // A keeper with a hole in its store may have forgotten a vote.
            self.note_store_cut_short();
        }
    }

    /// Loads the latest checkpoint and the seals after it, and gives the highest number that was
    /// stored after the last state. Entries before that may be of an earlier run.
    fn restore_history<'s>(
        &mut self,
        entries: impl Iterator<Item = Stored<'s>> + Clone,
        codec: &mut Codec<'_>,
    ) -> u32 {
        let checkpoints = entries.clone().filter_map(|entry| match entry {
            Stored::Checkpoint(_, bytes) => checkpoint::open(bytes, &self.ledger).map(|_| bytes),
            _ => None,
        });
        if let Some(ledger) = checkpoints
            .last()
            .and_then(|bytes| self.checkpoint.load(bytes, &self.ledger, codec))
        {
            self.adopt_checkpoint(ledger);
            self.restore_earlier_log(entries.clone());
        }
        let mut last = 0;
        for entry in entries {
            match entry {
                Stored::Seal(number, batch) => {
                    last = last.max(number);
                    if number == self.ledger.number + 1
                        && batch.len() <= batch::max_bytes(self.exercise.station_count)
                    {
                        self.scratch[..batch.len()].copy_from_slice(batch);
                        self.commit(batch.len(), true);
                        self.journal.skip_to(&self.ledger);
                    }
                }
                Stored::Checkpoint(number, _) => last = last.max(number),
                Stored::State(_) => last = 0,
            }
        }
        self.journal.is_checkpoint_new = false;
        last
    }

    /// Puts the unbroken chain of seals that leads up to the checkpoint back into the log.
    fn restore_earlier_log<'s>(&mut self, entries: impl Iterator<Item = Stored<'s>> + Clone) {
        let most_bytes = batch::max_bytes(self.exercise.station_count);
        let (last, hash) = (self.ledger.number, self.ledger.hash);
        let batches = entries.filter_map(move |entry| match entry {
            Stored::Seal(number, bytes) if number <= last && bytes.len() <= most_bytes => {
                Some((batch::claimed_hash(bytes)?, bytes))
            }
            _ => None,
        });
        // Where the chain starts among the batches, its bytes, and the hash that it has got to.
        let (mut first, mut bytes, mut head) = (0, 0u32, None);
        for (place, (claimed, batch)) in batches.clone().enumerate() {
            if batch::chain_hash(head.unwrap_or(self.ledger.origin), batch) == claimed {
                bytes = bytes.saturating_add(batch.len() as u32);
            } else {
                // Nothing vouches for this one, but it vouches for the next.
                (first, bytes) = (place + 1, 0);
            }
            head = Some(claimed);
        }
        if let Some(start) = self
            .ledger
            .offset
            .checked_sub(bytes)
            .filter(|_| head == Some(hash))
        {
            self.log.restart_at(start);
            batches
                .skip(first)
                .for_each(|(_, batch)| self.log.append(batch));
        }
    }

    /// Takes up the stored proposal if it is still open, and says whether all is accounted for.
    fn restore_proposal(&mut self, state: &StateForm, batch: &[u8]) -> bool {
        let Some((view, _)) = state
            .proposed
            .filter(|&(_, number)| number > self.ledger.number)
        else {
            return true;
        };
        let (Some(seal), Some(keeper)) = (self.ledger.check(batch), &mut self.keeper) else {
            return false;
        };
        for (number, record) in self.ledger.numbered(batch) {
            self.windows[record.sender.index()].put(number, (record.stamp, record.action));
        }
        self.chain.note(seal.clone(), self.now);
        keeper.proposed = Some((view, seal));
        true
    }
}

/// A state entry is a proposal's batch, or an empty one, then the state, and then the run that was
/// last abandoned, which release 0.1.0 did not write.
fn read_state(bytes: &[u8]) -> Option<(&[u8], StateForm, u32)> {
    let (batch, rest) = bytes.split_at_checked(batch::length(*bytes.first_chunk()?).max(2))?;
    let (state, rest) = postcard::take_from_bytes(rest).ok()?;
    Some((batch, state, postcard::from_bytes(rest).unwrap_or(0)))
}
