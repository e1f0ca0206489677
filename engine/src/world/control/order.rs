//! Orders, from an instructor's record or from a trigger.

use crate::model::{EntityId, EventDetail, EventKind, Order, TaskId, UnitId};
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
        let is_over = self.tick() > self.state.run.end;
        let done = if is_over {
            None
        } else {
            self.carry_out_order(order)
        };
        let Some(Done { effect, target }) = done else {
            return events(self.event(EventKind::Void, source, None, detail));
        };
        events(self.event(EventKind::Order, source, target, detail));
        if let Some(kind) = effect {
            // With no source, a kill is not put down to the vehicle whose crew gave the order.
            events(self.event(kind, None, target, detail));
        }
    }

    /// The rule of each order. `None` if it is void.
    fn carry_out_order(&mut self, order: Order) -> Option<Done> {
        let (effect, target) = match order {
            Order::Retask(unit, task) => (None, Some(self.retask(unit, task)?)),
            Order::BringIn(unit) => (Some(EventKind::Arrive), Some(self.bring_in(unit)?)),
            Order::Kill(id) if !self.present(id)?.damage.is_destroyed() => {
                self.destroy(id);
                (Some(EventKind::Kill), Some(id))
            }
            Order::Revive(id) if self.present(id).is_some() => {
                self.revive(id);
                self.rouse(id);
                (Some(EventKind::Revive), Some(id))
            }
            Order::Pause if !self.is_paused() => {
                self.state.run.is_paused = true;
                (Some(EventKind::Pause), None)
            }
            Order::Resume if self.is_paused() => {
                self.state.run.is_paused = false;
                (Some(EventKind::Resume), None)
            }
            Order::End => {
                self.state.run.end = self.tick();
                (Some(EventKind::End), None)
            }
            Order::Bookmark => (Some(EventKind::Bookmark), None),
            Order::Kill(_) | Order::Revive(_) | Order::Pause | Order::Resume => return None,
        };
        Some(Done { effect, target })
    }

    /// An entity that is present, on the map or off it, for any id at all.
    fn present(&self, id: EntityId) -> Option<&Entity> {
        let entity = self.state.entities.get(id.index());
        entity.filter(|entity| entity.is_present)
    }

    /// Gives the unit's first member.
    fn retask(&mut self, unit: UnitId, task: TaskId) -> Option<EntityId> {
        let spec = self.image.units().get(unit.index())?;
        self.state.units.get_mut(unit.index())?.orders =
            *self.image.control().tasks.get(task.index())?;
        for id in spec.member_ids() {
            self.restart_movement(id);
            self.restart_mind(id);
        }
        spec.member_ids().next()
    }

    /// Gives the unit's first member.
    fn bring_in(&mut self, unit: UnitId) -> Option<EntityId> {
        let spec = self.image.units().get(unit.index())?;
        let first = spec
            .member_ids()
            .next()
            .filter(|&id| !self.at(id).is_present)?;
        for id in spec.member_ids() {
            self.at_mut(id).is_present = true;
            self.rouse(id);
        }
        Some(first)
    }
}
