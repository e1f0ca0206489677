//! Orders, from an instructor's record or from a trigger.

use super::going_back::GoingBack;
use crate::math::Vec2;
use crate::model::{
    EntityId, EventDetail, EventKind, Failure, Manner, Order, Start, TaskId, Tick, UnitId,
};
use crate::world::state::Entity;
use crate::world::{Events, World};

/// A run is never made to end nearer than this to the last tick that there can be, so that its last seals have room.
const CLOSING_TICKS: u32 = 36_000;

/// What an order did.
struct Done {
    /// The event that follows the order's own, if it has one.
    effect: Option<EventKind>,
    /// Whom both are about.
    target: Option<EntityId>,
}

impl World<'_> {
    /// Whether an order has stopped the battle clock.
    pub fn is_paused(&self) -> bool {
        self.state.run.is_paused
    }

    /// Carries out an order, or reports it void if it names nothing or would change nothing.
    pub(in crate::world) fn obey(
        &mut self,
        order: Order,
        source: Option<EntityId>,
        detail: EventDetail,
        events: Events<'_>,
    ) {
        let order_event =
            |world: &Self, kind, target| world.event(kind, source, target, detail).of_order(order);
        let Done { effect, target } = match self.carry_out_order(order, detail, events) {
            Ok(done) => done,
            Err(why) => return events(order_event(self, EventKind::Void, None).because(why)),
        };
        events(order_event(self, EventKind::Order, target));
        if let Some(kind) = effect {
            // With no source, a kill is not put down to the vehicle whose crew gave the order.
            let event = self.event(kind, None, target, detail);
            events(event);
            if kind == EventKind::Kill {
                self.kill_passengers(event, events);
            }
        }
    }

    /// The rule of each order, or why it is void.
    fn carry_out_order(
        &mut self,
        order: Order,
        detail: EventDetail,
        events: Events<'_>,
    ) -> Result<Done, Failure> {
        // An order in the last tick must not undo an `end` that came before it.
        let first_too_late = self.state.run.end + u32::from(!order.lengthens_run());
        if self.tick() >= first_too_late || self.state.run.going_back.is_some() {
            return Err(Failure::Ended);
        } else if matches!(detail, EventDetail::Order { station, .. } if !self.image.takes_orders_from(station))
        {
            return Err(Failure::NotInstructor);
        }
        let (effect, target) = match order {
            Order::Retask(unit, task) => (None, Some(self.retask(unit, task)?)),
            Order::BringIn(unit) => (Some(EventKind::Arrive), Some(self.bring_in(unit, None)?)),
            Order::BringInAt(unit, place) => (
                Some(EventKind::Arrive),
                Some(self.bring_in(unit, Some(place))?),
            ),
            Order::Move(unit, place, manner) => {
                let first = self.unit_in_action(unit)?;
                self.send(unit, Some(place), manner)?;
                (None, Some(first))
            }
            Order::MoveOn(unit, place) => {
                let first = self.unit_in_action(unit)?;
                self.send_on(unit, place)?;
                (None, Some(first))
            }
            Order::Halt(unit) => {
                let first = self.unit_in_action(unit)?;
                self.send(unit, None, Manner::default())?;
                (None, Some(first))
            }
            Order::Rules(unit, rules) => {
                let first = self.unit_not_lost(unit)?;
                self.state.units[unit.index()].orders.rules = rules;
                (None, Some(first))
            }
            Order::FireMission(unit, place, shell) => {
                let first = self.unit_in_action(unit)?;
                self.order_mission(first, place, shell, events)?;
                (None, Some(first))
            }
            Order::Mount(unit, carrier) => {
                let first = self.unit_in_action(unit)?;
                self.mount(first, carrier, events)?;
                (None, Some(first))
            }
            Order::Dismount(unit) => {
                let first = self.unit_in_action(unit)?;
                self.dismount(first)?;
                (None, Some(first))
            }
            Order::Extend(ticks) => {
                self.lengthen(ticks);
                (None, None)
            }
            Order::Rewind(to) if to >= self.tick() => return Err(Failure::NotYet),
            Order::Rewind(to) => {
                let trigger = match detail {
                    EventDetail::Trigger(index) => Some(index),
                    _ => None,
                };
                self.state.run.going_back = Some(GoingBack { to, trigger });
                self.state.run.end = self.tick();
                (Some(EventKind::End), None)
            }
            Order::Kill(id) if self.present(id)?.damage.is_destroyed() => {
                return Err(Failure::Destroyed);
            }
            Order::Kill(id) => {
                self.destroy(id);
                (Some(EventKind::Kill), Some(id))
            }
            Order::Revive(id) => {
                self.present(id)?;
                self.cut_off(id, events);
                self.revive(id);
                self.rouse(id);
                (Some(EventKind::Revive), Some(id))
            }
            Order::Pause if self.is_paused() => return Err(Failure::Paused),
            Order::Pause => {
                self.state.run.is_paused = true;
                (Some(EventKind::Pause), None)
            }
            Order::Resume if !self.is_paused() => return Err(Failure::NotPaused),
            Order::Resume => {
                self.state.run.is_paused = false;
                (Some(EventKind::Resume), None)
            }
            Order::End => {
                self.state.run.end = self.tick();
                (Some(EventKind::End), None)
            }
            Order::Bookmark => (Some(EventKind::Bookmark), None),
        };
        Ok(Done { effect, target })
    }

    /// An entity that is present, on the map or off it, for any id at all.
    fn present(&self, id: EntityId) -> Result<&Entity, Failure> {
        match self.state.entities.get(id.index()) {
            Some(entity) if entity.is_present => Ok(entity),
            Some(_) => Err(Failure::NotInPlay),
            None => Err(Failure::NoSuchThing),
        }
    }

    /// Moves the end so many ticks later.
    pub(in crate::world) fn lengthen(&mut self, ticks: u32) {
        let (end, latest) = (self.end(), Start::MAX_END.back(CLOSING_TICKS));
        self.state.run.end = Tick(end.0.saturating_add(ticks)).min(latest).max(end);
    }

    /// The first member of a unit, unless all are destroyed. A reserve need not have appeared.
    fn unit_not_lost(&self, unit: UnitId) -> Result<EntityId, Failure> {
        let spec = self.image.units().get(unit.index());
        let spec = spec.ok_or(Failure::NoSuchThing)?;
        if self.image.is_outside(EntityId(spec.members.first)) {
            return Err(Failure::Held);
        }
        let is_lost = spec
            .member_ids()
            .all(|id| self.at(id).damage.is_destroyed());
        (!is_lost)
            .then_some(EntityId(spec.members.first))
            .ok_or(Failure::Destroyed)
    }

    /// The same, for a unit that must be there.
    fn unit_in_action(&self, unit: UnitId) -> Result<EntityId, Failure> {
        let first = self.unit_not_lost(unit)?;
        self.present(first).map(|_| first)
    }

    /// Gives the unit's first member.
    fn retask(&mut self, unit: UnitId, task: TaskId) -> Result<EntityId, Failure> {
        let orders = self.image.control().tasks.get(task.index());
        let (orders, first) = (
            orders.ok_or(Failure::NoSuchThing)?,
            self.unit_not_lost(unit)?,
        );
        self.state.units[unit.index()].orders = *orders;
        self.take_up_orders(unit);
        Ok(first)
    }

    /// Has a unit that exists drop what it was doing, and start on the orders that it now has.
    pub(super) fn take_up_orders(&mut self, unit: UnitId) {
        self.detach_wing(unit);
        for id in self.image.units()[unit.index()].member_ids() {
            self.restart_movement(id);
            self.restart_mind(id);
        }
    }

    /// Gives the unit's first member. With a `place`, the others keep their places about that one.
    fn bring_in(&mut self, unit: UnitId, place: Option<Vec2>) -> Result<EntityId, Failure> {
        let spec = self.image.units().get(unit.index());
        let spec = spec.ok_or(Failure::NoSuchThing)?;
        let first = EntityId(spec.members.first);
        if self.at(first).is_present {
            return Err(Failure::AlreadyPresent);
        } else if !self.image.control().reserves.contains(&unit) {
            // A range's target is absent too, until its time.
            return Err(Failure::NotReserve);
        }
        let terrain = self.image.terrain();
        let shift = place.map(|it| terrain.clamp(it) - self.at(first).body.position);
        for id in spec.member_ids() {
            if let Some(shift) = shift {
                self.relocate(id, terrain.clamp(self.at(id).body.position + shift));
            }
            self.at_mut(id).is_present = true;
            self.rouse(id);
        }
        if shift.is_some() {
            spec.member_ids().for_each(|id| self.take_nearest_leg(id));
        }
        Ok(first)
    }
}
