//! Recorded drives, which stand in for a live vehicle's sensors.

mod dis;
mod earth;
mod table;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use earth::{Anchor, Reading};

use miette::{IntoDiagnostic, WrapErr, bail, ensure, miette};
use spm_engine::Image;
use spm_geo::Plane;

use crate::convert::plane_of;
use crate::dis::inbound::capture::is_capture;

/// Far above a day at 10 Hz. It keeps a device that never ends from filling the memory.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// One sample of a drive.
#[derive(Clone, Copy, Debug)]
struct Fix {
    t_s: f64,
    position: [f64; 2],
    heading_deg: Option<f64>,
}

/// What a file holds. A reader of another format gives one of these, in order of time.
enum Log {
    /// Metres from nowhere in particular.
    Local(Vec<Fix>),
    /// Places on the Earth, and their times in seconds.
    Geographic(Vec<(f64, Reading)>),
}

/// Where a vehicle went. Times and positions count from those of its first sample.
#[derive(Clone, Debug)]
pub struct Drive {
    /// At least one, in order of time.
    fixes: Vec<Fix>,
    start: Option<[f64; 2]>,
}

impl Drive {
    /// Reads a CSV file, or a DIS capture with perhaps `#SITE:APP:ID` after its name.
    ///
    /// With a `map`, a geographic drive lies where it was recorded, and must begin on that map.
    /// With none it is relocated, and so begins at its vehicle's start as a local one does.
    pub fn read(path: impl AsRef<Path>, map: Option<&Image<'_>>) -> miette::Result<Self> {
        let name = path.as_ref().display();
        let drive = match read_log(path.as_ref())? {
            Log::Local(fixes) => Self::from_fixes(fixes),
            Log::Geographic(readings) => Self::lay(&readings, map).map_err(|place| {
                miette!(
                    help = "Add --relocate to move it to its vehicle's start, or set the scenario's `origin`.",
                    "{name} begins at {place}"
                )
            })?,
        };
        drive.ok_or_else(|| miette!("{name} has no samples below its header"))
    }

    fn lay(readings: &[(f64, Reading)], map: Option<&Image<'_>>) -> Result<Option<Self>, String> {
        let Some(&(_, first)) = readings.first() else {
            return Ok(None);
        };
        let anchor = Anchor {
            plane: map.map_or_else(|| Plane::new(first.place), plane_of),
            point: [0.0; 2],
        };
        if let Some(place) = map.and_then(|image| anchor.off_map(image, first.place)) {
            return Err(place);
        }
        let fixes = readings.iter().map(|&(t_s, reading)| {
            let (position, heading_deg) = anchor.lay(reading);
            Fix {
                t_s,
                position,
                heading_deg,
            }
        });
        let start = map.map(|_| anchor.lay(first).0);
        Ok(Self::from_fixes(fixes.collect()).map(|drive| Self { start, ..drive }))
    }

    fn from_fixes(mut fixes: Vec<Fix>) -> Option<Self> {
        let first = *fixes.first()?;
        for fix in &mut fixes {
            fix.t_s -= first.t_s;
            fix.position = [0, 1].map(|axis| fix.position[axis] - first.position[axis]);
        }
        Some(Self { fixes, start: None })
    }

    /// The point of the map at which it begins, unless that is its vehicle's start.
    pub fn start(&self) -> Option<[f64; 2]> {
        self.start
    }

    /// The time of the last sample.
    pub fn duration_s(&self) -> f64 {
        self.fixes.last().map_or(0.0, |fix| fix.t_s)
    }

