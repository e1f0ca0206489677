//! The log, and what ends in a reset: a panic, a fault or the watchdog.

#![allow(unsafe_code)]

use core::cell::RefCell;

use cortex_m::interrupt::{self, Mutex};
use cortex_m::peripheral::SCB;
use cortex_m::register::primask;
use cortex_m_rt::exception;

use crate::devices::{Uart, clock};

defmt::timestamp!("{=u64:us}", clock::now().0);

/// The encoder, and whether interrupts were on before the line that it is writing.
static LINE: Mutex<RefCell<(defmt::Encoder, bool)>> =
    Mutex::new(RefCell::new((defmt::Encoder::new(), false)));

#[defmt::global_logger]
struct UartLog;

/// A fault in the middle of this loses its own line, and nothing more.
fn with_line(write: impl FnOnce(&mut (defmt::Encoder, bool))) {
    interrupt::free(|section| {
        if let Ok(mut line) = LINE.borrow(section).try_borrow_mut() {
            write(&mut line);
        }
    });
}

fn send(bytes: &[u8]) {
    bytes.iter().for_each(|&byte| Uart::LOG.send(byte));
}

// SAFETY: Interrupts are off from `acquire` to `release`, and the faults that are not never return.
unsafe impl defmt::Logger for UartLog {
    fn acquire() {
        let were_on = primask::read().is_active();
        interrupt::disable();
        with_line(|line| {
            line.1 = were_on;
            line.0.start_frame(send);
        });
    }

    unsafe fn write(bytes: &[u8]) {
        with_line(|line| line.0.write(bytes, send));
    }

    unsafe fn flush() {}

    unsafe fn release() {
        let mut were_on = false;
        with_line(|line| {
            line.0.end_frame(send);
            were_on = line.1;
        });
        if were_on {
            // SAFETY: They were on when `acquire` turned them off.
            unsafe { interrupt::enable() }
        }
    }
}

/// It logs no place, since files and lines would take 12 KiB of flash.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    defmt::error!("panic; restarting");
    SCB::sys_reset()
}

#[exception]
unsafe fn NonMaskableInt() {
    defmt::error!("the watchdog was not fed; it will restart the node");
    loop {
        cortex_m::asm::wfi();
    }
}

// After an overflow there is no stack to handle the fault on, so this starts a new one.
core::arch::global_asm!(
    ".section .HardFault.user, \"ax\"",
    ".global HardFault",
    ".thumb_func",
    "HardFault: ldr r0, =_stack_start",
    "mov sp, r0",
    "b {report}",
    report = sym report_fault,
);

extern "C" fn report_fault() -> ! {
    defmt::error!("hard fault, such as a stack overflow; restarting");
    SCB::sys_reset()
}
