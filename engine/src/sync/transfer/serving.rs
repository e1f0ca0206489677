//! Sends pieces of the log and of the checkpoint to those who ask.

use core::ops::Range;

use crate::model::Tick;
use crate::sync::keeper::leader_of;
use crate::sync::log::AHEAD_BYTES;
use crate::sync::ranges::RangeSet;
use crate::sync::{Agreement, Blob, Message, Packer, Turn, Urgency};

/// The most slots in a row that are taken to have had pieces which this node did not hear.
const MAX_MISSED_SLOTS: u32 = 3;
/// So much before an overheard piece is taken for sent. What lies further back may be another asker's gap.
const OVERTAKEN_BYTES: u32 = 128;
/// The length of a spell in which an awaited keeper is served alone although it has been getting nothing.
const SPELL_CYCLES: u32 = 6;

#[derive(Default)]
pub struct Serving {
    wanted_of_log: RangeSet,
    pub wanted_of_checkpoint: RangeSet,
    pub is_offer_wanted: bool,
    /// When another node last showed that it is taking this one's checkpoint.
    pub served: Option<Tick>,
    /// When a keeper that can vote last asked for bytes.
    keeper_asked: Option<Tick>,
    /// The slot of the last frame heard or sent, and the length of the longer of the latest pieces.
    pub heard_slot: u32,
    piece_bytes: u32,
    /// The last piece that this node sent, and the slot after it, whose owner had not heard it yet.
    in_flight: Option<(Blob, Range<u32>, u32)>,
    /// When the log was last asked for.
    log_asked: Tick,
}

impl Serving {
    pub fn restart_timers(&mut self) {
        (self.served, self.keeper_asked, self.log_asked) = (None, None, Tick(0));
    }

    pub fn is_busy(&self) -> bool {
        self.wanted_of_log.first().is_some() || self.wanted_of_checkpoint.first().is_some()
    }
}

