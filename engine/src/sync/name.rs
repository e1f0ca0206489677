//! A node's hold on its name: saying that it is here, and noticing another computer that uses it.

use super::{Agreement, Message, Notice, Packer};
use crate::model::Tick;

pub(super) struct Name {
    /// Differs between two computers.
    pub nonce: u16,
    /// From when to say that this node is here.
    pub due: Option<Tick>,
    /// Until when another computer is taken to be using the name.
    contested_until: Tick,
    /// When a seal last gave its stream to another nonce, and whether it has had none since.
    displaced: Option<(Tick, bool)>,
}

impl Name {
    pub fn new(nonce: u32) -> Self {
        Self {
            nonce: (nonce ^ nonce >> 16) as u16,
            due: None,
            contested_until: Tick(0),
            displaced: None,
        }
    }

    pub fn restart_timers(&mut self) {
        (self.due, self.contested_until, self.displaced) = (None, Tick(0), None);
    }

    /// A seal has echoed this node's nonce, so any twin now stands back.
    pub fn note_stream_won(&mut self) {
        self.displaced = self.displaced.map(|(at, _)| (at, false));
    }
}

impl Agreement<'_> {
    /// Tells this computer from another of the same name.
    pub fn nonce(&self) -> u16 {
        self.name.nonce
    }

    /// Has this node's next frame say that it is in the run, whatever else there is to say.
    pub fn say_here(&mut self) {
        self.name.due = Some(Tick(0));
    }

    /// Another computer has used this node's name. That one must hear of it too.
    pub fn note_name_taken(&mut self) {
        if self.now >= self.name.contested_until {
            self.tell(Notice::NameTaken);
            self.say_here();
        }
        self.name.contested_until = self.now + self.timing.hint_life();
        // Its sums may mix the records of both.
        self.forget_parity();
    }

    /// A seal has given this node's stream to another nonce. Once, that may be its own from before
    /// a restart. Twins that cannot hear each other take it back and forth.
    pub(super) fn note_stream_taken(&mut self) {
        let before = self.name.displaced.replace((self.now, true));
        if before.is_some_and(|(at, _)| self.now.since(at) < 2 * self.timing.hint_life()) {
            self.note_name_taken();
        }
    }

    /// While this is so a keeper is silent: two that vote as one could make two majorities.
    pub(super) fn is_name_contested(&self) -> bool {
        let stands_back = |(at, is_out)| is_out && self.now.since(at) < self.timing.hint_life();
        self.now < self.name.contested_until || self.name.displaced.is_some_and(stands_back)
    }

    pub(super) fn send_here(&mut self, packer: &mut Packer<'_, '_>) {
        let is_due = self.name.due.is_some_and(|due| due <= self.now);
        if is_due && packer.push(&Message::Here(self.name.nonce)) {
            // Twins share a slot, and on a radio hear each other only when one of them is silent in it.
            let cycles = 1 + (u32::from(self.name.nonce) >> (self.now.0 % 15) & 1);
            let is_repeated = self.now < self.name.contested_until;
            self.name.due = is_repeated.then_some(self.now + cycles * self.timing.cycle);
        }
    }
}
