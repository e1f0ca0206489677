//! What a thinker believes about other platforms. It can be old or wrong.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use crate::image::{Class, RulesOfEngagement, Side};
use crate::math::{Meters, Vec2, shift_down};
use crate::model::EntityId;

/// A position to the nearest 16 m, which is as well as a crew can place what it sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub struct RoughPlace {
    east: i16,
    north: i16,
}

impl RoughPlace {
    const SHIFT: u32 = Meters::FRACTION_BITS + 4;

    /// The place nearest to `at`.
    pub fn near(at: Vec2) -> Self {
        let round = |part: Meters| shift_down(part.wide(), Self::SHIFT).min(i16::MAX.into()) as i16;
        Self {
            east: round(at.east),
            north: round(at.north),
        }
    }

    /// Where it is.
    #[inline]
    pub fn position(self) -> Vec2 {
        let widen = |part: i16| Meters::from_bits(i32::from(part) << Self::SHIFT);
        Vec2::new(widen(self.east), widen(self.north))
    }
}

/// How a perception came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
#[non_exhaustive]
pub enum Source {
    /// The platform's own sensors found it.
    Sensor,
    /// It gave itself away by firing at the platform.
    Flash,
    /// The platform was told before the exercise.
    Briefing,
    /// The platform intercepted its radar or jammer.
    Emission,
    /// A spot report came over the radio.
    Report,
}

impl Source {
    /// The word for it in recordings and explanations.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Sensor => "sensor",
            Self::Flash => "flash",
            Self::Briefing => "briefing",
            Self::Emission => "emission",
            Self::Report => "report",
        }
    }
}

/// How well a platform has been made out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, MaxSize)]
pub enum Acquisition {
    /// Something is there.
    Detected,
    /// Its class is believed known.
    Recognised,
    /// Its side is too.
    Identified,
}

impl Acquisition {
    /// The word for it in explanations.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Detected => "detected",
            Self::Recognised => "recognised",
            Self::Identified => "identified",
        }
    }
}

/// A belief about one platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub struct Perception {
    /// What it is about.
    pub entity: EntityId,
    /// The side that it is taken for. Until it is identified, that is the enemy's unless it
    /// looks civilian.
    pub side: Side,
    /// What it is taken for, once it is recognised.
    pub class: Option<Class>,
    /// How well it has been made out.
    pub acquisition: Acquisition,
    /// Whether it has fired at the holder, or at whoever reported it.
    pub has_attacked: bool,
    /// Where it was.
    pub place: RoughPlace,
    /// How long ago that was.
    pub age_s: u8,
    /// How it is known.
    pub source: Source,
}

impl Perception {
    /// A perception is forgotten at this age, unless it is from a briefing.
    pub const MEMORY_S: u8 = 60;
    /// Up to this age, a platform that the holder saw for itself counts as still in view.
    pub const FRESH_S: u8 = 8;

    /// Whether the platform counts as still in view.
    #[inline]
    pub fn is_fresh(&self) -> bool {
        self.age_s <= Self::FRESH_S && matches!(self.source, Source::Sensor | Source::Flash)
    }

    /// Whether it is taken for an aircraft.
    #[inline]
    pub fn flies(&self) -> bool {
        self.class.is_some_and(Class::flies)
    }

    /// Whether a crew of side `own` may fire at it.
    pub fn may_be_engaged(&self, own: Side, rules: RulesOfEngagement) -> bool {
        let is_allowed = match rules {
            RulesOfEngagement::Hold => false,
            RulesOfEngagement::Return => self.has_attacked,
            RulesOfEngagement::Tight => {
                self.has_attacked || self.acquisition == Acquisition::Identified
            }
            RulesOfEngagement::Free => {
                self.has_attacked || self.acquisition >= Acquisition::Recognised
            }
        };
        is_allowed && own.is_hostile_to(self.side)
    }
}
