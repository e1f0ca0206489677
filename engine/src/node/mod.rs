//! One computer's whole part in an exercise, with no I/O and no clock of its own.

pub mod asset;
mod claims;
mod commands;
mod dispatch;
mod fit;
mod freezer;
mod going_back;
mod hellos;
mod playback;
mod presenting;
mod radio;
mod ration;
mod readiness;
mod reconciling;
mod sight;
mod starting;
mod status;
mod work;

use core::mem::MaybeUninit;

pub(crate) use claims::Wish;
pub use commands::Command;
pub use dispatch::{Dispatch, Mismatch};
pub use fit::Sample;
pub use playback::{BrokenChain, Playback};
pub use starting::StartRefused;
pub use status::Status;
pub use work::Work;

use crate::image::Image;
use crate::link::{Clock, Instant, Key};
use crate::memory::{Arena, OutOfMemory, bytes_for};
use crate::model::{StationId, Tick};
use crate::sync::{Agreement, Notice, Stored};
use crate::world::World;
use dispatch::Dispatcher;
use fit::Fitter;
use presenting::Presenter;

const TICK_US: u64 = 100_000;

/// Who a node is.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Config {
    /// Its station in the image, or `None` for a silent listener.
    pub station: Option<StationId>,
    /// The exercise key.
    pub key: Key,
    /// Any number that differs each time the node starts: a random one, or a count of boots.
    pub nonce: u32,
    /// How long before its slot the node gives a frame, for a modem that sends nothing until all of
    /// the frame has crossed its serial line. The owner has the frame's last byte arrive this long after.
    pub send_ahead_us: u32,
    /// Whether the node stays on after a run's end, for the next. It then answers the roll call for that.
    pub stays_on: bool,
}

impl Config {
    /// See the fields. The others are zero and false.
    pub const fn new(station: Option<StationId>, key: Key, nonce: u32) -> Self {
        Self {
            station,
            key,
            nonce,
            send_ahead_us: 0,
            stays_on: false,
        }
    }
}

/// One computer running the engine: a live vehicle, an instructor's station or a listener.
///
/// After [`new`](Self::new), give it what it stored before with [`restore`](Self::restore). Then,
/// whenever something arrives or the deadline passes:
///
/// 1. Put in what has arrived: [`handle_time`](Self::handle_time),
///    [`handle_frame`](Self::handle_frame), [`handle_sample`](Self::handle_sample),
///    [`handle_command`](Self::handle_command), [`handle_start`](Self::handle_start).
/// 2. Store all that [`poll_persist`](Self::poll_persist) gives, and call
///    [`handle_persisted`](Self::handle_persisted) once it is safe.
/// 3. Send what [`poll_transmit`](Self::poll_transmit) gives.
/// 4. Call [`work`](Self::work), and [`go_back`](Self::go_back) after a rewind. Then empty [`poll_dispatch`](Self::poll_dispatch).
/// 5. Wait until [`poll_deadline`](Self::poll_deadline), which is now while work remains.
pub struct Node<'a> {
    image: &'a Image<'a>,
    station: Option<StationId>,
    key: Key,
    send_ahead_us: u32,
    stays_on: bool,
    clock: Clock,
    /// When the node was first called.
    booted: Option<Instant>,
    /// The tenth of a second, on the local clock, in which the clock was last decided.
    clock_tenth: Option<u64>,
    /// The last tick of real time that the node has acted on.
    last_tick: Option<Tick>,
    /// The last own slot, and the last leader's slot, that it has had.
    used: [Option<radio::UsedSlot>; 2],
    /// The GPS second at which the node was last called, and at which its owner gave it its start.
    gps_second: Option<u32>,
    started_at: Option<u32>,
    air: radio::Air,
    hellos: hellos::Hellos,
    roll: readiness::Roll,
    sync: Agreement<'a>,
    fitter: Option<Fitter<'a>>,
    settled: Playback<'a>,
    owed: work::Owed,
    /// While this is there, the settled world is at some moment of the earlier run.
    retrace: Option<going_back::Retrace>,
    /// Whether its run goes on from an earlier one, and the node waits for a world of it.
    lacks_world: bool,
    /// Whether it has worked out its run's first world, and has yet to make the checkpoint of that.
    owes_first_checkpoint: bool,
    is_disputed: bool,
    is_stopped: bool,
    presenter: Presenter<'a>,
    dispatcher: Dispatcher<'a>,
    /// The number of the next dispatch for the owner.
    cursor: u64,
    pub(crate) claims: claims::Claims<'a>,
    /// When each weapon of the node's vehicle was last fired.
    last_shots: &'a mut [Option<Tick>],
}

impl<'a> Node<'a> {
    /// The bytes of memory that a node needs for this image, besides the `Node` itself.
    pub fn memory_needed(image: &Image<'_>) -> usize {
        Agreement::memory_needed(image.exercise(), World::snapshot_capacity(image))
            + Playback::memory_needed(image)
            + Presenter::memory_needed(image)
            + Dispatcher::memory_needed(image)
            + claims::Claims::memory_needed(image)
            + bytes_for::<Option<Tick>>(image.most_weapons().into())
    }

