//! Appends an entry, moving to the other bank if need be.

use spm_engine::Stored;

use super::bank::{self, BANK, BOOT, CHECKPOINT, ERASED, Entry, Header};
use super::keep::Keep;
use super::{CHUNK_BYTES, MappedFlash, Store, StoreError};
use crate::log;

/// Ten minutes of seals, for a restarted node to serve to others.
pub const EARLIER_SEALS: u32 = 120;

impl<F: MappedFlash> Store<F> {
    pub(super) fn append(&mut self, header: Header, body: &[u8]) -> Result<(), StoreError> {
        let written = match self.fits(body.len()) {
            true => (self.write(self.end, header, Payload::New(body))).map(|end| self.end = end),
            false => self.move_with(header, body),
        };
        written.inspect_err(|&error| self.failure = Some(error))
    }

    /// The most that can move with `next` after it, if its history can.
    fn plan(&self, next: Header) -> Option<Keep> {
        // What only serves others must not bring the next move much nearer.
        let choices = [(EARLIER_SEALS, self.bank_bytes / 2), (0, self.bank_bytes)];
        choices.into_iter().find_map(|(earlier, most_bytes)| {
            let keep = Keep::of(self.trusted(), next, self.end, earlier);
            (self.bytes_after_move(keep, next) <= most_bytes).then_some(keep)
        })
    }

    fn bytes_after_move(&self, keep: Keep, next: Header) -> usize {
        let kept = (self.trusted()).filter(|entry| keep.has(entry.address, entry.header.kind));
        let bytes: usize = kept.map(|entry| entry.header.span(F::WRITE_SIZE)).sum();
        2 * Self::HEADER_SPAN + bytes + next.span(F::WRITE_SIZE)
    }

    /// Copies what matters to the spare bank, adds the new entry, and makes that the bank in use.
    fn move_with(&mut self, mut next: Header, mut body: &[u8]) -> Result<(), StoreError> {
        let keep = self.plan(next).unwrap_or_else(|| {
            log::warning!("the store is too small: after a restart this node must be readmitted");
            if next.kind == CHECKPOINT {
                self.dropped_checkpoint = Some(next.number);
                (next, body) = (Header::of(Stored::Checkpoint(next.number, &[])), &[]);
            }
            Keep::of(self.trusted(), next, self.end, 0).without_history()
        });
        if self.bytes_after_move(keep, next) > self.bank_bytes {
            return Err(StoreError::TooSmall);
        }
        let (spare, boot) = (self.spare(), Header::own(BOOT, self.boots));
        let mut to = self.write(spare + Self::HEADER_SPAN, boot, Payload::New(&[]))?;
        let mut from = self.start;
        while let Some(Entry {
            address, header, ..
        }) = self.entry_from(from)
        {
            from = address + header.span(F::WRITE_SIZE);
            if keep.has(address, header.kind) {
                to = self.write(to, header, Payload::At(address + Self::HEADER_SPAN))?;
            }
        }
        let end = self.write(to, next, Payload::New(body))?;
        self.generation = self.generation.saturating_add(1);
        let first = Header::own(BANK, self.generation);
        self.write(spare, first, Payload::New(&[]))?;
        (self.start, self.end, self.erased_bytes) = (spare, end, 0);
        (self.is_void, self.is_spare_used) = (false, true);
        Ok(())
    }

    /// Writes an entry, and gives the address after it.
    fn write(&mut self, at: usize, header: Header, body: Payload<'_>) -> Result<usize, StoreError> {
        self.program(at + Self::HEADER_SPAN, body, header.length)?;
        self.program(at, Payload::New(&header.to_bytes(at)), bank::HEADER_BYTES)?;
        Ok(at + header.span(F::WRITE_SIZE))
    }

    fn program(&mut self, at: usize, body: Payload<'_>, length: usize) -> Result<(), StoreError> {
        for done in (0..length).step_by(CHUNK_BYTES) {
            let source = match body {
                Payload::New(bytes) => bytes,
                Payload::At(address) => &self.flash.mapped()[address..],
            };
            let (mut chunk, count) = ([ERASED; CHUNK_BYTES], CHUNK_BYTES.min(length - done));
            chunk[..count].copy_from_slice(&source[done..][..count]);
            let units = chunk[..count.next_multiple_of(F::WRITE_SIZE)].chunks(F::WRITE_SIZE);
            for (to, unit) in (at + done..).step_by(F::WRITE_SIZE).zip(units) {
                // A unit of ones that ended a torn entry would pass for unwritten, and flash with
                // error correction cannot be written twice.
                let is_blank = unit.iter().all(|&byte| byte == ERASED);
                let is_written = is_blank || self.flash.write(to as u32, unit).is_ok();
                if !is_written || !self.flash.mapped()[to..].starts_with(unit) {
                    return Err(StoreError::Flash);
                }
            }
        }
        Ok(())
    }
}

/// Where the bytes to write are.
#[derive(Clone, Copy)]
enum Payload<'a> {
    New(&'a [u8]),
    At(usize),
}
