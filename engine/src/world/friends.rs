//! What a crew is told of its own side. It never says anything of another.

use super::World;
use crate::behaviour::{Friends, Goal};
use crate::math::{Meters, Vec2};
use crate::model::EntityId;

/// Positions that are nearer to each other than this are one.
const POSITION_SPACING: Meters = Meters::from_int(30);

/// The friends of one platform.
pub(super) struct FriendsOf<'w, 'a>(pub &'w World<'a>, pub EntityId);

impl FriendsOf<'_, '_> {
    fn others(&self) -> impl Iterator<Item = EntityId> {
        let Self(world, id) = *self;
        world.comrades(id).filter(move |&other| other != id)
    }
}

impl Friends for FriendsOf<'_, '_> {
    fn locate(&self, entity: EntityId) -> Option<Vec2> {
        let Self(world, id) = *self;
        let position = world.in_action(entity)?.body.position;
        let is_on_net = world.side_of(entity) == world.side_of(id)
            && world.nets_of(id).joins(world.nets_of(entity));
        let is_known = world.are_comrades(id, entity) || (is_on_net && world.is_linked(id, entity));
        is_known.then_some(position)
    }

    fn has_taken(&self, at: Vec2) -> bool {
        self.others().any(|other| {
            let place = match self.0.goal(other) {
                Goal::Occupy(spot) => spot,
                _ => self.0.at(other).body.position,
            };
            place.is_within(at, POSITION_SPACING)
        })
    }

    fn engaging(&self, target: EntityId) -> usize {
        let is_on_it = |&other: &EntityId| self.0.at(other).mind.intent.target == Some(target);
        self.others().filter(is_on_it).count()
    }

    fn has_teams_aboard(&self) -> bool {
        self.0.has_teams_aboard(self.1)
    }

    fn has_teams_boarding(&self) -> bool {
        self.0.has_teams_boarding(self.1)
    }

    fn nearest_team(&self) -> Option<Vec2> {
        self.0.nearest_team(self.1)
    }

    fn lanes(&self) -> usize {
        let lanes = self.0.breaches_of(self.0.side_of(self.1));
        lanes.filter(|it| it.1.is_open).count()
    }
}
