//! The behaviours of a player model's turret.

use serde::{Deserialize, Serialize};

use super::steps::{RATE_BITS, Steps, count, turned};
use crate::math::{Angle, divide};
use crate::model::{Scan, TurretMotion};

/// The bits of a whole turn, with [`RATE_BITS`].
const TURN_BITS: u32 = u16::BITS + RATE_BITS;

/// The arc that a turret scans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Sector {
    middle: Angle,
    half_width: Angle,
    /// As in [`Scan`].
    dwell: u8,
}

impl Sector {
    /// Where the turret points at `phase`: a triangle wave, with its peaks cut off for the dwell.
    fn angle(&self, phase: Angle) -> Angle {
        let quarter = i64::from(Angle::QUARTER.to_bits());
        let wave = quarter - i64::from((phase - Angle::QUARTER).magnitude());
        let peak = quarter / 256 * (256 - i64::from(self.dwell));
        let offset = wave.clamp(-peak, peak) * i64::from(self.half_width.to_bits());
        self.middle + Angle::wrapping(divide(offset, peak))
    }
}

/// The turret's state and behaviour parameters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turret {
    /// Whether its angles are from north rather than from the hull.
    pub stabilised: bool,
    /// Where it points, or in a scan its phase, with [`RATE_BITS`]. It wraps.
    angle: u32,
    /// What each tick adds to `angle`.
    rate: i32,
    sector: Option<Sector>,
}

impl Turret {
    /// Where it points: from north if `stabilised`, else from a hull with this heading.
    pub fn angle(&self, stabilised: bool, heading: Angle) -> Angle {
        let angle = turned(self.angle as i32);
        let own = self.sector.map_or(angle, |sector| sector.angle(angle));
        match (self.stabilised, stabilised) {
            (true, false) => own - heading,
            (false, true) => own + heading,
            _ => own,
        }
    }

    pub(super) fn step(&mut self) {
        self.angle = self.angle.wrapping_add_signed(self.rate);
    }

    /// Takes up new behaviour parameters, on a hull with this heading.
    pub(super) fn apply(&mut self, steps: Steps, heading: Angle, motion: TurretMotion) {
        let after =
            |stabilised, turn| self.angle(stabilised, heading) + count(turn, steps.turret());
        *self = match motion {
            TurretMotion::Slew(slew) => Self {
                stabilised: slew.stabilised,
                angle: u32::from(after(slew.stabilised, slew.turn).to_bits()) << RATE_BITS,
                rate: steps.slew().saturating_mul(slew.rate.into()),
                sector: None,
            },
            TurretMotion::Scan(scan) => Self {
                stabilised: scan.stabilised,
                angle: u32::from(scan.phase) << (TURN_BITS - Scan::PHASE_BITS),
                rate: (1 << (TURN_BITS + Scan::PERIOD_BITS)) / i32::from(scan.period.max(1)),
                sector: Some(Sector {
                    middle: after(scan.stabilised, scan.turn),
                    half_width: count(scan.half_width as i16, steps.turret()),
                    dwell: scan.dwell,
                }),
            },
        };
    }
}
