//! Dead reckoning from the last fix, by wheel speed and yaw rate.

use spm_engine::Instant;

use super::vector::Vector;
use crate::SECOND_US;

/// Across a longer gap in the odometry, the way is lost.
const LONGEST_GAP_US: u64 = 3 * SECOND_US / 2;

/// How a vehicle is moving, by its own sensors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odometry {
    /// Its wheels' speed, which does not say whether it reverses.
    pub speed_m_s: f64,
    /// Clockwise.
    pub yaw_deg_s: f64,
}

#[derive(Clone, Copy)]
pub struct Reckoning {
    /// The time that it has been carried on to.
    pub at: Instant,
    pub position: Vector,
    /// The way that the vehicle went at the fix, and how far it has turned since.
    way_deg: f64,
    pub turned_deg: f64,
}

impl Reckoning {
    pub fn new(at: Instant, position: Vector, way_deg: f64) -> Self {
        Self {
            at,
            position,
            way_deg,
            turned_deg: 0.0,
        }
    }

    pub fn is_fresh(&self, now: Instant) -> bool {
        now.since(self.at) <= LONGEST_GAP_US
    }

    pub fn carry_on(&mut self, now: Instant, odometry: Odometry) {
        if self.is_fresh(now) && now > self.at {
            let time_s = now.since(self.at) as f64 / SECOND_US as f64;
            let turn_deg = odometry.yaw_deg_s * time_s;
            let way_deg = self.way_deg + self.turned_deg + turn_deg / 2.0;
            self.position = self.position + Vector::polar(way_deg, odometry.speed_m_s * time_s);
            (self.at, self.turned_deg) = (now, self.turned_deg + turn_deg);
        }
    }
}
