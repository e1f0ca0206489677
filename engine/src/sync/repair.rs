//! Asking for single records and seals, and relaying them to whoever seems to lack them.
//!
//! Any holder answers, and drops its answer when it overhears another's.

use super::ledger::STREAM_GAP;
use super::timing::Retry;
use super::window::Waiting;
use super::{Agreement, Blob, Join, Message, Need, Packer, Seal, Vote};
use crate::math::Draw;
use crate::model::{Record, StationId, Tick};

/// A node that is more seals behind than this reads the log instead.
pub(super) const NEAR: u32 = 2;
/// No station has this many unsealed records unless it has been cut off.
const LONG_BACKLOG: u32 = 12;

#[derive(Default)]
pub(super) struct Repair {
    /// The latest committed seals, oldest first, and whether another node lacks each.
    recent: heapless::Deque<(Seal, bool), { NEAR as usize + 2 }>,
    /// Each keeper's latest vote, and whether to pass it on should commits stop.
    votes: [Option<(Vote, bool)>; 3],
    /// For requests of the next seal.
    retry: Retry,
    /// Until when some node is known to be getting no answers.
    urgent_until: Tick,
    pub is_digest_wanted: bool,
}

impl Repair {
    pub fn head(&self) -> Option<&Seal> {
        self.recent.back().map(|(seal, _)| seal)
    }

    pub fn votes(&self) -> impl Iterator<Item = Vote> {
        self.votes.iter().flatten().map(|(vote, _)| *vote)
    }

    pub fn note_vote(&mut self, vote: Vote, is_direct: bool) {
        let slot = &mut self.votes[usize::from(vote.keeper % 3)];
        let order = |vote: &Vote| (vote.view, vote.number, vote.proposed);
        let known = slot.map(|(known, _)| order(&known));
        if known <= Some(order(&vote)) {
            // Hearing a known vote second-hand means that someone else has passed it on.
            *slot = Some((vote, is_direct || known < Some(order(&vote))));
        }
    }

    pub fn restart_timers(&mut self) {
        (self.retry, self.urgent_until) = (Retry::default(), Tick(0));
    }

    pub fn made_progress(&mut self) {
        self.retry = Retry::default();
    }
}

