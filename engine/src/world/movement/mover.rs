//! The mover: turns a thinker's goal into a course.
//!
//! `lane` and `unit` say where a member of a formation belongs, and `path` finds the way to a place.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::drive::{Gearbox, HELD_PER_SECOND};
use super::lane::Along;
use super::path::Way;
use super::reckoning::Reckoning;
use crate::behaviour::{Goal, Headway, RoughPlace};
use crate::image::{MoverType, Route};
use crate::math::{Angle, Meters, Speed, Vec2};
use crate::model::{EntityId, Failure, TICKS_PER_SECOND};
use crate::world::World;

pub(in crate::world) const PERIOD_TICKS: u16 = 5;
/// Slower than this is not worth moving for.
pub(super) const CREEP: Speed = Speed::from_milli(300);
/// This near to a place, it has been reached.
const ARRIVAL: Meters = Meters::from_int(8);
/// The same for a fighting position, where a few metres decide what shows over a crest.
const EXACT_ARRIVAL: Meters = Meters::from_int(2);
/// A driver who is held up this near to a place takes it to be occupied.
const CROWDED_ARRIVAL: Meters = Meters::from_int(48);
/// A way still serves if its goal moves by this much.
const SAME_WAY: Meters = Meters::from_int(128);
/// A driver backs out of a minefield at this speed.
const BACKING_OUT: Speed = Speed::from_int(3);
/// After being held up for this long, a driver looks for another way...
const DETOUR_AFTER_S: u8 = 12;
/// ...or after this long, if those in the way are themselves trying to get on.
const QUEUE_S: u8 = 30;

/// The goal that a mover's path and headway belong to.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub(in crate::world) enum Aim {
    #[default]
    Route,
    /// The route, by way of this point of it beyond an obstacle.
    Rejoin(RoughPlace),
    Place(RoughPlace),
    /// The same under cover from so many threats.
    Covered(RoughPlace, u8),
    /// An exact position, known by its rough place and the low bits of its metres.
    Spot(RoughPlace, u8),
    Berth,
}

impl Aim {
    /// Whether both are of one kind, and for places that are this near to each other.
    pub fn is_like(self, other: Self, within: Meters) -> bool {
        match (self, other) {
            (Self::Rejoin(own), Self::Rejoin(other))
            | (Self::Place(own), Self::Place(other))
            | (Self::Covered(own, _), Self::Covered(other, _)) => {
                own.position().is_within(other.position(), within)
            }
            _ => false,
        }
    }
}

/// What a mover remembers.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Progress {
    pub along: Along,
    /// Its number in the formation, once losses have changed that from its number in the unit.
    pub place: Option<u8>,
    pub aim: Aim,
    pub headway: Headway,
    pub way: Way,
    /// Grows while it wants to get on and does not, and shrinks while it does.
    pub held: u8,
    pub gear: Gearbox,
}

impl Progress {
    pub fn has_leg_of(&self, route: Route<'_>) -> bool {
        self.along.has_leg_of(route)
    }

    /// Whether it has been held up for long enough to try harder.
    pub fn is_held(&self) -> bool {
        self.held >= 6 * HELD_PER_SECOND
    }

    /// A halt changes nothing, so that the mover can go on where it left off.
    fn aim_for(&self, goal: Goal) -> Aim {
        match (goal, self.aim) {
            (Goal::Halt, _) | (Goal::Route(..) | Goal::Lane(..), Aim::Rejoin(_)) => self.aim,
            (Goal::Route(..) | Goal::Lane(..), _) => Aim::Route,
            (Goal::To(place, _) | Goal::Dash(place), _) => Aim::Place(place),
            (Goal::Occupy(spot), _) => {
                let low_bits = |part: Meters| part.to_int() as u8 & 15;
                let exact = low_bits(spot.east) << 4 | low_bits(spot.north);
                Aim::Spot(RoughPlace::near(spot), exact)
            }
            (Goal::Covered(place, _, threats), _) => Aim::Covered(place, threats),
            (Goal::Berth(_), _) => Aim::Berth,
        }
    }

