//! Frames in and out: joins the link's slots, headers and tags to the agreement's messages.

use super::{Dispatch, Mismatch, Node};
use crate::image::Channel;
use crate::link::{
    Binding, Form, Header, Hello, Instant, Label, NUMBER_BITS, PROTOCOL_VERSION, Schedule, Slot,
    TAG_BYTES,
};
use crate::model::{BitReader, BitWriter, RULES_VERSION, RunId, StationId, StationSet};
use crate::sync::{Context, Packer};

/// Between hellos when all is well.
const HELLO_US: u64 = 150_000_000;
/// Between hellos of a node that has lost touch.
const SEEKING_HELLO_US: u64 = 8_000_000;
/// Between hellos of a node that is waiting for a start, and between answers to hellos.
const ANSWER_US: u64 = 4_000_000;

/// Why a hello is owed soon.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Owed {
    #[default]
    Nothing,
    /// Some node lacks the start. Any one hello gives it that.
    Start,
    /// This node's own word is needed: it has taken a start, or some node's clock is far out.
    Own,
}

#[derive(Default)]
pub(super) struct Radio {
    /// The GPS time after which the next own slot, and the next leader's slot, start.
    used_us: [u64; 2],
    last_hello: Option<Instant>,
    owed: Owed,
    /// When a frame of this run, and a hello of a stranger, last came.
    last_peer: Option<Instant>,
    last_stranger: Option<Instant>,
    /// The stations known to be in this node's run.
    pub in_run: StationSet,
}

impl Radio {
    pub fn begin(&mut self) {
        (self.owed, self.last_hello, self.in_run) = (Owed::Own, None, StationSet::default());
    }
}

