//! One station in the harness: its vehicle, and a computer that may be on or off.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;
use std::rc::Rc;

use spm_base::owned::{OwnedImage, OwnedNode};
use spm_base::simulated::HARNESS_KEY;
use spm_compiler::Cue;
use spm_engine::sync::Refusal;
use spm_engine::{
    Command, Config, Dispatch, Image, Instant, MAX_FRAME_BYTES, Node, StationId, Stored, Tick,
};
use spm_recording::epilogue::Epilogue;
use spm_recording::frozen::Notice;
use spm_recording::{Frame, Recorder, capture};

use super::agreement::Account;
use super::computer::{Entry, Oscillator, Store};
use super::computing::Computing;
use super::measure::Measures;
use super::receiver::{Antenna, Navigation};
use super::{Fault, Plan, TICK_US, Trouble};
use crate::crew::{Truth, Vehicle};

/// A store that is cut short loses what was written in this long.
const CUT_US: i64 = 20_000_000;

/// Gives a node a command, and accounts for it whether or not it is refused.
fn issue(
    node: &mut Node<'_>,
    now: Instant,
    command: Command,
    account: &mut Account,
) -> Result<Tick, Refusal> {
    let result = node.handle_command(now, command);
    match result {
        Ok(stamp) => account.issued.push(stamp),
        Err(_) => account.refused.extend(node.tick(now).map(|tick| tick + 1)),
    }
    result
}

pub struct Seat<'i> {
    image: &'i Image<'i>,
    plan: &'i Plan,
    station: StationId,
    pub vehicle: Option<Vehicle<'i>>,
    /// Its receiver, if the plan has one, and what its computer makes of that.
    receiver: Option<(Antenna, Navigation)>,
    /// The tick that the vehicle has moved to, if its computer has not been told yet.
    driven: Option<Tick>,
    /// Where its node has been told, in this tick, that the vehicle is.
    known: Option<Truth>,
    pub(super) computer: Option<(OwnedNode<'i>, Oscillator)>,
    boots: u32,
    flips: u32,
    /// The store as it was a while before it is cut short.
    earlier_store: Option<Store>,
    store: Store,
    pub(super) computing: Computing,
    /// The true time of the node's next slot or tick.
    timer_us: i64,
    pub(super) recorder: Option<Recorder<BufWriter<File>>>,
    /// The samples that its computer was not on to record.
    drive_while_off: Vec<Frame>,
    pub account: Account,
    /// What the node dispatched in the last tick.
    pub told: Vec<Dispatch>,
    /// Whether its computer is an emulated board, so that the harness has only the vehicle.
    pub is_outside: bool,
}

impl<'i> Seat<'i> {
    pub fn new(
        owned: &'i OwnedImage,
        plan: &'i Plan,
        station: StationId,
        folder: Option<&Path>,
    ) -> io::Result<Self> {
        let (image, name) = (owned.get(), owned.get().station_name(station));
        let recorder = folder.map(|folder| {
            let file = File::create(folder.join(format!("{name}.spmrec")))?;
            Recorder::new(BufWriter::new(file), owned.bytes(), image, name)
        });
        Ok(Self {
            image,
            plan,
            station,
            vehicle: plan.vehicle(image, station),
            receiver: (plan.receiver).map(|model| {
                let antenna = Antenna::new(model, image, plan, station);
                (antenna, Navigation::new(image))
            }),
            driven: None,
            known: None,
            computer: None,
            boots: 0,
            flips: 0,
            earlier_store: None,
            store: Store::keeping(plan.spare_seals),
            computing: Computing::default(),
            timer_us: i64::MAX,
            recorder: recorder.transpose()?,
            drive_while_off: Vec::new(),
            account: Account::default(),
            told: Vec::new(),
            is_outside: false,
        })
    }

