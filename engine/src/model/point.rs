//! A point in three dimensions, in 8 bytes: where a round's path ends, or where an event happened.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use crate::math::{Meters, Vec2};

/// It counts eighths of a metre.
const SHIFT: u32 = Meters::FRACTION_BITS - 3;

/// A point of the map, and a height above its ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Point {
    /// The steps east and north, without their low bytes.
    coarse: [i16; 2],
    fine: [u8; 2],
    height: u16,
}

impl Point {
    pub fn new((at, height): (Vec2, Meters)) -> Self {
        let steps = |length: Meters| length.to_bits() >> SHIFT;
        let (east, north) = (steps(at.east), steps(at.north));
        Self {
            coarse: [(east >> 8) as i16, (north >> 8) as i16],
            fine: [east as u8, north as u8],
            height: steps(height).clamp(0, u16::MAX.into()) as u16,
        }
    }

    pub fn point(self) -> (Vec2, Meters) {
        let length = |steps: i32| Meters::from_bits(steps << SHIFT);
        let part =
            |axis: usize| length(i32::from(self.coarse[axis]) << 8 | i32::from(self.fine[axis]));
        (Vec2::new(part(0), part(1)), length(self.height.into()))
    }
}
