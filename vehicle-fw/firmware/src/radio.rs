//! Sending frames through a serial modem, and keying its radio.

use embedded_hal::digital::OutputPin;
use embedded_io::{Write, WriteReady};
use spm_edge::framing::{self, Framed};
pub use spm_edge::framing::{Deframer, framed_bytes};
use spm_engine::{Image, Instant};

/// A port that takes nothing for this long has failed, and must not leave the channel jammed.
const STUCK_US: u64 = 500_000;

/// When the push-to-talk pin moves. The default, all zeros, suits a modem that keys itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Keying {
    /// From raising the pin to the first byte.
    pub key_up_us: u32,
    /// How long a byte takes to leave, on the line or the air, whichever is slower.
    pub byte_us: u32,
    /// From the last byte's leaving to lowering the pin.
    pub release_us: u32,
}

impl Keying {
    /// For the image's radio profile, and a line of `baud`. The release takes half the guard time.
    pub fn new(image: &Image<'_>, baud: u32) -> Self {
        let line_us = 10_000_000_u32.div_ceil(baud.max(1));
        let channel = image.radio_timing();
        channel.map_or_else(Self::default, |channel| Self {
            key_up_us: channel.key_up_us,
            byte_us: line_us.max(8_000_000_u32.div_ceil(channel.rate_bit_s.max(1))),
            release_us: channel.guard_us / 2,
        })
    }
}

/// Why a frame was not sent. It counts as lost on the air.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SendError {
    /// Another frame is waiting for the port.
    #[error("the frame before has not left")]
    Busy,
    /// It is longer than [`spm_engine::MAX_FRAME_BYTES`].
    #[error("the frame is too long")]
    TooLong,
    /// The port or the pin gave an error, or the port has stopped taking bytes.
    #[error("the modem has failed")]
    Failed,
}

/// Sends frames without ever waiting. Its pin is high while the radio is to transmit.
///
/// After [`send`](Self::send), call [`poll`](Self::poll) by each [`deadline`](Self::deadline).
pub struct Transmitter<Port, Pin> {
    port: Port,
    push_to_talk: Pin,
    keying: Keying,
    framed: Framed,
    /// The part of `framed` that the port has yet to take.
    unsent: core::ops::Range<usize>,
    /// While it is keyed: when the port may have the first byte.
    ready_at: Option<Instant>,
    /// When all that the port has taken will have left.
    empty_at: Instant,
}

impl<Port: Write + WriteReady, Pin: OutputPin> Transmitter<Port, Pin> {
    /// Lowers the pin, which a reset may have left high.
    pub fn new(port: Port, mut push_to_talk: Pin, keying: Keying) -> Self {
        push_to_talk.set_low().ok();
        Self {
            port,
            push_to_talk,
            keying,
            framed: [0; _],
            unsent: 0..0,
            ready_at: None,
            empty_at: Instant(0),
        }
    }

    /// Keys the radio and starts on `frame`. If it is still keyed, it stays so.
    pub fn send(&mut self, now: Instant, frame: &[u8]) -> Result<(), SendError> {
        if !self.unsent.is_empty() {
            return Err(SendError::Busy);
        }
        let length = framing::frame(frame, &mut self.framed).ok_or(SendError::TooLong)?;
        if self.ready_at.is_none() {
            (self.push_to_talk.set_high()).map_err(|_| SendError::Failed)?;
        }
        // Receivers tell the time by a frame's end, so the key-up is waited for in either case.
        let ready_at = after(now, self.keying.key_up_us);
        (self.ready_at, self.empty_at) = (Some(ready_at), self.empty_at.max(ready_at));
        self.unsent = 0..length;
        self.poll(now)
    }

    /// Gives the port what it will take, and releases the radio once all has left.
    pub fn poll(&mut self, now: Instant) -> Result<(), SendError> {
        if self.ready_at.is_none_or(|ready_at| now < ready_at) {
            return Ok(());
        }
        let has_failed = self.feed(now).is_err() || now.since(self.empty_at) > STUCK_US;
        let is_lost = has_failed && !self.unsent.is_empty();
        if is_lost || (self.unsent.is_empty() && now >= self.release_at()) {
            self.unsent = 0..0;
            // If the pin fails it stays keyed, so the next poll tries again.
            (self.push_to_talk.set_low()).map_err(|_| SendError::Failed)?;
            self.ready_at = None;
        }
        if is_lost {
            Err(SendError::Failed)
        } else {
            Ok(())
        }
    }

    /// When it next needs polling: `None` unless the radio is keyed. Start no long work before it.
    pub fn deadline(&self) -> Option<Instant> {
        let ready_at = self.ready_at?;
        Some(if self.unsent.is_empty() {
            self.release_at()
        } else {
            ready_at
        })
    }

    fn release_at(&self) -> Instant {
        after(self.empty_at, self.keying.release_us)
    }

    fn feed(&mut self, now: Instant) -> Result<(), Port::Error> {
        while !self.unsent.is_empty() && self.port.write_ready()? {
            let count = self.port.write(&self.framed[self.unsent.clone()])?;
            if count == 0 {
                break;
            }
            self.unsent.start += count;
            let sending_us = self.keying.byte_us.saturating_mul(count as u32);
            self.empty_at = after(self.empty_at.max(now), sending_us);
        }
        Ok(())
    }
}

fn after(from: Instant, wait_us: u32) -> Instant {
    Instant(from.0.saturating_add(wait_us.into()))
}
