//! Glimpses: where a vehicle is, for the presented world alone.
//!
//! A vehicle cannot number records before it has joined, or once its backlog is full, as when the
//! keepers are gone. Its crew and its neighbours must still see it move. A glimpse stands by
//! itself, so it needs no number and no repair, and it never becomes history.

use super::{Agreement, Message, Packer};
use crate::model::{Action, Motion, Record, StationId, Tick};

/// A fix, and the hull's and the turret's behaviours from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glimpse {
    /// When.
    pub stamp: Tick,
    actions: [Option<Action>; 3],
}

impl Glimpse {
    /// A glimpse that shows nothing yet.
    pub fn at(stamp: Tick) -> Self {
        Self {
            stamp,
            actions: [None; 3],
        }
    }

    /// Adds an action, unless a glimpse cannot have it there.
    pub fn add(&mut self, action: Action) -> Option<()> {
        let place = self.actions().count();
        let is_fit = match action {
            Action::Motion(Motion::Fix { .. }) => place == 0,
            Action::Motion(_) | Action::Turret(_) => place > 0,
            _ => false,
        };
        *self.actions.get_mut(place).filter(|_| is_fit)? = Some(action);
        Some(())
    }

    /// What to apply to the vehicle's track, in order.
    pub fn actions(&self) -> impl Iterator<Item = Action> + use<> {
        self.actions.into_iter().flatten()
    }
}

impl Agreement<'_> {
    /// The latest glimpse of `station`'s vehicle, unless sealed history has overtaken it.
    pub fn glimpse(&self, station: StationId) -> Option<&Glimpse> {
        self.windows.get(station.index())?.glimpse.as_ref()
    }

    /// Whether this node's last glimpse still stands. A checkpoint, or a clock put back, ends it.
    pub fn has_own_glimpse(&self) -> bool {
        self.me.is_some_and(|me| self.glimpse(me).is_some())
    }

    /// Takes a glimpse of this node's own vehicle, to present and to send.
    pub fn show(&mut self, glimpse: Glimpse) {
        if let Some(me) = self.me.filter(|_| self.is_running(glimpse.stamp)) {
            self.windows[me.index()].glimpse = Some(glimpse);
            self.outbox.glimpse_sendings = 1 + u8::from(self.is_lossy());
            self.outbox.issued_before_glimpse = self.outbox.unsent().end;
        }
    }

    /// Whether this node issued a record before its glimpse and yet stamped it later, by a clock
    /// that has been put back since. Presenting its motion would take the vehicle back in time.
    pub fn is_outdated(&self, number: u32, record: &Record) -> bool {
        self.me == Some(record.sender)
            && number < self.outbox.issued_before_glimpse
            && (self.glimpse(record.sender)).is_some_and(|it| it.stamp < record.stamp)
    }

    pub(super) fn hear_glimpse(&mut self, sender: StationId, glimpse: Glimpse) {
        let known = &mut self.windows[sender.index()].glimpse;
        if known.is_none_or(|known| known.stamp < glimpse.stamp) {
            *known = Some(glimpse);
        }
    }

    pub(super) fn send_glimpse(&mut self, packer: &mut Packer<'_, '_>) {
        if self.outbox.glimpse_sendings > 0
            && let Some(glimpse) = self.me.and_then(|me| self.glimpse(me))
            && packer.push(&Message::Glimpse(*glimpse))
        {
            self.outbox.glimpse_sendings -= 1;
        }
    }
}
