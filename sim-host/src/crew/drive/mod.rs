//! Recorded drives, which stand in for a live vehicle's sensors.

mod can;
mod dis;
mod file;
mod flaws;
mod gpx;
mod log;
mod mend;
mod navigated;
mod nmea;
mod order;
mod stamp;
mod steps;
mod table;

use std::path::Path;
use std::sync::Arc;

use miette::{bail, miette};
use spm_base::convert::plane_of;
use spm_base::places::off_map;
use spm_edge::navigation::Anchor;
use spm_engine::Image;
use spm_geo::Plane;

use flaws::Flaws;
use log::{DriveLog, Frame, Sample};

/// Where a vehicle went. Times and positions count from those of its first sample.
#[derive(Clone, Debug)]
pub struct Drive {
    /// At least one, in metres and in order of time. Clones share them.
    samples: Arc<Vec<Sample>>,
    /// A longer step between samples is a gap.
    gap_s: f64,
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
        let DriveLog { frame, mut samples } = file::read(path.as_ref(), &mut flaws)?;
        if samples.is_empty() {
            bail!("{name} {}", flaws.after("has no samples"));
        }
        let start = match frame {
            Frame::Local => None,
            Frame::Geographic => lay(&mut samples, map).map_err(|place| {
                miette!(
                    help = "Add --relocate to move it to its vehicle's start, or set the scenario's `origin`.",
                    "{name} begins at {place}"
                )
            })?,
        };
        let first = samples[0];
        for sample in &mut samples {
            sample.t_s -= first.t_s;
            sample.position = [0, 1].map(|axis| sample.position[axis] - first.position[axis]);
        }
        samples.shrink_to_fit();
        steps::check_speed(&samples, &mut flaws).map_err(|cause| miette!("{name}: {cause}"))?;
        let gap_s = steps::find_gaps(&samples, &mut flaws);
        if let Some(summary) = flaws.summary() {
            eprintln!("warning: {name}: {summary}");
        }
        Ok(Self {
            samples: Arc::new(samples),
            gap_s,
            start,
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
        self.samples.last().map_or(0.0, |it| it.t_s)
    }

    /// Metres east and north at `t_s`, and the heading in degrees if it was measured.
    ///
    /// Between samples both are interpolated, the heading the short way round. Before the first
    /// and after the last the vehicle stands still.
    pub fn at(&self, t_s: f64) -> ([f64; 2], Option<f64>) {
        let next = self.samples.partition_point(|it| it.t_s <= t_s).max(1);
        let from = &self.samples[next - 1];
        let standing = (from.position, from.heading_deg());
        let Some(to) = self.samples.get(next) else {
            return standing;
        };
        let leaves_s = steps::departure_s(from, to, self.gap_s);
        if t_s <= leaves_s {
            return standing;
        }
        let share = (t_s - leaves_s) / (to.t_s - leaves_s);
        let along =
            |axis: usize| from.position[axis] + (to.position[axis] - from.position[axis]) * share;
        let turned = |(from, to): (f64, f64)| {
            (from + libm::remainder(to - from, 360.0) * share).rem_euclid(360.0)
        };
        (
            [0, 1].map(along),
            from.heading_deg().zip(to.heading_deg()).map(turned),
        )
    }
}

/// Turns places into metres, and gives the first one's point on the map, or how far off it that is.
fn lay(samples: &mut [Sample], map: Option<&Image<'_>>) -> Result<Option<[f64; 2]>, String> {
    let first = samples[0].reading().place;
    let anchor = Anchor {
        plane: map.map_or_else(|| Plane::new(first), plane_of),
        point: [0.0; 2],
    };
    if let Some(place) = map.and_then(|image| off_map(&anchor, image, first)) {
        return Err(place);
    }
    for sample in samples {
        let (position, heading_deg) = sample.reading().laid(&anchor);
        *sample = Sample::new(sample.line, sample.t_s, position, heading_deg);
    }
    Ok(map.map(|_| anchor.point_of(first)))
}
