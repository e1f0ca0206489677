//! Frames over a serial modem, framed as a board frames them.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use miette::{IntoDiagnostic, Result, WrapErr};
use spm_base::time;
use spm_edge::framing::{self, Deframer, framed_bytes};
use spm_engine::image::Channel;

use super::Transmitter;
use crate::realtime::Port;
use crate::realtime::input::{Input, Inputs, follow};

/// With its start and stop bits.
const BITS_PER_BYTE: u64 = 10;

pub fn is_pseudo_terminal(port: &Port) -> bool {
    let path = port.path.canonicalize();
    path.is_ok_and(|path| path.starts_with("/dev/pts"))
}

/// The slowest rate at which the longest frame crosses the line within a slot.
pub fn least_baud(channel: &Channel) -> u64 {
    let bits = framed_bytes(channel.frame_bytes.into()) as u64 * BITS_PER_BYTE;
    (bits * time::SECOND_US).div_ceil(channel.slot_us.into())
}

/// What keeps the longest frame, with its framing, from fitting its slot.
pub fn misfits(baud: u32, channel: &Channel) -> Vec<String> {
    let bytes = usize::from(channel.frame_bytes);
    let (framed, least_baud) = (framed_bytes(bytes), least_baud(channel));
    let uncounted_bytes = (framed - bytes).saturating_sub(channel.framing_bytes.into());
    let uncounted_us = channel.airtime_us(uncounted_bytes) - channel.airtime_us(0);
    let mut misfits = Vec::new();
    if u64::from(baud) < least_baud {
        misfits.push(format!(
            "at {baud} baud a frame takes longer than its slot in the image; use {least_baud} \
             baud or more, or give every node a slower profile with --link"
        ));
    }
    // The other half of the guard time is all that is then left for clocks that differ.
    if !channel.paced && uncounted_us > channel.guard_us / 2 {
        misfits.push(format!(
            "if the modem sends the serial framing too, full frames overrun their slots; give \
             every node a profile with framing = \"{} B\"",
            framed - bytes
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
    let decode = move |byte| Some(Input::Frame(time::now(), deframer.push(byte)?.to_vec()));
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
        let mut framed = [0; _];
        let length = framing::frame(frame, &mut framed).ok_or(io::ErrorKind::InvalidInput)?;
        let queued = queue.try_send(framed[..length].to_vec());
        queued.map_err(|_| io::Error::other("the modem is not taking frames"))
    }))
}

fn is_lasting(error: io::Error) -> bool {
    error.kind() != io::ErrorKind::TimedOut
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slow_port_and_uncounted_framing_are_named_with_what_would_do() {
        let channel = |framing_bytes| Channel {
            rate_bit_s: 2400,
            key_up_us: 20_000,
            latency_us: 0,
            guard_us: 5000,
            frame_bytes: 39,
            framing_bytes,
            slot_us: 165_000,
            cycle_us: 825_000,
            paced: false,
        };
        assert!(misfits(9600, &channel(3)).is_empty());
        assert!(misfits(9600, &channel(0))[0].contains("framing = \"3 B\""));
        assert!(misfits(2400, &channel(3))[0].contains("longer than its slot"));
    }
}
