//! Asks for the log or a checkpoint, and takes in its pieces.

use core::ops::Range;

use crate::model::Tick;
use crate::sync::log::AHEAD_BYTES;
use crate::sync::ranges::RangeSet;
use crate::sync::timing::Retry;
use crate::sync::{Agreement, Blob, Ledger, Message, Need, Offer, Packer, Urgency, batch};

/// A checkpoint is given up after this many requests in a row bring nothing.
const MAX_TRIES: u8 = 12;
/// A quiet exercise's log goes back hours. Executing more than this of it takes longer than
/// fetching a checkpoint.
const FAR_TICKS: u32 = 9000;

#[derive(Default)]
pub struct Fetching {
    /// The pieces of the log that have arrived past its end.
    have: RangeSet,
    retry: Retry,
    /// When it last asked.
    asked: Option<Tick>,
    /// When it last doubted the length of the next batch.
    doubted: Tick,
}

impl Fetching {
    pub fn restart_timers(&mut self) {
        (self.retry, self.asked, self.doubted) = (Retry::NOW, None, Tick(0));
    }
}

impl Agreement<'_> {
    /// Whether to ask for the log: single seals and parity would be slow, or are not coming.
    fn needs_log(&self) -> bool {
        let waited = self
            .now
            .since(self.chain.behind_since.max(self.chain.progress));
        let is_stuck = self.is_behind() && waited > self.timing.grace + 4 * self.timing.cycle;
        (self.is_far_from_level() || self.lacks_most_of_next_seal() || is_stuck)
            && self.has_room_for(self.log.capacity() as usize * 3 / 4)
    }

    fn is_far_behind(&self) -> bool {
        self.newest_seal() - self.ledger.number > FAR_TICKS / self.timing.interval
    }

    fn blob_being_fetched(&self) -> Blob {
        (self.checkpoint.receiving()).map_or(Blob::Log, |offer| offer.blob())
    }

    pub(in crate::sync) fn ask_for_bytes(&mut self, packer: &mut Packer<'_, '_>) {
        let prefers_checkpoint = self.is_far_behind() && self.fetching.retry.tries < MAX_TRIES;
        let needs_log = self.needs_log() && !prefers_checkpoint;
        if self.fetching.retry.tries > MAX_TRIES && self.checkpoint.receiving().is_some() {
            self.checkpoint.clear();
            self.fetching.retry = Retry::NOW;
        }
        // A keeper that hears no other can seal nothing, and another may yet have the log. An
        // uncertified checkpoint would cost the net this keeper's opinion of the digests.
        if self.checkpoint.receiving().is_none() && self.is_cut_off_from_keepers() {
            let retry = &mut self.fetching.retry;
            retry.tries = retry.tries.min(MAX_TRIES / 2);
        }
        if !self.fetching.retry.is_due(self.now) {
            return;
        }
        self.doubt_next_length();
        // Three cycles' worth keeps the holders busy if requests are lost, and wastes little if
        // the asker goes away.
        let frame_bytes = self.exercise.channel.map_or(0, |it| it.frame_bytes);
        let cycle_bytes = u32::from(frame_bytes) * u32::from(self.exercise.station_count);
        let mut allowance = (3 * cycle_bytes).min(AHEAD_BYTES);
        // It takes every holder's slot to move so much.
        let urgency = self.fetching.retry.urgency().max(Urgency::Repeated);
        let before = packer.count;
        let blob = self.blob_being_fetched();
        let mut ask = |gaps: &mut dyn Iterator<Item = Range<u32>>| {
            for gap in gaps {
                let range = gap.start..gap.end.min(gap.start.saturating_add(allowance));
                allowance -= range.len() as u32;
                let need = Need::Bytes(blob, range.clone());
                if range.is_empty() || !packer.push(&Message::Need(need, urgency)) {
                    break;
                }
            }
        };
        if blob != Blob::Log {
            ask(&mut self.checkpoint.missing());
        } else {
            if needs_log {
                ask(&mut self.fetching.have.gaps(self.log.ahead()));
            }
            if self.execution.needs_checkpoint || prefers_checkpoint {
                let need = Need::Checkpoint;
                packer.push(&Message::Need(need, urgency));
            }
        }
        if packer.count > before {
            self.fetching.retry.sent(self.now, &self.timing, 1);
            self.fetching.asked = Some(self.now);
        } else if !self.is_behind() && blob == Blob::Log {
            self.fetching.retry = Retry::NOW;
        }
    }

    /// A wrong length would have this node wait for bytes that the log will not have for a long time.
    /// So while a batch will not complete, its length is asked for again now and then.
    fn doubt_next_length(&mut self) {
        let since = self.chain.progress.max(self.fetching.doubted);
        if self.now.since(since) > self.timing.hint_life() {
            let start = self.ledger.offset;
            self.fetching
                .have
                .remove(start..start + batch::HEAD_BYTES as u32);
            self.fetching.doubted = self.now;
        }
    }

    pub(in crate::sync) fn hear_offer(&mut self, offer: Offer) {
        self.serving.is_offer_wanted &= !(offer.is_certified && self.yields());
        self.hear_of_seal(offer.number);
        // Some other holder may still have the log, which keeps this node's history whole.
        let has_asked =
            (self.fetching.asked).is_some_and(|at| self.now.since(at) < self.timing.hint_life());
        let is_past_log = has_asked
            && offer.number > self.ledger.number
            && (self.fetching.retry.is_urgent()
                || self.is_far_behind()
                || offer.is_shortcut_from(self.ledger.offset));
        let heals = self.execution.needs_checkpoint && offer.offset >= self.log.held().start;
        // An uncertified one is a last resort.
        let is_last_resort = is_past_log && self.fetching.retry.tries > MAX_TRIES;
        if (is_past_log || heals)
            && (offer.is_certified || is_last_resort)
            && self.checkpoint.can_accept(offer)
        {
            if !offer.is_certified {
                self.execution.is_borrowed = true;
                self.journal.state_changed();
            }
            self.checkpoint.accept(offer);
            self.fetching.retry = Retry::NOW;
        }
    }

    pub(in crate::sync) fn hear_piece(&mut self, blob: Blob, offset: u32, bytes: &[u8]) {
        let range = offset..offset + bytes.len() as u32;
        self.overhear_piece(blob, range.clone());
        let is_wanted = blob == self.blob_being_fetched();
        let is_new = match blob {
            Blob::Log => self.is_behind() && self.hear_log(range, bytes),
            Blob::Checkpoint(_) => is_wanted && self.checkpoint.hear(range, bytes),
        };
        if is_new && is_wanted {
            self.fetching.retry.tries = 0;
        }
        let is_certified = (self.checkpoint.receiving()).is_some_and(|it| it.is_certified);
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
        if self.fetching.have.reach(usable.start) >= usable.end {
            return false;
        }
        let skipped = (usable.start - range.start) as usize;
        (self.log).write(usable.start, &bytes[skipped..][..usable.len()]);
        self.fetching.have.remove(0..ahead.start);
        self.fetching.have.insert(usable);
        true
    }

    pub(in crate::sync) fn commit_from_pieces(&mut self) -> bool {
        let start = self.ledger.offset;
        let buffer = &mut self.scratch[..batch::max_bytes(self.exercise.station_count)];
        let Some(batch) = (self.log).batch(start..self.fetching.have.reach(start), buffer) else {
            return false;
        };
        let length = batch.len();
        if self.ledger.check(batch).is_none() {
            // A faulty holder sent some of it. There is no telling which part.
            self.fetching.have.clear();
            return false;
        }
        self.commit(length, true)
    }

    /// Goes on from the checkpoint that is now in the buffer, whose ledger this is.
    pub(in crate::sync) fn adopt_checkpoint(&mut self, ledger: Ledger) {
        let offset = ledger.offset;
        if ledger.number > self.ledger.number {
            self.restore_displaced();
            let previous = core::mem::replace(&mut self.ledger, ledger);
            self.log.restart_at(offset);
            self.fetching.have.clear();
            self.repair.forget_seals();
            for window in self.windows.iter_mut() {
                window.glimpse.take_if(|it| it.stamp <= self.ledger.tick);
            }
            self.journal.skip_to(&self.ledger);
            self.follow_ledger(&previous);
        } else if !(self.log.held().start..=self.ledger.offset).contains(&offset) {
            // The ledger never goes back, and the log no longer reaches from there to it.
            return self.checkpoint.clear();
        }
        self.checkpoint_changed();
        self.execution.rewind_to(offset);
    }

    pub(in crate::sync) fn checkpoint_changed(&mut self) {
        self.serving.wanted_of_checkpoint.clear();
        self.journal.is_checkpoint_new = true;
    }
}