    /// Whether its way so far serves for another aim.
    fn is_on_way_to(&self, aim: Aim) -> bool {
        matches!(aim, Aim::Place(_)) && self.aim.is_like(aim, SAME_WAY)
    }

    pub(super) fn take_up(&mut self, goal: Goal) {
        let aim = self.aim_for(goal);
        if aim == self.aim {
            return;
        }
        if !self.is_on_way_to(aim) {
            *self = Self {
                along: self.along,
                place: self.place,
                ..Self::default()
            };
        }
        (self.aim, self.headway) = (aim, Headway::UnderWay);
    }

    /// How it would stand once it had taken up `goal`.
    fn headway_to(&self, goal: Goal) -> Headway {
        let aim = self.aim_for(goal);
        let is_blocked = self.held >= 40 * HELD_PER_SECOND;
        match (aim == self.aim, self.headway) {
            (true, Headway::UnderWay) if is_blocked => Headway::NoWay(Failure::Blocked),
            (true, headway) => headway,
            (false, _) if is_blocked && self.is_on_way_to(aim) => Headway::NoWay(Failure::Blocked),
            (false, _) => Headway::UnderWay,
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
        let entity = self.state.entities.get(id.index());
        entity.map_or(Headway::UnderWay, |it| {
            it.progress.headway_to(it.mind.intent.goal)
        })
    }

    /// Forgets a platform's progress and path, for when its orders change.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn restart_movement(&mut self, id: EntityId) {
        if let Some(entity) = self.state.entities.get_mut(id.index()) {
            entity.progress = Progress::default();
            self.review_leader(id);
        }
    }

    /// Has a platform take up its unit's route from where it is, and not from the route's start.
    pub(in crate::world) fn take_nearest_leg(&mut self, id: EntityId) {
        let (route, entity) = (self.route_of(id), self.at_mut(id));
        let route = route.as_ref().map_or(Route::default(), |it| it.get());
        entity.progress.along = Along::nearest(route, &entity.body);
    }

    /// Runs until the platform stands still with nowhere to go.
    pub(in crate::world) fn steer(&mut self, id: EntityId) -> Option<u16> {
        let mover = self.image.platform_of(id)?.mover.as_ref()?;
        if mover.gear.flies() {
            return self.fly(id, mover);
        }
        let (halted_until, goal) = (self.unit_of(id)?.hazards.halted_until, self.goal(id));
        let (is_posed, entity) = (self.is_posed(id), self.at_mut(id));
        if is_posed || entity.body.is_mounted() || !entity.damage.can_move() {
            return None;
        }
        entity.progress.take_up(goal);
        let (body, front) = (entity.body, entity.mind.intent.front);
        let is_in_mines = self.knows_obstacle_at(id, body.position);
        let wanted = match goal {
            _ if self.state.run.battle < halted_until => None,
            Goal::Halt => {
                self.abandon_breach(id);
                None
            }
            // Its own tracks are the only ground that it knows to be safe.
            _ if is_in_mines => Some(Course {
                direction: body.heading + Angle::HALF,
                speed: BACKING_OUT,
            }),
            _ => self.course_for(id, goal, mover),
        };
        let is_busy = match wanted.filter(|course| course.speed >= CREEP) {
            Some(course) => {
                let gear = &mut self.at_mut(id).progress.gear;
                let in_reverse = gear.choose(course.direction, front) || is_in_mines;
                let held_before = self.at(id).progress.held;
                self.drive(id, course, in_reverse, mover);
                self.watch_for_blockage(id, held_before, course.direction, mover);
                true
            }
            None => self.brake(id, front.filter(|_| !is_in_mines), mover),
        };
        (wanted.is_some() || is_busy).then_some(PERIOD_TICKS)
    }

