//! Targets on a range, which come up and go down by the battle clock, and fall when they are hit.

use crate::model::{EntityId, EventDetail, EventKind};
use crate::world::combat::damage::Blow;
use crate::world::{Events, World};

impl World<'_> {
    pub(in crate::world) fn work_targets(&mut self, events: Events<'_>) {
        let now = self.state.run.battle;
        for exposure in self.image.control().exposures {
            let id = exposure.target;
            if now == exposure.up && self.unit_of(id).is_some() {
                self.at_mut(id).is_present = true;
                self.rouse(id);
                events(self.event(EventKind::Up, None, Some(id), EventDetail::Exposure));
            } else if now == exposure.down && self.in_play(id).is_some() {
                self.lower(id, events);
            }
        }
    }

    /// Says whether the blow was on a target, which any blow kills.
    pub(in crate::world) fn fell(&mut self, blow: &Blow, events: Events<'_>) -> bool {
        let mut exposures = self.image.control().exposures.iter();
        let is_target = exposures.any(|exposure| exposure.target == blow.target);
        if is_target {
            self.destroy(blow.target);
            let kill = self.event(EventKind::Kill, blow.source, Some(blow.target), blow.detail);
            events(kill);
            self.kill_passengers(kill, events);
            self.lower(blow.target, events);
        }
        is_target
    }

    fn lower(&mut self, id: EntityId, events: Events<'_>) {
        let entity = self.at_mut(id);
        entity.is_present = false;
        entity.body.stop();
        self.clear_mind(id);
        events(self.event(EventKind::Down, None, Some(id), EventDetail::Exposure));
    }
}
