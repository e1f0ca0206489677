//! Finds the hull's behaviour parameters that stay nearest to its real motion.

use super::history::Sample;
use super::solve::{Equations, PARAMETERS, Parameters};
use crate::image::{Image, Tolerance};
use crate::math::{Angle, Meters, Speed, Vec2, divide};
use crate::model::{Correction, Drive, Follow, Motion, Pivot, RouteId};
use crate::world::track::{Hull, OnRoute, Path, Steps};

// The parameters, finest first.
const AHEAD: usize = 0;
const RIGHT: usize = 1;
const SLIP: usize = 2;
const SPEED: usize = 3;
const TURN: usize = 4;
const ACCELERATION: usize = 5;
const BEND: usize = 6;

/// Residuals are in this many parts of a tolerance.
const UNIT: i64 = 128;
/// How dearly a step of each parameter is bought, in squared residuals.
const PULL: Parameters = [300, 300, 6000, 100, 100, 3000, 3000];
/// A route is tried when the vehicle is at most this far from it.
const ROUTE_REACH: Meters = Meters::from_int(12);

/// Whether a hull is within `tolerance` of a sample.
pub fn is_near(hull: &Hull, sample: &Sample, tolerance: &Tolerance) -> bool {
    let heading_error = sample
        .heading
        .map_or(0, |heading| (heading - hull.heading()).magnitude());
    hull.position.is_within(sample.position, tolerance.position)
        && heading_error <= tolerance.heading.to_bits()
}

#[derive(Clone, Copy)]
enum Behaviour {
    Halt,
    Pivot,
    Follow(Option<(RouteId, u16)>),
    Drive,
}

impl Behaviour {
    fn motion(self, p: &Parameters) -> Motion {
        let small = |i: usize| p[i].clamp(-127, 127) as i8;
        let correction = Correction {
            ahead: small(AHEAD),
            right: small(RIGHT),
            turn: small(TURN),
        };
        let (speed, acceleration) = (p[SPEED].clamp(-4000, 4000) as i16, small(ACCELERATION));
        match self {
            Self::Halt => Motion::Halt(correction),
            Self::Pivot => Motion::Pivot(Pivot {
                correction,
                rate: small(BEND),
            }),
            Self::Follow(leg) => {
                let Correction { ahead, right, .. } = correction;
                Motion::Follow(Follow {
                    leg,
                    ahead,
                    right,
                    speed,
                    acceleration,
                })
            }
            Self::Drive => {
                let (slip, curvature) = (small(SLIP), small(BEND));
                Motion::Drive(Drive {
                    correction,
                    slip,
                    speed,
                    acceleration,
                    curvature,
                })
            }
        }
    }
}

/// One search for new parameters.
pub struct Search<'s> {
    pub image: &'s Image<'s>,
    /// The model at the record's stamp.
    pub hull: Hull,
    /// The real samples from the stamp on, and then guessed ones.
    pub targets: &'s [Sample],
    /// How many of the targets are real.
    pub real: usize,
    /// Where the vehicle was a few seconds before the stamp.
    pub earlier: Vec2,
    pub tolerance: Tolerance,
}

