//! Lengths, speeds and plain ratios, and the one rounding rule.

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use fixed::types::{I16F16, I20F12};
use serde::{Deserialize, Serialize};

/// `value` clamped into 32 bits. The range is symmetric, so negation never overflows.
#[inline]
pub const fn saturate(value: i64) -> i32 {
    // Asking whether it fits takes a 32-bit processor one comparison, and each limit would take two.
    let low = value as i32;
    let fitted = match low as i64 == value {
        true => low,
        false => (value >> 63) as i32 ^ i32::MAX,
    };
    if fitted == i32::MIN {
        -i32::MAX
    } else {
        fitted
    }
}

/// `value / 2^bits`, rounded as [`divide`] rounds. `bits` is at least 1.
#[inline]
pub const fn shift_down(value: i64, bits: u32) -> i64 {
    value.saturating_add(1 << (bits - 1)) >> bits
}

/// The quotient, rounded to nearest with halves upward. Dividing by zero saturates; 0 / 0 is 0.
#[inline]
pub const fn divide(dividend: i64, divisor: i64) -> i64 {
    if divisor == 0 {
        dividend.signum() * i64::MAX
    } else if divisor < 0 {
        divide(dividend.saturating_neg(), divisor.saturating_neg())
    } else {
        let rounded = dividend.saturating_add(divisor / 2);
        // A Cortex-M divides 32 bits in one instruction, and 64 in about a hundred.
        if rounded == rounded as i32 as i64 && divisor <= i32::MAX as i64 {
            (rounded as i32).div_euclid(divisor as i32) as i64
        } else {
            rounded.div_euclid(divisor)
        }
    }
}

/// `part / whole` with `bits` fraction bits, rounded down, and at most 1. `whole` is under 2^31.
#[inline(always)]
pub(crate) fn share_of(part: u32, whole: u32, bits: u32) -> u32 {
    if part >= whole {
        1 << bits
    } else if usize::BITS >= u64::BITS {
        ((u64::from(part) << bits) / u64::from(whole)) as u32
    } else {
        long_division(part, whole, bits)
    }
}

/// The same share, by the few 32-bit divisions that together cost a fifth of one of 64 bits.
fn long_division(mut part: u32, whole: u32, mut bits: u32) -> u32 {
    let mut share = 0;
    while bits > 0 {
        let step = bits.min(whole.leading_zeros().max(1));
        part <<= step;
        (share, part, bits) = (share << step | (part / whole), part % whole, bits - step);
    }
    share
}

macro_rules! scalar {
    ($(#[$doc:meta])* $name:ident, $fixed:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $name($fixed);

        impl $name {
            /// Nothing.
            pub const ZERO: Self = Self::from_bits(0);
            /// One unit.
            pub const ONE: Self = Self::from_int(1);
            /// The largest value, at which results saturate.
            pub const MAX: Self = Self::from_bits(i32::MAX);
            /// How many of the 32 bits are fraction.
            pub const FRACTION_BITS: u32 = <$fixed>::FRAC_NBITS;

            /// The value with these raw bits.
            #[inline]
            pub const fn from_bits(bits: i32) -> Self {
                Self(<$fixed>::from_bits(bits))
            }

            /// The raw bits.
            #[inline]
            pub const fn to_bits(self) -> i32 {
                self.0.to_bits()
            }

            /// The raw bits, widened for a sum or a product.
            #[inline]
            #[cfg_attr(feature = "unstable", visibility::make(pub))]
            pub(crate) const fn wide(self) -> i64 {
                self.to_bits() as i64
            }

            /// The value with these raw bits, saturated.
            #[inline]
            #[cfg_attr(feature = "unstable", visibility::make(pub))]
            pub(crate) const fn from_wide(bits: i64) -> Self {
                Self::from_bits(saturate(bits))
            }

            /// A whole number of units.
            #[inline]
            pub const fn from_int(units: i32) -> Self {
                Self::from_wide((units as i64) << Self::FRACTION_BITS)
            }

            /// The nearest whole number of units.
            #[inline]
            pub const fn to_int(self) -> i32 {
                shift_down(self.wide(), Self::FRACTION_BITS) as i32
            }

            /// Thousandths of a unit.
            #[inline]
            pub const fn from_milli(milli: i32) -> Self {
                Self::from_int(1).scale(milli, 1000)
            }

            /// The nearest number of thousandths of a unit.
            #[inline]
            pub const fn to_milli(self) -> i32 {
                saturate(shift_down(self.wide() * 1000, Self::FRACTION_BITS))
            }

            /// The magnitude.
            #[inline]
            pub const fn abs(self) -> Self {
                Self::from_wide(self.wide().abs())
            }

            /// `self * numerator / denominator`, rounded once.
            #[inline]
            #[cfg_attr(feature = "unstable", visibility::make(pub))]
            pub(crate) const fn scale(self, numerator: i32, denominator: i32) -> Self {
                Self::from_wide(divide(self.wide() * numerator as i64, denominator as i64))
            }

            /// `self / other`.
            #[inline]
            #[cfg_attr(feature = "unstable", visibility::make(pub))]
            pub(crate) const fn ratio_to(self, other: Self) -> Ratio {
                Ratio::from_wide(divide(self.wide() << Ratio::FRACTION_BITS, other.wide()))
            }

            /// One step of at most `limit` towards `target`.
            #[inline]
            #[cfg_attr(feature = "unstable", visibility::make(pub))]
            pub(crate) fn towards(self, target: Self, limit: Self) -> Self {
                self + (target - self).clamp(-limit.abs(), limit.abs())
            }
        }

        impl Add for $name {
            type Output = Self;
            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self(self.0.saturating_add(other.0))
            }
        }

        impl Sub for $name {
            type Output = Self;
            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self(self.0.saturating_sub(other.0))
            }
        }

        impl Neg for $name {
            type Output = Self;
            #[inline]
            fn neg(self) -> Self {
                Self(self.0.saturating_neg())
            }
        }

        impl AddAssign for $name {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $name {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl Mul<Ratio> for $name {
            type Output = Self;
            #[inline]
            fn mul(self, ratio: Ratio) -> Self {
                Self::from_wide(shift_down(self.wide() * ratio.wide(), Ratio::FRACTION_BITS))
            }
        }

        impl Mul<i32> for $name {
            type Output = Self;
            #[inline]
            fn mul(self, count: i32) -> Self {
                Self::from_wide(self.wide() * i64::from(count))
            }
        }
    };
}

scalar!(
    /// A length, to a quarter of a millimetre, of up to 524 km.
    Meters,
    I20F12
);
scalar!(
    /// Metres a second. Negative is in reverse.
    Speed,
    I20F12
);
scalar!(
    /// A number without a unit: a factor, a probability, a sine.
    #[allow(unnameable_types, reason = "operators take one, but nothing stable gives one")]
    Ratio,
    I16F16
);

impl Speed {
    /// The distance covered in one tick, a tenth of a second.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) const fn per_tick(self) -> Meters {
        // `divide`'s rule in 32 bits: a Cortex-M has no 64-bit divider.
        Meters::from_bits(self.to_bits().saturating_add(5).div_euclid(10))
    }

    /// The speed that covers `distance` in each tick.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) const fn from_per_tick(distance: Meters) -> Self {
        Self::from_wide(distance.wide() * 10)
    }
}

