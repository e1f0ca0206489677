//! What a station does with a platform's systems on behalf of an asset, and its bits.

use serde::{Deserialize, Serialize};

use super::codec::{FIX_SHIFT, PLACE_SHIFT, read_point, snap, write_point};
use super::{BitReader, BitWriter, BlindShot, EntityId, Shot};
use crate::math::{Angle, Speed, Vec2};

/// A speed is sent in thirty-seconds of a metre a second.
const SPEED_SHIFT: u32 = Speed::FRACTION_BITS - 5;

/// One of a platform's kinds of system. An asset decides for each separately.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum System {
    /// Where it goes.
    Mover,
    /// Its turret and all of its weapons.
    Weapon,
    /// What it reports.
    Radio,
    /// Its smoke and its jammer.
    Disruptor,
    /// Whether its active sensors transmit.
    Sensor,
}

impl System {
    /// Every system.
    pub const ALL: &[Self] = &[
        Self::Mover,
        Self::Weapon,
        Self::Radio,
        Self::Disruptor,
        Self::Sensor,
    ];

    /// The word for it in asset messages.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Mover => "mover",
            Self::Weapon => "weapon",
            Self::Radio => "radio",
            Self::Disruptor => "disruptor",
            Self::Sensor => "sensor",
        }
    }

    fn read(bits: &mut BitReader<'_>) -> Option<Self> {
        Self::ALL.get(usize::from(bits.bits::<u8>(3)?)).copied()
    }
}

/// One decision for a platform's system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Be here, and go straight on at this speed.
    Pose(Vec2, Angle, Pace),
    /// Turn the turret to this bearing.
    Lay(Angle),
    /// Fire at an entity.
    Shot(Shot),
    /// The sender decides for this system from now on. Repeating it changes nothing.
    Take(System),
    /// The thinker has it back.
    Release(System),
    /// Drive to this place, in whole metres.
    Waypoint(Vec2, Pace),
    /// Fire at no entity.
    BlindShot(BlindShot),
    /// Send a spot report of this entity.
    Report(EntityId),
    /// Lay smoke.
    Smoke,
    /// Switch the jammer or the active sensors on or off.
    Switch(System, bool),
    /// An entity of the outside pool appears, and the sender decides for all of its systems.
    /// Releasing any of them removes it.
    Create(Creation),
    /// Look so to sensors, in per cent of the platform's own signature: optical, thermal and radar.
    Signature([u8; 3]),
    /// Fire a round whose flight the sender has worked out.
    Detonate(Detonation),
}

/// Where an entity of the outside pool appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Creation {
    /// Where.
    pub position: Vec2,
    /// Which way its hull points.
    pub heading: Angle,
    /// Whether it is whole and fully armed. Otherwise it is back after a lapse, as it was.
    pub is_new: bool,
}

/// A round, and where it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detonation {
    /// Which of the platform's weapons.
    pub weapon: u8,
    /// What it was fired at, and whether it struck that.
    pub target: Option<(EntityId, bool)>,
    /// Where it fell, in whole metres.
    pub place: Vec2,
}

/// A speed as it is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace(i16);

impl Pace {
    /// The nearest that is no faster.
    pub fn of(speed: Speed) -> Self {
        let steps = speed.to_bits() / (1 << SPEED_SHIFT);
        Self(steps.clamp(i16::MIN.into(), i16::MAX.into()) as i16)
    }

    /// The speed.
    pub fn speed(self) -> Speed {
        Speed::from_bits(i32::from(self.0) << SPEED_SHIFT)
    }
}

impl Control {
    /// The nearest pose that can be sent exactly.
    pub fn pose(position: Vec2, heading: Angle, speed: Speed) -> Self {
        Self::Pose(snap(position, FIX_SHIFT), heading, Pace::of(speed))
    }

    /// The nearest waypoint that can be sent exactly.
    pub fn waypoint(place: Vec2, speed: Speed) -> Self {
        Self::Waypoint(snap(place, PLACE_SHIFT), Pace::of(speed))
    }

    /// The nearest creation that can be sent exactly.
    pub fn create(position: Vec2, heading: Angle, is_new: bool) -> Self {
        Self::Create(Creation {
            position: snap(position, FIX_SHIFT),
            heading,
            is_new,
        })
    }

    /// The nearest detonation that can be sent exactly.
    pub fn detonate(weapon: u8, target: Option<(EntityId, bool)>, place: Vec2) -> Self {
        Self::Detonate(Detonation {
            weapon,
            target,
            place: snap(place, PLACE_SHIFT),
        })
    }

