//! A board made of mocks, whose time passes only as the firmware reads its clock or sleeps.

use std::cell::{Cell, RefCell};
use std::convert::Infallible;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use embedded_hal::digital::{self, InputPin, OutputPin};
use embedded_storage::nor_flash::{self, NorFlash, ReadNorFlash};
use spm_engine::extension::Extension;
use spm_engine::{Angle, EntityId, Instant, Node, Work};
use spm_firmware::lamps::Lamps;
use spm_firmware::sensors::{AngleSensor, Inclinometer, SensorError, Sensors, Tilt};
use spm_firmware::store::MappedFlash;
use spm_firmware::switches::Switches;
use spm_firmware::{Board, Inputs, Parts, Reflexes};

const SECOND_US: u64 = 1_000_000;

/// What outlasts a reset.
pub struct Vehicle {
    pub region: Vec<u8>,
    pub memory_bytes: usize,
    /// Whether the gunner selects the second weapon, and pulls the trigger in every other second.
    pub is_firing: bool,
    pub has_fix: bool,
    /// Whether a timer ticks the reflexes, while the main loop stalls for 700 ms in each second.
    pub stalls: bool,
    flash: Vec<u8>,
    second: u64,
}

/// What was seen of one boot.
#[derive(Default)]
pub struct Seen {
    pub seals: RefCell<Vec<(u32, u64)>>,
    pub longest_unfed_us: Cell<u64>,
    /// The ticks at which the presented vehicle had one round fewer, and how many it has now.
    pub shots: RefCell<Vec<u32>>,
    rounds: Cell<u16>,
    trigger: Pin,
    pub lamp: Pin,
    pub boundary_lamp: Pin,
    pub push_to_talk: Pin,
}

impl Vehicle {
    pub fn new(region: Vec<u8>) -> Self {
        Self {
            region,
            memory_bytes: 448 << 10,
            is_firing: false,
            has_fix: true,
            stalls: false,
            flash: vec![0xff; 64 << 10],
            second: 0,
        }
    }

    /// Boots, runs with a fix each second, and loses power.
    pub fn run(&mut self, seconds: u64) -> Seen {
        let (seen, inputs, spare) = (Seen::default(), Inputs::new(), Pin::default());
        seen.push_to_talk.is_high.set(true);
        let enable = Pin::default();
        enable.is_closed.set(self.is_firing);
        let board = Mock {
            now_us: Cell::new(0),
            fed_us: 0,
            seconds: self.second..self.second + seconds,
            first_second: self.second,
            has_fix: self.has_fix,
            stalls: self.stalls,
            reflexes: None,
            inputs: &inputs,
            seen: &seen,
        };
        self.second += seconds;
        let parts = Parts {
            region: &self.region,
            memory: &mut vec![MaybeUninit::uninit(); self.memory_bytes],
            inputs: &inputs,
            radio: Sink,
            radio_baud: 9600,
            push_to_talk: &seen.push_to_talk,
            assets: Sink,
            lamps: Lamps::new(&seen.lamp, &seen.boundary_lamp),
            switches: Switches::new(&seen.trigger, &enable, [&enable, &spare]),
            sensors: Sensors {
                hull: Level,
                turret: Level,
                gun: Level,
            },
            flash: Flash(&mut self.flash),
        };
        let stop = catch_unwind(AssertUnwindSafe(|| spm_firmware::run(board, parts)));
        assert!(stop.is_err_and(|why| why.is::<PowerCut>()));
        seen
    }
}

struct PowerCut;

type MockReflexes<'a> = Reflexes<Sink, &'a Pin, &'a Pin>;

struct Mock<'a> {
    now_us: Cell<u64>,
    fed_us: u64,
    /// The fixes that are yet to come, by their second of the day.
    seconds: std::ops::Range<u64>,
    first_second: u64,
    has_fix: bool,
    stalls: bool,
    reflexes: Option<MockReflexes<'a>>,
    inputs: &'a Inputs,
    seen: &'a Seen,
}

impl<'a> Board for Mock<'a> {
    type Radio = Sink;
    type Assets = Sink;
    type Output = &'a Pin;
    type Input = &'a Pin;
    type Hull = Level;
    type Turret = Level;
    type Gun = Level;
    type Flash = Flash<'a>;

    const EXTENSIONS: &'static [Extension] =
        &[Extension::new("age", 1, &[]).with_state(1, |crew, state| state[0] = crew.now_s as u8)];

    fn now(&self) -> Instant {
        Instant(self.now_us.replace(self.now_us.get() + 1))
    }

