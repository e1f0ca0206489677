//! From a file of any format to samples in order of time.

use std::path::Path;

use miette::{MietteDiagnostic, bail, ensure, miette};
use spm_base::text;
use spm_gateways::dis::inbound::capture::is_capture;

use super::flaws::{FileError, Flaws};
use super::log::DriveLog;
use super::table::Table;
use super::{can, dis, gpx, mend, nmea};

/// Far above a day at 10 Hz.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// A file's format goes by what is in it, not by its name.
pub fn read(path: &Path, flaws: &mut Flaws) -> miette::Result<DriveLog> {
    // A file whose own name has a `#` in it is still a file.
    let parts = path.to_str().and_then(|text| text.rsplit_once('#'));
    let parts = parts.filter(|(file, _)| !path.exists() && Path::new(file).exists());
    let entity = parts.map(|(_, entity)| entity.parse()).transpose();
    let entity = entity.map_err(|cause| miette!("{}: after `#`, {cause}", path.display()))?;
    let path = parts.map_or(path, |(file, _)| Path::new(file));
    let (name, bytes) = (
        path.display().to_string(),
        text::read_bytes(path, MAX_FILE_BYTES)?,
    );
    if is_capture(&bytes) {
        return dis::read(&name, &bytes, entity, flaws).map_err(|cause| miette!("{name}: {cause}"));
    }
    if let Some(entity) = entity {
        bail!("{name} is not a pcap or pcapng file, so it has no entity {entity}");
    }
    let mut log = read_text(path, bytes, flaws)?;
    mend::mend(&mut log, flaws).map_err(|fault| locate(path, &fault))?;
    mend::check_motion(&log, flaws).map_err(|cause| miette!("{name}: {cause}"))?;
    Ok(log)
}

fn read_text(path: &Path, bytes: Vec<u8>, flaws: &mut Flaws) -> miette::Result<DriveLog> {
    let name = path.display();
    let is_datagram = dis::is_datagram(&bytes);
    let mut text = text::decode(&bytes);
    drop(bytes);
    for line_end in ["\r\n", "\r"] {
        if text.contains(line_end) {
            text = text.replace(line_end, "\n");
        }
    }
    // A logger may set a file's room aside before it writes, and leave the rest as it was.
    let text = text.trim_end_matches(['\0', '\x1a']);
    ensure!(!text.trim().is_empty(), "{name} is empty");
    let located = |fault| locate(path, &fault);
    // Some receivers begin their replies with `<`.
    if text.trim_start().starts_with('<') && (text.contains("trkpt") || !nmea::is_log(text)) {
        return gpx::read(text, flaws).map_err(located);
    }
    let (log, if_empty) = match Table::find(text) {
        Ok(table) => return table.read(flaws).map_err(located),
        Err(_) if nmea::is_log(text) => (nmea::read(text, flaws), nmea::why_empty(flaws)),
        Err(_) if can::is_log(text) => (can::read(text, flaws), can::WHY_EMPTY),
        Err(_) if is_datagram => {
            bail!("{name} is a single datagram of DIS: a drive needs a pcap or pcapng capture")
        }
        Err(_) if text.contains(|it: char| it.is_control() && !it.is_whitespace()) => bail!(
            help = "If it is packed, unpack it. If it is text, save it as UTF-8.",
            "{name} is not NMEA, a capture or text"
        ),
        Err(fault) => return Err(located(fault)),
    };
    let log = log.map_err(located)?;
    ensure!(!log.samples.is_empty(), "{name} {}", flaws.after(if_empty));
    Ok(log)
}

fn locate(path: &Path, fault: &FileError) -> miette::Report {
    // The cause quotes the file, whose control codes must not reach a terminal.
    let cause = fault.cause.replace(char::is_control, "\u{fffd}");
    let message = format!("{}, line {}: {cause}", path.display(), fault.line);
    let report = MietteDiagnostic {
        help: text::is_garbled(&cause).then(|| text::GARBLED.into()),
        ..MietteDiagnostic::new(message)
    };
    report.into()
}
