//! Which way a hull points, from nothing but the way that it has gone.

use super::vector::Vector;

/// The hull trails its travel by about this distance, so noise at a crawl hardly turns it...
const TRAIL_M: f64 = 1.0;
/// ...or by this, if the travel's direction comes from positions and not from a course.
const ROUGH_TRAIL_M: f64 = 6.0;
/// A vehicle that seems to reverse at over this speed, for this far, is going forwards.
const MOST_REVERSE_M_S: f64 = 3.0;
const MOST_FAST_REVERSE_M: f64 = 5.0;
/// Under this speed, noisy positions no longer show which way a hull points.
const CRAWL_M_S: f64 = 2.5;
const SPEED_MEMORY_S: f64 = 0.5;

#[derive(Default)]
pub struct Hull {
    /// Towards its front. It is shorter than the trail until the vehicle has gone that far.
    front: Vector,
    velocity: Vector,
    fast_reverse_m: f64,
}

impl Hull {
    pub fn follow(&mut self, time_s: f64, travel: Vector, has_course: bool) {
        self.velocity
            .follow(travel * (1.0 / time_s), time_s, SPEED_MEMORY_S);
        let is_astern = travel.dot(self.front) < 0.0;
        self.fast_reverse_m = match is_astern && travel.length() > MOST_REVERSE_M_S * time_s {
            true => self.fast_reverse_m + travel.length(),
            false => 0.0,
        };
        let front = match is_astern {
            _ if self.fast_reverse_m > MOST_FAST_REVERSE_M => travel,
            true => self.front - travel,
            false => self.front + travel,
        };
        if travel != Vector::ZERO {
            self.front = front.within(if has_course { TRAIL_M } else { ROUGH_TRAIL_M });
        }
    }

    /// Its heading in degrees, once it has gone far enough to tell.
    pub fn heading_deg(&self) -> Option<f64> {
        (self.front.length() > TRAIL_M / 2.0).then(|| self.front.bearing_deg())
    }

    /// Whether it crawls or stands.
    pub fn is_slow(&self) -> bool {
        self.velocity.length() < CRAWL_M_S
    }
}
