//! Recorded drives, which stand in for a live vehicle's sensors.

mod can;
mod dis;
mod file;
mod gpx;
mod log;
mod navigated;
mod nmea;
mod stamp;
mod table;

use std::path::Path;

use miette::miette;
use spm_base::convert::plane_of;
use spm_base::places::{Reading, off_map};
use spm_edge::navigation::Anchor;
use spm_engine::Image;
use spm_geo::Plane;

use file::TimedDrive;
use log::{Flaws, Moment};

/// A position, and a heading in degrees if it was measured.
type MeasuredPose = ([f64; 2], Option<f64>);

/// One sample of a drive.
#[derive(Clone, Copy, Debug)]
struct DrivePoint {
    t_s: f64,
    position: [f64; 2],
    heading_deg: Option<f64>,
}

/// What a file holds. A reader of another format gives one of these.
enum DriveLog {
    /// Metres from nowhere in particular.
    Local(Vec<Moment<MeasuredPose>>),
    /// Places on the Earth.
    Geographic(Vec<Moment<Reading>>),
}

/// Where a vehicle went. Times and positions count from those of its first sample.
#[derive(Clone, Debug)]
pub struct Drive {
    /// At least one, in order of time.
    fixes: Vec<DrivePoint>,
    start: Option<[f64; 2]>,
    origin: [f64; 2],
}

impl Drive {
    /// Reads CSV, GPX, NMEA 0183, a `candump` log, or a DIS capture with perhaps `#SITE:APP:ID` after its name.
    /// What had to be left out or mended is printed as one warning.
    ///
    /// With a `map`, a geographic drive lies where it was recorded, and must begin on that map.
    /// With none it is relocated, and so begins at its vehicle's start as a local one does.
    pub fn read(path: impl AsRef<Path>, map: Option<&Image<'_>>) -> miette::Result<Self> {
        let name = path.as_ref().display();
        let mut flaws = Flaws::default();
        let drive = match file::read(path.as_ref(), &mut flaws)? {
            TimedDrive::Local(fixes) => Self::from_fixes(fixes),
            TimedDrive::Geographic(readings) => Self::lay(&readings, map).map_err(|place| {
                miette!(
                    help = "Add --relocate to move it to its vehicle's start, or set the scenario's `origin`.",
                    "{name} begins at {place}"
                )
            })?,
        };
        let mut drive = drive.ok_or_else(|| {
            let cause = flaws.summary().map(|it| format!(": {it}"));
            miette!("{name} has no samples{}", cause.unwrap_or_default())
        })?;
        log::check_speed(&drive.fixes, &mut flaws).map_err(|cause| miette!("{name}: {cause}"))?;
        drive.fixes = log::bridge_gaps(&drive.fixes, &mut flaws);
        if let Some(summary) = flaws.summary() {
            eprintln!("warning: {name}: {summary}");
        }
        Ok(drive)
    }

    fn lay(readings: &[(f64, Reading)], map: Option<&Image<'_>>) -> Result<Option<Self>, String> {
        let Some(&(_, first)) = readings.first() else {
            return Ok(None);
        };
        let anchor = Anchor {
            plane: map.map_or_else(|| Plane::new(first.place), plane_of),
            point: [0.0; 2],
        };
        if let Some(place) = map.and_then(|image| off_map(&anchor, image, first.place)) {
            return Err(place);
        }
        let fixes = readings.iter().map(|&(t_s, reading)| {
            let (position, heading_deg) = reading.laid(&anchor);
            DrivePoint {
                t_s,
                position,
                heading_deg,
            }
        });
        let start = map.map(|_| anchor.point_of(first.place));
        Ok(Self::from_fixes(fixes.collect()).map(|drive| Self { start, ..drive }))
    }

    fn from_fixes(mut fixes: Vec<DrivePoint>) -> Option<Self> {
        let first = *fixes.first()?;
        for fix in &mut fixes {
            fix.t_s -= first.t_s;
            fix.position = [0, 1].map(|axis| fix.position[axis] - first.position[axis]);
        }
        Some(Self {
            fixes,
            start: None,
            origin: first.position,
        })
    }

    /// Its first position, in the metres of a file that has metres.
    pub fn origin(&self) -> [f64; 2] {
        self.origin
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
