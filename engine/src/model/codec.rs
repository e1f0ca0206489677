//! The bits of an [`Action`]. The commonest kinds and values have the shortest codes.

use super::{
    Action, BitReader, BitWriter, BlindShot, Control, Correction, Directive, Drive, EntityId,
    Follow, Motion, Order, Pivot, RouteId, Scan, Shell, Shot, Slew, StationId, TurretMotion,
    UnitId,
};
use crate::math::{Angle, Meters, Vec2};

// Kinds, written as Exp-Golomb codes of order 0.
const DRIVE: u8 = 0;
const SLEW: u8 = 1;
const FOLLOW: u8 = 2;
const HALT: u8 = 3;
const CONTINUE: u8 = 4;
const PIVOT: u8 = 5;
const SHOT: u8 = 6;
const FIX: u8 = 7;
const BLIND_SHOT: u8 = 8;
const REPORT: u8 = 9;
const CALL_FOR_FIRE: u8 = 10;
const SMOKE: u8 = 11;
const ORDER: u8 = 12;
const CONTROL: u8 = 13;
const SCAN: u8 = 14;
const LEAD: u8 = 15;
const SIGNAL: u8 = 16;
const CALL_FOR_SHELLS: u8 = 17;

/// A fix is sent in sixteenths of a metre.
pub(super) const FIX_SHIFT: u32 = Meters::FRACTION_BITS - 4;

/// The place of a call for fire or of a waypoint is sent in metres.
pub(super) const PLACE_SHIFT: u32 = Meters::FRACTION_BITS;

/// `point` without its lowest `shift` bits, which are not sent.
pub(super) fn snap(point: Vec2, shift: u32) -> Vec2 {
    let snap = |part: Meters| Meters::from_bits(part.to_bits() >> shift << shift);
    Vec2::new(snap(point.east), snap(point.north))
}

/// The shortest codes reach 8 km from the origin.
pub(super) fn write_point(out: &mut BitWriter<'_>, point: Vec2, shift: u32) {
    out.signed(point.east.to_bits() >> shift, 26 - shift);
    out.signed(point.north.to_bits() >> shift, 26 - shift);
}

pub(super) fn read_point(bits: &mut BitReader<'_>, shift: u32) -> Option<Vec2> {
    let mut part = || {
        Some(Meters::from_bits(
            bits.signed::<i32>(26 - shift)?.checked_mul(1 << shift)?,
        ))
    };
    Some(Vec2::new(part()?, part()?))
}

impl Action {
    /// The call for fire nearest to this place that can be sent exactly.
    pub fn call_for_fire(place: Vec2, shell: Shell) -> Self {
        Self::CallForFire(snap(place, PLACE_SHIFT), shell)
    }

    /// Appends the action. [`Action::Joined`] has no bits: a seal carries it.
    pub fn write(&self, out: &mut BitWriter<'_>) {
        match self {
            Self::Motion(motion) => motion.write(out),
            Self::Turret(motion) => motion.write(out),
            Self::Shot(shot) => {
                out.unsigned(SHOT, 0);
                shot.write(out);
            }
            Self::BlindShot(shot) => {
                out.unsigned(BLIND_SHOT, 0);
                shot.write(out);
            }
            Self::Report(entity) => {
                out.unsigned(REPORT, 0);
                out.unsigned(entity.0, 8);
            }
            Self::CallForFire(place, Shell::HighExplosive) => {
                out.unsigned(CALL_FOR_FIRE, 0);
                write_point(out, *place, PLACE_SHIFT);
            }
            Self::CallForFire(place, shell) => {
                out.unsigned(CALL_FOR_SHELLS, 0);
                write_point(out, *place, PLACE_SHIFT);
                out.bits(*shell as u8, 2);
            }
            Self::Smoke => out.unsigned(SMOKE, 0),
            Self::Signal(word) => {
                out.unsigned(SIGNAL, 0);
                out.unsigned(*word, 2);
            }
            Self::Lead(unit, directive) => {
                out.unsigned(LEAD, 0);
                out.unsigned(unit.0, 6);
                directive.write(out);
            }
            Self::Order(order) => {
                out.unsigned(ORDER, 0);
                order.write(out);
            }
            Self::Control(entity, control) => {
                out.unsigned(CONTROL, 0);
                out.unsigned(entity.0, 8);
                control.write(out);
            }
            Self::Joined => {}
        }
    }

