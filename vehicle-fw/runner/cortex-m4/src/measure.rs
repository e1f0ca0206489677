//! Instructions and stack, as the emulated board can measure them.

#![allow(unsafe_code)]

use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_rt::STACK_PAINT_VALUE;
use spm_runner::Meter;

/// With `-icount shift=0` an instruction takes 1 ns, and SysTick counts at 25 MHz.
const INSTRUCTIONS_PER_COUNT: u32 = 40;
/// SysTick has 24 bits, which is enough for 671 million instructions at a time.
const COUNT_MASK: u32 = 0x00ff_ffff;

pub struct SysTickMeter(());

impl SysTickMeter {
    /// `None` unless a loop of known length measures what it should.
    pub fn new(mut timer: SYST) -> Option<Self> {
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(COUNT_MASK);
        timer.clear_current();
        timer.enable_counter();
        let mut meter = Self(());
        let measured = meter.count(|| {
            // SAFETY: The loop touches only its own register and the flags.
            unsafe {
                core::arch::asm!("2: subs {0}, #1", "bne 2b", inout(reg) 500_000 => _, options(nostack));
            }
        });
        (measured.abs_diff(1_000_000) <= 2 * INSTRUCTIONS_PER_COUNT).then_some(meter)
    }
}

impl Meter for SysTickMeter {
    fn count(&mut self, work: impl FnOnce()) -> u32 {
        let before = SYST::get_current();
        // Otherwise the compiler may move work that has no side effects past the readings.
        core::hint::black_box(work)();
        core::sync::atomic::compiler_fence(core::sync::atomic::Ordering::SeqCst);
        (before.wrapping_sub(SYST::get_current()) & COUNT_MASK) * INSTRUCTIONS_PER_COUNT
    }

    fn stack_used_bytes(&self) -> Option<usize> {
        Some(stack_used_bytes())
    }
}

/// The most stack used so far: all above the lowest word that has lost its paint.
fn stack_used_bytes() -> usize {
    unsafe extern "C" {
        static _stack_end: u32;
        static _stack_start: u32;
    }
    let (bottom, top) = (
        &raw const _stack_end as usize,
        &raw const _stack_start as usize,
    );
    // SAFETY: These are aligned words of RAM, which the reset handler has painted.
    let is_used = |&at: &usize| unsafe { (at as *const u32).read_volatile() } != STACK_PAINT_VALUE;
    top - (bottom..top).step_by(4).find(is_used).unwrap_or(top)
}
