//! A QEMU process with a board in it, which runs only when it is told to.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::ops::Range;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use spm_edge::framing::Deframer;
use spm_edge::port;
use spm_firmware::bench::{Directive, Packet, Report, pack, unpack};

use super::board::{BoardInput, Emulator, Seen};
use super::display;

/// Where the board's memory map has the provisioned region.
const REGION_ADDRESS: &str = "0x100000";

/// An MPS2 AN386, whose firmware reports to the bench.
pub struct Qemu {
    process: Child,
    orders: ChildStdin,
    reports: BufReader<ChildStdout>,
    /// The far ends of the board's UARTs.
    to_radio: File,
    from_radio: File,
    to_gnss: File,
    to_assets: File,
    from_assets: File,
    deframer: Deframer,
    order: Directive,
    /// The true time at which its clock was zero, once it has first paused.
    booted_us: Option<i64>,
    /// The instructions that it had run since then, at the last pause.
    instructions: u64,
}

impl Qemu {
    /// Starts a board whose flash holds `region`. Its files go in `folder`, which must be new.
    pub fn start(firmware: &Path, region: &[u8], folder: &Path) -> io::Result<Self> {
        fs::create_dir(folder)?;
        fs::write(folder.join("region"), region)?;
        let (to_radio, from_radio) = line(folder, "radio")?;
        let (to_gnss, _) = line(folder, "gnss")?;
        let (to_assets, from_assets) = line(folder, "assets")?;
        let mut process = Command::new("qemu-system-arm")
            .args(["-M", "mps2-an386", "-display", "none", "-monitor", "none"])
            // An instruction takes 16 ns, and the time until an idle board's next timer is skipped.
            .args(["-icount", "shift=4,sleep=off", "-semihosting"])
            .args(["-serial", "pipe:radio", "-serial", "pipe:gnss"])
            .args(["-serial", "pipe:assets", "-serial", "file:log"])
            .arg("-device")
            .arg(format!(
                "loader,file=region,addr={REGION_ADDRESS},force-raw=on"
            ))
            .arg("-kernel")
            .arg(std::path::absolute(firmware)?)
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        Ok(Self {
            orders: process.stdin.take().expect("it is piped"),
            reports: BufReader::new(process.stdout.take().expect("it is piped")),
            process,
            to_radio,
            from_radio,
            to_gnss,
            to_assets,
            from_assets,
            deframer: Deframer::default(),
            order: Directive::default(),
            booted_us: None,
            instructions: 0,
        })
    }

    fn await_pause(&mut self, now_us: i64, seen: &mut Seen) -> io::Result<()> {
        loop {
            let report = self.next_report()?;
            self.from_radio.read_to_end(&mut seen.unsent)?;
            match report {
                Report::Paused(instructions) => {
                    let more = instructions.saturating_sub(self.instructions);
                    self.instructions = instructions;
                    seen.figures.ran(now_us, more);
                    return self.count_pictures(seen);
                }
                Report::Booted => {
                    (self.booted_us, self.instructions) = (Some(now_us), 0);
                    seen.boot();
                }
                Report::Keyed(at_us) => seen
                    .keyed_us
                    .extend(self.booted_us.map(|it| it + at_us as i64)),
                Report::Sealed(number, digest) => seen.seals.push((number, digest)),
                Report::Status(judged) => seen.judge(judged),
                Report::Lit => seen.figures.lamp_flashes += 1,
                figure => seen.figures.note(figure),
            }
        }
    }

    fn count_pictures(&mut self, seen: &mut Seen) -> io::Result<()> {
        let mut bytes = Vec::new();
        self.from_assets.read_to_end(&mut bytes)?;
        for byte in bytes {
            if let Some((_, Some(tell))) = self.deframer.push(byte).and_then(port::open) {
                seen.figures.sight_pictures += u32::from(display::ends_picture(&tell));
            }
        }
        Ok(())
    }

    fn next_report(&mut self) -> io::Result<Report> {
        let mut packet = Packet::default();
        let read = self.reports.read_exact(&mut packet);
        read.map_err(|_| io::Error::other("QEMU has stopped"))?;
        unpack(&packet).ok_or_else(|| io::Error::other("the firmware is not of this release"))
    }
}

impl Emulator for Qemu {
    fn apply(&mut self, input: BoardInput) -> io::Result<()> {
        match input {
            BoardInput::Frame(framed) => {
                self.order.bytes += framed.len() as u16;
                self.to_radio.write_all(&framed)?;
            }
            BoardInput::Sentences(text) => {
                self.order.bytes += text.len() as u16;
                self.to_gnss.write_all(text.as_bytes())?;
            }
            BoardInput::Asks(framed) => {
                self.order.bytes += framed.len() as u16;
                self.to_assets.write_all(&framed)?;
            }
            BoardInput::BusHeading(_) => {}
            BoardInput::Pulse => self.order.has_pulse = true,
            BoardInput::Trigger(is_pulled) => self.order.is_trigger_pulled = is_pulled,
            BoardInput::Mishap(it) => {
                (self.order.mishap, self.order.wants_stack) = (Some(it), true)
            }
        }
        Ok(())
    }

    fn run(&mut self, span_us: Range<i64>, seen: &mut Seen) -> io::Result<()> {
        if self.booted_us.is_none() {
            self.await_pause(span_us.start, seen)?;
        }
        self.order.until_us = span_us
            .end
            .abs_diff(self.booted_us.unwrap_or(span_us.start));
        self.orders.write_all(&pack(&self.order))?;
        self.order = Directive {
            is_trigger_pulled: self.order.is_trigger_pulled,
            ..Directive::default()
        };
        self.await_pause(span_us.end, seen)
    }

    fn finish(&mut self, now_us: i64, seen: &mut Seen) -> io::Result<()> {
        self.order.wants_stack = true;
        self.run(now_us..now_us + 1, seen)
    }
}

impl Drop for Qemu {
    fn drop(&mut self) {
        // It may have ended already.
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

/// The two ends of QEMU's `pipe:NAME`. What the board sends goes to a file, which is never full.
fn line(folder: &Path, name: &str) -> io::Result<(File, File)> {
    let [inward, outward] = ["in", "out"].map(|end| folder.join(format!("{name}.{end}")));
    File::create(&outward)?;
    Ok((super::named_pipe(&inward)?, File::open(outward)?))
}