    /// The speed at which a goal is to be reached.
    pub(super) fn speed_for(&self, id: EntityId, goal: Goal, mover: &MoverType) -> Option<Speed> {
        let unit = self.unit_of(id)?;
        Some(match goal {
            Goal::Route(pace, _)
            | Goal::Lane(pace, _)
            | Goal::To(_, pace)
            | Goal::Covered(_, pace, _) => unit.orders.speed * pace,
            Goal::Berth(_) | Goal::Halt => match self.following(id) {
                Some((_, leader)) => unit.orders.speed.max(leader.speed),
                None => unit.orders.speed,
            },
            Goal::Dash(_) | Goal::Occupy(_) => mover.top_speed,
        })
    }

    fn course_for(&mut self, id: EntityId, goal: Goal, mover: &MoverType) -> Option<Course> {
        let speed = self.speed_for(id, goal, mover)?;
        let ground = Reckoning::new(self.image, mover, speed, self.unit_of(id)?.hazards);
        if let Some(passage) = self.passage(id, goal, &ground) {
            return self.passage_course(id, passage, speed, &ground);
        }
        match goal {
            Goal::Halt => None,
            Goal::Berth(formation) => self.berth_course(id, formation, &ground),
            _ if self.at(id).progress.headway != Headway::UnderWay => None,
            Goal::Route(_, formation) | Goal::Lane(_, formation) => {
                self.route_course(id, speed, formation, &ground)
            }
            Goal::To(place, _) | Goal::Covered(place, ..) | Goal::Dash(place) => {
                self.place_course(id, (place.position(), ARRIVAL), speed, &ground)
            }
            Goal::Occupy(spot) => self.place_course(id, (spot, EXACT_ARRIVAL), speed, &ground),
        }
    }

    /// Takes the way to be blocked, as the time for which `id` has been held up passes a limit.
    fn watch_for_blockage(
        &mut self,
        id: EntityId,
        held_before: u8,
        wanted: Angle,
        mover: &MoverType,
    ) {
        let held = self.at(id).progress.held;
        let passes = |time_s: u8| (held_before..held).contains(&(time_s * HELD_PER_SECOND));
        if !passes(DETOUR_AFTER_S) && !passes(QUEUE_S) {
            return;
        }
        let blocker = self.blocker(id, wanted, passes(QUEUE_S));
        if blocker.is_some() || self.is_barred(id, wanted, super::traffic::PROBE, mover) {
            self.note_blockage(id, wanted, blocker);
            self.at_mut(id).progress.held = 0;
        }
    }

    /// The course to a place, which is reached when it is so near.
    fn place_course(
        &mut self,
        id: EntityId,
        (place, near): (Vec2, Meters),
        speed: Speed,
        ground: &Reckoning<'_>,
    ) -> Option<Course> {
        let from = self.at(id).body.position;
        let to = self.edge_of_no_go(from, place, ground.going);
        // The last few metres are not worth going round a corner for.
        let is_round_corner =
            from.is_within(to, near * 2) && !self.image.cover().is_passable(from, to, ground.going);
        if from.is_within(to, near) || is_round_corner || self.is_crowded_out(id, to) {
            self.at_mut(id).progress.headway = Headway::Arrived;
            return None;
        }
        Some(Course {
            direction: self.way_to(id, to, ground)?,
            speed: speed.min(braking_speed(from.distance(to) - near, ground.mover)),
        })
    }

    /// Whether a platform is at `to`, or as near as others let it come.
    pub(super) fn has_reached(&self, id: EntityId, to: Vec2) -> bool {
        self.at(id).body.position.is_within(to, ARRIVAL) || self.is_crowded_out(id, to)
    }

    fn is_crowded_out(&self, id: EntityId, to: Vec2) -> bool {
        let entity = self.at(id);
        entity.progress.is_held() && entity.body.position.is_within(to, CROWDED_ARRIVAL)
    }
}

/// The speed from which a mover stops in `room`. It brakes at half of what it could, so that it never overshoots.
pub(super) fn braking_speed(room: Meters, mover: &MoverType) -> Speed {
    let braking = mover.gain_per_tick * (2 * TICKS_PER_SECOND as i32);
    let safe = Meters::sqrt(room.wide().unsigned_abs() * braking.wide().unsigned_abs());
    Speed::from_bits(safe.to_bits()).max(Speed::ONE)
}
