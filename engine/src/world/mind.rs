//! Runs a platform's thinker, and hands its decision to the other systems.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::combat::weapon;
use super::friends::FriendsOf;
use super::schedule::Activity;
use super::systems::Age;
use super::{Events, Purpose, World};
use crate::behaviour::{
    self, Blackboard, Cell, CrewMap, Decision, Goal, Headway, Intent, Memory, Notes, OptionVerdict,
    Perceptions, RoughPlace, Situation, Thinker,
};
use crate::image::Gear;
use crate::math::Speed;
use crate::model::{EntityId, EventDetail, EventKind, Failure, System, TICKS_PER_SECOND, Tick};

/// Reasoners and perceptions count their ages in thoughts, as seconds.
pub(super) const PERIOD_TICKS: u16 = TICKS_PER_SECOND as u16;

/// A failure is told of again when the thinker has been free of it for this long.
const FAILURE_MEMORY_S: u8 = 60;

/// What a thinker keeps between thoughts, apart from its reasoners' cells and its blackboard.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(super) struct Mind {
    pub perceptions: Perceptions,
    pub intent: Intent,
    /// When it was last fired at.
    pub fired_at: Age,
    pub notes: Notes,
    /// Its last failure, and how long ago that was.
    failed: Option<(Failure, u8)>,
    /// How many it has told of, which names their events.
    failures: u8,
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
    /// perceptions. A leader also wipes its unit's blackboard, and writes off its losses so far.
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
            let unit = &mut self.state.units[unit.index()];
            unit.earlier_losses = unit.losses;
        }
    }

    /// Has a platform forget all that it perceived, intended and noted.
    pub(super) fn clear_mind(&mut self, id: EntityId) {
        let mind = &mut self.at_mut(id).mind;
        *mind = Mind {
            failures: mind.failures,
            ..Mind::default()
        };
        self.at_mut(id).body.is_gun_masked = false;
        self.state.own_boards.of_mut(id).fill(Blackboard::default());
        if !self.image.extensions().is_empty() {
            self.state.extensions.of_mut(id).fill(0);
        }
    }

    /// What the image's extensions keep for a platform, end to end.
    #[cfg(feature = "unstable")]
    pub fn extension_state(&self, id: EntityId) -> &[u8] {
        self.state.extensions.of(id)
    }

    pub(super) fn think(&mut self, id: EntityId, events: Events<'_>) -> Option<u16> {
        let row = self.unit_row(id)?;
        if self.has_lost_link(id) {
            return Some(PERIOD_TICKS);
        }
        self.review_blockages(id);
        let carrier = self
            .carrier_of(id)
            .and_then(|it| self.state.entities.get(it.index()));
        let told = carrier.map(|it| (it.mind.perceptions, it.mind.fired_at));
        let mind = &mut self.at_mut(id).mind;
        mind.perceptions.age();
        mind.fired_at = mind.fired_at.older();
        if let Some(told) = told {
            (mind.perceptions, mind.fired_at) = told;
        }
        let decision = match self.image.is_outside(id) {
            // It has no behaviour, but its perceptions must age and its driver be woken.
            true => Decision::default(),
            false => self.decide(id, row, &self.situation(id)?)?,
        };
        self.tell_of_failure(id, decision.failure, events);
        self.carry_out(id, decision);
        Some(PERIOD_TICKS)
    }

    fn decide(&mut self, id: EntityId, row: usize, situation: &Situation) -> Option<Decision> {
        let own_board = self.state.own_boards.of(id).first().copied();
        let boards = [own_board.unwrap_or_default(), *self.state.boards.get(row)?];
        let [mut own, mut shared] = boards;
        let marked = self.state.units.get(row)?.hazards.obstacles;
        // The thinker reads the world for its friends, so what it writes is set aside meanwhile.
        let mut cells = core::mem::take(&mut self.state.cells);
        let mut witness = self.witness.take_if(|it| it.entity == id);
        let has_extensions = !self.image.extensions().is_empty();
        let mut states = has_extensions.then(|| core::mem::take(&mut self.state.extensions));

        let (mind, friends) = (&self.at(id).mind, FriendsOf(self, id));
        let word = |key| self.draw(id, Purpose::Thought, key).word();
        let map = CrewMap::new(self.image, id)
            .marked(marked)
            .raised(situation.altitude.unwrap_or_default());
        let mut thinker = Thinker::new(
            situation,
            &mind.perceptions,
            map,
            &friends,
            mind.notes,
            &word,
        );
        let memory = Memory {
            cells: cells.of_mut(id),
            own: &mut own,
            shared: &mut shared,
        };
        let (tables, root) = (self.image.behaviours(), situation.orders.behaviour);
        let verdicts = witness.as_mut().map_or(&mut [][..], |it| it.verdicts);
        let now_s = self.state.run.battle.0 / TICKS_PER_SECOND;
        if let Some(states) = &mut states {
            thinker.extend(states.of_mut(id), now_s);
        }
        behaviour::think_aloud(tables, root, memory, now_s, &mut thinker, verdicts);
        let decision = thinker.decision();

        if let Some(witness) = witness {
            *witness.thought = Some(Testimony {
                tick: self.tick(),
                situation: *situation,
                perceptions: mind.perceptions,
                boards,
                decision,
            });
            self.witness = Some(witness);
        }
        if let Some(states) = states {
            self.state.extensions = states;
        }
        self.state.cells = cells;
        self.state.own_boards.of_mut(id).fill(own);
        self.state.boards[row] = shared;
        Some(decision)
    }

    /// An action that fails at every thought makes one event, and not one a second.
    fn tell_of_failure(&mut self, id: EntityId, failure: Option<Failure>, events: Events<'_>) {
        let mind = &mut self.at_mut(id).mind;
        let before = mind.failed.filter(|it| it.1 < FAILURE_MEMORY_S);
        mind.failed = match failure {
            Some(cause) => Some((cause, 0)),
            None => before.map(|(cause, age_s)| (cause, age_s + 1)),
        };
        if let Some(why) = failure.filter(|&it| Some(it) != before.map(|it| it.0)) {
            self.tell_failed(id, why, events);
        }
    }

    /// Tells that something that `id` was to do has come to nothing.
    pub(super) fn tell_failed(&mut self, id: EntityId, why: Failure, events: Events<'_>) {
        let failures = &mut self.at_mut(id).mind.failures;
        *failures = failures.wrapping_add(1);
        let detail = EventDetail::Action(*failures);
        events(
            self.event(EventKind::Failed, Some(id), None, detail)
                .because(why),
        );
    }

    fn situation(&self, id: EntityId) -> Option<Situation> {
        let (members, platform) = (self.members_of(id)?, self.image.platform_of(id)?);
        let first = EntityId(members.first);
        let (entity, unit) = (self.at(id), self.unit_of(id)?);
        let leader = self.in_play(unit.leader).filter(|_| unit.leader != id);
        let (lead, facts) = (self.lead(id), self.facts(id));
        let on_ground = self
            .usable_weapons(id)
            .filter(|it| it.1.engages.includes(false));
        let since_orders = |count: u8| u32::from(count.saturating_sub(unit.earlier_losses));
        let losses_percent = 100 * since_orders(unit.losses) / since_orders(members.count).max(1);
        Some(Situation {
            side: self.side_of(id),
            position: entity.body.position,
            course: entity.progress.gear.leading(entity.body.heading),
            is_halted: entity.body.speed == Speed::ZERO,
            armour: platform.armour,
            is_dismounted: platform.mover.is_some_and(|it| it.gear == Gear::Dismounted),
            is_riding: entity.body.is_mounted(),
            altitude: self.altitude_of(id),
            losses_percent: losses_percent.min(100) as u8,
            loss_s: unit.latest_loss.and_then(|tick| self.seconds_since(tick)),
            danger: self.danger(id),
            is_gun_masked: entity.body.is_gun_masked,
            orders: unit.orders,
            member: id.0.wrapping_sub(first.0) as u8,
            leader: (lead.map(|it| it.position)).or(leader.map(|it| it.body.position)),
            lead,
            origin: self.image.start_pose(first)?.0,
            can_move: platform.mover.is_some() && entity.damage.can_move(),
            is_damaged: !(entity.damage.can_move() && entity.damage.can_fire()),
            reach: on_ground.map(|it| it.1.range).max().or(facts.air_reach),
            has_route_left: (self.route_in_place(id))
                .is_some_and(|it| entity.progress.has_leg_of(it)),
            fired_at_s: entity.mind.fired_at.seconds(),
            facts,
            last: entity.mind.intent,
            // Arriving at an asset's waypoint is not arriving where the thinker wanted.
            headway: match self.holder(id, System::Mover) {
                Some(_) => Headway::UnderWay,
                None => self.headway(id),
            },
        })
    }

    fn carry_out(&mut self, id: EntityId, mut decision: Decision) {
        if let Some(carrier) = self.carrier_awaiting(id).and_then(|it| self.in_play(it)) {
            decision.intent.goal = Goal::Dash(RoughPlace::near(carrier.body.position));
        }
        if self.at(id).hold.is_some() {
            self.mask(id, &mut decision);
        }
        if self.holder(id, System::Mover).is_some() {
            decision.intent.front = None;
        }
        let has_turret = self.holder(id, System::Weapon).is_none();
        let (entity, intent) = (self.at_mut(id), decision.intent);
        entity.body.is_gun_masked &= intent.target == entity.mind.intent.target;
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
        if intent.goal != Goal::Halt || intent.front.is_some() {
            self.wake(id, Activity::Steer, 1);
        }
    }
}
