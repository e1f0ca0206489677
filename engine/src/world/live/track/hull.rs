//! The behaviours of a player model's hull.

use serde::{Deserialize, Serialize};

use super::steps::{RATE_BITS, Steps, count, turned};
use crate::image::{Image, Route};
use crate::math::{Angle, Meters, Speed, Vec2, divide, saturate, shift_down};
use crate::model::{Correction, Drive, Follow, Motion, RouteId};

/// The target speed is what the acceleration reaches in this time, or zero if it gets there first.
const RAMP_TICKS: i32 = 30;

/// The line that a hull keeps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Path {
    /// An arc.
    Arc {
        /// The turn in each metre, with [`RATE_BITS`].
        curvature: i32,
    },
    /// None: it turns on the spot.
    Pivot {
        /// The turn in each tick, with [`RATE_BITS`].
        rate: i32,
    },
    /// Beside one of the image's routes.
    Route(OnRoute),
}

/// A place beside a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OnRoute {
    /// Which route.
    pub route: RouteId,
    /// Which of its legs.
    pub leg: u16,
    /// How far along the leg.
    pub along: Meters,
    /// How far to its right.
    pub right: Meters,
}

impl OnRoute {
    /// `position`, measured from a leg of a route.
    pub fn beside(image: &Image<'_>, route: RouteId, leg: u16, position: Vec2) -> Option<Self> {
        let (from, to) = image.route(route).leg(leg)?;
        let (along, right) = (position - from).in_frame((to - from).direction());
        Some(Self {
            route,
            leg,
            along,
            right,
        })
    }

    /// Moves on to the leg that it has reached, and gives its position and the leg's direction.
    /// The first and last legs run on without end.
    fn locate(&mut self, route: Route<'_>) -> Option<(Vec2, Angle)> {
        let (mut from, mut to) = route.leg(self.leg)?;
        // A few legs a tick is more than any vehicle covers, and bounds the work.
        for _ in 0..4 {
            if self.along < Meters::ZERO && self.leg > 0 {
                self.leg -= 1;
                (from, to) = route.leg(self.leg)?;
                self.along += from.distance(to);
            } else if !from.is_within(to, self.along) || self.along < Meters::ZERO {
                break;
            } else if let Some(next) = route.leg(self.leg + 1) {
                self.along -= from.distance(to);
                self.leg += 1;
                (from, to) = next;
            }
        }
        let direction = (to - from).direction();
        Some((
            from + Vec2::from_frame(direction, self.along, self.right),
            direction,
        ))
    }
}

/// The hull's state and behaviour parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hull {
    /// Where it is.
    pub position: Vec2,
    /// The direction in which a positive speed takes it.
    pub course: Angle,
    /// Its heading less its course.
    pub slip: Angle,
    /// Its speed.
    pub speed: Speed,
    /// The speed that it makes for.
    pub target_speed: Speed,
    /// How much its speed may change in a tick.
    pub acceleration: Speed,
    /// The line that it keeps to.
    pub path: Path,
}

impl Hull {
    pub(super) fn halted(position: Vec2, course: Angle, slip: Angle) -> Self {
        Self {
            position,
            course,
            slip,
            speed: Speed::ZERO,
            target_speed: Speed::ZERO,
            acceleration: Speed::ZERO,
            path: Path::Arc { curvature: 0 },
        }
    }

    /// Which way it points.
    pub fn heading(&self) -> Angle {
        self.course + self.slip
    }

    /// The speed at which a [`Drive`]'s steps of turn are sized.
    pub fn pace(&self) -> Speed {
        self.speed
            .abs()
            .max(self.target_speed.abs())
            .max(Speed::from_milli(500))
    }

