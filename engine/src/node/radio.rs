//! Frames in and out: joins the link's slots, headers and tags to the agreement's messages.

use super::Node;
use crate::image::Channel;
use crate::link::{Binding, Form, Header, Instant, Label, NUMBER_BITS, Schedule, Slot, TAG_BYTES};
use crate::model::{BitReader, BitWriter};
use crate::sync::{Context, Packer};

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
        let used_us = self.used_us[usize::from(is_leaders)];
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
        (!is_leaders || self.sync.has_leaders_slot()).then(|| (slot, schedule.start_us(slot)))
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
        self.used_us[usize::from(slot.is_leaders)] = start_us + 1;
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

    pub(super) fn hello_binding(&self) -> Binding {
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
            self.hellos.hear_peer(now, slot.sender);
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
}
