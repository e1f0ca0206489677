//! What goes into a frame, and in what order.
//!
//! No kind of message can crowd out another for long. So more load or loss makes every part slower,
//! and the vehicles' tolerance wider, but stops nothing.

use super::{Agreement, Packer, Turn};

/// A frame with less room left than this is full.
const FULL_BITS: usize = 48;
/// So many full frames in a row are a burst, which is no reason to send less.
const BURST_FRAMES: u8 = 2;
const MAX_CROWDING: u8 = 10;
/// Each cycle by which history is later than usual widens the tolerance by so many times.
const WIDENING_FOR_LATENESS: u32 = 3;
const SWAMPED_CYCLES: u32 = 4;
/// While a keeper that all wait for is being served, a holder has a word of its own in one of so many cycles.
const YIELDING_CYCLES: u32 = 4;

impl Agreement<'_> {
    /// How much wider the vehicle's tolerance should be, because repairs keep filling this node's
    /// frames, or are falling behind on a slow radio. Every new record would add to what must be repaired.
    pub fn crowding(&self) -> u32 {
        u32::from(self.crowded_frames.saturating_sub(BURST_FRAMES))
            + WIDENING_FOR_LATENESS * self.late_cycles()
    }

    /// Whether even the widest tolerance has left more to repair than the radio carries. Glimpses
    /// need no repair, so the vehicle sends those until history has caught up.
    pub fn is_swamped(&self) -> bool {
        // On a large net under heavy loss, a backlog of repairs soon grows past mending.
        let is_fragile = self.loss.is_heavy() && self.solvers.len() > 1;
        let cycles = SWAMPED_CYCLES / if is_fragile { 2 } else { 1 };
        self.late_cycles() >= cycles && self.crowded_frames > 0
    }

    /// How much later than usual history is, on a slow radio that is losing frames.
    fn late_cycles(&self) -> u32 {
        let late = (self.now.since(self.ledger.tick)).saturating_sub(self.timing.usual_lag());
        late / self.timing.cycle * u32::from(self.timing.is_slow && self.is_lossy())
    }

    /// Whether repairs have filled this node's latest frames.
    pub(super) fn is_crowded(&self) -> bool {
        self.crowded_frames >= BURST_FRAMES
    }

    fn note_crowding(&mut self, had_answers: bool, room: usize) {
        // A fast radio soon has a late node level, and that is not worth everyone's accuracy.
        let is_passing = self.serving.is_busy() && !self.timing.is_slow;
        self.crowded_frames = match had_answers && room < FULL_BITS && !is_passing {
            true => (self.crowded_frames + 1).min(MAX_CROWDING),
            false => self.crowded_frames.saturating_sub(1),
        };
    }

    /// Fills the frame of this node's `turn`. If that took only new records of its own, which a short
    /// frame can carry, gives the first one's number.
    pub fn fill(&mut self, packer: &mut Packer<'_, '_>, turn: &Turn) -> Option<u32> {
        // Nothing may be said in a run, or in a view, that a restart would forget.
        if self.start.is_none() || !self.journal.is_state_durable() {
            return None;
        }
        if self.is_serving_keeper() && self.draw(1).below(YIELDING_CYCLES) > 0 {
            self.send_pieces(packer, turn);
        }
        self.send_as_keeper(packer, turn.is_leaders);
        self.send_here(packer);
        self.send_join(packer);
        self.send_needs(packer);
        let had_answers = self.has_answers();
        // A seal or a proposal can take most of a frame, so now and then they go first.
        let luck = self.draw(1).below(6);
        match luck {
            0 => self.send_relays(packer),
            1 => self.send_wanted_seals(packer),
            // Nothing that is new can be sealed until the repairs that the keepers wait for are through.
            _ if self.is_overdue() && self.late_cycles() > 0 => self.send_answers(packer, turn),
            _ => {}
        }
        self.send_glimpse(packer);
        let (before, first) = (packer.count, self.first_unsent());
        let share = if self.has_answers() { 2 } else { 1 };
        let repeated = (!turn.is_leaders)
            .then(|| self.send_repeats(packer))
            .flatten();
        self.send_new_records(packer, packer.room() / share);
        let with_records = packer.count;
        self.send_answers(packer, turn);
        self.send_pieces(packer, turn);
        if share > 1 {
            self.send_new_records(packer, usize::MAX);
        }
        self.send_relays(packer);
        if !self.is_behind() && !self.ledger.is_closed {
            self.send_echo(packer, turn);
            self.send_owed_parity(packer, turn);
        }
        (first..self.first_unsent()).for_each(|_| self.owe_parity(turn.sender));
        self.note_fresh(first);
        self.note_crowding(had_answers, packer.room());
        (before == 0 && packer.count == with_records && packer.count > 0)
            .then_some(repeated.unwrap_or(first))
    }
}
