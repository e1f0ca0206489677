//! A leader, two other keepers and a plain follower on a radio that a target can tamper with.

use spm_base::simulated::HARNESS_KEY;
use spm_engine::link::{Binding, Form, Header, NUMBER_BITS, Schedule, Slot, TAG_BYTES};
use spm_engine::model::{BitReader, BitWriter};
use spm_engine::sync::Ledger;
use spm_engine::{Image, Instant, StationId, Status};

use super::host::{EPOCH_US, Host, TICK_US};
use super::scenario;

/// No input runs for longer. It is enough for a change of leader and a healing.
const MAX_TICKS: u64 = 600;
/// After any frames at all, sealing goes on within this many ticks.
const RECOVERY_TICKS: u64 = 900;

pub struct Bench {
    pub image: &'static Image<'static>,
    pub schedule: Schedule,
    pub hosts: Vec<Host<'static>>,
    /// One bit for each station that hears no real frame, and above those for each that is mute.
    pub cuts: u8,
    /// What to add, by exclusive or, to the next real frame that is no hello.
    pub damage: Vec<u8>,
    /// The real frames so far, without their tags.
    pub sent: Vec<(Header, Vec<u8>)>,
    /// Whether a batch or a checkpoint has been made up with a right hash.
    pub has_forged_history: bool,
    ticks: u64,
}

impl Bench {
    pub fn new() -> Self {
        let image = scenario::patrol().get();
        let stations = (0..image.exercise().station_count).map(StationId);
        Self {
            image,
            schedule: schedule(),
            hosts: stations.map(|id| Host::started(image, id)).collect(),
            cuts: 0,
            damage: Vec::new(),
            sent: Vec::new(),
            has_forged_history: false,
            // Nothing but hellos is sent before tick zero.
            ticks: 19,
        }
    }

    /// The start of the present slot.
    pub fn now(&self) -> Instant {
        Instant(self.ticks * TICK_US + u64::from(self.schedule.channel.guard_us / 2))
    }

    pub fn gps_us(&self) -> u64 {
        EPOCH_US + self.now().0
    }

    /// Runs the nodes, and says whether there is time left.
    pub fn wait(&mut self, ticks: u64) -> bool {
        (0..ticks.min(MAX_TICKS.saturating_sub(self.ticks))).for_each(|_| self.step());
        self.ticks < MAX_TICKS
    }

    fn step(&mut self) {
        self.ticks += 1;
        for index in 0..self.hosts.len() {
            let now = self.now();
            let frame = self.hosts[index].tick(now);
            if let Some(frame) = frame.filter(|_| self.cuts >> 4 & 1 << index == 0) {
                let frame = self.intercept(&frame).unwrap_or(frame);
                self.deliver(&frame, self.cuts);
            }
        }
    }

    pub fn statuses(&self) -> Vec<Status> {
        (self
            .hosts
            .iter()
            .map(|host| host.node.get().status(self.now())))
        .collect()
    }

    /// Mends the radio, and says whether every node then executes new seals, or the last.
    pub fn recovers(&mut self) -> bool {
        (self.cuts, self.damage) = (0, Vec::new());
        let before = self.statuses();
        let newest = before.iter().map(|it| it.seal).max().unwrap_or(0);
        let has_gone_on = |(now, before): (&Status, &Status)| {
            now.has_ended || now.seal > newest + 1 || (now.start != before.start && now.seal > 1)
        };
        (0..RECOVERY_TICKS / 10).any(|_| {
            (0..10).for_each(|_| self.step());
            self.statuses().iter().zip(&before).all(has_gone_on)
        })
    }

