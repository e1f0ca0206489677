//! Puts this node's own records, and its request to join, into frames.

use super::{Agreement, Message, Packer};
use crate::model::StationId;

/// The most records that are repeated unasked. A short frame cannot start much further back.
pub(super) const MAX_REPEATS: u32 = 6;
/// What [`Message::More`] takes.
const MORE_BITS: usize = 7;

impl Agreement<'_> {
    pub(super) fn send_join(&mut self, packer: &mut Packer<'_, '_>) {
        if let Some(join) = self.own_join()
            && self.outbox.retry.is_due(self.now)
            && packer.push(&Message::Join(join))
        {
            self.outbox.retry.sent(self.now, &self.timing, 2);
        }
    }

    /// The number of this node's first record that has not been sent.
    pub(super) fn first_unsent(&self) -> u32 {
        self.outbox.unsent().start
    }

    /// While frames are being lost, sends the last frame's records once more, and gives the first
    /// one's number. That costs less than saying which records parity covers. On a slow radio it
    /// comes late, so there it only keeps the loss down to what parity can mend: too few rows mend nothing.
    pub(super) fn send_repeats(&mut self, packer: &mut Packer<'_, '_>) -> Option<u32> {
        let (me, open) = (self.me?, self.outbox.open.as_mut()?);
        let (end, has_new) = (open.unsent.start, !open.unsent.is_empty());
        let fresh = core::mem::take(&mut open.fresh).min(MAX_REPEATS);
        let numbers = end.saturating_sub(fresh).max(self.ledger.stream(me).next)..end;
        let is_needed = match self.timing.is_slow {
            true => self.loss.is_heavy(),
            false => self.is_lossy(),
        };
        if !is_needed || !(has_new || packer.count > 0) {
            return None;
        }
        let room = packer.room() / 2;
        let is_sent = |number: &u32| packer.within(room, |it| self.send_record(it, me, *number));
        (numbers.clone().take_while(is_sent).count() > 0).then_some(numbers.start)
    }

    /// This node's new records from `first` on have just been sent for the first time.
    pub(super) fn note_fresh(&mut self, first: u32) {
        if let Some(open) = &mut self.outbox.open {
            open.fresh += open.unsent.start.saturating_sub(first);
        }
    }

    /// Sends the records not sent before: the first if it fits at all, and more within `bits`.
    pub(super) fn send_new_records(&mut self, packer: &mut Packer<'_, '_>, bits: usize) {
        let (Some(me), mut unsent) = (self.me, self.outbox.unsent()) else {
            return;
        };
        let (first, kept) = (unsent.start, packer.room().saturating_sub(bits));
        while !unsent.is_empty() {
            let kept = kept * usize::from(unsent.start > first)
                + MORE_BITS * usize::from(unsent.len() > 1);
            let room = packer.room().saturating_sub(kept);
            if !packer.within(room, |packer| self.send_record(packer, me, unsent.start)) {
                if unsent.start > first {
                    packer.push(&Message::More(me, unsent.start));
                }
                break;
            }
            unsent.start += 1;
        }
        (self.outbox.open.iter_mut()).for_each(|open| open.unsent.start = unsent.start);
    }

    /// Fills a short frame: the same records from `first` on, and any more that now fit.
    pub fn refill(&mut self, packer: &mut Packer<'_, '_>, first: u32) {
        let sent = self.first_unsent();
        (self.outbox.open.iter_mut()).for_each(|open| open.unsent.start = first);
        self.send_new_records(packer, usize::MAX);
        self.note_fresh(sent);
    }

    /// Adds one of `sender`'s records, if it is held and fits.
    pub(super) fn send_record(
        &mut self,
        packer: &mut Packer<'_, '_>,
        sender: StationId,
        number: u32,
    ) -> bool {
        let record = self.record(sender, number);
        let is_sent = record.is_some_and(|record| packer.push(&Message::Record(number, record)));
        if is_sent {
            self.windows[sender.index()].unwant(number..number + 1);
        }
        is_sent
    }
}
