//! East and north, in floats.

use core::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector(pub [f64; 2]);

impl Vector {
    pub const ZERO: Self = Self([0.0; 2]);

    pub fn polar(bearing_deg: f64, length: f64) -> Self {
        let bearing_rad = bearing_deg.to_radians();
        Self([libm::sin(bearing_rad), libm::cos(bearing_rad)]) * length
    }

    pub fn bearing_deg(self) -> f64 {
        libm::atan2(self.0[0], self.0[1]).to_degrees()
    }

    pub fn dot(self, other: Self) -> f64 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1]
    }

    pub fn length(self) -> f64 {
        libm::sqrt(self.dot(self))
    }

    /// The same way, at another length. What has no length has no way, and stays as it is.
    pub fn with_length(self, length: f64) -> Self {
        match self.length() {
            0.0 => self,
            own => self * (length / own),
        }
    }

    /// It, cut down to a length.
    pub fn within(self, most: f64) -> Self {
        self.with_length(self.length().min(most))
    }

    /// Moves a running mean, which forgets in `memory_s`, towards a value that has held for `time_s`.
    pub fn follow(&mut self, value: Self, time_s: f64, memory_s: f64) {
        *self = *self + (value - *self) * (time_s / (time_s + memory_s));
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor])
    }
}
