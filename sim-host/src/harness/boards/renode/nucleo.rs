//! The Nucleo as one of an exercise's boards. All that is known of its node comes from its asset port.

use std::io;
use std::ops::Range;

use spm_edge::framing::Deframer;
use spm_edge::port::{self, Ask, Tell};
use spm_firmware::bench::{JudgedStatus, Mishap};

use super::{Event, Machine, Pin, Uart};
use crate::harness::boards::board::{BoardInput, Emulator, Seen};
use crate::harness::boards::{SECOND_US, display};

/// NMEA 2000's vessel heading, from one device.
const HEADING_ID: u32 = 2 << 26 | 127_250 << 8 | 35;

/// A board under Renode, provisioned to stream.
pub struct Nucleo {
    machine: Machine,
    deframer: Deframer,
}

impl Nucleo {
    /// Takes over a machine that has just been started.
    pub fn new(machine: Machine) -> Self {
        Self {
            machine,
            deframer: Deframer::default(),
        }
    }

    fn ask(&mut self, ask: Ask<'_>) -> io::Result<()> {
        self.machine.write(Uart::Assets, &display::framed(ask))
    }

    fn hear(&mut self, byte: u8, seen: &mut Seen) {
        match self.deframer.push(byte).and_then(port::open) {
            Some((_, Some(Tell::Digest(it)))) => seen.seals.push((it.seal, it.digest)),
            Some((_, Some(Tell::Status(it)))) => {
                // The stream drops digests when it is crowded, and the last must not be missed.
                seen.seals.extend(it.digest.map(|it| (it.seal, it.digest)));
                seen.judge(JudgedStatus {
                    is_joined: it.is_joined,
                    leads: it.leads,
                    has_ended: it.has_ended,
                });
            }
            Some((_, Some(Tell::Readings(it)))) => seen.figures.heard_bus |= it.heading.is_some(),
            Some((_, Some(tell))) if display::ends_picture(&tell) => {
                seen.figures.sight_pictures += 1;
            }
            _ => {}
        }
    }
}

impl Emulator for Nucleo {
    fn apply(&mut self, input: BoardInput) -> io::Result<()> {
        let machine = &mut self.machine;
        match input {
            BoardInput::Frame(framed) => machine.write(Uart::Radio, &framed),
            BoardInput::Sentences(text) => machine.write(Uart::Gnss, text.as_bytes()),
            BoardInput::Asks(framed) => machine.write(Uart::Assets, &framed),
            BoardInput::BusHeading(degrees) => {
                let [low, high] =
                    ((degrees.rem_euclid(360.0).to_radians() * 1e4) as u16).to_le_bytes();
                let data = [0, low, high, 0xff, 0x7f, 0xff, 0x7f, 0xfc];
                machine.order(&format!("can {HEADING_ID} {}", hex::encode(data)))
            }
            BoardInput::Pulse => [true, false]
                .into_iter()
                .try_for_each(|it| machine.drive(Pin::PULSE, it)),
            BoardInput::Trigger(is_pulled) => machine.drive(Pin::TRIGGER, !is_pulled),
            BoardInput::Mishap(Mishap::Reset) => machine.order("reset"),
            BoardInput::Mishap(Mishap::Hang) => machine.order("hang"),
            BoardInput::Mishap(Mishap::PowerCut) => machine.order("power"),
            BoardInput::Mishap(other) => {
                Err(io::Error::other(format!("{other:?} needs a test build")))
            }
        }
    }

    fn run(&mut self, span_us: Range<i64>, seen: &mut Seen) -> io::Result<()> {
        if span_us.start.rem_euclid(SECOND_US) == SECOND_US / 2 {
            self.ask(Ask::Status)?;
            self.ask(Ask::Readings)?;
        }
        let (events, instructions) = self.machine.run(span_us.end - span_us.start)?;
        seen.figures.ran(span_us.end, instructions);
        for event in events {
            match event {
                Event::Booted => seen.boot(),
                Event::Keyed(at_us) => seen.keyed_us.push_back(span_us.start + at_us),
                Event::Lit => seen.figures.lamp_flashes += 1,
                Event::Sent(Uart::Radio, bytes) => seen.unsent.extend(bytes),
                Event::Sent(_, bytes) => bytes.into_iter().for_each(|it| self.hear(it, seen)),
            }
        }
        Ok(())
    }

    fn has_bus(&self) -> bool {
        true
    }
}
