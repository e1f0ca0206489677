//! Answers requests, and passes on what seems not to have got through.
//!
//! Any holder answers, and drops its answer when it overhears another's.

use super::parity::MAX_ROWS;
use super::{NEAR, Recent};
use crate::model::{StationId, Tick};
use crate::sync::keeper::leader_of;
use crate::sync::window::Waiting;
use crate::sync::{Agreement, Join, Message, Need, Packer, Seal, Turn, Urgency};

/// On a slow radio a seal is echoed this many times, at least this many ticks apart so that one
/// fade does not hide them all.
const SLOW_ECHOES: u8 = 3;
const ECHO_TICKS: u32 = 4;
/// A new request is answered in this many slots after it. A holder whose slot comes later, and who
/// has heard no answer, has most likely just missed it.
const ANSWER_SLOTS: u32 = 3;

impl Agreement<'_> {
    fn note_urgency(&mut self) {
        self.repair.urgent_until = self.now + 2 * self.timing.cycle;
    }

    pub(in crate::sync) fn hear_need(&mut self, turn: &Turn, need: Need, urgency: Urgency) {
        self.note_progress_of(turn.sender, &need);
        if urgency == Urgency::Urgent {
            self.note_urgency();
        }
        if urgency == Urgency::First {
            self.note_new_need();
        }
        let slots = ANSWER_SLOTS << u32::from(self.timing.is_slow);
        let slots = match need {
            Need::Parity { rows, .. } => slots + u32::from(rows) / 4 * self.solvers.len() as u32,
            _ => slots,
        };
        let answers = urgency > Urgency::First || turn.slots_to_own <= slots;
        match need {
            Need::Parity { seal, group, rows } => {
                self.hear_of_seal(seal.saturating_sub(1));
                self.overhear_need_of_parity(seal, group, rows);
                let place = (seal + NEAR)
                    .checked_sub(self.ledger.number + 1)
                    .filter(|_| answers);
                let wanted = &mut self.repair.groups[usize::from(group)].wanted;
                if let Some(wanted) = place.and_then(|it| wanted.get_mut(it as usize)) {
                    *wanted = rows.min(MAX_ROWS).max(*wanted);
                }
            }
            Need::Records(station, numbers) => {
                let window = &mut self.windows[station.index()];
                if numbers.start < window.known && window.get(numbers.start).is_none() {
                    window.retry.overheard(self.now, &self.timing);
                }
                if answers {
                    window.want(numbers);
                }
            }
            Need::Seal(number) => {
                self.hear_of_seal(number.saturating_sub(1));
                if number == self.ledger.number + 1 {
                    self.repair.seal_retry.overheard(self.now, &self.timing);
                } else if number <= self.ledger.number && answers {
                    self.want_seal(number);
                }
            }
            Need::Bytes(blob, range) => self.hear_need_of_bytes(turn, blob, range, urgency),
            Need::Checkpoint => self.serving.is_offer_wanted = true,
            Need::Proposed(number) => {
                let proposed = self.keeper.as_ref().and_then(|it| it.proposed.clone());
                if let Some((_, seal)) = proposed.filter(|(_, seal)| seal.number == number) {
                    for station in self.stations() {
                        let first = self.ledger.stream(station).next;
                        let count = u32::from(seal.counts[station.index()]);
                        self.windows[station.index()].want(first..first + count);
                    }
                }
            }
            Need::Reminder => self.remind(turn.sender),
        }
    }

    fn want_seal(&mut self, number: u32) {
        let head = self.ledger.number;
        // The latest seal tells the asker how far behind it is.
        for recent in &mut self.repair.recent {
            recent.is_wanted |= [number, head].contains(&recent.seal.number);
        }
        // The asker may be out of the keepers' reach, and so have no other digest to check its own by.
        self.repair.is_digest_wanted |= number.is_multiple_of(4) || self.ledger.is_closed;
        if let Some(keeper) = &mut self.keeper {
            // A keeper that came from a checkpoint has no recent seal to answer with.
            keeper.has_news |= self.repair.recent.is_empty();
        }
    }

    /// Has a keeper told what it last voted or proposed, and the latest seal.
    fn remind(&mut self, station: StationId) {
        let Some(keeper) = self.keeper_index(station) else {
            return;
        };
        if let Some(reminder) = &mut self.repair.votes.reminders[usize::from(keeper)] {
            reminder.is_wanted = true;
        }
        for candidate in &mut self.chain.candidates {
            candidate.is_wanted |= candidate.view.map(leader_of) == Some(keeper);
        }
        if let Some(head) = self.repair.recent.back_mut() {
            head.is_wanted = true;
        }
    }

    pub(in crate::sync) fn overhear_commit(&mut self, number: u32) {
        let yields = self.yields();
        for recent in (self.repair.recent.iter_mut()).filter(|it| it.seal.number == number) {
            recent.is_wanted &= !yields;
            recent.note_repeated(self.now);
        }
    }

    pub(in crate::sync) fn hear_join(&mut self, sender: StationId, join: Join) {
        if join.nonce == 0 || join.nonce == self.ledger.stream(join.station).nonce {
            return;
        }
        let (yields, is_relayed) = (self.yields(), sender != join.station);
        let waiting = &mut self.windows[join.station.index()].waiting;
        match waiting.as_mut().filter(|it| it.nonce == join.nonce) {
            Some(known) if is_relayed => known.relay &= !yields,
            Some(known) => {
                // While nothing is sealed at all, passing it on would only crowd out the cure.
                let passed_over = self.chain.progress.since(known.since);
                known.relay = passed_over > self.timing.interval;
                if passed_over > 2 * self.timing.overdue() {
                    self.note_urgency();
                }
            }
            None => {
                *waiting = Some(Waiting {
                    nonce: join.nonce,
                    since: self.now,
                    relay: is_relayed,
                });
            }
        }
    }

    /// Keeps a seal that has just been committed for those who lack it. `was_repeated` says that
    /// it has been on the air again since its proposal.
    pub(in crate::sync) fn keep_recent(&mut self, seal: Seal, was_repeated: bool) {
        if self.repair.recent.is_full() {
            self.repair.recent.pop_front();
        }
        let echoes = if self.timing.is_slow { SLOW_ECHOES } else { 1 };
        let recent = Recent {
            seal,
            is_wanted: false,
            echoes: (echoes - u8::from(was_repeated))
                * u8::from(self.is_lossy() && !self.is_behind()),
            heard: self.now,
        };
        self.repair.recent.push_back(recent).ok();
        for group in &mut self.repair.groups {
            group.wanted[0] = 0;
            group.wanted.rotate_left(1);
        }
    }

    /// After a commit, has the records sent again that it should have included. Their sender
    /// does so at once; other holders when two seals have left them out.
    pub(in crate::sync) fn repeat_what_was_missed(&mut self, previous_tick: Tick) {
        if self.is_behind() || self.ledger.is_closed {
            return;
        }
        for station in self.stations() {
            if self.is_catching_up(station) {
                continue;
            }
            let next = self.ledger.stream(station).next;
            let until = match self.me == Some(station) {
                true => self.ledger.tick,
                false => previous_tick,
            };
            let sent = self.sent_from(station, next);
            let window = &mut self.windows[station.index()];
            window.want(next..next + window.run(next, until).min(sent));
            if window.run(next, previous_tick.back(self.timing.interval)) > 0 {
                self.note_urgency();
            }
        }
    }

    /// Whether other nodes are waiting for something that this one has.
    pub(in crate::sync) fn has_answers(&self) -> bool {
        let repair = &self.repair;
        repair.recent.iter().any(|it| it.is_wanted)
            || repair.groups.iter().any(|it| it.wanted != [0; _])
            || self.windows.iter().any(|it| it.first_wanted().is_some())
            || self.serving.is_busy()
    }

    pub(in crate::sync) fn send_wanted_seals(&mut self, packer: &mut Packer<'_, '_>) {
        for recent in self.repair.recent.iter_mut().filter(|it| it.is_wanted) {
            if packer.push(&Message::Commit(recent.seal.clone())) {
                recent.is_wanted = false;
                recent.note_repeated(self.now);
            }
        }
    }

    pub(in crate::sync) fn send_answers(&mut self, packer: &mut Packer<'_, '_>, turn: &Turn) {
        self.send_wanted_seals(packer);
        // Records mend fewer nodes for their bits. Always ahead of parity they would crowd it out, and
        // ever more nodes would give up on it. But the parity of several groups can fill every frame, as can
        // a straggler's, and always behind that, a node that it has failed would starve.
        let may_starve = self.solvers.len() > 1 || self.now < self.repair.urgent_until;
        if !may_starve || self.draw(2).below(2) == 0 {
            self.send_wanted_parity(packer, turn);
        }
        // This node's own records come before others', since it may be their only holder.
        let count = self.exercise.station_count;
        for station in (0..count).map(|i| StationId((turn.sender.0 + i) % count)) {
            while let Some(number) = self.windows[station.index()].first_wanted()
                && self.send_record(packer, station, number)
            {}
        }
        self.send_wanted_parity(packer, turn);
    }

    /// Passes on what the keepers may not hear for themselves, and the certified digest.
    pub(in crate::sync) fn send_relays(&mut self, packer: &mut Packer<'_, '_>) {
        // Commits may have stopped because two keepers cannot hear each other.
        let is_overdue = self.is_overdue();
        for candidate in &mut self.chain.candidates {
            let is_due = candidate.relay && is_overdue && !candidate.is_committed;
            if let Some(view) = candidate.view.filter(|_| is_due || candidate.is_wanted)
                && packer.push(&Message::Proposal(view, candidate.seal.clone()))
            {
                (candidate.relay, candidate.is_wanted) = (false, false);
            }
        }
        let reminders = self.repair.votes.reminders.iter_mut().flatten();
        for reminder in reminders.filter(|it| it.is_wanted) {
            reminder.is_wanted = !packer.push(&Message::Vote(reminder.vote));
        }
        for heard in self.repair.votes.latest.iter_mut().flatten() {
            let is_fresh = self.now.since(heard.at) <= self.timing.hint_life();
            if heard.relay && is_overdue && is_fresh && packer.push(&Message::Vote(heard.vote)) {
                heard.relay = false;
            }
        }
        for (window, station) in self.windows.iter_mut().zip((0..).map(StationId)) {
            if let Some(waiting) = window.waiting.as_mut().filter(|it| it.relay) {
                let nonce = waiting.nonce;
                waiting.relay = !packer.push(&Message::Join(Join { station, nonce }));
            }
        }
        if self.repair.is_digest_wanted && packer.count > 0 {
            let digest = self.certified_digest();
            self.repair.is_digest_wanted = digest.is_some_and(|it| !packer.push(&it));
        }
    }

    /// Sends the latest seal again, for those who missed its proposal or its votes.
    pub(in crate::sync) fn send_echo(&mut self, packer: &mut Packer<'_, '_>, turn: &Turn) {
        let is_its_turn = self.timing.is_slow || self.has_parity_duty(turn, 0);
        let Some(head) = self.repair.recent.back_mut().filter(|it| it.echoes > 0) else {
            return;
        };
        let is_first = head.echoes == SLOW_ECHOES;
        let is_due = is_its_turn && self.now.since(head.heard) >= ECHO_TICKS;
        if is_due && packer.push(&Message::Commit(head.seal.clone())) {
            head.note_repeated(self.now);
            // Without a vote the leader would lose a cycle before its next proposal.
            let mut votes = self.repair.votes.iter();
            let vote =
                votes.find(|it| it.number == self.ledger.number && it.keeper != leader_of(it.view));
            if let Some(vote) = vote.filter(|_| is_first && self.timing.is_slow) {
                packer.push(&Message::Vote(vote));
            }
        }
    }
}
