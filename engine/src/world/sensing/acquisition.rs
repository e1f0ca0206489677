//! What a crew makes of what it sees: a class and a side, by degrees, and sometimes wrongly.

use super::sensor::pair;
use super::visibility::Look;
use crate::behaviour::{Acquisition, Perception, RoughPlace, Source};
use crate::image::{Class, Side};
use crate::model::EntityId;
use crate::world::state::Entity;
use crate::world::{Purpose, World};

/// A crew that is mistaken stays so for up to this many scans, rather than wavering at each.
const STUBBORN_SCANS: u32 = 16;

impl World<'_> {
    /// Gives each unit what it is told before the exercise.
    pub(in crate::world) fn brief_units(&mut self) {
        let image = self.image;
        for briefing in image.theatre().briefings {
            let unit = image.units().get(briefing.unit.index());
            if let Some((unit, _)) = unit.zip(image.entity(briefing.about)) {
                let told = Perception {
                    place: RoughPlace::near(briefing.at),
                    ..self.true_perception(
                        briefing.about,
                        Acquisition::Identified,
                        Source::Briefing,
                    )
                };
                for member in unit.member_ids() {
                    self.note(member, told);
                }
            }
        }
    }

    /// Gives a thinker a perception, and says whether it had room for it.
    pub(in crate::world) fn note(&mut self, id: EntityId, new: Perception) -> bool {
        let reported = self.at(id).systems.report.content();
        let kept = self.designated_target(id).or(reported);
        let Entity { mind, body, .. } = &mut self.state.entities[id.index()];
        let loses_one = !mind.perceptions.holds(new.entity) && mind.perceptions.is_full();
        let lost = &mut self.state.run.perceptions_lost;
        *lost = lost.saturating_add(loses_one.into());
        mind.perceptions.note(new, body.position, kept)
    }

    /// A crew that an enemy fires at knows from where, and needs no more to know it for one.
    pub(in crate::world) fn see_flash(&mut self, id: EntityId, firer: EntityId) {
        if self.side_of(id).is_hostile_to(self.side_of(firer)) || self.side_of(id) == Side::Neutral
        {
            let seen = self.true_perception(firer, Acquisition::Identified, Source::Flash);
            self.note(
                id,
                Perception {
                    has_attacked: true,
                    ..seen
                },
            );
        }
    }

    pub(in crate::world) fn true_perception(
        &self,
        target: EntityId,
        acquisition: Acquisition,
        source: Source,
    ) -> Perception {
        Perception {
            entity: target,
            side: self.side_of(target),
            class: self.class_of(target),
            acquisition,
            has_attacked: false,
            place: RoughPlace::near(self.at(target).body.position),
            age_s: 0,
            source,
        }
    }

    /// What `id` makes of a platform that it has just found. `None` if that is plainly a friend.
    pub(super) fn first_impression(
        &self,
        id: EntityId,
        target: EntityId,
        look: &Look,
        scan: u32,
    ) -> Option<Perception> {
        let blip = Perception {
            side: enemy_of(self.side_of(id)),
            // That something flies, and how, is plain as soon as it is found.
            class: self.class_of(target).filter(|it| it.flies()),
            ..self.true_perception(target, Acquisition::Detected, look.source)
        };
        if self.side_of(target) == self.side_of(id) {
            let mistaken = Perception {
                class: self.class_of(target),
                acquisition: Acquisition::Recognised,
                ..blip
            };
            return (look.limit == Acquisition::Recognised).then_some(mistaken);
        }
        Some(if look.is_plain {
            self.make_out(id, blip, look.limit, look, scan)
        } else {
            blip
        })
    }

    /// What it makes of one that it holds. `None` if that turns out to be a wreck or a friend.
    pub(super) fn second_impression(
        &self,
        id: EntityId,
        known: &Perception,
        look: &Look,
        scan: u32,
    ) -> Option<Perception> {
        let target = known.entity;
        self.in_action(target)?;
        if self.side_of(target) == self.side_of(id) {
            let thinks_again = scan.wrapping_add(id.0.into()) % STUBBORN_SCANS < 2;
            let is_cleared = thinks_again || look.limit == Acquisition::Identified;
            return (!is_cleared).then_some(*known);
        }
        let is_wrong = known.class.is_some() && known.class != self.class_of(target)
            || known.acquisition == Acquisition::Identified && known.side != self.side_of(target);
        let next = match known.acquisition {
            Acquisition::Detected if !look.is_plain => Acquisition::Recognised.min(look.limit),
            _ => look.limit,
        };
        let is_open = next > known.acquisition || (is_wrong && next == known.acquisition);
        let draw = || self.draw(id, Purpose::Recognition, pair(scan, target));
        if !is_open || !(look.is_plain || draw().chance(look.chance)) {
            return Some(*known);
        }
        Some(self.make_out(id, *known, next, look, scan))
    }

    fn make_out(
        &self,
        id: EntityId,
        known: Perception,
        acquisition: Acquisition,
        look: &Look,
        scan: u32,
    ) -> Perception {
        if acquisition == Acquisition::Detected {
            return known;
        }
        let (own, truth) = (self.side_of(id), self.side_of(known.entity));
        let draw = self.draw(
            id,
            Purpose::Mistake,
            pair(scan / STUBBORN_SCANS, known.entity),
        );
        let is_mistaken = draw.chance(look.mistakes) && !known.has_attacked;
        let class = self.class_of(known.entity);
        let class = if is_mistaken {
            class.map(Class::lookalike)
        } else {
            class
        };
        let side = match acquisition {
            Acquisition::Identified if !is_mistaken => truth,
            _ if class == Some(Class::Civilian) => Side::Neutral,
            Acquisition::Identified if own.is_hostile_to(truth) => own,
            _ => enemy_of(own),
        };
        Perception {
            side,
            class,
            acquisition,
            ..known
        }
    }

    /// Whatever civilians drive looks civilian.
    pub(in crate::world) fn class_of(&self, id: EntityId) -> Option<Class> {
        if self.side_of(id) == Side::Neutral {
            return Some(Class::Civilian);
        }
        self.image.platform_of(id).map(|platform| platform.class)
    }
}

fn enemy_of(side: Side) -> Side {
    match side {
        Side::Blue => Side::Red,
        Side::Red => Side::Blue,
        Side::Neutral => Side::Neutral,
    }
}
