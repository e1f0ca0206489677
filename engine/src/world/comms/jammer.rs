//! Whether one simulated radio reaches another, over the ground and through jamming.

use crate::image::RadioType;
use crate::math::Meters;
use crate::model::EntityId;
use crate::world::World;
use crate::world::nearest::rough_distance_m;

/// Ground between a jammer and a radio divides the jammer's range by this.
const MASKED_JAMMING: i32 = 4;

impl World<'_> {
    /// Whether the two can talk. A message needs its acknowledgement, so both ends must hear.
    pub(in crate::world) fn is_linked(&self, from: EntityId, to: EntityId) -> bool {
        let Some((own, other)) = self.radio_of(from).zip(self.radio_of(to)) else {
            return false;
        };
        let distance = self
            .at(from)
            .body
            .position
            .distance(self.at(to).body.position);
        let carries = |range: Meters| {
            distance <= range
                && [from, to]
                    .iter()
                    .all(|&end| !self.is_jammed(end, distance, range))
        };
        // Most links are short enough to hold even if masked, which saves the line of sight.
        carries(own.masked_range.min(other.masked_range))
            || (carries(own.range.min(other.range)) && self.is_above_ground(from, to))
    }

    /// Whether the two could talk if there were no jammers.
    pub(super) fn is_in_reach(&self, from: EntityId, to: EntityId) -> bool {
        let Some((own, other)) = self.radio_of(from).zip(self.radio_of(to)) else {
            return false;
        };
        let distance = (self.at(from).body.position).distance(self.at(to).body.position);
        distance <= own.masked_range.min(other.masked_range)
            || (distance <= own.range.min(other.range) && self.is_above_ground(from, to))
    }

    pub(in crate::world) fn radio_of(&self, id: EntityId) -> Option<RadioType> {
        self.in_action(id)?;
        self.image.platform_of(id)?.radio
    }

    /// The range of `id`'s jammer, if that is transmitting.
    pub(in crate::world) fn jamming_range(&self, id: EntityId) -> Option<Meters> {
        let range = self.image.platform_of(id)?.jammer?;
        let entity = self.in_action(id)?;
        (entity.damage.can_fire() && !entity.systems.is_jammer_off).then_some(range)
    }

    /// Whether a hostile jammer is nearer to `id`, as a share of its range, than the other end of
    /// a link that is `distance` long and could be `range`.
    fn is_jammed(&self, id: EntityId, distance: Meters, range: Meters) -> bool {
        let drowns = |away: Meters, power: Meters| {
            i64::from(away.to_int()) * i64::from(range.to_int())
                < i64::from(distance.to_int()) * i64::from(power.to_int())
        };
        self.has_lost_link(id) || self.jammer_on(id, &drowns).is_some()
    }

    /// The first hostile jammer that `drowns` the radio of `id`, from so far away and with such a range.
    pub(super) fn jammer_on(
        &self,
        id: EntityId,
        drowns: &dyn Fn(Meters, Meters) -> bool,
    ) -> Option<EntityId> {
        let (side, at) = (self.side_of(id), self.at(id).body.position);
        self.image
            .theatre()
            .jammers
            .iter()
            .copied()
            .find(|&jammer| {
                let is_hostile = side.is_hostile_to(self.side_of(jammer));
                let Some(power) = self.jamming_range(jammer).filter(|_| is_hostile) else {
                    return false;
                };
                let away =
                    Meters::from_int(rough_distance_m(self.at(jammer).body.position - at) as i32);
                drowns(away, power.scale(1, MASKED_JAMMING))
                    || (drowns(away, power) && self.is_above_ground(jammer, id))
            })
    }
}
