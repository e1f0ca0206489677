//! Orders, from an instructor's record or from a trigger.

use crate::model::{EntityId, Event, EventDetail, EventKind, Failure, Order, TaskId, UnitId};
use crate::world::state::Entity;
use crate::world::{Events, World};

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
        let order_event = |world: &Self, kind, target| Event {
            order: Some(order),
            ..world.event(kind, source, target, detail)
        };
        let Done { effect, target } = match self.carry_out_order(order, events) {
            Ok(done) => done,
            Err(why) => return events(order_event(self, EventKind::Void, None).because(why)),
        };
        events(order_event(self, EventKind::Order, target));
        if let Some(kind) = effect {
            // With no source, a kill is not put down to the vehicle whose crew gave the order.
            events(self.event(kind, None, target, detail));
        }
    }

    /// The rule of each order, or why it is void.
    fn carry_out_order(&mut self, order: Order, events: Events<'_>) -> Result<Done, Failure> {
        if self.tick() > self.state.run.end {
            return Err(Failure::Ended);
        }
        let (effect, target) = match order {
            Order::Retask(unit, task) => {
                let first = self.retask(unit, task).ok_or(Failure::NoSuchThing)?;
                (None, Some(first))
            }
            Order::BringIn(unit) => (Some(EventKind::Arrive), Some(self.bring_in(unit)?)),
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

    /// Gives the unit's first member.
    fn retask(&mut self, unit: UnitId, task: TaskId) -> Option<EntityId> {
        let spec = self.image.units().get(unit.index())?;
        self.state.units.get_mut(unit.index())?.orders =
            *self.image.control().tasks.get(task.index())?;
        self.detach_wing(unit);
        for id in spec.member_ids() {
            self.restart_movement(id);
            self.restart_mind(id);
        }
        spec.member_ids().next()
    }

    /// Gives the unit's first member.
    fn bring_in(&mut self, unit: UnitId) -> Result<EntityId, Failure> {
        let spec = self.image.units().get(unit.index());
        let spec = spec.ok_or(Failure::NoSuchThing)?;
        let first = spec.member_ids().next().ok_or(Failure::NoSuchThing)?;
        if self.at(first).is_present {
            return Err(Failure::AlreadyPresent);
        }
        for id in spec.member_ids() {
            self.at_mut(id).is_present = true;
            self.rouse(id);
        }
        Ok(first)
    }
}
