//! Runs a platform's thinker, and hands its intent to the other systems.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::schedule::Activity;
use super::{Purpose, World, weapon};
use crate::behaviour::{self, Goal, Intent, Perceptions, Situation, Thinker};
use crate::image::Orders;
use crate::math::Draw;
use crate::model::{EntityId, TICKS_PER_SECOND};

/// Reasoners and perceptions count their ages in thoughts, as seconds.
pub(super) const PERIOD_TICKS: u16 = TICKS_PER_SECOND as u16;

/// What a thinker keeps between thoughts, apart from its reasoners' cells.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(super) struct Mind {
    pub perceptions: Perceptions,
    pub intent: Intent,
    /// How long ago it was fired at, for as long as a byte can count.
    pub fired_at_s: Option<u8>,
}

impl World<'_> {
    pub(super) fn think(&mut self, id: EntityId) -> Option<u16> {
        let orders = self.unit_of(id)?.orders;
        let mind = &mut self.at_mut(id).mind;
        mind.perceptions.age();
        mind.fired_at_s = mind.fired_at_s.and_then(|age_s| age_s.checked_add(1));

        let situation = self.situation(id, &orders);
        let state = &mut self.state;
        let (seed, now_s) = (state.run.seed, state.run.battle.0 / TICKS_PER_SECOND);
        let draw = |counter| Draw::keyed(seed, id.0, Purpose::Thought as u8, counter);
        let perceptions = &state.entities[id.index()].mind.perceptions;
        let mut thinker = Thinker::new(situation, perceptions, &draw);
        let (tables, cells) = (self.image.behaviours(), state.cells.of_mut(id));
        behaviour::think(tables, orders.behaviour, cells, now_s, &mut thinker);

        let intent = thinker.intent();
        self.carry_out(id, intent);
        Some(PERIOD_TICKS)
    }

    fn situation(&self, id: EntityId, orders: &Orders) -> Situation {
        let entity = self.at(id);
        let route = orders.route.map(|route| self.image.route(route));
        let has_mover = self
            .image
            .platform_of(id)
            .is_some_and(|p| p.mover.is_some());
        Situation {
            side: self.side_of(id),
            position: entity.body.position,
            can_move: has_mover && entity.damage.can_move(),
            reach: self
                .usable_weapons(id)
                .map(|(_, weapon)| weapon.range)
                .max(),
            has_route: route.is_some_and(|route| entity.progress.has_leg_of(route)),
            fired_at_s: entity.mind.fired_at_s,
            target: entity.mind.intent.target,
        }
    }

    fn carry_out(&mut self, id: EntityId, intent: Intent) {
        let entity = self.at_mut(id);
        entity.mind.intent = intent;
        let target = intent
            .target
            .and_then(|target| entity.mind.perceptions.of(target));
        entity.body.lay =
            target.map(|held| (held.place.position() - entity.body.position).direction());
        if intent.target.is_some() {
            self.wake(id, Activity::Shoot, weapon::FIRST_ROUND_TICKS);
        }
        if intent.goal != Goal::Halt {
            self.wake(id, Activity::Steer, 1);
        }
    }
}
