//! A platform's thinker: the questions and actions of this world, answered from beliefs alone.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::perceptions::Recalled;
use super::{
    ActionStatus, Agent, CrewMap, Facts, Goal, Headway, Perception, Perceptions, Requests,
    RoughPlace,
};
use crate::image::{Act, Orders, Question, Ranged, Side, Target};
use crate::math::{Meters, Ratio, Vec2};
use crate::model::EntityId;

/// What a crew knows about its own platform and unit.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    /// Its side.
    pub side: Side,
    /// Where it is.
    pub position: Vec2,
    /// Its unit's task.
    pub orders: Orders,
    /// Which member of its unit it is, counted from 0.
    pub member: u8,
    /// Where its unit's leader is, unless it is the leader.
    pub leader: Option<Vec2>,
    /// Where its unit started.
    pub origin: Vec2,
    /// Whether it has a working mover.
    pub can_move: bool,
    /// Whether it has lost its mobility or its firepower.
    pub is_damaged: bool,
    /// How far its working weapons with ammunition reach, if it has any.
    pub reach: Option<Meters>,
    /// Whether any of its unit's route is left to drive.
    pub has_route_left: bool,
    /// How long ago it was last fired at, if it remembers.
    pub fired_at_s: Option<u8>,
    /// How its other systems stand.
    pub facts: Facts,
    /// What its last thought asked for.
    pub last: Intent,
    /// How its mover is getting on with that.
    pub headway: Headway,
}

/// What a thinker asks of its platform's systems until its next thought.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub struct Intent {
    /// For the mover.
    pub goal: Goal,
    /// For the weapons. It is always something perceived.
    pub target: Option<EntityId>,
}

/// What a platform's actions keep from one thought to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub struct Notes {
    /// The place that it last marked.
    pub mark: Option<RoughPlace>,
    /// The position that it last chose, or where its last bound began.
    pub spot: Option<RoughPlace>,
    /// How long until it may send another spot report.
    pub report_in_s: u8,
    /// How many it has sent. It wraps.
    pub reports: u8,
}

/// All that comes of one thought.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Decision {
    /// For the mover and the weapons.
    pub intent: Intent,
    /// For the other systems.
    pub requests: Requests,
    /// Where the turret is to point if there is no target.
    pub watch: Option<RoughPlace>,
    /// For the next thought.
    pub notes: Notes,
}

/// The [`Agent`] of a computer-generated platform, for one thought.
pub struct Thinker<'a> {
    pub(super) own: &'a Situation,
    pub(super) map: CrewMap<'a>,
    pub(super) decision: Decision,
    perceptions: Recalled,
    word: &'a dyn Fn(u32) -> u32,
}

impl<'a> Thinker<'a> {
    /// A thinker that knows only this, and so far intends nothing.
    pub fn new(
        own: &'a Situation,
        perceptions: &Perceptions,
        map: CrewMap<'a>,
        mut notes: Notes,
        word: &'a dyn Fn(u32) -> u32,
    ) -> Self {
        notes.report_in_s = notes.report_in_s.saturating_sub(1);
        let decision = Decision {
            notes,
            ..Decision::default()
        };
        Self {
            own,
            map,
            decision,
            perceptions: perceptions.recall(),
            word,
        }
    }

    /// What its actions have asked for.
    pub fn decision(&self) -> Decision {
        self.decision
    }

    pub(super) fn value(&self, ranged: Ranged, key: u32) -> u16 {
        ranged.pick(|| self.word(key))
    }

    pub(super) fn length(&self, ranged_m: Ranged, key: u32) -> Meters {
        Meters::from_int(self.value(ranged_m, key).into())
    }

    pub(super) fn threats(&self) -> impl Iterator<Item = &Perception> {
        let side = self.own.side;
        let slots = self.perceptions.iter();
        slots.filter_map(move |slot| slot.as_ref().filter(|held| side.is_hostile_to(held.side)))
    }

    pub(super) fn threats_near(
        &self,
        at: Vec2,
        range: Meters,
    ) -> impl Iterator<Item = &Perception> {
        self.threats()
            .filter(move |held| at.is_within(held.place.position(), range))
    }

    pub(super) fn nearness(&self, threat: &Perception) -> (u64, EntityId) {
        let offset = threat.place.position() - self.own.position;
        (offset.length_squared(), threat.entity)
    }

    /// Where it believes the target to be.
    pub(super) fn locate(&self, target: Target) -> Option<Vec2> {
        let place = match target {
            Target::Here => return Some(self.own.position),
            Target::Leader => return self.own.leader.or(Some(self.own.position)),
            Target::Objective => return Some(self.own.orders.objective),
            Target::Place(at) => return Some(at),
            Target::Mark => self.decision.notes.mark?,
            Target::Entity(id) => {
                let mut held = self.perceptions.iter().flatten();
                held.find(|it| it.entity == id)?.place
            }
            Target::Threat => self.threats().min_by_key(|it| self.nearness(it))?.place,
        };
        Some(place.position())
    }
}

impl Agent for Thinker<'_> {
    type Question = Question;
    type Action = Act;

    fn sense(&self, question: &Question, key: u32) -> bool {
        let Situation {
            position, facts, ..
        } = self.own;
        let length = |range_m| self.length(range_m, key);
        let of = |target, test: &dyn Fn(Vec2) -> bool| self.locate(target).is_some_and(test);
        let is_recent = |age_s: Option<u8>, within_s| {
            age_s.is_some_and(|age_s| u16::from(age_s) <= self.value(within_s, key))
        };
        match *question {
            Question::Within(target, range) => {
                of(target, &|at| position.is_within(at, length(range)))
            }
            Question::LineOfSight(target) => of(target, &|at| self.map.sees(*position, at)),
            Question::InArea(target, area) => of(target, &|at| self.map.area_contains(area, at)),
            Question::ThreatNear(target, range) => of(target, &|at| {
                self.threats_near(at, length(range)).next().is_some()
            }),
            Question::ThreatInArea(area) => self
                .threats()
                .any(|it| self.map.area_contains(area, it.place.position())),
            Question::ThreatSeen(range) => self
                .threats_near(*position, length(range))
                .any(Perception::is_fresh),
            Question::Threats(least) => {
                self.threats().count() >= usize::from(self.value(least, key))
            }
            Question::UnderFire(within_s) => is_recent(self.own.fired_at_s, within_s),
            Question::Hit(within_s) => is_recent(facts.hit_s, within_s),
            Question::Suppressed => facts.is_suppressed,
            Question::Damaged => self.own.is_damaged,
            Question::CanFire => self.own.reach.is_some(),
            Question::CanMove => self.own.can_move,
            Question::AmmunitionBelow(percent) => {
                (facts.ammunition * 100) < Ratio::from_int(self.value(percent, key).into())
            }
            Question::Heard(signal, within_s) => {
                let heard = facts.heard.filter(|heard| heard.signal == signal);
                is_recent(heard.map(|heard| heard.age_s), within_s)
            }
            Question::Reported(within_s) => is_recent(facts.report_s, within_s),
            Question::Unanswered => facts.is_unanswered,
            Question::HasRoute => self.own.orders.route.is_some(),
            Question::IsLeader => self.own.leader.is_none(),
            Question::InFirstTeam => self.own.member.is_multiple_of(2),
            Question::InCover => self.map.cover_at(*position).conceals(),
        }
    }

    fn act(&mut self, action: &Act, key: u32, starts: bool) -> ActionStatus {
        self.attempt(*action, key, starts)
            .unwrap_or(ActionStatus::Failed)
    }

    fn word(&self, key: u32) -> u32 {
        (self.word)(key)
    }
}
