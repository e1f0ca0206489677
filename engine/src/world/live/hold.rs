//! Holds: systems of computer-generated platforms that a station decides for, not their thinkers.
//!
//! A hold ends when its station hands it back, rejoins or falls silent, so that a platform is never
//! left to a computer that has gone.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::guise;
use crate::behaviour::{Decision, Goal, RoughPlace};
use crate::math::{Angle, Meters, Speed, Vec2};
use crate::model::{
    Action, Control, EntityId, EventDetail, EventKind, Failure, Record, StationId, System, Tick,
};
use crate::world::movement::lane::Along;
use crate::world::movement::mover::Progress;
use crate::world::schedule::Activity;
use crate::world::{Events, World};

/// Who decides for one platform's systems.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Hold {
    /// For each system, its station's number plus one, or zero for the thinker.
    holders: [u8; System::ALL.len()],
    /// Whether it goes straight on from a pose, rather than being driven by its mover.
    is_posed: bool,
}

impl Hold {
    /// That of an entity which `station` has created, and which stands until its first pose.
    pub(super) fn whole(station: StationId) -> Self {
        Self {
            holders: [station.0 + 1; _],
            is_posed: true,
        }
    }

    fn holder(&self, system: System) -> Option<StationId> {
        self.holders[system as usize].checked_sub(1).map(StationId)
    }
}

