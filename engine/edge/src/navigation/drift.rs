//! Takes a receiver's drift out of its positions.
//!
//! Positions wander by metres, but the speed and course come from the Doppler shift and do not. So
//! the vehicle is moved by those, and what its positions do besides goes into an offset. The offset
//! fades as it drives, and never while it stands: a halted vehicle stays exactly where it is.

use super::noise::{Discrepancy, Noise};
use super::vector::Vector;
use crate::gnss::Detail;

/// A receiver at rest reports up to this speed.
pub const STILL_M_S: f64 = 0.25;
/// The offset fades over this distance, or this time if that takes longer.
const FADE_M: f64 = 40.0;
const FADE_S: f64 = 8.0;
/// Drift of 1.5 m on each axis never comes to this. More is real motion.
const MOST_OFFSET_M: f64 = 10.0;
/// Over a few seconds, drift moves a position more slowly than this.
const DRIFT_M_S: f64 = 0.9;
const DRIFT_MEMORY_S: f64 = 2.0;
/// With no speed, a noisy vehicle whose positions move more slowly than this has halted.
const HALTING_M_S: f64 = 0.9;
/// With no course, the way that it has gone counts as much as a step of up to this length.
const LAST_WAY_M: f64 = 1.0;

#[derive(Default)]
pub struct Drift {
    /// From the receiver's position to the vehicle's.
    pub offset: Vector,
    noise: Noise,
    /// The mean velocity of the positions, less that which the receiver gives.
    mismatch: Vector,
    doubts_speed: bool,
    /// The way that its positions have lately gone. It is zero at a halt.
    way: Vector,
    /// While its positions alone say that it stands, their mean velocity since it halted.
    wander: Option<Vector>,
}

impl Drift {
    pub fn is_noisy(&self) -> bool {
        self.noise.is_noisy()
    }

    /// Whether the receiver's speed agrees with its positions. Some programs write any number there.
    pub fn trusts_speed(&self) -> bool {
        !self.doubts_speed
    }

    /// Takes the `step` from one fix to the next, and gives how far the vehicle went.
    pub fn follow(&mut self, time_s: f64, step: Vector, ends: [Detail; 2]) -> Vector {
        let measured = self.measure(time_s, step, ends);
        if let Some((travel, discrepancy)) = measured {
            let mismatch = discrepancy.error * (1.0 / time_s);
            self.mismatch.follow(mismatch, time_s, DRIFT_MEMORY_S);
            // That it agrees at a halt proves nothing of a speed that has been wrong.
            let is_proved = travel.length() > 2.0 * DRIFT_M_S * time_s
                && self.mismatch.length() < DRIFT_M_S / 2.0;
            self.doubts_speed =
                !is_proved && (self.doubts_speed || self.mismatch.length() > DRIFT_M_S);
        }
        let measured = measured.filter(|_| self.trusts_speed());
        self.noise.observe(time_s, step, measured.map(|it| it.1));
        let travel = match measured {
            _ if !self.noise.is_noisy() => step,
            Some((travel, _)) => travel,
            None => self.guess(time_s, step),
        };
        let is_moving = travel != Vector::ZERO;
        self.way = (self.way + step).within(if is_moving { LAST_WAY_M } else { 0.0 });
        let fade = (travel.length() / FADE_M).min(time_s / FADE_S).min(1.0);
        self.offset = ((self.offset + travel - step) * (1.0 - fade)).within(MOST_OFFSET_M);
        travel
    }

    /// How far the vehicle went by the receiver's speed, and its course if it gives one.
    fn measure(
        &self,
        time_s: f64,
        step: Vector,
        ends: [Detail; 2],
    ) -> Option<(Vector, Discrepancy)> {
        let given = [ends[0].speed_m_s?, ends[1].speed_m_s?];
        let [before, after] = given.map(|it| if it < STILL_M_S { 0.0 } else { it });
        let velocity = |speed_m_s: f64, end: Detail| match speed_m_s {
            0.0 => Some(Vector::ZERO),
            _ => Some(Vector::polar(end.course_deg?, speed_m_s)),
        };
        let (mean, change_m_s) = match velocity(before, ends[0]).zip(velocity(after, ends[1])) {
            Some((before, after)) => ((before + after) * 0.5, (after - before).length()),
            None => {
                // The step in which it halts may be nothing but noise.
                let way = match (self.noise.is_noisy(), after) {
                    (false, _) => step,
                    (true, 0.0) => self.way,
                    (true, _) => step + self.way,
                };
                (
                    way.with_length((before + after) / 2.0),
                    (after - before).abs(),
                )
            }
        };
        let creep_m_s = (given[0] - before + given[1] - after) / 2.0;
        let discrepancy = Discrepancy {
            error: step - mean * time_s,
            is_halted: before + after == 0.0,
            slack_m: (0.6 * change_m_s + creep_m_s) * time_s,
        };
        Some((mean * time_s, discrepancy))
    }

    /// With no speed there is nothing to smooth by, but a halt still shows in the positions.
    fn guess(&mut self, time_s: f64, step: Vector) -> Vector {
        let is_slow = (self.noise.last_speed_m_s()).is_some_and(|it| it < HALTING_M_S);
        self.wander = match self.wander {
            None => is_slow.then_some(Vector::ZERO),
            Some(mut wander) => {
                wander.follow(step * (1.0 / time_s), time_s, DRIFT_MEMORY_S);
                Some(wander).filter(|it| it.length() < DRIFT_M_S)
            }
        };
        self.wander.map_or(step, |_| Vector::ZERO)
    }
}
