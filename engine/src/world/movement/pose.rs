//! An entity in three dimensions, as it lies on the ground. No step reads this.

use serde::{Deserialize, Serialize};

use super::body::Body;
use crate::math::{Angle, Meters, Speed, Vec2};
use crate::model::EntityId;
use crate::world::World;

/// The bits of an angle that a turn of one radian a second has in a tick.
const RADIAN_PER_SECOND: i32 = 1043;
/// What a second's fall adds to a speed.
const GRAVITY: Speed = Speed::from_milli(9810);
/// An aircraft that is slower than this climbs with its nose no higher than at this speed.
const LEVEL_BELOW: Speed = Speed::from_int(40);

/// Where a platform is, how it lies on the ground, and how it is moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pose {
    /// Where it is on the map.
    pub position: Vec2,
    /// The height of the ground beneath its middle.
    pub height: Meters,
    /// Which way its hull points.
    pub heading: Angle,
    /// Positive with the nose up.
    pub pitch: Angle,
    /// Positive with the right side down.
    pub roll: Angle,
    /// East, north and up.
    pub velocity: [Speed; 3],
    /// Its turret's angle from the hull.
    pub turret: Angle,
    /// How far above `height` it is, if it flies. Its serde form leaves this out.
    #[serde(skip)]
    pub altitude: Meters,
}

impl World<'_> {
    /// An entity's pose, unless it is absent.
    pub fn pose(&self, id: EntityId) -> Option<Pose> {
        self.pose_at(id, self.entity(id)?.position)
    }

    /// The pose that it would have at `position`.
    pub(crate) fn pose_at(&self, id: EntityId, position: Vec2) -> Option<Pose> {
        let body = self.state.entities.get(id.index())?.body;
        self.pose_of(id, &Body { position, ..body })
    }

    /// The pose that it would have with the position, the heading and the turret of `body`.
    pub(in crate::world) fn pose_of(&self, id: EntityId, body: &Body) -> Option<Pose> {
        let (view, platform) = (self.entity(id)?, self.image.platform_of(id)?);
        let (position, heading) = (body.position, body.heading);
        // The ground's rise over `span`, and that span.
        let slope = |direction: Angle, span: Meters| {
            let span = span.max(Meters::ONE);
            let half = Vec2::polar(direction, span.scale(1, 2));
            let height = |at| self.image.ground_height(at);
            (
                (height(position + half) - height(position - half)).to_bits(),
                span.to_bits(),
            )
        };
        let tilt = |(rise, span)| Angle::atan2(rise, span);
        let (course, speed) = if self.unit_row(id).is_none() {
            (
                self.state.stations.get(id.index())?.track.course(),
                view.speed,
            )
        } else if self.is_paused() || self.has_ended() {
            (heading, Speed::ZERO)
        } else {
            (heading, view.speed)
        };
        let (rise, span) = slope(course, platform.length);
        let pitch = tilt(slope(heading, platform.length));
        let (lean, width) = slope(heading - Angle::QUARTER, platform.width);
        let on_ground = Pose {
            position,
            height: self.image.ground_height(position),
            heading,
            pitch,
            // Roll is about the hull's own axis, which the pitch has raised.
            roll: tilt(((Meters::from_bits(lean) * pitch.cos()).to_bits(), width)),
            velocity: [
                speed * course.sin(),
                speed * course.cos(),
                speed.scale(rise, span),
            ],
            turret: body.turret - heading,
            altitude: view.altitude,
        };
        let Some(air) = self.airborne(id).filter(|it| it.altitude > Meters::ZERO) else {
            return Some(on_ground);
        };
        let [east, north, _] = on_ground.velocity;
        let is_running = !self.is_paused() && !self.has_ended();
        // It banks as a turn of this rate needs at this speed.
        let sideways = speed.scale(body.turn_per_tick.signed(), RADIAN_PER_SECOND);
        Some(Pose {
            pitch: Angle::atan2(air.climb.to_bits(), speed.max(LEVEL_BELOW).to_bits()),
            roll: Angle::atan2(sideways.to_bits(), GRAVITY.to_bits()),
            velocity: [
                east,
                north,
                if is_running { air.climb } else { Speed::ZERO },
            ],
            ..on_ground
        })
    }
}