impl World<'_> {
    /// The station that decides for a system of a computer-generated platform, if any does.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn holder(&self, id: EntityId, system: System) -> Option<StationId> {
        self.state.entities.get(id.index())?.hold?.holder(system)
    }

    #[inline]
    pub(in crate::world) fn is_posed(&self, id: EntityId) -> bool {
        self.at(id).hold.is_some_and(|hold| hold.is_posed)
    }

    /// Strikes from a thinker's decision whatever is not its to decide.
    pub(in crate::world) fn mask(&self, id: EntityId, decision: &mut Decision) {
        let is_held = |system| self.holder(id, system).is_some();
        let requests = &mut decision.requests;
        if is_held(System::Mover) {
            (decision.intent.goal, requests.altitude) = (self.goal(id), None);
        }
        if is_held(System::Weapon) {
            decision.intent.target = None;
        }
        if is_held(System::Radio) {
            (requests.report, requests.signal, requests.fire_on) = (None, None, None);
        }
        if is_held(System::Disruptor) {
            (requests.smoke, requests.jammer) = (false, None);
        }
        if is_held(System::Sensor) {
            requests.active_sensors = None;
        }
    }

    /// Applies a station's decision. One that it may not make is void, unless a later one would
    /// have replaced it anyway.
    pub(super) fn apply_control(
        &mut self,
        record: &Record,
        (id, control): (EntityId, Control),
        detail: EventDetail,
        events: Events<'_>,
    ) {
        let vehicle = self.image.vehicle_of(record.sender);
        let holds = |system| self.holder(id, system) == Some(record.sender);
        let is_held = match control.system() {
            Some(system) => holds(system),
            None => System::ALL.iter().any(|&system| holds(system)),
        };
        // A station's own vehicle needs no hold, but only these have no record of a crew's.
        let is_own = vehicle == Some(id)
            && matches!(
                control,
                Control::Switch(..) | Control::Signature(_) | Control::Detonate(_)
            );
        let outcome = match control {
            _ if self.image.entity(id).is_none() && !matches!(control, Control::Release(_)) => {
                Err(Failure::NoSuchThing)
            }
            Control::Create(creation) => self.create(record.sender, id, creation, events),
            Control::Take(_) if is_held => Ok(()),
            Control::Take(system) => self.take(record.sender, id, system, events),
            Control::Release(system) => {
                if is_held {
                    self.release(id, system, events);
                }
                Ok(())
            }
            _ if !is_held && !is_own => Err(Failure::NotHeld),
            Control::Signature(percents) => self.disguise(id, percents),
            Control::Detonate(round) => self.detonate(id, record.stamp, round, events),
            Control::Shot(shot) => return self.apply_shot(id, record.stamp, shot, events),
            Control::BlindShot(shot) => {
                return self.apply_blind_shot(id, record.stamp, shot, events);
            }
            _ => self.decide_for(id, record.stamp, control),
        };
        if let Err(why) = outcome
            && !record.action.is_replaceable()
        {
            let target = self.image.entity(id).map(|_| id);
            events(
                self.event(EventKind::Void, vehicle, target, detail)
                    .because(why),
            );
        }
    }

    fn decide_for(&mut self, id: EntityId, stamp: Tick, control: Control) -> Result<(), Failure> {
        self.check_in_action(id)?;
        let entity = self.at_mut(id);
        match control {
            Control::Pose(position, heading, pace) => {
                let late_ticks = self.tick().since(stamp).min(100) as i32;
                let run: Meters = pace.speed().per_tick() * late_ticks;
                let position = position + Vec2::polar(heading, run);
                let placed = self.place(id, position, heading, pace.speed());
                placed.ok_or(Failure::CannotMove)?;
            }
            Control::Waypoint(place, pace) => {
                let sent = self.send_to(id, place, pace.speed());
                sent.ok_or(Failure::CannotMove)?;
            }
            Control::Lay(bearing) => entity.body.lay = Some(bearing),
            Control::Switch(System::Disruptor, is_on) => entity.systems.is_jammer_off = !is_on,
            Control::Switch(System::Sensor, is_on) => {
                entity.systems.are_active_sensors_off = !is_on;
            }
            Control::Report(target) => {
                self.apply_request(Some(id), stamp, Action::Report(target))?
            }
            Control::Smoke => self.apply_request(Some(id), stamp, Action::Smoke)?,
            _ => return Err(Failure::NoSystem),
        }
        Ok(())
    }

    /// Whether a pose would move `id` now.
    pub(crate) fn can_be_placed(&self, id: EntityId) -> bool {
        let is_able = self.in_play(id).is_some_and(|it| it.damage.can_move());
        is_able && !self.is_paused() && !self.has_ended()
    }

    fn place(&mut self, id: EntityId, position: Vec2, heading: Angle, speed: Speed) -> Option<()> {
        if !self.can_be_placed(id) {
            return None;
        }
        self.relocate(id, self.image.terrain().clamp(position));
        let entity = self.at_mut(id);
        entity.body.stop();
        (entity.body.heading, entity.body.speed) = (heading, speed);
        entity.mind.intent.goal = Goal::Halt;
        entity.hold.as_mut()?.is_posed = true;
        Some(())
    }

    fn send_to(&mut self, id: EntityId, place: Vec2, speed: Speed) -> Option<()> {
        let ordered = self.unit_of(id)?.orders.speed;
        if !self.at(id).damage.can_move() {
            return None;
        }
        let place = RoughPlace::near(self.image.terrain().clamp(place));
        let entity = self.at_mut(id);
        entity.hold.as_mut()?.is_posed = false;
        entity.body.speed = entity.body.speed.max(Speed::ZERO);
        entity.mind.intent.goal = if ordered > Speed::ZERO {
            Goal::To(place, speed.ratio_to(ordered))
        } else {
            Goal::Dash(place)
        };
        self.wake(id, Activity::Steer, 1);
        Some(())
    }

    fn take(
        &mut self,
        by: StationId,
        id: EntityId,
        system: System,
        events: Events<'_>,
    ) -> Result<(), Failure> {
        if !self.image.has_system(id, system) {
            return Err(Failure::NoSystem);
        }
        let is_live = self.image.entity(id).is_none_or(|it| it.unit.is_none());
        if is_live || self.holder(id, system).is_some() {
            return Err(Failure::Held);
        } else if self.image.is_outside(id) {
            return Err(Failure::NotInPlay);
        }
        self.state.stations[by.index()].may_hold = true;
        let entity = self.at_mut(id);
        entity.hold.get_or_insert_default().holders[system as usize] = by.0 + 1;
        match system {
            System::Mover => entity.mind.intent.goal = Goal::Halt,
            System::Weapon => {
                entity.mind.intent.target = None;
                entity.body.lay = Some(entity.body.turret);
            }
            _ => {}
        }
        self.announce(EventKind::Take, by, (id, system), events);
        Ok(())
    }

    fn release(&mut self, id: EntityId, system: System, events: Events<'_>) -> Option<()> {
        let (by, route) = (self.holder(id, system)?, self.route_of(id));
        if self.image.is_outside(id) {
            self.remove(by, id, events);
            return Some(());
        }
        let route = route.as_ref().map(|it| it.get());
        let entity = &mut self.state.entities[id.index()];
        let hold = entity.hold.as_mut()?;
        hold.holders[system as usize] = 0;
        if system == System::Mover {
            hold.is_posed = false;
            entity.body.stop();
            entity.mind.intent.goal = Goal::Halt;
            // It takes up its route from where it has been left.
            entity.progress = Progress {
                along: Along::nearest(route.unwrap_or_default(), &entity.body),
                place: entity.progress.place,
                ..Progress::default()
            };
        }
        if entity.hold == Some(Hold::default()) {
            self.end_hold(id);
        }
        self.announce(EventKind::Release, by, (id, system), events);
        Some(())
    }

    /// Leaves nothing of what assets have done to a platform's looks.
    pub(super) fn end_hold(&mut self, id: EntityId) {
        self.at_mut(id).hold = None;
        self.disguise(id, guise::UNCHANGED).ok();
    }

    /// Hands back all that a station holds.
    pub(super) fn release_all(&mut self, station: StationId, events: Events<'_>) {
        let may_hold = &mut self.state.stations[station.index()].may_hold;
        if !*may_hold {
            return;
        }
        *may_hold = false;
        for id in self.cgf_ids() {
            for &system in System::ALL {
                if self.holder(id, system) == Some(station) {
                    self.release(id, system, events);
                }
            }
        }
    }

    pub(super) fn announce(
        &self,
        kind: EventKind,
        station: StationId,
        (id, system): (EntityId, System),
        events: Events<'_>,
    ) {
        let detail = EventDetail::Hold { station, system };
        events(self.event(kind, self.image.vehicle_of(station), Some(id), detail));
    }
}
