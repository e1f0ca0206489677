//! What every format's reader gives.
//!
//! A file at the limit has some twenty million samples. So they are small, and each later step
//! changes them where they are.

use spm_base::convert::distance_m;
use spm_base::places::Reading;
use spm_geo::Place;

use super::flaws::FileError;

/// No ground vehicle goes faster.
pub const MAX_SPEED_M_S: f64 = 150.0;
const METRES_PER_DEGREE: f64 = 111_195.0;

/// What a file says of one moment.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub line: u32,
    pub t_s: f64,
    /// East and north, in its log's [`Frame`].
    pub position: [f64; 2],
    /// NaN if it was not measured, since an `Option` would take eight bytes more.
    heading_deg: f64,
}

impl Sample {
    pub fn new(line: u32, t_s: f64, position: [f64; 2], heading_deg: Option<f64>) -> Self {
        Self {
            line,
            t_s,
            position,
            heading_deg: heading_deg.unwrap_or(f64::NAN),
        }
    }

    pub fn on_earth(line: u32, t_s: f64, reading: Reading) -> Self {
        let position = [reading.place.longitude_deg, reading.place.latitude_deg];
        Self::new(line, t_s, position, reading.bearing_deg)
    }

    pub fn heading_deg(&self) -> Option<f64> {
        Some(self.heading_deg).filter(|it| !it.is_nan())
    }

    /// The reverse of [`Sample::on_earth`].
    pub fn reading(&self) -> Reading {
        let [longitude_deg, latitude_deg] = self.position;
        Reading {
            place: Place {
                latitude_deg,
                longitude_deg,
            },
            bearing_deg: self.heading_deg(),
        }
    }
}

/// What a log's positions are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Frame {
    /// Metres from nowhere in particular.
    Local,
    /// Degrees of longitude and latitude.
    Geographic,
}

impl Frame {
    /// How far apart two samples are. On the Earth it is close only while they are near each other.
    pub fn distance_m(self, from: &Sample, to: &Sample) -> f64 {
        if self == Self::Local {
            return distance_m(from.position, to.position);
        }
        let [east_deg, north_deg] = [0, 1].map(|axis| to.position[axis] - from.position[axis]);
        let narrowing = libm::cos(from.position[1].to_radians());
        libm::hypot(libm::remainder(east_deg, 360.0) * narrowing, north_deg) * METRES_PER_DEGREE
    }
}

/// A file's samples, in its own order and with its own times.
pub struct DriveLog {
    pub frame: Frame,
    pub samples: Vec<Sample>,
}

impl DriveLog {
    pub fn new(frame: Frame) -> Self {
        let samples = Vec::new();
        Self { frame, samples }
    }

    pub fn push(&mut self, sample: Sample) -> Result<(), FileError> {
        let count = self.samples.len();
        // A `Vec` left to itself doubles, and ends the program if it cannot.
        if count == self.samples.capacity() {
            let grown = self.samples.try_reserve_exact(count / 8 + 64);
            grown.map_err(|_| {
                let cause = "the memory is full: cut the file to the part that you want";
                FileError::new(sample.line, cause)
            })?;
        }
        self.samples.push(sample);
        Ok(())
    }

    /// Whether any sample is further than this from the first.
    pub fn goes_beyond(&self, reach_m: f64) -> bool {
        (self.samples.iter()).any(|it| self.frame.distance_m(&self.samples[0], it) > reach_m)
    }
}
