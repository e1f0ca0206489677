//! Platform types and their systems. They are tables of effects, and every figure is notional.

use serde::{Deserialize, Serialize};

use super::{MoverType, Span};
use crate::math::{Angle, Meters, Ratio};

/// How well a platform is protected. It picks the row of a weapon's effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Armour {
    /// Trucks and people.
    Soft,
    /// Carriers and scout cars.
    Light,
    /// Tanks.
    Heavy,
}

/// A kind of platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlatformType {
    /// Its protection.
    pub armour: Armour,
    /// From front to back.
    pub length: Meters,
    /// From side to side.
    pub width: Meters,
    /// From the ground to its top, where its sensors are.
    pub height: Meters,
    /// From the ground to its weapons.
    pub muzzle_height: Meters,
    /// Multiplies the chance that a sensor finds it.
    pub signature: Ratio,
    /// The most that its turret turns in a tick.
    pub slew_per_tick: Angle,
    /// How it moves, if it does.
    pub mover: Option<MoverType>,
    /// Its rows of the image's sensors.
    pub sensors: Span,
    /// Its rows of the image's weapons.
    pub weapons: Span,
}

/// A passive sensor that needs a line of sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SensorType {
    /// It finds nothing further away.
    pub range: Meters,
    /// How far it looks to each side of the turret.
    pub half_field: Angle,
    /// The chance that one glimpse finds a near target. It falls to half at full range.
    pub acuity: Ratio,
}

/// A direct-fire weapon. A burst counts as one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WeaponType {
    /// It hits nothing further away.
    pub range: Meters,
    /// The standard deviation of its rounds about the gun line, as a share of the range.
    pub dispersion: Ratio,
    /// The same for a computer-generated gunner's aim, when both platforms stand still.
    pub aim_error: Ratio,
    /// From one of a computer-generated gunner's rounds to the next.
    pub reload_ticks: u16,
    /// The rounds carried at the start.
    pub rounds: u16,
    /// What a hit does, for each [`Armour`].
    pub effects: [Effect; 3],
}

impl WeaponType {
    /// What a hit does to `armour`.
    pub fn effect_on(&self, armour: Armour) -> &Effect {
        &self.effects[armour as usize]
    }
}

/// The chances of a hit's outcomes, which exclude each other. What is left over does no harm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effect {
    /// The target is destroyed.
    pub catastrophic: Ratio,
    /// It cannot move.
    pub mobility: Ratio,
    /// It cannot fire.
    pub firepower: Ratio,
}

impl Effect {
    /// The chance of any harm.
    pub fn harm(&self) -> Ratio {
        self.catastrophic + self.mobility + self.firepower
    }
}
