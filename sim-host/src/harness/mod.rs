//! Runs every node of an exercise in simulated time, over a simulated radio.
//!
//! Each node has its own engine, and gets nothing but its own vehicle's samples, its own clock and
//! the frames that reach it. Whatever compares nodes stands outside them.

pub(crate) mod agreement;
mod attempt;
pub mod boards;
mod closing;
pub(crate) mod computer;
mod computing;
mod epilogue;
mod fault;
mod halts;
mod measure;
mod pace;
mod picture;
mod players;
mod radio;
mod receiver;
mod rules;
mod seat;
mod stray;
mod summary;
mod visitor;
mod watch;

use std::io;
use std::path::Path;
use std::rc::Rc;

pub use attempt::Origin;
pub use fault::{Fault, Trouble};
pub(crate) use measure::Spread;
pub use pace::{PacedRun, parse_speed};
pub use radio::{Frame, Weather, write_air};
pub use receiver::ReceiverModel;
pub use rules::{BEARABLE_BURST_S, BEARABLE_LOSS, Breach};
pub use summary::Summary;
pub use watch::Watcher;

use spm_base::owned::OwnedImage;
use spm_base::simulated::RUN;
use spm_compiler::{Crew, Cue};
use spm_engine::sync::{Ledger, Timing};
use spm_engine::{Image, Start, StationId, StationSet, Tick};

use crate::crew::drive::Drive;
use crate::crew::{Crewing, Vehicle};
use closing::Closing;
use computer::Entry;
use measure::Measures;
use radio::Radio;
use seat::Seat;

const TICK_US: i64 = 100_000;
/// The computers are switched on this long before tick zero, and one of them is given the start.
const LEAD_TICKS: i64 = 300;
/// The radio stays on for at most this long after the last tick, or this many cycles if that is longer.
const OVERTIME_TICKS: u32 = 3000;
const OVERTIME_CYCLES: u32 = 70;

/// When a frame reaches a station.
type Delivery = (i64, StationId, Rc<[u8]>);

/// Everything that decides a run besides the image.
#[derive(Clone)]
pub struct Plan {
    /// The start that the first keeper is given.
    pub start: Start,
    /// The live vehicles' scripted crews.
    pub crews: Vec<Crew>,
    /// The orders and other commands that stations give at set times.
    pub script: Vec<Cue>,
    /// The recorded drive of each live vehicle that has one.
    pub drives: Vec<Option<Drive>>,
    /// Whether driven vehicles keep their scripted gunners.
    pub gunners: bool,
    /// What stands between each vehicle and its node. With none, a node has its true pose.
    pub receiver: Option<ReceiverModel>,
    /// What the channel does to frames.
    pub weather: Weather,
    /// The seed of the radio's, the receivers' and the faults' randomness.
    pub link_seed: u64,
    /// How many seals before its latest checkpoint each node's store keeps.
    pub spare_seals: u32,
    /// What goes wrong, and when.
    pub faults: Vec<Fault>,
    /// The moment of an earlier run that it goes on from, if it does.
    pub origin: Option<Origin>,
}

impl Plan {
    /// The run that the scenario describes, with nothing going wrong.
    pub fn new(image: &Image<'_>, crews: &[Crew]) -> Self {
        let exercise = image.exercise();
        Self {
            start: Start {
                run: RUN,
                seed: exercise.seed,
                end: exercise.end,
                roster: StationSet::first(exercise.station_count),
                keepers: exercise.keepers,
            },
            crews: crews.to_vec(),
            script: Vec::new(),
            drives: vec![None; crews.len()],
            gunners: false,
            receiver: None,
            weather: Weather::default(),
            link_seed: 1,
            spare_seals: 150,
            faults: Vec::new(),
            origin: None,
        }
    }

    /// `station`'s vehicle, if it has one.
    pub(crate) fn vehicle(&self, image: &Image<'_>, station: StationId) -> Option<Vehicle<'_>> {
        let crewing = Crewing {
            crew: self.crews.get(station.index())?,
            drive: self.drives.get(station.index()).and_then(Option::as_ref),
            keeps_gunner: self.gunners,
            seed: self.start.seed,
        };
        Vehicle::new(image, station, crewing)
    }
}

/// A run in progress.
pub struct Harness<'i> {
    image: &'i Image<'i>,
    plan: &'i Plan,
    /// The next tick of true time, negative before the start.
    tick: i64,
    /// What the battle draws by. A later attempt has that of the first.
    seed: u32,
    closing: Closing,
    overtime_ticks: u32,
    /// The first world of a run that goes on from an earlier one.
    first_checkpoint: Option<Entry>,
    /// The stray frames that are still to be sent.
    strays: Vec<Fault>,
    seats: Vec<Seat<'i>>,
    /// Whether they compute on all cores.
    is_spread: bool,
    radio: Radio,
    measures: Measures,
}

impl<'i> Harness<'i> {
    /// A run whose computers are about to be switched on. With a folder, each records into it.
    pub fn new(owned: &'i OwnedImage, plan: &'i Plan, folder: Option<&Path>) -> io::Result<Self> {
        let image = owned.get();
        let overtime_ticks =
            OVERTIME_TICKS.max(OVERTIME_CYCLES * Timing::of(image.exercise()).cycle);
        let stations = (0..image.exercise().station_count).map(StationId);
        Ok(Self {
            image,
            plan,
            tick: -LEAD_TICKS,
            closing: Closing::planned(plan.start.end),
            overtime_ticks,
            seed: plan.start.seed,
            first_checkpoint: None,
            strays: (plan.faults.iter().copied())
                .filter(|it| matches!(it.trouble, Trouble::Stray(_)))
                .collect(),
            seats: stations
                .map(|station| Seat::new(owned, plan, station, folder))
                .collect::<io::Result<_>>()?,
            is_spread: false,
            radio: Radio::new(image.exercise(), plan),
            measures: Measures::new(image),
        })
    }

