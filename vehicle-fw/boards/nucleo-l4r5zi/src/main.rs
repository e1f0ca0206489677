//! The whole node on an ST NUCLEO-L4R5ZI. It has not been run on hardware.
//!
//! `docs/boards.md` has the wiring.

#![no_std]
#![no_main]

mod clock;
mod memory;
mod serial;

use core::cell::RefCell;

use cortex_m::peripheral::SCB;
use cortex_m_rt::entry;
use defmt_rtt as _;
use embassy_stm32::gpio::{AnyPin, Input, Level, Output, Pull, Speed};
use embassy_stm32::mode::Blocking;
use embassy_stm32::peripherals::{IWDG, RNG};
use embassy_stm32::spi::{self, Spi};
use embassy_stm32::time::Hertz;
use embassy_stm32::usart::{self, Uart};
use embassy_stm32::wdg::IndependentWatchdog;
use embassy_stm32::{Peri, bind_interrupts, rng};
use embedded_hal_bus::spi::RefCellDevice;
use spm_engine::Instant;
use spm_firmware::lamps::Lamps;
use spm_firmware::provision::Provision;
use spm_firmware::sensors::{As5048a, Scl3300, Sensors};
use spm_firmware::switches::Switches;
use spm_firmware::{Board, Inputs, Parts};

use clock::Delay;
use memory::{Memory, StoreFlash};
use serial::Port;

const RADIO_BAUD: u32 = 9600;
const GNSS_BAUD: u32 = 9600;
const ASSET_BAUD: u32 = 115_200;
/// Writing the largest checkpoint takes over a second.
const WATCHDOG_US: u32 = 4_000_000;

static INPUTS: Inputs = Inputs::new();

bind_interrupts!(struct Irqs { RNG => rng::InterruptHandler<RNG>; });
defmt::timestamp!("{=u64:us}", clock::now().0);

type Bus = RefCell<Spi<'static, Blocking, spi::mode::Master>>;
type Device<'a> =
    RefCellDevice<'a, Spi<'static, Blocking, spi::mode::Master>, Output<'static>, Delay>;

#[entry]
fn main() -> ! {
    let p = embassy_stm32::init(clock::config());
    let mut watchdog = IndependentWatchdog::new(p.IWDG, WATCHDOG_US);
    watchdog.unleash();
    clock::start(p.TIM2, p.PF3, p.EXTI3);
    let memory = Memory::new(p.FLASH);
    // If the region is of no use, `run` says why.
    let settings = Provision::read(memory.region)
        .map(|it| it.settings)
        .unwrap_or_default();

    let radio_baud = settings.radio_baud.unwrap_or(RADIO_BAUD);
    let radio = Uart::new_blocking(p.USART2, p.PD6, p.PD5, uart(radio_baud));
    let gnss_baud = settings.gnss_baud.unwrap_or(GNSS_BAUD);
    let gnss = Uart::new_blocking(p.USART3, p.PD9, p.PD8, uart(gnss_baud));
    let asset_baud = settings.asset_baud.unwrap_or(ASSET_BAUD);
    let assets = Uart::new_blocking(p.LPUART1, p.PG8, p.PG7, uart(asset_baud));
    Port::Gnss.start(gnss);

    let encoders = Bus::new(Spi::new_blocking(
        p.SPI1,
        p.PA5,
        p.PA7,
        p.PA6,
        bus(spi::MODE_1),
    ));
    let hull = Bus::new(Spi::new_blocking(
        p.SPI3,
        p.PC10,
        p.PC12,
        p.PC11,
        bus(spi::MODE_0),
    ));
    let no_sensors = input(p.PF12.into());
    let mut parts = Parts::<Nucleo<'_>> {
        region: memory.region,
        memory: memory.block,
        inputs: &INPUTS,
        radio: Port::Radio.start(radio),
        radio_baud,
        push_to_talk: output(p.PD7.into(), Level::Low),
        assets: Port::Assets.start(assets),
        lamps: Lamps::new(
            output(p.PB14.into(), Level::Low),
            output(p.PB7.into(), Level::Low),
        ),
        switches: Switches::new(
            input(p.PF15.into()),
            input(p.PF14.into()),
            [input(p.PE9.into()), input(p.PE11.into())],
        ),
        sensors: Sensors {
            hull: Some(Scl3300::new(device(&hull, p.PD2.into()), Delay)),
            turret: Some(As5048a::new(device(&encoders, p.PD14.into()), Delay)),
            gun: Some(As5048a::new(device(&encoders, p.PD15.into()), Delay)),
        },
        flash: memory.store,
    };
    if no_sensors.is_low() {
        (parts.sensors.hull, parts.sensors.turret, parts.sensors.gun) = (None, None, None);
    }
    let board = Nucleo {
        watchdog,
        rng: rng::Rng::new(p.RNG, Irqs),
    };
    spm_firmware::run(board, parts)
}

fn input(pin: Peri<'static, AnyPin>) -> Input<'static> {
    Input::new(pin, Pull::Up)
}

fn output(pin: Peri<'static, AnyPin>, level: Level) -> Output<'static> {
    Output::new(pin, level, Speed::Low)
}

fn uart(baud: u32) -> usart::Config {
    let mut config = usart::Config::default();
    // An unplugged line idles, instead of making bytes of noise.
    (config.baudrate, config.rx_pull) = (baud, Pull::Up);
    config
}

fn bus(mode: spi::Mode) -> spi::Config {
    let mut config = spi::Config::default();
    (config.mode, config.frequency, config.miso_pull) = (mode, Hertz::khz(2500), Pull::Up);
    config
}

fn device<'a>(bus: &'a Bus, select: Peri<'static, AnyPin>) -> Device<'a> {
    let Ok(device) = RefCellDevice::new(bus, output(select, Level::High), Delay);
    device
}

struct Nucleo<'a> {
    watchdog: IndependentWatchdog<'a, IWDG>,
    rng: rng::Rng<'a, RNG>,
}

impl<'a> Board for Nucleo<'a> {
    type Radio = Port;
    type Assets = Port;
    type Output = Output<'static>;
    type Input = Input<'static>;
    type Hull = Option<Scl3300<Device<'a>, Delay>>;
    type Turret = Option<As5048a<Device<'a>, Delay>>;
    type Gun = Self::Turret;
    type Flash = StoreFlash;

    fn now(&self) -> Instant {
        clock::now()
    }

    /// A vehicle has power to spare, and a core that stays awake keeps its probe.
    fn sleep(&mut self, deadline: Instant) {
        while clock::now() < deadline {}
    }

    fn feed_watchdog(&mut self) {
        self.watchdog.pet();
    }

    fn random(&mut self) -> u32 {
        self.rng.next_u32()
    }
}

/// Panics' places and messages have no room in flash. A probe stops at the fault, with a backtrace.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    defmt::error!("panic; restarting");
    cortex_m::asm::udf()
}

/// After a stack overflow this cannot run, and the watchdog restarts the node instead.
#[allow(unsafe_code)]
#[cortex_m_rt::exception(trampoline = false)]
unsafe fn HardFault() -> ! {
    SCB::sys_reset()
}
