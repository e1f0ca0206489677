//! What rows of parity cover, and when they are sent.
//!
//! A row covers, for each station of a group, a run of records from the first that a committed
//! seal left unsealed. Rows over all that is unsealed overlap with earlier ones, so what one row
//! cannot mend a later one does, and most losses are mended well before their seal.

use super::NEAR;
use crate::image::Channel;
use crate::model::StationId;
use crate::sync::coding::{Symbol, add_multiple, weight};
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
pub(super) fn key(turn: &Turn, after: u32, row: usize) -> u32 {
    let sender = u32::from(turn.sender.0) << 24;
    (turn.tick.0 ^ sender).wrapping_mul(0x0100_0193) ^ (after << 8 | row as u32)
}

impl Agreement<'_> {
    pub(super) fn members(&self, group: u8) -> impl Iterator<Item = StationId> + Clone + use<> {
        group_members(group, self.exercise.station_count)
    }

    /// The first record of each station that seal `after` left unsealed, if this node can tell.
    pub(super) fn firsts_after(&self, after: u32, group: u8) -> Option<Each<u32>> {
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
    pub(super) fn covered(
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

    pub(super) fn symbol(&self, station: StationId, number: u32) -> Option<Symbol> {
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
            let owed = (self.loss.share() + LEAST_LOSS) * self.timing.redundancy_tenths / 10;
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
    pub(super) fn note_parity(&mut self, after: u32, group: u8, rows: u8) {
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
}