    /// Whether the input did more than the protocol promises to get over: it wiped or impersonated
    /// most keepers, forked history with right hashes, or started another run or another time.
    pub fn is_past_help(&self) -> bool {
        let (statuses, start) = (self.statuses(), Some(scenario::start(self.image)));
        let chains: Vec<Vec<_>> = self.hosts.iter().map(|it| it.batches().collect()).collect();
        let differ = |a: &Vec<(u32, &[u8])>, b: &Vec<(u32, &[u8])>| {
            (a.iter()).any(|(number, batch)| b.iter().any(|it| it.0 == *number && it.1 != *batch))
        };
        let keepers = self.hosts.iter().zip(&statuses).take(3);
        let is_lost =
            |(host, status): &(&Host<'_>, &Status)| host.has_twin || status.awaits_readmission;
        keepers.filter(is_lost).count() > 1
            || statuses.iter().any(|it| it.start != start || !it.is_on_gps)
            || chains.iter().any(|a| chains.iter().any(|b| differ(a, b)))
    }

    /// Hands a frame to every node whose bit is not set in `deaf`.
    pub fn deliver(&mut self, frame: &[u8], deaf: u8) {
        let airtime_us = u64::from(self.schedule.channel.airtime_us(frame.len()));
        let at = Instant(self.now().0 + airtime_us.min(TICK_US - 1));
        for (index, host) in self.hosts.iter_mut().enumerate() {
            if deaf & 1 << index == 0 {
                host.node.with(|node| node.handle_frame(at, frame));
            }
        }
    }

    /// Seal 0 of the first node's run.
    fn initial_ledger(&self) -> Ledger {
        let start = self.hosts[0].node.get().status(self.now()).start;
        let start = start.unwrap_or(scenario::start(self.image));
        Ledger::initial(
            self.image.fingerprint(),
            &start,
            self.schedule.station_count,
        )
    }

    /// The chain as far as the first node has stored it.
    pub fn ledger(&self) -> Ledger {
        let mut ledger = self.initial_ledger();
        for (_, batch) in self.hosts[0].batches() {
            if let Some(seal) = ledger.check(batch) {
                ledger.advance(&seal, batch.len());
            }
        }
        ledger
    }

    /// What the tag of a frame in this slot of that run covers.
    pub fn binding(&self, slot: Slot, number: u32) -> Binding {
        Binding {
            fingerprint: self.image.fingerprint(),
            origin: self.initial_ledger().origin,
            cycle: slot.cycle,
            sender: slot.sender.0,
            number,
        }
    }

    /// Notes a real frame, and gives a damaged copy with a right tag if one is wanted.
    fn intercept(&mut self, frame: &[u8]) -> Option<Vec<u8>> {
        let mut bits = BitReader::new(&frame[..frame.len() - TAG_BYTES]);
        let header = Header::read(&mut bits, &self.schedule, self.gps_us())?;
        let mut body = rest_of(bits);
        self.sent.push((header, body.clone()));
        if self.damage.is_empty() {
            return None;
        }
        let first = match header.form {
            Form::Short(low_bits) => low_bits,
            Form::Long { .. } => 0,
        };
        let numbers = (first..4096).step_by(1 << NUMBER_BITS);
        let mut bindings = numbers.map(|number| self.binding(header.slot, number));
        let binding = bindings.find(|binding| binding.verifies(&HARNESS_KEY, frame))?;
        body.resize(body.len().max(self.damage.len()), 0);
        for (byte, mask) in body.iter_mut().zip(self.damage.drain(..)) {
            *byte ^= mask;
        }
        Some(signed(binding, &body, |out| {
            header.write(out, &self.schedule)
        }))
    }
}

pub fn schedule() -> Schedule {
    let exercise = scenario::patrol().get().exercise();
    Schedule {
        channel: exercise.channel.unwrap(),
        station_count: exercise.station_count,
    }
}

/// The bits that are left, moved up to start a byte.
pub fn rest_of(mut bits: BitReader<'_>) -> Vec<u8> {
    written(|out| std::iter::from_fn(|| bits.flag()).for_each(|bit| out.flag(bit)))
}

/// The bytes that `write` makes, which may be more than a radio would carry.
pub fn written(write: impl FnOnce(&mut BitWriter<'_>)) -> Vec<u8> {
    let mut bytes = [0; 512];
    let mut out = BitWriter::new(&mut bytes);
    write(&mut out);
    let length = out.finish();
    bytes[..length.min(bytes.len())].to_vec()
}

/// A frame of what `head` writes and then `body`, with a right tag.
pub fn signed(binding: Binding, body: &[u8], head: impl FnOnce(&mut BitWriter<'_>)) -> Vec<u8> {
    let mut frame = written(|out| {
        head(out);
        body.iter().take(300).for_each(|&byte| out.bits(byte, 8));
    });
    let length = frame.len();
    frame.extend([0; TAG_BYTES]);
    binding.sign(&HARNESS_KEY, &mut frame, length).unwrap();
    frame
}
