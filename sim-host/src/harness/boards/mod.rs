//! A run in which some stations are emulated boards, in step with the harness's simulated time.
//!
//! A board gets sentences and frames through its UARTs, and the others get what it sends there.

mod board;
mod display;
mod qemu;
pub mod renode;
mod summary;

use std::fs::File;
use std::io;
use std::path::Path;
use std::process::Command;

use spm_base::convert::plane_of;
use spm_engine::StationId;
use spm_firmware::bench::Mishap;
use spm_geo::Plane;

use super::{Harness, TICK_US};
use board::{Board, BoardInput, Emulator};
use qemu::Qemu;
use renode::{Machine, Nucleo};
pub use summary::Summary;

/// Boards and host nodes take turns of this length. A frame that takes less from key-up to arrival
/// arrives at the turn's end, which happens on no bundled radio that has slots.
const TURN_US: i64 = 25_000;
const SECOND_US: i64 = 1_000_000;
/// The receivers give two fixes a second, each this late.
const FIX_PERIOD_US: i64 = 500_000;
const FIX_DELAY_US: i64 = 50_000;
/// The boards' gunners pull the trigger this often.
const SHOT_PERIOD_US: i64 = 20 * SECOND_US;
/// A display gives a board this long to set up its UARTs.
const BOOT_US: i64 = SECOND_US / 2;

/// The boards that can be emulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Model {
    /// A test build for the Arm MPS2 AN386, under QEMU, which counts its instructions and its stack
    Mps2,
    /// The file that one would flash, under Renode
    NucleoH753zi,
}

/// A harness, and the boards that take some of its computers' places.
pub struct BoardRun<'i> {
    harness: Harness<'i>,
    boards: Vec<Board>,
    plane: Plane,
    /// With this, each board is asked at every tick for a sight picture that is so wide.
    pub sight_field_deg: Option<f64>,
}

impl<'i> BoardRun<'i> {
    /// One with no boards yet.
    pub fn new(harness: Harness<'i>) -> Self {
        Self {
            plane: plane_of(harness.image),
            harness,
            boards: Vec::new(),
            sight_field_deg: None,
        }
    }

    /// Makes `station`'s computer a board whose flash holds `region`, with its files in `folder`.
    pub fn add_board(
        &mut self,
        station: StationId,
        (model, firmware, region): (Model, &Path, &[u8]),
        folder: &Path,
        mishaps: &[(i64, Mishap)],
    ) -> io::Result<()> {
        let emulator: Box<dyn Emulator> = match model {
            Model::Mps2 => Box::new(Qemu::start(firmware, region, folder)?),
            Model::NucleoH753zi => Box::new(Nucleo::new(Machine::start(firmware, region, folder)?)),
        };
        let mut board = Board::new(station, emulator, self.harness.tick * TICK_US);
        for &(at_us, mishap) in mishaps {
            board.schedule(at_us, BoardInput::Mishap(mishap));
        }
        self.harness.seats[station.index()].is_outside = true;
        self.boards.push(board);
        Ok(())
    }

    /// Runs to the end.
    pub fn run(&mut self) -> io::Result<Summary> {
        while !self.is_over() {
            self.step()?;
        }
        self.boards.iter_mut().try_for_each(Board::finish)?;
        self.harness.finish()?;
        Ok(Summary::of(&self.harness, &self.boards))
    }

    fn is_over(&self) -> bool {
        let last_tick = self.harness.last_tick();
        let have_ended = self.boards.iter().all(|board| board.seen.judged.has_ended);
        self.harness.is_over() && (have_ended || self.harness.tick > last_tick)
    }

    fn step(&mut self) -> io::Result<()> {
        let now_us = self.harness.tick * TICK_US;
        self.harness.compute()?;
        self.sense(now_us);
        for turn in 1..=TICK_US / TURN_US {
            let until_us = now_us + turn * TURN_US;
            for (at_us, receiver, frame) in self.harness.run_radio(until_us)? {
                let board = self.boards.iter_mut().find(|it| it.station == receiver);
                if let Some(board) = board {
                    let framed = [&[0], &cobs::encode_vec(&frame)[..], &[0]].concat();
                    board.schedule(at_us, BoardInput::Frame(framed));
                }
            }
            run_together(&mut self.boards, until_us)?;
            for board in &mut self.boards {
                while let Some((keyed_us, frame)) = board.poll_frame()? {
                    self.harness.radio.send(keyed_us, board.station, frame);
                }
            }
        }
        Ok(())
    }

    /// Schedules what each board's receiver, gunner and display do in the tick that begins at `now_us`.
    fn sense(&mut self, now_us: i64) {
        let gps_us = (i64::from(self.harness.plan.start.run.0) * SECOND_US + now_us) as u64;
        for board in &mut self.boards {
            if let Some(field_deg) = self.sight_field_deg
                && board.take_boot()
            {
                let greeting = display::greeting(field_deg);
                board.schedule(now_us + BOOT_US, BoardInput::Asks(greeting));
            }
            if now_us % SECOND_US == 0 {
                board.schedule(now_us, BoardInput::Pulse);
                let is_pulled = now_us % SHOT_PERIOD_US == SHOT_PERIOD_US / 2;
                board.schedule(now_us, BoardInput::Trigger(is_pulled));
            }
            if now_us % FIX_PERIOD_US == 0
                && let Some(mut truth) = self.harness.seats[board.station.index()].truth()
            {
                // A board that has a bus gets its heading from that alone.
                let heading_deg = truth.heading_deg.take_if(|_| board.emulator.has_bus());
                let north_rad = self.plane.true_north_rad(truth.position);
                if let Some((heading_deg, north_rad)) = heading_deg.zip(north_rad) {
                    board.schedule(
                        now_us,
                        BoardInput::BusHeading(heading_deg - north_rad.to_degrees()),
                    );
                }
                if let Some(text) = super::receiver::sentences(&self.plane, truth, None, gps_us) {
                    board.schedule(now_us + FIX_DELAY_US, BoardInput::Sentences(text));
                }
            }
        }
    }
}

/// Makes one, and opens it without waiting for the other end.
fn named_pipe(path: &Path) -> io::Result<File> {
    if !Command::new("mkfifo").arg(path).status()?.success() {
        return Err(io::Error::other("cannot make a named pipe"));
    }
    File::options().read(true).write(true).open(path)
}

/// Boards do not hear each other within a turn, so each can have a core.
fn run_together(boards: &mut [Board], until_us: i64) -> io::Result<()> {
    let Some((first, rest)) = boards.split_first_mut() else {
        return Ok(());
    };
    std::thread::scope(|scope| {
        let others = (!rest.is_empty()).then(|| scope.spawn(|| run_together(rest, until_us)));
        first.run_until(until_us)?;
        others.map_or(Ok(()), |it| {
            it.join().expect("a board's turn does not panic")
        })
    })
}
