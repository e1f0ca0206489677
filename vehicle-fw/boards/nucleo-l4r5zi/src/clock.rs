//! The core's clock, the time in microseconds, and the receiver's pulses.

use core::cell::Cell;

use cortex_m::interrupt::{Mutex, free};
use embassy_stm32::exti::{ExtiInput, TriggerEdge};
use embassy_stm32::gpio::Pull;
use embassy_stm32::interrupt::InterruptExt;
use embassy_stm32::peripherals::{EXTI3, PF3, TIM2};
use embassy_stm32::rcc::{LsConfig, Pll, PllMul, PllPreDiv, PllRDiv, PllSource, Sysclk};
use embassy_stm32::time::Hertz;
use embassy_stm32::timer::low_level::Timer;
use embassy_stm32::{Config, Peri, interrupt, pac};
use embedded_hal::delay::DelayNs;
use spm_engine::Instant;

use crate::INPUTS;

/// Locked to the crystal, the "4 MHz" oscillator runs at 122 times 32,768 Hz: 576 ppm slow.
const OSCILLATOR_HZ: u64 = 122 * 32_768;
const NOMINAL_HZ: u64 = 4_000_000;
const PULSE_LINE: usize = 3;

static COUNTS: Mutex<Cell<u64>> = Mutex::new(Cell::new(0));

/// 80 MHz from the board's only crystal. More needs a boost mode that the HAL does not set.
pub fn config() -> Config {
    let mut config = Config::default();
    config.rcc.ls = LsConfig::default_lse();
    config.rcc.pll = Some(Pll {
        source: PllSource::MSI,
        prediv: PllPreDiv::DIV1,
        mul: PllMul::MUL40,
        divp: None,
        divq: None,
        divr: Some(PllRDiv::DIV2),
    });
    config.rcc.sys = Sysclk::PLL1_R;
    config
}

/// Starts the time, and the timing of pulses.
#[allow(unsafe_code)]
pub fn start(timer: Peri<'static, TIM2>, pin: Peri<'static, PF3>, line: Peri<'static, EXTI3>) {
    let mut timer = Timer::new(timer);
    timer.set_tick_freq(Hertz::mhz(1));
    timer.start();
    let mut pulses = ExtiInput::new_blocking(pin, line, Pull::Down, TriggerEdge::Rising);
    pulses.enable_interrupt();
    // Dropping them would turn them off.
    core::mem::forget((timer, pulses));
    // SAFETY: No critical section here rests on masking one interrupt.
    unsafe { interrupt::EXTI3.enable() }
}

/// The timer wraps in 71 minutes, and the main loop reads it far more often than that.
pub fn now() -> Instant {
    let counts = free(|section| {
        let counts = COUNTS.borrow(section);
        let more = pac::TIM2.cnt().read().wrapping_sub(counts.get() as u32);
        counts.set(counts.get() + u64::from(more));
        counts.get()
    });
    // Both rates are multiples of 256. Taking that out keeps the product in range for 37 years.
    Instant(counts * (NOMINAL_HZ / 256) / (OSCILLATOR_HZ / 256))
}

#[interrupt]
fn EXTI3() {
    pac::EXTI
        .pr(0)
        .write(|pending| pending.set_line(PULSE_LINE, true));
    INPUTS.pulses.push(now(), 0);
}

/// The sensors' short waits.
pub struct Delay;

impl DelayNs for Delay {
    fn delay_ns(&mut self, nanoseconds: u32) {
        // A cycle takes 12.5 ns.
        cortex_m::asm::delay(nanoseconds.div_ceil(12));
    }
}
