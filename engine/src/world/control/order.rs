//! Orders, from an instructor's record or from a trigger.

use crate::model::{EntityId, EventDetail, EventKind, Order, TaskId, UnitId};
use crate::world::{Events, World};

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
        let (is_over, is_paused) = (self.tick() > self.state.run.end, self.is_paused());
        let is_destroyed = |world: &Self, id| {
            world
                .state
                .entities
                .get(EntityId::index(id))
                .filter(|e| e.is_present)
                .map(|e| e.damage.is_destroyed())
        };
        let done = match order {
            _ if is_over => None,
            Order::Retask(unit, task) => self.retask(unit, task).map(|first| (None, Some(first))),
            Order::BringIn(unit) => self
                .bring_in(unit)
                .map(|first| (Some(EventKind::Arrive), Some(first))),
            Order::Kill(id) if is_destroyed(self, id) == Some(false) => {
                self.destroy(id);
                Some((Some(EventKind::Kill), Some(id)))
            }
            Order::Revive(id) if is_destroyed(self, id).is_some() => {
                self.revive(id);
                self.rouse(id);
                Some((Some(EventKind::Revive), Some(id)))
            }
            Order::Pause | Order::Resume if is_paused != (order == Order::Pause) => {
                self.state.run.is_paused = !is_paused;
                Some((
                    Some(if is_paused {
                        EventKind::Resume
                    } else {
                        EventKind::Pause
                    }),
                    None,
                ))
            }
            Order::Bookmark => Some((Some(EventKind::Bookmark), None)),
            Order::End => {
                self.state.run.end = self.tick();
                Some((Some(EventKind::End), None))
            }
            _ => None,
        };
        let Some((effect, target)) = done else {
            return events(self.event(EventKind::Void, source, None, detail));
        };
        events(self.event(EventKind::Order, source, target, detail));
        // With no source, a kill is not put down to the vehicle whose crew gave the order.
        effect
            .into_iter()
            .for_each(|kind| events(self.event(kind, None, target, detail)));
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
