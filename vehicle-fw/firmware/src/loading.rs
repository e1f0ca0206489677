//! Writes a new exercise to the half of the provision region that the old one is not in.
//!
//! The header is written last, and then the old one's is erased. Wherever power fails, the region
//! holds the old exercise or the new one, whole.

use core::mem::MaybeUninit;

use spm_edge::loading::Destination;
use spm_edge::port::ServiceError;
use spm_engine::asset::Asset;
use spm_engine::{Image, Node};

use crate::board::OpenImage;
use crate::provision::{HEADER_BYTES, Provision, REGION_BYTES, Settings};
use crate::store::{ERASED, MappedFlash, write_units};

const HALF_BYTES: usize = REGION_BYTES / 2;
/// What is written at a time. The first such unit has the header, and none of the image.
const UNIT_BYTES: usize = 32;

pub struct SpareHalf<'a, F> {
    flash: &'a mut F,
    /// All the RAM that a node could have.
    memory: &'a mut [MaybeUninit<u8>],
    open_image: OpenImage,
    radio_baud: u32,
    key: [u8; 16],
    settings: Settings,
    /// Where the old exercise and the new one start, and where the room for the new one ends.
    old: usize,
    start: usize,
    limit: usize,
    /// Where the image starts, and where the next byte goes.
    image_start: usize,
    end: usize,
    first_unit: [u8; UNIT_BYTES],
    unit: [u8; UNIT_BYTES],
}

impl<'a, F: MappedFlash> SpareHalf<'a, F> {
    /// `None` if the region has no key to check a load by, or the flash is not of a kind that can be loaded.
    pub fn of(
        flash: &'a mut F,
        radio_baud: u32,
        memory: &'a mut [MaybeUninit<u8>],
        open_image: OpenImage,
    ) -> Option<Self> {
        let region = flash.mapped().get(..REGION_BYTES)?;
        let is_first = Provision::read_at(region).is_ok();
        let (old, start) = if is_first {
            (0, HALF_BYTES)
        } else {
            (HALF_BYTES, 0)
        };
        let provision = Provision::read_at(&region[old..]).ok()?;
        let mut old_bytes = 0;
        provision.write(|piece| old_bytes += piece.len());
        let mut settings = provision.settings;
        // These were of the old scenario. The others are the vehicle's.
        (settings.seed, settings.end) = (None, None);
        let key = provision.key();
        let is_fit =
            UNIT_BYTES.is_multiple_of(F::WRITE_SIZE) && HALF_BYTES.is_multiple_of(F::ERASE_SIZE);
        is_fit.then_some(Self {
            flash,
            memory,
            open_image,
            radio_baud,
            key,
            settings,
            old,
            start,
            limit: if old_bytes > HALF_BYTES {
                start
            } else {
                start + HALF_BYTES
            },
            image_start: start,
            end: start,
            first_unit: [ERASED; _],
            unit: [ERASED; _],
        })
    }

    pub fn key(&self) -> [u8; 16] {
        self.key
    }

    pub fn old_name(&self) -> &str {
        Provision::read_at(&self.flash.mapped()[self.old..]).map_or("", |it| it.name)
    }

    fn erase(&mut self, sector: usize) -> Result<(), ServiceError> {
        let erased = (self.flash).erase(sector as u32, (sector + F::ERASE_SIZE) as u32);
        while self.flash.is_erasing() {}
        erased.or(Err(ServiceError::Storage))
    }

    /// Writes the unit that holds the last byte. A sector is erased only when it is reached, so no step takes long.
    fn write_unit(&mut self) -> Result<(), ServiceError> {
        let at = (self.end - 1) / UNIT_BYTES * UNIT_BYTES;
        let unit = core::mem::replace(&mut self.unit, [ERASED; _]);
        if at.is_multiple_of(F::ERASE_SIZE) {
            self.erase(at)?;
        }
        if at == self.start {
            self.first_unit = unit;
            return Ok(());
        }
        write_units(self.flash, at, &unit).or(Err(ServiceError::Storage))
    }

    fn check(&mut self, name: &str) -> Result<(), ServiceError> {
        let bytes = &self.flash.mapped()[self.image_start..self.end];
        let tables_bytes = Image::memory_needed(bytes).or(Err(ServiceError::Image))?;
        let (tables, rest) =
            (self.memory.split_at_mut_checked(tables_bytes)).ok_or(ServiceError::Memory)?;
        let image = (self.open_image)(bytes, tables).or(Err(ServiceError::Image))?;
        image.station_named(name).ok_or(ServiceError::Name)?;
        let line = self.settings.line(self.radio_baud);
        if Node::memory_needed(&image) + Asset::memory_needed(&image) > rest.len() {
            Err(ServiceError::Memory)
        } else if image
            .radio_timing()
            .is_some_and(|it| line.baud < line.least_baud(&it))
        {
            Err(ServiceError::Baud)
        } else {
            Ok(())
        }
    }
}

impl<F: MappedFlash> Destination for SpareHalf<'_, F> {
    fn begin(&mut self, name: &str, length: usize) -> Result<(), ServiceError> {
        let provision = Provision::new(&[], name, self.key, self.settings);
        let mut before_bytes = HEADER_BYTES;
        provision.write_before_image(length, &mut |piece| before_bytes += piece.len());
        if before_bytes.saturating_add(length) > self.limit - self.start {
            return Err(ServiceError::NoRoom);
        }
        (self.end, self.image_start, self.unit) =
            (self.start, self.start + before_bytes, [ERASED; _]);
        let mut outcome = self.append(&[ERASED; HEADER_BYTES]);
        provision.write_before_image(length, &mut |piece| {
            outcome = outcome.and_then(|()| self.append(piece))
        });
        outcome
    }

    fn append(&mut self, bytes: &[u8]) -> Result<(), ServiceError> {
        for &byte in bytes {
            self.unit[self.end % UNIT_BYTES] = byte;
            self.end += 1;
            if self.end.is_multiple_of(UNIT_BYTES) {
                self.write_unit()?;
            }
        }
        Ok(())
    }

    fn image(&mut self) -> Result<&[u8], ServiceError> {
        if !self.end.is_multiple_of(UNIT_BYTES) {
            self.write_unit()?;
        }
        Ok(&self.flash.mapped()[self.image_start..self.end])
    }

    fn commit(&mut self, name: &str) -> Result<(), ServiceError> {
        self.check(name)?;
        let image = &self.flash.mapped()[self.image_start..self.end];
        let header = Provision::new(image, name, self.key, self.settings).header();
        self.first_unit[..HEADER_BYTES].copy_from_slice(&header);
        write_units(self.flash, self.start, &self.first_unit).or(Err(ServiceError::Storage))?;
        Provision::read_at(&self.flash.mapped()[self.start..]).or(Err(ServiceError::Storage))?;
        self.erase(self.old)
    }
}

#[cfg(test)]
mod tests;
