//! The player model: where a live vehicle is, going by its own records and the image alone.

mod hull;
mod steps;
mod turret;

use serde::{Deserialize, Serialize};

pub use hull::{Hull, OnRoute, Path};
pub use steps::{RATE_BITS, Steps};
pub use turret::Turret;

use crate::image::Image;
use crate::math::{Angle, Speed, Vec2};
use crate::model::{Action, Motion, Record, Tick};

/// A model stops by itself this long after its last record, which bounds the work that a late
/// record causes.
pub const LIFETIME_TICKS: u32 = 600;
/// Where a vehicle is and how it is moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ModelPose {
    /// Where.
    pub position: Vec2,
    /// Which way the hull points.
    pub heading: Angle,
    /// How fast; negative in reverse.
    pub speed: Speed,
    /// The turret's angle from the hull.
    pub turret: Angle,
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
        self.turret.step();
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
                self.turret.apply(steps, self.hull.heading(), motion);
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
    ///
    /// `next` is the record that is applied straight after it, if any. If that one goes back to its
    /// own stamp too, the model is left for it to bring up to date: a backlog then costs its length,
    /// and not the square of that.
    pub fn apply(&mut self, image: &Image<'_>, record: &Record, next: Option<&Record>) {
        let moves = |it: &Record| matches!(it.action, Action::Motion(_) | Action::Turret(_));
        if !moves(record) {
            return;
        }
        let stamp = record.stamp.max(self.anchor_tick).min(self.tick);
        if stamp < self.tick {
            self.model = self.anchor;
            self.run(image, stamp.since(self.anchor_tick));
        }
        self.model.apply(image, record.action);
        (self.anchor, self.anchor_tick) = (self.model, stamp);
        if !next.is_some_and(|it| it.sender == record.sender && moves(it) && it.stamp < self.tick) {
            self.run(image, self.tick.since(stamp));
        }
    }

    /// Where the vehicle is now.
    pub fn pose(&self) -> ModelPose {
        let Model { hull, turret } = &self.model;
        ModelPose {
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

    /// The direction in which a positive speed takes it.
    pub fn course(&self) -> Angle {
        self.model.hull.course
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
