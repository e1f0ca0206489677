//! How a message ends: its event, and why it came to nothing if it did.

use crate::image::Nets;
use crate::math::Vec2;
use crate::model::{EntityId, EventDetail, EventKind, Failure, TICKS_PER_SECOND};
use crate::world::nearest::{Nearest, rough_distance_m};
use crate::world::{Events, World};

/// What names a message in its events.
#[derive(Clone, Copy)]
pub(super) struct Message {
    sender: EntityId,
    kind: EventKind,
    number: u8,
    target: Option<EntityId>,
    place: Option<Vec2>,
}

impl Message {
    pub fn new(sender: EntityId, kind: EventKind, number: u8) -> Self {
        Self {
            sender,
            kind,
            number,
            target: None,
            place: None,
        }
    }

    pub fn on(self, place: Vec2) -> Self {
        let place = Some(place);
        Self { place, ..self }
    }

    pub fn about(self, target: EntityId) -> Self {
        let target = Some(target);
        Self { target, ..self }
    }
}

impl World<'_> {
    /// Tells of a message that has been sent. Its sender learns whether it was answered.
    pub(super) fn close(&mut self, message: Message, why: Option<Failure>, events: Events<'_>) {
        self.at_mut(message.sender).systems.unanswered = why;
        let detail = EventDetail::Message(message.number);
        let event = self.event(message.kind, Some(message.sender), message.target, detail);
        events(message.place.map_or(event, |it| event.on(it)));
        if let Some(why) = why {
            self.tell_unanswered(message, why, events);
        }
    }

    pub(super) fn close_broadcast(&mut self, message: Message, is_heard: bool, events: Events<'_>) {
        let why = (!is_heard).then(|| self.why_unheard(message.sender));
        self.close(message, why, events);
    }

    pub(super) fn tell_unanswered(&self, message: Message, why: Failure, events: Events<'_>) {
        let detail = EventDetail::Unanswered {
            message: message.kind,
            count: message.number,
        };
        let event = self.event(
            EventKind::Unanswered,
            Some(message.sender),
            message.target,
            detail,
        );
        events(event.because(why));
    }

    /// Platforms that are out of action have no turn of the second. This ends, in its place, what
    /// they were sending and the missions that they held.
    pub(in crate::world) fn close_messages_of_the_lost(&mut self, events: Events<'_>) {
        let first = (self.state.run.battle.0 % TICKS_PER_SECOND) as u16;
        let ids = (first..self.image.entity_count()).step_by(TICKS_PER_SECOND as usize);
        for id in ids.map(EntityId) {
            if self.in_action(id).is_none() {
                self.cut_off(id, events);
                self.serve_gun(id, events);
            }
        }
    }

    /// Ends all that `id` is sending or waiting to send.
    pub(in crate::world) fn cut_off(&mut self, id: EntityId, events: Events<'_>) {
        self.tell_of_refused_call(id, events);
        let why = Failure::Interrupted;
        if let Some((target, number)) = self.at_mut(id).systems.report.interrupt() {
            let message = Message::new(id, EventKind::Report, number).about(target);
            self.tell_unanswered(message, why, events);
        }
        if let Some((_, number)) = self.at_mut(id).systems.signal.interrupt() {
            self.tell_unanswered(Message::new(id, EventKind::Signal, number), why, events);
        }
        while let Some((_, number)) = self.at_mut(id).systems.call.interrupt() {
            self.tell_unanswered(
                Message::new(id, EventKind::CallForFire, number),
                why,
                events,
            );
            self.start_next_call(id, 1);
        }
    }

    /// Why none of those whom `id` broadcasts to heard it.
    fn why_unheard(&self, id: EntityId) -> Failure {
        let (from, mut listeners) = (
            self.at(id).body.position,
            Nearest::<{ Nets::MAX_PEERS }>::new(),
        );
        for other in self.comrades(id).chain(self.net_leaders(id)) {
            let distance_m = rough_distance_m(self.at(other).body.position - from);
            listeners.offer(distance_m, other, || {
                other != id && self.radio_of(other).is_some()
            });
        }
        let mut listeners = listeners.ids().peekable();
        if listeners.peek().is_none() {
            return Failure::NoListener;
        }
        let is_jammed = |other| self.is_in_reach(id, other) && !self.is_linked(id, other);
        if !self.image.theatre().jammers.is_empty() && listeners.any(is_jammed) {
            Failure::Jammed
        } else {
            Failure::OutOfReach
        }
    }
}
