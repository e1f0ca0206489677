//! Stand-ins: the computer-generated crews that have silent vehicles' clones.
//!
//! A stand-in is a unit of one, whose row follows those of the image's units. It drives the body
//! and never the track, so the crew's next motion record means what it would have meant anyway.

use crate::behaviour::{Blackboard, Cell};
use crate::image::StandIn;
use crate::model::EntityId;
use crate::world::World;
use crate::world::movement::lane::Along;
use crate::world::movement::mover::Progress;

impl<'a> World<'a> {
    /// The stand-in that has `id` now. Off the map there is no ground to drive on, so none has.
    #[inline]
    pub(in crate::world) fn stand_in(&self, id: EntityId) -> Option<&'a StandIn> {
        let stand_in = self.image.stand_in(id)?;
        let is_silent = self.state.stations.get(id.index())?.is_silent;
        (is_silent && !self.at(id).body.is_off_map()).then_some(stand_in)
    }

    /// Passes a clone that has just fallen silent to its stand-in, if it has one.
    pub(super) fn take_over(&mut self, id: EntityId) -> Option<()> {
        let (stand_in, row) = (self.stand_in(id)?, self.unit_row(id)?);
        let route = stand_in.orders.route.map(|route| self.image.route(route));
        *self.state.boards.get_mut(row)? = Blackboard::default();
        self.state.cells.of_mut(id).fill(Cell::default());
        let entity = self.at_mut(id);
        entity.progress.place = Some(stand_in.place);
        entity.progress.along = Along::nearest(route.unwrap_or_default(), &entity.body);
        if entity.damage.is_destroyed() {
            entity.body.lay = Some(entity.body.turret);
        }
        self.rouse(id);
        Some(())
    }

    /// Undoes all that a stand-in has set going. Damage, and what it has used up, remain.
    ///
    /// Its activities that are still in the queue find no unit, and end.
    pub(super) fn hand_back(&mut self, id: EntityId) {
        if self.stand_in(id).is_none() {
            return;
        }
        let smoke_used = self.at(id).systems.smoke_used;
        self.clear_mind(id);
        self.restore_systems(id);
        let entity = self.at_mut(id);
        entity.progress = Progress::default();
        entity.body.stop();
        entity.body.lay = None;
        entity.systems.smoke_used = smoke_used;
    }
}