impl Search<'_> {
    /// The motion that lasts longest, unless none is even right at the stamp.
    pub fn best(&self) -> Option<Motion> {
        let velocity = self.velocity();
        let is_slow = velocity.length() < Speed::from_milli(600).per_tick();
        let behaviours = [
            is_slow.then_some(Behaviour::Halt),
            (is_slow && self.targets[0].heading.is_some()).then_some(Behaviour::Pivot),
            self.route(velocity),
            Some(Behaviour::Drive),
        ];
        let mut best = (0, None);
        // What cannot be fitted whole is fitted without the guess, then over ever fewer ticks.
        let mut length = self.targets.len();
        while length > best.0 && best.0 < self.real {
            for behaviour in behaviours.into_iter().flatten() {
                let motion = self.fit(behaviour, velocity, &self.targets[..length]);
                let lasts = self.lasts(motion);
                if lasts > best.0 {
                    best = (lasts, Some(motion));
                }
                if lasts == self.targets.len() {
                    break;
                }
            }
            length = if length > self.real {
                self.real
            } else {
                length * 2 / 3
            };
        }
        best.1
    }

    /// The distance covered in each of the first few ticks.
    pub fn velocity(&self) -> Vec2 {
        let ticks = (self.targets.len() - 1).min(6);
        (self.targets[ticks].position - self.targets[0].position).scale(1, ticks as i32)
    }

    /// How far the model will be from the vehicle after `ticks`, by the guess run on to then.
    pub fn miss_after(&self, ticks: u32) -> Meters {
        let mut hull = self.hull;
        (0..ticks).for_each(|_| hull.step(self.image));
        let last = (ticks as usize).min(self.targets.len() - 1).max(1);
        let [before, at] = [last - 1, last].map(|index| self.targets[index].position);
        hull.position
            .distance(at + (at - before).scale(ticks as i32 - last as i32, 1))
    }

    /// For how many targets `motion` stays within the tolerance.
    fn lasts(&self, motion: Motion) -> usize {
        let mut hull = self.hull;
        hull.apply(self.image, motion);
        let holds = |target: &&Sample| {
            let holds = is_near(&hull, target, &self.tolerance);
            hull.step(self.image);
            holds
        };
        self.targets.iter().take_while(holds).count()
    }

    /// Following the route that the vehicle has been keeping to, if there is one.
    fn route(&self, velocity: Vec2) -> Option<Behaviour> {
        let position = self.targets[0].position;
        if position.is_within(self.earlier, self.tolerance.position * 4) {
            return None;
        }
        let keeps_to = |route: RouteId| {
            let now = self.nearest_leg(route, position, velocity.direction())?;
            let before = self.nearest_leg(route, self.earlier, velocity.direction())?;
            ((now.right - before.right).abs() < self.tolerance.position).then_some(now)
        };
        if let Path::Route(place) = self.hull.path
            && keeps_to(place.route).is_some()
        {
            return Some(Behaviour::Follow(None));
        }
        let place = (0..self.image.route_count())
            .map(RouteId)
            .find_map(keeps_to)?;
        Some(Behaviour::Follow(Some((place.route, place.leg))))
    }

    fn nearest_leg(&self, route: RouteId, position: Vec2, course: Angle) -> Option<OnRoute> {
        let line = self.image.route(route);
        let is_between = |a: Meters, x: Meters, b: Meters| {
            a.min(b) - ROUTE_REACH <= x && x <= a.max(b) + ROUTE_REACH
        };
        let places = (0..line.point_count()).filter_map(|leg| {
            let (from, to) = line.leg(leg)?;
            let is_close = is_between(from.east, position.east, to.east)
                && is_between(from.north, position.north, to.north)
                && ((to - from).direction() - course).magnitude() < Angle::QUARTER.to_bits();
            if !is_close {
                return None;
            }
            let place = OnRoute::beside(self.image, route, leg, position)?;
            let beyond = (-place.along)
                .max(place.along - from.distance(to))
                .max(Meters::ZERO);
            Some((beyond + place.right.abs(), place))
                .filter(|(distance, _)| *distance < ROUTE_REACH)
        });
        places
            .min_by_key(|(distance, place)| (*distance, place.leg))
            .map(|(_, place)| place)
    }

    /// Gauss-Newton, from a first guess at the speed and course.
    fn fit(&self, behaviour: Behaviour, velocity: Vec2, targets: &[Sample]) -> Motion {
        let mut parameters = self.first_guess(behaviour, velocity);
        for _ in 0..3 {
            let steps = self.linearise(behaviour, &parameters, targets).solve();
            if steps == [0; PARAMETERS] {
                break;
            }
            parameters
                .iter_mut()
                .zip(steps)
                .for_each(|(parameter, step)| *parameter += step);
        }
        behaviour.motion(&parameters)
    }

    fn first_guess(&self, behaviour: Behaviour, velocity: Vec2) -> Parameters {
        let steps = Steps(self.image.exercise().tolerance);
        let mut parameters = [0; PARAMETERS];
        if let Behaviour::Halt | Behaviour::Pivot = behaviour {
            return parameters;
        }
        let facing = self.targets[0]
            .heading
            .map_or(self.hull.course, |heading| heading - self.hull.slip);
        let is_reversing =
            matches!(behaviour, Behaviour::Drive) && velocity.in_frame(facing).0 < Meters::ZERO;
        let (course, speed) = match Speed::from_per_tick(velocity.length()) {
            speed if is_reversing => ((-velocity).direction(), -speed),
            speed => (velocity.direction(), speed),
        };
        parameters[SPEED] = divide((speed - self.hull.speed).wide(), steps.speed().wide())
            .clamp(-4000, 4000) as i32;
        let course = if speed.abs() < steps.speed() {
            facing
        } else {
            course
        };
        let step = steps.turn(speed.abs().max(Speed::from_milli(500)));
        parameters[TURN] = divide((course - self.hull.course).signed().into(), step.into()) as i32;
        parameters
    }

    /// Runs the model beside one with each parameter a step up, to see what each step does.
    fn linearise(
        &self,
        behaviour: Behaviour,
        parameters: &Parameters,
        targets: &[Sample],
    ) -> Equations {
        let start = |nudged: usize| {
            let (mut hull, mut parameters) = (self.hull, *parameters);
            parameters
                .get_mut(nudged)
                .into_iter()
                .for_each(|parameter| *parameter += 1);
            hull.apply(self.image, behaviour.motion(&parameters));
            hull
        };
        let mut hull = start(PARAMETERS);
        let mut nudged: [Option<Hull>; PARAMETERS] =
            core::array::from_fn(|i| Some(start(i)).filter(|n| *n != hull));
        let mut equations = Equations::pulling(parameters, &PULL);
        let scales = [
            self.tolerance.position.wide(),
            self.tolerance.heading.to_bits().into(),
        ]
        .map(|tolerance| divide(UNIT << 16, tolerance));
        for (index, target) in targets.iter().enumerate() {
            let gap = |position: Vec2, heading: Option<Angle>| {
                let offset = position - hull.position;
                let turn = heading
                    .filter(|_| target.heading.is_some())
                    .map_or(0, |h| (h - hull.heading()).signed());
                [
                    offset.east.wide() * scales[0],
                    offset.north.wide() * scales[0],
                    i64::from(turn) * scales[1],
                ]
                .map(|part| (part >> 16).clamp(-16_000, 16_000) as i16)
            };
            let slopes = nudged.map(|n| n.map_or([0; 3], |n| gap(n.position, Some(n.heading()))));
            // Real samples only have to stay inside the tolerance; it is the end that must be right.
            let weight = if index + 4 < self.real { 1 } else { 2 };
            for (axis, residual) in gap(target.position, target.heading).into_iter().enumerate() {
                equations.add(&slopes.map(|slope| slope[axis]), residual, weight);
            }
            nudged
                .iter_mut()
                .flatten()
                .chain([&mut hull])
                .for_each(|hull| hull.step(self.image));
        }
        equations
    }
}