    fn adopt(&mut self, reflexes: MockReflexes<'a>) -> Option<MockReflexes<'a>> {
        if !self.stalls {
            return Some(reflexes);
        }
        self.reflexes = Some(reflexes);
        None
    }

    fn sleep(&mut self, mut deadline: Instant) {
        if let Some(reflexes) = &mut self.reflexes {
            if deadline.0 % SECOND_US >= 300_000 {
                deadline.0 = deadline.0.next_multiple_of(SECOND_US);
            }
            for now_us in (self.now_us.get()..deadline.0).step_by(1000) {
                // The whole pull is within the stall.
                let is_pulled = now_us / SECOND_US % 2 == 1
                    && (500_000..600_000).contains(&(now_us % SECOND_US));
                self.seen.trigger.is_closed.set(is_pulled);
                reflexes.tick(Instant(now_us), self.inputs);
            }
        }
        self.now_us.set(deadline.0.max(self.now_us.get()));
        let unfed = &self.seen.longest_unfed_us;
        unfed.set(unfed.get().max(self.now_us.get() - self.fed_us));
        if self.first_second + deadline.0 / SECOND_US >= self.seconds.start {
            let Some(second) = self.seconds.next() else {
                resume_unwind(Box::new(PowerCut));
            };
            self.seen.trigger.is_closed.set(second % 2 == 1);
            let (minute, second) = (second / 60, second % 60);
            let body =
                format!("GPRMC,00{minute:02}{second:02}.00,A,4500.0,N,03000.0,W,,,010326,,,A");
            let checksum = body.bytes().fold(0, |sum, byte| sum ^ byte);
            for byte in format!("${body}*{checksum:02X}\r\n")
                .bytes()
                .filter(|_| self.has_fix)
            {
                self.inputs.gnss.push(deadline, byte);
            }
        }
    }

    fn feed_watchdog(&mut self) {
        self.fed_us = self.now_us.get();
    }

    fn observe(&mut self, node: &Node<'_>, _: Instant, work: Work) {
        if let Some(world) = node.presented() {
            let rounds = world.rounds(EntityId(0), 1);
            if rounds < self.seen.rounds.replace(rounds) {
                self.seen.shots.borrow_mut().push(world.tick().0);
            }
        }
        if let Work::Sealed { number, digest } = work {
            self.seen.seals.borrow_mut().push((number, digest));
        }
    }
}

#[derive(Default)]
pub struct Pin {
    pub is_high: Cell<bool>,
    pub rises: Cell<u32>,
    /// As an input, whether its switch pulls it low.
    is_closed: Cell<bool>,
}

impl digital::ErrorType for &Pin {
    type Error = Infallible;
}

impl OutputPin for &Pin {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.is_high.set(false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.rises
            .set(self.rises.get() + u32::from(!self.is_high.replace(true)));
        Ok(())
    }
}

impl InputPin for &Pin {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(!self.is_closed.get())
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(self.is_closed.get())
    }
}

/// A sensor that reads zero.
struct Level;

impl Inclinometer for Level {
    fn read(&mut self, _: Instant) -> Result<Tilt, SensorError> {
        Ok(Tilt::default())
    }
}

impl AngleSensor for Level {
    fn read(&mut self, _: Instant) -> Result<Angle, SensorError> {
        Ok(Angle::ZERO)
    }
}

struct Sink;

impl embedded_io::ErrorType for Sink {
    type Error = Infallible;
}

impl embedded_io::Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

impl embedded_io::WriteReady for Sink {
    fn write_ready(&mut self) -> Result<bool, Infallible> {
        Ok(true)
    }
}

struct Flash<'a>(&'a mut [u8]);

impl nor_flash::ErrorType for Flash<'_> {
    type Error = Infallible;
}

impl ReadNorFlash for Flash<'_> {
    const READ_SIZE: usize = 1;

    fn read(&mut self, _: u32, _: &mut [u8]) -> Result<(), Infallible> {
        unreachable!("the store reads in place")
    }

    fn capacity(&self) -> usize {
        self.0.len()
    }
}

impl NorFlash for Flash<'_> {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 4096;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Infallible> {
        self.0[from as usize..to as usize].fill(0xff);
        Ok(())
    }

    fn write(&mut self, at: u32, bytes: &[u8]) -> Result<(), Infallible> {
        self.0[at as usize..][..bytes.len()].copy_from_slice(bytes);
        Ok(())
    }
}

impl MappedFlash for Flash<'_> {
    fn mapped(&self) -> &[u8] {
        self.0
    }
}
