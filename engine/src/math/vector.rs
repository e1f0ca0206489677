//! Points and displacements in the local plane.

use core::ops::{Add, AddAssign, Mul, Neg, Sub};

use serde::{Deserialize, Serialize};

use super::{Angle, Meters, Ratio};

/// A point or a displacement in the exercise's local plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vec2 {
    /// Towards the east.
    pub east: Meters,
    /// Towards the north.
    pub north: Meters,
}

#[cfg(feature = "defmt")]
impl defmt::Format for Vec2 {
    fn format(&self, out: defmt::Formatter<'_>) {
        let [east, north] = [self.east, self.north].map(|it| it.to_bits() >> Meters::FRACTION_BITS);
        defmt::write!(out, "({} m, {} m)", east, north);
    }
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = Self::new(Meters::ZERO, Meters::ZERO);

    /// The vector with these parts.
    #[inline]
    pub const fn new(east: Meters, north: Meters) -> Self {
        Self { east, north }
    }

    /// The displacement of `length` in `direction`.
    #[inline]
    pub fn polar(direction: Angle, length: Meters) -> Self {
        let (sin, cos) = direction.sin_cos();
        Self::new(length * sin, length * cos)
    }

    /// The displacement of `ahead` along `heading` and `right` across it.
    #[inline]
    pub fn from_frame(heading: Angle, ahead: Meters, right: Meters) -> Self {
        let (sin, cos) = heading.sin_cos();
        Self::new(ahead * sin + right * cos, ahead * cos - right * sin)
    }

    /// How far this reaches ahead along `heading`, and to the right of it.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn in_frame(self, heading: Angle) -> (Meters, Meters) {
        let (sin, cos) = heading.sin_cos();
        (
            self.east * sin + self.north * cos,
            self.east * cos - self.north * sin,
        )
    }

    /// The square of the length in raw bits: exact, and cheaper than the length.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) const fn length_squared(self) -> u64 {
        self.east.squared() + self.north.squared()
    }

    /// The length.
    #[inline]
    pub const fn length(self) -> Meters {
        Meters::sqrt(self.length_squared())
    }

    /// The distance to `other`.
    #[inline]
    pub fn distance(self, other: Self) -> Meters {
        (other - self).length()
    }

    /// Whether `other` is at most `range` away.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn is_within(self, other: Self, range: Meters) -> bool {
        (other - self).length_squared() <= range.squared()
    }

    /// The direction, clockwise from north. The zero vector points north.
    #[inline]
    pub fn direction(self) -> Angle {
        Angle::atan2(self.east.to_bits(), self.north.to_bits())
    }

    /// `self * numerator / denominator`, rounded once.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) const fn scale(self, numerator: i32, denominator: i32) -> Self {
        Self::new(
            self.east.scale(numerator, denominator),
            self.north.scale(numerator, denominator),
        )
    }

    /// The point of the line from `from` to `to`, ends included, that is nearest to this one.
    pub(crate) fn nearest_on_line(self, from: Self, to: Self) -> Self {
        let direction = (to - from).direction();
        let along = (self - from).in_frame(direction).0;
        from + Self::polar(direction, along.clamp(Meters::ZERO, from.distance(to)))
    }
}

impl Add for Vec2 {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.east + other.east, self.north + other.north)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.east - other.east, self.north - other.north)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.east, -self.north)
    }
}

impl Mul<Ratio> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, ratio: Ratio) -> Self {
        Self::new(self.east * ratio, self.north * ratio)
    }
}

impl Mul<i32> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, count: i32) -> Self {
        Self::new(self.east * count, self.north * count)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::scalar::tests::any_bits;
    use super::*;

    #[test]
    fn directions_are_clockwise_from_north() {
        let east = Vec2::new(Meters::from_int(5), Meters::ZERO);
        assert_eq!(east.direction(), Angle::QUARTER);
        assert_eq!(Vec2::polar(Angle::QUARTER, Meters::from_int(5)), east);
        assert_eq!(east.in_frame(Angle::ZERO), (Meters::ZERO, east.east));
        assert_eq!(
            Vec2::from_frame(Angle::HALF, Meters::ZERO, east.east),
            -east
        );
    }

    proptest! {
        #[test]
        fn length_matches_floats_and_saturates(east in any_bits(), north in any_bits()) {
            let length = Vec2::new(Meters::from_bits(east), Meters::from_bits(north)).length();
            let exact = f64::from(east).hypot(f64::from(north)).min(f64::from(i32::MAX));
            prop_assert!((length.wide() as f64 - exact).abs() <= 0.501);
        }
    }
}