    /// Metres east and north at `t_s`, and the heading in degrees if it was measured.
    ///
    /// Between samples both are interpolated, the heading the short way round. Before the first
    /// and after the last the vehicle stands still.
    pub fn at(&self, t_s: f64) -> ([f64; 2], Option<f64>) {
        let next = self.fixes.partition_point(|fix| fix.t_s <= t_s).max(1);
        let from = &self.fixes[next - 1];
        let Some(to) = self.fixes.get(next).filter(|_| t_s > from.t_s) else {
            return (from.position, from.heading_deg);
        };
        let share = (t_s - from.t_s) / (to.t_s - from.t_s);
        let along =
            |axis: usize| from.position[axis] + (to.position[axis] - from.position[axis]) * share;
        let turned = |(from, to): (f64, f64)| {
            (from + libm::remainder(to - from, 360.0) * share).rem_euclid(360.0)
        };
        (
            [0, 1].map(along),
            from.heading_deg.zip(to.heading_deg).map(turned),
        )
    }
}

/// A file's format goes by what is in it, not by its name.
fn read_log(path: &Path) -> miette::Result<Log> {
    // A file whose own name has a `#` in it is still a file.
    let parts = path.to_str().and_then(|text| text.rsplit_once('#'));
    let parts = parts.filter(|(file, _)| !path.exists() && Path::new(file).exists());
    let entity = parts.map(|(_, entity)| entity.parse()).transpose();
    let entity = entity.map_err(|cause| miette!("{}: after `#`, {cause}", path.display()))?;
    let path = parts.map_or(path, |(file, _)| Path::new(file));
    let (name, mut bytes) = (path.display().to_string(), Vec::new());
    let read =
        File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
    let length = read
        .into_diagnostic()
        .wrap_err_with(|| format!("cannot read {name}"))?;
    ensure!(
        length as u64 <= MAX_FILE_BYTES,
        "{name}: a drive may have at most {} MiB",
        MAX_FILE_BYTES >> 20
    );
    if is_capture(&bytes) {
        let readings = dis::read(&name, &bytes, entity);
        return readings
            .map(Log::Geographic)
            .map_err(|cause| miette!("{name}: {cause}"));
    }
    if let Some(entity) = entity {
        bail!("{name} is not a pcap or pcapng file, so it has no entity {entity}");
    }
    let fixes = table::read(&bytes[..]).map(Log::Local);
    fixes.map_err(|fault| miette!("{name}, line {}: {}", fault.line, fault.cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drive(text: &str) -> Drive {
        Drive::from_fixes(table::read(text.as_bytes()).unwrap()).unwrap()
    }

    #[test]
    fn drive_is_interpolated_from_its_first_sample_and_then_stands() {
        let drive = drive("t_s,east_m,north_m,heading_deg\n100,5,5,350\n102,15,1,30\n");
        assert_eq!(drive.at(-1.0), ([0.0, 0.0], Some(350.0)));
        assert_eq!(drive.at(1.0), ([5.0, -2.0], Some(10.0)));
        assert_eq!(drive.at(9.0), ([10.0, -4.0], Some(30.0)));
    }

    #[test]
    fn columns_go_by_name_and_heading_is_optional() {
        for text in [
            "\u{feff}North_m, t_s ,east_m\r\n0,0,0\r\n\r\n2,1,4\r\n",
            "t_s,east_m,north_m,heading_deg\n0,0,0,\n0,0,0,\n,,,\n1,4,2,\n",
        ] {
            assert_eq!(drive(text).at(0.5), ([2.0, 1.0], None));
        }
    }

    #[test]
    fn bad_row_is_refused_with_its_line_and_cause() {
        for (row, cause) in [
            ("6,NaN,0", "east_m is `NaN`"),
            ("6,0,", "north_m is empty"),
            ("4,0,0", "goes back"),
            ("6,0", "2 fields"),
            ("6,1e9,0", "km from"),
        ] {
            let text = format!("t_s,east_m,north_m\n5,0,0\n{row}\n");
            let fault = table::read(text.as_bytes()).unwrap_err();
            assert!(fault.line == 3 && fault.cause.contains(cause), "{fault:?}");
        }
        let fault = table::read(&b"t_s,x,y\n"[..]).unwrap_err();
        assert!(fault.cause.contains("no column `east_m`"));
    }
}
