//! Aircraft that are flown by radio, and what a jammer does to them.

use crate::model::{EntityId, EventDetail, EventKind};
use crate::world::{Events, World};

/// A jammer cuts such a link at this share of its range, or at a quarter of that past a hill.
const REACH_SHARE: (i32, i32) = (1, 2);
/// An aircraft that has had no link for this long comes down.
const ENDURES_S: u8 = 30;

impl World<'_> {
    /// Whether `id` is flown by radio, and has no link. It then sees, decides and sends nothing.
    #[inline]
    pub(in crate::world) fn has_lost_link(&self, id: EntityId) -> bool {
        self.airborne(id).is_some_and(|it| it.jammed_s > 0)
    }

    /// Runs each second.
    pub(in crate::world) fn watch_link(&mut self, id: EntityId, events: Events<'_>) -> Option<()> {
        let row = self.image.specialists().aircraft_row(id)?;
        self.image.specialists().aircraft[row]
            .is_remote
            .then_some(())?;
        let jammer = self.jammer_on(id, &|away, power| {
            away <= power.scale(REACH_SHARE.0, REACH_SHARE.1)
        });
        let air = &mut self.state.aircraft[row];
        air.jammed_s = jammer.map_or(0, |_| air.jammed_s.saturating_add(1));
        air.link_losses = air.link_losses.wrapping_add((air.jammed_s == 1).into());
        let (jammed_s, detail) = (air.jammed_s, EventDetail::LinkLoss(air.link_losses));
        if jammed_s == 1 {
            self.at_mut(id).mind.perceptions = Default::default();
            events(self.event(EventKind::Jammed, jammer, Some(id), detail));
        } else if jammed_s >= ENDURES_S {
            self.destroy(id);
            events(self.event(EventKind::Kill, None, Some(id), detail));
        }
        Some(())
    }
}
