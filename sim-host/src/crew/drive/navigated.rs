//! A receiver's logged fixes, through the navigation that a vehicle uses.

use spm_base::places::Reading;
use spm_edge::gnss::Fix;
use spm_edge::navigation::{Anchor, Doubt, Filter};
use spm_geo::Plane;

use super::flaws::{FileError, Flaws};
use super::log::{DriveLog, Frame, Sample};

/// Fixes are large, so no more than this wait for navigation.
const MAX_WAITING: usize = 100_000;

/// A fix, and the true heading that goes with it.
pub struct Logged {
    pub line: u32,
    pub t_s: f64,
    pub fix: Fix,
    pub bearing_deg: Option<f64>,
}

/// Makes a log of where the vehicle was at each fix that is to be believed.
pub struct Navigated {
    waiting: Vec<Logged>,
    anchor: Option<Anchor>,
    filter: Filter,
    log: DriveLog,
}

impl Default for Navigated {
    fn default() -> Self {
        Self {
            waiting: Vec::new(),
            anchor: None,
            filter: Filter::default(),
            log: DriveLog::new(Frame::Geographic),
        }
    }
}

impl Navigated {
    pub fn push(&mut self, logged: Logged, flaws: &mut Flaws) -> Result<(), FileError> {
        self.waiting.push(logged);
        if self.waiting.len() == MAX_WAITING {
            self.navigate(flaws)?;
        }
        Ok(())
    }

    pub fn finish(mut self, flaws: &mut Flaws) -> Result<DriveLog, FileError> {
        self.navigate(flaws)?;
        Ok(self.log)
    }

    fn navigate(&mut self, flaws: &mut Flaws) -> Result<(), FileError> {
        // The first fix is the likeliest to be far out.
        let Some(middle) = self.waiting.get(self.waiting.len() / 2) else {
            return Ok(());
        };
        let anchor = self.anchor.get_or_insert(Anchor {
            plane: Plane::new(middle.fix.place),
            point: [0.0; 2],
        });
        for logged in self.waiting.drain(..) {
            let (line, fix) = (logged.line, logged.fix);
            let measurement = anchor.lay(&fix);
            match self.filter.take(measurement) {
                Err(Doubt::Poor) => flaws.count("fixes with a high HDOP, left out", line),
                Err(Doubt::Wild) => {
                    flaws.count_lost("fixes that no vehicle could have reached, left out", line)
                }
                Ok(estimate) => {
                    let held = estimate
                        .heading_deg
                        .map(|it| it - anchor.north_deg_at(fix.place));
                    let bearing_deg = logged.bearing_deg.or(held);
                    let moved = Some(estimate.position).filter(|&it| it != measurement.position);
                    let place = moved
                        .and_then(|it| anchor.plane.to_place(it))
                        .unwrap_or(fix.place);
                    let reading = Reading { place, bearing_deg };
                    self.log.push(Sample::on_earth(line, logged.t_s, reading))?;
                }
            }
        }
        Ok(())
    }
}