impl Node<'_> {
    pub(super) fn schedule(&self) -> Option<Schedule> {
        let exercise = self.image.exercise();
        Some(Schedule {
            channel: exercise.channel?,
            station_count: exercise.station_count,
        })
    }

    /// This node's next own slot or leader's slot, which may have started already, and its start.
    pub(super) fn next_slot(&self, now: Instant, is_leaders: bool) -> Option<(Slot, u64)> {
        let (schedule, gps_us) = (self.schedule()?, self.clock.gps_us(now)?);
        // A clock that has been put back must not silence the node for as long.
        let used_us = self.radio.used_us[usize::from(is_leaders)];
        let used_us = if used_us > gps_us + u64::from(schedule.channel.cycle_us) {
            gps_us
        } else {
            used_us
        };
        let slot = schedule.next(
            self.station?,
            is_leaders,
            used_us.max(gps_us.saturating_sub(schedule.slack_us())),
        );
        (!is_leaders || self.sync.leads()).then(|| (slot, schedule.start_us(slot)))
    }

    /// A frame to send at once, if this node's slot has come and it has something to say.
    ///
    /// A slot that is polled late carries a shorter frame, or none.
    pub fn poll_transmit<'b>(
        &mut self,
        now: Instant,
        buffer: &'b mut [u8; Channel::MAX_FRAME_BYTES],
    ) -> Option<&'b [u8]> {
        self.advance(now);
        let (schedule, gps_us) = (self.schedule()?, self.clock.gps_us(now)?);
        let slots = [true, false].map(|is_leaders| self.next_slot(now, is_leaders));
        let (slot, start_us) = slots
            .into_iter()
            .flatten()
            .find(|&(_, start_us)| start_us <= gps_us)?;
        self.radio.used_us[usize::from(slot.is_leaders)] = start_us + 1;
        let frame = &mut buffer[..schedule.frame_bytes(gps_us - start_us)];
        let (is_hello_wanted, is_hello_urgent) = self.hello_need(now, slot);
        let mut length = None;
        if !is_hello_urgent {
            length = self.write_messages(frame, &schedule, slot);
        }
        if length.is_none() && is_hello_wanted {
            length = self.write_hello(now, frame, slot);
        }
        Some(&buffer[..length?])
    }

    /// Whether a hello should take this slot if it is idle, and whether even if it is not.
    fn hello_need(&self, now: Instant, slot: Slot) -> (bool, bool) {
        let radio = &self.radio;
        let is_recent = |at: Option<Instant>, us| at.is_some_and(|at| now.since(at) < us);
        let patience_us = u64::from(self.sync.timing().patience()) * 100_000;
        let is_cut_off = !is_recent(radio.last_peer, patience_us) && !self.sync.ledger().is_closed;
        // A node among strangers is out of step with their slots, so it keeps its hellos rare.
        let is_stranger = is_cut_off && is_recent(radio.last_stranger, HELLO_US);
        let period_us = match radio.owed {
            Owed::Own | Owed::Start => ANSWER_US,
            Owed::Nothing if is_stranger => HELLO_US / 3,
            Owed::Nothing if self.sync.start().is_none() => ANSWER_US,
            Owed::Nothing if is_cut_off => SEEKING_HELLO_US,
            Owed::Nothing => HELLO_US,
        };
        let cycle_us = self
            .schedule()
            .map_or(0, |schedule| u64::from(schedule.channel.cycle_us));
        let period_us = period_us.max(2 * cycle_us);
        let is_wanted = !slot.is_leaders && !is_recent(radio.last_hello, period_us);
        (
            is_wanted,
            is_wanted && !is_recent(radio.last_hello, 2 * period_us),
        )
    }

    fn label(&self, sender: StationId) -> Label {
        Label {
            protocol: PROTOCOL_VERSION,
            rules: RULES_VERSION,
            image: (self.image.fingerprint() >> 40) as u32,
            key: self.key.id(),
            run: self.sync.start().map_or(RunId(0), |start| start.run),
            sender,
        }
    }

    fn hello_binding(&self) -> Binding {
        Binding {
            fingerprint: self.image.fingerprint(),
            ..Binding::default()
        }
    }

    fn binding(&self, slot: Slot, number: u32) -> Binding {
        Binding {
            origin: self.sync.ledger().origin,
            cycle: slot.cycle,
            number,
            ..self.hello_binding()
        }
    }

    fn context(&self, schedule: &Schedule, slot: Slot) -> Context {
        let tick = self.tick_at(schedule.start_us(slot)).unwrap_or_default();
        Context::new(schedule.station_count, tick)
    }

    fn write_hello(&mut self, now: Instant, frame: &mut [u8], slot: Slot) -> Option<usize> {
        let hello = Hello {
            label: self.label(slot.sender),
            cycle: slot.cycle,
            is_on_gps: self.clock.is_on_gps(),
            start: self.sync.start().copied(),
        };
        let mut out = BitWriter::new(frame);
        hello.write(&mut out, self.image.exercise().station_count);
        let length = out.finish();
        let length = self.hello_binding().sign(&self.key, frame, length)?;
        (self.radio.last_hello, self.radio.owed) = (Some(now), Owed::Nothing);
        Some(length)
    }

    fn write_messages(
        &mut self,
        frame: &mut [u8],
        schedule: &Schedule,
        slot: Slot,
    ) -> Option<usize> {
        let (is_on_gps, context) = (self.clock.is_on_gps(), self.context(schedule, slot));
        let room = frame.len().checked_sub(TAG_BYTES)?;
        let mut out = BitWriter::new(&mut frame[..room]);
        Header {
            slot,
            form: Form::Long { is_on_gps },
        }
        .write(&mut out, schedule);
        let mut packer = Packer::new(&mut out, context);
        let only_records = self.sync.fill(&mut packer, slot.is_leaders);
        if packer.count == 0 {
            return None;
        }
        let mut number = 0;
        if let Some(numbers) = only_records.filter(|_| is_on_gps && !slot.is_leaders) {
            number = numbers.start;
            out.rewind(0);
            Header {
                slot,
                form: Form::Short(number),
            }
            .write(&mut out, schedule);
            let mut packer = Packer::new(&mut out, context.starting_with(slot.sender, number));
            self.sync.send_records(&mut packer, slot.sender, numbers);
        }
        let length = out.finish();
        self.binding(slot, number).sign(&self.key, frame, length)
    }

    /// Takes a frame whose last byte came at `now`. Noise and other exercises' frames do no harm.
    pub fn handle_frame(&mut self, now: Instant, frame: &[u8]) {
        self.advance(now);
        let (Some(schedule), Some((body, _))) =
            (self.schedule(), frame.split_last_chunk::<TAG_BYTES>())
        else {
            return;
        };
        let delay_us = u64::from(schedule.channel.airtime_us(frame.len()))
            + u64::from(schedule.channel.latency_us);
        let mut bits = BitReader::new(body);
        if let Some(label) = Label::read(&mut bits) {
            if let Some(hello) = self.check_hello(now, label, &mut bits, frame) {
                self.hear_hello(
                    now,
                    hello,
                    schedule.start_us(hello.slot()).saturating_add(delay_us),
                );
            }
        } else if let Some((slot, is_on_gps)) = self.hear_messages(now, &schedule, frame, delay_us)
        {
            self.clock.hear_peer(
                slot.sender,
                now,
                schedule.start_us(slot) + delay_us,
                is_on_gps,
            );
            self.radio.last_peer = Some(now);
            self.radio.in_run.insert(slot.sender);
        }
    }

    fn hear_messages(
        &mut self,
        now: Instant,
        schedule: &Schedule,
        frame: &[u8],
        delay_us: u64,
    ) -> Option<(Slot, bool)> {
        self.sync.start()?;
        let mut bits = BitReader::new(&frame[..frame.len() - TAG_BYTES]);
        let Header { slot, form } = Header::read(
            &mut bits,
            schedule,
            self.clock.gps_us(now)?.saturating_sub(delay_us),
        )?;
        let mut context = self.context(schedule, slot);
        let mut number = 0;
        if let Form::Short(low_bits) = form {
            number = self.sync.expand_number(slot.sender, low_bits, NUMBER_BITS);
            context = context.starting_with(slot.sender, number);
        }
        // Some radios, and multicast, hand a node its own frames back.
        if Some(slot.sender) == self.station
            || !self.binding(slot, number).verifies(&self.key, frame)
        {
            return None;
        }
        self.sync
            .receive(slot.sender, core::iter::from_fn(|| context.read(&mut bits)));
        Some((slot, form != Form::Long { is_on_gps: false }))
    }

    /// The hello, if it is from another node of this exercise. A stranger is named.
    fn check_hello(
        &mut self,
        now: Instant,
        label: Label,
        bits: &mut BitReader<'_>,
        frame: &[u8],
    ) -> Option<Hello> {
        let own = self.label(label.sender);
        let mismatch = if label.protocol != own.protocol {
            Mismatch::Protocol(label.protocol)
        } else if label.rules != own.rules {
            Mismatch::Rules(label.rules)
        } else if label.image != own.image {
            Mismatch::Image(label.image)
        } else if label.key != own.key {
            Mismatch::Key(label.key)
        } else {
            let hello = Hello::read(label, bits, self.image.exercise().station_count)?;
            let is_own_name = Some(label.sender) == self.station;
            let is_echo = is_own_name
                && self
                    .radio
                    .last_hello
                    .is_some_and(|at| now.since(at) < ANSWER_US);
            let is_old = label.run != RunId(0) && label.run < own.run;
            if !self.hello_binding().verifies(&self.key, frame)
                || is_echo
                || (is_own_name && is_old)
            {
                return None;
            } else if is_own_name {
                Mismatch::Name
            } else if label.run == own.run && hello.start.as_ref() != self.sync.start() {
                Mismatch::Start
            } else {
                return Some(hello);
            }
        };
        self.radio.last_stranger = Some(now);
        self.dispatcher
            .push(Dispatch::Stranger(label.sender, mismatch));
        None
    }

    /// Takes a hello that, by its sender's clock, arrived at `sender_us`.
    fn hear_hello(&mut self, now: Instant, hello: Hello, sender_us: u64) {
        let error_us = self
            .clock
            .gps_us(now)
            .map_or(0, |own_us| own_us.abs_diff(sender_us));
        if let Some(start) = hello
            .start
            .filter(|_| self.clock.is_credible(now, sender_us))
        {
            self.handle_start(start).ok();
        }
        let is_in_run = hello.start.as_ref() == self.sync.start();
        if is_in_run {
            self.radio.in_run.insert(hello.label.sender);
            self.radio.last_peer = Some(now);
        }
        // A hello of another run may be a recording, so it has no say on the time once ours is on.
        if is_in_run || self.tick(now).is_none() {
            self.clock
                .hear_peer(hello.label.sender, now, sender_us, hello.is_on_gps);
        }
        self.radio.owed = match self.radio.owed {
            _ if error_us > 3_000_000 && hello.is_on_gps => Owed::Own,
            Owed::Start if is_in_run => Owed::Nothing,
            owed if !is_in_run && self.sync.start().is_some() => owed.max(Owed::Start),
            owed => owed,
        };
    }
}
