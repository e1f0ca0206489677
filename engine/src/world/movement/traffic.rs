//! Keeps movers from driving through other platforms, wrecks included.

use crate::behaviour::{Goal, Headway};
use crate::image::{Gear, MoverType};
use crate::math::{Angle, Meters, Speed, Vec2};
use crate::model::EntityId;
use crate::world::World;
use crate::world::nearest::{Nearest, rough_distance_m};

/// The traffic grid's cells are 128 m wide, so that most searches touch only one or two.
pub(in crate::world) const CELL_LOG2: u32 = 7;
/// A driver heeds platforms this near.
const HEED: Meters = Meters::from_int(32);
/// A driver passes with this much between the circles that two platforms' lengths span.
const MARGIN: Meters = Meters::from_milli(4500);
/// One who has been held up squeezes by with this much.
const TIGHT_MARGIN: Meters = Meters::from_milli(2500);
/// A driver swerves only for what it would come up to in this time, so a close column stays straight.
const HORIZON_S: i32 = 4;
/// Close beside another platform, a driver slows to this.
const WALKING_PACE: Speed = Speed::from_int(2);
/// A direction is free only if no-go ground is further off than this.
pub(super) const PROBE: Meters = Meters::from_int(5);
/// The directions tried, evenly round the compass.
const DIRECTIONS: u32 = 32;

/// The directions that a driver tries, in order.
#[derive(Clone, Copy)]
struct Fan {
    wanted: Angle,
    /// The way that the leading end of the hull points.
    leading: Angle,
    /// Trying the side that it already leans to first keeps a driver from dithering.
    leans_left: bool,
    /// One who is held up keeps to that side, and so follows a jam's outline out of a pocket.
    is_one_sided: bool,
}

impl Fan {
    fn direction(self, n: u32) -> Angle {
        let (steps, is_near_side) = match self.is_one_sided {
            true => (n, true),
            false => (n.div_ceil(2), n % 2 == 1),
        };
        let turn = Angle::wrapping((steps * (65_536 / DIRECTIONS)).into());
        self.wanted
            + if is_near_side == self.leans_left {
                -turn
            } else {
                turn
            }
    }
}

