//! The sizes of the steps that motion and turret records count.

use crate::image::Tolerance;
use crate::math::{Angle, Meters, Speed, divide, saturate, shift_down};

/// Rates of turn have this many fraction bits below an [`Angle`]'s unit.
pub const RATE_BITS: u32 = 8;

/// The sizes of the steps that records count, which follow the image's tolerance.
#[derive(Clone, Copy, Debug)]
pub struct Steps(pub Tolerance);

impl Steps {
    /// Of position.
    pub fn position(&self) -> Meters {
        self.0.position.scale(7, 20)
    }

    /// Of speed.
    pub fn speed(&self) -> Speed {
        Speed::from_bits(self.0.position.scale(3, 20).to_bits())
    }

    /// Of acceleration, as the change of speed in a tick.
    pub fn acceleration(&self) -> Speed {
        Speed::from_bits(self.0.position.scale(3, 250).to_bits())
    }

    /// Of rate of turn, a tick. A faster vehicle needs finer ones to stay as near.
    pub fn turn_rate(&self, speed: Speed) -> i32 {
        let for_heading = (i64::from(self.0.heading.to_bits()) << RATE_BITS) / 20;
        // A sideways acceleration of 0.12 tolerances a second squared.
        let for_position = divide(
            (self.0.position.wide() * 125) << RATE_BITS,
            speed.abs().wide(),
        );
        saturate(for_position.min(for_heading)).max(1)
    }

    /// Of course.
    pub fn turn(&self, speed: Speed) -> i32 {
        (self.turn_rate(speed) >> (RATE_BITS - 4)).max(1)
    }

    /// Of slip.
    pub fn slip(&self) -> i32 {
        i32::from(self.0.heading.to_bits()) * 2 / 3
    }

    /// Of turret angle.
    pub fn turret(&self) -> i32 {
        i32::from(self.0.turret.to_bits()) / 2
    }

    /// Of turret slew, a tick.
    pub fn slew(&self) -> i32 {
        (i32::from(self.0.turret.to_bits()) << RATE_BITS) / 40
    }
}

/// The angle of `steps` steps of `size`.
pub(super) fn count(steps: i16, size: i32) -> Angle {
    Angle::wrapping(i64::from(steps) * i64::from(size))
}

/// The angle of one tick at `rate`.
pub(super) fn turned(rate: i32) -> Angle {
    Angle::wrapping(shift_down(rate.into(), RATE_BITS))
}
