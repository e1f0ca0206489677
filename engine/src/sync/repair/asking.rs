//! Says what this node lacks.
//!
//! Parity is asked for first, since one answer serves every asker. Single records are asked for by
//! the keepers, who are few and hold everyone up, and by a node to which parity has not brought a seal.

use core::ops::Range;

use super::parity::MAX_ROWS;
use crate::model::StationId;
use crate::sync::message::{group_count, group_members};
use crate::sync::{Agreement, Message, Need, Packer, Seal, Urgency};

/// So many records of one station are asked for by their numbers.
const RUN_RECORDS: u32 = 3;
/// A node that lacks more of one seal than this, for each group, reads the log instead. It is a
/// little less than a solver holds. The log serves only those who ask, so it comes last.
const MOST_SOLVED: u32 = 40;
/// Requests have a third of a frame, but always room for one. Pressing ones may have it all.
const LEAST_BITS: usize = 48;

impl Agreement<'_> {
    pub(in crate::sync) fn send_needs(&mut self, packer: &mut Packer<'_, '_>) {
        self.ask_for_reminder(packer);
        self.ask_for_bytes(packer);
        if self.is_far_from_level() || self.ledger.is_closed {
            return;
        }
        // A node can name no more holes in a cycle than fit its frame. All wait for a keeper that has
        // a proposal, and one that is slipping would soon need the log, which costs far more.
        let bits = match self.proposal_in_hand().is_some() || self.is_slipping() {
            true => packer.room(),
            false => LEAST_BITS.max(packer.room() / 3),
        };
        packer.within(bits, |packer| {
            self.ask_for_seal(packer);
            self.ask_for_proposed(packer);
            for group in 0..group_count(self.exercise.station_count) {
                self.ask_for_parity(packer, group);
                // The leader's holes hold up every node's history.
                let tries = self.repair.groups[usize::from(group)].retry.tries;
                let has_parity_failed = tries >= if self.leads() { 2 } else { 3 };
                let is_by_number = has_parity_failed || self.lacks_runs(group);
                for station in group_members(group, self.exercise.station_count) {
                    self.ask_for_records(packer, station, is_by_number);
                }
            }
            self.ask_ahead(packer);
        });
    }

    /// Whether this node is more than one seal behind.
    fn is_slipping(&self) -> bool {
        self.newest_seal() > self.ledger.number + 1
    }

    /// How long to wait before asking, in case the repair comes unasked.
    fn grace(&self) -> u32 {
        self.timing.grace * u32::from(self.is_lossy())
    }

    /// A node that misses most frames cannot count on hearing the few who answer a first request.
    fn least_urgency(&self) -> Urgency {
        match self.loss.is_cut_off() {
            true => Urgency::Repeated,
            false => Urgency::First,
        }
    }

    /// Nor can it count on hearing of a seal, so it asks as soon as one should have been committed.
    fn must_guess_at_seal(&self) -> bool {
        self.loss.is_cut_off() && self.now.since(self.ledger.tick) > self.timing.seal_due()
    }

    fn ask_for_seal(&mut self, packer: &mut Packer<'_, '_>) {
        let is_behind = self.is_behind();
        let is_missed = is_behind && self.now.since(self.chain.behind_since) >= self.grace();
        let is_expected = match self.chain.best(self.ledger.number + 1) {
            Some(next) if next.is_committed => false,
            // Its repeats of the proposal ask for the votes.
            Some(_) if self.leads() && !is_behind => false,
            Some(next) => {
                is_missed || self.now.since(next.since) > self.timing.cycle.max(self.grace())
            }
            None => is_missed || self.is_overdue() || self.must_guess_at_seal(),
        };
        let least = self.least_urgency();
        let retry = &mut self.repair.seal_retry;
        let most = if is_behind {
            Urgency::Urgent
        } else {
            Urgency::Repeated
        };
        let message = Message::Need(
            Need::Seal(self.ledger.number + 1),
            retry.urgency().clamp(least, most),
        );
        if is_expected && retry.is_due(self.now) && packer.push(&message) {
            // While nobody has it, one asker at a time is enough, and there is no hurry.
            let cycles = 1 + u32::from(!is_behind) * u32::from(retry.tries / 4).min(5);
            retry.sent(self.now, &self.timing, cycles);
        }
    }

    /// The proposal that this keeper must have the records of, to accept it or to make it again.
    fn proposal_in_hand(&self) -> Option<&Seal> {
        let number = self.ledger.number + 1;
        let inherited = self.inherited().filter(|_| self.leads());
        let inherited = inherited.and_then(|(_, hash)| self.chain.find(number, hash));
        let candidate = inherited.or(self.chain.best(number).filter(|it| !it.is_committed))?;
        self.keeper.as_ref().map(|_| &candidate.seal)
    }

    /// Nodes can hold different records under one number, by the fault of one computer. A keeper that
    /// kept its own version could never accept the proposal, and every later view inherits that.
    fn ask_for_proposed(&mut self, packer: &mut Packer<'_, '_>) {
        let has_own = self.keeper.as_ref().is_some_and(|it| it.proposed.is_some());
        let is_due = self.is_overdue() && self.repair.conflict_retry.is_due(self.now) && !has_own;
        let Some(seal) = self.proposal_in_hand().filter(|_| is_due).cloned() else {
            return;
        };
        let is_whole = self.stations().all(|it| self.lacking_of(&seal, it) == 0);
        let message = Message::Need(Need::Proposed(seal.number), Urgency::Repeated);
        if is_whole && self.assemble(&seal).is_none() && packer.push(&message) {
            (self.repair.conflict_retry).sent(self.now, &self.timing, 4);
            self.repair.distrust_until = self.now + 4 * self.timing.cycle;
            self.forget_parity();
        }
    }

    fn numbers_in(&self, seal: &Seal, station: StationId) -> Range<u32> {
        let first = self.ledger.stream(station).next;
        first..first + u32::from(seal.counts[station.index()])
    }

    fn lacking_of(&self, seal: &Seal, station: StationId) -> u32 {
        self.windows[station.index()].lacking(self.numbers_in(seal, station))
    }

    /// `station`'s unsealed records that are worth having now.
    fn open_numbers(&self, station: StationId) -> Range<u32> {
        let first = self.ledger.stream(station).next;
        match self.is_catching_up(station) {
            true => first..first,
            false => first..self.windows[station.index()].known.max(first),
        }
    }

    /// Whether `station` has a hole that will not mend by itself.
    fn has_lasting_hole(&self, station: StationId) -> bool {
        let grace = self.grace();
        let hole = self.windows[station.index()].hole;
        hole.is_some_and(|hole| {
            self.open_numbers(station).contains(&hole.number) && self.now.since(hole.since) >= grace
        })
    }

    fn next_committed_seal(&self) -> Option<&Seal> {
        let next = self.chain.best(self.ledger.number + 1)?;
        next.is_committed.then_some(&next.seal)
    }

    /// Whether a record that has just come lies past the seal that this node is held up at. It then
    /// shows nothing of whether requests for that seal are being answered.
    pub(super) fn is_past_needed_seal(&self, station: StationId, number: u32) -> bool {
        let needed = self.next_committed_seal().or(self.proposal_in_hand());
        needed.is_some_and(|seal| number >= self.numbers_in(seal, station).end)
    }

    /// Whether the next seal is committed, and this node lacks more of it than parity would mend soon.
    pub(in crate::sync) fn lacks_most_of_next_seal(&self) -> bool {
        let most = MOST_SOLVED * u32::from(group_count(self.exercise.station_count));
        let lacking = |seal| {
            self.stations()
                .map(|it| self.lacking_of(seal, it))
                .sum::<u32>()
        };
        self.next_committed_seal()
            .is_some_and(|seal| lacking(seal) > most)
    }

    /// The rows that would give this node the group's records: those of the next seal, if it is committed.
    fn rows_lacking(&self, group: u8) -> u32 {
        let members = group_members(group, self.exercise.station_count);
        let lacking = |it: StationId| self.windows[it.index()].lacking(self.open_numbers(it));
        let heard = self.solvers[usize::from(group)]
            .unknowns()
            .filter(|it| it.2);
        let open: u32 = members.clone().map(lacking).sum();
        let short = open.saturating_sub(heard.count() as u32).max(1);
        // On a crowded channel, holes that hold up nobody else wait until a seal needs them.
        let may_ask_early = self.keeper.is_some() || !self.is_crowded();
        match self.next_committed_seal() {
            Some(seal) => short.min(members.map(|it| self.lacking_of(seal, it)).sum()),
            None if may_ask_early && members.clone().any(|it| self.has_lasting_hole(it)) => short,
            None => 0,
        }
    }

    /// Whether what this node lacks of a group lies in long runs. Those are half as long sent as
    /// they are, since every row of parity is as long as the longest record that it covers.
    fn lacks_runs(&self, group: u8) -> bool {
        let members = group_members(group, self.exercise.station_count);
        let lacking = members.map(|it| self.windows[it.index()].lacking(self.open_numbers(it)));
        let (stations, records) =
            lacking.fold((0, 0), |sums, it| (sums.0 + it.min(1), sums.1 + it));
        records >= RUN_RECORDS * stations.max(1)
    }

    fn ask_for_parity(&mut self, packer: &mut Packer<'_, '_>, group: u8) {
        let rows = self.rows_lacking(group).min(MAX_ROWS.into()) as u8;
        let is_of_use = !self.lacks_most_of_next_seal() && !self.lacks_runs(group);
        let least = self.least_urgency();
        let retry = &mut self.repair.groups[usize::from(group)].retry;
        let seal = self.ledger.number + 1;
        let message = Message::Need(
            Need::Parity { seal, group, rows },
            retry.urgency().max(least),
        );
        if rows == 0 {
            retry.tries = 0;
        } else if is_of_use && !retry.is_urgent() && retry.is_due(self.now) && packer.push(&message)
        {
            retry.sent(self.now, &self.timing, 1);
        }
    }

    /// A slow radio has a seal in every cycle, so a node that asked for one a cycle would never catch
    /// up. It also asks for what it lacks of those that are committed after the next.
    fn ask_ahead(&self, packer: &mut Packer<'_, '_>) {
        let has_next = self.next_committed_seal().is_some();
        if !self.timing.is_slow || !has_next || self.lacks_most_of_next_seal() {
            return;
        }
        for seal in self.ledger.number + 2..=self.newest_seal() {
            if !self.chain.best(seal).is_some_and(|it| it.is_committed) {
                packer.push(&Message::Need(Need::Seal(seal), Urgency::First));
                return;
            }
            for group in 0..group_count(self.exercise.station_count) {
                let rows = self.lacking_of_later(seal, group).unwrap_or(0);
                let rows = rows.min(MAX_ROWS.into()) as u8;
                if rows > 0 && !self.lacks_runs(group) {
                    let need = Need::Parity { seal, group, rows };
                    packer.push(&Message::Need(need, Urgency::First));
                }
            }
        }
    }

    fn lacking_of_later(&self, seal: u32, group: u8) -> Option<u32> {
        let (firsts, counts) = (
            self.firsts_after(seal - 1, group)?,
            self.chain.best(seal)?.seal.counts,
        );
        let lacking = self.members(group).zip(firsts).map(|(station, first)| {
            self.windows[station.index()].lacking(first..first + u32::from(counts[station.index()]))
        });
        Some(lacking.sum())
    }

    fn ask_for_records(
        &mut self,
        packer: &mut Packer<'_, '_>,
        station: StationId,
        is_by_number: bool,
    ) {
        let committed = self
            .next_committed_seal()
            .filter(|_| is_by_number && !self.lacks_most_of_next_seal());
        let needed = committed.or(self.proposal_in_hand());
        let needed = needed.filter(|seal| self.lacking_of(seal, station) > 0);
        // While a proposal is held up, its records are all that matter.
        let is_held_up = self.is_overdue() && self.proposal_in_hand().is_some();
        let may_ask_early = is_by_number && self.leads() && !is_held_up;
        let numbers = match needed {
            Some(seal) => self.numbers_in(seal, station),
            None if may_ask_early && self.has_lasting_hole(station) => self.open_numbers(station),
            None => return,
        };
        let is_needed = needed.is_some();
        let window = &mut self.windows[station.index()];
        if !(window.retry.is_due(self.now) || (is_needed && window.retry.tries > 4)) {
            return;
        }
        let urgency = match window.retry.urgency() {
            Urgency::Urgent if !is_needed => Urgency::Repeated,
            urgency => urgency,
        };
        let first = window.gap(numbers.clone());
        let gaps = core::iter::successors(first, |gap| window.gap(gap.end..numbers.end));
        let ask = |gap: &Range<u32>| {
            let need = Need::Records(station, gap.clone());
            packer.push(&Message::Need(need, urgency))
        };
        if gaps.take(3).take_while(ask).count() > 0 {
            // A record may have died with its sender, so one that no seal needs is asked for ever less.
            let cycles = 1 << window.retry.tries.saturating_sub(4).min(5);
            window.retry.sent(self.now, &self.timing, cycles);
        }
    }

    /// Another node has asked for parity. If that will do for this one too, it waits for the answer.
    pub(super) fn overhear_need_of_parity(&mut self, seal: u32, group: u8, rows: u8) {
        if seal == self.ledger.number + 1 && (1..=rows.into()).contains(&self.rows_lacking(group)) {
            let retry = &mut self.repair.groups[usize::from(group)].retry;
            retry.overheard(self.now, &self.timing);
        }
    }
}
