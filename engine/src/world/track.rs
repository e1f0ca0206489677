//! The player model: where a live vehicle is, going by its own records and the image alone.

use serde::{Deserialize, Serialize};

use crate::image::{Image, Route, Tolerance};
use crate::math::{Angle, Meters, Speed, Vec2, divide, saturate, shift_down};
use crate::model::{Action, Correction, Drive, Follow, Motion, Record, RouteId, Tick};

/// A model stops by itself this long after its last record, which bounds the work that a late
/// record causes.
pub const LIFETIME_TICKS: u32 = 600;
/// The target speed is what the acceleration reaches in this time, or zero if it gets there first.
const RAMP_TICKS: i32 = 30;
/// Rates of turn have this many fraction bits below an [`Angle`]'s unit.
pub const RATE_BITS: u32 = 8;

/// Where a vehicle is and how it is moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pose {
    /// Where.
    pub position: Vec2,
    /// Which way the hull points.
    pub heading: Angle,
    /// How fast; negative in reverse.
    pub speed: Speed,
    /// The turret's angle from the hull.
    pub turret: Angle,
}

/// The sizes of the steps that records count, which follow the image's tolerance.
#[derive(Clone, Copy, Debug)]
pub struct Steps(pub Tolerance);

impl Steps {
    /// Of position.
    pub fn position(&self) -> Meters {
        self.0.position.scale(7, 20)
    }

    /// Of speed.
    pub fn speed(&self) -> Speed {
        Speed::from_bits(self.0.position.scale(3, 20).to_bits())
    }

    /// Of acceleration, as the change of speed in a tick.
    pub fn acceleration(&self) -> Speed {
        Speed::from_bits(self.0.position.scale(3, 250).to_bits())
    }

    /// Of rate of turn, a tick. A faster vehicle needs finer ones to stay as near.
    pub fn turn_rate(&self, speed: Speed) -> i32 {
        let for_heading = (i64::from(self.0.heading.to_bits()) << RATE_BITS) / 20;
        // A sideways acceleration of 0.12 tolerances a second squared.
        let for_position = divide(
            (self.0.position.wide() * 125) << RATE_BITS,
            speed.abs().wide(),
        );
        saturate(for_position.min(for_heading)).max(1)
    }

    /// Of course.
    pub fn turn(&self, speed: Speed) -> i32 {
        (self.turn_rate(speed) >> (RATE_BITS - 4)).max(1)
    }

    /// Of slip.
    pub fn slip(&self) -> i32 {
        i32::from(self.0.heading.to_bits()) * 2 / 3
    }

    /// Of turret angle.
    pub fn turret(&self) -> i32 {
        i32::from(self.0.turret.to_bits()) / 2
    }

    /// Of turret slew, a tick.
    pub fn slew(&self) -> i32 {
        (i32::from(self.0.turret.to_bits()) << RATE_BITS) / 40
    }
}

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
    fn halted(position: Vec2, course: Angle, slip: Angle) -> Self {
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

/// The turret's state and behaviour parameters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turret {
    /// Whether `angle` is from north rather than from the hull.
    pub stabilised: bool,
    /// Where it points, with [`RATE_BITS`]. It wraps.
    angle: u32,
    /// The turn in each tick, with [`RATE_BITS`].
    rate: i32,
}

impl Turret {
    /// Where it points: from north if `stabilised`, else from a hull with this heading.
    pub fn angle(&self, stabilised: bool, heading: Angle) -> Angle {
        let own = turned(self.angle as i32);
        match (self.stabilised, stabilised) {
            (true, false) => own - heading,
            (false, true) => own + heading,
            _ => own,
        }
    }
}

/// A live vehicle's model at one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Model {
    /// The hull.
    pub hull: Hull,
    /// The turret.
    pub turret: Turret,
}

impl Model {
    /// A vehicle that stands here, turret forward.
    pub fn at(position: Vec2, heading: Angle) -> Self {
        Self {
            hull: Hull::halted(position, heading, Angle::ZERO),
            turret: Turret::default(),
        }
    }

    /// Advances one tick.
    pub fn step(&mut self, image: &Image<'_>) {
        self.hull.step(image);
        self.turret.angle = self.turret.angle.wrapping_add_signed(self.turret.rate);
    }

    /// Takes up new behaviour parameters. Other actions change nothing.
    pub fn apply(&mut self, image: &Image<'_>, action: Action) {
        match action {
            Action::Motion(motion) => {
                self.hull.apply(image, motion);
                if let Motion::Fix { .. } = motion {
                    self.turret = Turret::default();
                }
            }
            Action::Turret(motion) => {
                let steps = Steps(image.exercise().tolerance);
                let angle = self.turret.angle(motion.stabilised, self.hull.heading())
                    + count(motion.turn, steps.turret());
                self.turret = Turret {
                    stabilised: motion.stabilised,
                    angle: u32::from(angle.to_bits()) << RATE_BITS,
                    rate: steps.slew().saturating_mul(motion.rate.into()),
                };
            }
            _ => {}
        }
    }
}

/// One sender's model, now and at its last record's stamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Track {
    anchor: Model,
    anchor_tick: Tick,
    model: Model,
    tick: Tick,
}

impl Track {
    /// A vehicle that stands here at tick zero.
    pub fn at(position: Vec2, heading: Angle) -> Self {
        let model = Model::at(position, heading);
        Self {
            anchor: model,
            anchor_tick: Tick(0),
            model,
            tick: Tick(0),
        }
    }

    /// Advances one tick. That tick's records are applied after this.
    pub fn step(&mut self, image: &Image<'_>) {
        if self.is_running() {
            self.model.step(image);
        }
        self.tick = self.tick + 1;
    }

    /// Applies a motion or turret record at its own stamp, however late it is.
    pub fn apply(&mut self, image: &Image<'_>, record: &Record) {
        if !record.action.is_replaceable() {
            return;
        }
        let stamp = record.stamp.max(self.anchor_tick).min(self.tick);
        if stamp < self.tick {
            self.model = self.anchor;
            self.run(image, stamp.since(self.anchor_tick));
        }
        self.model.apply(image, record.action);
        (self.anchor, self.anchor_tick) = (self.model, stamp);
        self.run(image, self.tick.since(stamp));
    }

    /// Where the vehicle is now.
    pub fn pose(&self) -> Pose {
        let Model { hull, turret } = &self.model;
        Pose {
            position: hull.position,
            heading: hull.heading(),
            speed: if self.is_running() {
                hull.speed
            } else {
                Speed::ZERO
            },
            turret: turret.angle(false, hull.heading()),
        }
    }

    fn is_running(&self) -> bool {
        self.tick.since(self.anchor_tick) < LIFETIME_TICKS
    }

    fn run(&mut self, image: &Image<'_>, ticks: u32) {
        for _ in 0..ticks.min(LIFETIME_TICKS) {
            self.model.step(image);
        }
    }
}

/// The angle of `steps` steps of `size`.
fn count(steps: i16, size: i32) -> Angle {
    Angle::wrapping(i64::from(steps) * i64::from(size))
}

/// The angle of one tick at `rate`.
fn turned(rate: i32) -> Angle {
    Angle::wrapping(shift_down(rate.into(), RATE_BITS))
}
