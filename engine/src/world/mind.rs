//! Runs a platform's thinker, and hands its decision to the other systems.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::combat::weapon;
use super::schedule::Activity;
use super::{Purpose, World};
use crate::behaviour::{
    self, Blackboard, Cell, CrewMap, Decision, Goal, Headway, Intent, Memory, Notes, OptionVerdict,
    Perceptions, RoughPlace, Situation, Thinker,
};
use crate::model::{EntityId, System, TICKS_PER_SECOND, Tick};

/// Reasoners and perceptions count their ages in thoughts, as seconds.
pub(super) const PERIOD_TICKS: u16 = TICKS_PER_SECOND as u16;

/// What a thinker keeps between thoughts, apart from its reasoners' cells and its blackboard.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(super) struct Mind {
    pub perceptions: Perceptions,
    pub intent: Intent,
    /// How long ago it was fired at, for as long as a byte can count.
    pub fired_at_s: Option<u8>,
    notes: Notes,
}

/// Takes down one entity's thoughts. It changes nothing in the world.
pub struct Witness<'a> {
    /// Whose thoughts.
    pub entity: EntityId,
    /// The latest of them.
    pub thought: &'a mut Option<Testimony>,
    /// Its verdicts, in the rows of the image's options.
    pub verdicts: &'a mut [Option<OptionVerdict>],
}

/// What went into one thought, and what came of it.
#[derive(Clone, Copy, Debug)]
pub struct Testimony {
    /// When it was.
    pub tick: Tick,
    /// What the crew knew of itself.
    pub situation: Situation,
    /// What it believed of others.
    pub perceptions: Perceptions,
    /// Its own blackboard and its unit's, before the thought.
    pub boards: [Blackboard; 2],
    /// What it decided.
    pub decision: Decision,
}

impl<'a> World<'a> {
    /// Has `witness` take down the thoughts of later steps.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn call_witness(&mut self, witness: Witness<'a>) {
        self.witness = Some(witness);
    }

    /// The witness that was called.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn witness(&self) -> Option<&Witness<'a>> {
        self.witness.as_ref()
    }

    /// Has a platform begin its behaviour afresh, as it must when its orders change. It keeps its
    /// perceptions. A leader also wipes its unit's blackboard.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn restart_mind(&mut self, id: EntityId) {
        let Some(unit) = self.image.entity(id).and_then(|spec| spec.unit) else {
            return;
        };
        let waypoint = self.holder(id, System::Mover).map(|_| self.goal(id));
        let mind = &mut self.at_mut(id).mind;
        (mind.intent, mind.notes) = Default::default();
        mind.intent.goal = waypoint.unwrap_or_default();
        self.state.cells.of_mut(id).fill(Cell::default());
        self.state.own_boards.of_mut(id).fill(Blackboard::default());
        if self.unit_of(id).is_some_and(|unit| unit.leader == id)
            && let Some(board) = self.state.boards.get_mut(unit.index())
        {
            *board = Blackboard::default();
        }
    }

    /// Has a platform forget all that it perceived, intended and noted.
    pub(super) fn clear_mind(&mut self, id: EntityId) {
        self.at_mut(id).mind = Mind::default();
        self.state.own_boards.of_mut(id).fill(Blackboard::default());
    }

    pub(super) fn think(&mut self, id: EntityId) -> Option<u16> {
        let row = self.unit_row(id)?;
        let mind = &mut self.at_mut(id).mind;
        mind.perceptions.age();
        mind.fired_at_s = mind.fired_at_s.and_then(|age_s| age_s.checked_add(1));
        let situation = self.situation(id)?;
        let decision = self.decide(id, row, &situation)?;
        self.carry_out(id, decision);
        Some(PERIOD_TICKS)
    }

    fn decide(&mut self, id: EntityId, row: usize, situation: &Situation) -> Option<Decision> {
        let (image, state) = (self.image, &mut self.state);
        let (seed, now_s) = (state.run.seed, state.run.battle.0 / TICKS_PER_SECOND);
        let word = |key| self.tally.draw(seed, id, Purpose::Thought, key).word();
        let mind = &mut state.entities[id.index()].mind;
        let map = CrewMap::new(image, id);
        let mut thinker = Thinker::new(situation, &mind.perceptions, map, mind.notes, &word);
        let mut unused = Blackboard::default();
        let memory = Memory {
            cells: state.cells.of_mut(id),
            own: state
                .own_boards
                .of_mut(id)
                .first_mut()
                .unwrap_or(&mut unused),
            shared: state.boards.get_mut(row)?,
        };
        let (tables, root) = (image.behaviours(), situation.orders.behaviour);
        let Some(witness) = self.witness.as_mut().filter(|it| it.entity == id) else {
            behaviour::think(tables, root, memory, now_s, &mut thinker);
            return Some(thinker.decision());
        };
        let boards = [*memory.own, *memory.shared];
        behaviour::think_aloud(tables, root, memory, now_s, &mut thinker, witness.verdicts);
        *witness.thought = Some(Testimony {
            tick: state.run.tick,
            situation: *situation,
            perceptions: mind.perceptions,
            boards,
            decision: thinker.decision(),
        });
        Some(thinker.decision())
    }

    fn situation(&self, id: EntityId) -> Option<Situation> {
        let first = EntityId(self.members_of(id)?.first);
        let (entity, unit) = (self.at(id), self.unit_of(id)?);
        let route = unit.orders.route.map(|route| self.image.route(route));
        let leader = self.in_play(unit.leader).filter(|_| unit.leader != id);
        let has_mover = self.image.platform_of(id)?.mover.is_some();
        Some(Situation {
            side: self.side_of(id),
            position: entity.body.position,
            orders: unit.orders,
            member: id.0.wrapping_sub(first.0) as u8,
            leader: leader.map(|leader| leader.body.position),
            origin: self.image.start_pose(first)?.0,
            can_move: has_mover && entity.damage.can_move(),
            is_damaged: !(entity.damage.can_move() && entity.damage.can_fire()),
            reach: self.usable_weapons(id).map(|it| it.1.range).max(),
            has_route_left: route.is_some_and(|route| entity.progress.has_leg_of(route)),
            fired_at_s: entity.mind.fired_at_s,
            facts: self.facts(id),
            last: entity.mind.intent,
            // Arriving at an asset's waypoint is not arriving where the thinker wanted.
            headway: match self.holder(id, System::Mover) {
                Some(_) => Headway::UnderWay,
                None => self.headway(id),
            },
        })
    }

    fn carry_out(&mut self, id: EntityId, mut decision: Decision) {
        if self.at(id).hold.is_some() {
            self.mask(id, &mut decision);
        }
        let has_turret = self.holder(id, System::Weapon).is_none();
        let (entity, intent) = (self.at_mut(id), decision.intent);
        (entity.mind.intent, entity.mind.notes) = (intent, decision.notes);
        let target = intent.target.and_then(|it| entity.mind.perceptions.of(it));
        let aim = target.map(|held| held.place).or(decision.watch);
        if has_turret {
            let bearing = |place: RoughPlace| (place.position() - entity.body.position).direction();
            entity.body.lay = aim.map(bearing);
        }
        self.take_requests(id, decision.requests);
        if intent.target.is_some() {
            self.wake(id, Activity::Shoot, weapon::FIRST_ROUND_TICKS);
        }
        if intent.goal != Goal::Halt {
            self.wake(id, Activity::Steer, 1);
        }
    }
}