    /// Reads one action.
    pub fn read(bits: &mut BitReader<'_>) -> Option<Self> {
        Some(match bits.unsigned(0)? {
            kind @ (SLEW | SCAN) => Self::Turret(TurretMotion::read(kind, bits)?),
            SHOT => Self::Shot(Shot::read(bits)?),
            BLIND_SHOT => Self::BlindShot(BlindShot::read(bits)?),
            REPORT => Self::Report(EntityId(bits.unsigned(8)?)),
            CALL_FOR_FIRE => {
                Self::CallForFire(read_point(bits, PLACE_SHIFT)?, Shell::HighExplosive)
            }
            CALL_FOR_SHELLS => Self::CallForFire(
                read_point(bits, PLACE_SHIFT)?,
                // That has its own code, and an action has only one form.
                Shell::numbered(bits.bits(2)?).filter(|&it| it != Shell::HighExplosive)?,
            ),
            SMOKE => Self::Smoke,
            SIGNAL => Self::Signal(bits.unsigned(2)?),
            LEAD => Self::Lead(UnitId(bits.unsigned(6)?), Directive::read(bits)?),
            ORDER => Self::Order(Order::read(bits)?),
            CONTROL => Self::Control(EntityId(bits.unsigned(8)?), Control::read(bits)?),
            kind => Self::Motion(Motion::read(kind, bits)?),
        })
    }
}

impl Motion {
    /// The fix nearest to this pose that can be sent exactly.
    pub fn fix(position: Vec2, heading: Angle) -> Self {
        Self::Fix {
            position: snap(position, FIX_SHIFT),
            heading,
        }
    }

    fn write(&self, out: &mut BitWriter<'_>) {
        match self {
            Self::Fix { position, heading } => {
                out.unsigned(FIX, 0);
                write_point(out, *position, FIX_SHIFT);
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
            FIX => Self::Fix {
                position: read_point(bits, FIX_SHIFT)?,
                heading: Angle::from_bits(bits.bits(16)?),
            },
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

impl TurretMotion {
    fn write(&self, out: &mut BitWriter<'_>) {
        match self {
            Self::Slew(slew) => {
                out.unsigned(SLEW, 0);
                out.flag(slew.stabilised);
                out.signed(slew.turn, 2);
                out.signed(slew.rate, 2);
            }
            Self::Scan(scan) => {
                out.unsigned(SCAN, 0);
                out.flag(scan.stabilised);
                out.signed(scan.turn, 7);
                out.unsigned(scan.half_width, 7);
                out.unsigned(scan.dwell, 4);
                out.unsigned(scan.period, 13);
                out.bits(scan.phase, Scan::PHASE_BITS);
            }
        }
    }

    fn read(kind: u8, bits: &mut BitReader<'_>) -> Option<Self> {
        let stabilised = bits.flag()?;
        Some(match kind {
            SLEW => Self::Slew(Slew {
                stabilised,
                turn: bits.signed(2)?,
                rate: bits.signed(2)?,
            }),
            _ => Self::Scan(Scan {
                stabilised,
                turn: bits.signed(7)?,
                half_width: bits.unsigned(7)?,
                dwell: bits.unsigned(4)?,
                period: bits.unsigned(13)?,
                phase: bits.bits(Scan::PHASE_BITS)?,
            }),
        })
    }
}

impl Shot {
    pub(super) fn write(&self, out: &mut BitWriter<'_>) {
        out.unsigned(self.weapon, 0);
        out.unsigned(self.target.0, 8);
        out.signed(self.right, 2);
        out.signed(self.up, 2);
    }

    pub(super) fn read(bits: &mut BitReader<'_>) -> Option<Self> {
        Some(Self {
            weapon: bits.unsigned(0)?,
            target: EntityId(bits.unsigned(8)?),
            right: bits.signed(2)?,
            up: bits.signed(2)?,
        })
    }
}

impl BlindShot {
    pub(super) fn write(&self, out: &mut BitWriter<'_>) {
        out.unsigned(self.weapon, 0);
        out.bits(self.azimuth.to_bits(), 16);
        out.bits(self.elevation.to_bits(), 16);
    }

    pub(super) fn read(bits: &mut BitReader<'_>) -> Option<Self> {
        Some(Self {
            weapon: bits.unsigned(0)?,
            azimuth: Angle::from_bits(bits.bits(16)?),
            elevation: Angle::from_bits(bits.bits(16)?),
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

    #[test]
    fn call_for_high_explosive_is_not_read_in_the_form_of_other_shells() {
        let mut bytes = [0; 24];
        let mut out = BitWriter::new(&mut bytes);
        out.unsigned(CALL_FOR_SHELLS, 0);
        write_point(&mut out, Vec2::ZERO, PLACE_SHIFT);
        out.bits(Shell::HighExplosive as u8, 2);
        assert_eq!(Action::read(&mut BitReader::new(&bytes)), None);
    }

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
