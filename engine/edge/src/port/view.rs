//! Where an entity is, and its state.

use serde::{Deserialize, Serialize};
use spm_engine::{self as engine, Meters, Speed, Vec2, asset};

/// The port's form of [`asset::Pose`], which says what each field means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Pose {
    pub position: [i32; 2],
    /// That of the ground, and any altitude on top. So a client that knows nothing of aircraft
    /// still draws one in the air.
    pub height: i32,
    pub heading: u16,
    pub pitch: u16,
    pub roll: u16,
    pub velocity: [i32; 3],
    pub turret: u16,
}

impl Pose {
    pub(super) fn of(pose: asset::Pose) -> Self {
        Self {
            position: east_and_north(pose.position),
            height: (pose.height + pose.altitude).to_bits(),
            heading: pose.heading.to_bits(),
            pitch: pose.pitch.to_bits(),
            roll: pose.roll.to_bits(),
            velocity: pose.velocity.map(Speed::to_bits),
            turret: pose.turret.to_bits(),
        }
    }
}

/// The port's form of [`engine::EntityView`], which says what each field means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct EntityView {
    pub position: [i32; 2],
    pub heading: u16,
    pub turret: u16,
    pub speed: i32,
    pub side: Side,
    /// The sum of 1 for a mobility kill, 2 for a firepower kill and 4 for a catastrophic one.
    pub damage: u8,
    pub is_silent: bool,
    pub is_off_map: bool,
}

impl EntityView {
    pub(super) fn of(view: engine::EntityView) -> Option<Self> {
        Some(Self {
            position: east_and_north(view.position),
            heading: view.heading.to_bits(),
            turret: view.turret.to_bits(),
            speed: view.speed.to_bits(),
            side: Side::of(view.side)?,
            damage: view.damage.to_bits(),
            is_silent: view.is_silent,
            is_off_map: view.is_off_map,
        })
    }
}

enum_named_as!(
    engine::Side,
    /// The port's form of [`engine::Side`].
    Side { Blue, Red, Neutral }
);

pub(super) fn east_and_north(place: Vec2) -> [i32; 2] {
    [place.east.to_bits(), place.north.to_bits()]
}

pub(super) fn point([east, north]: [i32; 2]) -> Vec2 {
    Vec2::new(Meters::from_bits(east), Meters::from_bits(north))
}
