//! `spm capture`

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, Result, WrapErr, bail, ensure};
use serialport::SerialPort;
use spm_base::owned::{OwnedImage, memory};
use spm_edge::framing::Deframer;
use spm_edge::port::{self, Ask, Tell};
use spm_engine::memory::Arena;
use spm_engine::node::Playback;
use spm_engine::{Start, StationId};
use spm_recording::{Recorder, Transcriber};

use super::output::{Outcome, print, print_json};
use super::scenario::ScenarioArgs;
use crate::realtime::Port;

const USUAL_BAUD: u32 = 115_200;
/// Each ask has the board send all again, so it gets time to do so.
const ASK_AGAIN: Duration = Duration::from_secs(10);

const AFTER_HELP: &str = "\
Examples:
  spm capture platoon --port serial:///dev/ttyUSB0?baud=115200 -o A11.spmrec
  spm capture platoon --port A11.bytes -o A11.spmrec

It records one run, until that ends. Interrupting it loses nothing that has been settled.";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// The board's asset port as serial://DEVICE?baud=N, or a file or pipe of its bytes, or -
    #[arg(long, value_name = "URL|FILE")]
    port: String,
    /// The recording to write, which must not exist
    #[arg(short, long, value_name = "FILE.spmrec")]
    output: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    let (image, file) = (args.scenario.load()?.image, args.output.display());
    ensure!(!args.output.exists(), "{file} already exists");
    let mut line = BoardLine::open(&args.port)?;
    let (name, start) = args.await_run(&mut line, &image)?;
    let mut block = memory(Playback::memory_needed(image.get()));
    let playback = Playback::new(image.get(), &Arena::new(&mut block)).into_diagnostic()?;
    let record = || {
        let out = BufWriter::new(File::create_new(&args.output)?);
        let recorder = Recorder::new(out, image.bytes(), image.get(), name)?;
        let mut transcriber = Transcriber::new(recorder, playback, start)?;
        follow(&mut line, &mut transcriber)?;
        transcriber.finish()
    };
    let progress = (record().into_diagnostic()).wrap_err_with(|| format!("cannot write {file}"))?;
    if progress.unreached > 0 {
        let count = progress.unreached;
        eprintln!("warning: {count} digests are left out, since the stream lacks their seals");
    }
    if args.json {
        let mut json = serde_json::json!(progress);
        json["node"] = name.into();
        print_json(&json)?;
    } else {
        let reach = if progress.ended { "at" } else { "short of" };
        let (seal, digests) = (progress.seal, progress.digests);
        print(&format!(
            "{file}: {name} to seal {seal}, {reach} the run's end, with {digests} digests"
        ))?;
    }
    Ok(Outcome::of(progress.digests > 0))
}

impl Args {
    /// The node's name, and the start of the first run that it streams.
    fn await_run<'i>(
        &self,
        line: &mut BoardLine,
        image: &'i OwnedImage,
    ) -> Result<(&'i str, Start)> {
        let (image, port) = (image.get(), &self.port);
        while let Some(frame) = line.next_frame() {
            let Some(Tell::Stream {
                fingerprint,
                station,
                start,
            }) = tell(&frame)
            else {
                continue;
            };
            ensure!(
                fingerprint == image.fingerprint(),
                help = "Give the scenario and options that the board was provisioned with.",
                "{port}: the board's image has fingerprint {fingerprint:016x}, not {:016x}",
                image.fingerprint()
            );
            let name = |station| image.station_name(StationId(station));
            let start = start.map(Start::from);
            match start.filter(|start| start.is_valid(image.exercise().station_count)) {
                Some(start) => return Ok((station.map_or("listener", name), start)),
                None if line.device.is_some() => eprintln!("waiting for the board's run to start"),
                None => {}
            }
        }
        bail!(
            help = "A board streams when it is asked to, or if it was provisioned with --stream.",
            "{port}: no board streamed a run"
        )
    }
}

fn follow(
    line: &mut BoardLine,
    transcriber: &mut Transcriber<'_, BufWriter<File>>,
) -> io::Result<()> {
    while !transcriber.has_ended()
        && let Some(frame) = line.next_frame()
    {
        match tell(&frame) {
            Some(Tell::Stream {
                start: Some(start), ..
            }) if start != transcriber.start().into() => {
                eprintln!("warning: the board has begun another run, which is not recorded");
                break;
            }
            Some(tell) => transcriber.take(tell)?,
            None => {}
        }
    }
    Ok(())
}

fn tell(frame: &[u8]) -> Option<Tell<'_>> {
    port::open(frame)?.1
}

/// A board's frames. On a serial port it asks for the stream, and again when some of it is lost.
struct BoardLine {
    bytes: io::Bytes<io::BufReader<Box<dyn Read>>>,
    deframer: Deframer,
    device: Option<Box<dyn SerialPort>>,
    /// The count of the next frame, while none has been missed since the stream began.
    expected: Option<u8>,
    asked: Option<Instant>,
}

impl BoardLine {
    fn open(name: &str) -> Result<Self> {
        let open = || -> io::Result<(Box<dyn Read>, _)> {
            Ok(match name.strip_prefix("serial://") {
                Some(port) => {
                    let port: Port = port.parse().map_err(io::Error::other)?;
                    let device = port.open(port.baud.unwrap_or(USUAL_BAUD))?;
                    (device.try_clone()?, Some(device))
                }
                None if name == "-" => (Box::new(io::stdin()), None),
                None => (Box::new(File::open(name)?), None),
            })
        };
        let opened = open().into_diagnostic();
        let (reader, device) = opened.wrap_err_with(|| format!("cannot open {name}"))?;
        Ok(Self {
            bytes: io::BufReader::new(reader).bytes(),
            deframer: Deframer::default(),
            device,
            expected: None,
            asked: None,
        })
    }

    /// The next whole frame, or `None` once the line has ended or failed.
    fn next_frame(&mut self) -> Option<Vec<u8>> {
        loop {
            let frame = match self.ask_if_due().and(self.bytes.next()?) {
                Ok(byte) => self.deframer.push(byte),
                Err(error) if error.kind() == ErrorKind::TimedOut => None,
                Err(error) => {
                    eprintln!("warning: cannot read the port: {error}");
                    return None;
                }
            };
            let Some((count, tell)) = frame.and_then(port::open) else {
                continue;
            };
            let is_in_step = match tell {
                Some(Tell::Stream { .. }) => true,
                Some(Tell::Booted) => false,
                _ => self.expected == Some(count),
            };
            self.expected = is_in_step.then_some(count.wrapping_add(1));
            return frame.map(Vec::from);
        }
    }

    fn ask_if_due(&mut self) -> io::Result<()> {
        let is_due =
            self.expected.is_none() && self.asked.is_none_or(|at| at.elapsed() > ASK_AGAIN);
        let Some(device) = self.device.as_mut().filter(|_| is_due) else {
            return Ok(());
        };
        self.asked = Some(Instant::now());
        let mut framed = [0; _];
        let length = port::frame(0, &Ask::Stream(true), &mut framed).unwrap_or(0);
        device.write_all(&framed[..length])
    }
}
