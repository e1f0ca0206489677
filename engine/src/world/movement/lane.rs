//! Driving a route in formation.
//!
//! Each member of a unit drives its own lane beside the route, and paces itself on the leader.
//! Both errors decay, so a small difference between two worlds shrinks and does not grow.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::body::Body;
use super::mover::{Aim, CREEP, Course};
use crate::behaviour::{Goal, Headway, RoughPlace};
use crate::image::{Formation, MoverType, Route};
use crate::math::{Angle, Meters, Ratio, Speed, Vec2};
use crate::model::EntityId;
use crate::world::World;

/// A driver who is out of lane aims to be back in it this far ahead.
pub(super) const LOOK_AHEAD: Meters = Meters::from_int(60);
/// A driver leaves a lane that meets no-go ground within this distance.
const LOOK_OUT: Meters = Meters::from_int(180);
/// This near to the end of a leg, it has been reached.
const LEG_END: Meters = Meters::from_int(20);
/// A member drives at most this share of the ordered speed to regain its berth.
const CATCH_UP: Ratio = Ratio::from_milli(1500);
/// A member that has waited for its leader for this many half seconds goes on at a walk.
const PATIENCE: u8 = 50;
/// The most cells of a leg that are searched for the far side of an obstacle.
const MAX_SCAN: i32 = 96;

/// A leg that runs against a platform's heading counts as this much further away.
const WRONG_WAY: Meters = Meters::from_int(100);

/// How far a platform has come along its unit's route.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Along {
    leg: u16,
    /// From the end of the first leg to the end of this one. It wraps: only differences are used.
    leg_end_m: u16,
    /// For how many half seconds it has waited for its leader.
    waited: u8,
}

impl Along {
    pub fn has_leg_of(self, route: Route<'_>) -> bool {
        route.leg(self.leg).is_some()
    }

    /// For a platform that takes up a route part of the way along: the nearest leg.
    pub fn nearest(route: Route<'_>, body: &Body) -> Self {
        let legs = (0..route.point_count()).filter_map(|leg| {
            let (from, end) = route.leg(leg)?;
            let direction = (end - from).direction();
            let (ahead, right) = (body.position - from).in_frame(direction);
            let beyond = ahead - ahead.clamp(Meters::ZERO, from.distance(end));
            let is_against = (direction - body.heading).magnitude() > Angle::QUARTER.to_bits();
            let distance = Vec2::new(beyond, right).length() + WRONG_WAY * i32::from(is_against);
            Some((distance, leg))
        });
        Self {
            leg: legs.min().map_or(0, |(_, leg)| leg),
            ..Self::default()
        }
    }

    /// Takes the next leg. A route that ends where it starts goes round again.
    fn next(self, route: Route<'_>) -> Self {
        let leg = self.leg.saturating_add(1);
        let laps = route.leg(leg).is_none() && route.point(leg) == route.point(0);
        let leg = if laps { 0 } else { leg };
        let length = route.leg(leg).map(|(from, to)| from.distance(to));
        let length_m = length.unwrap_or_default().to_int() as u16;
        Self {
            leg,
            leg_end_m: self.leg_end_m.wrapping_add(length_m),
            ..self
        }
    }
}

/// Where a platform is, seen from its leg.
#[derive(Clone, Copy)]
struct OnLeg {
    end: Vec2,
    direction: Angle,
    /// How far ahead the leg ends.
    remaining: Meters,
}

impl OnLeg {
    fn new(route: Route<'_>, leg: u16, position: Vec2) -> Option<Self> {
        let (from, end) = route.leg(leg)?;
        let direction = (end - from).direction();
        Some(Self {
            end,
            direction,
            remaining: (end - position).in_frame(direction).0,
        })
    }

    /// The point so far ahead of the platform, but hardly past the end, and right of the leg.
    fn point(&self, ahead: Meters, right: Meters) -> Vec2 {
        let ahead = ahead.min(self.remaining.max(LEG_END));
        self.end + Vec2::from_frame(self.direction, ahead - self.remaining, right)
    }
}

