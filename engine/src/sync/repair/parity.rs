//! Rows of parity, sent and taken in.
//!
//! A row covers, for each station of a group, a run of records from the first that a committed
//! seal left unsealed. Rows over all that is unsealed overlap with earlier ones, so what one row
//! cannot mend a later one does, and most losses are mended well before their seal.

use super::NEAR;
use crate::image::Channel;
use crate::model::{Record, StationId};
use crate::sync::coding::{Equation, Solver, Symbol, Unknown, add_multiple, weight};
use crate::sync::loss::WHOLE;
use crate::sync::message::{GROUP_SIZE, Parity, group_count, group_members};
use crate::sync::{Agreement, Message, Packer, Turn};

/// The most rows that one request brings, or that one message has.
pub(super) const MAX_ROWS: u8 = 24;
/// Added to the loss that this node has seen, since others may have seen more.
const LEAST_LOSS: u32 = WHOLE / 128;
/// Less parity than this is left owing until the next turn.
const WORTH_A_ROW: u32 = WHOLE * 2 / 5;
/// If the stations whose duty it is are gone, any node sends parity that has been owed for this many ticks.
const NEGLECT_TICKS: u32 = 45;
/// The rows that go with a proposal on a slow radio, so that followers need not lose a cycle asking.
const PROPOSAL_ROWS: u32 = 3;

/// A number for each station of a group.
type Each<T> = [T; GROUP_SIZE];

/// What decides the weights of one row.
fn key(turn: &Turn, after: u32, row: usize) -> u32 {
    let sender = u32::from(turn.sender.0) << 24;
    (turn.tick.0 ^ sender).wrapping_mul(0x0100_0193) ^ (after << 8 | row as u32)
}