impl Agreement<'_> {
    pub(in crate::sync) fn hear_need_of_bytes(
        &mut self,
        turn: &Turn,
        blob: Blob,
        range: Range<u32>,
        urgency: Urgency,
    ) {
        if blob == Blob::Log {
            self.windows[turn.sender.index()].asked_for_log = Some(self.now);
        }
        let (held, offer) = (self.log.held(), self.offer());
        let has_any = match blob {
            Blob::Log => range.start < held.end,
            Blob::Checkpoint(_) => offer.is_some_and(|it| it.blob() == blob),
        };
        // A node that has nothing for an awaited keeper must not keep its slots for it.
        if !has_any || !self.serves(turn, urgency == Urgency::Urgent) {
            return;
        }
        let mut range = range.start..range.end.min(range.start.saturating_add(AHEAD_BYTES));
        if let Some((sent_blob, sent, slot)) = &self.serving.in_flight
            && (*sent_blob, *slot) == (blob, turn.slot)
            && sent.contains(&range.start)
        {
            range.start = sent.end;
        }
        let serving = &mut self.serving;
        if blob == Blob::Log {
            serving.log_asked = self.now;
            let has_shortcut =
                offer.is_some_and(|it| it.is_certified && it.is_shortcut_from(range.start));
            serving.is_offer_wanted |= range.start < held.start || has_shortcut;
            if range.start >= held.start {
                (serving.wanted_of_log).insert(range.start..range.end.min(held.end));
            }
        } else if let Some(offer) = offer {
            (serving.wanted_of_checkpoint).insert(range.start..range.end.min(offer.length));
            serving.served = Some(self.now);
        }
    }

    /// While nothing is being sealed, a keeper whose vote is needed is served before all others.
    /// One that is getting nothing may be deaf, so it has only every other spell to itself.
    fn serves(&mut self, turn: &Turn, is_urgent: bool) -> bool {
        let lately = self.now.back(self.timing.hint_life());
        let keeper = self.keeper_index(turn.sender);
        let is_needed = keeper.is_some_and(|it| {
            self.repair.votes.since(it, lately).is_some() && !self.can_seal_without(it, lately)
        });
        let is_its_spell = (self.now.0 / (SPELL_CYCLES * self.timing.cycle)).is_multiple_of(2);
        if !is_needed || (is_urgent && !is_its_spell) {
            return !self.is_keeper_awaited();
        }
        if self.is_overdue() && !self.is_keeper_awaited() {
            // What others have asked for lies earlier in the log, and so would be sent first.
            self.serving.wanted_of_log.clear();
            self.serving.wanted_of_checkpoint.clear();
        }
        self.serving.keeper_asked = Some(self.now);
        true
    }

    /// Whether both other keepers have shown since `lately` that they are ready for the next seal.
    /// What holds them up is then their own repairs, which must not wait.
    fn can_seal_without(&self, straggler: u8, lately: Tick) -> bool {
        let number = self.ledger.number;
        let proposer = self.chain.best(number + 1).and_then(|it| it.view);
        let is_ready = |keeper: u8| match &self.keeper {
            Some(own) if own.index == keeper => self.may_act() && !self.is_behind(),
            _ => {
                let vote = self.repair.votes.since(keeper, lately);
                vote.is_some_and(|it| it.number == number)
                    || proposer.map(leader_of) == Some(keeper)
            }
        };
        (0..3).filter(|&it| it != straggler).all(is_ready)
    }

    fn is_keeper_awaited(&self) -> bool {
        let is_recent = |at: Tick| self.now.since(at) < 3 * self.timing.cycle;
        self.is_overdue() && self.serving.keeper_asked.is_some_and(is_recent)
    }

    /// Whether this node has bytes for a keeper without whom nothing can be sealed.
    pub(in crate::sync) fn is_serving_keeper(&self) -> bool {
        self.is_keeper_awaited() && self.serving.is_busy() && !self.is_behind()
    }

    /// Whoever sent a piece took what was wanted just before it for sent. If not, it is asked for again.
    pub(in crate::sync) fn overhear_piece(&mut self, blob: Blob, range: Range<u32>) {
        if !self.yields() {
            return;
        }
        let is_ours = self.checkpoint.held().is_some_and(|it| it.0.blob() == blob);
        let serving = &mut self.serving;
        let sent = range.start.saturating_sub(OVERTAKEN_BYTES)..range.end;
        serving.piece_bytes = (serving.piece_bytes * 7 / 8).max(range.len() as u32);
        if blob == Blob::Log {
            serving.wanted_of_log.remove(sent);
        } else if is_ours {
            serving.wanted_of_checkpoint.remove(sent);
        }
    }

    pub(in crate::sync) fn send_pieces(&mut self, packer: &mut Packer<'_, '_>, turn: &Turn) {
        if let Some(offer) = self.offer().filter(|_| self.serving.is_offer_wanted)
            && packer.push(&Message::Offer(offer))
        {
            self.serving.is_offer_wanted = false;
        }
        // A slot that seemed silent most likely had the very piece that this node would send: a full
        // frame is not even heard until the next slot has begun. A little overlap costs less than a gap.
        let serving = &mut self.serving;
        let last_slot = core::mem::replace(&mut serving.heard_slot, turn.slot);
        let missed = turn.slot.wrapping_sub(last_slot).saturating_sub(1);
        let skip = match missed {
            ..=MAX_MISSED_SLOTS => missed * serving.piece_bytes * 7 / 8,
            _ => 0,
        };
        serving.wanted_of_log.remove(0..self.log.held().start);
        // Its asker may have gone over to a checkpoint, which must not wait behind it.
        if self.now.since(serving.log_asked) > 2 * self.timing.cycle + self.timing.cycle / 2 {
            serving.wanted_of_log.clear();
        }
        let log = |range| self.log.run(range);
        let mut sent = send_ranges(packer, Blob::Log, &mut serving.wanted_of_log, skip, log);
        match self.checkpoint.held() {
            Some((offer, bytes)) => {
                let part = |it: Range<u32>| {
                    bytes
                        .get(it.start as usize..it.end as usize)
                        .unwrap_or_default()
                };
                let wanted = &mut serving.wanted_of_checkpoint;
                sent = send_ranges(packer, offer.blob(), wanted, skip, part).or(sent);
            }
            None => serving.wanted_of_checkpoint.clear(),
        }
        serving.in_flight = sent.map(|(blob, range)| (blob, range, turn.slot.wrapping_add(1)));
    }
}

/// Sends what is wanted, but for the first `skip` bytes if there is much more. Gives the
/// stretch from the first byte sent to the last.
fn send_ranges<'b>(
    packer: &mut Packer<'_, '_>,
    blob: Blob,
    wanted: &mut RangeSet,
    mut skip: u32,
    bytes: impl Fn(Range<u32>) -> &'b [u8],
) -> Option<(Blob, Range<u32>)> {
    if wanted.len() > 2 * skip {
        while let Some(range) = wanted.first().filter(|_| skip > 0) {
            let skipped = skip.min(range.len() as u32);
            wanted.remove(range.start..range.start + skipped);
            skip -= skipped;
        }
    }
    let (first, mut end) = (wanted.first()?.start, None);
    while let Some(range) = wanted.first()
        && let sent @ 1.. = packer.push_piece(blob, range.start, bytes(range.clone()))
    {
        wanted.remove(range.start..range.start + sent);
        end = Some(range.start + sent);
    }
    Some((blob, first..end?))
}
