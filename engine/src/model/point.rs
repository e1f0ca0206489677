//! Places in few bytes, for what a node holds by the hundred. They count eighths of a metre.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use crate::math::{Meters, Vec2};

const SHIFT: u32 = Meters::FRACTION_BITS - 3;

/// A point of the map, in 6 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct FinePlace {
    /// The steps east and north, without their low bytes.
    coarse: [i16; 2],
    fine: [u8; 2],
}

impl FinePlace {
    /// The nearest to the south-west of `at`.
    pub fn near(at: Vec2) -> Self {
        let (east, north) = (at.east.to_bits() >> SHIFT, at.north.to_bits() >> SHIFT);
        Self {
            coarse: [(east >> 8) as i16, (north >> 8) as i16],
            fine: [east as u8, north as u8],
        }
    }

    /// Where it is.
    pub fn position(self) -> Vec2 {
        let part = |axis: usize| {
            let steps = i32::from(self.coarse[axis]) << 8 | i32::from(self.fine[axis]);
            Meters::from_bits(steps << SHIFT)
        };
        Vec2::new(part(0), part(1))
    }
}

/// A point of the map and a height above its ground, in 8 bytes: where a round's path ends, or
/// where an event happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Point {
    place: FinePlace,
    height: u16,
}

impl Point {
    pub fn new((at, height): (Vec2, Meters)) -> Self {
        Self {
            place: FinePlace::near(at),
            height: (height.to_bits() >> SHIFT).clamp(0, u16::MAX.into()) as u16,
        }
    }

    pub fn point(self) -> (Vec2, Meters) {
        let height = Meters::from_bits(i32::from(self.height) << SHIFT);
        (self.place.position(), height)
    }
}
