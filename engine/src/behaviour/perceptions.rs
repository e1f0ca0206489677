//! The few perceptions that a thinker keeps in mind.
//!
//! They are the largest part of an entity, so each is packed into 8 bytes. A snapshot has them whole.

use core::num::NonZeroU16;

use postcard::experimental::max_size::MaxSize;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Acquisition, Perception, RoughPlace, Source};
use crate::image::{Class, Side};
use crate::math::Vec2;
use crate::model::{EntityId, MAX_ENTITIES};

const ENTITY_BITS: u32 = MAX_ENTITIES.ilog2();

// The variants of each enum, in their order.
const SIDES: [Side; 3] = [Side::Blue, Side::Red, Side::Neutral];
const ACQUISITIONS: [Acquisition; 3] = [
    Acquisition::Detected,
    Acquisition::Recognised,
    Acquisition::Identified,
];
const SOURCES: [Source; 5] = [
    Source::Sensor,
    Source::Flash,
    Source::Briefing,
    Source::Emission,
    Source::Report,
];

/// What each value of the three digits of [`Packed::taken_for`] stands for.
static TAKEN_FOR: [(Side, Acquisition, Option<Class>); 128] = {
    let mut table = [(Side::Blue, Acquisition::Detected, None); 128];
    let mut digits = 0;
    while digits < 9 * (Class::NAMED.len() + 1) {
        let class = match digits / 9 {
            0 => None,
            number => Some(Class::NAMED[number - 1].1),
        };
        table[digits] = (SIDES[digits % 3], ACQUISITIONS[digits / 3 % 3], class);
        digits += 1;
    }
    table
};

/// A [`Perception`], packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Packed {
    /// The entity's id. Above it is the source, counted from 1.
    about: NonZeroU16,
    place: RoughPlace,
    age_s: u8,
    /// The lowest bit is for an attack. Above it are three digits: the side and the acquisition in
    /// base 3, and then the class, 0 for none.
    taken_for: u8,
}

const _: () = assert!(SOURCES.len() < 1 << (u16::BITS - ENTITY_BITS) && Class::NAMED.len() < 14);

impl Packed {
    /// `None` for an id that no image can have.
    fn new(whole: &Perception) -> Option<Self> {
        if whole.entity.index() >= MAX_ENTITIES {
            return None;
        }
        let class = whole.class.map_or(0, |class| class as u8 + 1);
        Some(Self {
            about: NonZeroU16::new((whole.source as u16 + 1) << ENTITY_BITS | whole.entity.0)?,
            place: whole.place,
            age_s: whole.age_s,
            taken_for: (whole.side as u8 + 3 * whole.acquisition as u8 + 9 * class) << 1
                | u8::from(whole.has_attacked),
        })
    }

    #[inline(always)]
    fn entity(&self) -> EntityId {
        EntityId(self.about.get() & ((1 << ENTITY_BITS) - 1))
    }

    #[inline(always)]
    fn source(&self) -> Source {
        SOURCES[usize::from(self.about.get() >> ENTITY_BITS) - 1]
    }

    fn whole(&self) -> Perception {
        let (side, acquisition, class) = TAKEN_FOR[usize::from(self.taken_for >> 1)];
        Perception {
            entity: self.entity(),
            side,
            class,
            acquisition,
            has_attacked: self.taken_for & 1 == 1,
            place: self.place,
            age_s: self.age_s,
            source: self.source(),
        }
    }
}

/// The few platforms that a thinker keeps in mind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub struct Perceptions([Option<Packed>; Self::CAPACITY]);

/// [`Perceptions`], unpacked.
pub(super) type Recalled = [Option<Perception>; Perceptions::CAPACITY];

impl Perceptions {
    /// How many it holds.
    pub const CAPACITY: usize = 4;

