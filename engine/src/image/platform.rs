//! Platform types and their systems. They are tables of effects, and every figure is notional.

use serde::{Deserialize, Serialize};

use super::{Class, MoverType, Signature, Span};
use crate::math::{Angle, Meters};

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
    /// What it is recognised as.
    pub class: Class,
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
    pub signature: Signature,
    /// The most that its turret turns in a tick.
    pub slew_per_tick: Angle,
    /// How it moves, if it does.
    pub mover: Option<MoverType>,
    /// Its rows of the image's sensors.
    pub sensors: Span,
    /// Its rows of the image's weapons.
    pub weapons: Span,
    /// Its radio, if it has one.
    pub radio: Option<RadioType>,
    /// The range of its jammer, if it has one.
    pub jammer: Option<Meters>,
    /// Its smoke, if it has any.
    pub smoke: Option<SmokeType>,
    /// How many teams it carries.
    pub seats: u8,
}

/// A simulated radio. It has nothing to do with the real one that links the nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RadioType {
    /// How far it reaches along a line of sight.
    pub range: Meters,
    /// How far it reaches when the ground masks the other end.
    pub masked_range: Meters,
    /// How long a message takes to compose and send.
    pub delay_s: u8,
}

/// Smoke dischargers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SmokeType {
    /// The screens that it can lay.
    pub salvos: u8,
    /// A screen's radius.
    pub radius_m: u8,
    /// How long a screen lasts.
    pub duration_s: u8,
    /// Whether it stops thermal sensors too.
    pub is_multispectral: bool,
}
