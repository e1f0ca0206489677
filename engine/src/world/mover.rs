//! The mover: turns a thinker's goal into a speed and a rate of turn.
//!
//! Each member of a unit drives its own lane beside the route, and paces itself on the leader.
//! Both errors decay, so a small difference between two worlds shrinks and does not grow.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::World;
use crate::behaviour::{Goal, Headway};
use crate::image::{MoverType, Route};
use crate::math::{Angle, Meters, Ratio, Speed, Vec2};
use crate::model::EntityId;

pub(super) const PERIOD_TICKS: u16 = 5;
/// A driver who is out of lane aims to be back in it this far ahead.
const LOOK_AHEAD: Meters = Meters::from_int(60);
/// This near to the end of a leg, or to a place, it has been reached.
const ARRIVAL: Meters = Meters::from_int(20);
/// A member drives at most this share of the ordered speed to regain its station.
const CATCH_UP: Ratio = Ratio::from_milli(1500);
/// Slower than this is not worth moving for.
const CREEP: Speed = Speed::from_milli(300);

/// How far a platform has come along its unit's route.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(super) struct Progress {
    leg: u16,
    /// From the end of the first leg to the end of this one. It wraps: only differences are used.
    leg_end_m: u16,
}

impl Progress {
    pub fn has_leg_of(self, route: Route<'_>) -> bool {
        route.leg(self.leg).is_some()
    }

    /// The progress on the next leg. A route that ends where it starts goes round again.
    fn next(self, route: Route<'_>) -> Self {
        let leg = self.leg.saturating_add(1);
        let laps = route.leg(leg).is_none() && route.point(leg) == route.point(0);
        let leg = if laps { 0 } else { leg };
        let length = route.leg(leg).map(|(from, to)| from.distance(to));
        let length_m = length.unwrap_or_default().to_int() as u16;
        Self {
            leg,
            leg_end_m: self.leg_end_m.wrapping_add(length_m),
        }
    }
}

/// Where a platform is, seen from its leg.
#[derive(Clone, Copy)]
struct OnLeg {
    direction: Angle,
    /// How far ahead the leg ends.
    remaining: Meters,
    /// How far to the platform's right the leg lies.
    across: Meters,
}

impl OnLeg {
    fn new(route: Route<'_>, leg: u16, position: Vec2) -> Option<Self> {
        let (from, to) = route.leg(leg)?;
        let direction = (to - from).direction();
        let (remaining, across) = (to - position).in_frame(direction);
        Some(Self {
            direction,
            remaining,
            across,
        })
    }
}

/// The direction and speed that a driver wants.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub direction: Angle,
    pub speed: Speed,
}

