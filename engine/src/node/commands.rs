//! What a crew or an instructor does, on its way to becoming a record.

use super::{Dispatch, Node};
use crate::link::Instant;
use crate::math::{Angle, Vec2};
use crate::model::{Action, Directive, EntityId, Order, Shell, System, Tick, UnitId};
use crate::sync::Refusal;
use crate::world::World;

/// Something that a crew or an instructor does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// The gunner pulls the trigger.
    Fire {
        /// Which of the platform's weapons.
        weapon: u8,
        /// The gun line's bearing.
        azimuth: Angle,
        /// Its angle above the horizontal.
        elevation: Angle,
    },
    /// The crew reports a contact to its side's computer-generated forces.
    Report(EntityId),
    /// The crew calls for high explosive on a place.
    CallForFire(Vec2),
    /// The crew lays smoke.
    Smoke,
    /// An instructor gives an order. Any station may.
    Order(Order),
    /// The crew commands a unit that its vehicle leads.
    Lead(UnitId, Directive),
    /// The crew sends an order word on its nets. Words are numbered as the scenario first uses them.
    Signal(u8),
    /// The crew calls for shells of this kind on a place.
    CallForShells(Vec2, Shell),
}

impl Command {
    fn system(self) -> Option<System> {
        match self {
            Self::Fire { .. } => Some(System::Weapon),
            Self::Report(_) | Self::CallForFire(_) | Self::CallForShells(..) | Self::Signal(_) => {
                Some(System::Radio)
            }
            Self::Smoke => Some(System::Disruptor),
            Self::Order(_) | Self::Lead(..) => None,
        }
    }
}

impl<'a> Node<'a> {
    /// Takes something that was done at `now`, and gives its record's stamp. If it is refused it
    /// is void, and is dispatched as such too, so that a log of dispatches misses nothing. What a
    /// crew does with a system that an asset has is refused, and no more.
    pub fn handle_command(&mut self, now: Instant, command: Command) -> Result<Tick, Refusal> {
        self.advance(now);
        if command.system().is_some_and(|system| self.is_held(system)) {
            return Err(Refusal::Held);
        }
        let stamp = self.tick(now).ok_or(Refusal::NotRunning)? + 1;
        let result = (self.action(command)).and_then(|action| self.number(stamp, action));
        if result.is_err() {
            self.dispatcher.push(Dispatch::Void(stamp));
        }
        result
    }

    /// Whether an order or a crew's command, which this node took with this stamp, is lost for good.
    ///
    /// [`Dispatch::Void`] gives only a stamp, and a shot and an order can share one. Ask this when
    /// that is dispatched: the node soon forgets its sealed records, and would call those lost too.
    #[cfg(feature = "unstable")]
    pub fn has_lost(&self, stamp: Tick, command: Command) -> bool {
        let is_it = |action| match (command, action) {
            (Command::Fire { .. }, Action::Shot(_) | Action::BlindShot(_)) => true,
            _ => self.action(command) == Ok(action),
        };
        let Some(me) = self.station else {
            return true;
        };
        let stream = self.sync.ledger().stream(me);
        // Far enough back to cross the gap in the numbers that a closed stream leaves.
        let first = stream.next.saturating_sub(256);
        let mut records = (first..stream.next + self.sync.backlog().0)
            .filter_map(|number| self.sync.record(me, number));
        !records.any(|record| record.stamp == stamp && is_it(record.action))
    }

    fn action(&self, command: Command) -> Result<Action, Refusal> {
        Ok(match command {
            Command::Fire {
                weapon,
                azimuth,
                elevation,
            } => {
                let vehicle = self.vehicle().ok_or(Refusal::NotRunning)?;
                let (world, from) = self.gun_position(vehicle)?;
                world.aim(vehicle, from, weapon, azimuth, elevation)
            }
            Command::Report(entity) => Action::Report(entity),
            Command::CallForFire(place) => Action::call_for_fire(place, Shell::HighExplosive),
            Command::CallForShells(place, shell) => Action::call_for_fire(place, shell),
            Command::Smoke => Action::Smoke,
            Command::Signal(word) => Action::Signal(word),
            Command::Lead(unit, directive) => Action::Lead(unit, directive.sendable()),
            Command::Order(order) => Action::Order(order.sendable().ok_or(Refusal::NotRunning)?),
        })
    }

    /// The world that `entity` aims in, and where from: the node's own vehicle is where it truly is.
    pub(crate) fn gun_position(&self, entity: EntityId) -> Result<(&World<'a>, Vec2), Refusal> {
        let world = self.presented().ok_or(Refusal::NotRunning)?;
        let stance = self.stance(entity).ok_or(Refusal::NotRunning)?;
        Ok((world, stance.position))
    }

    /// Makes `action` the node's next record, and gives its stamp.
    pub(crate) fn number(&mut self, stamp: Tick, action: Action) -> Result<Tick, Refusal> {
        if let Some(fitter) = &mut self.fitter {
            fitter.make_way(stamp, &mut self.sync);
        }
        let stamp = self.sync.issue(stamp, action)?.stamp;
        self.note_shot(stamp, action);
        Ok(stamp)
    }
}
