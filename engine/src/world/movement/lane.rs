//! Driving a route in formation.
//!
//! Each member of a unit drives its own lane beside the route, and paces itself on the leader.
//! Both errors decay, so a small difference between two worlds shrinks and does not grow.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::body::Body;
use super::mover::{Aim, CREEP, Course, braking_speed};
use super::reckoning::{BEATS_PER_CELL, Bearing, Reckoning};
use super::walk::{Gait, Walk};
use crate::behaviour::{Goal, Headway, RoughPlace};
use crate::image::{Formation, MoverType, Route};
use crate::math::{Angle, Meters, Ratio, Speed, Vec2};
use crate::model::EntityId;
use crate::world::World;

/// A driver who is out of lane aims to be back in it this far ahead.
pub(super) const LOOK_AHEAD: Meters = Meters::from_int(60);
/// A driver leaves a lane that meets closed ground within this distance.
const LOOK_OUT: Meters = Meters::from_int(180);
/// This near to the end of a leg, it has been reached.
const LEG_END: Meters = Meters::from_int(20);
/// A member that is out of its lane keeps this much further back.
const CROSSING_ROOM: Meters = Meters::from_int(25);
/// A member drives at most this share of the ordered speed to regain its berth.
const CATCH_UP: Ratio = Ratio::from_milli(1500);
/// A member that has waited for its leader for this many half seconds goes on at a walk.
const PATIENCE: u8 = 50;
/// A driver heeds this many cells of a line.
pub(super) const HEED_CELLS: u16 = 16;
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
    pub fn leg(self) -> u16 {
        self.leg
    }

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

    /// What the slowest cell takes on the lane so far right of the leg, as far as a driver at
    /// `from` looks. `None` if the lane is closed.
    fn lane_beats(&self, from: Vec2, right: Meters, ground: &Reckoning<'_>) -> Option<u32> {
        let cover = ground.image.cover();
        let [near, far] = [LOOK_AHEAD, LOOK_OUT].map(|ahead| self.point(ahead, right));
        let is_open = |(from, to): (Vec2, Vec2)| {
            let walk = || {
                Walk::new(
                    ground,
                    cover.square_at(from),
                    cover.square_at(to),
                    Gait::Easy,
                )
            };
            cover
                .cast(from, to, ground.going, HEED_CELLS)
                .blocked
                .is_none()
                && (!ground.has_hazards()
                    || walk().take(HEED_CELLS.into()).all(|step| step.is_ok()))
        };
        if !is_open((from, near)) || !is_open((near, far)) {
            return None;
        }
        // As the driver goes on, every point of the lane comes under one of these in its turn.
        let heading = Some(Bearing::of(self.direction));
        let points = [near, near + (far - near).scale(1, 2), far];
        // Nor does it open out again while slow ground is still beside it.
        let beside = ground.level_beats(ground.image.cover_at(self.point(Meters::ZERO, right)));
        points
            .into_iter()
            .try_fold(beside.unwrap_or(0), |slowest: u32, at| {
                let beats = ground.beats(at, ground.image.cover_at(at), heading).ok()?;
                Some(slowest.max(beats))
            })
    }
}

