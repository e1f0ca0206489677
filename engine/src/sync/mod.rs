//! Agreement on history: streams of records, seals, and the repair of both.
//!
//! This layer never sees a world: to it digests and snapshots are bytes. `docs/protocol.md` gives
//! the rules and the reasons why they are safe. [`Agreement`] holds the state, and its jobs have a
//! file each:
//!
//! | File | Job |
//! |---|---|
//! | `outbox`, `sending`, `name` | numbers and sends this node's own records, and joins; notices a twin of its name |
//! | `glimpse` | shows a vehicle that cannot number records |
//! | `keeper`, `speaking`, `proposing`, `probation` | views and votes; the leader's choice of a seal; a restart |
//! | `candidates`, `chain` | seals heard of; commits them in order |
//! | `repair`, `coding`, `loss` | mends the loss of records and seals, mostly by parity |
//! | `transfer`, `stragglers` | moves the log and checkpoints to nodes that are far behind; waits if nearly all are |
//! | `filling`, `wire` | what goes into a frame, and its bits |
//! | `store` | what must outlive a restart |
//! | `execution` | what the node that owns the worlds reads and reports |

mod audit;
mod batch;
mod candidates;
mod chain;
mod checkpoint;
mod coding;
mod compression;
mod execution;
mod filling;
mod formats;
mod glimpse;
mod keeper;
mod ledger;
mod log;
mod loss;
mod message;
mod name;
mod outbox;
mod probation;
mod proposing;
mod ranges;
mod repair;
mod seal;
mod sending;
mod speaking;
mod store;
mod stored;
mod stragglers;
mod timing;
mod transfer;
mod window;
mod wire;

pub use audit::Verdict;
pub use batch::{Cursor, max_bytes as max_batch_bytes};
pub use checkpoint::{Snapshot, open as open_checkpoint};
pub use compression::Codec;
pub use glimpse::Glimpse;
pub use ledger::Ledger;
pub use message::{Blob, Message, Need, Offer, Parity, Turn, Urgency, Vote};
pub use outbox::Refusal;
pub use seal::{Join, Seal, Terms};
pub use stored::Stored;
pub use timing::Timing;
pub use wire::{Context, Packer};

use crate::image::Exercise;
use crate::memory::{Arena, OutOfMemory, bytes_for};
use crate::model::{Start, StationId, Tick};
use checkpoint::Checkpoint;
use coding::Solver;
use log::Log;
use message::{MAX_GROUPS, group_count};
use timing::Retry;
use window::Window;

/// Something that the agreement has found, and that the node's owner should know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Another computer uses this node's name.
    NameTaken,
    /// This keeper's store lacks something that it once confirmed.
    StoreCutShort,
    /// A peer has another seal with this number.
    Fork(u32),
}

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
    chain: candidates::Chain,
    repair: repair::Repair,
    /// One for each group of stations.
    solvers: heapless::Vec<Solver<'a>, MAX_GROUPS>,
    loss: loss::Loss,
    /// Rises with each frame that repairs have filled, and falls with each other.
    crowded_frames: u8,
    fetching: transfer::Fetching,
    serving: transfer::Serving,
    name: name::Name,
    notices: heapless::Deque<Notice, 3>,
    journal: store::Journal,
    execution: execution::Execution,
}

