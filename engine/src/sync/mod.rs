//! Agreement on history: streams of records, seals, and the repair of both.
//!
//! This layer never sees a world: to it digests and snapshots are bytes. `docs/protocol.md` gives
//! the rules and the reasons why they are safe. [`Agreement`] holds the state, and its jobs have a
//! file each:
//!
//! | File | Job |
//! |---|---|
//! | `outbox` | numbers this node's own records, and joins |
//! | `keeper`, `proposing` | views and votes; the leader's choice of a seal |
//! | `chain` | commits seals in order |
//! | `repair` | asks for and relays single records and seals |
//! | `transfer` | moves the log and checkpoints to nodes that are far behind |
//! | `store` | what must outlive a restart |
//! | `execution` | what the node that owns the worlds reads and reports |

mod audit;
mod batch;
mod chain;
mod checkpoint;
mod compression;
mod execution;
mod formats;
mod keeper;
mod ledger;
mod log;
mod message;
mod outbox;
mod proposing;
mod ranges;
mod repair;
mod seal;
mod store;
mod stored;
mod timing;
mod transfer;
mod window;
mod wire;

use core::ops::Range;

pub use audit::Verdict;
pub use batch::{Cursor, max_bytes as max_batch_bytes};
pub use checkpoint::{Snapshot, open as open_checkpoint};
pub use compression::Codec;
pub use ledger::Ledger;
pub use message::{Blob, Message, Need, Offer, Vote};
pub use outbox::Refusal;
pub use seal::{Join, Seal, Terms};
pub use stored::Stored;
pub use timing::Timing;
pub use wire::{Context, Packer};

use crate::image::Exercise;
use crate::memory::{Arena, OutOfMemory, bytes_for};
use crate::model::{Start, StationId, Tick};
use checkpoint::Checkpoint;
use log::Log;
use timing::Retry;
use window::Window;

/// One node's part in agreeing on a run's history.
pub struct Agreement<'a> {
    exercise: Exercise,
    fingerprint: u64,
    timing: Timing,
    /// This node's station, or `None` for a listener.
    me: Option<StationId>,
    start: Option<Start>,
    now: Tick,
    /// The chain as far as this node holds it whole.
    ledger: Ledger,
    log: Log<'a>,
    windows: &'a mut [Window],
    checkpoint: Checkpoint<'a>,
    /// Room for one batch, which nothing keeps between calls.
    scratch: &'a mut [u8],
    outbox: outbox::Outbox,
    keeper: Option<keeper::Keeper>,
    chain: chain::Chain,
    repair: repair::Repair,
    transfer: transfer::Transfer,
    journal: store::Journal,
    execution: execution::Execution,
}

impl<'a> Agreement<'a> {
    /// The memory that [`new`](Self::new) takes.
    pub fn memory_needed(exercise: &Exercise, snapshot_bytes: usize) -> usize {
        let stations = exercise.station_count;
        bytes_for::<u8>(Log::bytes_for(stations))
            + bytes_for::<Window>(stations.into())
            + bytes_for::<u8>(Checkpoint::bytes_for(stations, snapshot_bytes))
            + bytes_for::<u8>(store::MAX_STATE_BYTES + batch::max_bytes(stations))
    }

    /// A node that is in no run yet. `nonce` must differ each time that the node starts.
    pub fn new(
        (exercise, fingerprint): (Exercise, u64),
        (me, nonce): (Option<StationId>, u32),
        snapshot_bytes: usize,
        arena: &Arena<'a>,
    ) -> Result<Self, OutOfMemory> {
        let stations = exercise.station_count;
        Ok(Self {
            exercise,
            fingerprint,
            timing: Timing::of(exercise.channel),
            me,
            start: None,
            now: Tick(0),
            ledger: Ledger::default(),
            log: Log::new(arena.filled(Log::bytes_for(stations), 0)?),
            windows: arena.filled(stations.into(), Window::new())?,
            checkpoint: Checkpoint::new(
                arena.filled(Checkpoint::bytes_for(stations, snapshot_bytes), 0)?,
            ),
            scratch: arena.filled(store::MAX_STATE_BYTES + batch::max_bytes(stations), 0)?,
            outbox: outbox::Outbox::new(nonce),
            keeper: None,
            chain: chain::Chain::default(),
            repair: repair::Repair::default(),
            transfer: transfer::Transfer::default(),
            journal: store::Journal::default(),
            execution: execution::Execution::default(),
        })
    }

    /// The run that this node is in.
    pub fn start(&self) -> Option<&Start> {
        self.start.as_ref()
    }

    /// The chain as far as this node holds it whole.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// The protocol's waits on this image's channel.
    pub fn timing(&self) -> Timing {
        self.timing
    }

