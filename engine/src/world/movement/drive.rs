//! Driving: the speed and the rate of turn that take a platform the way that it wants to go.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::mover::{Course, PERIOD_TICKS};
use crate::image::{Cover, Gear, MoverType};
use crate::math::{Angle, Meters, Ratio, Speed, Vec2};
use crate::model::EntityId;
use crate::world::World;

/// A driver slows to this when no-go ground is a second ahead. Wheels shunt below it.
const CRAWL: Speed = Speed::from_int(2);
/// How [`Progress::held`](super::mover::Progress::held) grows in each second without headway.
pub(super) const HELD_PER_SECOND: u8 = 4;
/// A driver who keeps the front to a threat reverses to go further than this from its bearing...
const REVERSE_BEYOND: Angle = Angle::from_degrees(105);
/// ...and goes on reversing until the way is back within this.
const FORWARD_WITHIN: Angle = Angle::from_degrees(80);
/// It keeps a gear for this many half seconds, or at a corner it could rock for ever.
const LEAST_IN_GEAR: u8 = 12;
/// A halted hull is turned to a threat that is further than this off its front.
const FRONTAL_ARC: Angle = Angle::from_degrees(25);
/// A threat that is further than this off its front has its rear.
const REAR_ARC: Angle = Angle::from_degrees(120);

/// Which way a driver has chosen to go.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Gearbox {
    is_in_reverse: bool,
    /// The half seconds until it may choose again.
    kept_for: u8,
}

impl Gearbox {
    /// The way that the leading end points, of a hull with this heading.
    pub fn leading(self, heading: Angle) -> Angle {
        match self.is_in_reverse {
            true => heading + Angle::HALF,
            false => heading,
        }
    }

    /// Chooses the gear for going in `direction` with the front to a threat. Says if that is reverse.
    pub(super) fn choose(&mut self, direction: Angle, front: Option<Angle>) -> bool {
        let limit = if self.is_in_reverse {
            FORWARD_WITHIN
        } else {
            REVERSE_BEYOND
        };
        let must_reverse =
            front.is_some_and(|front| (direction - front).magnitude() > limit.to_bits());
        self.kept_for = self.kept_for.saturating_sub(1);
        if self.kept_for == 0 && must_reverse != self.is_in_reverse {
            (self.is_in_reverse, self.kept_for) = (must_reverse, LEAST_IN_GEAR);
        }
        self.is_in_reverse
    }
}

