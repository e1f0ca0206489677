//! What guns can be asked to fire.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

/// A kind of shell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(not(feature = "unstable"), non_exhaustive)]
pub enum Shell {
    /// It harms what is near.
    #[default]
    HighExplosive,
    /// It makes a part of a screen.
    Smoke,
    /// It hangs a flare over the place.
    Illumination,
}

impl Shell {
    /// Each, with the word for it in orders and scenarios.
    pub const NAMED: [(&str, Self); 3] = [
        ("he", Self::HighExplosive),
        ("smoke", Self::Smoke),
        ("illumination", Self::Illumination),
    ];

    /// The shell whose variant has this place, counted from 0.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn numbered(number: u8) -> Option<Self> {
        Some(Self::NAMED.get(usize::from(number))?.1)
    }
}

/// What a call for fire asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub enum MissionKind {
    /// These shells, as soon as the guns are ready.
    AtOnce(Shell),
    /// High explosive, after one ranging round by which the caller corrects the aim.
    Adjusted,
}

impl MissionKind {
    /// The shells that it takes.
    pub const fn shell(self) -> Shell {
        match self {
            Self::AtOnce(shell) => shell,
            Self::Adjusted => Shell::HighExplosive,
        }
    }
}

impl Default for MissionKind {
    fn default() -> Self {
        Self::AtOnce(Shell::HighExplosive)
    }
}
