//! Tells a receiver that drifts from one that does not, so that a clean track is left alone.
//!
//! It judges a second at a time, whatever the receiver's rate.

use super::vector::Vector;

/// In a second, a clean track parts from what its speed says by less than this...
const MOVING_SLACK_M: f64 = 0.12;
/// ...or at a halt this, which is the rounding of its positions.
const HALTED_SLACK_M: f64 = 0.03;
/// A vehicle's acceleration seldom changes by more than this in a second.
const JERK_M_S3: f64 = 0.8;
/// A score from here up is that of a noisy receiver, which it then is until the score is zero again.
const NOISY_SCORE: u8 = 8;
const MOST_SCORE: u8 = 60;

/// How one step between fixes compares with the receiver's own speed.
#[derive(Clone, Copy)]
pub struct Discrepancy {
    pub error: Vector,
    /// How much of that a change of speed between the fixes could explain.
    pub slack_m: f64,
    /// Whether the speed says that the vehicle stood.
    pub is_halted: bool,
}

impl Discrepancy {
    fn is_out(self) -> bool {
        let slack_m = if self.is_halted {
            HALTED_SLACK_M
        } else {
            MOVING_SLACK_M
        };
        self.error.length() > slack_m + self.slack_m
    }
}

/// The steps of about a second.
#[derive(Clone, Copy, Default)]
struct Second {
    time_s: f64,
    step: Vector,
    discrepancy: Option<Discrepancy>,
}

#[derive(Default)]
pub struct Noise {
    present: Second,
    /// The mean velocities of the last two seconds, the later first.
    past: [Option<Vector>; 2],
    score: u8,
    is_noisy: bool,
}

impl Noise {
    pub fn is_noisy(&self) -> bool {
        self.is_noisy
    }

    /// The speed by the positions alone, in the last whole second.
    pub fn last_speed_m_s(&self) -> Option<f64> {
        self.past[0].map(Vector::length)
    }

    pub fn observe(&mut self, time_s: f64, step: Vector, discrepancy: Option<Discrepancy>) {
        // At a halt, one step that is out is proof enough.
        if discrepancy.is_some_and(|it| it.is_halted && it.is_out()) {
            (self.score, self.is_noisy) = (self.score.max(NOISY_SCORE), true);
        }
        let present = &mut self.present;
        present.time_s += time_s;
        present.step = present.step + step;
        let add = |sum: Discrepancy| {
            discrepancy.map_or(sum, |more| Discrepancy {
                error: sum.error + more.error,
                slack_m: sum.slack_m + more.slack_m,
                is_halted: sum.is_halted && more.is_halted,
            })
        };
        present.discrepancy = present.discrepancy.map(add).or(discrepancy);
        if present.time_s < 0.95 {
            return;
        }
        let second = core::mem::take(present);
        let velocity = second.step * (1.0 / second.time_s);
        let points = match second.discrepancy {
            Some(discrepancy) if !discrepancy.is_out() => -1,
            Some(discrepancy) if discrepancy.is_halted => NOISY_SCORE.cast_signed(),
            Some(_) => 3,
            None => self.points_by_shape(velocity),
        };
        self.past = [Some(velocity), self.past[0]];
        self.score = self.score.saturating_add_signed(points).min(MOST_SCORE);
        self.is_noisy = self.score >= if self.is_noisy { 1 } else { NOISY_SCORE };
    }

    /// With no speed to compare with, noise shows as motion that is rougher than a vehicle's.
    fn points_by_shape(&self, velocity: Vector) -> i8 {
        let [Some(last), Some(earlier)] = self.past else {
            return 0;
        };
        let jerk = velocity - last * 2.0 + earlier;
        let has_doubled_back = velocity.dot(last) < -HALTED_SLACK_M * HALTED_SLACK_M;
        match (has_doubled_back, jerk.length() > JERK_M_S3) {
            (true, _) => 3,
            (_, true) => 2,
            _ => -1,
        }
    }
}
