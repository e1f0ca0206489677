//! Obstacles: minefields and ditches, what is known of them, and the lanes through them.
//!
//! `finding` is how a crew comes to know of one, and tells others. A `mine` or a `ditch` harms
//! whoever drives in. A `breach` is a lane, from its beginning until it is open. How drivers go round
//! an obstacle or through a lane is in `movement`.

pub(super) mod breach;
mod ditch;
mod finding;
mod mine;

use super::{Events, World};
use crate::model::EntityId;

impl World<'_> {
    /// Runs each second.
    pub(super) fn meet_obstacles(&mut self, id: EntityId, events: Events<'_>) {
        if self.image.theatre().obstacles.is_empty() {
            return;
        }
        self.look_for_obstacles(id, events);
        self.warn_of_obstacles(id, events);
        if self.altitude_of(id).is_none() {
            self.begin_crews_breach(id);
            self.risk_mines(id, events);
            self.risk_ditches(id, events);
        }
    }
}
