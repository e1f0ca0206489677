//! The runner on an Arm MPS2 AN386 under QEMU. It reads and prints by semihosting.

#![no_std]
#![no_main]

mod measure;

use core::mem::MaybeUninit;

use cortex_m_rt::{entry, exception};
use measure::SysTickMeter;
use static_cell::ConstStaticCell;

/// All of the RAM but a megabyte, which leaves the stack far more than it needs.
const MEMORY_BYTES: usize = 15 << 20;

static MEMORY: ConstStaticCell<[MaybeUninit<u8>; MEMORY_BYTES]> =
    ConstStaticCell::new([MaybeUninit::uninit(); MEMORY_BYTES]);

#[entry]
fn main() -> ! {
    let core = cortex_m::Peripherals::take().expect("nothing else takes the peripherals");
    let mut meter = SysTickMeter::new(core.SYST).expect("QEMU runs with -icount shift=0");
    spm_runner::run(MEMORY.take(), &mut meter)
}

/// The default handler spins, which would leave the emulator running for ever.
#[allow(unsafe_code)]
#[exception(trampoline = false)]
unsafe fn HardFault() -> ! {
    panic!("hard fault")
}
