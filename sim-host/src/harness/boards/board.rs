//! One emulated board, with the modem and the receiver that are wired to it.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Read, Write};
use std::rc::Rc;

use spm_engine::StationId;
use spm_firmware::bench::{Directive, JudgedStatus, Mishap, Report};

use super::emulator::Emulator;
use super::summary::Figures;

/// Something that happens to a board.
pub enum BoardInput {
    Frame(Vec<u8>),
    Sentences(String),
    Pulse,
    Trigger(bool),
    Mishap(Mishap),
}

pub struct Board {
    pub station: StationId,
    emulator: Emulator,
    /// The true time at which it is paused, and that at which its clock was zero.
    now_us: i64,
    booted_us: i64,
    /// The instructions that it had run since then, at the last pause.
    instructions: u64,
    /// What is to happen, by when and in what order of scheduling.
    due: BTreeMap<(i64, u64), BoardInput>,
    scheduled: u64,
    order: Directive,
    /// When the transmitter was keyed for frames that are not whole yet, and their bytes so far.
    keyed_us: VecDeque<i64>,
    unsent: Vec<u8>,
    pub judged: JudgedStatus,
    /// Every seal that it has executed, with its digest.
    pub seals: Vec<(u32, u64)>,
    pub figures: Figures,
}

impl Board {
    /// A board that is switched on at `now_us`.
    pub fn new(station: StationId, emulator: Emulator, now_us: i64) -> io::Result<Self> {
        let mut board = Self {
            station,
            emulator,
            now_us,
            booted_us: now_us,
            instructions: 0,
            due: BTreeMap::new(),
            scheduled: 0,
            order: Directive::default(),
            keyed_us: VecDeque::new(),
            unsent: Vec::new(),
            judged: JudgedStatus::default(),
            seals: Vec::new(),
            figures: Figures::default(),
        };
        board.await_pause().map(|()| board)
    }

    pub fn schedule(&mut self, at_us: i64, stimulus: BoardInput) {
        self.scheduled += 1;
        self.due.insert((at_us, self.scheduled), stimulus);
    }

    pub fn run_until(&mut self, until_us: i64) -> io::Result<()> {
        while self.now_us < until_us {
            while let Some(first) = self.due.first_entry()
                && first.key().0 <= self.now_us
            {
                let stimulus = first.remove();
                self.apply(stimulus)?;
            }
            let next_us = self.due.keys().next().map(|&(at_us, _)| at_us);
            self.step(next_us.unwrap_or(until_us).min(until_us))?;
        }
        Ok(())
    }

    /// Has it report its stack, which is too slow to do at every pause.
    pub fn ask_stack(&mut self) -> io::Result<()> {
        self.order.wants_stack = true;
        self.step(self.now_us + 1)
    }

    fn apply(&mut self, stimulus: BoardInput) -> io::Result<()> {
        let (line, bytes) = match stimulus {
            BoardInput::Frame(frame) => {
                self.figures.frames_heard += 1;
                let framed = [&[0], &cobs::encode_vec(&frame)[..], &[0]].concat();
                (&mut self.emulator.to_radio, framed)
            }
            BoardInput::Sentences(text) => (&mut self.emulator.to_gnss, text.into_bytes()),
            BoardInput::Pulse => {
                self.order.has_pulse = true;
                return Ok(());
            }
            BoardInput::Trigger(is_pulled) => {
                self.order.is_trigger_pulled = is_pulled;
                return Ok(());
            }
            BoardInput::Mishap(mishap) => {
                (self.order.mishap, self.order.wants_stack) = (Some(mishap), true);
                return Ok(());
            }
        };
        self.order.bytes += bytes.len() as u16;
        line.write_all(&bytes)
    }

    fn step(&mut self, until_us: i64) -> io::Result<()> {
        self.order.until_us = until_us.abs_diff(self.booted_us);
        self.emulator.give(&self.order)?;
        self.order = Directive {
            is_trigger_pulled: self.order.is_trigger_pulled,
            ..Directive::default()
        };
        self.now_us = until_us;
        self.await_pause()
    }

    fn await_pause(&mut self) -> io::Result<()> {
        loop {
            match self.emulator.next_report()? {
                Report::Paused(instructions) => {
                    let more = instructions.saturating_sub(self.instructions);
                    self.instructions = instructions;
                    self.figures.ran(self.now_us, more);
                    return Ok(());
                }
                Report::Booted => self.note_boot()?,
                Report::Keyed(at_us) => self.keyed_us.push_back(self.booted_us + at_us as i64),
                Report::Sealed(number, digest) => self.seals.push((number, digest)),
                Report::Status(judged) => {
                    self.figures.has_led |= judged.leads;
                    self.figures.joins += u32::from(judged.is_joined && !self.judged.is_joined);
                    self.judged = judged;
                }
                figure => self.figures.note(figure),
            }
        }
    }

    /// The frame that a reset cut short is never sent.
    fn note_boot(&mut self) -> io::Result<()> {
        self.figures.boots += 1;
        (self.booted_us, self.instructions) = (self.now_us, 0);
        self.judged = JudgedStatus::default();
        self.emulator.from_radio.read_to_end(&mut self.unsent)?;
        self.unsent.clear();
        self.keyed_us.clear();
        Ok(())
    }

    /// The next whole frame that it has given its modem, and when it keyed up for that.
    pub fn poll_frame(&mut self) -> io::Result<Option<(i64, Rc<[u8]>)>> {
        let Some(&keyed_us) = self.keyed_us.front() else {
            return Ok(None);
        };
        self.emulator.from_radio.read_to_end(&mut self.unsent)?;
        let Some(last) = (self.unsent.windows(2)).position(|pair| pair[0] != 0 && pair[1] == 0)
        else {
            return Ok(None);
        };
        let framed = self.unsent.drain(..last + 2).filter(|&byte| byte != 0);
        let frame = cobs::decode_vec(&framed.collect::<Vec<_>>()).map_err(io::Error::other)?;
        self.keyed_us.pop_front();
        self.figures.frames_sent += 1;
        Ok(Some((keyed_us, frame.into())))
    }
}