    /// A node that is in no run. A station that the image does not have makes it a listener.
    pub fn new(
        image: &'a Image<'a>,
        config: Config,
        memory: &'a mut [MaybeUninit<u8>],
    ) -> Result<Self, OutOfMemory> {
        let (arena, exercise) = (Arena::new(memory), *image.exercise());
        let station = config
            .station
            .filter(|station| station.0 < exercise.station_count);
        let snapshot_bytes = World::snapshot_capacity(image);
        Ok(Self {
            image,
            station,
            key: config.key,
            send_ahead_us: config.send_ahead_us,
            stays_on: config.stays_on,
            clock: Clock::new(station, exercise.channel),
            booted: None,
            clock_tenth: None,
            last_tick: None,
            used: [None; 2],
            gps_second: None,
            started_at: None,
            air: radio::Air::default(),
            hellos: hellos::Hellos::default(),
            roll: readiness::Roll::default(),
            sync: Agreement::new(
                (exercise, image.fingerprint()),
                (station, config.nonce),
                snapshot_bytes,
                &arena,
            )?,
            fitter: None,
            settled: Playback::new(image, &arena)?,
            owed: work::Owed::Nothing,
            retrace: None,
            lacks_world: false,
            owes_first_checkpoint: false,
            is_disputed: false,
            is_stopped: false,
            presenter: Presenter::new(image, &arena)?,
            dispatcher: Dispatcher::new(image, &arena)?,
            cursor: 0,
            claims: claims::Claims::new(image, &arena)?,
            last_shots: arena.filled(image.most_weapons().into(), None)?,
        })
    }

