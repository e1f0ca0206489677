//! Moves the log, or a checkpoint, to nodes that are far behind.
//!
//! An asker names the byte ranges that it lacks. Each holder sends the lowest bytes that it has
//! not overheard, so all holders' idle slots add up to one stream.

use core::ops::Range;

use super::log::AHEAD_BYTES;
use super::ranges::RangeSet;
use super::repair::NEAR;
use super::timing::Retry;
use super::{Agreement, Blob, Message, Need, Offer, Packer, batch};
use crate::model::{MAX_STATIONS, Tick};

/// A checkpoint is given up after this many requests in a row bring nothing.
const MAX_TRIES: u8 = 12;
/// A quiet exercise's log goes back hours. Executing more than this of it takes longer than
/// fetching a checkpoint.
const FAR_TICKS: u32 = 9000;

#[derive(Default)]
pub(super) struct Transfer {
    /// The pieces of the log that have arrived past its end.
    have: RangeSet,
    retry: Retry,
    /// Since when this node has known that it is behind, with no progress.
    stuck_since: Option<Tick>,
    wanted_of_log: RangeSet,
    wanted_of_checkpoint: RangeSet,
    pub is_offer_wanted: bool,
    /// When another node last showed that it is taking this one's checkpoint.
    pub served: Option<Tick>,
}

impl Transfer {
    pub fn restart_timers(&mut self) {
        (self.retry, self.stuck_since, self.served) = (Retry::default(), None, None);
    }
}