    pub fn node(&self) -> Option<&Node<'_>> {
        self.computer.as_ref().map(|(node, _)| node.get())
    }

    /// The node, and what its clock reads.
    pub fn computer(&self, now_us: i64) -> Option<(&Node<'_>, Instant)> {
        let (node, oscillator) = self.computer.as_ref()?;
        Some((node.get(), oscillator.read(now_us)))
    }

    /// Gives a command between two ticks.
    pub fn give(&mut self, now_us: i64, command: Command) -> Result<Tick, String> {
        let (node, oscillator) = self
            .computer
            .as_mut()
            .ok_or("the station's computer is off")?;
        let now = oscillator.read(now_us);
        let stamp = node.with(|node| issue(node, now, command, &mut self.account));
        stamp.map_err(|why| why.to_string())
    }

    pub fn note(&mut self, notice: &Notice) -> io::Result<()> {
        self.recorder.iter_mut().try_for_each(|it| it.noted(notice))
    }

    /// The checkpoint in its store.
    pub fn checkpoint(&self) -> Option<Entry> {
        let mut entries = self.store.entries();
        Entry::of(entries.find(|it| matches!(it, Stored::Checkpoint(..)))?)
    }

    pub fn truth(&self) -> Option<Truth> {
        self.vehicle.as_ref().map(|vehicle| vehicle.truth)
    }

    /// Moves the vehicle on to `tick`, whether or not its computer is running.
    pub fn drive(&mut self, tick: Tick) -> Option<Truth> {
        let vehicle = self.vehicle.as_mut()?;
        vehicle.step(
            self.computer
                .as_ref()
                .and_then(|(node, _)| node.get().presented()),
        );
        if let Some((antenna, _)) = &mut self.receiver {
            antenna.follow(tick, vehicle.truth);
        }
        self.driven = Some(tick);
        Some(vehicle.truth)
    }

    /// Has the computer's faults take effect, and gives it its GPS time.
    pub fn suffer(&mut self, now_us: i64) -> io::Result<()> {
        let (mut is_off, mut flips) = (self.is_outside, 0);
        let (mut gps_error_us, mut drift_ppm) = (Some(0), 0);
        let is_cut_soon = |fault: &Fault| {
            fault.trouble == Trouble::Truncate(self.station)
                && (now_us - TICK_US..now_us).contains(&(fault.from_us - CUT_US))
        };
        if self.plan.faults.iter().any(is_cut_soon) {
            self.earlier_store = Some(self.store.clone());
        }
        for fault in self
            .plan
            .faults
            .iter()
            .filter(|fault| fault.from_us <= now_us)
        {
            let is_new = fault.from_us > now_us - TICK_US;
            match fault.trouble {
                _ if !fault.is_active(now_us) && !is_new => {}
                Trouble::Crash(station) if station == self.station => is_off = true,
                Trouble::Wipe(station) if station == self.station => {
                    (is_off, self.store) = (true, Store::keeping(self.plan.spare_seals))
                }
                Trouble::Truncate(station) if station == self.station => {
                    is_off = true;
                    if let Some(earlier) = self.earlier_store.take() {
                        (self.store, self.account.has_lost_store) = (earlier, true);
                    }
                }
                Trouble::Corrupt(station) if station == self.station => flips += u32::from(is_new),
                Trouble::Clock(station, error_us) if station == self.station => {
                    gps_error_us = gps_error_us.map(|sum| sum + error_us)
                }
                Trouble::NoGps(station) if station == self.station => gps_error_us = None,
                Trouble::Drift(station, ppm) if station == self.station => drift_ppm += ppm,
                _ => {}
            }
        }
        match (is_off, self.computer.is_some()) {
            (true, true) => self.switch_off()?,
            (false, false) => self.switch_on(now_us),
            _ => {}
        }
        let Some((node, oscillator)) = &mut self.computer else {
            return Ok(());
        };
        oscillator.set_drift(now_us, drift_ppm.clamp(-100_000, 100_000));
        if let Some(error_us) =
            gps_error_us.filter(|_| now_us % 1_000_000 == 0 || oscillator.read(now_us).0 == 0)
        {
            let gps_us = (u64::from(self.plan.start.run.0) * 1_000_000)
                .saturating_add_signed(now_us + error_us);
            node.with(|node| node.handle_time(oscillator.read(now_us), gps_us));
        }
        if flips > 0 && self.account.has_started {
            // Each flip is of another bit: a second of the same would mend the first unseen.
            self.flips += 1;
            let choice = self.choice(0) / 2 + self.flips;
            self.computer
                .iter_mut()
                .for_each(|(node, _)| node.with(|node| node.settled_mut().flip_bit(choice)));
            self.account.corrupted();
        }
        Ok(())
    }

    /// A number that differs with the link's seed, the station and `salt`.
    fn choice(&self, salt: u64) -> u32 {
        let key = [salt, self.station.0.into()].map(u64::to_le_bytes);
        xxhash_rust::xxh64::xxh64(key.as_flattened(), self.plan.link_seed) as u32
    }

    fn switch_on(&mut self, now_us: i64) {
        self.boots += 1;
        let config = Config::new(
            Some(self.station),
            HARNESS_KEY,
            self.choice(self.boots.into()),
        );
        let mut node = OwnedNode::new(self.image, config);
        node.with(|node| node.restore(self.store.entries()));
        if let Some(origin) = self.plan.origin.as_ref().filter(|_| self.boots == 1) {
            node.with(|node| origin.prepare(node, self.plan.start));
        }
        self.computer = Some((node, Oscillator::started_at(now_us)));
        if let Some((antenna, navigation)) = &mut self.receiver {
            antenna.sentences(now_us);
            *navigation = Navigation::new(self.image);
        }
        self.account.switched_on(now_us);
        self.account.has_lost_store |= now_us >= 0 && self.store.entries().next().is_none();
    }

    fn switch_off(&mut self) -> io::Result<()> {
        (self.computer, self.timer_us) = (None, i64::MAX);
        self.store.interrupt();
        self.account.switched_off();
        self.recorder.iter_mut().try_for_each(Recorder::flush)
    }

    /// Gives the node the plan's start, once it knows the time.
    pub fn start(&mut self) {
        if let Some((node, oscillator)) = &mut self.computer
            && node.get().status(oscillator.read(0)).gps_us.is_some()
        {
            self.account.has_started = node.with(|node| node.handle_start(self.plan.start)).is_ok();
        }
    }

    /// Gives the node its sample and its commands, ready for its tick's worth of computing.
    pub fn begin_tick(&mut self, now_us: i64) -> io::Result<()> {
        let is_due =
            |cue: &&Cue| cue.station == self.station && i64::from(cue.tick.0) * TICK_US == now_us;
        let is_crewed = self.vehicle.as_ref().is_some_and(Vehicle::is_crewed);
        let mut commands: Vec<_> = self
            .plan
            .script
            .iter()
            .filter(is_due)
            .map(|cue| cue.command)
            .filter(|it| !is_crewed || matches!(it, Command::Order(_)))
            .collect();
        // A node can follow only what its receiver tells it.
        self.known = (self.receiver.as_ref()).map_or(self.truth(), |(_, navigation)| {
            navigation.told(self.driven?)
        });
        let Self {
            computer,
            vehicle,
            receiver,
            recorder,
            account,
            told,
            ..
        } = self;
        told.clear();
        let driven = self.driven.take().zip(vehicle.as_mut());
        let Some((node, oscillator)) = computer else {
            if let Some((tick, vehicle)) = driven.filter(|_| recorder.is_some()) {
                let frame = capture::own_frame(tick, &vehicle.sample());
                self.drive_while_off.push(frame);
            }
            return Ok(());
        };
        let now = oscillator.read(now_us);
        self.computing.begin();
        node.with(|node| {
            if let Some((tick, vehicle)) = driven {
                match receiver {
                    None => node.handle_sample(now, vehicle.sample()),
                    Some((antenna, navigation)) => {
                        let text = antenna.sentences(now_us);
                        navigation.hear(node, (now, tick), &text, vehicle.sample().turret);
                    }
                }
                recorder
                    .iter_mut()
                    .try_for_each(|r| r.sampled(tick, &vehicle.sample()))?;
                commands.extend(vehicle.command.take());
            }
            for command in commands {
                issue(node, now, command, account).ok();
            }
            Ok(())
        })
    }

    /// Looks at the node when its computing for the tick is done.
    pub fn end_tick(&mut self, now_us: i64, measures: &mut Measures) {
        let own = self.image.vehicle_of(self.station).zip(self.known.take());
        if let Some((node, oscillator)) = &self.computer {
            (self.account).ticked(node.get(), oscillator.read(now_us), now_us, own);
            measures.presented(self.station, node.get(), now_us);
            self.attend(now_us);
        }
    }

    pub fn receive(&mut self, now_us: i64, frame: &[u8]) {
        if let Some((node, oscillator)) = &mut self.computer {
            node.with(|node| node.handle_frame(oscillator.read(now_us), frame));
            self.attend(now_us);
        }
    }

    /// Starts the writes that the node asks for, and sets its timer.
    fn attend(&mut self, now_us: i64) {
        let Some((node, oscillator)) = &mut self.computer else {
            return;
        };
        node.with(|node| {
            while let Some(entry) = node.poll_persist() {
                self.store.write(now_us, entry);
            }
            self.timer_us = oscillator
                .reaches(node.next_timer(oscillator.read(now_us)))
                .max(now_us);
        });
    }

    /// When the computer next does something by itself.
    pub fn wake_us(&self) -> i64 {
        self.timer_us.min(self.store.done_us.unwrap_or(i64::MAX))
    }

    /// Finishes a write or takes a slot, and gives the frame to send if there is one.
    pub fn wake(&mut self, now_us: i64, measures: &mut Measures) -> io::Result<Option<Rc<[u8]>>> {
        let Some((node, oscillator)) = &mut self.computer else {
            return Ok(None);
        };
        if self.store.done_us.is_some_and(|done_us| done_us <= now_us) {
            for entry in self.store.complete() {
                measures.stored(entry.as_stored());
                self.recorder
                    .iter_mut()
                    .try_for_each(|r| r.stored(entry.as_stored()))?;
            }
            node.with(|node| node.handle_persisted());
        }
        let now = oscillator.read(now_us);
        let frame = node.with(|node| {
            node.poll_transmit(now, &mut [0; MAX_FRAME_BYTES])
                .map(Rc::<[u8]>::from)
        });
        if let (Some(frame), Some(recorder)) = (&frame, &mut self.recorder) {
            recorder.transmitted(node.get().tick(now).unwrap_or_default(), frame.len())?;
        }
        self.attend(now_us);
        Ok(frame)
    }

    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    /// Completes the recording.
    pub fn finish(&mut self, epilogue: Option<&Epilogue>) -> io::Result<()> {
        let Some(mut recorder) = self.recorder.take() else {
            return Ok(());
        };
        self.store
            .complete()
            .iter()
            .try_for_each(|entry| recorder.stored(entry.as_stored()))?;
        if let Some(epilogue) = epilogue {
            recorder.concluded(&Epilogue {
                drive_while_off: std::mem::take(&mut self.drive_while_off),
                ..epilogue.clone()
            })?;
        }
        io::Write::flush(&mut recorder.finish()?)
    }
}
