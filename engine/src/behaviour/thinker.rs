//! A platform's thinker: the questions and actions of this world, answered from beliefs alone.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::{Agent, Goal, Perception, Perceptions, Place, Status};
use crate::image::{Act, Question, Side};
use crate::math::{Draw, Meters, Vec2};
use crate::model::EntityId;

/// What a crew knows about its own platform.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    /// Its side.
    pub side: Side,
    /// Where it is.
    pub position: Vec2,
    /// Whether it has a working mover.
    pub can_move: bool,
    /// How far its working weapons with ammunition reach, if it has any.
    pub reach: Option<Meters>,
    /// Whether any of its unit's route is left to drive.
    pub has_route: bool,
    /// How long ago it was last fired at, if it remembers.
    pub fired_at_s: Option<u8>,
    /// What it was engaging.
    pub target: Option<EntityId>,
}

/// What a thinker asks of its platform's systems until its next thought.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub struct Intent {
    /// For the mover.
    pub goal: Goal,
    /// For the weapons. It is always something perceived.
    pub target: Option<EntityId>,
}

/// The [`Agent`] of a computer-generated platform, for one thought.
pub struct Thinker<'a> {
    situation: Situation,
    perceptions: &'a Perceptions,
    draw: &'a dyn Fn(u32) -> Draw,
    intent: Intent,
}

impl<'a> Thinker<'a> {
    /// A thinker that knows only this, and so far intends nothing.
    pub fn new(
        situation: Situation,
        perceptions: &'a Perceptions,
        draw: &'a dyn Fn(u32) -> Draw,
    ) -> Self {
        Self {
            situation,
            perceptions,
            draw,
            intent: Intent::default(),
        }
    }

    /// What its actions have asked for.
    pub fn intent(&self) -> Intent {
        self.intent
    }

    fn threats_within(&self, range: Meters) -> impl Iterator<Item = &Perception> {
        let Situation { side, position, .. } = self.situation;
        self.perceptions.iter().filter(move |held| {
            side.is_hostile_to(held.side) && position.is_within(held.place.position(), range)
        })
    }

    fn nearness(&self, threat: &Perception) -> (u64, EntityId) {
        let offset = threat.place.position() - self.situation.position;
        (offset.length_squared(), threat.entity)
    }

    /// A gunner stays on its target while it can, so that two at like ranges do not make it dither.
    fn engage(&mut self, range: Meters) -> Status {
        let Situation { reach, target, .. } = self.situation;
        self.intent.target = reach.and_then(|reach| {
            self.threats_within(range.min(reach))
                .filter(|threat| threat.is_fresh())
                .min_by_key(|threat| (Some(threat.entity) != target, self.nearness(threat)))
                .map(|threat| threat.entity)
        });
        Status::Done
    }

    fn withdraw(&mut self, distance: Meters) -> Status {
        let threats = self.threats_within(distance);
        let Some(nearest) = threats.min_by_key(|threat| self.nearness(threat)) else {
            return Status::Done;
        };
        let here = self.situation.position;
        let away = (here - nearest.place.position()).direction();
        self.drive(Goal::Dash(Place::near(here + Vec2::polar(away, distance))))
    }

    fn drive(&mut self, goal: Goal) -> Status {
        if !self.situation.can_move {
            return Status::Failed;
        }
        self.intent.goal = goal;
        Status::Running
    }
}

impl Agent for Thinker<'_> {
    type Question = Question;
    type Action = Act;

    fn sense(&self, question: &Question) -> bool {
        let own = &self.situation;
        match *question {
            Question::ThreatWithin(range) => self.threats_within(range).next().is_some(),
            Question::UnderFire(within_s) => own.fired_at_s.is_some_and(|age_s| age_s <= within_s),
            Question::CanFire => own.reach.is_some(),
            Question::CanMove => own.can_move,
        }
    }

    fn act(&mut self, action: &Act) -> Status {
        match *action {
            Act::FollowRoute(pace) if self.situation.has_route => {
                self.drive(Goal::Route(pace, None))
            }
            Act::FollowRoute(_) => Status::Done,
            Act::Engage(range) => self.engage(range),
            Act::Withdraw(distance) => self.withdraw(distance),
        }
    }

    fn draw(&self, counter: u32) -> Draw {
        (self.draw)(counter)
    }
}