    /// Carries on from what [`poll_persist`](Self::poll_persist) gave before a restart, in the
    /// order given. Call it before anything else. Entries of another image are ignored.
    pub fn restore<'s>(&mut self, entries: impl Iterator<Item = Stored<'s>> + Clone) {
        self.sync.restore(entries, self.settled.codec());
        self.begin();
    }

    /// Says, straight after [`restore`](Self::restore), that the store lacks entries that were
    /// once confirmed. A keeper then counts as one that has lost its store.
    ///
    /// Its peers tell it so too, if they are in reach when it restarts and heard what it has lost.
    pub fn handle_store_cut_short(&mut self) {
        self.sync.note_store_cut_short();
    }

    fn begin(&mut self) {
        let Some(&start) = self.sync.start() else {
            return;
        };
        self.dispatcher.begin(start.run);
        self.hellos.begin();
        self.claims.begin();
        self.presenter.clear();
        self.last_shots.fill(None);
        let vehicle = self
            .station
            .filter(|station| station.0 < self.image.exercise().live_count);
        self.fitter = vehicle.map(|station| Fitter::new(self.image, station));
        (self.last_tick, self.is_disputed, self.is_stopped) = (None, false, false);
        (self.lacks_world, self.owes_first_checkpoint) = (start.is_continuing(), false);
        self.finish_retrace(&start);
    }

    /// Says that at `at` it was `gps_us` microseconds since the GPS epoch. Call it at least every
    /// few seconds while the receiver has the time; otherwise the node takes it from its peers.
    pub fn handle_time(&mut self, at: Instant, gps_us: u64) {
        // A run's id is 32 bits of seconds, so no later time can be right.
        if gps_us / 1_000_000 <= u64::from(u32::MAX) {
            self.clock.hear_gps(at, gps_us);
            self.clock_tenth = None;
            self.advance(at);
        }
    }

    /// Takes what the vehicle's sensors read at `at`. Any rate from one a second up will do.
    pub fn handle_sample(&mut self, at: Instant, sample: Sample) {
        self.advance(at);
        if let Some(sample) = self.yield_sample(sample) {
            self.fit(at, sample);
        }
    }

    fn fit(&mut self, at: Instant, sample: Sample) {
        let slot_us = self.next_slot(at, false).map(|(_, start_us)| start_us);
        let (Some(time_ms), Some(gps_us), Some(fitter)) =
            (self.run_ms(at), self.clock.gps_us(at), &mut self.fitter)
        else {
            return;
        };
        let period_ms = fitter
            .latest()
            .map_or(0, |(last_ms, _)| time_ms - last_ms)
            .clamp(100, 2000);
        fitter.hear(time_ms, sample, &mut self.sync);
        // This is the last sample before the slot, so no better fit is to be had by waiting.
        if time_ms >= 0 && slot_us.is_none_or(|slot_us| slot_us < gps_us + period_ms as u64 * 1000)
        {
            fitter.before_slot(&mut self.sync);
        }
    }

    /// The next entry for the node's store. A node with no store must still poll, and confirm.
    pub fn poll_persist(&mut self) -> Option<Stored<'_>> {
        // A start that was stored without it would leave the node no way to its first world.
        if self.owes_first_checkpoint {
            return None;
        }
        self.sync.poll_persist()
    }

    /// Says that every entry polled so far would survive a loss of power.
    pub fn handle_persisted(&mut self) {
        self.sync.handle_persisted();
    }

    /// The next thing to tell. When too many wait, [`Dispatch::Overflow`] marks the gap.
    pub fn poll_dispatch(&mut self) -> Option<Dispatch> {
        let mut cursor = self.cursor;
        let dispatch = self.read_dispatch(&mut cursor);
        self.cursor = cursor;
        dispatch
    }

    pub(crate) fn read_dispatch(&mut self, cursor: &mut u64) -> Option<Dispatch> {
        while let Some(stamp) = self.sync.poll_void() {
            self.dispatcher.push(Dispatch::Void(stamp));
        }
        while let Some(notice) = self.sync.poll_notice() {
            let me = self.station.unwrap_or_default();
            self.dispatcher.push(match notice {
                Notice::NameTaken => Dispatch::Stranger(me, Mismatch::Name),
                Notice::StoreCutShort => Dispatch::StoreCutShort,
                Notice::Fork(seal) => Dispatch::Disputed(seal),
            });
        }
        self.dispatcher.read(cursor)
    }

    pub(crate) fn dispatch_count(&self) -> u64 {
        self.dispatcher.count
    }

    /// The image that it runs.
    pub fn image(&self) -> &'a Image<'a> {
        self.image
    }

    /// When the node next needs calling, if nothing arrives before then.
    pub fn poll_deadline(&self, now: Instant) -> Instant {
        if self.has_work(now) {
            now
        } else {
            self.next_timer(now)
        }
    }

    /// The next slot or tick. An owner that has no time left for work until then waits for this.
    pub fn next_timer(&self, now: Instant) -> Instant {
        let gps_us = self.clock.gps_us(now).unwrap_or(0);
        let slots = [true, false].map(|is_leaders| {
            self.next_slot(now, is_leaders)
                .map(|(_, start_us)| start_us)
        });
        let next_us = slots
            .into_iter()
            .flatten()
            .fold((gps_us / TICK_US + 1) * TICK_US, u64::min);
        Instant(now.0.saturating_add(next_us.saturating_sub(gps_us)))
    }

    /// The world that the crew sees, once the node has one for its run.
    pub fn presented(&self) -> Option<&World<'a>> {
        self.presenter.world()
    }

    /// The settled world, which is between seals while the node is working through one.
    pub fn settled(&self) -> &World<'a> {
        self.settled.world()
    }

    /// The tick of real time at `now`, once the run has begun.
    pub fn tick(&self, now: Instant) -> Option<Tick> {
        self.tick_at(self.clock.gps_us(now)?)
    }

    fn tick_at(&self, gps_us: u64) -> Option<Tick> {
        let run_us = gps_us.checked_sub(u64::from(self.sync.start()?.run.0) * 1_000_000)?;
        Some(Tick((run_us / TICK_US).min(u64::from(u32::MAX / 2)) as u32))
    }

    fn run_ms(&self, at: Instant) -> Option<i64> {
        Some((self.clock.gps_us(at)? / 1000) as i64 - i64::from(self.sync.start()?.run.0) * 1000)
    }

    /// Does what is due at most once a tick.
    pub(crate) fn advance(&mut self, now: Instant) {
        if self.clock_tenth < Some(now.0 / TICK_US) {
            self.clock_tenth = Some(now.0 / TICK_US);
            self.clock.settle(now, self.last_tick.is_some());
            self.booted.get_or_insert(now);
            self.gps_second = self.clock.gps_us(now).map(starting::whole_seconds);
        }
        // A sample's time may be a little in the past, which is no reason to go back.
        let is_new = |tick: &Tick| {
            self.last_tick
                .is_none_or(|last| *tick > last || last.since(*tick) > 20)
        };
        let Some(tick) = self.tick(now).filter(is_new) else {
            return;
        };
        self.presenter
            .advance(tick.since(self.last_tick.unwrap_or(tick)));
        if self.last_tick.replace(tick) > Some(tick) {
            self.presenter.put_back(tick);
        }
        // A proposal must be stored before it is sent, so it is made a little ahead of the slot.
        let lead_us = self.next_slot(now, true).zip(self.clock.gps_us(now));
        let is_slot_near =
            lead_us.is_none_or(|((_, start_us), gps_us)| start_us <= gps_us + 2 * TICK_US);
        self.sync.advance(tick, is_slot_near);
        if let Some(sample) = self.posed_sample(tick) {
            let into_tick_us = self.clock.gps_us(now).unwrap_or(0) % TICK_US;
            self.fit(Instant(now.0.saturating_sub(into_tick_us)), sample);
        }
        self.reconcile(tick);
        if let (Some(time_ms), Some(fitter)) = (self.run_ms(now), &mut self.fitter) {
            fitter.advance(time_ms, &mut self.sync);
        }
    }
}