impl World<'_> {
    pub(super) fn route_course(
        &mut self,
        id: EntityId,
        speed: Speed,
        formation: Option<Formation>,
        mover: &MoverType,
    ) -> Option<Course> {
        let route = self.unit_of(id)?.orders.route;
        let route = route.map_or(Route::default(), |route| self.image.route(route));
        if let Some(direction) = self.way_to_rejoin(id, route, mover) {
            return Some(Course { direction, speed });
        }
        let (mut ahead, right) = self.berth_of(id, formation)?;
        let Some(on_leg) = self.advance_along(id, route, right) else {
            self.at_mut(id).progress.headway = Headway::Arrived;
            return None;
        };
        let Some((aim, is_own)) = self.open_lane(id, on_leg, right, mover) else {
            self.leave_lane(id, route, on_leg, mover);
            let direction = self.way_to_rejoin(id, route, mover);
            let direction = direction.unwrap_or(self.at(id).body.heading);
            return Some(Course { direction, speed });
        };
        if !is_own {
            ahead = self.berth_of(id, Some(Formation::Column))?.0;
        }
        Some(Course {
            direction: (aim - self.at(id).body.position).direction(),
            speed: self
                .pace_on_leader(id, route, on_leg, ahead, speed)
                .unwrap_or(speed),
        })
    }

    /// Takes the next leg if it is time to, for a platform whose lane is `right` of the route.
    fn advance_along(&mut self, id: EntityId, route: Route<'_>, right: Meters) -> Option<OnLeg> {
        let entity = self.at_mut(id);
        let on_leg = OnLeg::new(route, entity.progress.along.leg, entity.body.position)?;
        if on_leg.remaining > LEG_END + right.abs() {
            return Some(on_leg);
        }
        let next = entity.progress.along.next(route);
        let on_next = OnLeg::new(route, next.leg, entity.body.position);
        // The lanes on the inside of a bend meet before the corner, those outside beyond it.
        let bend = on_next.map_or(0, |next| (next.direction - on_leg.direction).signed());
        let share = Ratio::from_bits(bend * 4).clamp(-Ratio::ONE, Ratio::ONE);
        if on_leg.remaining > LEG_END + right * share {
            return Some(on_leg);
        }
        entity.progress.along = next;
        on_next
    }

    /// Where to aim in the widest lane that is clear, and whether that is the platform's own.
    fn open_lane(
        &self,
        id: EntityId,
        on_leg: OnLeg,
        right: Meters,
        mover: &MoverType,
    ) -> Option<(Vec2, bool)> {
        let (cover, going) = (self.image.cover(), mover.going());
        let from = self.at(id).body.position;
        let widest = if right == Meters::ZERO { 0 } else { 3 };
        (0..=widest).rev().find_map(|thirds| {
            let right = Meters::from_bits(right.to_bits() / 3 * thirds);
            let [near, far] = [LOOK_AHEAD, LOOK_OUT].map(|ahead| on_leg.point(ahead, right));
            let is_open = self.cast_ahead(from, near, mover).blocked.is_none()
                && cover.is_passable(near, far, going);
            is_open.then_some((near, thirds == widest))
        })
    }

    /// Makes for the route beyond what blocks it, or takes the next leg if that has this one's end.
    fn leave_lane(&mut self, id: EntityId, route: Route<'_>, on_leg: OnLeg, mover: &MoverType) {
        let (image, going) = (self.image, mover.going());
        let is_open = |place: &RoughPlace| going.allows(image.cover_at(place.position()));
        let ahead = (0..MAX_SCAN).map(|cells| LOOK_OUT + image.cover().cell_size() * cells);
        let mut places = ahead.map(|ahead| RoughPlace::near(on_leg.point(ahead, Meters::ZERO)));
        let rejoin = places
            .find(is_open)
            .or(Some(RoughPlace::near(on_leg.end)).filter(is_open));
        let progress = &mut self.at_mut(id).progress;
        match rejoin.filter(|_| on_leg.remaining > LOOK_AHEAD) {
            Some(place) => progress.aim = Aim::Rejoin(place),
            None => progress.along = progress.along.next(route),
        }
    }

    /// The way to the point at which the platform rejoins its route, until it is there or past.
    fn way_to_rejoin(
        &mut self,
        id: EntityId,
        route: Route<'_>,
        mover: &MoverType,
    ) -> Option<Angle> {
        let Aim::Rejoin(place) = self.at(id).progress.aim else {
            return None;
        };
        let (from, to) = (self.at(id).body.position, place.position());
        let on_leg = OnLeg::new(route, self.at(id).progress.along.leg, from);
        let has_passed = on_leg.is_some_and(|leg| {
            leg.remaining > LOOK_OUT && (to - from).in_frame(leg.direction).0 < Meters::ZERO
        });
        let is_near = from.is_within(to, LOOK_AHEAD - LEG_END);
        if has_passed || (is_near && self.cast_ahead(from, to, mover).blocked.is_none()) {
            let progress = &mut self.at_mut(id).progress;
            (progress.aim, progress.detour) = (Aim::Route, None);
            return None;
        }
        self.way_to(id, to, mover).or_else(|| {
            // The point may lie in a clearing or on an island, and the leg's end still be in reach.
            let entity = self.at_mut(id);
            let end = RoughPlace::near(route.leg(entity.progress.along.leg)?.1);
            if end != place {
                entity.progress.aim = Aim::Rejoin(end);
                entity.progress.headway = Headway::UnderWay;
            }
            Some(entity.body.heading)
        })
    }

    /// The leader's speed, with what closes the gap to the berth in about eight seconds.
    fn pace_on_leader(
        &mut self,
        id: EntityId,
        route: Route<'_>,
        on_leg: OnLeg,
        ahead: Meters,
        ordered: Speed,
    ) -> Option<Speed> {
        let leader_id = self.unit_of(id)?.leader;
        let is_on_route = matches!(self.goal(leader_id), Goal::Route(..) | Goal::Halt);
        let leader = self
            .in_play(leader_id)
            .filter(|_| is_on_route && leader_id != id)?;
        let (leader_along, leader_speed) = (leader.progress.along, leader.body.speed);
        let leader_on_leg = OnLeg::new(route, leader_along.leg, leader.body.position);
        let along = &mut self.at_mut(id).progress.along;
        // Once the leader has arrived, those abreast of it still have to.
        let leader_remaining = leader_on_leg.map_or(Meters::ZERO, |leg| leg.remaining);
        let legs_m = leader_along.leg_end_m.wrapping_sub(along.leg_end_m);
        let lead = Meters::from_int((legs_m as i16).into()) + on_leg.remaining - leader_remaining;
        let speed = leader_speed + Speed::from_bits((lead + ahead).to_bits() / 8);
        // A new leader may be far behind, and a member that stood until it came up would look stuck.
        let speed = speed.max(Speed::from_bits(leader_speed.to_bits() / 4));
        let slow = ordered.min(Speed::ONE);
        if speed >= slow {
            along.waited = along.waited.saturating_sub(1);
        } else if leader_on_leg.is_none() {
            along.leg = if speed < CREEP {
                leader_along.leg
            } else {
                along.leg
            };
        } else if along.waited >= PATIENCE {
            return Some(slow);
        } else {
            along.waited += 1;
        }
        Some(speed.min(ordered * CATCH_UP))
    }
}
