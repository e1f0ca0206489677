//! Whether what a trigger or an objective waits for holds. It reads the truth, as an umpire does.

use crate::image::{Deed, Image, Mark, Watch, Who};
use crate::math::Vec2;
use crate::model::{EntityId, Event, TICKS_PER_SECOND, Tick};
use crate::world::World;

/// A bit for each of the image's marks that `event` sets.
pub(in crate::world) fn marks_set_by(image: &Image<'_>, event: &Event) -> u64 {
    let is_among = |who: Option<Who>, id: Option<EntityId>| {
        let includes = |who: Who, id: EntityId| {
            let side = image.entity(id).map(|it| it.side);
            id.0.wrapping_sub(who.first.0) < who.count && who.side.is_none_or(|it| Some(it) == side)
        };
        who.is_none_or(|who| id.is_some_and(|id| includes(who, id)))
    };
    let is_set = |mark: &Mark| {
        matches!(mark, Mark::Latest(it)
            if it.kind == event.kind && is_among(it.source, event.source) && is_among(it.target, event.target))
    };
    let marks = image.control().marks.iter().take(Mark::MOST);
    marks
        .enumerate()
        .fold(0, |bits, (index, it)| bits | u64::from(is_set(it)) << index)
}

impl World<'_> {
    pub(super) fn holds(&self, watch: &Watch) -> bool {
        self.holds_since(watch, Tick(0), &mut { Watch::MOST_PARTS })
    }

    /// Sets the marks of what has `happened` in this tick, and of what holds for the first time.
    pub(in crate::world) fn set_marks(&mut self, happened: u64) {
        let control = self.image.control();
        for (index, mark) in control.marks.iter().enumerate().take(Mark::MOST) {
            let is_set = match *mark {
                Mark::Latest(_) => happened >> index & 1 == 1,
                Mark::First(row) => {
                    let condition = control.conditions.get(usize::from(row));
                    self.state.marks[index].is_none() && condition.is_some_and(|it| self.holds(it))
                }
            };
            if is_set {
                self.state.marks[index] = Some(self.state.run.battle);
            }
        }
    }

    /// What happened before `since` does not count. A damaged image runs out of `parts`.
    fn holds_since(&self, watch: &Watch, since: Tick, parts: &mut u8) -> bool {
        let Some(left) = parts.checked_sub(1) else {
            return false;
        };
        *parts = left;
        let (conditions, now) = (self.image.control().conditions, self.state.run.battle);
        let row = |index: u16| conditions.get(usize::from(index));
        let marked = |mark: u8| *self.state.marks.get(usize::from(mark))?;
        match *watch {
            Watch::All(rows) => {
                (rows.of(conditions).iter()).all(|it| self.holds_since(it, since, parts))
            }
            Watch::Any(rows) => {
                (rows.of(conditions).iter()).any(|it| self.holds_since(it, since, parts))
            }
            Watch::Not(index) => row(index).is_some_and(|it| !self.holds_since(it, since, parts)),
            Watch::Marked(mark, ticks) => {
                marked(mark).is_some_and(|at| at >= since && now.since(at) >= ticks)
            }
            Watch::Within(index, mark, ticks) => {
                // A watch is looked at only once a second, and must not miss the last moment.
                let opened = marked(mark)
                    .filter(|&at| now.since(at) < ticks.saturating_add(TICKS_PER_SECOND));
                opened
                    .zip(row(index))
                    .is_some_and(|(at, it)| self.holds_since(it, at, parts))
            }
            Watch::Time(tick) => self.state.run.battle >= tick,
            Watch::Count(least, who, deed) => {
                let done = self.named(who).filter(|&id| self.has_done(id, &deed));
                done.take(least.into()).count() == usize::from(least)
            }
            Watch::Share(share, who, deed) => {
                let (mut done, mut all) = (0u64, 0u64);
                for id in self.named(who) {
                    done += u64::from(self.has_done(id, &deed));
                    all += u64::from(match deed {
                        Deed::Lost => self.has_appeared(id),
                        Deed::Entered(_) | Deed::Crossed(_) => self.is_alive(id),
                    });
                }
                done > 0 && done * u64::from(Watch::WHOLE) >= all * u64::from(share)
            }
        }
    }

    fn named(&self, Who { first, count, side }: Who) -> impl Iterator<Item = EntityId> {
        let end = first.0.saturating_add(count).min(self.image.entity_count());
        let ids = (first.0..end).map(EntityId);
        ids.filter(move |&id| side.is_none_or(|side| side == self.side_of(id)))
    }

    /// A target on a range counts once it has been up, and an outside entity while it is there or lost.
    fn has_appeared(&self, id: EntityId) -> bool {
        let mut exposures = self.image.control().exposures.iter();
        self.at(id).is_present
            || self.at(id).damage.is_destroyed()
            || exposures.any(|it| it.target == id && it.up <= self.state.run.battle)
    }

    fn is_alive(&self, id: EntityId) -> bool {
        self.at(id).is_present && !self.at(id).damage.is_destroyed()
    }

    fn has_done(&self, id: EntityId, deed: &Deed) -> bool {
        let entity = self.at(id);
        let position = entity.body.position;
        // A killed vehicle may keep rolling, but that achieves nothing.
        let is_alive = self.is_alive(id);
        match *deed {
            Deed::Lost => entity.damage.is_destroyed(),
            Deed::Entered(area) => is_alive && self.image.area_contains(area, position),
            Deed::Crossed(line) => {
                is_alive
                    && self
                        .image
                        .start_pose(id)
                        .is_some_and(|(start, _)| has_crossed(line, start, position))
            }
        }
    }
}

/// This needs no memory of where it was, so a clone that jumps over the line counts too.
fn has_crossed([from, to]: [Vec2; 2], start: Vec2, position: Vec2) -> bool {
    let direction = (to - from).direction();
    let (along, across) = (position - from).in_frame(direction);
    let is_right = |across: crate::math::Meters| across.to_bits() > 0;
    is_right(across) != is_right((start - from).in_frame(direction).1)
        && along.to_bits() >= 0
        && !from.is_within(to, along)
}
