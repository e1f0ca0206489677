//! Fills one frame with as many messages as fit.

use super::Context;
use crate::model::BitWriter;
use crate::sync::message::{Blob, Message};

/// A frame that is being filled.
pub struct Packer<'w, 'b> {
    out: &'w mut BitWriter<'b>,
    context: Context,
    /// The bits at the end of the frame that are being kept for later messages.
    kept: usize,
    /// How many messages it has taken.
    pub count: u32,
}

impl<'w, 'b> Packer<'w, 'b> {
    /// A packer that goes on where the frame's header ends.
    pub fn new(out: &'w mut BitWriter<'b>, context: Context) -> Self {
        Self {
            out,
            context,
            kept: 0,
            count: 0,
        }
    }

    /// The bits that can still be added.
    pub fn room(&self) -> usize {
        self.out.room().saturating_sub(self.kept)
    }

    /// Lets `fill` add at most `bits`.
    pub fn within<T>(&mut self, bits: usize, fill: impl FnOnce(&mut Self) -> T) -> T {
        let kept = self.kept;
        self.kept += self.room().saturating_sub(bits);
        let result = fill(self);
        self.kept = kept;
        result
    }

    /// Adds `message` if it fits, and says whether it did.
    pub fn push(&mut self, message: &Message<'_>) -> bool {
        if !self.context.can_carry(message) {
            return false;
        }
        let (position, context) = (self.out.position(), self.context);
        self.context.write(self.out, message);
        let fits = self.out.fits() && self.out.room() >= self.kept;
        if fits {
            self.count += 1;
        } else {
            self.out.rewind(position);
            self.context = context;
        }
        fits
    }

    /// Adds as much of `bytes` as fits, and says how much that was.
    pub fn push_piece(&mut self, blob: Blob, offset: u32, bytes: &[u8]) -> u32 {
        // A sliver is not worth its header unless it finishes the range.
        let lengths =
            bytes.len().clamp(1, 6)..=bytes.len().min((self.room() / 8).saturating_sub(2));
        let mut longest_first = lengths.rev();
        let length =
            longest_first.find(|&it| self.push(&Message::Piece(blob, offset, &bytes[..it])));
        length.unwrap_or(0) as u32
    }
}
