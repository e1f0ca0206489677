//! A QEMU process with a board in it, which runs only when it is told to.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use spm_firmware::bench::{Directive, Packet, Report, pack, unpack};

/// Where the board's memory map has the provisioned region.
const REGION_ADDRESS: &str = "0x100000";

pub struct Emulator {
    process: Child,
    orders: ChildStdin,
    reports: BufReader<ChildStdout>,
    /// The far ends of the board's UARTs.
    pub to_radio: File,
    pub from_radio: File,
    pub to_gnss: File,
}

impl Emulator {
    /// Starts a board whose flash holds `region`. Its files go in `folder`, which must be new.
    pub fn start(firmware: &Path, region: &[u8], folder: &Path) -> io::Result<Self> {
        fs::create_dir(folder)?;
        fs::write(folder.join("region"), region)?;
        let (to_radio, from_radio) = line(folder, "radio")?;
        let (to_gnss, _) = line(folder, "gnss")?;
        let mut process = Command::new("qemu-system-arm")
            .args(["-M", "mps2-an386", "-display", "none", "-monitor", "none"])
            // An instruction takes 16 ns, and the time until an idle board's next timer is skipped.
            .args(["-icount", "shift=4,sleep=off", "-semihosting"])
            .args(["-serial", "pipe:radio", "-serial", "pipe:gnss"])
            .args(["-serial", "file:assets", "-serial", "file:log"])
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
        })
    }

    pub fn give(&mut self, order: &Directive) -> io::Result<()> {
        self.orders.write_all(&pack(order))
    }

    pub fn next_report(&mut self) -> io::Result<Report> {
        let mut packet = Packet::default();
        let read = self.reports.read_exact(&mut packet);
        read.map_err(|_| io::Error::other("QEMU has stopped"))?;
        unpack(&packet).ok_or_else(|| io::Error::other("the firmware is not of this release"))
    }
}

impl Drop for Emulator {
    fn drop(&mut self) {
        // It may have ended already.
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

/// The two ends of QEMU's `pipe:NAME`. What the board sends goes to a file, which is never full.
fn line(folder: &Path, name: &str) -> io::Result<(File, File)> {
    let [inward, outward] = ["in", "out"].map(|end| folder.join(format!("{name}.{end}")));
    if !Command::new("mkfifo").arg(&inward).status()?.success() {
        return Err(io::Error::other("cannot make a named pipe"));
    }
    File::create(&outward)?;
    let inward = File::options().read(true).write(true).open(inward)?;
    Ok((inward, File::open(outward)?))
}
