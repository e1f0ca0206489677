//! What the threads that wait for devices pass to the loop, and the following of a device.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::mpsc::SyncSender;
use std::thread;
use std::time::Duration;

use miette::{IntoDiagnostic, Result, WrapErr, bail};
use serialport::{ClearBuffer, SerialPort};
use spm_base::time;
use spm_edge::gnss::{Decoder, Sentence};
use spm_engine::Instant;

/// The rate that NMEA 0183 lays down.
const NMEA_BAUD: u32 = 4800;
pub const RETRY: Duration = Duration::from_secs(1);

pub enum Input {
    /// A frame, and when its last byte came.
    Frame(Instant, Vec<u8>),
    /// What the receiver has said, and when.
    Sentence(Instant, Sentence),
    /// A frame of the vehicle's bus: when it came, its identifier of 29 bits, and its data.
    Can(Instant, u32, Vec<u8>),
    /// A datagram from the DIS network, where the node may hear its own, and when it came.
    Dis(Instant, Vec<u8>),
    /// A line that was typed, or sent from the instructor's page.
    Line(String),
    /// Something for the user to know of a device.
    News(String),
    /// Nothing but a reason for the loop to take a turn.
    Wake,
}

/// When the queue is full the threads wait, and the system's own buffers drop what is too much.
pub type Inputs = SyncSender<Input>;

/// A serial device: `DEVICE` or `DEVICE?baud=N`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Port {
    /// The device.
    pub path: PathBuf,
    /// Its rate, if one was given.
    pub baud: Option<u32>,
}

impl FromStr for Port {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (path, option) = text.split_once('?').unzip();
        let baud = option.map(|option| {
            let baud = option.strip_prefix("baud=").and_then(|n| n.parse().ok());
            baud.filter(|&baud| baud > 0)
                .ok_or_else(|| format!("`{option}` is not a rate, such as baud=9600"))
        });
        Ok(Self {
            path: path.unwrap_or(text).into(),
            baud: baud.transpose()?,
        })
    }
}

impl Port {
    /// Opens it with 8 data bits, no parity and one stop bit, and drops what it has held back.
    pub(crate) fn open(&self, baud: u32) -> io::Result<Box<dyn SerialPort>> {
        // A claim to be its only user can outlive a process that is killed, and bar the next.
        let port = serialport::new(self.path.to_string_lossy(), baud)
            .exclusive(false)
            .timeout(RETRY)
            .open()?;
        port.clear(ClearBuffer::Input)?;
        Ok(port)
    }

    /// Passes on the sentences of the receiver on this device, or at the far end of this named pipe.
    pub(super) fn follow_receiver(&self, inputs: Inputs) -> Result<()> {
        let (port, name) = (self.clone(), self.path.display().to_string());
        let kind = self.path.metadata().map(|metadata| metadata.file_type());
        if kind.as_ref().is_ok_and(|kind| kind.is_file()) {
            bail!(
                help = "Write a log to a named pipe at its own pace, or use --track with a drive.",
                "{name} is a file, and --nmea takes a device or a named pipe"
            );
        }
        let mut decoder = Decoder::default();
        let decode = move |byte| Some(Input::Sentence(time::now(), decoder.push(byte)?));
        if kind.is_ok_and(is_pipe) {
            // Opening a pipe waits for its writer, so that is left to the thread.
            follow(name, None, move || File::open(&port.path), decode, inputs);
            return Ok(());
        }
        let open = move || port.open(port.baud.unwrap_or(NMEA_BAUD));
        let first = open().into_diagnostic();
        let first = first.wrap_err_with(|| format!("cannot open the receiver {name}"))?;
        follow(name, Some(first), open, decode, inputs);
        Ok(())
    }
}

#[cfg(unix)]
pub fn is_pipe(kind: std::fs::FileType) -> bool {
    std::os::unix::fs::FileTypeExt::is_fifo(&kind)
}

#[cfg(not(unix))]
pub fn is_pipe(_: std::fs::FileType) -> bool {
    false
}

/// Decodes a device's bytes on a thread. A device that fails is opened again until it is back,
/// since a loose plug must not end the exercise.
pub fn follow<R: Read + Send + 'static>(
    name: String,
    mut first: Option<R>,
    mut open: impl FnMut() -> io::Result<R> + Send + 'static,
    mut decode: impl FnMut(u8) -> Option<Input> + Send + 'static,
    inputs: Inputs,
) {
    thread::spawn(move || -> Option<()> {
        let (mut buffer, mut is_lost) = ([0; 512], false);
        loop {
            let mut device = first.take().map_or_else(&mut open, Ok);
            let error = loop {
                let read = match &mut device {
                    Ok(device) => device.read(&mut buffer),
                    Err(error) => break error.to_string(),
                };
                let length = match read {
                    Ok(0) => break "it has closed".into(),
                    Ok(length) => length,
                    Err(e) if matches!(e.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => 0,
                    Err(error) => break error.to_string(),
                };
                let back = std::mem::take(&mut is_lost).then(|| format!("{name} is back"));
                let decoded = buffer[..length].iter().filter_map(|&byte| decode(byte));
                for input in back.map(Input::News).into_iter().chain(decoded) {
                    inputs.send(input).ok()?;
                }
            };
            drop(device);
            if !std::mem::replace(&mut is_lost, true) {
                let news = format!("lost {name}, and will keep trying it: {error}");
                inputs.send(Input::News(news)).ok()?;
            }
            thread::sleep(RETRY);
        }
    });
}
