//! The mover: turns a thinker's goal into a speed and a rate of turn.
//!
//! `lane` and `unit` say where a member of a formation belongs, `path` finds the way there round
//! no-go ground, and `traffic` bends that round other platforms.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::lane::Along;
use super::path::Detour;
use crate::behaviour::{Goal, Headway, RoughPlace};
use crate::image::{Gear, MoverType, Route};
use crate::math::{Angle, Meters, Ratio, Speed, Vec2};
use crate::model::{EntityId, TICKS_PER_SECOND};
use crate::world::World;

pub(in crate::world) const PERIOD_TICKS: u16 = 5;
/// Slower than this is not worth moving for.
pub(super) const CREEP: Speed = Speed::from_milli(300);
/// This near to a place, it has been reached.
const ARRIVAL: Meters = Meters::from_int(8);
/// A driver who is held up this near to a place takes it to be occupied.
const CROWDED_ARRIVAL: Meters = Meters::from_int(48);
/// A detour still serves if its goal moves by this much.
const SAME_WAY: Meters = Meters::from_int(128);
/// A driver slows to this when no-go ground is a second ahead. Wheels shunt below it.
const CRAWL: Speed = Speed::from_int(2);
/// How [`Progress::held`] grows in each second without headway.
const HELD_PER_SECOND: u8 = 4;

/// The goal that a mover's path and headway belong to.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub(in crate::world) enum Aim {
    #[default]
    Route,
    /// The route, by way of this point of it beyond an obstacle.
    Rejoin(RoughPlace),
    Place(RoughPlace),
    Berth,
}

/// What a mover remembers.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Progress {
    pub along: Along,
    /// Its number in the formation, once losses have changed that from its number in the unit.
    pub place: Option<u8>,
    pub aim: Aim,
    pub headway: Headway,
    pub detour: Option<Detour>,
    /// Grows while it wants to get on and does not, and shrinks while it does.
    pub held: u8,
}

impl Progress {
    pub fn has_leg_of(self, route: Route<'_>) -> bool {
        self.along.has_leg_of(route)
    }

    /// Whether it has been held up for long enough to try harder.
    pub fn is_held(&self) -> bool {
        self.held >= 6 * HELD_PER_SECOND
    }

    /// A halt changes nothing, so that the mover can go on where it left off.
    fn taking_up(self, goal: Goal) -> Self {
        let aim = match (goal, self.aim) {
            (Goal::Halt, _) | (Goal::Route(..), Aim::Rejoin(_)) => self.aim,
            (Goal::Route(..), _) => Aim::Route,
            (Goal::To(place, _) | Goal::Dash(place), _) => Aim::Place(place),
            (Goal::Berth(_), _) => Aim::Berth,
        };
        match (self.aim, aim) {
            _ if aim == self.aim => self,
            (Aim::Place(old), Aim::Place(new))
                if old.position().is_within(new.position(), SAME_WAY) =>
            {
                Self {
                    aim,
                    headway: Headway::UnderWay,
                    ..self
                }
            }
            _ => Self {
                aim,
                along: self.along,
                place: self.place,
                ..Self::default()
            },
        }
    }
}

/// The direction and speed that a driver wants.
#[derive(Clone, Copy)]
pub(in crate::world) struct Course {
    pub direction: Angle,
    pub speed: Speed,
}