impl World<'_> {
    /// How a platform's mover is getting on with the goal of its last thought.
    pub fn headway(&self, id: EntityId) -> Headway {
        let is_there = |place: crate::behaviour::Place| {
            self.at(id)
                .body
                .position
                .is_within(place.position(), ARRIVAL)
        };
        match self.at(id).mind.intent.goal {
            Goal::To(place, _) | Goal::Dash(place) if is_there(place) => Headway::Arrived,
            _ => Headway::UnderWay,
        }
    }

    /// Forgets a platform's progress and path, for when its orders change.
    pub fn restart_movement(&mut self, id: EntityId) {
        if let Some(entity) = self.state.entities.get_mut(id.index()) {
            entity.progress = Progress::default();
        }
    }

    /// Runs until the platform stands still with nowhere to go.
    pub(super) fn steer(&mut self, id: EntityId) -> Option<u16> {
        let mover = self.image.platform_of(id)?.mover?;
        let entity = self.at(id);
        if !entity.damage.can_move() {
            return None;
        }
        let wanted = match entity.mind.intent.goal {
            Goal::Halt => None,
            Goal::Route(pace, _) => self.route_course(id, pace),
            Goal::Station(_) => self.route_course(id, Ratio::ONE),
            Goal::To(place, _) | Goal::Dash(place) => {
                self.dash_course(id, place.position(), &mover)
            }
        };
        let halt = Course {
            direction: self.at(id).body.heading,
            speed: Speed::ZERO,
        };
        let course = wanted.filter(|course| course.speed >= CREEP);
        self.drive(id, course.unwrap_or(halt), &mover);
        (wanted.is_some() || self.at(id).body.speed != Speed::ZERO).then_some(PERIOD_TICKS)
    }

    fn drive(&mut self, id: EntityId, course: Course, mover: &MoverType) {
        if course.speed == Speed::ZERO && self.at(id).body.speed == Speed::ZERO {
            return self.at_mut(id).body.stop();
        }
        let (direction, speed_limit) = self.way_through_traffic(id, course.direction);
        let body = &mut self.at_mut(id).body;
        let (error, ticks) = (direction - body.heading, i32::from(PERIOD_TICKS));
        let turn = Angle::wrapping((error.signed() / ticks).into());
        body.turn_per_tick = Angle::ZERO.towards(turn, mover.turn_per_tick);
        let speed = course.speed.min(mover.top_speed) * error.cos().max(Ratio::ZERO);
        let effort = if speed < body.speed { 2 * ticks } else { ticks };
        let speed = body.speed.towards(speed, mover.gain_per_tick * effort);
        body.speed = speed.min(speed_limit);
        if course.speed == Speed::ZERO && body.speed == Speed::ZERO {
            body.stop();
        }
    }

    fn dash_course(&self, id: EntityId, to: Vec2, mover: &MoverType) -> Option<Course> {
        let (from, to) = (self.at(id).body.position, self.image.terrain().clamp(to));
        (!from.is_within(to, ARRIVAL)).then(|| Course {
            direction: (to - from).direction(),
            speed: mover.top_speed,
        })
    }

    fn route_course(&mut self, id: EntityId, pace: Ratio) -> Option<Course> {
        let unit = *self.unit_of(id)?;
        let route = self.image.route(unit.orders.route?);
        let (ahead, right) = self.station_of(id)?;
        let on_leg = self.advance_along(id, route, right)?;
        let offset = on_leg.across + right;
        let ordered = unit.orders.speed * pace;
        let pacing = self.speed_to_keep_station(id, unit.leader, route, on_leg, ahead);
        Some(Course {
            direction: on_leg.direction + Angle::atan2(offset.to_bits(), LOOK_AHEAD.to_bits()),
            speed: pacing.map_or(ordered, |speed| speed.min(ordered * CATCH_UP)),
        })
    }

    /// Takes the next leg if it is time to, for a platform whose lane is `right` of the route.
    fn advance_along(&mut self, id: EntityId, route: Route<'_>, right: Meters) -> Option<OnLeg> {
        let entity = self.at_mut(id);
        let on_leg = OnLeg::new(route, entity.progress.leg, entity.body.position)?;
        if on_leg.remaining > ARRIVAL + right.abs() {
            return Some(on_leg);
        }
        let next = entity.progress.next(route);
        let on_next = OnLeg::new(route, next.leg, entity.body.position);
        // The lanes on the inside of a bend meet before the corner, those outside beyond it.
        let bend = on_next.map_or(0, |next| (next.direction - on_leg.direction).signed());
        let share = Ratio::from_bits(bend * 4).clamp(-Ratio::ONE, Ratio::ONE);
        if on_leg.remaining > ARRIVAL + right * share {
            return Some(on_leg);
        }
        entity.progress = next;
        on_next
    }

    /// The leader's speed, with what closes the gap to the station in about eight seconds.
    fn speed_to_keep_station(
        &self,
        id: EntityId,
        leader_id: EntityId,
        route: Route<'_>,
        on_leg: OnLeg,
        ahead: Meters,
    ) -> Option<Speed> {
        let leader = self.in_play(leader_id).filter(|_| leader_id != id)?;
        let leader_ahead = self.station_of(leader_id)?.0;
        let leader_on_leg = OnLeg::new(route, leader.progress.leg, leader.body.position);
        // Once the leader has arrived, those abreast of it still have to.
        let leader_remaining = leader_on_leg.map_or(Meters::ZERO, |leg| leg.remaining);
        let legs_m = leader
            .progress
            .leg_end_m
            .wrapping_sub(self.at(id).progress.leg_end_m);
        let lead = Meters::from_int((legs_m as i16).into()) + on_leg.remaining - leader_remaining;
        let gap = lead + ahead - leader_ahead;
        let speed = leader.body.speed + Speed::from_bits(gap.to_bits() / 8);
        // A new leader may be far behind, and a member that stood until it came up would look stuck.
        Some(speed.max(Speed::from_bits(leader.body.speed.to_bits() / 4)))
    }
}
