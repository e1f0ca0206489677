//! The bits of an [`Action`]. The commonest kinds and values have the shortest codes.

use super::{
    Action, BitReader, BitWriter, BlindShot, Correction, Drive, EntityId, Follow, Motion, Pivot,
    RouteId, Shot, StationId, TurretMotion,
};
use crate::math::{Angle, Meters, Vec2};

// Kinds, written as Exp-Golomb codes of order 0.
const DRIVE: u8 = 0;
const TURRET: u8 = 1;
const FOLLOW: u8 = 2;
const HALT: u8 = 3;
const CONTINUE: u8 = 4;
const PIVOT: u8 = 5;
const SHOT: u8 = 6;
const FIX: u8 = 7;
const BLIND_SHOT: u8 = 8;

/// A fix is sent in sixteenths of a metre.
const FIX_SHIFT: u32 = Meters::FRACTION_BITS - 4;

impl Action {
    /// Appends the action. [`Action::Joined`] has no bits: a seal carries it.
    pub fn write(&self, out: &mut BitWriter<'_>) {
        match self {
            Self::Motion(motion) => motion.write(out),
            Self::Turret(turret) => {
                out.unsigned(TURRET, 0);
                out.flag(turret.stabilised);
                out.signed(turret.turn, 2);
                out.signed(turret.rate, 2);
            }
            Self::Shot(shot) => {
                out.unsigned(SHOT, 0);
                out.unsigned(shot.weapon, 0);
                out.unsigned(shot.target.0, 8);
                out.signed(shot.right, 2);
                out.signed(shot.up, 2);
            }
            Self::BlindShot(shot) => {
                out.unsigned(BLIND_SHOT, 0);
                out.unsigned(shot.weapon, 0);
                out.bits(shot.azimuth.to_bits(), 16);
                out.bits(shot.elevation.to_bits(), 16);
            }
            Self::Joined => {}
        }
    }

    /// Reads one action.
    pub fn read(bits: &mut BitReader<'_>) -> Option<Self> {
        Some(match bits.unsigned(0)? {
            TURRET => Self::Turret(TurretMotion {
                stabilised: bits.flag()?,
                turn: bits.signed(2)?,
                rate: bits.signed(2)?,
            }),
            SHOT => Self::Shot(Shot {
                weapon: bits.unsigned(0)?,
                target: EntityId(bits.unsigned(8)?),
                right: bits.signed(2)?,
                up: bits.signed(2)?,
            }),
            BLIND_SHOT => Self::BlindShot(BlindShot {
                weapon: bits.unsigned(0)?,
                azimuth: Angle::from_bits(bits.bits(16)?),
                elevation: Angle::from_bits(bits.bits(16)?),
            }),
            kind => Self::Motion(Motion::read(kind, bits)?),
        })
    }
}

impl Motion {
    /// The fix nearest to this pose that can be sent exactly.
    pub fn fix(position: Vec2, heading: Angle) -> Self {
        let snap = |part: Meters| Meters::from_bits(part.to_bits() >> FIX_SHIFT << FIX_SHIFT);
        let position = Vec2::new(snap(position.east), snap(position.north));
        Self::Fix { position, heading }
    }

    fn write(&self, out: &mut BitWriter<'_>) {
        match self {
            Self::Fix { position, heading } => {
                out.unsigned(FIX, 0);
                out.signed(position.east.to_bits() >> FIX_SHIFT, 18);
                out.signed(position.north.to_bits() >> FIX_SHIFT, 18);
                out.bits(heading.to_bits(), 16);
            }
            Self::Continue => out.unsigned(CONTINUE, 0),
            Self::Halt(correction) => {
                out.unsigned(HALT, 0);
                correction.write(out);
            }
            Self::Drive(drive) => {
                out.unsigned(DRIVE, 0);
                drive.correction.write(out);
                out.signed(drive.slip, 0);
                out.signed(drive.speed, 3);
                out.signed(drive.acceleration, 2);
                out.signed(drive.curvature, 2);
            }
            Self::Pivot(pivot) => {
                out.unsigned(PIVOT, 0);
                pivot.correction.write(out);
                out.signed(pivot.rate, 3);
            }
            Self::Follow(follow) => {
                out.unsigned(FOLLOW, 0);
                out.flag(follow.leg.is_some());
                if let Some((route, leg)) = follow.leg {
                    out.unsigned(route.0, 3);
                    out.unsigned(leg, 4);
                }
                out.signed(follow.ahead, 2);
                out.signed(follow.right, 1);
                out.signed(follow.speed, 3);
                out.signed(follow.acceleration, 2);
            }
        }
    }

    fn read(kind: u8, bits: &mut BitReader<'_>) -> Option<Self> {
        Some(match kind {
            FIX => {
                let mut part = || {
                    let sixteenths: i32 = bits.signed(18)?;
                    Some(Meters::from_bits(sixteenths.checked_mul(1 << FIX_SHIFT)?))
                };
                Self::Fix {
                    position: Vec2::new(part()?, part()?),
                    heading: Angle::from_bits(bits.bits(16)?),
                }
            }
            CONTINUE => Self::Continue,
            HALT => Self::Halt(Correction::read(bits)?),
            DRIVE => Self::Drive(Drive {
                correction: Correction::read(bits)?,
                slip: bits.signed(0)?,
                speed: bits.signed(3)?,
                acceleration: bits.signed(2)?,
                curvature: bits.signed(2)?,
            }),
            PIVOT => Self::Pivot(Pivot {
                correction: Correction::read(bits)?,
                rate: bits.signed(3)?,
            }),
            FOLLOW => Self::Follow(Follow {
                leg: if bits.flag()? {
                    Some((RouteId(bits.unsigned(3)?), bits.unsigned(4)?))
                } else {
                    None
                },
                ahead: bits.signed(2)?,
                right: bits.signed(1)?,
                speed: bits.signed(3)?,
                acceleration: bits.signed(2)?,
            }),
            _ => return None,
        })
    }
}

impl StationId {
    fn width(station_count: u8) -> u32 {
        u8::BITS - station_count.saturating_sub(1).leading_zeros()
    }

    /// Appends the id, in as few bits as `station_count` stations need.
    pub(crate) fn write(self, out: &mut BitWriter<'_>, station_count: u8) {
        out.bits(self.0, Self::width(station_count));
    }

    /// Reads an id, and refuses one that the image does not have.
    pub(crate) fn read(bits: &mut BitReader<'_>, station_count: u8) -> Option<Self> {
        let id = bits.bits(Self::width(station_count))?;
        (id < station_count).then_some(Self(id))
    }
}

impl Correction {
    fn write(&self, out: &mut BitWriter<'_>) {
        out.signed(self.ahead, 2);
        out.signed(self.right, 2);
        out.signed(self.turn, 2);
    }

    fn read(bits: &mut BitReader<'_>) -> Option<Self> {
        Some(Self {
            ahead: bits.signed(2)?,
            right: bits.signed(2)?,
            turn: bits.signed(2)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(20_000))]
        /// Seals hash these bits, so a node that relays an action must write what it read.
        #[test]
        fn whatever_is_read_is_written_back_bit_for_bit(bytes: [u8; 24], zeros in 0..8u32) {
            let mut bytes = bytes;
            bytes[0] >>= zeros;
            let mut reader = BitReader::new(&bytes);
            if let Some(action) = Action::read(&mut reader) {
                let mut again = bytes;
                let mut writer = BitWriter::new(&mut again);
                action.write(&mut writer);
                prop_assert_eq!(writer.position(), reader.position());
                prop_assert_eq!(again, bytes);
            }
        }
    }
}
