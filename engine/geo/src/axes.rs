//! Vectors, and right-handed sets of three axes.

use core::array;

use libm::{atan2, hypot, sincos, sqrt};

pub type Vector = [f64; 3];

pub fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub fn cross(a: Vector, b: Vector) -> Vector {
    array::from_fn(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
}

/// `a` and `times` times `b`.
pub fn plus(a: Vector, times: f64, b: Vector) -> Vector {
    array::from_fn(|i| a[i] + times * b[i])
}

pub fn unit(a: Vector) -> Vector {
    let length = sqrt(dot(a, a));
    a.map(|part| part / length)
}

/// Three unit vectors at right angles, given in some outer frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axes(pub [Vector; 3]);

impl Axes {
    /// The outer frame's axes, turned about the third, then the new second, then the new first.
    pub fn from_euler(angles_rad: [f64; 3]) -> Self {
        let [(sin_z, cos_z), (sin_y, cos_y), (sin_x, cos_x)] = angles_rad.map(sincos);
        let first = [cos_z * cos_y, sin_z * cos_y, -sin_y];
        let level = [-sin_z, cos_z, 0.0];
        let second = plus(level.map(|part| part * cos_x), sin_x, cross(first, level));
        Self([first, second, cross(first, second)])
    }

    /// The inverse of [`Self::from_euler`].
    pub fn to_euler(self) -> [f64; 3] {
        let [first, second, _] = self.0;
        let about_z = atan2(first[1], first[0]);
        let about_y = atan2(-first[2], hypot(first[0], first[1]));
        // With the first axis along z, `about_z` is arbitrary. Measuring from it makes up for that.
        let Self([_, level, below]) = Self::from_euler([about_z, about_y, 0.0]);
        let about_x = atan2(dot(second, below), dot(second, level));
        [about_z, about_y, about_x]
    }

    /// A vector of the outer frame, along these axes.
    pub fn inward(self, vector: Vector) -> Vector {
        self.0.map(|axis| dot(axis, vector))
    }

    /// A vector along these axes, in the outer frame.
    pub fn outward(self, vector: Vector) -> Vector {
        array::from_fn(|i| dot(self.0.map(|axis| axis[i]), vector))
    }
}
