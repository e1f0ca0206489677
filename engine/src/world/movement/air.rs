//! Flying: an aircraft's course, and its height over the ground.
//!
//! It goes straight to where it is sent. Cover, slopes, obstacles and other platforms are nothing to it.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::drive::{change_speed, turn_for};
use super::mover::{Course, PERIOD_TICKS, braking_speed};
use crate::behaviour::{Goal, Headway};
use crate::image::{AircraftSpec, Gear, MoverType};
use crate::math::{Angle, Meters, Ratio, Speed, Vec2};
use crate::model::EntityId;
use crate::world::World;

/// Where ground rises faster than it can climb, an aircraft is lifted to this much over it.
const LEAST_CLEARANCE: Meters = Meters::from_int(2);
/// A pilot looks at the ground that is so many seconds ahead.
const LOOKS_S: [i32; 6] = [0, 1, 2, 4, 8, 16];
/// One that is destroyed falls at this speed. One that is only damaged comes down as fast as it could climb.
const FALLING: Speed = Speed::from_int(20);
/// A helicopter that is this near to a place is there.
const ARRIVAL: Meters = Meters::from_int(12);
/// It slows to this, rather than fly into ground that it cannot climb over in time.
const FEELING_ITS_WAY: Speed = Speed::from_int(3);
/// The bits of an angle in one radian.
const RADIAN: i32 = 10_430;
/// It closes the gap to its berth in about this many seconds.
const CLOSING_S: i32 = 8;

/// What only an aircraft has.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Airborne {
    /// How high it is over the ground beneath it.
    pub altitude: Meters,
    /// How high its thinker wants it.
    pub wanted: Meters,
    /// How fast it is rising.
    pub climb: Speed,
    /// How long the link by which it is flown has been jammed.
    pub jammed_s: u8,
    /// How often that has happened, which names its events.
    pub link_losses: u8,
}

impl Airborne {
    pub fn new(spec: &AircraftSpec) -> Self {
        Self {
            altitude: spec.altitude,
            wanted: spec.altitude,
            ..Self::default()
        }
    }
}

