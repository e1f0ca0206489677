//! The sight picture.

use serde::{Deserialize, Serialize};
use spm_engine::{Angle, Speed, sight};

use super::Failure;
use super::view::{Pose, Side, east_and_north};

/// The port's form of [`sight::Gaze`], which says what each field means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Gaze {
    pub optics: Optics,
    pub bearing: Option<u16>,
    pub elevation: u16,
    pub half_field: u16,
}

/// The port's form of [`sight::Optics`], which says what each variant means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Optics {
    All,
    Day,
    Thermal,
    Sensor(u8),
}

impl From<Gaze> for sight::Gaze {
    fn from(asked: Gaze) -> Self {
        let mut gaze = Self::default();
        gaze.optics = match asked.optics {
            Optics::All => sight::Optics::All,
            Optics::Day => sight::Optics::Day,
            Optics::Thermal => sight::Optics::Thermal,
            Optics::Sensor(number) => sight::Optics::Sensor(number),
        };
        gaze.bearing = asked.bearing.map(Angle::from_bits);
        gaze.elevation = Angle::from_bits(asked.elevation);
        gaze.half_field = Angle::from_bits(asked.half_field);
        gaze
    }
}

/// The port's form of [`sight::Sight`], whose parts say what each field means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Sight {
    Own {
        pose: Pose, eye_height: i32, muzzle_height: i32, damage: u8, is_off_map: bool,
        smoke_salvos: u8, is_sending: bool, unanswered: Option<Failure>, word: Option<(u8, u8)>,
        passengers: u8,
    },
    Centre { at: Spot, entity: Option<u16> },
    Weapon {
        number: u8, rounds: u16, reload_ticks: u16, loading_ticks: u16, range: i32,
        elevation: [u16; 2], engages_ground: bool, engages_air: bool,
    },
    Contact { entity: u16, position: [i32; 2], age_s: u8, class: Option<Class>, side: Option<Side> },
    Platform {
        entity: u16, at: Spot, pose: Pose, width: u16, height: u16, aspect: u16, masked_percent: u8,
        contrast_permille: u16, class: Option<Class>, side: Option<Side>, is_destroyed: bool,
    },
    Smoke { at: Spot, radius: i32, is_multispectral: bool },
    Gunfire {
        kind: GunfireKind, shot: u32, at: Spot, age_ticks: u16, velocity: [i32; 3], is_own: bool,
        is_heavy: bool,
    },
    Flare { at: Spot, radius: i32 },
    Lane { obstacle: u8, ends: [[i32; 2]; 2], width: i32, is_open: bool },
    ObstacleEdge { obstacle: u8, kind: ObstacleKind, ends: [[i32; 2]; 2] },
}

impl Sight {
    /// The port's for the engine's, if it has one.
    pub fn of(part: sight::Sight) -> Option<Self> {
        use sight::Sight as Engine;
        Some(match part {
            Engine::Own(it) => Self::Own {
                pose: Pose::of(it.pose),
                eye_height: it.eye_height.to_bits(),
                muzzle_height: it.muzzle_height.to_bits(),
                damage: it.damage.to_bits(),
                is_off_map: it.is_off_map,
                smoke_salvos: it.smoke_salvos,
                is_sending: it.is_sending,
                unanswered: it.unanswered.and_then(Failure::of),
                word: it.word,
                passengers: it.passengers,
            },
            Engine::Centre(it) => Self::Centre {
                at: Spot::of(it.at),
                entity: it.entity.map(|id| id.0),
            },
            Engine::Weapon(it) => Self::Weapon {
                number: it.number,
                rounds: it.rounds,
                reload_ticks: it.reload_ticks,
                loading_ticks: it.loading_ticks,
                range: it.range.to_bits(),
                elevation: it.elevation.map(Angle::to_bits),
                engages_ground: it.engages_ground,
                engages_air: it.engages_air,
            },
            Engine::Contact(it) => Self::Contact {
                entity: it.entity.0,
                position: east_and_north(it.position),
                age_s: it.age_s,
                class: it.class.and_then(Class::of),
                side: it.side.and_then(Side::of),
            },
            Engine::Platform(it) => Self::Platform {
                entity: it.entity.0,
                at: Spot::of(it.at),
                pose: Pose::of(it.pose),
                width: it.width.to_bits(),
                height: it.height.to_bits(),
                aspect: it.aspect.to_bits(),
                masked_percent: it.masked_percent,
                contrast_permille: it.contrast_permille,
                class: it.class.and_then(Class::of),
                side: it.side.and_then(Side::of),
                is_destroyed: it.is_destroyed,
            },
            Engine::Smoke(it) => Self::Smoke {
                at: Spot::of(it.at),
                radius: it.radius.to_bits(),
                is_multispectral: it.is_multispectral,
            },
            Engine::Gunfire(it) => Self::Gunfire {
                kind: GunfireKind::of(it.kind)?,
                shot: it.shot,
                at: Spot::of(it.at),
                age_ticks: it.age_ticks,
                velocity: it.velocity.map(Speed::to_bits),
                is_own: it.is_own,
                is_heavy: it.is_heavy,
            },
            Engine::Flare(it) => Self::Flare {
                at: Spot::of(it.at),
                radius: it.radius.to_bits(),
            },
            Engine::Lane(it) => Self::Lane {
                obstacle: it.obstacle,
                ends: it.ends.map(east_and_north),
                width: it.width.to_bits(),
                is_open: it.is_open,
            },
            Engine::ObstacleEdge(it) => Self::ObstacleEdge {
                obstacle: it.obstacle,
                kind: ObstacleKind::of(it.kind)?,
                ends: it.ends.map(east_and_north),
            },
            _ => return None,
        })
    }
}

/// The port's form of [`sight::Spot`], which says what each field means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Spot {
    pub position: [i32; 2],
    pub height: i32,
    pub bearing: u16,
    pub elevation: u16,
    pub range: i32,
}

impl Spot {
    fn of(spot: sight::Spot) -> Self {
        Self {
            position: east_and_north(spot.position),
            height: spot.height.to_bits(),
            bearing: spot.bearing.to_bits(),
            elevation: spot.elevation.to_bits(),
            range: spot.range.to_bits(),
        }
    }
}

enum_named_as!(
    sight::Class,
    /// The port's form of [`sight::Class`].
    Class { Tank, Carrier, Truck, Gun, Infantry, Civilian, Helicopter, Aeroplane, Drone }
);

enum_named_as!(
    sight::ObstacleKind,
    /// The port's form of [`sight::ObstacleKind`].
    ObstacleKind { Minefield, Ditch }
);

enum_named_as!(
    sight::GunfireKind,
    /// The port's form of [`sight::GunfireKind`].
    GunfireKind { Flash, Round, Impact, Strike, Burst, NearMiss, Hit }
);
