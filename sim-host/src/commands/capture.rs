//! `spm capture`

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, Result, WrapErr, bail, ensure};
use spm_base::owned::{Extensions, OwnedImage, memory};
use spm_edge::port::{self, Ask, Tell};
use spm_engine::memory::Arena;
use spm_engine::node::Playback;
use spm_engine::{Start, StationId};
use spm_recording::{CaptureProgress, Recorder, Transcriber};

use super::output::{Outcome, print, print_json};
use super::scenario::ScenarioArgs;
use crate::realtime::remote::Wire;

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
    /// The board's asset port as serial://DEVICE?baud=N or tcp://ADDR:PORT, or a file or pipe of its bytes, or -
    #[arg(long, value_name = "URL|FILE")]
    port: String,
    /// The recording to write, which must not exist
    #[arg(short, long, value_name = "FILE.spmrec")]
    output: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, extensions: Extensions) -> Result<Outcome> {
    let (image, file) = (args.scenario.load(extensions)?.image, args.output.display());
    ensure!(!args.output.exists(), "{file} already exists");
    let wire = Wire::open(&args.port).into_diagnostic();
    let wire = wire.wrap_err_with(|| format!("cannot open {}", args.port))?;
    let (name, progress) = record(wire, &args.port, &image, None, || {
        File::create_new(&args.output)
    })?;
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

/// Records the first run that the board on `port` streams, in the file that `create` then gives,
/// and gives the node's name. It stops at the run's end, at the line's, or after so long a `silence`.
pub fn record<'i>(
    wire: Wire,
    port: &str,
    image: &'i OwnedImage,
    silence: Option<Duration>,
    create: impl FnOnce() -> io::Result<File>,
) -> Result<(&'i str, CaptureProgress)> {
    let mut line = BoardLine {
        wire,
        silence,
        expected: None,
        asked: None,
    };
    let (name, start) = await_run(&mut line, port, image)?;
    let mut block = memory(Playback::memory_needed(image.get()));
    let playback = Playback::new(image.get(), &Arena::new(&mut block)).into_diagnostic()?;
    let record = || {
        let recorder = Recorder::new(BufWriter::new(create()?), image.bytes(), image.get(), name)?;
        let mut transcriber = Transcriber::new(recorder, playback, start)?;
        follow(&mut line, &mut transcriber)?;
        transcriber.finish()
    };
    let progress = record().into_diagnostic();
    Ok((
        name,
        progress.wrap_err_with(|| format!("cannot write {name}'s recording"))?,
    ))
}

/// The node's name, and the start of the first run that it streams.
fn await_run<'i>(
    line: &mut BoardLine,
    port: &str,
    image: &'i OwnedImage,
) -> Result<(&'i str, Start)> {
    let image = image.get();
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
            None if line.wire.is_two_way() => eprintln!("waiting for the board's run to start"),
            None => {}
        }
    }
    bail!(
        help = "A board streams when it is asked to, or if it was provisioned with --stream.",
        "{port}: no board streamed a run"
    )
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

/// A board's frames. Where it can, it asks for the stream, and again when some of it is lost.
struct BoardLine {
    wire: Wire,
    silence: Option<Duration>,
    /// The count of the next frame, while none has been missed since the stream began.
    expected: Option<u8>,
    asked: Option<Instant>,
}

impl BoardLine {
    /// The next whole frame, or `None` once the line has ended, failed or fallen silent.
    fn next_frame(&mut self) -> Option<Vec<u8>> {
        let began = Instant::now();
        while self.silence.is_none_or(|it| began.elapsed() < it) {
            let soon = Instant::now() + Duration::from_secs(1);
            let frame = match self.ask_if_due().and_then(|()| self.wire.next_frame(soon)) {
                Ok(frame) => frame,
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => break,
                Err(error) => {
                    eprintln!("warning: cannot read the port: {error}");
                    break;
                }
            };
            let Some((count, tell)) = frame.as_deref().and_then(port::open) else {
                continue;
            };
            let is_in_step = match tell {
                Some(Tell::Stream { .. }) => true,
                Some(Tell::Booted) => false,
                _ => self.expected == Some(count),
            };
            self.expected = is_in_step.then_some(count.wrapping_add(1));
            return frame;
        }
        None
    }

    fn ask_if_due(&mut self) -> io::Result<()> {
        let is_due =
            self.expected.is_none() && self.asked.is_none_or(|at| at.elapsed() > ASK_AGAIN);
        if is_due && self.wire.is_two_way() {
            self.asked = Some(Instant::now());
            self.wire.send(&Ask::Stream(true))?;
        }
        Ok(())
    }
}