impl World<'_> {
    /// How high over the ground `id` is, if it is an aircraft.
    #[inline(always)]
    pub(in crate::world) fn altitude_of(&self, id: EntityId) -> Option<Meters> {
        Some(self.airborne(id)?.altitude)
    }

    #[inline(always)]
    pub(in crate::world) fn airborne(&self, id: EntityId) -> Option<&Airborne> {
        self.state
            .aircraft
            .get(self.image.specialists().aircraft_row(id)?)
    }

    /// Has an aircraft make for this height, or else for its unit's.
    pub(in crate::world) fn set_altitude(&mut self, id: EntityId, wanted: Option<Meters>) {
        if let Some(row) = self.image.specialists().aircraft_row(id) {
            let ordered = self.image.specialists().aircraft[row].altitude;
            self.state.aircraft[row].wanted = wanted.unwrap_or(ordered);
        }
    }

    /// Runs each tick, before the bodies advance over the ground.
    pub(super) fn advance_altitudes(&mut self) {
        let image = self.image;
        for (spec, air) in image
            .specialists()
            .aircraft
            .iter()
            .zip(self.state.aircraft.iter_mut())
        {
            let entity = &mut self.state.entities[spec.entity.index()];
            let (body, damage) = (&mut entity.body, entity.damage);
            if !damage.can_move() {
                air.climb = -if damage.is_destroyed() {
                    FALLING
                } else {
                    spec.climb
                };
                air.wanted = Meters::ZERO;
            }
            let step = Vec2::polar(body.heading + body.turn_per_tick, body.speed.per_tick());
            let rise =
                image.ground_height(body.position + step) - image.ground_height(body.position);
            let floor = LEAST_CLEARANCE.min(air.wanted).min(air.altitude);
            air.altitude = (air.altitude + air.climb.per_tick() - rise).max(floor);
            if air.altitude == Meters::ZERO && !damage.can_move() {
                body.stop();
                air.climb = Speed::ZERO;
            }
        }
    }

    /// Runs for as long as the aircraft can fly, since it can never just stand.
    pub(super) fn fly(&mut self, id: EntityId, mover: &MoverType) -> Option<u16> {
        let row = self.image.specialists().aircraft_row(id)?;
        let (spec, goal) = (&self.image.specialists().aircraft[row], self.goal(id));
        self.at(id).damage.can_move().then_some(())?;
        let is_wanted_down = self.state.run.battle < self.unit_of(id)?.hazards.halted_until;
        let wanted = match is_wanted_down && mover.gear == Gear::Rotary {
            true => Meters::ZERO,
            false => self.state.aircraft[row].wanted,
        };
        let (climb, is_too_low) = self.climb_for(id, wanted, spec);
        self.state.aircraft[row].climb = climb;
        if is_wanted_down {
            self.state.aircraft[row].wanted = wanted;
        }
        if self.is_posed(id) {
            return Some(PERIOD_TICKS);
        }
        let progress = &mut self.at_mut(id).progress;
        progress.take_up(goal);
        let body = &self.at(id).body;
        let course = match (is_wanted_down, self.has_lost_link(id)) {
            (true, _) => None,
            // With nobody to fly it, it goes straight on.
            (_, true) => Some(Course {
                direction: body.heading,
                speed: body.speed,
            }),
            _ => self.air_course(id, goal, spec, mover),
        };
        match mover.gear {
            Gear::Rotary => self.hover(id, course, is_too_low, mover),
            _ => self.bank(id, course, spec, mover),
        }
        Some(PERIOD_TICKS)
    }

    /// The climb that keeps it `wanted` over the ground here and has it there in time ahead, and
    /// whether even so it would come within half of that.
    fn climb_for(&self, id: EntityId, wanted: Meters, spec: &AircraftSpec) -> (Speed, bool) {
        let (image, body) = (self.image, &self.at(id).body);
        let height = image.ground_height(body.position) + self.altitude_of(id).unwrap_or_default();
        let in_a_second = |speed: Speed| Meters::from_bits(speed.to_bits());
        let (step, climb) = (
            Vec2::polar(body.heading, in_a_second(body.speed)),
            in_a_second(spec.climb),
        );
        let (mut lack, mut is_too_low) = (-Meters::MAX, false);
        for time_s in LOOKS_S {
            let below = image.ground_height(body.position + step * time_s) - height;
            lack = lack.max(below + wanted - (climb * time_s).scale(3, 4));
            is_too_low |= time_s > 1 && below + wanted.scale(1, 2).min(climb * 2) > climb * time_s;
        }
        let climb = Speed::from_bits(lack.to_bits())
            .max(-spec.climb)
            .min(spec.climb);
        (climb, is_too_low)
    }

    /// With no course, a helicopter slows to a hover and turns its nose to where its weapons point.
    fn hover(&mut self, id: EntityId, course: Option<Course>, is_too_low: bool, mover: &MoverType) {
        let body = &mut self.at_mut(id).body;
        let lay = body.lay.filter(|_| body.speed <= FEELING_ITS_WAY);
        let error = course
            .map(|it| it.direction)
            .or(lay)
            .map_or(Angle::ZERO, |it| it - body.heading);
        let most = if is_too_low {
            FEELING_ITS_WAY
        } else {
            mover.top_speed
        };
        let wanted =
            course.map_or(Speed::ZERO, |it| it.speed.min(most)) * error.cos().max(Ratio::ZERO);
        body.turn_per_tick = turn_for(error, body.speed, mover);
        body.speed = change_speed(body.speed, wanted, mover);
    }

    /// With no course, an aeroplane circles to the right. It turns back from the edge of the map.
    fn bank(
        &mut self,
        id: EntityId,
        course: Option<Course>,
        spec: &AircraftSpec,
        mover: &MoverType,
    ) {
        let (terrain, radius) = (self.image.terrain(), self.turning_radius(id, spec, mover));
        let body = &mut self.at_mut(id).body;
        // It needs room to turn back, and twice as much on every side to circle.
        let has_room = |reach: Vec2| terrain.contains(body.position + reach);
        let (around, inwards) = (Vec2::new(radius, radius) * 2, (-body.position).direction());
        let direction = match course {
            Some(course) if has_room(Vec2::polar(body.heading, radius)) => Some(course.direction),
            None if has_room(around) && has_room(-around) => None,
            _ => Some(inwards),
        };
        let error = direction.map_or(Angle::QUARTER, |it| it - body.heading);
        let wanted = course
            .map_or(Speed::ZERO, |it| it.speed)
            .min(mover.top_speed);
        body.turn_per_tick = turn_for(error, body.speed, mover);
        body.speed = change_speed(body.speed, wanted, mover).max(spec.least_speed);
    }

    fn turning_radius(&self, id: EntityId, spec: &AircraftSpec, mover: &MoverType) -> Meters {
        let speed = self.at(id).body.speed.max(spec.least_speed);
        speed
            .per_tick()
            .scale(RADIAN, mover.turn_per_tick.to_bits().max(1).into())
    }

    fn air_course(
        &mut self,
        id: EntityId,
        goal: Goal,
        spec: &AircraftSpec,
        mover: &MoverType,
    ) -> Option<Course> {
        let (from, speed) = (self.at(id).body.position, self.speed_for(id, goal, mover)?);
        let radius = self.turning_radius(id, spec, mover);
        let to = match goal {
            Goal::Halt => return None,
            Goal::Berth(formation) => return self.air_berth_course(id, formation),
            _ if self.at(id).progress.headway != Headway::UnderWay => return None,
            Goal::Route(_, formation) | Goal::Lane(_, formation) => {
                return self.air_route_course(id, (speed, formation), radius, mover);
            }
            Goal::To(place, _) | Goal::Covered(place, ..) | Goal::Dash(place) => place.position(),
            Goal::Occupy(spot) => spot,
        };
        let to = self.image.terrain().clamp(to);
        // An aeroplane could circle for ever about a place that is inside its turn.
        let (near, speed) = match mover.gear {
            Gear::Rotary => (
                ARRIVAL,
                speed.min(braking_speed(from.distance(to) - ARRIVAL, mover)),
            ),
            _ => (radius.scale(3, 2), speed),
        };
        if from.is_within(to, near) {
            self.at_mut(id).progress.headway = Headway::Arrived;
            return None;
        }
        let direction = (to - from).direction();
        Some(Course { direction, speed })
    }

    /// Keeps beside the live vehicle or the member that leads it.
    fn air_berth_course(
        &self,
        id: EntityId,
        formation: Option<crate::image::Formation>,
    ) -> Option<Course> {
        let (leader, (ahead, right)) = match self.following(id) {
            Some((_, leader)) => (leader, self.wing_berth(id, formation)?),
            None => {
                let leader = self
                    .unit_of(id)
                    .map(|it| it.leader)
                    .filter(|&it| it != id)?;
                (&self.in_play(leader)?.body, self.berth_of(id, formation)?)
            }
        };
        let soon = Meters::from_bits(leader.speed.to_bits()) * CLOSING_S;
        let berth = leader.position + Vec2::from_frame(leader.course(), ahead + soon.abs(), right);
        let way = berth - self.at(id).body.position;
        (way.length() > ARRIVAL).then(|| Course {
            direction: way.direction(),
            speed: Speed::from_bits(way.length().to_bits() / CLOSING_S),
        })
    }
}
