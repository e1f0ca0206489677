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
}

impl Name {
    pub fn new(nonce: u32) -> Self {
        Self {
            nonce: (nonce ^ nonce >> 16) as u16,
            due: None,
            contested_until: Tick(0),
        }
    }

    pub fn restart_timers(&mut self) {
        (self.due, self.contested_until) = (None, Tick(0));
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
        if !self.is_name_contested() {
            self.tell(Notice::NameTaken);
            self.say_here();
        }
        self.name.contested_until = self.now + self.timing.hint_life();
        // Its sums may mix the records of both.
        self.forget_parity();
    }

    /// While this is so a keeper is silent: two that vote as one could make two majorities.
    pub(super) fn is_name_contested(&self) -> bool {
        self.now < self.name.contested_until
    }

    pub(super) fn send_here(&mut self, packer: &mut Packer<'_, '_>) {
        let is_due = self.name.due.is_some_and(|due| due <= self.now);
        if is_due && packer.push(&Message::Here(self.name.nonce)) {
            // Twins share a slot, and on a radio hear each other only when one of them is silent in it.
            let cycles = 1 + (u32::from(self.name.nonce) >> (self.now.0 % 15) & 1);
            let is_repeated = self.is_name_contested();
            self.name.due = is_repeated.then_some(self.now + cycles * self.timing.cycle);
        }
    }
}
