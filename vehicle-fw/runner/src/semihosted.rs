//! The whole program of a target that reads, prints and exits by semihosting.

use core::mem::MaybeUninit;

use embedded_io::ErrorKind;
use semihosting::fs::File;
use semihosting::io::Read;
use semihosting::{print, println, process};
use spm_engine::{Instant, SelfTest};

use crate::{Failure, Meter, replay};

/// Runs the self-test, replays the file `stream`, and exits with 0 if all held or else 1.
pub fn run(memory: &mut [MaybeUninit<u8>], meter: &mut impl Meter) -> ! {
    let has_held = check(memory, meter).unwrap_or_else(|failure| {
        println!("{failure}");
        false
    });
    process::exit(i32::from(!has_held))
}

fn check(memory: &mut [MaybeUninit<u8>], meter: &mut impl Meter) -> Result<bool, Failure> {
    let test = SelfTest::run(memory, &mut || Instant(0))?;
    println!("test    the self-test gave its known {:016x}", test.digest);
    let stream = File::open(c"stream").or(Err(Failure::Stream))?;
    let figures = replay(HostFile(stream), memory, meter)?;
    print!("{figures}");
    if let Some(bytes) = meter.stack_used_bytes() {
        println!("stack   {bytes} bytes");
    }
    println!("{:016x}", figures.digest);
    Ok(!figures.is_over_budget())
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
