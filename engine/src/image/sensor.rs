//! Sensors, and the signatures that they look for.

use serde::{Deserialize, Serialize};

use crate::math::{Angle, Meters, Ratio};

/// What a sensor works by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SensorKind {
    /// Light. Darkness shortens its ranges, and any smoke stops it.
    Optical,
    /// Heat. Only multispectral smoke stops it.
    Thermal,
    /// Its own transmitter, which others can intercept. It finds only what moves.
    Radar,
    /// The transmitters of radars and jammers.
    Intercept,
}

/// A sensor. It needs a line of sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SensorType {
    /// What it works by.
    pub kind: SensorKind,
    /// It finds nothing further away.
    pub range: Meters,
    /// It tells no class further away.
    pub recognition: Meters,
    /// It tells no side further away.
    pub identification: Meters,
    /// How far it looks to each side of the turret.
    pub half_field: Angle,
    /// The chance that one glimpse finds a near target. It falls to half at full range.
    pub acuity: Ratio,
    /// The chance that a class or a side that it tells is wrong.
    pub mistakes: Ratio,
}

/// Multiplies the chance that a sensor of each kind finds a platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    /// To the eye.
    pub optical: Ratio,
    /// To a thermal sight.
    pub thermal: Ratio,
    /// To a radar.
    pub radar: Ratio,
}

impl Signature {
    /// The factor for one kind of sensor.
    #[inline]
    pub fn to(&self, kind: SensorKind) -> Ratio {
        match kind {
            SensorKind::Optical => self.optical,
            SensorKind::Thermal => self.thermal,
            SensorKind::Radar => self.radar,
            SensorKind::Intercept => Ratio::ONE,
        }
    }
}