    /// The system that it is about. A signature is the whole platform's.
    pub const fn system(&self) -> Option<System> {
        Some(match *self {
            Self::Take(system) | Self::Release(system) | Self::Switch(system, _) => system,
            Self::Pose(..) | Self::Waypoint(..) | Self::Create(_) => System::Mover,
            Self::Lay(_) | Self::Shot(_) | Self::BlindShot(_) | Self::Detonate(_) => System::Weapon,
            Self::Report(_) => System::Radio,
            Self::Smoke => System::Disruptor,
            Self::Signature(_) => return None,
        })
    }

    pub(super) fn write(&self, out: &mut BitWriter<'_>) {
        let kind: u8 = match self {
            Self::Pose(..) => 0,
            Self::Lay(_) => 1,
            Self::Shot(_) => 2,
            Self::Take(_) => 3,
            Self::Release(_) => 4,
            Self::Waypoint(..) => 5,
            Self::BlindShot(_) => 6,
            Self::Report(_) => 7,
            Self::Smoke => 8,
            Self::Switch(..) => 9,
            Self::Create(_) => 10,
            Self::Signature(_) => 11,
            Self::Detonate(_) => 12,
        };
        out.unsigned(kind, 1);
        match *self {
            Self::Pose(position, heading, pace) => {
                write_point(out, position, FIX_SHIFT);
                out.bits(heading.to_bits(), 16);
                out.signed(pace.0, 9);
            }
            Self::Lay(bearing) => out.bits(bearing.to_bits(), 16),
            Self::Shot(shot) => shot.write(out),
            Self::Take(system) | Self::Release(system) => out.bits(system as u8, 3),
            Self::Waypoint(place, pace) => {
                write_point(out, place, PLACE_SHIFT);
                out.signed(pace.0, 9);
            }
            Self::BlindShot(shot) => shot.write(out),
            Self::Report(target) => out.unsigned(target.0, 8),
            Self::Smoke => {}
            Self::Switch(system, is_on) => {
                out.bits(system as u8, 3);
                out.flag(is_on);
            }
            Self::Create(creation) => {
                write_point(out, creation.position, FIX_SHIFT);
                out.bits(creation.heading.to_bits(), 16);
                out.flag(creation.is_new);
            }
            Self::Signature(percents) => percents.into_iter().for_each(|it| out.bits(it, 8)),
            Self::Detonate(round) => {
                out.unsigned(round.weapon, 1);
                write_point(out, round.place, PLACE_SHIFT);
                out.flag(round.target.is_some());
                if let Some((target, is_hit)) = round.target {
                    out.unsigned(target.0, 8);
                    out.flag(is_hit);
                }
            }
        }
    }

    pub(super) fn read(bits: &mut BitReader<'_>) -> Option<Self> {
        Some(match bits.unsigned::<u8>(1)? {
            0 => Self::Pose(
                read_point(bits, FIX_SHIFT)?,
                Angle::from_bits(bits.bits(16)?),
                Pace(bits.signed(9)?),
            ),
            1 => Self::Lay(Angle::from_bits(bits.bits(16)?)),
            2 => Self::Shot(Shot::read(bits)?),
            3 => Self::Take(System::read(bits)?),
            4 => Self::Release(System::read(bits)?),
            5 => Self::Waypoint(read_point(bits, PLACE_SHIFT)?, Pace(bits.signed(9)?)),
            6 => Self::BlindShot(BlindShot::read(bits)?),
            7 => Self::Report(EntityId(bits.unsigned(8)?)),
            8 => Self::Smoke,
            9 => Self::Switch(System::read(bits)?, bits.flag()?),
            10 => Self::Create(Creation {
                position: read_point(bits, FIX_SHIFT)?,
                heading: Angle::from_bits(bits.bits(16)?),
                is_new: bits.flag()?,
            }),
            11 => Self::Signature([bits.bits(8)?, bits.bits(8)?, bits.bits(8)?]),
            12 => Self::Detonate(Detonation {
                weapon: bits.unsigned(1)?,
                place: read_point(bits, PLACE_SHIFT)?,
                target: match bits.flag()? {
                    true => Some((EntityId(bits.unsigned(8)?), bits.flag()?)),
                    false => None,
                },
            }),
            _ => return None,
        })
    }
}
