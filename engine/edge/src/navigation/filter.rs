//! Decides which fixes to believe, and where they put the vehicle.

use super::drift::{Drift, STILL_M_S};
use super::hull::Hull;
use super::vector::Vector;
use crate::SECOND_US;
use crate::gnss::Detail;

/// Fixes that are doubted for longer than this are believed after all, since there are no others.
pub const DOUBT_US: u64 = 10 * SECOND_US;
/// A fix is poor if its HDOP is over this, and over twice that of the last that was believed.
const POOR_HDOP: f64 = 6.0;
/// How far a sound fix can be from where it is expected, by noise alone.
const NOISE_M: f64 = 6.0;
/// No ground vehicle does more.
const MOST_SPEED_M_S: f64 = 70.0;
const MOST_ACCELERATION_M_S2: f64 = 6.0;
/// Across a longer step, the speeds at its ends say little of the way between.
const LONGEST_STEP_S: f64 = 2.5;

/// A fix on a plane.
#[derive(Clone, Copy, Debug)]
pub struct Measurement {
    /// When it was taken, by the receiver's clock.
    pub time_us: u64,
    /// East and north in metres.
    pub position: [f64; 2],
    /// Its course is from the plane's north.
    pub detail: Detail,
}

/// Where a fix puts the vehicle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// East and north in metres.
    pub position: [f64; 2],
    /// Which way its hull points, while it is too slow for a noisy receiver's positions to show that.
    pub heading_deg: Option<f64>,
}

/// Why a fix is not believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// The receiver says that it is far worse than the last.
    Poor,
    /// The vehicle cannot have got there.
    Wild,
}

/// Follows one receiver. A track with no noise passes through it unchanged.
#[derive(Default)]
pub struct Filter {
    /// The last fix that was believed.
    last: Option<Measurement>,
    /// The last HDOP that such a fix had.
    hdop: Option<f64>,
    /// The mean velocity in the step to it.
    velocity: Option<Vector>,
    /// Whether that agreed with the one before. If not, a wild fix may have made it.
    is_steady: bool,
    /// Whether one ever did, so that the receiver's speed has been put to a test.
    has_been_steady: bool,
    /// When the first of the fixes since then was taken.
    doubted_us: Option<u64>,
    drift: Drift,
    hull: Hull,
}

impl Filter {
    /// Where the vehicle is, by this fix and those before it.
    pub fn take(&mut self, fix: Measurement) -> Result<Estimate, Doubt> {
        match self.last.filter(|last| last.time_us < fix.time_us) {
            None => *self = Self::default(),
            Some(last) => {
                let time_s = (fix.time_us - last.time_us) as f64 / SECOND_US as f64;
                let step = Vector(fix.position) - Vector(last.position);
                match self.doubt(time_s, step, [last.detail, fix.detail]) {
                    None => self.follow(time_s, step, [last.detail, fix.detail]),
                    Some(doubt) => {
                        let since_us = *self.doubted_us.get_or_insert(fix.time_us);
                        if fix.time_us.abs_diff(since_us) < DOUBT_US {
                            return Err(doubt);
                        }
                        *self = Self::default();
                    }
                }
            }
        }
        (self.last, self.doubted_us) = (Some(fix), None);
        self.hdop = fix.detail.hdop.or(self.hdop);
        Ok(Estimate {
            position: (Vector(fix.position) + self.drift.offset).0,
            heading_deg: (self.hull.heading_deg())
                .filter(|_| self.hull.is_slow() && self.drift.is_noisy()),
        })
    }

    /// East and north in metres a second, at the last fix that was believed. Zero if it is not known.
    pub fn velocity(&self) -> [f64; 2] {
        self.velocity
            .filter(|_| self.is_steady)
            .unwrap_or_default()
            .0
    }

    /// The way that the vehicle was going then, or at a halt that it would go, in degrees.
    pub fn way_deg(&self) -> Option<f64> {
        let velocity = Vector(self.velocity());
        if velocity.length() < 1.0 {
            return self.hull.heading_deg();
        }
        let course_deg = self
            .last?
            .detail
            .course_deg
            .filter(|_| self.drift.trusts_speed());
        Some(course_deg.unwrap_or(velocity.bearing_deg()))
    }

    fn doubt(&self, time_s: f64, step: Vector, ends: [Detail; 2]) -> Option<Doubt> {
        let hdops = ends[1].hdop.zip(self.hdop);
        if hdops.is_some_and(|(now, before)| now > POOR_HDOP.max(2.0 * before)) {
            return Some(Doubt::Poor);
        }
        let speeds = ends[0].speed_m_s.zip(ends[1].speed_m_s);
        let trusted = speeds.filter(|_| self.has_been_steady && self.drift.trusts_speed());
        // Between the fixes it may have gone a little faster than at either.
        let fastest_m_s = trusted.map_or(MOST_SPEED_M_S, |(before, now)| before.max(now) + time_s);
        let is_wild = step.length() > NOISE_M + fastest_m_s * time_s
            || (self.is_steady && !self.is_expected(time_s, step, ends));
        is_wild.then_some(Doubt::Wild)
    }

    /// Whether a vehicle at the last velocity could make this step.
    fn is_expected(&self, time_s: f64, step: Vector, ends: [Detail; 2]) -> bool {
        let speeds = ends[0].speed_m_s.zip(ends[1].speed_m_s);
        let surge_m_s = speeds.map_or(0.0, |(before, now)| (now - before).abs());
        let reach_m = NOISE_M + (surge_m_s + MOST_ACCELERATION_M_S2 * time_s / 2.0) * time_s;
        (self.velocity).is_some_and(|velocity| (step - velocity * time_s).length() <= reach_m)
    }

    fn follow(&mut self, time_s: f64, step: Vector, ends: [Detail; 2]) {
        let is_still = |it: &Detail| it.speed_m_s.is_some_and(|it| it < STILL_M_S);
        let has_stood = ends.iter().all(is_still) && step.length() < NOISE_M;
        if time_s > LONGEST_STEP_S && !has_stood {
            (self.velocity, self.is_steady) = (None, false);
            return self.hull.follow(time_s, step, false);
        }
        self.is_steady = self.is_expected(time_s, step, ends);
        self.has_been_steady |= self.is_steady;
        let travel = self.drift.follow(time_s, step, ends);
        self.velocity = Some(travel * (1.0 / time_s));
        if self.is_steady {
            let has_course = ends.iter().any(|it| it.course_deg.is_some());
            self.hull
                .follow(time_s, travel, has_course && self.drift.trusts_speed());
        }
    }
}