impl<'a> Agreement<'a> {
    /// The memory that [`new`](Self::new) takes.
    pub fn memory_needed(exercise: &Exercise, snapshot_bytes: usize) -> usize {
        let stations = exercise.station_count;
        bytes_for::<u8>(Log::bytes_for(stations))
            + Solver::MEMORY_BYTES * usize::from(group_count(stations))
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
            timing: Timing::of(&exercise),
            me,
            start: None,
            now: Tick(0),
            ledger: Ledger::default(),
            log: Log::new(arena.filled(Log::bytes_for(stations), 0)?),
            windows: arena.filled(stations.into(), Window::EMPTY)?,
            checkpoint: Checkpoint::new(
                arena.filled(Checkpoint::bytes_for(stations, snapshot_bytes), 0)?,
            ),
            scratch: arena.filled(store::MAX_STATE_BYTES + batch::max_bytes(stations), 0)?,
            outbox: outbox::Outbox::new(nonce),
            keeper: None,
            chain: candidates::Chain::default(),
            repair: repair::Repair::default(),
            solvers: (0..group_count(stations))
                .map(|_| Solver::new(arena))
                .collect::<Result<_, _>>()?,
            loss: loss::Loss::default(),
            crowded_frames: 0,
            fetching: transfer::Fetching::default(),
            serving: transfer::Serving::default(),
            name: name::Name::new(nonce),
            notices: heapless::Deque::new(),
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

    /// Leaves any other run for this one, which is valid, at this GPS second.
    pub fn begin(&mut self, start: Start, gps_second: u32) {
        let journal = &mut self.journal;
        if let Some(later) = self.start.filter(|old| old.run > start.run) {
            // Run ids no longer only rise, so the store's date must vouch for less.
            journal.abandoned = journal.abandoned.max(later.run.0);
            journal.since = journal.since.max(Some(gps_second));
        }
        // Only a store that is older than the run proves that this node has done nothing in it.
        let is_unspoiled = journal.since.is_some_and(|since| since < start.run.0)
            && journal.abandoned != start.run.0;
        self.enter(start, is_unspoiled);
        self.journal.state_changed();
    }

    fn enter(&mut self, start: Start, is_unspoiled: bool) {
        if let Some(me) = self.me {
            self.restore_displaced();
            self.void_from(me, self.ledger.stream(me).next);
        }
        self.start = Some(start);
        self.now = Tick(0);
        self.ledger = Ledger::initial(self.fingerprint, &start, self.exercise.station_count);
        self.log.restart_at(0);
        self.windows.iter_mut().for_each(Window::clear);
        self.forget_parity();
        self.name.restart_timers();
        self.checkpoint.clear();
        let is_listed = self.me.is_some_and(|me| start.roster.contains(me));
        self.outbox.enter(is_unspoiled && is_listed);
        self.keeper = keeper::Keeper::of(&start, self.me, is_unspoiled);
        self.chain = candidates::Chain::default();
        self.repair = repair::Repair::default();
        self.fetching = transfer::Fetching::default();
        self.serving = transfer::Serving::default();
        self.journal.enter();
        self.execution = execution::Execution::new(&start);
    }

    /// Lets time pass. `is_seal_slot_near` says that a proposal made now would soon be sent.
    pub fn advance(&mut self, now: Tick, is_seal_slot_near: bool) {
        if self.start.is_some() {
            let before = core::mem::replace(&mut self.now, now);
            if now < before {
                self.restart_timers();
            }
            let spell = |tick: Tick| tick.0 / self.timing.wish_life();
            if spell(now) != spell(before) {
                self.windows.iter_mut().for_each(Window::age_wishes);
            }
            self.forget_old_seal_hints();
            self.commit_what_is_ready();
            for (window, station) in self.windows.iter_mut().zip((0..).map(StationId)) {
                let next = self.ledger.stream(station).next;
                window.advance(next, now, self.timing.hint_life());
            }
            self.watch_probation();
            self.watch_leader();
            self.propose(is_seal_slot_near);
        }
    }

    /// The next thing that the node's owner should know.
    pub fn poll_notice(&mut self) -> Option<Notice> {
        self.notices.pop_front()
    }

    /// There is room for one of each kind, and none comes twice before it is polled.
    fn tell(&mut self, notice: Notice) {
        self.notices.push_back(notice).ok();
    }

    /// The clock has been put back, and nothing must wait for it to get to where it was.
    fn restart_timers(&mut self) {
        self.outbox.retry = Retry::default();
        self.chain.restart_timers(self.now);
        self.repair.restart_timers();
        self.fetching.restart_timers();
        self.serving.restart_timers();
        self.name.restart_timers();
        self.keeper
            .iter_mut()
            .for_each(keeper::Keeper::restart_timers);
        self.windows.iter_mut().for_each(Window::restart_timers);
    }

    /// The full number of `sender`'s record whose number ends in these `count` bits.
    /// The frame's tag covers the full number, so a wrong guess only loses the frame.
    pub fn expand_number(&self, sender: StationId, low_bits: u32, count: u32) -> u32 {
        let known = self.windows.get(sender.index()).map_or(0, |w| w.known);
        let lowest = known.saturating_sub(sending::MAX_REPEATS);
        lowest.saturating_add(low_bits.wrapping_sub(lowest) & ((1 << count) - 1))
    }

    /// Takes in the messages of the frame that another node sent in `turn`.
    pub fn receive<'m>(&mut self, turn: &Turn, messages: impl Iterator<Item = Message<'m>>) {
        if self.start.is_none() {
            return;
        }
        // The frame before its own may arrive after it.
        if turn.slot.wrapping_sub(self.serving.heard_slot) != u32::MAX {
            self.serving.heard_slot = turn.slot;
        }
        if let Some(probation) = self.probation() {
            probation.awaits_peer = false;
        }
        self.note_heard(turn.sender);
        let horizon = self.now;
        for message in messages.filter(|message| message.is_possible_by(horizon)) {
            self.check_memory(&message);
            self.hear(turn, message);
        }
        self.commit_what_is_ready();
    }

    fn hear(&mut self, turn: &Turn, message: Message<'_>) {
        match message {
            Message::Record(number, record) => self.hear_record(turn, number, record),
            Message::More(station, number) => self.windows[station.index()].unsent = Some(number),
            Message::Parity(parity) => self.hear_parity(turn, &parity),
            Message::Proposal(view, seal) => self.hear_proposal(turn.sender, view, seal),
            Message::Commit(seal) => self.hear_commit(seal),
            Message::Vote(vote) => self.hear_vote(turn.sender, vote),
            Message::Digest {
                keeper,
                number,
                digest,
            } => self.hear_digest(keeper, number, digest),
            Message::Join(join) => self.hear_join(turn.sender, join),
            Message::Need(need, urgency) => self.hear_need(turn, need, urgency),
            Message::Piece(blob, offset, bytes) => self.hear_piece(blob, offset, bytes),
            Message::Offer(offer) => self.hear_offer(offer),
            Message::Glimpse(glimpse) => self.hear_glimpse(turn.sender, glimpse),
            Message::Here(_) => {}
        }
    }
}