    /// Advances one tick.
    pub fn step(&mut self, image: &Image<'_>) {
        let before = self.speed;
        self.speed = before.towards(self.target_speed, self.acceleration);
        let distance =
            Speed::from_wide(shift_down(before.wide() + self.speed.wide(), 1)).per_tick();
        match &mut self.path {
            Path::Pivot { rate } => self.course += turned(*rate),
            _ if distance == Meters::ZERO => {}
            Path::Arc { curvature } => {
                let turn = distance.wide() * i64::from(*curvature);
                let turn = shift_down(turn, Meters::FRACTION_BITS + RATE_BITS);
                self.position += Vec2::polar(self.course + Angle::wrapping(turn / 2), distance);
                self.course += Angle::wrapping(turn);
            }
            Path::Route(place) => {
                place.along += distance;
                self.keep_to_route(image);
            }
        }
    }

    /// Takes up new behaviour parameters.
    pub fn apply(&mut self, image: &Image<'_>, motion: Motion) {
        let steps = Steps(image.exercise().tolerance);
        match motion {
            Motion::Fix { position, heading } => {
                *self = Self::halted(position, heading, Angle::ZERO)
            }
            Motion::Continue => {}
            Motion::Halt(correction) => self.halt(steps, correction),
            Motion::Pivot(pivot) => {
                self.halt(steps, pivot.correction);
                let rate = steps
                    .turn_rate(Speed::ZERO)
                    .saturating_mul(pivot.rate.into());
                self.path = Path::Pivot { rate };
            }
            Motion::Drive(drive) => self.drive(steps, drive),
            Motion::Follow(follow) => self.follow(image, steps, follow),
        }
    }

    /// Applies the steps of speed and acceleration of a [`Drive`] or a [`Follow`].
    pub fn change_speed(&mut self, steps: Steps, speed: i16, acceleration: i8) {
        self.speed += steps.speed() * i32::from(speed);
        self.acceleration = steps.acceleration() * i32::from(acceleration);
        let target = self.speed + self.acceleration * RAMP_TICKS;
        let reverses = self.speed.wide() * target.wide() < 0 && self.speed.abs() > steps.speed();
        self.target_speed = if reverses { Speed::ZERO } else { target };
    }

    fn halt(&mut self, steps: Steps, correction: Correction) {
        *self = Self::halted(self.position, self.course, self.slip);
        self.correct(steps, correction);
    }

    fn correct(&mut self, steps: Steps, correction: Correction) {
        let [ahead, right] = [correction.ahead, correction.right].map(i32::from);
        let step = steps.position();
        self.position += Vec2::from_frame(self.course, step * ahead, step * right);
        self.course += count(correction.turn.into(), steps.turn(self.pace()));
    }

    fn drive(&mut self, steps: Steps, drive: Drive) {
        self.change_speed(steps, drive.speed, drive.acceleration);
        self.correct(steps, drive.correction);
        self.slip += count(drive.slip.into(), steps.slip());
        let rate = i64::from(drive.curvature) * i64::from(steps.turn_rate(self.pace()));
        let curvature = divide(rate << Meters::FRACTION_BITS, self.pace().per_tick().wide());
        self.path = Path::Arc {
            curvature: saturate(curvature),
        };
    }

    fn follow(&mut self, image: &Image<'_>, steps: Steps, follow: Follow) {
        let place = match (follow.leg, self.path) {
            (Some((route, leg)), _) => OnRoute::beside(image, route, leg, self.position),
            (None, Path::Route(place)) => Some(place),
            (None, _) => None,
        };
        let Some(mut place) = place else {
            return self.halt(steps, Correction::default());
        };
        place.along += steps.position() * i32::from(follow.ahead);
        place.right += steps.position() * i32::from(follow.right);
        self.path = Path::Route(place);
        self.slip = Angle::ZERO;
        self.change_speed(steps, follow.speed, follow.acceleration);
        self.keep_to_route(image);
    }

    fn keep_to_route(&mut self, image: &Image<'_>) {
        if let Path::Route(place) = &mut self.path
            && let Some(found) = place.locate(image.route(place.route))
        {
            (self.position, self.course) = found;
        }
    }
}
