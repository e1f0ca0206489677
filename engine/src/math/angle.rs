//! Binary angles and their trigonometry.

use core::ops::{Add, AddAssign, Neg, Sub};

use serde::{Deserialize, Serialize};

use super::{Ratio, divide, shift_down};

/// An angle in 65,536ths of a turn, which wraps. As a direction it is clockwise from north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Angle(u16);

/// The tables are built from power series with this many fraction bits.
const SERIES_BITS: u32 = 60;
const PI: i128 = 0x3243_F6A8_885A_308D;
/// Intervals in each table. The last entry lets interpolation start at the very end.
const STEPS: usize = 256;

/// Sines over a quarter turn, with 22 fraction bits.
static SINES: [i32; STEPS + 2] = {
    let mut table = [0; STEPS + 2];
    let mut i = 0;
    while i < table.len() {
        let x = PI * i as i128 / (2 * STEPS as i128);
        let (mut sum, mut term, mut n) = (0, x, 1);
        while term != 0 {
            sum += term;
            term = -((((term * x) >> SERIES_BITS) * x) >> SERIES_BITS) / ((n + 1) * (n + 2));
            n += 2;
        }
        table[i] = shift_down(sum as i64, SERIES_BITS - 22) as i32;
        i += 1;
    }
    table
};

/// Arctangents of 0 to 1, in 256ths of an [`Angle`]'s unit. Euler's series converges for all of them.
static ARCTANGENTS: [i32; STEPS + 2] = {
    let mut table = [0; STEPS + 2];
    let mut i = 0;
    while i < table.len() {
        let (x, one) = (i as i128, STEPS as i128);
        let hypotenuse = x * x + one * one;
        let (mut sum, mut term, mut n) = (0, ((x * one) << SERIES_BITS) / hypotenuse, 2);
        while term != 0 {
            sum += term;
            term = term * n * x * x / ((n + 1) * hypotenuse);
            n += 2;
        }
        table[i] = (((sum << 23) + PI / 2) / PI) as i32;
        i += 1;
    }
    table
};

/// The table's value at `position`, which has `bits` fraction bits.
#[inline]
fn interpolate(table: &[i32; STEPS + 2], position: u32, bits: u32) -> i32 {
    let index = ((position >> bits) as usize).min(STEPS);
    let fraction = (position & ((1 << bits) - 1)) as i32;
    table[index] + (((table[index + 1] - table[index]) * fraction) >> bits)
}

impl Angle {
    /// North, or no turn.
    pub const ZERO: Self = Self(0);
    /// East, or a right angle.
    pub const QUARTER: Self = Self(0x4000);
    /// South, or half a turn.
    pub const HALF: Self = Self(0x8000);

    /// The angle of `bits` 65,536ths of a turn.
    #[inline]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The angle in 65,536ths of a turn, from 0 up.
    #[inline]
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// Any number of 65,536ths of a turn, wrapped.
    #[inline]
    pub const fn wrapping(bits: i64) -> Self {
        Self(bits as u16)
    }

    /// The angle in 65,536ths of a turn, the short way round: negative is anticlockwise.
    #[inline]
    pub const fn signed(self) -> i32 {
        self.0 as i16 as i32
    }

    /// The size of the angle the short way round, in 65,536ths of a turn.
    #[inline]
    pub const fn magnitude(self) -> u16 {
        (self.0 as i16).unsigned_abs()
    }

    /// Whole degrees.
    pub const fn from_degrees(degrees: i32) -> Self {
        Self::wrapping(divide((degrees as i64) << 16, 360))
    }

    /// Thousandths of a degree.
    pub const fn from_millidegrees(millidegrees: i32) -> Self {
        Self::wrapping(divide((millidegrees as i64) << 16, 360_000))
    }

    /// Thousandths of a degree, from 0 to under 360,000.
    pub const fn to_millidegrees(self) -> i32 {
        shift_down(self.0 as i64 * 360_000, 16) as i32
    }

    /// One turn of at most `limit` towards `target`, the short way round.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn towards(self, target: Self, limit: Self) -> Self {
        let limit = i32::from(limit.0);
        self + Self::wrapping((target - self).signed().clamp(-limit, limit).into())
    }

    /// The sine, to within one unit of `Ratio`.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn sin(self) -> Ratio {
        let in_half = u32::from(self.0 & 0x7fff);
        let in_quarter = in_half.min(0x8000 - in_half);
        let sine = (interpolate(&SINES, in_quarter, 6) + 32) >> 6;
        Ratio::from_bits(if self.0 < 0x8000 { sine } else { -sine })
    }

    /// The cosine, to within one unit of `Ratio`.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn cos(self) -> Ratio {
        (self + Self::QUARTER).sin()
    }

    /// The sine and the cosine, for less than the cost of both.
    #[inline(always)]
    pub(crate) fn sin_cos(self) -> (Ratio, Ratio) {
        let in_quarter = u32::from(self.0 & 0x3fff);
        let sine = |position| (interpolate(&SINES, position, 6) + 32) >> 6;
        let (sin, cos) = (sine(in_quarter), sine(0x4000 - in_quarter));
        let (sin, cos) = match self.0 >> 14 {
            0 => (sin, cos),
            1 => (cos, -sin),
            2 => (-sin, -cos),
            _ => (-cos, sin),
        };
        (Ratio::from_bits(sin), Ratio::from_bits(cos))
    }

    /// The angle whose sine and cosine are as `opposite` to `adjacent`, to within one unit.
    /// It is zero when both are.
    pub fn atan2(opposite: i32, adjacent: i32) -> Self {
        let (y, x) = (opposite.unsigned_abs(), adjacent.unsigned_abs());
        let (small, large) = (y.min(x), y.max(x));
        if large == 0 {
            return Self::ZERO;
        }
        // Sixteen bits of each are enough, and keep the division to 32 bits.
        let excess = 16u32.saturating_sub(large.leading_zeros());
        let (small, large) = (small >> excess, large >> excess);
        let tangent = ((small << 16) + large / 2) / large;
        let mut angle = Self(((interpolate(&ARCTANGENTS, tangent, 8) + 128) >> 8) as u16);
        if y > x {
            angle = Self::QUARTER - angle;
        }
        if adjacent < 0 {
            angle = Self::HALF - angle;
        }
        if opposite < 0 { -angle } else { angle }
    }
}

impl Add for Angle {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl AddAssign for Angle {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Angle {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use proptest::prelude::*;

    use super::super::scalar::tests::any_bits;
    use super::*;

    #[test]
    fn sine_and_cosine_of_every_angle_match_floats() {
        for bits in 0..=u16::MAX {
            assert_eq!(
                Angle(bits).sin_cos(),
                (Angle(bits).sin(), Angle(bits).cos())
            );
            let (sin, cos) = (f64::from(bits) / 65536.0 * TAU).sin_cos();
            assert!((Angle(bits).sin().wide() as f64 - sin * 65536.0).abs() <= 1.0);
            assert!((Angle(bits).cos().wide() as f64 - cos * 65536.0).abs() <= 1.0);
        }
    }

    #[test]
    fn towards_takes_the_short_way_across_north() {
        let turned = Angle(65_000).towards(Angle(2_000), Angle(1_000));
        assert_eq!(turned, Angle(464));
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(20_000))]
        #[test]
        fn atan2_matches_floats(y in any_bits(), x in any_bits()) {
            let exact = f64::from(y).atan2(f64::from(x)) / TAU * 65536.0;
            let error = (f64::from(Angle::atan2(y, x).0) - exact).rem_euclid(65536.0);
            prop_assert!(error.min(65536.0 - error) <= 1.0);
        }
    }
}
