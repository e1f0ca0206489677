//! Keeps movers from driving through other platforms, wrecks included.

use super::World;
use crate::math::{Angle, Meters, Speed};
use crate::model::EntityId;

/// The traffic grid's cells are 128 m wide, so that most searches touch only one or two.
pub(super) const CELL_LOG2: u32 = 7;
/// A driver heeds platforms this near.
const HEED: Meters = Meters::from_int(32);
/// A driver passes this far from another's centre.
const CLEARANCE: Meters = Meters::from_int(12);
/// A driver who is heading for another platform stops this far from its centre.
const STAND_OFF: Meters = Meters::from_int(11);
/// Close beside another platform, a driver slows to this.
const WALKING_PACE: Speed = Speed::from_int(2);
/// The directions tried, evenly round the compass.
const DIRECTIONS: u16 = 32;

impl World<'_> {
    /// The free direction nearest to `wanted`, and the speed that is safe meanwhile.
    pub(super) fn way_through_traffic(&self, id: EntityId, wanted: Angle) -> (Angle, Speed) {
        let body = &self.at(id).body;
        let (mut blocked, mut speed_limit) = (0u32, Speed::MAX);
        // Trying the side that it already leans to first keeps a driver from dithering.
        let leans_left =
            (body.heading - wanted).signed() < -i32::from(Angle::from_degrees(3).to_bits());
        let direction = |n: u16| {
            let detour = Angle::wrapping(i64::from(n.div_ceil(2)) * 65_536 / i64::from(DIRECTIONS));
            wanted
                + if (n % 2 == 1) == leans_left {
                    -detour
                } else {
                    detour
                }
        };
        self.traffic_grid.visit(body.position, HEED, |other_id| {
            let other = self.at(other_id);
            if other_id == id
                || !other.is_present
                || !body.position.is_within(other.body.position, HEED)
            {
                return;
            }
            let offset = other.body.position - body.position;
            let (bearing, distance) = (offset.direction(), offset.length());
            let tangent = Meters::sqrt(distance.squared().saturating_sub(CLEARANCE.squared()));
            let shadow = Angle::atan2(CLEARANCE.to_bits(), tangent.to_bits()).to_bits();
            let is_shadowed = |direction: Angle| (direction - bearing).magnitude() < shadow;
            for n in (0..DIRECTIONS).filter(|&n| is_shadowed(direction(n))) {
                blocked |= 1 << n;
            }
            // It takes a second to use up the room, and the next look comes in half of one.
            let room = Speed::from_bits((distance - STAND_OFF).to_bits());
            let floor = if is_shadowed(body.heading) {
                Speed::ZERO
            } else {
                WALKING_PACE
            };
            if (body.heading - bearing).magnitude() < Angle::from_degrees(100).to_bits() {
                speed_limit = speed_limit.min(room.max(floor));
            }
        });
        (
            direction(blocked.trailing_ones() as u16 % DIRECTIONS),
            speed_limit,
        )
    }
}
