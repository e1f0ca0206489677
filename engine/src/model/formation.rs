//! Formations.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use crate::math::Meters;

/// How a unit's members stand to each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
#[non_exhaustive]
pub enum Formation {
    /// One behind another.
    #[default]
    Column,
    /// Abreast.
    Line,
    /// An arrowhead, the first member at its tip.
    Wedge,
    /// Each behind and to the left of the last.
    EchelonLeft,
    /// Each behind and to the right of the last.
    EchelonRight,
}

impl Formation {
    /// Each, with the word for it in scenarios and commands.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) const NAMED: &[(&str, Self)] = &[
        ("column", Self::Column),
        ("line", Self::Line),
        ("wedge", Self::Wedge),
        ("echelon-left", Self::EchelonLeft),
        ("echelon-right", Self::EchelonRight),
    ];

    /// How far ahead of the first member, and to the right of it, member number `place` belongs.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn berth(self, place: u8, spacing: Meters) -> (Meters, Meters) {
        let place = i32::from(place);
        let rank = (place + 1) / 2;
        let wing = if place % 2 == 1 { rank } else { -rank };
        let (back, right) = match self {
            Self::Column => (place, 0),
            Self::Line => (0, wing),
            Self::Wedge => (rank, wing),
            Self::EchelonLeft => (place, -place),
            Self::EchelonRight => (place, place),
        };
        (spacing * -back, spacing * right)
    }
}
