//! Takes in rows of parity, and keeps the records that they give.

use super::parity::key;
use crate::model::{Record, StationId};
use crate::sync::coding::{Equation, Solver, Unknown, weight};
use crate::sync::{Agreement, Parity, Turn};

impl Agreement<'_> {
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
                if !self.is_past_needed_seal(sender, unknown.number) {
                    self.repair.groups[group].retry.tries = 0;
                }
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
