//! Frames on a serial line: a zero, the frame in COBS, and a zero.
//!
//! COBS leaves no zero in a frame, and the first zero ends whatever noise came before it. So noise
//! costs only the frames that it falls in. A frame's own tag or checksum finds the damage.

use spm_engine::MAX_FRAME_BYTES;

const MAX_FRAMED_BYTES: usize = framed_bytes(MAX_FRAME_BYTES);

/// Room for any frame as it goes on the line.
pub type Framed = [u8; MAX_FRAMED_BYTES];

/// The most bytes that a frame takes on the line.
pub const fn framed_bytes(frame_bytes: usize) -> usize {
    cobs::max_encoding_length(frame_bytes) + 2
}

/// Frames `bytes` and gives their length on the line, unless they are too many for a frame.
pub fn frame(bytes: &[u8], framed: &mut Framed) -> Option<usize> {
    (bytes.len() <= MAX_FRAME_BYTES).then(|| cobs::encode_including_sentinels(bytes, framed))
}

/// Finds frames in a line's bytes.
#[derive(Default)]
pub struct Deframer {
    /// What has come since the last zero, as far as a frame could go.
    held: heapless::Vec<u8, MAX_FRAMED_BYTES>,
    has_ended: bool,
}

impl Deframer {
    /// Takes the next byte. A frame arrived when the byte that gives it did.
    pub fn push(&mut self, byte: u8) -> Option<&[u8]> {
        if core::mem::replace(&mut self.has_ended, byte == 0) {
            self.held.clear();
        }
        if byte != 0 {
            // What fills the buffer is too long already, and is refused at its end.
            self.held.push(byte).ok();
            return None;
        }
        let length = cobs::decode_in_place(&mut self.held).ok()?;
        (self.held.get(..length)).filter(|_| (1..=MAX_FRAME_BYTES).contains(&length))
    }
}