impl Agreement<'_> {
    /// Whether another node's answer stands in for this one's. The asker may be deaf to that
    /// node, so when answers are not getting through, a changing quarter of holders insist.
    pub(super) fn yields(&self) -> bool {
        let station = self.me.map_or(0, |me| me.0);
        let turn = Draw::keyed(
            self.ledger.origin,
            station.into(),
            0,
            self.now.0 / (2 * self.timing.cycle),
        );
        self.now >= self.repair.urgent_until || turn.below(4) > 0
    }

    /// Whether `station` is reading the log and has a long backlog, as after a partition. Sealing
    /// that backlog now would only add it to the log, to be sent back to those who have it.
    pub(super) fn is_catching_up(&self, station: StationId) -> bool {
        let window = &self.windows[station.index()];
        window
            .asked_for_log
            .is_some_and(|at| self.now.since(at) <= self.timing.overdue())
            && window
                .known
                .saturating_sub(self.ledger.stream(station).next)
                > LONG_BACKLOG
    }

    pub(super) fn hear_record(&mut self, number: u32, record: Record) {
        let (next, yields) = (self.ledger.stream(record.sender).next, self.yields());
        let window = &mut self.windows[record.sender.index()];
        window.hear(number, (record.stamp, record.action), next);
        if yields {
            window.unwant(number..number.saturating_add(1));
        }
    }

    pub(super) fn overhear_commit(&mut self, number: u32) {
        if self.yields() {
            for (seal, is_wanted) in &mut self.repair.recent {
                *is_wanted &= seal.number != number;
            }
        }
    }

    pub(super) fn hear_join(&mut self, sender: StationId, join: Join) {
        if join.nonce == 0 || join.nonce == self.ledger.stream(join.station).nonce {
            return;
        }
        let yields = self.yields();
        let waiting = &mut self.windows[join.station.index()].waiting;
        match waiting
            .as_mut()
            .filter(|waiting| waiting.nonce == join.nonce)
        {
            Some(known) if sender != join.station => known.relay &= !yields,
            Some(known) => {
                let waited = self.now.since(known.since);
                known.relay = waited > self.timing.overdue();
                if waited > 2 * self.timing.overdue() {
                    self.note_urgency();
                }
            }
            None => {
                let relay = sender != join.station;
                *waiting = Some(Waiting {
                    nonce: join.nonce,
                    since: self.now,
                    relay,
                });
            }
        }
    }

    fn note_urgency(&mut self) {
        self.repair.urgent_until = self.now + 2 * self.timing.cycle;
    }

    pub(super) fn hear_need(&mut self, sender: StationId, need: Need, is_urgent: bool) {
        if is_urgent {
            self.note_urgency();
        }
        match need {
            Need::Records(station, numbers) => {
                let window = &mut self.windows[station.index()];
                if numbers.start < window.known && window.get(numbers.start).is_none() {
                    window.retry.overheard(self.now, &self.timing);
                }
                window.want(numbers);
            }
            Need::Seal(number) => {
                self.chain.committed = self.chain.committed.max(number.saturating_sub(1));
                let head = self.ledger.number;
                // The latest seal tells the asker how far behind it is.
                for (seal, is_wanted) in &mut self.repair.recent {
                    *is_wanted |= seal.number == number || (seal.number == head && number < head);
                }
                self.repair.is_digest_wanted |= number <= head;
                if number == head + 1 {
                    self.repair.retry.overheard(self.now, &self.timing);
                } else if let Some(keeper) = self.keeper.as_mut().filter(|_| number < head) {
                    // A keeper that came from a checkpoint has no recent seal to answer with.
                    keeper.has_news |= self.repair.recent.is_empty();
                }
            }
            Need::Bytes(blob, range) => {
                if blob == Blob::Log {
                    self.windows[sender.index()].asked_for_log = Some(self.now);
                }
                self.hear_need_of_bytes(blob, range);
            }
            Need::Checkpoint => self.transfer.is_offer_wanted = true,
        }
    }

    /// After a commit, has the records sent again that it should have included. Their sender
    /// does so at once; other holders when two seals have left them out.
    pub(super) fn repeat_what_was_missed(&mut self, previous_tick: Tick, seal: Seal) {
        if self.repair.recent.is_full() {
            self.repair.recent.pop_front();
        }
        self.repair.recent.push_back((seal, false)).ok();
        for station in self.stations() {
            let next = self.ledger.stream(station).next;
            let until = if self.me == Some(station) {
                self.ledger.tick
            } else {
                previous_tick
            };
            let is_news =
                !self.is_behind() && !self.ledger.is_closed && !self.is_catching_up(station);
            let window = &mut self.windows[station.index()];
            if is_news {
                window.want(next..next + window.run(next, until));
                if window.run(next, previous_tick.back(self.timing.interval)) > 0 {
                    self.note_urgency();
                }
            }
        }
    }

    pub(super) fn send_needs(&mut self, packer: &mut Packer<'_, '_>) {
        self.ask_for_bytes(packer);
        if self.chain.committed <= self.ledger.number + NEAR && !self.ledger.is_closed {
            self.ask_for_seal(packer);
            for station in self.stations() {
                self.ask_for_records(packer, station);
            }
        }
    }

    fn ask_for_seal(&mut self, packer: &mut Packer<'_, '_>) {
        let next = self.chain.best(self.ledger.number + 1);
        let is_expected = match next {
            Some(next) if next.is_committed => false,
            Some(next) => self.now.since(next.since) > self.timing.cycle || self.is_behind(),
            None => self.is_overdue() || self.is_behind(),
        };
        // While nobody has it, one asker at a time is enough, and there is no hurry.
        let (is_behind, retry) = (self.is_behind(), &mut self.repair.retry);
        let need = Need::Seal(self.ledger.number + 1);
        let message = Message::Need {
            need,
            is_urgent: retry.is_urgent(),
        };
        if is_expected && retry.is_due(self.now) && packer.push(&message) {
            let cycles = if is_behind {
                1
            } else {
                1 + u32::from(retry.tries / 4).min(5)
            };
            retry.sent(self.now, &self.timing, cycles);
        }
    }

    fn ask_for_records(&mut self, packer: &mut Packer<'_, '_>, station: StationId) {
        let number = self.ledger.number + 1;
        let inherited = self
            .inherited()
            .and_then(|(_, hash)| self.chain.find(number, hash));
        let seals = self.chain.best(number).into_iter().chain(inherited);
        let count = seals
            .map(|next| next.seal.counts[station.index()])
            .max()
            .unwrap_or(0);
        let first = self.ledger.stream(station).next;
        let needed = first + u32::from(count);
        let reach = if self.is_catching_up(station) {
            first
        } else {
            first + STREAM_GAP
        };
        let window = &mut self.windows[station.index()];
        let end = window.known.min(reach).max(needed);
        let Some(first_hole) = window.hole(first..end) else {
            return;
        };
        let is_needed = first_hole.start < needed;
        let is_due = window.retry.is_due(self.now) || (is_needed && window.retry.tries > 4);
        if !is_due {
            return;
        }
        let is_urgent = is_needed && window.retry.is_urgent();
        let holes = core::iter::successors(Some(first_hole), |hole| window.hole(hole.end..end));
        let ask = |hole: &core::ops::Range<u32>| {
            packer.push(&Message::Need {
                need: Need::Records(station, hole.clone()),
                is_urgent,
            })
        };
        if holes.take(3).take_while(ask).count() > 0 {
            // A record may have died with its sender, so one that no seal needs is asked for ever less.
            let cycles = 1 << window.retry.tries.saturating_sub(4).min(5);
            window.retry.sent(self.now, &self.timing, cycles);
        }
    }

    pub(super) fn send_answers(&mut self, packer: &mut Packer<'_, '_>) {
        for (seal, is_wanted) in self
            .repair
            .recent
            .iter_mut()
            .filter(|(_, is_wanted)| *is_wanted)
        {
            *is_wanted = !packer.push(&Message::Commit(seal.clone()));
            self.repair.is_digest_wanted = true;
        }
        if self.is_overdue() {
            self.relay_between_keepers(packer);
        }
        // This node's own records come first, since it may be their only holder.
        let first = self.me.map_or(0, |me| me.0);
        let count = self.exercise.station_count;
        for station in (0..count).map(|i| StationId((first + i) % count)) {
            while let Some(number) = self.windows[station.index()].first_wanted()
                && self.send_records(packer, station, number..number + 1) > number
            {}
            if let Some(waiting) = self.windows[station.index()]
                .waiting
                .as_mut()
                .filter(|w| w.relay)
            {
                waiting.relay = !packer.push(&Message::Join(Join {
                    station,
                    nonce: waiting.nonce,
                }));
            }
        }
        if core::mem::take(&mut self.repair.is_digest_wanted)
            && packer.count > 0
            && let Some(digest) = self.certified_digest()
        {
            packer.push(&digest);
        }
    }

    /// Commits may have stopped because two keepers cannot hear each other.
    fn relay_between_keepers(&mut self, packer: &mut Packer<'_, '_>) {
        for candidate in self
            .chain
            .candidates
            .iter_mut()
            .filter(|c| c.relay && !c.is_committed)
        {
            if let Some(view) = candidate.view {
                candidate.relay = !packer.push(&Message::Proposal(view, candidate.seal.clone()));
            }
        }
        for (vote, relay) in self
            .repair
            .votes
            .iter_mut()
            .flatten()
            .filter(|(_, relay)| *relay)
        {
            *relay = !packer.push(&Message::Vote(*vote));
        }
    }
}
