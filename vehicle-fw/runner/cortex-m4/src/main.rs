//! The runner on an Arm MPS2 AN386 under QEMU. It reads and prints by semihosting.

#![no_std]
#![no_main]

mod measure;

use core::mem::MaybeUninit;

use cortex_m_rt::{entry, exception};
use embedded_io::ErrorKind;
use measure::SysTickMeter;
use semihosting::fs::File;
use semihosting::io::Read;
use semihosting::{println, process};
use static_cell::ConstStaticCell;

/// All of the RAM but a megabyte, which leaves the stack far more than it needs.
const MEMORY_BYTES: usize = 15 << 20;

static MEMORY: ConstStaticCell<[MaybeUninit<u8>; MEMORY_BYTES]> =
    ConstStaticCell::new([MaybeUninit::uninit(); MEMORY_BYTES]);

#[entry]
fn main() -> ! {
    let core = cortex_m::Peripherals::take().expect("nothing else takes the peripherals");
    let mut meter = SysTickMeter::new(core.SYST).expect("QEMU runs with -icount shift=0");
    let stream = File::open(c"stream").expect("the stream is in the working directory");
    let has_held = match spm_runner::replay(HostFile(stream), MEMORY.take(), &mut meter) {
        Ok(figures) => {
            let stack_bytes = measure::stack_used_bytes();
            println!(
                "{figures}\nstack   {stack_bytes} bytes\n{:016x}",
                figures.digest
            );
            !figures.is_over_budget()
        }
        Err(failure) => {
            println!("{failure}");
            false
        }
    };
    process::exit(i32::from(!has_held))
}

/// The default handler spins, which would leave the emulator running for ever.
#[allow(unsafe_code)]
#[exception(trampoline = false)]
unsafe fn HardFault() -> ! {
    panic!("hard fault")
}

struct HostFile(File);

impl embedded_io::ErrorType for HostFile {
    type Error = ErrorKind;
}

impl embedded_io::Read for HostFile {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        self.0.read(buffer).map_err(|_| ErrorKind::Other)
    }
}