    /// Runs to the end, calling `progress` with each tick.
    pub fn run(&mut self, mut progress: impl FnMut(Tick)) -> io::Result<()> {
        while !self.is_over() {
            self.step()?;
            progress(Tick(self.tick.max(0) as u32));
        }
        self.finish()
    }

    /// One tick, and the radio until the next.
    pub(crate) fn step(&mut self) -> io::Result<()> {
        self.compute()?;
        self.run_radio(self.tick * TICK_US).map(drop)
    }

    pub(crate) fn finish(&mut self) -> io::Result<()> {
        // The harness sees too little of an emulated board to give an account of its run.
        let is_wanted = (self.seats.iter()).all(|seat| seat.is_recording() && !seat.is_outside);
        let epilogue = is_wanted.then(|| self.epilogue());
        (self.seats.iter_mut()).try_for_each(|seat| seat.finish(epilogue.as_ref()))
    }

    /// What it is playing.
    pub fn plan(&self) -> &Plan {
        self.plan
    }

    /// Every frame sent so far.
    pub fn air(&self) -> &[Frame] {
        self.radio.sent()
    }

    /// The batch of every seal committed so far, in order.
    pub(crate) fn history(&self) -> impl Iterator<Item = &[u8]> {
        self.measures.history.values().map(Vec::as_slice)
    }

    fn running(&self) -> impl Iterator<Item = &Seat<'i>> {
        self.seats.iter().filter(|seat| seat.node().is_some())
    }

    pub(crate) fn is_over(&self) -> bool {
        let now_us = self.tick * TICK_US;
        let is_someone_due = self
            .plan
            .faults
            .iter()
            .any(|fault| fault.returns_after(now_us));
        let mut digests = self.running().map(|seat| seat.account.final_digest());
        let first = digests.next().flatten();
        let is_settled = first.is_some() && digests.all(|digest| digest == first);
        (is_settled && !is_someone_due) || self.tick > self.last_tick()
    }

    /// When it gives up on nodes that have not reached the last seal.
    fn last_tick(&self) -> i64 {
        (self.closing.end + self.overtime_ticks).0.into()
    }

    /// One tick of true time: every node's work. The radio then runs until the next.
    fn compute(&mut self) -> io::Result<()> {
        let now_us = self.tick * TICK_US;
        let tick = u32::try_from(self.tick).ok().map(Tick);
        if self.tick == -1 && self.plan.origin.is_some() {
            self.take_places();
        }
        tick.into_iter().for_each(|tick| self.follow_end(tick));
        if let Some(tick) = tick.filter(|&tick| tick <= self.closing.end) {
            let truths = self.seats.iter_mut().filter_map(|seat| seat.drive(tick));
            self.measures.drove(tick, truths.collect());
        }
        for seat in &mut self.seats {
            seat.suffer(now_us)?;
        }
        // Whoever starts the run uses the first keeper that is up; its hellos tell the others.
        if self.running().all(|seat| !seat.account.has_started) {
            let mut starters = self
                .plan
                .start
                .keepers
                .stations()
                .iter()
                .map(|keeper| keeper.index())
                .chain(0..self.seats.len());
            if let Some(starter) = starters.find(|&index| self.seats[index].node().is_some()) {
                self.seats[starter].start();
            }
        }
        self.work(now_us)?;
        if let Some(tick) = tick {
            let settled = self.running().map(|seat| seat.account.settled).min();
            self.measures.all_settled(tick, settled.unwrap_or_default());
        }
        self.tick += 1;
        Ok(())
    }

    /// Gives the frames that reach computers outside the harness, with when and whom.
    fn run_radio(&mut self, until_us: i64) -> io::Result<Vec<Delivery>> {
        let mut outward = Vec::new();
        loop {
            let (wake_us, index) =
                (self.seats.iter().map(Seat::wake_us).zip(0..).min()).unwrap_or((i64::MAX, 0));
            if let Some((at_us, receiver, bytes)) =
                self.radio.next_arrival(wake_us.min(until_us - 1))
            {
                match &mut self.seats[receiver.index()] {
                    seat if seat.is_outside => outward.push((at_us, receiver, bytes)),
                    seat => seat.receive(at_us, &bytes),
                }
            } else if wake_us >= until_us {
                return Ok(outward);
            } else if let Some(bytes) = self.seats[index].wake(wake_us, &mut self.measures)? {
                let sender = StationId(index as u8);
                let bytes = self.stray_frame(sender, wake_us).unwrap_or(bytes);
                self.radio.send(wake_us, sender, bytes);
            }
        }
    }

    /// What `sender` sends at `now_us` in place of its own frame, if a stray one is due.
    fn stray_frame(&mut self, sender: StationId, now_us: i64) -> Option<Rc<[u8]>> {
        let is_due = |it: &Fault| it.trouble == Trouble::Stray(sender) && it.from_us <= now_us;
        let fault = self.strays.remove(self.strays.iter().position(is_due)?);
        let station_count = self.image.exercise().station_count;
        let mut ledger = Ledger::initial(self.image.fingerprint(), &self.plan.start, station_count);
        for batch in self.history() {
            ledger.advance(&ledger.check(batch)?, batch.len());
        }
        let seed = self.plan.link_seed ^ fault.from_us as u64;
        stray::forge(
            self.image,
            (self.plan.start, &ledger),
            (sender, now_us),
            seed,
        )
        .map(Rc::from)
    }
}
