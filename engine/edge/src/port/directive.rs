//! What a crew tells a unit that its vehicle leads.

use serde::{Deserialize, Serialize};
use spm_engine::{self as engine, EntityId};

use super::view::point;

/// The port's form of [`engine::Directive`], which says what each variant means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Directive {
    Follow(Option<Formation>),
    Halt,
    Move { place: [i32; 2] },
    Engage { target: u16 },
    HoldFire,
    FreeFire,
    Dismount,
    Mount,
}

impl From<Directive> for engine::Directive {
    fn from(directive: Directive) -> Self {
        match directive {
            Directive::Follow(formation) => Self::Follow(formation.map(Into::into)),
            Directive::Halt => Self::Halt,
            Directive::Move { place } => Self::Move(point(place)),
            Directive::Engage { target } => Self::Engage(EntityId(target)),
            Directive::HoldFire => Self::HoldFire,
            Directive::FreeFire => Self::FreeFire,
            Directive::Dismount => Self::Dismount,
            Directive::Mount => Self::Mount,
        }
    }
}

enum_named_as!(
    engine::Formation,
    /// The port's form of [`engine::Formation`].
    Formation { Column, Line, Wedge, EchelonLeft, EchelonRight }
);
