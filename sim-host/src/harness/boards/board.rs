//! One emulated board, with the modem and the receiver that are wired to it.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::ops::Range;
use std::rc::Rc;

use spm_engine::StationId;
use spm_firmware::bench::{JudgedStatus, Mishap};

use super::SECOND_US;
use super::summary::Figures;

/// A power cut lasts this long.
const DARK_US: i64 = 3 * SECOND_US;

/// Something that happens to a board.
pub enum BoardInput {
    /// As it is on the modem's line.
    Frame(Vec<u8>),
    Sentences(String),
    /// As they are on the asset port's line.
    Asks(Vec<u8>),
    /// The hull's true heading in degrees, on the CAN bus.
    BusHeading(f64),
    Pulse,
    Trigger(bool),
    Mishap(Mishap),
}

/// What runs a board's firmware.
pub trait Emulator: Send {
    /// Has something happen now.
    fn apply(&mut self, input: BoardInput) -> io::Result<()>;

    /// Lets this span of true time pass.
    fn run(&mut self, span_us: Range<i64>, seen: &mut Seen) -> io::Result<()>;

    /// Has it report what is too slow to report as it goes.
    fn finish(&mut self, _now_us: i64, _seen: &mut Seen) -> io::Result<()> {
        Ok(())
    }

    /// Whether it has a CAN controller.
    fn has_bus(&self) -> bool {
        false
    }
}

/// What a board has shown of itself.
#[derive(Default)]
pub struct Seen {
    /// When the transmitter was keyed for frames that are not whole yet, and their bytes so far.
    pub keyed_us: VecDeque<i64>,
    pub unsent: Vec<u8>,
    pub judged: JudgedStatus,
    /// Every seal that it has executed, with its digest.
    pub seals: Vec<(u32, u64)>,
    pub figures: Figures,
}

impl Seen {
    /// The frame that a reset cut short is never sent.
    pub fn boot(&mut self) {
        self.figures.boots += 1;
        self.judged = JudgedStatus::default();
        self.unsent.clear();
        self.keyed_us.clear();
    }

    pub fn judge(&mut self, judged: JudgedStatus) {
        self.figures.has_led |= judged.leads;
        self.figures.joins += u32::from(judged.is_joined && !self.judged.is_joined);
        self.judged = judged;
    }
}

pub struct Board {
    pub station: StationId,
    pub emulator: Box<dyn Emulator>,
    /// The true time at which it is paused, and until which it has no power.
    now_us: i64,
    dark_until_us: i64,
    /// What is to happen, by when and in what order of scheduling.
    due: BTreeMap<(i64, u64), BoardInput>,
    scheduled: u64,
    /// How many of its boots [`Self::take_boot`] has told of.
    boots_told: u32,
    pub seen: Seen,
}

impl Board {
    /// A board that is switched on at `now_us`.
    pub fn new(station: StationId, emulator: Box<dyn Emulator>, now_us: i64) -> Self {
        Self {
            station,
            emulator,
            now_us,
            dark_until_us: now_us,
            due: BTreeMap::new(),
            scheduled: 0,
            boots_told: 0,
            seen: Seen::default(),
        }
    }

    pub fn schedule(&mut self, at_us: i64, stimulus: BoardInput) {
        self.scheduled += 1;
        self.due.insert((at_us, self.scheduled), stimulus);
    }

    /// Whether it has booted since this was last asked.
    pub fn take_boot(&mut self) -> bool {
        let boots = self.seen.figures.boots;
        std::mem::replace(&mut self.boots_told, boots) != boots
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
            let span_us = self.now_us..next_us.unwrap_or(until_us).min(until_us);
            self.now_us = span_us.end;
            if span_us.start >= self.dark_until_us {
                self.emulator.run(span_us, &mut self.seen)?;
            }
        }
        Ok(())
    }

    pub fn finish(&mut self) -> io::Result<()> {
        self.emulator.finish(self.now_us, &mut self.seen)
    }

    fn apply(&mut self, stimulus: BoardInput) -> io::Result<()> {
        match stimulus {
            BoardInput::Trigger(_) => {}
            _ if self.now_us < self.dark_until_us => return Ok(()),
            BoardInput::Frame(_) => self.seen.figures.frames_heard += 1,
            BoardInput::Mishap(Mishap::PowerCut) => self.dark_until_us = self.now_us + DARK_US,
            _ => {}
        }
        self.emulator.apply(stimulus)
    }

    /// The next whole frame that it has given its modem, and when it keyed up for that.
    pub fn poll_frame(&mut self) -> io::Result<Option<(i64, Rc<[u8]>)>> {
        let seen = &mut self.seen;
        let Some(last) = (seen.unsent.windows(2)).position(|pair| pair[0] != 0 && pair[1] == 0)
        else {
            return Ok(None);
        };
        let framed = seen.unsent.drain(..last + 2).filter(|&byte| byte != 0);
        let frame = cobs::decode_vec(&framed.collect::<Vec<_>>()).map_err(io::Error::other)?;
        seen.figures.frames_sent += 1;
        // A frame that follows another at once finds the radio still keyed.
        Ok(Some((
            seen.keyed_us.pop_front().unwrap_or(self.now_us),
            frame.into(),
        )))
    }
}