impl Meters {
    /// The length whose square is `squared`, in raw bits, rounded to nearest.
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) const fn sqrt(squared: u64) -> Self {
        let root = squared.isqrt();
        Self::from_wide(root as i64 + (squared - root * root > root) as i64)
    }

    /// The square of the raw bits, to compare with [`Vec2::length_squared`](super::Vec2::length_squared).
    #[inline]
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) const fn squared(self) -> u64 {
        (self.wide() * self.wide()) as u64
    }
}

#[cfg(test)]
pub(super) mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Raw bits of every magnitude, with the extremes over-represented.
    pub fn any_bits() -> impl Strategy<Value = i32> {
        prop_oneof![
            (any::<i32>(), 0..32u32).prop_map(|(bits, shift)| bits >> shift),
            proptest::sample::select(vec![i32::MIN, -i32::MAX, -1, 0, 1, i32::MAX]),
        ]
    }

    fn clamped(value: f64) -> f64 {
        value.clamp(-f64::from(i32::MAX), f64::from(i32::MAX))
    }

    #[test]
    fn halves_round_upward_whatever_the_signs() {
        let quotients = [(5, 2), (-5, 2), (5, -2), (-5, -2), (0, 0)].map(|(a, b)| divide(a, b));
        assert_eq!(quotients, [3, -2, -2, 3, 0]);
        assert_eq!([shift_down(5, 1), shift_down(-5, 1)], [3, -2]);
        assert_eq!(Meters::ONE.ratio_to(Meters::ZERO), Ratio::MAX);
    }

    proptest! {
        #[test]
        fn saturating_is_clamping(high in any_bits(), low in any_bits()) {
            let value = (i64::from(high) << 31) + i64::from(low);
            let most = i64::from(i32::MAX);
            prop_assert_eq!(i64::from(saturate(value)), value.clamp(-most, most));
        }

        #[test]
        fn long_division_gives_the_share_of_a_wide_one(a in any_bits(), b in any_bits(), bits in 1..32u32) {
            let [a, b] = [a, b].map(|it| it.saturating_abs() as u32);
            let (part, whole) = (a.min(b), a.max(b));
            if part < whole {
                let wide = (u64::from(part) << bits) / u64::from(whole);
                prop_assert_eq!(u64::from(long_division(part, whole, bits)), wide);
            }
        }

        #[test]
        fn products_and_quotients_match_floats(a in any_bits(), b in any_bits()) {
            let (x, y) = (f64::from(a), f64::from(b));
            let product = Meters::from_bits(a) * Ratio::from_bits(b);
            prop_assert!((product.wide() as f64 - clamped(x * y / 65536.0)).abs() <= 0.501);
            if b != 0 {
                let quotient = Meters::from_bits(a).ratio_to(Meters::from_bits(b));
                prop_assert!((quotient.wide() as f64 - clamped(x / y * 65536.0)).abs() <= 0.501);
            }
            let sum = Meters::from_bits(a) + Meters::from_bits(b);
            prop_assert!((sum.wide() as f64 - clamped(x + y)).abs() <= 1.0);
            prop_assert!((Speed::from_bits(a).per_tick().wide() as f64 - x / 10.0).abs() <= 1.0);
        }

        #[test]
        fn sqrt_matches_floats(bits in any::<u64>(), shift in 0..64u32) {
            for squared in [bits >> shift, u64::MAX >> shift] {
                let root = Meters::sqrt(squared).wide() as f64;
                prop_assert!((root - clamped((squared as f64).sqrt())).abs() <= 0.501);
            }
        }
    }
}
