//! Repair for nodes that are at most a few seals behind.
//!
//! Every receiver of a broadcast loses other frames, so sending lost records again one by one costs
//! in proportion to receivers times records. A row of parity instead mends one loss at every
//! receiver, whatever each lacks.
//!
//! | File | Job |
//! |---|---|
//! | `parity`, `solving` | sends rows of parity, asked for or not; takes them in |
//! | `asking` | says what this node lacks |
//! | `answering` | answers that, and passes on what seems not to have got through |
//! | `votes` | the keepers' latest votes |

mod answering;
mod asking;
mod parity;
mod solving;
mod votes;

use super::keeper::Keeper;
use super::ledger::STREAM_GAP;
use super::message::{MAX_GROUPS, group_count};
use super::timing::Retry;
use super::{Agreement, Seal, Turn};
use crate::math::Draw;
use crate::model::{Record, StationId, Tick};

/// A node that is more seals behind than this reads the log instead. The log serves only that
/// node, and a slow radio under loss has next to no room for it. A fast one has, so there it comes sooner.
pub(super) const NEAR: u32 = 10;
const NEAR_IF_FAST: u32 = 4;
/// No station has this many unsealed records unless it has been cut off.
const LONG_BACKLOG: u32 = 12;
/// Two new requests within this many ticks show that frames are being lost.
const LOSSY_TICKS: u32 = 400;

/// A committed seal that others may still lack.
struct Recent {
    seal: Seal,
    /// Whether a node has asked for it.
    is_wanted: bool,
    /// How many more times it should be on the air unasked, and when it last was.
    echoes: u8,
    heard: Tick,
}

impl Recent {
    fn note_repeated(&mut self, now: Tick) {
        (self.echoes, self.heard) = (self.echoes.saturating_sub(1), now);
    }
}

/// What concerns one group of stations.
#[derive(Clone, Copy, Default)]
struct Group {
    /// The parity that its latest records call for and nobody has sent, in parts of a row.
    owed: u32,
    owed_since: Tick,
    /// The rows asked for, for the seals from `NEAR` before the next one up to that.
    wanted: [u8; NEAR as usize + 1],
    /// For this node's own requests of parity.
    retry: Retry,
}

#[derive(Default)]
pub(super) struct Repair {
    /// The seals that lead up to the ledger's, oldest first.
    recent: heapless::Deque<Recent, { NEAR as usize + 2 }>,
    groups: [Group; MAX_GROUPS],
    pub votes: votes::Votes,
    /// For requests of the next seal, and of a proposal whose records differ here.
    seal_retry: Retry,
    conflict_retry: Retry,
    /// Until when keepers' records replace those that this node holds.
    distrust_until: Tick,
    /// Until when some node is known to be getting no answers.
    urgent_until: Tick,
    /// When the last two frames with new requests were heard, the latest first.
    new_needs: [Option<Tick>; 2],
    pub is_digest_wanted: bool,
}

impl Repair {
    pub fn head(&self) -> Option<&Seal> {
        self.recent.back().map(|recent| &recent.seal)
    }

    /// The hash of this seal, if it is among the latest.
    pub fn hash_of(&self, number: u32) -> Option<u32> {
        let recent = self.recent.iter().find(|it| it.seal.number == number)?;
        Some(recent.seal.hash)
    }

    pub fn restart_timers(&mut self) {
        self.made_progress();
        self.votes.restart_timers();
        (self.urgent_until, self.new_needs) = (Tick(0), [None; 2]);
        (self.groups.iter_mut()).for_each(|group| group.owed_since = Tick(0));
    }

    pub fn made_progress(&mut self) {
        (self.seal_retry, self.conflict_retry) = (Retry::NOW, Retry::NOW);
        self.distrust_until = Tick(0);
        (self.groups.iter_mut()).for_each(|group| group.retry = Retry::NOW);
    }

    /// The ledger has jumped to a checkpoint's.
    pub fn forget_seals(&mut self) {
        self.recent.clear();
        self.groups = Default::default();
    }
}