impl Agreement<'_> {
    fn members(&self, group: u8) -> impl Iterator<Item = StationId> + Clone + use<> {
        group_members(group, self.exercise.station_count)
    }

    /// The first record of each station that seal `after` left unsealed, if this node can tell.
    fn firsts_after(&self, after: u32, group: u8) -> Option<Each<u32>> {
        let mut firsts = [0; GROUP_SIZE];
        for (first, station) in firsts.iter_mut().zip(self.members(group)) {
            *first = self.ledger.stream(station).next;
            for number in self.ledger.number + 1..=after {
                let later = self.chain.best(number).filter(|it| it.is_committed)?;
                *first += later.seal.numbers_taken(station);
            }
            let mut recent = self.repair.recent.iter().rev();
            for _ in after..self.ledger.number {
                *first = first.checked_sub(recent.next()?.seal.numbers_taken(station))?;
            }
        }
        Some(firsts)
    }

    /// Each record that these counts cover, from these firsts on.
    fn covered(
        &self,
        group: u8,
        firsts: Each<u32>,
        counts: Each<u8>,
    ) -> impl Iterator<Item = (StationId, u32)> + Clone + use<> {
        let runs = self.members(group).zip(firsts.into_iter().zip(counts));
        runs.flat_map(|(station, (first, count))| {
            (first..first + u32::from(count)).map(move |number| (station, number))
        })
    }

    fn symbol(&self, station: StationId, number: u32) -> Option<Symbol> {
        let (stamp, action) = self.windows[station.index()].get(number)?;
        Some(Symbol::of(stamp, action, self.timing.stamp_bits()))
    }

    /// A new record calls for as much parity as the loss, and the cost of asking, make worthwhile.
    pub(in crate::sync) fn owe_parity(&mut self, sender: StationId) {
        let index = self.group_of(sender);
        if self.is_lossy() {
            let group = &mut self.repair.groups[index];
            if group.owed == 0 {
                group.owed_since = self.now;
            }
            let owed = (self.loss.share() + LEAST_LOSS) * self.timing.redundancy_tenths() / 10;
            group.owed = (group.owed + owed).min(u32::from(MAX_ROWS) * WHOLE);
        }
    }

    /// Answers requests for parity.
    pub(super) fn send_wanted_parity(&mut self, packer: &mut Packer<'_, '_>, turn: &Turn) {
        for place in 0..=NEAR {
            for group in 0..group_count(self.exercise.station_count) {
                let wanted = self.repair.groups[usize::from(group)].wanted[place as usize];
                if wanted > 0 {
                    let after = (self.ledger.number + place).saturating_sub(NEAR);
                    let sent = self.send_parity(packer, turn, (after, group), wanted);
                    self.note_parity(after, group, sent);
                }
            }
        }
    }

    /// Whether it falls to the owner of `turn` to send the parity that is owed for `group`.
    ///
    /// Saying what rows cover costs more than a row, so few nodes send several each. They take turns,
    /// since each can cover only what it has heard itself.
    pub(super) fn has_parity_duty(&self, turn: &Turn, group: u8) -> bool {
        let (stride, groups) = (
            self.timing.parity_stride,
            group_count(self.exercise.station_count),
        );
        turn.slot % stride == u32::from(group) * stride / u32::from(groups)
    }

    /// Sends the parity that nobody has asked for yet.
    pub(in crate::sync) fn send_owed_parity(&mut self, packer: &mut Packer<'_, '_>, turn: &Turn) {
        let is_proposing =
            turn.is_leaders && packer.count > 0 && self.timing.is_slow && self.is_lossy();
        for group in 0..group_count(self.exercise.station_count) {
            let state = self.repair.groups[usize::from(group)];
            let is_neglected =
                self.now.since(state.owed_since) >= NEGLECT_TICKS + 2 * self.timing.cycle;
            let rows = match self.has_parity_duty(turn, group) || is_neglected {
                _ if is_proposing => PROPOSAL_ROWS,
                true if state.owed >= WORTH_A_ROW => state.owed.div_ceil(WHOLE),
                _ => continue,
            };
            let after = self.ledger.number;
            let sent = self.send_parity(packer, turn, (after, group), rows as u8);
            self.note_parity(after, group, sent);
        }
    }

    /// So many rows have been sent, by this node or another.
    fn note_parity(&mut self, after: u32, group: u8, rows: u8) {
        let state = &mut self.repair.groups[usize::from(group)];
        let place = (after + NEAR).checked_sub(self.ledger.number);
        if let Some(wanted) = place.and_then(|it| state.wanted.get_mut(it as usize)) {
            *wanted = wanted.saturating_sub(rows);
        }
        if after >= self.ledger.number && rows > 0 {
            let left = state.owed.saturating_sub(u32::from(rows) * WHOLE);
            state.owed = if left < WHOLE / 2 { 0 } else { left };
            state.owed_since = self.now;
        }
    }

    /// Adds up to `rows` rows over the seal that follows `after`, or over all that is unsealed.
    /// Gives how many need not be sent any more.
    fn send_parity(
        &self,
        packer: &mut Packer<'_, '_>,
        turn: &Turn,
        (after, group): (u32, u8),
        rows: u8,
    ) -> u8 {
        let Some(firsts) = self.firsts_after(after, group) else {
            return rows;
        };
        let mut counts = [0; GROUP_SIZE];
        for ((count, first), station) in counts.iter_mut().zip(firsts).zip(self.members(group)) {
            *count = self.coverable(turn, after, station, first);
        }
        let covered = self.covered(group, firsts, counts);
        let symbols =
            covered.filter_map(|(it, number)| Some((it, number, self.symbol(it, number)?)));
        let Some(width) = symbols.clone().map(|it| it.2.trimmed().len().max(1)).max() else {
            return rows;
        };
        let useful = usize::from(rows).min(symbols.clone().count());
        let mut buffer = [0; Channel::MAX_FRAME_BYTES];
        let bytes = &mut buffer[..useful.min(packer.room() / 8 / width) * width];
        for (station, number, symbol) in symbols {
            for (index, row) in bytes.chunks_mut(width).enumerate() {
                let weight = weight(key(turn, after, index), station, number);
                add_multiple(row, &symbol.0, weight);
            }
        }
        let mut fits = |rows: &usize| {
            packer.push(&Message::Parity(Parity {
                after,
                group,
                counts,
                width: width as u8,
                rows: &bytes[..rows * width],
            }))
        };
        match (1..=bytes.len() / width).rev().find(&mut fits) {
            Some(sent) if sent == useful => rows,
            sent => sent.unwrap_or(0) as u8,
        }
    }

    /// How many of `station`'s records from `first` on a row that follows seal `after` can cover.
    fn coverable(&self, turn: &Turn, after: u32, station: StationId, first: u32) -> u8 {
        let window = &self.windows[station.index()];
        // A symbol has only the low bits of its stamp.
        let is_fresh = |(stamp, _)| turn.horizon().since(stamp) >> self.timing.stamp_bits() == 0;
        if !window.get(first).is_some_and(is_fresh) {
            return 0;
        }
        let next = (self.repair.recent.iter()).find(|it| it.seal.number == after + 1);
        let most = match next {
            Some(next) => next.seal.counts[station.index()].into(),
            None if self.is_catching_up(station) => 0,
            None => self.sent_from(station, first),
        };
        window.run(first, turn.horizon()).min(most) as u8
    }

    pub(in crate::sync) fn hear_parity(&mut self, turn: &Turn, parity: &Parity<'_>) {
        let Parity { after, group, .. } = *parity;
        let rows = parity.rows.chunks_exact(parity.width.into());
        self.hear_of_seal(after);
        if self.yields() {
            self.note_parity(after, group, rows.len() as u8);
        }
        let Some(firsts) = self.firsts_after(after, group) else {
            return;
        };
        let mut is_of_use = false;
        for ((first, count), station) in
            (firsts.into_iter().zip(parity.counts)).zip(self.members(group))
        {
            let (next, end) = (self.ledger.stream(station).next, first + u32::from(count));
            let window = &mut self.windows[station.index()];
            window.claim(end, next, self.now);
            is_of_use |= window.lacking(first.max(next)..end.max(next)) > 0;
        }
        if !is_of_use {
            return;
        }
        let covered = self.covered(group, firsts, parity.counts);
        // Symbols are dear to make, so each serves a few rows at once.
        for (chunk, rows) in parity
            .rows
            .chunks(4 * usize::from(parity.width))
            .enumerate()
        {
            let rows = rows.chunks_exact(parity.width.into());
            let mut equations: heapless::Vec<_, 4> = rows.map(Equation::summing_to).collect();
            for (station, number) in covered.clone() {
                let keys = (4 * chunk..).map(|index| key(turn, after, index));
                let weights = keys.map(|key| weight(key, station, number));
                let each = equations.iter_mut().zip(weights);
                if let Some(symbol) = self.symbol(station, number) {
                    each.for_each(|(it, weight)| it.subtract(symbol.trimmed(), weight));
                } else if let Some(column) = self.column_of(turn, station, number) {
                    each.for_each(|(it, weight)| it.weigh(column, weight));
                } else {
                    return;
                }
            }
            equations
                .into_iter()
                .for_each(|it| self.solvers[usize::from(group)].add(it));
        }
    }

    /// The solver's column for a record that is lacking, if it is of any use and there is room.
    fn column_of(&mut self, turn: &Turn, station: StationId, number: u32) -> Option<usize> {
        let known = self.windows[station.index()].known;
        if !(self.ledger.stream(station).next..known).contains(&number) {
            return None;
        }
        let (group, horizon) = (self.group_of(station), turn.horizon());
        let solver = &mut self.solvers[group];
        let column = solver.column_of(Unknown {
            station,
            number,
            horizon,
        });
        // It may be full of records that have died with their senders.
        let is_stale = |it: Unknown| horizon.since(it.horizon) > self.timing.hint_life();
        if column.is_none() && solver.unknowns().any(|it| is_stale(it.1)) {
            solver.clear();
        }
        column
    }

    /// The rows that have been heard can no longer be trusted.
    pub(in crate::sync) fn forget_parity(&mut self) {
        self.solvers.iter_mut().for_each(Solver::clear);
    }

    /// Tells the solvers what has arrived by other ways, and takes from them what they have found.
    pub(in crate::sync) fn solve(&mut self) {
        for group in 0..self.solvers.len() {
            while let Some((column, unknown)) = self.overtaken_unknown(group) {
                match self.symbol(unknown.station, unknown.number) {
                    Some(symbol) => self.solvers[group].substitute(column, &symbol),
                    None => self.solvers[group].clear(),
                }
            }
            while let Some((unknown, symbol)) = self.solvers[group].poll_solved() {
                let Some((stamp, action)) = symbol.read(unknown.horizon, self.timing.stamp_bits())
                else {
                    self.solvers[group].clear();
                    break;
                };
                let sender = unknown.station;
                self.learn(
                    unknown.number,
                    Record {
                        sender,
                        stamp,
                        action,
                    },
                    true,
                );
                self.repair.groups[group].retry.tries = 0;
            }
        }
    }

    /// An unknown that has since been heard, or sealed, with its column.
    fn overtaken_unknown(&self, group: usize) -> Option<(usize, Unknown)> {
        let mut unknowns = self.solvers[group]
            .unknowns()
            .map(|(column, it, _)| (column, it));
        unknowns.find(|(_, it)| {
            it.number < self.ledger.stream(it.station).next
                || self.record(it.station, it.number).is_some()
        })
    }
}
