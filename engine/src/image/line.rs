//! Straight lines through the air, and where they meet the ground.

use super::Image;
use crate::math::{Angle, Meters, Vec2};

/// The place where a line meets the ground is found to within this.
const PRECISION: Meters = Meters::from_int(2);

/// A direction in three dimensions.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// From north.
    pub bearing: Angle,
    /// Above the horizontal.
    pub elevation: Angle,
}

impl Line {
    /// The direction of a point that is so far off on the map, and so much higher.
    pub fn towards(offset: Vec2, rise: Meters) -> Self {
        Self {
            bearing: offset.direction(),
            elevation: Angle::atan2(rise.to_bits(), offset.length().to_bits()),
        }
    }
}

impl Image<'_> {
    /// Follows a line from a point that is so high above its ground, for at most `length`. Gives
    /// where it ends and how high above the ground that is, which is zero if the ground stops it.
    pub(crate) fn follow_line(
        &self,
        from: (Vec2, Meters),
        line: Line,
        length: Meters,
    ) -> (Vec2, Meters) {
        let start = self.ground_height(from.0) + from.1;
        let (sin, cos) = (line.elevation.sin(), line.elevation.cos());
        let point = |along: Meters| {
            let at = from.0 + Vec2::polar(line.bearing, along * cos);
            (at, start + along * sin - self.ground_height(at))
        };
        let is_clear =
            |from, to: (Vec2, Meters)| to.1 > Meters::ZERO && self.terrain.is_clear(from, to);
        let end = point(length);
        if is_clear(from, end) {
            return end;
        }
        // Each round of halving tests only the stretch that is still in doubt.
        let (mut clear, mut last_clear, mut blocked) = (Meters::ZERO, from, length);
        while blocked - clear > PRECISION {
            let middle = clear + (blocked - clear).scale(1, 2);
            match point(middle) {
                next if is_clear(last_clear, next) => (clear, last_clear) = (middle, next),
                _ => blocked = middle,
            }
        }
        (last_clear.0, Meters::ZERO)
    }
}