impl Agreement<'_> {
    /// Whether another node's answer stands in for this one's. The asker may be deaf to that
    /// node, so when answers are not getting through, a changing quarter of holders insist.
    pub(super) fn yields(&self) -> bool {
        self.now >= self.repair.urgent_until || self.draw(2 * self.timing.cycle).below(4) > 0
    }

    /// A draw of this node's own, which changes every `ticks`.
    pub(super) fn draw(&self, ticks: u32) -> Draw {
        let station = self.me.map_or(0, |me| me.0);
        Draw::keyed(self.ledger.origin, station.into(), 0, self.now.0 / ticks)
    }

    /// Whether frames are being lost, here or elsewhere.
    pub(super) fn is_lossy(&self) -> bool {
        let is_recent = |at: Tick| self.now.since(at) < LOSSY_TICKS.max(8 * self.timing.cycle);
        self.loss.is_seen() || self.repair.new_needs[1].is_some_and(is_recent)
    }

    fn note_new_need(&mut self) {
        let [latest, _] = self.repair.new_needs;
        if latest != Some(self.now) {
            self.repair.new_needs = [Some(self.now), latest];
        }
    }

    /// Whether `station` is reading the log and has a long backlog, as after a partition. Sealing
    /// that backlog now would only add it to the log, to be sent back to those who have it.
    pub(super) fn is_catching_up(&self, station: StationId) -> bool {
        let window = &self.windows[station.index()];
        let backlog = window
            .known
            .saturating_sub(self.ledger.stream(station).next);
        let is_recent = |at: Tick| self.now.since(at) <= self.timing.overdue();
        backlog > LONG_BACKLOG && window.asked_for_log.is_some_and(is_recent)
    }

    pub(super) fn hear_record(&mut self, turn: &Turn, number: u32, record: Record) {
        let held = self.windows[record.sender.index()].get(number);
        let differs = held.is_some_and(|held| held != (record.stamp, record.action));
        if held.is_none()
            || (differs
                && self.is_overruled_by(turn.sender)
                && self.displace(record.sender, number))
        {
            self.learn(number, record, turn.sender != record.sender);
        }
        if self.yields() {
            self.windows[record.sender.index()].unwant(number..number.saturating_add(1));
        }
    }

    /// Whether `station`'s version of a record replaces this node's. What this keeper has proposed
    /// or is storing must stay as it is.
    fn is_overruled_by(&self, station: StationId) -> bool {
        let is_free = |keeper: &Keeper| keeper.proposed.is_none() && keeper.accepting.is_none();
        self.now < self.repair.distrust_until
            && self.keeper_index(station).is_some()
            && self.keeper.as_ref().is_some_and(is_free)
    }

    /// Keeps a record that is new here, unless it is sealed or further on than a backlog can be.
    fn learn(&mut self, number: u32, record: Record, was_missed: bool) {
        let next = self.ledger.stream(record.sender).next;
        if !(next..next.saturating_add(STREAM_GAP)).contains(&number) {
            return;
        }
        let is_progress = !self.is_past_needed_seal(record.sender, number);
        let window = &mut self.windows[record.sender.index()];
        window.claim(number + 1, next, self.now);
        window.put(number, (record.stamp, record.action));
        if is_progress {
            window.retry.progressed(self.now, &self.timing);
        }
        if Some(record.sender) != self.me && !self.is_far_from_level() {
            self.loss.note(was_missed);
            self.owe_parity(record.sender);
        }
    }

    /// Whether this node is too far behind for parity and single seals to help it.
    pub(super) fn is_far_from_level(&self) -> bool {
        self.newest_seal() > self.ledger.number + self.near()
    }

    /// How many seals a node can be behind and still catch up by parity.
    pub(super) fn near(&self) -> u32 {
        match self.timing.is_slow {
            true => NEAR,
            false => NEAR_IF_FAST,
        }
    }

    fn group_of(&self, station: StationId) -> usize {
        usize::from(station.0 % group_count(self.exercise.station_count))
    }
}
