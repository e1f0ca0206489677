//! From a file of any format to samples in order of time.

use std::path::Path;

use miette::{bail, ensure, miette};
use spm_base::convert::distance_m;
use spm_base::places::{Reading, arc_m};
use spm_base::text;
use spm_gateways::dis::inbound::capture::is_capture;

use super::log::{FileError, Flaws, Moment, in_order};
use super::table::Table;
use super::{DriveLog, DrivePoint, MeasuredPose, can, dis, gpx, nmea};

/// Far above a day at 10 Hz.
const MAX_FILE_BYTES: u64 = 256 << 20;
/// A drive that goes further from its start would leave the range of the engine's positions.
const MAX_REACH_M: f64 = 400_000.0;

/// A drive in order of time, before it is laid on a map.
pub enum TimedDrive {
    Local(Vec<DrivePoint>),
    Geographic(Vec<(f64, Reading)>),
}

/// A file's format goes by what is in it, not by its name.
pub fn read(path: &Path, flaws: &mut Flaws) -> miette::Result<TimedDrive> {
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
        let readings = dis::read(&name, &bytes, entity, flaws);
        return readings
            .map(TimedDrive::Geographic)
            .map_err(|cause| miette!("{name}: {cause}"));
    }
    if let Some(entity) = entity {
        bail!("{name} is not a pcap or pcapng file, so it has no entity {entity}");
    }
    let track = match read_log(path, &bytes, flaws)? {
        DriveLog::Local(samples) => local(&samples, flaws),
        DriveLog::Geographic(samples) => geographic(samples, flaws),
    };
    track.map_err(|fault| locate(path, &fault))
}

fn locate(path: &Path, fault: &FileError) -> miette::Report {
    miette!("{}, line {}: {}", path.display(), fault.line, fault.cause)
}

fn read_log(path: &Path, bytes: &[u8], flaws: &mut Flaws) -> miette::Result<DriveLog> {
    let name = path.display();
    let text = text::decode(path, bytes).or_else(|error| gpx::decode_declared(bytes).ok_or(error));
    let text = match text {
        Ok(text) => text.replace("\r\n", "\n").replace('\r', "\n"),
        Err(_) if nmea::is_log(bytes) => return read_nmea(path, bytes, flaws),
        Err(_) if dis::is_datagram(bytes) => {
            bail!("{name} is a single datagram of DIS: a drive needs a pcap or pcapng capture")
        }
        Err(error) => return Err(error.wrap_err(format!("{name} is not NMEA, a capture or text"))),
    };
    ensure!(!text.trim().is_empty(), "{name} is empty");
    let log = match Table::find(&text) {
        _ if text.trim_start().starts_with('<') => {
            gpx::read(&text, flaws).map(DriveLog::Geographic)
        }
        Err(_) if nmea::is_log(text.as_bytes()) => return read_nmea(path, text.as_bytes(), flaws),
        Err(_) if can::is_log(&text) => {
            let samples = can::read(&text, flaws);
            return with_fixes(
                path,
                samples,
                "a CAN log with no position of NMEA 2000 or J1939",
                flaws,
            );
        }
        table => table.and_then(|it| it.read(flaws)),
    };
    log.map_err(|fault| locate(path, &fault))
}

fn read_nmea(path: &Path, bytes: &[u8], flaws: &mut Flaws) -> miette::Result<DriveLog> {
    with_fixes(
        path,
        nmea::read(bytes, flaws),
        "NMEA with no fix in RMC or GGA",
        flaws,
    )
}

/// The log, unless it has no samples. It then is `empty`.
fn with_fixes(
    path: &Path,
    samples: Vec<Moment<Reading>>,
    empty: &str,
    flaws: &Flaws,
) -> miette::Result<DriveLog> {
    let cause = flaws
        .summary()
        .map_or(String::new(), |it| format!(": {it}"));
    ensure!(!samples.is_empty(), "{} is {empty}{cause}", path.display());
    Ok(DriveLog::Geographic(samples))
}

fn local(samples: &[Moment<MeasuredPose>], flaws: &mut Flaws) -> Result<TimedDrive, FileError> {
    let samples = in_order(samples, flaws)?;
    let is_far =
        |it: &&Moment<MeasuredPose>| distance_m(samples[0].value.0, it.value.0) > MAX_REACH_M;
    if let Some(&Moment { line, .. }) = samples.iter().find(is_far) {
        let cause = format!(
            "the position is over {} km from the first",
            MAX_REACH_M / 1000.0
        );
        return Err(FileError { line, cause });
    }
    let fixes = samples.iter().map(|it| DrivePoint {
        t_s: it.t_s,
        position: it.value.0,
        heading_deg: it.value.1,
    });
    Ok(TimedDrive::Local(fixes.collect()))
}

fn geographic(
    mut samples: Vec<Moment<Reading>>,
    flaws: &mut Flaws,
) -> Result<TimedDrive, FileError> {
    // Loggers write 0,0 for no fix. It is a place only in a drive that is near it.
    let off_zero_deg = |it: &Moment<Reading>| {
        it.value.place.latitude_deg.abs() + it.value.place.longitude_deg.abs()
    };
    if samples.iter().any(|it| off_zero_deg(it) > 1.0) {
        for lost in samples.extract_if(.., |it| off_zero_deg(it) == 0.0) {
            flaws.count(Flaws::NO_FIX, lost.line);
        }
    }
    let mut samples = in_order(&samples, flaws)?;
    if let Some(first) = samples.first().map(|it| it.value.place) {
        for far in samples.extract_if(.., |it| arc_m(first, it.value.place) > MAX_REACH_M) {
            flaws.count("samples over 400 km from the first, left out", far.line);
        }
    }
    let readings = samples.iter().map(|it| (it.t_s, it.value));
    Ok(TimedDrive::Geographic(readings.collect()))
}
