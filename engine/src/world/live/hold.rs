//! Holds: systems of computer-generated platforms that a station decides for, not their thinkers.
//!
//! A hold ends when its station hands it back, rejoins or falls silent, so that a platform is never
//! left to a computer that has gone.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use crate::behaviour::{Decision, Goal, RoughPlace};
use crate::math::{Angle, Meters, Speed, Vec2};
use crate::model::{Control, EntityId, EventDetail, EventKind, Record, StationId, System};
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
            decision.intent.goal = self.goal(id);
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
        let (vehicle, system) = (self.image.vehicle_of(record.sender), control.system());
        let is_own_switch = vehicle == Some(id) && matches!(control, Control::Switch(..));
        let is_held = self.holder(id, system) == Some(record.sender);
        let is_done = match control {
            Control::Take(_) => is_held || self.take(record.sender, id, system, events),
            Control::Release(_) => {
                if is_held {
                    self.release(id, system, events);
                }
                true
            }
            _ if !is_held && !is_own_switch => false,
            Control::Shot(shot) => return self.apply_shot(id, record.stamp, shot, events),
            Control::BlindShot(shot) => {
                return self.apply_blind_shot(id, record.stamp, shot.weapon, events);
            }
            _ => self.in_action(id).is_some() && self.decide_for(id, record, control),
        };
        if !is_done && !record.action.is_replaceable() {
            let target = self.image.entity(id).map(|_| id);
            events(self.event(EventKind::Void, vehicle, target, detail));
        }
    }

    fn decide_for(&mut self, id: EntityId, record: &Record, control: Control) -> bool {
        let (is_in_time, entity) = (self.is_in_time(record.stamp), self.at_mut(id));
        match control {
            Control::Pose(position, heading, pace) => {
                let late_ticks = self.tick().since(record.stamp).min(100) as i32;
                let run: Meters = pace.speed().per_tick() * late_ticks;
                let position = position + Vec2::polar(heading, run);
                return self.place(id, position, heading, pace.speed()).is_some();
            }
            Control::Waypoint(place, pace) => {
                return self.send_to(id, place, pace.speed()).is_some();
            }
            Control::Lay(bearing) => entity.body.lay = Some(bearing),
            Control::Switch(System::Disruptor, is_on) => entity.systems.is_jammer_off = !is_on,
            Control::Switch(System::Sensor, is_on) => {
                entity.systems.are_active_sensors_off = !is_on;
            }
            Control::Report(target) => {
                return is_in_time
                    && self.in_play(target).is_some()
                    && self.report_contact(id, target);
            }
            Control::Smoke => return is_in_time && self.lay_smoke(id),
            _ => return false,
        }
        true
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

    fn take(&mut self, by: StationId, id: EntityId, system: System, events: Events<'_>) -> bool {
        if !self.image.has_system(id, system)
            || self.image.entity(id).is_none_or(|it| it.unit.is_none())
            || self.holder(id, system).is_some()
        {
            return false;
        }
        self.state.stations[by.index()].may_hold = true;
        let entity = self.at_mut(id);
        entity.hold.get_or_insert_default().holders[system as usize] = by.0 + 1;
        match system {
            System::Mover => entity.mind.intent.goal = Goal::Halt,
            System::Weapon => {
                entity.mind.intent.target = None;
                entity.body.lay = Some(entity.body.turret);
                self.set_mission(id, None);
            }
            _ => {}
        }
        self.announce(EventKind::Take, by, (id, system), events);
        true
    }

    fn release(&mut self, id: EntityId, system: System, events: Events<'_>) -> Option<()> {
        let (by, route) = (self.holder(id, system)?, self.unit_of(id)?.orders.route);
        let route = route.map(|route| self.image.route(route));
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
        entity.hold.take_if(|hold| *hold == Hold::default());
        self.announce(EventKind::Release, by, (id, system), events);
        Some(())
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

    fn announce(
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
