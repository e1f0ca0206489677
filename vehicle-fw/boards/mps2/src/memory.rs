//! The regions of `memory.x`.

#![allow(unsafe_code)]

use core::convert::Infallible;
use core::mem::MaybeUninit;
use core::slice;

use cortex_m_rt::STACK_PAINT_VALUE;
use embedded_storage::nor_flash::{ErrorType, NorFlash, ReadNorFlash};
use spm_firmware::store::MappedFlash;

/// The address of one of the linker's symbols.
macro_rules! address {
    ($symbol:ident) => {{
        unsafe extern "C" {
            static $symbol: u8;
        }
        &raw const $symbol as usize
    }};
}

pub struct Memory {
    pub region: &'static [u8],
    /// All the RAM that the stack and the statics leave.
    pub block: &'static mut [MaybeUninit<u8>],
    pub store: Psram,
}

impl Memory {
    /// `None` after the first time.
    pub fn take() -> Option<Self> {
        cortex_m::singleton!(: () = ())?;
        let (region, block) = (address!(_region_start), address!(__sheap));
        let store = address!(_store_start);
        // SAFETY: The link map gives these to nothing else, and this runs once.
        unsafe {
            Some(Self {
                region: slice::from_raw_parts(region as _, address!(_region_end) - region),
                block: slice::from_raw_parts_mut(block as _, address!(_ram_end) - block),
                store: Psram(slice::from_raw_parts_mut(
                    store as _,
                    address!(_store_end) - store,
                )),
            })
        }
    }
}

/// All that is in flash but the provisioned region: code, constants and statics' first values.
pub fn code_bytes() -> u32 {
    (address!(__sidata) + address!(__edata) - address!(__sdata)) as u32
}

/// The stack's whole region, and the statics.
pub fn fixed_ram_bytes() -> u32 {
    (address!(__sheap) - address!(_stack_end)) as u32
}

/// The most stack used so far: all above the lowest word that has lost its paint.
pub fn stack_used_bytes() -> u32 {
    let (bottom, top) = (address!(_stack_end), address!(_stack_start));
    // SAFETY: These are aligned words of RAM, which the reset handler has painted.
    let is_used = |&at: &usize| unsafe { (at as *const u32).read_volatile() } != STACK_PAINT_VALUE;
    (top - (bottom..top).step_by(4).find(is_used).unwrap_or(top)) as u32
}

/// RAM that behaves as NOR flash: a write can only clear bits.
pub struct Psram(&'static mut [u8]);

impl ErrorType for Psram {
    type Error = Infallible;
}

impl ReadNorFlash for Psram {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.copy_from_slice(&self.0[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.0.len()
    }
}

impl NorFlash for Psram {
    const WRITE_SIZE: usize = 32;
    const ERASE_SIZE: usize = 32 << 10;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Infallible> {
        self.0[from as usize..to as usize].fill(0xff);
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Infallible> {
        let cells = self.0[offset as usize..].iter_mut();
        cells.zip(bytes).for_each(|(cell, byte)| *cell &= byte);
        Ok(())
    }
}

impl MappedFlash for Psram {
    fn mapped(&self) -> &[u8] {
        self.0
    }
}
