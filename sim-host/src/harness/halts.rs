//! Measures how far out a clone's hull is while its vehicle stands still.

use std::collections::VecDeque;

use spm_base::convert::distance_m;

use crate::crew::{Truth, turn_deg};

/// A vehicle stands while it stays within this distance and this turn.
const STILL_M: f64 = 0.3;
const STILL_DEG: f64 = 3.0;
/// So much of each end of a halt is not judged, since one fix a second cannot place it more finely.
const EDGE_TICKS: usize = 15;
/// Until it has driven this far, one antenna says nothing of its heading.
const FIRST_DRIVE_M: f64 = 10.0;

/// Follows one vehicle, at every tick.
#[derive(Clone, Default)]
pub struct HaltWatch {
    /// How it lay when it came to where it is.
    arrival: Option<Truth>,
    driven_m: f64,
    /// Its clone's headings since then that are yet to be judged.
    recent_deg: VecDeque<f64>,
    /// The first that was, and how many have been taken from them.
    first_deg: f64,
    count: usize,
}

impl HaltWatch {
    /// In a halt, how far the clone's heading is from the vehicle's. If that was not measured, it
    /// is how far the clone has turned.
    pub fn error_deg(&mut self, truth: Truth, clone_deg: f64) -> Option<f64> {
        let arrival = *self.arrival.get_or_insert(truth);
        let moved_m = distance_m(arrival.position, truth.position);
        let headings = arrival.heading_deg.zip(truth.heading_deg);
        if moved_m > STILL_M || headings.is_some_and(|(a, b)| turn_deg(a, b).abs() > STILL_DEG) {
            (self.arrival, self.count) = (Some(truth), 0);
            self.driven_m += moved_m;
            self.recent_deg.clear();
        }
        self.recent_deg.push_back(clone_deg);
        let is_full = self.recent_deg.len() > EDGE_TICKS;
        let clone_deg = self.recent_deg.pop_front_if(|_| is_full)?;
        self.count += 1;
        if self.count <= EDGE_TICKS {
            self.first_deg = clone_deg;
            return None;
        }
        let right_deg = truth.heading_deg.filter(|_| self.driven_m > FIRST_DRIVE_M);
        Some(turn_deg(right_deg.unwrap_or(self.first_deg), clone_deg).abs())
    }
}
