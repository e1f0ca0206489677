//! Frames over a serial modem: a zero, the frame in COBS, and a zero.
//!
//! COBS leaves no zero in a frame, and the first zero ends whatever noise came before it. So noise
//! costs only the frames that it falls in. The tag finds the damage.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use miette::{IntoDiagnostic, Result, WrapErr};
use spm_engine::MAX_FRAME_BYTES;
use spm_engine::image::Channel;

use super::Transmitter;
use crate::live::input::{Input, Inputs, follow};
use crate::live::{Port, time};

/// With its start and stop bits.
const BITS_PER_BYTE: u64 = 10;

const fn framed_bytes(frame_bytes: usize) -> usize {
    cobs::max_encoding_length(frame_bytes) + 2
}

#[derive(Default)]
struct Deframer {
    /// What has come since the last zero, as far as a frame could go.
    held: Vec<u8>,
}

impl Deframer {
    fn push(&mut self, byte: u8) -> Option<Vec<u8>> {
        if byte != 0 {
            if self.held.len() < framed_bytes(MAX_FRAME_BYTES) {
                self.held.push(byte);
            }
            return None;
        }
        let frame = cobs::decode_vec(&std::mem::take(&mut self.held)).ok();
        frame.filter(|frame| (1..=MAX_FRAME_BYTES).contains(&frame.len()))
    }
}

pub fn is_pseudo_terminal(port: &Port) -> bool {
    let path = port.path.canonicalize();
    path.is_ok_and(|path| path.starts_with("/dev/pts"))
}

/// What keeps the longest frame, with its framing, from fitting its slot.
pub fn misfits(baud: u32, channel: &Channel) -> Vec<String> {
    let bytes = usize::from(channel.frame_bytes);
    let (framed, slot_us) = (framed_bytes(bytes), u64::from(channel.slot_us));
    let least_baud = (framed as u64 * BITS_PER_BYTE * time::SECOND_US).div_ceil(slot_us);
    let framing_us = channel.airtime_us(framed) - channel.airtime_us(bytes);
    let mut misfits = Vec::new();
    if u64::from(baud) < least_baud {
        misfits.push(format!(
            "at {baud} baud a frame takes longer than its slot in the image; use {least_baud} \
             baud or more, or give every node a slower profile with --link"
        ));
    }
    if !channel.paced && framing_us > channel.guard_us {
        misfits.push(format!(
            "if the modem sends the {} bytes of serial framing too, full frames overrun their \
             slots; give every node a profile whose guard is {} ms or more",
            framed - bytes,
            framing_us.div_ceil(1000)
        ));
    }
    misfits
}

pub fn open(port: &Port, baud: u32, inputs: Inputs) -> Result<Transmitter> {
    let (port, name) = (port.clone(), port.path.display().to_string());
    let writer = Arc::new(Mutex::new(None));
    let shared = Arc::clone(&writer);
    let open = move || {
        let device = port.open(baud)?;
        *shared.lock().expect("neither holder panics") = Some(device.try_clone()?);
        io::Result::Ok(device)
    };
    let first = open().into_diagnostic();
    let first = first.wrap_err_with(|| format!("cannot open the modem {name}"))?;
    let mut deframer = Deframer::default();
    let decode = move |byte| Some(Input::Frame(time::now(), deframer.push(byte)?));
    follow(name, Some(first), open, decode, inputs);
    // A modem that is stuck must not hold up the node, nor be left a heap of stale frames.
    let (queue, queued) = mpsc::sync_channel::<Vec<u8>>(2);
    thread::spawn(move || {
        for bytes in queued {
            let mut device = writer.lock().expect("neither holder panics");
            // The reader tells of a device that has failed, and opens it again.
            let result = device.as_mut().map(|device| device.write_all(&bytes));
            device.take_if(|_| result.is_some_and(|it| it.is_err_and(is_lasting)));
        }
    });
    Ok(Box::new(move |frame| {
        let queued = queue.try_send(cobs::encode_vec_including_sentinels(frame));
        queued.map_err(|_| io::Error::other("the modem is not taking frames"))
    }))
}

fn is_lasting(error: io::Error) -> bool {
    error.kind() != io::ErrorKind::TimedOut
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn frame_after_any_noise_arrives_whole(
            noise in vec(any::<u8>(), 0..900),
            frame in vec(any::<u8>(), 1..=MAX_FRAME_BYTES),
        ) {
            let (mut deframer, framed) =
                (Deframer::default(), cobs::encode_vec_including_sentinels(&frame));
            prop_assert!(framed.len() <= framed_bytes(frame.len()));
            let frames = noise.iter().chain(&framed).filter_map(|&byte| deframer.push(byte));
            prop_assert_eq!(frames.last(), Some(frame));
        }
    }

    #[test]
    fn slow_port_and_short_guard_are_named_with_what_would_do() {
        let channel = |guard_us| Channel {
            rate_bit_s: 2400,
            key_up_us: 20_000,
            latency_us: 0,
            guard_us,
            frame_bytes: 39,
            slot_us: 150_000 + guard_us,
            cycle_us: 800_000,
            paced: false,
        };
        assert!(misfits(9600, &channel(10_000)).is_empty());
        assert!(misfits(9600, &channel(5000))[0].contains("10 ms or more"));
        assert!(misfits(2400, &channel(10_000))[0].contains("longer than its slot"));
    }
}
