//! The runner under QEMU's user mode, which loads a bare program and gives it a stack.
//!
//! Nothing here depends on the processor, and nothing is measured: it is there for the digests.

#![no_std]
#![no_main]
#![allow(unsafe_code)]

use core::mem::MaybeUninit;

use spm_runner::Meter;

const MEMORY_BYTES: usize = 64 << 20;

struct Unmetered;

impl Meter for Unmetered {
    fn count(&mut self, work: impl FnOnce()) -> u32 {
        work();
        0
    }
}

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    static mut MEMORY: MaybeUninit<[u8; MEMORY_BYTES]> = MaybeUninit::uninit();
    // SAFETY: This function is entered once, and nothing else can name the static.
    let memory = unsafe { core::slice::from_raw_parts_mut((&raw mut MEMORY).cast(), MEMORY_BYTES) };
    spm_runner::run(memory, &mut Unmetered)
}