impl World<'_> {
    /// The free direction nearest to `wanted`, and the speed that is safe meanwhile.
    pub(super) fn way_through_traffic(
        &self,
        id: EntityId,
        wanted: Angle,
        leading: Angle,
        mover: &MoverType,
    ) -> (Angle, Speed) {
        let entity = self.at(id);
        let (from, lean) = (entity.body.position, leading - wanted);
        let fan = Fan {
            wanted,
            leading,
            leans_left: lean.signed() < -Angle::from_degrees(3).signed(),
            is_one_sided: entity.progress.is_held(),
        };
        let (mut blocked, mut speed_limit) = (0u32, Speed::MAX);
        self.traffic_grid.visit(from, HEED, |other_id| {
            let other = self.at(other_id);
            if other_id != id
                && from.is_within(other.body.position, HEED)
                && self.takes_up_ground(other_id)
            {
                let (shadowed, limit) = self.hindrance(id, other_id, fan);
                (blocked, speed_limit) = (blocked | shadowed, speed_limit.min(limit));
            }
        });
        let free = (0..DIRECTIONS).filter(|n| blocked >> n & 1 == 0);
        let way = free.map(|n| fan.direction(n)).find(|&direction| {
            let probe = from + Vec2::polar(direction, PROBE);
            self.image.cover().is_passable(from, probe, mover.going())
                && !self.is_barred(id, direction, PROBE, mover)
        });
        (way.unwrap_or(wanted), speed_limit)
    }

    /// Whether no platform stands within `room` of `at`.
    pub(in crate::world) fn is_vacant(&self, at: Vec2, room: Meters) -> bool {
        let mut is_vacant = true;
        self.traffic_grid.visit(at, room, |id| {
            is_vacant &=
                !(at.is_within(self.at(id).body.position, room) && self.takes_up_ground(id));
        });
        is_vacant
    }

    fn takes_up_ground(&self, id: EntityId) -> bool {
        let entity = self.at(id);
        entity.is_present && !entity.body.is_mounted() && self.is_on_ground(id)
    }

    /// Whether `id` is no aircraft, or one that has come down.
    pub(in crate::world) fn is_on_ground(&self, id: EntityId) -> bool {
        self.altitude_of(id).is_none_or(|it| it < Meters::ONE)
    }

    /// The nearest platform that stands still in the way of `id`. One that is itself trying to get
    /// on counts only if `counts_queues`.
    pub(super) fn blocker(
        &self,
        id: EntityId,
        wanted: Angle,
        counts_queues: bool,
    ) -> Option<EntityId> {
        let (from, mut nearest) = (self.at(id).body.position, Nearest::<1>::new());
        self.traffic_grid.visit(from, HEED, |other_id| {
            let other = self.at(other_id);
            let offset = other.body.position - from;
            nearest.offer(rough_distance_m(offset), other_id, || {
                let is_in_way = from.is_within(other.body.position, HEED)
                    && (offset.direction() - wanted).magnitude() < Angle::QUARTER.to_bits();
                let is_queuing = other.damage.can_move()
                    && self.goal(other_id) != Goal::Halt
                    && other.progress.headway == Headway::UnderWay;
                let stands =
                    other.body.speed.abs() < WALKING_PACE && (counts_queues || !is_queuing);
                other_id != id && self.takes_up_ground(other_id) && is_in_way && stands
            });
        });
        nearest.ids().next()
    }

    /// A bit for each direction of `fan` that `other` blocks, and the speed that is safe beside it.
    fn hindrance(&self, id: EntityId, other: EntityId, fan: Fan) -> (u32, Speed) {
        let (body, other_body) = (&self.at(id).body, &self.at(other).body);
        let half_length = |id| {
            let length = self.image.platform_of(id).map_or(0, |p| p.length.to_bits());
            Meters::from_bits(length / 2)
        };
        let margin = if fan.is_one_sided {
            TIGHT_MARGIN
        } else {
            MARGIN
        };
        let clearance = (half_length(id) + half_length(other) + margin).min(HEED - MARGIN);
        let offset = other_body.position - body.position;
        let (bearing, distance) = (offset.direction(), offset.length());
        let tangent = Meters::sqrt(distance.squared().saturating_sub(clearance.squared()));
        let shadow = Angle::atan2(clearance.to_bits(), tangent.to_bits()).to_bits();
        let is_shadowed = |direction: Angle| (direction - bearing).magnitude() < shadow;
        let shadowed = (0..DIRECTIONS).filter(|&n| is_shadowed(fan.direction(n)));
        let closing = body.speed.abs() - other_body.speed * (other_body.heading - bearing).cos();
        let horizon = clearance + MARGIN + Meters::from_bits(closing.to_bits()) * HORIZON_S;
        let matters = fan.is_one_sided || distance < horizon.max(clearance + MARGIN);
        let blocked = match matters {
            true => shadowed.fold(0, |bits, n| bits | 1 << n),
            false => 0,
        };
        if (fan.leading - bearing).magnitude() >= Angle::from_degrees(100).to_bits() {
            return (blocked, Speed::MAX);
        }
        // It takes a second to use up the room, and the next look comes in half of one.
        let room = Speed::from_bits((distance - clearance + Meters::ONE).to_bits());
        let floor = if is_shadowed(fan.leading) {
            Speed::ZERO
        } else if self.image.gear_of(other) == Some(Gear::Dismounted) {
            // Or it would keep step with a team for ever, and never pass.
            WALKING_PACE + other_body.speed.abs()
        } else {
            WALKING_PACE
        };
        (blocked, room.max(floor))
    }
}
