//! Runs a program's own conditions and actions.
//!
//! Their code is given a copy of what the thinker knows. What it asks for goes through the built-in
//! actions, so it can make a platform do nothing that a behaviour could not.

use super::actions::Outcome;
use super::choosing::from_percent;
use super::{ActionStatus, Agent, Goal, Perceptions, RoughPlace, Thinker};
use crate::image::extension::{
    Argument, Doing, Function, Given, Knowledge, MAX_PARAMETERS, Perception, Usage, Word,
};
use crate::image::{Act, Ranged, Target};
use crate::math::Vec2;
use crate::model::{EntityId, Failure, FinePlace, MissionKind};

/// These are the bounds that the compiler puts on a behaviour's own values.
const MAX_PACE_PERCENT: u16 = 1000;
const MAX_LENGTH_M: i32 = 65_000;

type Arguments = heapless::Vec<Argument, MAX_PARAMETERS>;

/// What a thinker needs only if its image has extensions.
pub(super) struct Extended<'a> {
    /// That of all of them, for this platform.
    state: &'a mut [u8],
    now_s: u32,
}

impl<'a> Thinker<'a> {
    /// Lends it its extensions' state, and has each of them bring that up to date.
    pub fn extend(&mut self, state: &'a mut [u8], now_s: u32) {
        let extensions = self.map.image.extensions();
        self.tell(now_s, &mut |knowledge| {
            for (needed, own) in extensions.needed() {
                if let Some((code, own)) = extensions.code_for(needed).zip(state.get_mut(own)) {
                    (code.update)(knowledge, own);
                }
            }
        });
        self.extended = Some(Extended { state, now_s });
    }

    /// Whether the condition in this row of the usages holds.
    #[inline(always)]
    pub(super) fn ask_extension(&self, row: u16, key: u32) -> bool {
        !self.map.image.extensions().is_empty() && self.answer(row, key).unwrap_or(false)
    }

    /// Does the action in this row of the usages.
    #[inline(always)]
    pub(super) fn run_extension(&mut self, row: u16, key: u32, starts: bool) -> Outcome {
        if self.map.image.extensions().is_empty() {
            return Err(Failure::NoSuchThing);
        }
        self.run(row, key, starts)
    }

    // These two stay out of line, so that the built-in words do not pay for their stack.
    #[inline(never)]
    fn answer(&self, row: u16, key: u32) -> Option<bool> {
        let (usage, word, own) = self.map.image.extensions().resolve(row)?;
        let (Function::Condition(holds), Some(extended)) = (word.function, &self.extended) else {
            return None;
        };
        let (arguments, state) = (self.arguments(&usage, word, key), extended.state.get(own)?);
        Some(self.tell(extended.now_s, &mut |it| holds(it, &arguments, state)))
    }

    #[inline(never)]
    fn run(&mut self, row: u16, key: u32, starts: bool) -> Outcome {
        let mut extended = self.extended.take().ok_or(Failure::NoSuchThing)?;
        let doing = self.choose(&mut extended, row, key, starts);
        self.extended = Some(extended);
        self.carry_out(doing.ok_or(Failure::NoSuchThing)?)
    }

    fn choose(
        &self,
        extended: &mut Extended<'_>,
        row: u16,
        key: u32,
        starts: bool,
    ) -> Option<Doing> {
        let (usage, word, own) = self.map.image.extensions().resolve(row)?;
        let Function::Action(act) = word.function else {
            return None;
        };
        let arguments = self.arguments(&usage, word, key);
        let state = extended.state.get_mut(own)?;
        Some(self.tell(extended.now_s, &mut |it| act(it, &arguments, state, starts)))
    }

    fn arguments(&self, usage: &Usage<'_>, word: &Word, key: u32) -> Arguments {
        let given = word.parameters.iter().filter_map(|&it| usage.given(it));
        let arguments = given.take(MAX_PARAMETERS).map(|given| match given {
            Given::Number(ranged) => Argument::Number(self.value(ranged, key)),
            Given::Target(target) => Argument::Place(self.locate(target)),
        });
        arguments.collect()
    }

    /// Shows `listener` all that an extension may know.
    fn tell<T>(&self, now_s: u32, listener: &mut dyn FnMut(&Knowledge<'_>) -> T) -> T {
        let (own, facts) = (self.own, self.own.facts);
        let perceptions: [_; Perceptions::CAPACITY] = self.perceptions.map(|slot| {
            slot.map(|held| Perception {
                entity: held.entity,
                side: held.side,
                class: held.class,
                position: held.place.position(),
                age_s: held.age_s,
                is_in_view: held.is_fresh(),
                has_attacked: held.has_attacked,
            })
        });
        listener(&Knowledge {
            now_s,
            side: own.side,
            member: own.member,
            position: own.position,
            course: own.course,
            is_halted: own.is_halted,
            can_move: own.can_move,
            can_fire: own.reach.is_some(),
            is_suppressed: facts.is_suppressed,
            ammunition_percent: (facts.ammunition * 100).to_int().clamp(0, 100) as u8,
            fired_at_s: own.fired_at_s,
            hit_s: facts.hit_s,
            shelled_s: own.danger.map(|it| it.age_s),
            losses_percent: own.losses_percent,
            perceptions: &perceptions,
            sees: &|from, to| self.map.sees(self.on_map(from), self.on_map(to)),
            word: &|key| self.word(key),
        })
    }

    fn on_map(&self, at: Vec2) -> Vec2 {
        self.map.image.terrain().clamp(at)
    }

    fn carry_out(&mut self, doing: Doing) -> Outcome {
        let target = |at| Target::Place(FinePlace::near(self.on_map(at)));
        let act = match doing {
            Doing::Done => return Ok(ActionStatus::Done),
            Doing::Wait => return Ok(ActionStatus::Running),
            Doing::Fail(cause) => return Err(cause),
            Doing::Engage(entity) => return self.engage_only(entity),
            Doing::GoTo(to, pace_percent) => {
                let pace = from_percent(pace_percent.clamp(1, MAX_PACE_PERCENT));
                return self.drive(Goal::To(RoughPlace::near(self.on_map(to)), pace));
            }
            Doing::Withdraw(from, distance) => {
                let distance_m = distance.to_int().clamp(0, MAX_LENGTH_M) as u16;
                Act::WithdrawFrom(target(from), Ranged::exactly(distance_m))
            }
            Doing::Watch(at) => Act::Watch(target(at)),
            Doing::CallForFire(at, shell) => Act::CallFor(target(at), MissionKind::AtOnce(shell)),
            Doing::Smoke => Act::Smoke,
        };
        // None of these has a range to draw from, and the extension has chosen the moment.
        self.attempt(act, 0, true)
    }

    fn engage_only(&mut self, entity: EntityId) -> Outcome {
        let mut known = self.perceptions.iter().flatten();
        let held = *(known.find(|it| it.entity == entity)).ok_or(Failure::UnknownTarget)?;
        if !self.own.side.is_hostile_to(held.side) {
            return Err(Failure::NotHostile);
        }
        self.decision.watch = Some(held.place);
        if self.may_fire_at(&held) {
            self.decision.intent.target = Some(entity);
        }
        Ok(ActionStatus::Done)
    }
}
