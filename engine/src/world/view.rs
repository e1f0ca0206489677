//! What can be read from a world.

use serde::{Deserialize, Serialize};

use super::{Damage, World};
use crate::behaviour::Perception;
use crate::image::Side;
use crate::math::{Angle, Meters, Speed, Vec2};
use crate::model::EntityId;

/// The truth about one entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EntityView {
    /// Where it is.
    pub position: Vec2,
    /// Which way its hull points.
    pub heading: Angle,
    /// Its turret's angle from the hull.
    pub turret: Angle,
    /// How fast it goes; negative in reverse.
    pub speed: Speed,
    /// Whom it fights for.
    pub side: Side,
    /// The harm that it has taken.
    pub damage: Damage,
    /// Whether it is a clone whose node is silent, so that it has halted or its stand-in has it.
    pub is_silent: bool,
    /// Whether it is a clone that has left the map, and so neither fires nor is fired at.
    pub is_off_map: bool,
    /// How high over the ground it is. Its serde form leaves this out.
    #[serde(skip)]
    pub altitude: Meters,
    /// The carrier that it rides in, where it can be neither seen nor hit. Its serde form leaves this out.
    #[serde(skip)]
    pub carrier: Option<EntityId>,
}

impl EntityView {
    /// Whether it has had a catastrophic kill.
    pub const fn is_destroyed(&self) -> bool {
        self.damage.is_destroyed()
    }
}

impl World<'_> {
    /// An entity, unless it is absent.
    pub fn entity(&self, id: EntityId) -> Option<EntityView> {
        let entity = self
            .state
            .entities
            .get(id.index())
            .filter(|e| e.is_present)?;
        let is_live = id.0 < u16::from(self.image.exercise().live_count);
        let carrier = self.carrier_of(id);
        Some(EntityView {
            position: entity.body.position,
            heading: entity.body.heading,
            turret: entity.body.turret - entity.body.heading,
            speed: entity.body.speed,
            side: self.side_of(id),
            damage: entity.damage,
            is_silent: is_live && self.state.stations[id.index()].is_silent,
            is_off_map: entity.body.is_off_map(),
            altitude: self.altitude_of(carrier.unwrap_or(id)).unwrap_or_default(),
            carrier,
        })
    }

    /// What an entity's thinker believes, or the reports that a live vehicle's radio has received.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn perceptions(&self, id: EntityId) -> impl Iterator<Item = Perception> {
        let entity = self.state.entities.get(id.index());
        entity.into_iter().flat_map(|e| e.mind.perceptions.iter())
    }

    /// How often a thinker has had no room for one more perception.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn perceptions_lost(&self) -> u32 {
        self.state.run.perceptions_lost
    }

    /// How often a round has arrived at once, for want of room in the air.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn rounds_hurried(&self) -> u32 {
        self.state.run.rounds_hurried
    }

    /// How often a smoke screen has cleared early to make room for another.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn screens_lost(&self) -> u32 {
        self.state.run.screens_lost
    }

    /// The rounds that an entity has left for one of its weapons.
    pub fn rounds(&self, id: EntityId, weapon: u8) -> u16 {
        let rounds = self.state.rounds.of(id).get(usize::from(weapon));
        rounds.copied().unwrap_or(0)
    }
}