impl World<'_> {
    /// Slows to a halt, and then turns the hull to `front`. Says whether anything is left to do.
    pub(super) fn brake(&mut self, id: EntityId, front: Option<Angle>, mover: &MoverType) -> bool {
        let body = self.at(id).body;
        let speed = change_speed(body.speed, Speed::ZERO, mover);
        if speed != Speed::ZERO {
            let limit = self
                .way_through_traffic(id, body.course(), body.course(), mover)
                .1;
            let body = &mut self.at_mut(id).body;
            (body.speed, body.turn_per_tick) = (speed.clamp(-limit, limit), Angle::ZERO);
            return true;
        }
        let is_turning = body.speed == Speed::ZERO && body.turn_per_tick != Angle::ZERO;
        let slack = FRONTAL_ARC.to_bits() >> (3 * u8::from(is_turning));
        let error = front.map(|front| front - body.heading);
        let error = error.filter(|error| error.magnitude() > slack);
        let body = &mut self.at_mut(id).body;
        body.stop();
        body.turn_per_tick = turn_for(error.unwrap_or_default(), Speed::ZERO, mover);
        error.is_some()
    }

    pub(super) fn drive(
        &mut self,
        id: EntityId,
        course: Course,
        in_reverse: bool,
        mover: &MoverType,
    ) {
        let body = self.at(id).body;
        // The end of the hull that is to go first.
        let leading = body.heading + if in_reverse { Angle::HALF } else { Angle::ZERO };
        let is_changing_gear =
            body.speed != Speed::ZERO && in_reverse != (body.speed < Speed::ZERO);
        if is_changing_gear {
            self.brake(id, None, mover);
            return;
        }
        let (direction, traffic_limit) =
            self.way_through_traffic(id, course.direction, leading, mover);
        // It waits a little for traffic rather than swerve so far that its rear is to the threat.
        let (entity, heading_then) = (self.at(id), body.heading + (direction - leading));
        let shows_rear = |front: Angle| (heading_then - front).magnitude() > REAR_ARC.to_bits();
        let waits = entity.mind.intent.front.is_some_and(shows_rear)
            && (direction - course.direction).magnitude() > Angle::QUARTER.to_bits()
            && !entity.progress.is_held();
        let (direction, traffic_limit) = match waits {
            true => (leading, Speed::ZERO),
            false => (direction, traffic_limit),
        };
        let gear_limit = if in_reverse {
            mover.reverse_speed
        } else {
            mover.top_speed
        };
        let possible = course
            .speed
            .min(gear_limit)
            .min(self.speed_for_ground(id, leading, mover));
        let look_ahead = Meters::from_bits(body.speed.abs().to_bits()).max(super::traffic::PROBE);
        let is_barred = self.is_barred(id, leading, look_ahead, mover);
        let speed_limit = if is_barred {
            Speed::ZERO
        } else {
            traffic_limit
        };

        let error = direction - leading;
        let wanted = possible * error.cos().max(Ratio::ZERO);
        let speed = change_speed(body.speed.abs(), wanted, mover).min(speed_limit);
        let entity = self.at_mut(id);
        entity.body.turn_per_tick = turn_for(error, body.speed.abs(), mover);
        entity.body.speed = if in_reverse { -speed } else { speed };

        let is_free = direction == course.direction && speed_limit >= possible.min(CRAWL);
        let made_good = speed * (course.direction - leading).cos();
        let held = &mut entity.progress.held;
        *held = if is_free || made_good * 4 >= possible {
            held.saturating_sub(1 + *held / 16)
        } else {
            held.saturating_add(HELD_PER_SECOND / 2)
        };
    }

    /// Whether going so far in this direction would mean too steep a climb, or entering a known obstacle.
    pub(super) fn is_barred(
        &self,
        id: EntityId,
        direction: Angle,
        distance: Meters,
        mover: &MoverType,
    ) -> bool {
        let (image, from) = (self.image, self.at(id).body.position);
        let to = from + Vec2::polar(direction, distance);
        let rise = image.ground_height(to) - image.ground_height(from);
        let is_too_steep = rise * 100 > distance * i32::from(mover.max_slope_percent)
            && [from, to]
                .iter()
                .all(|&at| image.cover_at(at) != Cover::Road);
        // A short line can still cut an obstacle's corner.
        let meets_one =
            |quarters| self.knows_obstacle_at(id, from + (to - from).scale(quarters, 4));
        is_too_steep
            || (self.knows_obstacle_about(id, from, distance)
                && !meets_one(0)
                && (1..=4).any(meets_one))
    }

    fn speed_for_ground(&self, id: EntityId, direction: Angle, mover: &MoverType) -> Speed {
        let (image, body) = (self.image, &self.at(id).body);
        let ahead = |distance| body.position + Vec2::polar(direction, distance);
        let rise =
            image.ground_height(ahead(MoverType::SLOPE_RUN)) - image.ground_height(body.position);
        let speed = mover.speed_on(image.cover_at(body.position), rise);
        let soon = ahead(Meters::from_bits(body.speed.abs().to_bits()));
        if image
            .cover()
            .is_passable(body.position, soon, mover.going())
        {
            speed
        } else {
            speed.min(CRAWL)
        }
    }
}

/// The rate of turn that takes up `error` in one period, or as much of it as it can.
pub(super) fn turn_for(error: Angle, speed: Speed, mover: &MoverType) -> Angle {
    let turn = Angle::wrapping((error.signed() / i32::from(PERIOD_TICKS)).into());
    let shunts = mover.gear == Gear::Wheeled && speed < CRAWL;
    let most = Angle::from_bits(mover.turn_per_tick.to_bits() >> u8::from(shunts));
    Angle::ZERO.towards(turn, most)
}

/// The speed after one period of making for `wanted`.
pub(super) fn change_speed(speed: Speed, wanted: Speed, mover: &MoverType) -> Speed {
    let effort = i32::from(PERIOD_TICKS) << u8::from(wanted.abs() < speed.abs());
    speed.towards(wanted, mover.gain_per_tick * effort)
}
