//! Passing a call for fire on through friends, where the caller's own radio does not reach.

use heapless::Vec;

use crate::model::{EntityId, Failure};
use crate::world::World;
use crate::world::nearest::{Nearest, rough_distance_m};

/// A call is tried on at most this many units.
pub(super) const MOST_DESTINATIONS: usize = 4;
/// So many friends that are nearest to the caller may pass it on, and as many that are most on the
/// way. That bounds the lines of sight that one call can cost.
const RELAYS_EACH: usize = 5;
const MOST_RELAYS: usize = 2 * RELAYS_EACH;
/// Members of one unit that are closer than this reach much the same others, so one stands for all.
const TOGETHER_M: u32 = 250;

/// Whether two radios can talk.
type Link<'l> = &'l dyn Fn(EntityId, EntityId) -> bool;

impl World<'_> {
    /// The first of `destinations` that `from` can reach, directly or through friends.
    pub(in crate::world) fn first_reached(
        &self,
        from: EntityId,
        destinations: &[EntityId],
    ) -> Result<EntityId, Failure> {
        let &best = destinations.first().ok_or(Failure::NoListener)?;
        if self.is_linked(from, best) {
            return Ok(best);
        }
        let relays = self.relays(from, destinations);
        let reached = |link: Link<'_>| flood(from, relays.clone(), destinations, link);
        reached(&|a, b| self.is_linked(a, b)).ok_or_else(|| {
            let has_jammers = !self.image.theatre().jammers.is_empty();
            if has_jammers && reached(&|a, b| self.is_in_reach(a, b)).is_some() {
                Failure::Jammed
            } else {
                Failure::OutOfReach
            }
        })
    }

    /// The friends that may pass a message on, whatever nets they are on.
    fn relays(&self, from: EntityId, destinations: &[EntityId]) -> Vec<EntityId, MOST_RELAYS> {
        let apart_m = |a, b| rough_distance_m(self.at(a).body.position - self.at(b).body.position);
        let (mut near, mut on_the_way) =
            (Nearest::<RELAYS_EACH>::new(), Nearest::<RELAYS_EACH>::new());
        let (side, mut last) = (self.side_of(from), None);
        for id in self.image.entity_ids() {
            if id == from || self.side_of(id) != side || self.radio_of(id).is_none() {
                continue;
            }
            if last
                .is_some_and(|last| self.are_comrades(last, id) && apart_m(last, id) < TOGETHER_M)
            {
                continue;
            }
            last = Some(id);
            let onward_m = destinations.iter().map(|&to| apart_m(id, to)).min();
            // The longer leg is the one that fails, so the best relay is half way.
            let longer_leg_m = apart_m(from, id).max(onward_m.unwrap_or(0));
            near.offer(apart_m(from, id), id, || true);
            on_the_way.offer(longer_leg_m, id, || true);
        }
        let mut relays = Vec::new();
        for id in near.ids().chain(on_the_way.ids()) {
            if !relays.contains(&id) {
                relays.push(id).ok();
            }
        }
        relays
    }
}

/// The first of `destinations` that has a link to `from`, or to any relay that a chain of links leads to.
fn flood(
    from: EntityId,
    mut unreached: Vec<EntityId, MOST_RELAYS>,
    destinations: &[EntityId],
    link: Link<'_>,
) -> Option<EntityId> {
    let mut reached = Vec::<_, { MOST_RELAYS + 1 }>::from_array([from]);
    let mut next = 0;
    while let Some(&sender) = reached.get(next) {
        unreached.retain(|&relay| {
            let is_linked = link(sender, relay);
            if is_linked {
                reached.push(relay).ok();
            }
            !is_linked
        });
        next += 1;
    }
    let is_reached = |&to: &EntityId| reached.iter().any(|&sender| link(sender, to));
    destinations.iter().copied().find(is_reached)
}
