//! A platform's thinker: the questions and actions of this world, answered from beliefs alone.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::extended::Extended;
use super::perceptions::Recalled;
use super::{
    ActionStatus, Agent, CrewMap, Friends, Goal, Perception, Perceptions, Requests, RoughPlace,
    Situation,
};
use crate::image::{Act, Class, Drill, Drills, Question, Ranged, Target};
use crate::math::{Angle, Meters, Ratio, Vec2};
use crate::model::{EntityId, Failure};

/// What a thinker asks of its platform's systems until its next thought.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub struct Intent {
    /// For the mover.
    pub goal: Goal,
    /// For the weapons. It is always something perceived.
    pub target: Option<EntityId>,
    /// The bearing to which the mover is to keep the front of the hull, as far as it can.
    pub front: Option<Angle>,
}

/// What a platform's actions keep from one thought to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub struct Notes {
    /// The place that it last marked.
    pub mark: Option<RoughPlace>,
    /// The position that it last chose, or where its last bound began.
    pub spot: Option<Vec2>,
    /// How long until it may send another spot report.
    pub report_in_s: u8,
    /// How many it has sent. It wraps.
    pub reports: u8,
    /// How many rounds it has fired since it last moved.
    pub rounds_from_here: u8,
    /// The drill that has its mover.
    pub drill: Option<Drill>,
    /// How long it has stood under fire.
    pub exposed_s: u8,
    /// Whether it has given up its task for its unit's losses.
    pub has_broken_off: bool,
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
    /// Why an action came to nothing, if one did. Of several it is the first.
    pub failure: Option<Failure>,
    /// For the next thought.
    pub notes: Notes,
}

/// The [`Agent`] of a computer-generated platform, for one thought.
pub struct Thinker<'a> {
    pub(super) own: &'a Situation,
    pub(super) map: CrewMap<'a>,
    pub(super) friends: &'a dyn Friends,
    pub(super) decision: Decision,
    /// Those that its behaviour has asked for in this thought.
    pub(super) drills: Drills,
    pub(super) perceptions: Recalled,
    pub(super) extended: Option<Extended<'a>>,
    word: &'a dyn Fn(u32) -> u32,
}

impl<'a> Thinker<'a> {
    /// A thinker that knows only this, and so far intends nothing.
    pub fn new(
        own: &'a Situation,
        perceptions: &Perceptions,
        map: CrewMap<'a>,
        friends: &'a dyn Friends,
        mut notes: Notes,
        word: &'a dyn Fn(u32) -> u32,
    ) -> Self {
        notes.report_in_s = notes.report_in_s.saturating_sub(1);
        if !own.is_halted {
            notes.rounds_from_here = 0;
        }
        let decision = Decision {
            notes,
            ..Decision::default()
        };
        Self {
            own,
            map,
            friends,
            decision,
            drills: Drills::default(),
            perceptions: perceptions.recall(),
            extended: None,
            word,
        }
    }

    /// What its actions have asked for, with what a live leader and its drills make of that. It ends the thought.
    pub fn decision(&mut self) -> Decision {
        if self.own.is_riding {
            // All that a team can do from inside is to get out.
            let mut decision = Decision::default();
            decision.requests.mount = self.decision.requests.mount;
            return decision;
        }
        if let Some(lead) = &self.own.lead {
            self.obey(lead);
        }
        self.run_drills();
        if let Some(lead) = &self.own.lead {
            self.face_as_led(lead);
        }
        self.decision
    }

    pub(super) fn value(&self, ranged: Ranged, key: u32) -> u16 {
        ranged.pick(|| self.word(key))
    }

    pub(super) fn length(&self, ranged_m: Ranged, key: u32) -> Meters {
        Meters::from_int(self.value(ranged_m, key).into())
    }

    /// All that it takes for hostile.
    pub(super) fn enemies(&self) -> impl Iterator<Item = &Perception> {
        let side = self.own.side;
        let slots = self.perceptions.iter();
        slots.filter_map(move |slot| slot.as_ref().filter(|held| side.is_hostile_to(held.side)))
    }

    /// Those of them that it manoeuvres against. A drone that only watches is none.
    pub(super) fn threats(&self) -> impl Iterator<Item = &Perception> {
        self.enemies()
            .filter(|it| it.class != Some(Class::Drone) || it.has_attacked)
    }

    /// Whether it has a weapon that reaches it and can harm it.
    pub(super) fn can_answer(&self, threat: &Perception) -> bool {
        let Situation { reach, facts, .. } = self.own;
        let reach = if threat.flies() {
            facts.air_reach
        } else {
            *reach
        };
        let is_within = |reach| self.own.position.is_within(threat.place.position(), reach);
        reach.is_some_and(is_within) && facts.can_harm(threat)
    }

    /// Whether it has it in view, is allowed to fire at it, and can.
    pub(super) fn may_fire_at(&self, enemy: &Perception) -> bool {
        enemy.is_fresh()
            && enemy.may_be_engaged(self.own.side, self.own.orders.rules)
            && self.can_answer(enemy)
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
            Target::Place(at) => return Some(at.position()),
            Target::Teams => return self.friends.nearest_team(),
            Target::Mark => self.decision.notes.mark?,
            Target::Entity(id) => {
                let mut held = self.perceptions.iter().flatten();
                let seen = held
                    .find(|it| it.entity == id)
                    .map(|it| it.place.position());
                return self.friends.locate(id).or(seen);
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
            Question::Unanswered => facts.unanswered.is_some(),
            Question::HasRoute => self.own.orders.route.is_some(),
            Question::IsLeader => self.own.leader.is_none(),
            Question::InFirstTeam => self.own.member.is_multiple_of(2),
            Question::InCover => self.map.cover_at(*position).conceals(),
            Question::Shelled(within_s) => is_recent(self.own.danger.map(|it| it.age_s), within_s),
            Question::Losses(percent) => {
                u16::from(self.own.losses_percent) >= self.value(percent, key)
            }
            Question::LostOne(within_s) => is_recent(self.own.loss_s, within_s),
            Question::Outranged => self.is_outranged(),
            Question::FiredFromHere(least) => {
                u16::from(self.decision.notes.rounds_from_here) >= self.value(least, key)
            }
            Question::GunMasked => self.own.is_gun_masked,
            Question::Mounted => self.friends.has_teams_aboard(),
            Question::Guiding => facts.is_guiding,
            Question::OnFoot => self.own.is_dismounted,
            Question::AircraftNear(range) => self
                .enemies()
                .any(|it| it.flies() && position.is_within(it.place.position(), length(range))),
            Question::Lanes(least) => self.friends.lanes() >= usize::from(self.value(least, key)),
            Question::Extension(row) => self.ask_extension(row, key),
        }
    }

    fn act(&mut self, action: &Act, key: u32, starts: bool) -> ActionStatus {
        self.attempt(*action, key, starts).unwrap_or_else(|cause| {
            self.decision.failure.get_or_insert(cause);
            ActionStatus::Failed
        })
    }

    fn word(&self, key: u32) -> u32 {
        (self.word)(key)
    }
}