    /// Leaves any earlier run for this one. Refuses a start that is invalid or not newer.
    pub fn begin(&mut self, start: Start) -> bool {
        let is_newer = self.start.is_none_or(|old| old.run < start.run);
        if !is_newer || !start.is_valid(self.exercise.station_count) {
            return false;
        }
        // Only a store that is older than the run proves that this node has done nothing in it.
        let is_unspoiled = self.journal.since.is_some_and(|since| since < start.run.0);
        self.enter(start, is_unspoiled);
        self.journal.state_changed();
        true
    }

    fn enter(&mut self, start: Start, is_unspoiled: bool) {
        if let Some(me) = self.me {
            self.void_from(me, self.ledger.stream(me).next);
        }
        self.start = Some(start);
        self.now = Tick(0);
        self.ledger = Ledger::initial(self.fingerprint, &start, self.exercise.station_count);
        self.log.restart_at(0);
        self.windows.fill(Window::new());
        self.checkpoint.clear();
        let is_listed = self.me.is_some_and(|me| start.roster.contains(me));
        self.outbox.enter(is_unspoiled && is_listed);
        self.keeper = keeper::Keeper::of(&start, self.me, is_unspoiled);
        self.chain = chain::Chain::default();
        self.repair = repair::Repair::default();
        self.transfer = transfer::Transfer::default();
        self.journal.enter();
        self.execution = execution::Execution::new(&start);
    }

    /// Lets time pass. `is_seal_slot_near` says that a proposal made now would soon be sent.
    pub fn advance(&mut self, now: Tick, is_seal_slot_near: bool) {
        if self.start.is_some() {
            if now < core::mem::replace(&mut self.now, now) {
                self.restart_timers();
            }
            self.commit_what_is_ready();
            self.watch_leader();
            self.propose(is_seal_slot_near);
        }
    }

    /// The clock has been put back, and nothing must wait for it to get to where it was.
    fn restart_timers(&mut self) {
        self.outbox.retry = Retry::default();
        self.chain.restart_timers(self.now);
        self.repair.restart_timers();
        self.transfer.restart_timers();
        self.keeper
            .iter_mut()
            .for_each(keeper::Keeper::restart_timers);
        for window in self.windows.iter_mut() {
            (window.retry, window.waiting, window.asked_for_log) = (Retry::default(), None, None);
        }
    }

    /// The full number of `sender`'s record whose number ends in these `count` bits.
    /// The frame's tag covers the full number, so a wrong guess only loses the frame.
    pub fn expand_number(&self, sender: StationId, low_bits: u32, count: u32) -> u32 {
        let known = self.windows.get(sender.index()).map_or(0, |w| w.known);
        let lowest = known.saturating_sub(3);
        lowest.saturating_add(low_bits.wrapping_sub(lowest) & ((1 << count) - 1))
    }

    /// Takes in the messages of one frame from `sender`.
    pub fn receive<'m>(&mut self, sender: StationId, messages: impl Iterator<Item = Message<'m>>) {
        if self.start.is_none() {
            return;
        }
        let horizon = self.now;
        for message in messages.filter(|message| message.is_possible_by(horizon)) {
            match message {
                Message::Record(number, record) => self.hear_record(number, record),
                Message::Proposal(view, seal) => self.hear_proposal(sender, view, seal),
                Message::Commit(seal) => self.hear_commit(seal),
                Message::Vote(vote) => self.hear_vote(sender, vote),
                Message::Digest {
                    keeper,
                    number,
                    digest,
                } => self.hear_digest(keeper, number, digest),
                Message::Join(join) => self.hear_join(sender, join),
                Message::Need { need, is_urgent } => self.hear_need(sender, need, is_urgent),
                Message::Piece(blob, offset, bytes) => self.hear_piece(blob, offset, bytes),
                Message::Offer(offer) => self.hear_offer(offer),
            }
        }
        self.commit_what_is_ready();
    }

    /// Fills a frame, most urgent things first. In the leader's slot `is_seal_slot` is true.
    /// If the frame holds new records of this node and nothing else, gives their numbers.
    pub fn fill(&mut self, packer: &mut Packer<'_, '_>, is_seal_slot: bool) -> Option<Range<u32>> {
        // Nothing may be said in a run, or in a view, that a restart would forget.
        if self.start.is_none() || !self.journal.is_state_durable() {
            return None;
        }
        self.send_as_keeper(packer, is_seal_slot);
        let new = self.send_own(packer);
        self.send_needs(packer);
        self.send_answers(packer);
        self.send_pieces(packer);
        (!new.is_empty() && new.len() as u32 == packer.count).then_some(new)
    }
}