    /// Those held.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Perception> {
        self.0
            .iter()
            .filter_map(|slot| Some(slot.as_ref()?.whole()))
    }

    /// All of them at once, for whoever goes through them many times.
    pub(super) fn recall(&self) -> Recalled {
        let mut all = [None; Self::CAPACITY];
        for (index, slot) in self.0.iter().enumerate() {
            if let Some(held) = slot {
                all[index] = Some(held.whole());
            }
        }
        all
    }

    /// The one about `entity`.
    pub fn of(&self, entity: EntityId) -> Option<Perception> {
        self.0[self.slot_of(entity)?].as_ref().map(Packed::whole)
    }

    /// Whether one is about `entity`.
    #[inline]
    pub fn holds(&self, entity: EntityId) -> bool {
        self.slot_of(entity).is_some()
    }

    /// Whether holding one more means losing one.
    pub fn is_full(&self) -> bool {
        self.0.iter().all(Option::is_some)
    }

    /// Takes in `new`, for a thinker at `from`, and says whether it is now held.
    ///
    /// When full, it loses the least pressing, perhaps `new` itself: a civilian, then one out of
    /// view, then one that has not fired at it, and then the furthest. It never loses `kept`.
    pub fn note(&mut self, new: Perception, from: Vec2, kept: Option<EntityId>) -> bool {
        let slot = self
            .slot_of(new.entity)
            .or_else(|| self.0.iter().rposition(Option::is_none))
            .or_else(|| self.slot_less_pressing_than(&new, from, kept));
        if let Some(slot) = slot {
            self.0[slot] = Packed::new(&new);
        }
        slot.is_some()
    }

    /// Drops the one about `entity`.
    pub fn forget(&mut self, entity: EntityId) {
        if let Some(slot) = self.slot_of(entity) {
            self.0[slot] = None;
        }
    }

    /// Makes each a second older.
    pub fn age(&mut self) {
        for slot in &mut self.0 {
            let Some(held) = slot else { continue };
            held.age_s = held.age_s.saturating_add(1);
            if held.age_s >= Perception::MEMORY_S && held.source() != Source::Briefing {
                *slot = None;
            }
        }
    }

    fn slot_of(&self, entity: EntityId) -> Option<usize> {
        for (index, slot) in self.0.iter().enumerate() {
            if matches!(slot, Some(held) if held.entity() == entity) {
                return Some(index);
            }
        }
        None
    }

    /// The slot of the least pressing, unless that is `new`. Every slot must be in use.
    fn slot_less_pressing_than(
        &self,
        new: &Perception,
        from: Vec2,
        kept: Option<EntityId>,
    ) -> Option<usize> {
        let slack = |it: &Perception| {
            let rank = (it.side == Side::Neutral, !it.is_fresh(), !it.has_attacked);
            let offset = it.place.position() - from;
            (
                Some(it.entity) != kept,
                rank,
                offset.length_squared(),
                it.entity,
            )
        };
        let (most, slot) = self.iter().map(|held| slack(&held)).zip(0..).max()?;
        (most > slack(new)).then_some(slot)
    }
}

impl Serialize for Packed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.whole().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Packed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let whole = Perception::deserialize(deserializer)?;
        Self::new(&whole).ok_or_else(|| D::Error::custom("no image has such an entity"))
    }
}

impl MaxSize for Packed {
    // Its entity is one that an image can have, and so takes two bytes and never three.
    const POSTCARD_MAX_SIZE: usize = Perception::POSTCARD_MAX_SIZE - 1;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Meters;

    fn seen(id: u16, north_m: i32) -> Perception {
        Perception {
            entity: EntityId(id),
            side: Side::Red,
            class: None,
            acquisition: Acquisition::Detected,
            has_attacked: false,
            place: RoughPlace::near(Vec2::new(Meters::ZERO, Meters::from_int(north_m))),
            age_s: 0,
            source: Source::Sensor,
        }
    }

    #[test]
    fn full_mind_keeps_the_near_and_the_fresh() {
        let mut held = Perceptions::default();
        for id in 1..=4 {
            assert!(held.note(seen(id, i32::from(id) * 100), Vec2::ZERO, None));
        }
        assert!(!held.note(seen(5, 900), Vec2::ZERO, None));
        assert!(held.note(seen(6, 50), Vec2::ZERO, None) && held.of(EntityId(4)).is_none());
        (0..=Perception::FRESH_S).for_each(|_| held.age());
        assert!(held.note(seen(5, 900), Vec2::ZERO, None) && held.of(EntityId(3)).is_none());
        (0..Perception::MEMORY_S).for_each(|_| held.age());
        assert_eq!(held.iter().count(), 0);
    }

    #[test]
    fn full_mind_keeps_a_distant_attacker_and_what_it_is_reporting() {
        let mut held = Perceptions::default();
        let attacker = Perception {
            has_attacked: true,
            ..seen(1, 3000)
        };
        let others = (2..=9).map(|id| seen(id, 1000 - i32::from(id) * 100));
        for new in others.chain([attacker, seen(10, 10)]) {
            assert!(held.note(new, Vec2::ZERO, Some(EntityId(2))));
        }
        let mut ids: heapless::Vec<_, 4> = held.iter().map(|it| it.entity.0).collect();
        ids.sort_unstable();
        assert_eq!(ids, [1, 2, 9, 10]);
    }

    #[test]
    fn every_perception_is_recalled_as_it_was_noted() {
        let classes = Class::NAMED.map(|(_, class)| Some(class));
        let last = seen(MAX_ENTITIES as u16 - 1, -900);
        for class in classes.into_iter().chain([None]) {
            for (side, source) in SIDES
                .into_iter()
                .flat_map(|side| SOURCES.map(|it| (side, it)))
            {
                for (acquisition, has_attacked) in ACQUISITIONS
                    .into_iter()
                    .flat_map(|it| [(it, false), (it, true)])
                {
                    let new = Perception {
                        side,
                        class,
                        acquisition,
                        has_attacked,
                        source,
                        age_s: 255,
                        ..last
                    };
                    let mut held = Perceptions::default();
                    held.note(new, Vec2::ZERO, None);
                    assert_eq!(held.of(new.entity), Some(new));
                }
            }
        }
    }

    #[test]
    fn snapshot_cannot_hold_a_perception_of_an_id_that_no_image_has() {
        let restored = |id| {
            let bytes = &mut [0; Perceptions::POSTCARD_MAX_SIZE];
            let bytes = postcard::to_slice(&[Some(seen(id, 0)), None, None, None], bytes).unwrap();
            postcard::from_bytes::<Perceptions>(bytes).map(|it| it.holds(EntityId(id)))
        };
        assert_eq!(restored(8191), Ok(true));
        assert!(restored(8192).is_err());
    }
}
