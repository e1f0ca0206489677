//! The words in which orders and reports are given.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

/// An order word, such as "open fire". The compiler numbers the words that a scenario uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub struct Signal(pub u8);

/// What a crew recognises a platform as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
#[non_exhaustive]
pub enum Class {
    /// A heavily armoured vehicle.
    Tank,
    /// A lightly armoured vehicle.
    Carrier,
    /// An unarmoured military vehicle.
    Truck,
    /// A gun, a mortar or a launcher.
    Gun,
    /// Soldiers on foot.
    Infantry,
    /// People or vehicles that take no part.
    Civilian,
    /// An aircraft with a crew and a rotor.
    Helicopter,
    /// One with a crew and wings.
    Aeroplane,
    /// One with no crew.
    Drone,
}

impl Class {
    /// Each, with the word for it in scenarios.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) const NAMED: [(&str, Self); 9] = [
        ("tank", Self::Tank),
        ("carrier", Self::Carrier),
        ("truck", Self::Truck),
        ("gun", Self::Gun),
        ("infantry", Self::Infantry),
        ("civilian", Self::Civilian),
        ("helicopter", Self::Helicopter),
        ("aeroplane", Self::Aeroplane),
        ("drone", Self::Drone),
    ];

    /// The word for it in scenarios and explanations.
    pub const fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    /// What it is taken for when a crew is mistaken.
    pub(crate) const fn lookalike(self) -> Self {
        match self {
            Self::Tank | Self::Gun => Self::Carrier,
            Self::Carrier => Self::Tank,
            Self::Truck | Self::Infantry => Self::Civilian,
            Self::Civilian => Self::Truck,
            Self::Helicopter | Self::Aeroplane | Self::Drone => self,
        }
    }

    /// Whether it is a kind of aircraft.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) const fn flies(self) -> bool {
        matches!(self, Self::Helicopter | Self::Aeroplane | Self::Drone)
    }

    /// The protection that a gunner expects of it.
    pub(crate) const fn armour(self) -> super::Armour {
        match self {
            Self::Tank => super::Armour::Heavy,
            Self::Carrier => super::Armour::Light,
            _ => super::Armour::Soft,
        }
    }
}