impl World<'_> {
    /// Where a platform's thinker last told its mover to go.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn goal(&self, id: EntityId) -> Goal {
        let entity = self.state.entities.get(id.index());
        entity.map_or(Goal::Halt, |entity| entity.mind.intent.goal)
    }

    /// How a platform's mover is getting on with that goal.
    ///
    /// One that other platforms have blocked for 40 s says that it has no way, but keeps trying.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn headway(&self, id: EntityId) -> Headway {
        let progress = self.state.entities.get(id.index()).map(|e| e.progress);
        let progress = progress.unwrap_or_default().taking_up(self.goal(id));
        match progress.headway {
            Headway::UnderWay if progress.held >= 40 * HELD_PER_SECOND => Headway::NoWay,
            headway => headway,
        }
    }

    /// Forgets a platform's progress and path, for when its orders change.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn restart_movement(&mut self, id: EntityId) {
        if let Some(entity) = self.state.entities.get_mut(id.index()) {
            entity.progress = Progress::default();
            self.review_leader(id);
        }
    }

    /// Runs until the platform stands still with nowhere to go.
    pub(in crate::world) fn steer(&mut self, id: EntityId) -> Option<u16> {
        let mover = self.image.platform_of(id)?.mover.as_ref()?;
        let (ordered, goal) = (self.unit_of(id)?.orders.speed, self.goal(id));
        let (is_posed, entity) = (self.is_posed(id), self.at_mut(id));
        if is_posed || !entity.damage.can_move() {
            return None;
        }
        entity.progress = entity.progress.taking_up(goal);
        let wanted = match goal {
            Goal::Halt => None,
            Goal::Berth(formation) => self.berth_course(id, formation, mover),
            _ if entity.progress.headway != Headway::UnderWay => None,
            Goal::Route(pace, formation) => self.route_course(id, ordered * pace, formation, mover),
            Goal::To(place, pace) => self.place_course(id, place, ordered * pace, mover),
            Goal::Dash(place) => self.place_course(id, place, mover.top_speed, mover),
        };
        match wanted.filter(|course| course.speed >= CREEP) {
            Some(course) => self.drive(id, course, mover),
            None => self.brake(id, mover),
        }
        (wanted.is_some() || self.at(id).body.speed != Speed::ZERO).then_some(PERIOD_TICKS)
    }

    fn brake(&mut self, id: EntityId, mover: &MoverType) {
        let body = self.at(id).body;
        let speed = change_speed(body.speed, Speed::ZERO, mover);
        if speed == Speed::ZERO {
            return self.at_mut(id).body.stop();
        }
        let speed_limit = self.way_through_traffic(id, body.heading, mover).1;
        let body = &mut self.at_mut(id).body;
        (body.speed, body.turn_per_tick) = (speed.min(speed_limit), Angle::ZERO);
    }

    fn drive(&mut self, id: EntityId, course: Course, mover: &MoverType) {
        let (direction, speed_limit) = self.way_through_traffic(id, course.direction, mover);
        let possible = course.speed.min(self.speed_for_ground(id, mover));
        let entity = self.at_mut(id);
        let (body, held) = (&mut entity.body, &mut entity.progress.held);
        let error = direction - body.heading;
        let turn = Angle::wrapping((error.signed() / i32::from(PERIOD_TICKS)).into());
        let shunts = mover.gear == Gear::Wheeled && body.speed < CRAWL;
        let most = Angle::from_bits(mover.turn_per_tick.to_bits() >> u8::from(shunts));
        body.turn_per_tick = Angle::ZERO.towards(turn, most);
        let speed = possible * error.cos().max(Ratio::ZERO);
        body.speed = change_speed(body.speed, speed, mover).min(speed_limit);

        let is_free = direction == course.direction && speed_limit >= possible.min(CRAWL);
        let made_good = body.speed * (course.direction - body.heading).cos();
        *held = if is_free || made_good * 4 >= possible {
            held.saturating_sub(1 + *held / 16)
        } else {
            held.saturating_add(HELD_PER_SECOND / 2)
        };
    }

    fn speed_for_ground(&self, id: EntityId, mover: &MoverType) -> Speed {
        let (image, body) = (self.image, &self.at(id).body);
        let ahead = |distance| body.position + Vec2::polar(body.heading, distance);
        let rise =
            image.ground_height(ahead(MoverType::SLOPE_RUN)) - image.ground_height(body.position);
        let speed = mover.speed_on(image.cover_at(body.position), rise);
        let soon = ahead(Meters::from_bits(body.speed.to_bits()));
        if image
            .cover()
            .is_passable(body.position, soon, mover.going())
        {
            speed
        } else {
            speed.min(CRAWL)
        }
    }

    fn place_course(
        &mut self,
        id: EntityId,
        place: RoughPlace,
        speed: Speed,
        mover: &MoverType,
    ) -> Option<Course> {
        let from = self.at(id).body.position;
        let to = self.edge_of_no_go(from, place.position(), mover);
        if self.has_reached(id, to) {
            self.at_mut(id).progress.headway = Headway::Arrived;
            return None;
        }
        // It brakes at half of what it could, so that it never overshoots.
        let braking = mover.gain_per_tick * (2 * TICKS_PER_SECOND as i32);
        let room = (from.distance(to) - ARRIVAL).wide().unsigned_abs();
        let safe = Meters::sqrt(room * braking.wide().unsigned_abs());
        Some(Course {
            direction: self.way_to(id, to, mover)?,
            speed: speed.min(Speed::from_bits(safe.to_bits()).max(Speed::ONE)),
        })
    }

    /// Whether a platform is at `to`, or as near as others let it come.
    pub(super) fn has_reached(&self, id: EntityId, to: Vec2) -> bool {
        let entity = self.at(id);
        let is_held = entity.progress.is_held();
        let near = if is_held { CROWDED_ARRIVAL } else { ARRIVAL };
        entity.body.position.is_within(to, near)
    }
}

/// The speed after one period of making for `wanted`.
fn change_speed(speed: Speed, wanted: Speed, mover: &MoverType) -> Speed {
    let effort = i32::from(PERIOD_TICKS) << u8::from(wanted < speed);
    speed.towards(wanted, mover.gain_per_tick * effort)
}