impl Agreement<'_> {
    /// Whether to ask for the log: single seals and records would be slow, or are not coming.
    fn needs_log(&mut self) -> bool {
        if !self.is_behind() {
            self.transfer.stuck_since = None;
            return false;
        }
        let since = *self.transfer.stuck_since.get_or_insert(self.now);
        let is_stuck = self.now.since(since.max(self.chain.progress)) > 4 * self.timing.cycle;
        (self.chain.committed > self.ledger.number + NEAR || is_stuck)
            && self.has_room_for(self.log.capacity() as usize * 3 / 4)
    }

    fn is_far_behind(&self) -> bool {
        self.chain.committed.saturating_sub(self.ledger.number) > FAR_TICKS / self.timing.interval
    }

    pub(super) fn ask_for_bytes(&mut self, packer: &mut Packer<'_, '_>) {
        let prefers_checkpoint = self.is_far_behind() && self.transfer.retry.tries < MAX_TRIES;
        let needs_log = self.needs_log() && !prefers_checkpoint;
        if self.transfer.retry.tries > MAX_TRIES && self.checkpoint.receiving().is_some() {
            self.checkpoint.clear();
            self.transfer.retry = Retry::default();
        }
        if !self.transfer.retry.is_due(self.now) {
            return;
        }
        // Two cycles' worth keeps the holders busy if one request is lost, and wastes little if
        // the asker goes away.
        let frame_bytes = self
            .exercise
            .channel
            .map_or(0, |channel| channel.frame_bytes);
        let mut allowance =
            (2 * u32::from(frame_bytes) * u32::from(self.exercise.station_count)).min(AHEAD_BYTES);
        let (before, is_urgent) = (packer.count, self.transfer.retry.is_urgent());
        let mut ask = |blob, gaps: &mut dyn Iterator<Item = Range<u32>>| {
            for gap in gaps.take(4) {
                let range = gap.start..gap.end.min(gap.start.saturating_add(allowance));
                allowance -= range.len() as u32;
                if !range.is_empty() {
                    packer.push(&Message::Need {
                        need: Need::Bytes(blob, range),
                        is_urgent,
                    });
                }
            }
        };
        if let Some(offer) = self.checkpoint.receiving() {
            ask(offer.blob(), &mut self.checkpoint.missing());
        } else {
            if needs_log {
                ask(Blob::Log, &mut self.transfer.have.gaps(self.log.ahead()));
            }
            if self.execution.needs_checkpoint || prefers_checkpoint {
                packer.push(&Message::Need {
                    need: Need::Checkpoint,
                    is_urgent,
                });
            }
        }
        if packer.count > before {
            self.transfer.retry.sent(self.now, &self.timing, 1);
        } else if !self.is_behind() && self.checkpoint.receiving().is_none() {
            self.transfer.retry = Retry::default();
        }
    }

    pub(super) fn hear_need_of_bytes(&mut self, blob: Blob, range: Range<u32>) {
        let range = range.start..range.end.min(range.start.saturating_add(AHEAD_BYTES));
        let held = self.log.held();
        if blob == Blob::Log && range.start < held.start {
            self.transfer.is_offer_wanted = true;
        } else if blob == Blob::Log {
            self.transfer
                .wanted_of_log
                .insert(range.start..range.end.min(held.end));
        } else if let Some(offer) = self.offer().filter(|offer| offer.blob() == blob) {
            self.transfer
                .wanted_of_checkpoint
                .insert(range.start..range.end.min(offer.length));
            self.transfer.served = Some(self.now);
        }
    }

    pub(super) fn hear_offer(&mut self, offer: Offer) {
        self.transfer.is_offer_wanted &= !(offer.is_certified && self.yields());
        self.chain.committed = self.chain.committed.max(offer.number);
        // Some other holder may still have the log, which is shorter. It gets a few tries.
        let is_past_log = offer.number > self.ledger.number
            && (self.transfer.retry.is_urgent() || self.is_far_behind());
        let heals = self.execution.needs_checkpoint && offer.offset >= self.log.held().start;
        // An uncertified one is a last resort.
        let is_last_resort = is_past_log && self.transfer.retry.tries > MAX_TRIES;
        if (is_past_log || heals)
            && (offer.is_certified || is_last_resort)
            && self.checkpoint.receiving().is_none()
        {
            if !offer.is_certified {
                self.execution.is_borrowed = true;
                self.journal.state_changed();
            }
            self.checkpoint.accept(offer);
            self.transfer.retry = Retry::default();
        }
    }

    pub(super) fn hear_piece(&mut self, blob: Blob, offset: u32, bytes: &[u8]) {
        let range = offset..offset + bytes.len() as u32;
        let is_new = if blob == Blob::Log {
            if self.yields() {
                self.transfer.wanted_of_log.remove(range.clone());
            }
            self.hear_log(range, bytes)
        } else if self
            .checkpoint
            .receiving()
            .is_some_and(|offer| offer.blob() == blob)
        {
            self.checkpoint.hear(range, bytes)
        } else {
            if self.yields()
                && self
                    .checkpoint
                    .held()
                    .is_some_and(|(offer, _)| offer.blob() == blob)
            {
                self.transfer.wanted_of_checkpoint.remove(range);
            }
            false
        };
        if is_new && (blob == Blob::Log) == self.checkpoint.receiving().is_none() {
            self.transfer.retry.tries = 0;
        }
        let is_certified = self
            .checkpoint
            .receiving()
            .is_some_and(|offer| offer.is_certified);
        if let Some(ledger) = self.checkpoint.finish(&self.ledger) {
            if is_certified && core::mem::take(&mut self.execution.is_borrowed) {
                self.journal.state_changed();
            }
            self.adopt_checkpoint(ledger);
        }
    }

    fn hear_log(&mut self, range: Range<u32>, bytes: &[u8]) -> bool {
        let ahead = self.log.ahead();
        let usable = range.start.max(ahead.start)..range.end.min(ahead.end);
        if self.transfer.have.reach(usable.start) >= usable.end {
            return false;
        }
        self.log.write(
            usable.start,
            &bytes[(usable.start - range.start) as usize..][..usable.len()],
        );
        self.transfer.have.remove(0..ahead.start);
        self.transfer.have.insert(usable);
        true
    }

    pub(super) fn commit_from_pieces(&mut self) -> bool {
        let start = self.ledger.offset;
        let buffer = &mut self.scratch[..batch::max_bytes(self.exercise.station_count)];
        let Some(batch) = self
            .log
            .batch(start..self.transfer.have.reach(start), buffer)
        else {
            return false;
        };
        let length = batch.len();
        if self.ledger.check(batch).is_none() {
            // A faulty holder sent some of it. There is no telling which part.
            self.transfer.have.clear();
            return false;
        }
        self.commit(length)
    }

    /// Goes on from the checkpoint that is now in the buffer, whose ledger this is.
    pub(super) fn adopt_checkpoint(&mut self, ledger: super::Ledger) {
        let offset = ledger.offset;
        if ledger.number > self.ledger.number {
            let previous = core::mem::replace(&mut self.ledger, ledger);
            self.log.restart_at(offset);
            self.transfer.have.clear();
            self.journal.skip_to(&self.ledger);
            self.follow_ledger(&previous, &[0; MAX_STATIONS]);
        } else if !(self.log.held().start..=self.ledger.offset).contains(&offset) {
            // The ledger never goes back, and the log no longer reaches from there to it.
            return self.checkpoint.clear();
        }
        self.checkpoint_changed();
        self.execution.rewind_to(offset);
    }

    pub(super) fn checkpoint_changed(&mut self) {
        self.transfer.wanted_of_checkpoint.clear();
        self.journal.is_checkpoint_new = true;
    }

    pub(super) fn send_pieces(&mut self, packer: &mut Packer<'_, '_>) {
        if let Some(offer) = self.offer().filter(|_| self.transfer.is_offer_wanted)
            && packer.push(&Message::Offer(offer))
        {
            self.transfer.is_offer_wanted = false;
        }
        let wanted = &mut self.transfer.wanted_of_log;
        wanted.remove(0..self.log.held().start);
        send_ranges(packer, Blob::Log, wanted, |range| self.log.run(range));
        if let Some((offer, bytes)) = self.checkpoint.held() {
            let wanted = &mut self.transfer.wanted_of_checkpoint;
            send_ranges(packer, offer.blob(), wanted, |range| {
                bytes
                    .get(range.start as usize..range.end as usize)
                    .unwrap_or_default()
            });
        }
    }
}

fn send_ranges<'b>(
    packer: &mut Packer<'_, '_>,
    blob: Blob,
    wanted: &mut RangeSet,
    bytes: impl Fn(Range<u32>) -> &'b [u8],
) {
    while let Some(range) = wanted.first()
        && let sent @ 1.. = packer.push_piece(blob, range.start, bytes(range.clone()))
    {
        wanted.remove(range.start..range.start + sent);
    }
}
