//! Triggers and training objectives. Each is looked at once a second, in a tick of its own.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use crate::image::{Deed, Watch, Who};
use crate::math::Vec2;
use crate::model::{EntityId, EventDetail, EventKind, TICKS_PER_SECOND};
use crate::world::{Events, World};

/// How a trigger or an objective stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub enum Resolution {
    /// Undecided.
    #[default]
    Open,
    /// The trigger has fired, or the objective is passed.
    Met,
    /// The objective is failed.
    Failed,
}

impl World<'_> {
    /// How each of the image's objectives stands. None is open once the exercise has ended.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn objectives(&self) -> &[Resolution] {
        &self.state.resolutions[self.image.control().triggers.len()..]
    }

    /// `is_last` says that the exercise has just ended.
    pub(in crate::world) fn watch(&mut self, is_last: bool, events: Events<'_>) {
        let (control, period) = (self.image.control(), TICKS_PER_SECOND as usize);
        let turn = (self.state.run.battle.0 % TICKS_PER_SECOND) as usize;
        let (first, step) = if is_last {
            (control.triggers.len(), 1)
        } else {
            (turn, period)
        };
        for index in (first..self.state.resolutions.len()).step_by(step) {
            if self.state.resolutions[index] != Resolution::Open {
                continue;
            }
            match index.checked_sub(control.triggers.len()) {
                None => self.watch_trigger(index, events),
                Some(objective) => {
                    self.state.resolutions[index] = self.judge(objective, is_last, events)
                }
            }
        }
    }

    fn watch_trigger(&mut self, index: usize, events: Events<'_>) {
        let control = self.image.control();
        if self.holds(&control.triggers[index].watch) {
            self.state.resolutions[index] = Resolution::Met;
            let detail = EventDetail::Trigger(index as u16);
            events(self.event(EventKind::Trigger, None, None, detail));
            for &order in control.triggers[index].orders.of(control.orders) {
                self.obey(order, None, detail, events);
            }
        }
    }

    fn judge(&self, index: usize, is_last: bool, events: Events<'_>) -> Resolution {
        let objective = &self.image.control().objectives[index];
        let [pass, fail] =
            [objective.pass, objective.fail].map(|watch| watch.map(|watch| self.holds(&watch)));
        let (resolution, kind) = match (pass, fail) {
            (_, Some(true)) => (Resolution::Failed, EventKind::Fail),
            (Some(true), _) => (Resolution::Met, EventKind::Pass),
            _ if !is_last => return Resolution::Open,
            (Some(false), _) => (Resolution::Failed, EventKind::Fail),
            (None, _) => (Resolution::Met, EventKind::Pass),
        };
        events(self.event(kind, None, None, EventDetail::Objective(index as u16)));
        resolution
    }

    fn holds(&self, watch: &Watch) -> bool {
        match *watch {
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

    /// Only a target on a range is ever absent again.
    fn has_appeared(&self, id: EntityId) -> bool {
        let mut exposures = self.image.control().exposures.iter();
        self.at(id).is_present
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
