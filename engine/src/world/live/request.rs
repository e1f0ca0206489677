//! A crew's or an asset's shots, reports, calls, smoke and commands: whether each is allowed, and if not, why.

use super::gun_line::AIM_STEP;
use crate::image::{Line, Signal, WeaponType};
use crate::math::{Meters, Ratio};
use crate::model::{
    Action, BlindShot, Directive, EntityId, Event, EventDetail, EventKind, Failure, MissionKind,
    Shot, Tick, UnitId,
};
use crate::world::combat::flight::{Fate, Launch};
use crate::world::combat::round::Round;
use crate::world::{Events, World};

impl<'a> World<'a> {
    /// Takes up a report, a call for fire, an order word or smoke. A station with no vehicle can do none of them.
    pub(super) fn apply_request(
        &mut self,
        vehicle: Option<EntityId>,
        stamp: Tick,
        action: Action,
    ) -> Result<(), Failure> {
        let id = vehicle.ok_or(Failure::NotInPlay)?;
        self.check_time(stamp)?;
        self.check_in_action(id)?;
        match action {
            Action::Report(target) => {
                self.check_target(id, target)?;
                self.start_report(id, target)
            }
            Action::CallForFire(place, shell) => {
                self.start_call(id, place, MissionKind::AtOnce(shell))
            }
            Action::Signal(_) if self.radio_of(id).is_none() => Err(Failure::NoRadio),
            Action::Signal(word) => {
                let has_started = self.send_signal(id, Signal(word));
                has_started.then_some(()).ok_or(Failure::Busy)
            }
            Action::Smoke if self.smoke_left(id).is_none() => Err(Failure::NoSmoke),
            Action::Smoke => self.lay_smoke(id).then_some(()).ok_or(Failure::Busy),
            _ => Err(Failure::NotInPlay),
        }
    }

    /// Carries out a crew's command to its wingmen, and gives the event that tells of it.
    ///
    /// Unlike a shot it is never too late, since the crew's next command follows it in order.
    pub(super) fn apply_lead(
        &mut self,
        vehicle: Option<EntityId>,
        (unit, directive): (UnitId, Directive),
        count: u8,
    ) -> Result<Event, Failure> {
        let id = vehicle.ok_or(Failure::NotInPlay)?;
        self.check_time(self.tick())?;
        self.check_in_action(id)?;
        let first = self.direct(id, unit, directive)?;
        let directive = directive.number();
        let detail = EventDetail::Command { directive, count };
        Ok(self.event(EventKind::Command, Some(id), Some(first), detail))
    }

    pub(super) fn apply_shot(&mut self, id: EntityId, stamp: Tick, shot: Shot, events: Events<'_>) {
        let number = self.count_shot(id);
        let weapon = match self.allow_shot(id, stamp, shot.weapon, Some(shot.target)) {
            Ok(weapon) => weapon,
            Err(why) => {
                let target = self.image.entity(shot.target).map(|_| shot.target);
                let void = self.event(EventKind::Void, Some(id), target, EventDetail::Shot(number));
                return events(void.because(why));
            }
        };
        let round = Round {
            source: id,
            number,
            weapon,
            target: shot.target,
            right: AIM_STEP * i32::from(shot.right),
            up: AIM_STEP * i32::from(shot.up),
            aim_error: Ratio::ZERO,
        };
        self.fire(&round, events);
    }

    pub(super) fn apply_blind_shot(
        &mut self,
        id: EntityId,
        stamp: Tick,
        shot: BlindShot,
        events: Events<'_>,
    ) {
        let number = self.count_shot(id);
        let detail = EventDetail::Shot(number);
        match self.allow_shot(id, stamp, shot.weapon, None) {
            Ok(weapon) => {
                events(self.fire_event((id, number), weapon, None));
                let line = Line {
                    bearing: shot.azimuth,
                    elevation: shot.elevation,
                };
                let end = self.end_of_line(id, weapon, line);
                events(self.event(EventKind::Miss, Some(id), None, detail).at(end));
                let launch = Launch {
                    source: id,
                    number,
                    weapon,
                    fate: Fate::Strays,
                    range: Meters::ZERO,
                    end,
                };
                self.launch(&launch, events);
            }
            Err(why) => events(
                self.event(EventKind::Void, Some(id), None, detail)
                    .because(why),
            ),
        }
    }

    /// Takes the round for a shot that is in time and allowed.
    fn allow_shot(
        &mut self,
        id: EntityId,
        stamp: Tick,
        number: u8,
        target: Option<EntityId>,
    ) -> Result<&'a WeaponType, Failure> {
        self.check_time(stamp)?;
        self.check_in_action(id)?;
        if let Some(target) = target {
            self.check_target(id, target)?;
        }
        let weapon = self.image.weapons_of(id).get(usize::from(number));
        let weapon = weapon
            .filter(|it| it.indirect.is_none())
            .ok_or(Failure::NoWeapon)?;
        if !self.at(id).damage.can_fire() {
            return Err(Failure::CannotFire);
        }
        if let Some(target) = target {
            self.check_bears(id, weapon, target)?;
        }
        self.take_round(id, number).ok_or(Failure::NoAmmunition)
    }

    /// Whether something that was done at `stamp` can still have its effect on the battle.
    pub(super) fn check_time(&self, stamp: Tick) -> Result<(), Failure> {
        if self.tick() > self.state.run.end {
            Err(Failure::Ended)
        } else if self.is_paused() {
            Err(Failure::Paused)
        } else if self.tick().since(stamp) > u32::from(self.image.exercise().late_shot_ticks) {
            Err(Failure::Late)
        } else {
            Ok(())
        }
    }

    pub(super) fn check_in_action(&self, id: EntityId) -> Result<(), Failure> {
        match self.in_play(id) {
            None => Err(Failure::NotInPlay),
            Some(entity) if entity.damage.is_destroyed() => Err(Failure::Destroyed),
            Some(_) => Ok(()),
        }
    }

    pub(super) fn check_target(&self, id: EntityId, target: EntityId) -> Result<(), Failure> {
        if target == id {
            Err(Failure::TargetIsItself)
        } else if self.image.entity(target).is_none() {
            Err(Failure::NoSuchThing)
        } else if self.in_play(target).is_none() {
            Err(Failure::TargetNotInPlay)
        } else {
            Ok(())
        }
    }
}
