//! Where a round's path ends, in 8 bytes.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use crate::behaviour::RoughPlace;
use crate::math::{Meters, Vec2};

/// It counts eighths of a metre.
const SHIFT: u32 = Meters::FRACTION_BITS - 3;

/// A point, and a height above its ground.
#[derive(Clone, Copy, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct PathEnd {
    place: RoughPlace,
    /// East and north of `place`.
    offset: [i8; 2],
    height: u16,
}

impl PathEnd {
    pub fn new((at, height): (Vec2, Meters)) -> Self {
        let place = RoughPlace::near(at);
        let offset = at - place.position();
        let steps = |length: Meters| length.to_bits() >> SHIFT;
        Self {
            place,
            offset: [steps(offset.east) as i8, steps(offset.north) as i8],
            height: steps(height).clamp(0, u16::MAX.into()) as u16,
        }
    }

    pub fn point(self) -> (Vec2, Meters) {
        let length = |steps: i32| Meters::from_bits(steps << SHIFT);
        let offset = Vec2::new(length(self.offset[0].into()), length(self.offset[1].into()));
        (self.place.position() + offset, length(self.height.into()))
    }
}
