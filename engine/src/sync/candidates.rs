//! What a node has heard of seals that it does not hold yet. All of it is a hint, and lapses.

use super::repair::NEAR;
use super::{Agreement, Notice, Seal};
use crate::model::Tick;

/// A seal heard of that is not yet in the ledger.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub seal: Seal,
    /// The highest view that proposed it, if a proposal was heard.
    pub view: Option<u32>,
    pub is_committed: bool,
    /// Whether a commit has brought it, and not only a proposal.
    pub was_repeated: bool,
    /// When it was first heard, and last.
    pub since: Tick,
    heard: Tick,
    /// Whether to pass the proposal on, should commits stop.
    pub relay: bool,
    /// Whether its proposer has asked to be reminded of it.
    pub is_wanted: bool,
}

#[derive(Default)]
pub(super) struct Chain {
    /// The highest seal that a peer has said is committed, and when. It may be a mistake.
    rumour: (u32, Tick),
    /// Since when that has been more than this node holds.
    pub behind_since: Tick,
    /// The seal at which a peer was last found to have another history.
    fork: Option<u32>,
    pub candidates: heapless::Vec<Candidate, { NEAR as usize + 2 }>,
    /// When this node last added a seal to its ledger.
    pub progress: Tick,
}

impl Chain {
    pub fn restart_timers(&mut self, now: Tick) {
        self.progress = self.progress.min(now);
        (self.rumour.1, self.behind_since) = (self.rumour.1.min(now), self.behind_since.min(now));
        for candidate in &mut self.candidates {
            (candidate.since, candidate.heard) = (candidate.since.min(now), now);
        }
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
                was_repeated: false,
                since: now,
                heard: now,
                relay: false,
                is_wanted: false,
            };
            self.candidates.push(new).ok();
        }
        let place = place.unwrap_or(self.candidates.len() - 1);
        let candidate = self.candidates.get_mut(place)?;
        candidate.heard = now;
        Some(candidate)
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
}

impl Agreement<'_> {
    /// Whether other nodes are known to have seals that this one lacks.
    pub fn is_behind(&self) -> bool {
        self.newest_seal() > self.ledger.number
    }

    /// The highest seal that is committed here, or has lately been said to be elsewhere.
    pub(super) fn newest_seal(&self) -> u32 {
        self.chain.rumour.0.max(self.ledger.number)
    }

    /// A peer has said that seal `number` is committed.
    pub(super) fn hear_of_seal(&mut self, number: u32) {
        if !self.is_behind() {
            self.chain.behind_since = self.now;
        }
        if number >= self.chain.rumour.0 {
            self.chain.rumour = (number, self.now);
        }
    }

    /// A peer has said that this seal is committed, and named its hash.
    pub(super) fn mark_committed(&mut self, number: u32, hash: u32) {
        self.hear_of_seal(number);
        for candidate in &mut self.chain.candidates {
            candidate.is_committed |=
                (candidate.seal.number, candidate.seal.hash) == (number, hash);
        }
        let is_fork = self.repair.hash_of(number).is_some_and(|own| own != hash);
        if is_fork && self.chain.fork.replace(number).is_none() {
            self.tell(Notice::Fork(number));
        }
    }

    /// Lets go of what peers have said about seals and have not said again.
    pub(super) fn forget_old_seal_hints(&mut self) {
        let (now, life) = (self.now, self.timing.hint_life());
        if now.since(self.chain.rumour.1) > life {
            self.chain.rumour.0 = 0;
        }
        let own = self.keeper.as_ref().and_then(|it| it.proposed.as_ref());
        (self.chain.candidates).retain(|it| {
            now.since(it.heard) <= 2 * life || own.is_some_and(|(_, seal)| *seal == it.seal)
        });
    }

    /// The next seal tells of records that this node may not have heard of.
    pub(super) fn claim_records_of(&mut self, seal: &Seal) {
        for station in self
            .stations()
            .filter(|_| seal.number == self.ledger.number + 1)
        {
            let next = self.ledger.stream(station).next;
            let end = next + u32::from(seal.counts[station.index()]);
            self.windows[station.index()].claim(end, next, self.now);
        }
    }

    pub(super) fn hear_commit(&mut self, seal: Seal) {
        self.claim_records_of(&seal);
        let (number, hash) = (seal.number, seal.hash);
        if number > self.ledger.number
            && let Some(candidate) = self.chain.note(seal, self.now)
        {
            candidate.was_repeated = true;
        }
        self.mark_committed(number, hash);
        self.overhear_commit(number);
    }
}
