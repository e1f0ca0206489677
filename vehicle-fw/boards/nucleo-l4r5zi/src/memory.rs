//! The regions of `memory.x`.

#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::slice;

use embassy_stm32::flash::{self, Blocking, FLASH_BASE, Flash};
use embassy_stm32::peripherals::FLASH;
use embassy_stm32::{Peri, pac};
use embedded_storage::nor_flash::{ErrorType, NorFlash, ReadNorFlash};
use spm_firmware::store::MappedFlash;

/// The address and the length of what lies between two of the linker's symbols.
macro_rules! span {
    ($start:ident, $end:ident) => {{
        unsafe extern "C" {
            static $start: u8;
            static $end: u8;
        }
        let start = &raw const $start as usize;
        (start, &raw const $end as usize - start)
    }};
}

pub struct Memory {
    pub region: &'static [u8],
    /// All the RAM that the stack and the statics leave.
    pub block: &'static mut [MaybeUninit<u8>],
    pub store: StoreFlash,
}

impl Memory {
    pub fn new(flash: Peri<'static, FLASH>) -> Self {
        // The HAL leaves the data cache alone when it erases, so that would give back old bytes.
        pac::FLASH.acr().modify(|acr| acr.set_dcen(false));
        let (region, block) = (span!(_region_start, _region_end), span!(__sheap, _ram_end));
        let (start, bytes) = span!(_store_start, _store_end);
        Self {
            // SAFETY: The link map gives this to nothing else, and only a probe writes it.
            region: unsafe { slice::from_raw_parts(region.0 as _, region.1) },
            // SAFETY: Nor this. There is only one `flash`, so it is taken once.
            block: unsafe { slice::from_raw_parts_mut(block.0 as _, block.1) },
            store: StoreFlash {
                flash: Flash::new_blocking(flash),
                offset: (start - FLASH_BASE) as u32,
                bytes,
            },
        }
    }
}

/// The store's part of the chip's flash.
pub struct StoreFlash {
    flash: Flash<'static, Blocking>,
    offset: u32,
    bytes: usize,
}

impl StoreFlash {
    /// Where `offset` is in all the flash, if what ends at `end` is within the store.
    fn place(&self, offset: u32, end: usize) -> Result<u32, flash::Error> {
        (end <= self.bytes)
            .then_some(self.offset + offset)
            .ok_or(flash::Error::Size)
    }
}

impl ErrorType for StoreFlash {
    type Error = flash::Error;
}

impl ReadNorFlash for StoreFlash {
    const READ_SIZE: usize = flash::READ_SIZE;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), flash::Error> {
        let place = self.place(offset, offset as usize + bytes.len())?;
        self.flash.blocking_read(place, bytes)
    }

    fn capacity(&self) -> usize {
        self.bytes
    }
}

impl NorFlash for StoreFlash {
    const WRITE_SIZE: usize = flash::WRITE_SIZE;
    const ERASE_SIZE: usize = flash::MAX_ERASE_SIZE;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), flash::Error> {
        let place = self.place(from, to as usize)?;
        self.flash.blocking_erase(place, self.offset + to)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), flash::Error> {
        let place = self.place(offset, offset as usize + bytes.len())?;
        self.flash.blocking_write(place, bytes)
    }
}

impl MappedFlash for StoreFlash {
    fn mapped(&self) -> &[u8] {
        // SAFETY: This is flash that changes only through `&mut self`.
        unsafe { slice::from_raw_parts((FLASH_BASE + self.offset as usize) as _, self.bytes) }
    }
}

/// Reading a word that lost power while it was being written raises this, for its bad ECC. The
/// store's checksums deal with such a word, so the read may go on. A reset would only repeat it.
#[cortex_m_rt::exception]
unsafe fn NonMaskableInt() {
    if !pac::FLASH.eccr().read().eccd() {
        cortex_m::peripheral::SCB::sys_reset();
    }
    pac::FLASH.eccr().write(|eccr| eccr.set_eccd(true));
}