impl World<'_> {
    pub(super) fn route_course(
        &mut self,
        id: EntityId,
        speed: Speed,
        formation: Option<Formation>,
        ground: &Reckoning<'_>,
    ) -> Option<Course> {
        let route = self.route_of(id);
        let route = route.as_ref().map_or(Route::default(), |it| it.get());
        if let Some(place) = self.place_to_rejoin(id, route, ground) {
            return self.rejoin_course(id, route, (place, speed), ground);
        }
        let (mut ahead, right) = self.berth_of(id, formation)?;
        let Some(on_leg) = self.advance_along(id, route, right) else {
            self.at_mut(id).progress.headway = Headway::Arrived;
            return None;
        };
        let Some((aim, is_own)) = self.open_lane(id, on_leg, right, ground) else {
            self.leave_lane(id, route, on_leg, ground);
            return match self.at(id).progress.aim {
                Aim::Rejoin(place) => self.rejoin_course(id, route, (place, speed), ground),
                _ => Some(Course {
                    direction: self.at(id).body.course(),
                    speed,
                }),
            };
        };
        if !is_own {
            ahead = self.berth_of(id, Some(Formation::Column))?.0;
        }
        // Two who must cross each other's lanes would otherwise keep abreast, and never could.
        let is_in_lane = on_leg
            .point(Meters::ZERO, right)
            .is_within(self.at(id).body.position, LEG_END);
        if is_own && !is_in_lane {
            ahead -= CROSSING_ROOM;
        }
        let paced = match self.goal(id) {
            Goal::Lane(..) => None,
            _ => self.pace_on_leader(id, route, on_leg, ahead, speed),
        };
        Some(Course {
            direction: (aim - self.at(id).body.position).direction(),
            speed: paced.unwrap_or(speed),
        })
    }

    /// The same for an aircraft, which has nothing to go round, and turns on a circle of this radius.
    pub(super) fn air_route_course(
        &mut self,
        id: EntityId,
        (speed, formation): (Speed, Option<Formation>),
        radius: Meters,
        mover: &MoverType,
    ) -> Option<Course> {
        let route = self.route_of(id);
        let route = route.as_ref().map_or(Route::default(), |it| it.get());
        let (ahead, right) = self.berth_of(id, formation)?;
        let Some(on_leg) = self.advance_along(id, route, right) else {
            self.at_mut(id).progress.headway = Headway::Arrived;
            return None;
        };
        let aim = on_leg.point(LOOK_AHEAD.max(radius * 2), right);
        let paced = self
            .pace_on_leader(id, route, on_leg, ahead, speed)
            .unwrap_or(speed);
        let entity = self.at(id);
        let is_last = !entity.progress.along.next(route).has_leg_of(route);
        let most = if is_last {
            braking_speed(on_leg.remaining, mover)
        } else {
            Speed::MAX
        };
        Some(Course {
            direction: (aim - entity.body.position).direction(),
            speed: paced.min(most),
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

    /// Where to aim in the widest lane that is open and not much slower than the route itself, and
    /// whether that is the platform's own.
    fn open_lane(
        &self,
        id: EntityId,
        on_leg: OnLeg,
        right: Meters,
        ground: &Reckoning<'_>,
    ) -> Option<(Vec2, bool)> {
        let from = self.at(id).body.position;
        let widest = if right == Meters::ZERO { 0 } else { 3 };
        let mut on_route = None;
        (0..=widest).rev().find_map(|thirds| {
            let right = Meters::from_bits(right.to_bits() / 3 * thirds);
            let beats = on_leg.lane_beats(from, right, ground)?;
            let is_slow = thirds > 0 && beats > BEATS_PER_CELL * 3 / 2 && {
                let best =
                    on_route.get_or_insert_with(|| on_leg.lane_beats(from, Meters::ZERO, ground));
                best.is_some_and(|best| beats > best * 3 / 2)
            };
            (!is_slow).then(|| (on_leg.point(LOOK_AHEAD, right), thirds == widest))
        })
    }

    /// Makes for the route beyond what blocks it, or takes the next leg if that has this one's end.
    fn leave_lane(
        &mut self,
        id: EntityId,
        route: Route<'_>,
        on_leg: OnLeg,
        ground: &Reckoning<'_>,
    ) {
        let (cell, heading) = (
            self.image.cover().cell_size(),
            Bearing::of(on_leg.direction),
        );
        let is_open = |place: &RoughPlace| ground.beats_at(place.position(), heading).is_ok();
        let ahead = (0..MAX_SCAN).map(|cells| LOOK_OUT + cell * cells);
        let mut places = ahead.map(|ahead| RoughPlace::near(on_leg.point(ahead, Meters::ZERO)));
        let progress = &mut self.at_mut(id).progress;
        let next = progress.along.next(route);
        // With no leg to go on to, it gets as near to the end as it can.
        let end = Some(RoughPlace::near(on_leg.end));
        let rejoin = places
            .find(is_open)
            .or(end.filter(|end| is_open(end) || !next.has_leg_of(route)));
        progress.way = Default::default();
        match rejoin.filter(|_| on_leg.remaining > LOOK_AHEAD) {
            Some(place) => progress.aim = Aim::Rejoin(place),
            None => progress.along = next,
        }
    }

    /// The point at which the platform rejoins its route, until it is there or past.
    fn place_to_rejoin(
        &mut self,
        id: EntityId,
        route: Route<'_>,
        ground: &Reckoning<'_>,
    ) -> Option<RoughPlace> {
        let Aim::Rejoin(place) = self.at(id).progress.aim else {
            return None;
        };
        let (from, to) = (self.at(id).body.position, place.position());
        let on_leg = OnLeg::new(route, self.at(id).progress.along.leg, from);
        let has_passed = on_leg.is_some_and(|leg| {
            leg.remaining > LOOK_OUT && (to - from).in_frame(leg.direction).0 < Meters::ZERO
        });
        let is_near = from.is_within(to, LOOK_AHEAD - LEG_END);
        if has_passed || (is_near && self.image.cover().is_passable(from, to, ground.going)) {
            let progress = &mut self.at_mut(id).progress;
            (progress.aim, progress.way) = (Aim::Route, Default::default());
            return None;
        }
        Some(place)
    }

    fn rejoin_course(
        &mut self,
        id: EntityId,
        route: Route<'_>,
        (place, speed): (RoughPlace, Speed),
        ground: &Reckoning<'_>,
    ) -> Option<Course> {
        let direction = self.way_to(id, place.position(), ground);
        let progress = &mut self.at_mut(id).progress;
        let end = RoughPlace::near(route.leg(progress.along.leg)?.1);
        // The point may lie in a clearing or on an island, and the leg's end still be in reach.
        if progress.headway != Headway::UnderWay && end != place {
            (progress.aim, progress.headway) = (Aim::Rejoin(end), Headway::UnderWay);
        }
        Some(Course {
            direction: direction?,
            speed,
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
        // A leader who is going round something is not where the route would have it.
        if matches!(leader.progress.aim, Aim::Rejoin(_)) {
            return None;
        }
        let (leader_along, leader_speed) = (leader.progress.along, leader.body.speed.abs());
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
