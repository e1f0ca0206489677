//! Units: their orders, who leads them, and where each member belongs.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::World;
use crate::image::{Orders, UnitSpec};
use crate::math::Meters;
use crate::model::EntityId;

#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(super) struct Unit {
    pub orders: Orders,
    /// The member on whom the others keep station.
    pub leader: EntityId,
}

impl Unit {
    pub fn new(spec: &UnitSpec) -> Self {
        Self {
            orders: spec.orders,
            leader: EntityId(spec.members.first),
        }
    }
}

impl World<'_> {
    pub(super) fn unit_of(&self, id: EntityId) -> Option<&Unit> {
        self.state.units.get(self.image.entity(id)?.unit?.index())
    }

    /// How far ahead of its unit's first member, and to the right of it, `id` belongs.
    pub(super) fn station_of(&self, id: EntityId) -> Option<(Meters, Meters)> {
        let unit = self.image.entity(id)?.unit?.index();
        let place =
            id.0.checked_sub(self.image.units().get(unit)?.members.first)?;
        let orders = &self.state.units.get(unit)?.orders;
        Some(
            orders
                .formation
                .station(place.try_into().ok()?, orders.spacing),
        )
    }

    /// Gives the lead of `member`'s unit to the first of those who are fittest for it.
    pub(super) fn review_leader(&mut self, member: EntityId) -> Option<()> {
        let unit = self.image.entity(member)?.unit?.index();
        let members = self.image.units().get(unit)?.member_ids();
        let leader = members.min_by_key(|&id| {
            let damage = self.at(id).damage;
            (
                damage.is_destroyed(),
                !damage.can_move(),
                !damage.can_fire(),
                id,
            )
        })?;
        self.state.units.get_mut(unit)?.leader = leader;
        Some(())
    }
}
