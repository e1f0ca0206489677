//! What a thinker believes about other platforms. It can be old or wrong.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use crate::image::{Class, RulesOfEngagement, Side};
use crate::math::{Meters, Vec2, shift_down};
use crate::model::EntityId;

/// A position to the nearest 16 m, which is as well as a crew can place what it sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub struct Place {
    east: i16,
    north: i16,
}

impl Place {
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
    pub place: Place,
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

/// The few platforms that a thinker keeps in mind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub struct Perceptions([Option<Perception>; Self::CAPACITY]);

impl Perceptions {
    /// How many it holds.
    pub const CAPACITY: usize = 4;

    /// Those held.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &Perception> {
        self.0.iter().flatten()
    }

    /// The one about `entity`.
    #[inline]
    pub fn of(&self, entity: EntityId) -> Option<&Perception> {
        self.iter().find(|held| held.entity == entity)
    }

    /// Whether holding one more means losing one.
    pub fn is_full(&self) -> bool {
        self.0.iter().all(Option::is_some)
    }

    /// Takes in `new`, for a thinker at `from`, and says whether it is now held.
    ///
    /// When full, it loses the least pressing, perhaps `new` itself: a civilian, then one out of
    /// view, and then the furthest.
    pub fn note(&mut self, new: Perception, from: Vec2) -> bool {
        let weigh = |it: &Perception| {
            let rank = u8::from(it.side == Side::Neutral) * 2 + u8::from(!it.is_fresh());
            let offset = it.place.position() - from;
            (rank, offset.length_squared(), it.entity)
        };
        let slack = |slot: &Option<Perception>| match slot {
            Some(held) if held.entity == new.entity => (5, 0, held.entity),
            None => (4, 0, new.entity),
            Some(held) => weigh(held),
        };
        let slot = self.0.iter_mut().max_by_key(|slot| slack(slot));
        let slot = slot.filter(|slot| slack(slot) > weigh(&new));
        slot.map(|slot| *slot = Some(new)).is_some()
    }

    /// Drops the one about `entity`.
    pub fn forget(&mut self, entity: EntityId) {
        for slot in &mut self.0 {
            slot.take_if(|held| held.entity == entity);
        }
    }

    /// Makes each a second older.
    pub fn age(&mut self) {
        for slot in &mut self.0 {
            slot.take_if(|held| {
                held.age_s = held.age_s.saturating_add(1);
                held.age_s >= Perception::MEMORY_S && held.source != Source::Briefing
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seen(id: u16, north_m: i32) -> Perception {
        Perception {
            entity: EntityId(id),
            side: Side::Red,
            class: None,
            acquisition: Acquisition::Detected,
            has_attacked: false,
            place: Place::near(Vec2::new(Meters::ZERO, Meters::from_int(north_m))),
            age_s: 0,
            source: Source::Sensor,
        }
    }

    #[test]
    fn full_mind_keeps_the_near_and_the_fresh() {
        let mut held = Perceptions::default();
        for id in 1..=4 {
            assert!(held.note(seen(id, i32::from(id) * 100), Vec2::ZERO));
        }
        assert!(!held.note(seen(5, 900), Vec2::ZERO));
        assert!(held.note(seen(6, 50), Vec2::ZERO) && held.of(EntityId(4)).is_none());
        (0..=Perception::FRESH_S).for_each(|_| held.age());
        assert!(held.note(seen(5, 900), Vec2::ZERO) && held.of(EntityId(3)).is_none());
        (0..Perception::MEMORY_S).for_each(|_| held.age());
        assert_eq!(held.iter().count(), 0);
    }
}
