//! Calls for fire: their wait for the caller's radio, and the choice of guns to answer them.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::relay::MOST_DESTINATIONS;
use super::unanswered::Message;
use crate::behaviour::RoughPlace;
use crate::image::Image;
use crate::math::{Meters, Vec2};
use crate::model::{EntityId, EventKind, Failure, MissionKind};
use crate::world::combat::mission::{Mission, Priority};
use crate::world::nearest::{Nearest, rough_distance_m};
use crate::world::{Events, World};

/// So many calls of one platform can wait while its radio sends another.
const MOST_WAITING: usize = 3;
/// A thinker that asks again for a place this near to one that it is calling for means the same call.
const SAME_PLACE: Meters = Meters::from_int(50);

/// A thinker's call goes before others' if it was fired at this recently.
const IN_CONTACT_S: u8 = 30;
/// A thought has no events. So when its call finds no room to wait, the platform keeps this as the
/// fate of its last message, and its next turn of the second tells of it. No other message has it.
const REFUSED: Option<Failure> = Some(Failure::Busy);

/// A call that has been sent.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Call {
    pub caller: EntityId,
    /// Its number among the caller's.
    pub number: u8,
    pub place: RoughPlace,
    pub kind: MissionKind,
}

/// A call whose caller's radio is still sending an earlier one.
#[derive(Clone, Copy, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct WaitingCall {
    caller: EntityId,
    place: RoughPlace,
    kind: MissionKind,
}

impl WaitingCall {
    /// How many can wait in all. With no guns no call could be answered, so none waits.
    pub fn capacity(image: &Image<'_>) -> usize {
        match image.gun_rows().total() {
            0 => 0,
            _ => (12 + usize::from(image.entity_count()) / 16).min(64),
        }
    }
}

impl World<'_> {
    /// Takes a thinker's call for fire, and says whether it could. Its events follow either way,
    /// unless the platform has no radio.
    pub(in crate::world) fn call_for_fire(
        &mut self,
        id: EntityId,
        at: Vec2,
        kind: MissionKind,
    ) -> bool {
        let systems = &self.at(id).systems;
        let sending = systems.call.content().map(|it| (it, systems.call_kind));
        let is_same = |it: (RoughPlace, MissionKind)| {
            it.1 == kind && it.0.position().is_within(at, SAME_PLACE)
        };
        if sending
            .into_iter()
            .chain(self.waiting_calls(id))
            .any(is_same)
        {
            return true;
        }
        let outcome = self.start_call(id, at, kind);
        if outcome.is_err_and(|why| why != Failure::NoRadio) {
            self.at_mut(id).systems.unanswered = REFUSED;
        }
        outcome.is_ok()
    }

    /// Starts a call for fire, or has it wait its turn. The `call_for_fire` event follows.
    pub(in crate::world) fn start_call(
        &mut self,
        id: EntityId,
        at: Vec2,
        kind: MissionKind,
    ) -> Result<(), Failure> {
        let radio = self.radio_of(id).ok_or(Failure::NoRadio)?;
        let place = RoughPlace::near(at);
        if self.at_mut(id).systems.call.start(place, radio.delay_s) {
            self.at_mut(id).systems.call_kind = kind;
            return Ok(());
        }
        let free = self.state.calls.iter().position(Option::is_none);
        match free {
            Some(row) if self.waiting_calls(id).count() < MOST_WAITING => {
                self.state.calls[row] = Some(WaitingCall {
                    caller: id,
                    place,
                    kind,
                });
                Ok(())
            }
            _ => Err(self.why_no_room()),
        }
    }

    /// Runs each second.
    pub(super) fn transmit_call(&mut self, id: EntityId, events: Events<'_>) {
        if let Some((place, number)) = self.at_mut(id).systems.call.advance() {
            let call = Call {
                caller: id,
                number,
                place,
                kind: self.at(id).systems.call_kind,
            };
            let why = self.find_guns(call, events).err();
            self.close(
                Message::new(id, EventKind::CallForFire, number).on(place.position()),
                why,
                events,
            );
            self.start_next_call(id, self.radio_of(id).map_or(1, |radio| radio.delay_s));
        }
    }

    /// Runs each second, before any other message can end.
    pub(super) fn tell_of_refused_call(&mut self, id: EntityId, events: Events<'_>) {
        let systems = &mut self.at_mut(id).systems;
        if systems.unanswered == REFUSED {
            let message = Message::new(id, EventKind::CallForFire, systems.call.next_number());
            self.close(message, Some(self.why_no_room()), events);
        }
    }

    /// Gives `id`'s radio, which is free, the call of its that has waited longest.
    pub(super) fn start_next_call(&mut self, id: EntityId, delay_s: u8) -> Option<()> {
        let calls = &mut *self.state.calls;
        let is_own = |call: &Option<WaitingCall>| call.is_some_and(|call| call.caller == id);
        let row = calls.iter().position(is_own)?;
        let next = calls[row].take()?;
        // The free rows stay last, so that the others are in the order of their coming.
        calls.copy_within(row + 1.., row);
        *calls.last_mut()? = None;
        self.at_mut(id).systems.call.start(next.place, delay_s);
        self.at_mut(id).systems.call_kind = next.kind;
        Some(())
    }

    /// Tells a caller that the guns which took its call will not fire after all.
    pub(in crate::world) fn give_up_call(&mut self, call: Call, why: Failure, events: Events<'_>) {
        if self.image.entity(call.caller).is_some() {
            self.tell_of_refused_call(call.caller, events);
            self.at_mut(call.caller).systems.unanswered = Some(why);
            let message = Message::new(call.caller, EventKind::CallForFire, call.number);
            self.tell_unanswered(message, why, events);
        }
    }

    fn waiting_calls(&self, id: EntityId) -> impl Iterator<Item = (RoughPlace, MissionKind)> {
        let calls = self.state.calls.iter().flatten();
        calls
            .filter(move |it| it.caller == id)
            .map(|it| (it.place, it.kind))
    }

    fn why_no_room(&self) -> Failure {
        match self.state.calls {
            [] => Failure::NoGuns,
            _ => Failure::QueueFull,
        }
    }

    fn priority_of(&self, caller: EntityId) -> Priority {
        match self.at(caller).mind.fired_at.seconds() {
            _ if self.unit_of(caller).is_none() => Priority::Crew,
            Some(..=IN_CONTACT_S) => Priority::InContact,
            _ => Priority::Routine,
        }
    }

    /// Gives a call to a unit on the caller's nets that can fire it and can be reached: the one
    /// with the fewest missions before it, and of those the nearest.
    fn find_guns(&mut self, call: Call, events: Events<'_>) -> Result<(), Failure> {
        let mission = Mission::new(call, self.priority_of(call.caller));
        let from = self.at(call.caller).body.position;
        let (mut able, mut why) = (Nearest::<MOST_DESTINATIONS>::new(), Failure::NoGuns);
        for leader in self.net_leaders(call.caller) {
            match self.missions_before(leader, &mission) {
                Ok(missions) => {
                    let distance_m = rough_distance_m(self.at(leader).body.position - from);
                    able.offer(u32::from(missions) << 20 | distance_m, leader, || true);
                }
                Err(other) => why = Self::nearer_to_firing(why, other),
            }
        }
        let able: heapless::Vec<_, MOST_DESTINATIONS> = able.ids().collect();
        if able.is_empty() {
            return Err(why);
        }
        let leader = self.first_reached(call.caller, &able)?;
        self.assign_mission(leader, mission, events);
        Ok(())
    }
}
