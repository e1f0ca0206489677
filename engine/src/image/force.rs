//! Who takes part: entities, their units, and the orders that the units start with.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::{RulesOfEngagement, Span};
use crate::math::{Angle, Meters, Speed, Vec2};
use crate::model::{EntityId, Formation, PlatformId, ReasonerId, RouteId, UnitId};

/// Whom an entity fights for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Side {
    /// The side of the crews in training, as a rule.
    #[default]
    Blue,
    /// The opposing force.
    Red,
    /// Hostile to nobody.
    Neutral,
}

impl Side {
    /// Whether the two sides fight each other.
    #[inline]
    pub fn is_hostile_to(self, other: Self) -> bool {
        self != other && self != Self::Neutral && other != Self::Neutral
    }

    /// The word for it in scenarios and exports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Blue => "blue",
            Self::Red => "red",
            Self::Neutral => "neutral",
        }
    }
}

/// What never changes about an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntitySpec {
    /// Whom it fights for.
    pub side: Side,
    /// What it is.
    pub platform: PlatformId,
    /// Its unit. A live vehicle has none.
    pub unit: Option<UnitId>,
    /// Its heading at the start.
    pub heading: Angle,
}

/// Platforms under one leader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitSpec {
    /// Its entities, in the order in which they take the lead.
    pub members: Span,
    /// What it is to do at the start.
    pub orders: Orders,
}

impl UnitSpec {
    /// Its entities, in the order in which they take the lead.
    pub fn member_ids(&self) -> impl Iterator<Item = EntityId> + use<> {
        let Span { first, count } = self.members;
        (first..first.saturating_add(count.into())).map(EntityId)
    }
}

/// A unit that a live vehicle leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WingSpec {
    /// The unit.
    pub unit: UnitId,
    /// The vehicle.
    pub leader: EntityId,
    /// Its first member's number in the formation. The vehicle has 0, and may lead other units too.
    pub first_place: u8,
}

/// The computer-generated crew that has a live vehicle's clone while its node is silent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StandIn {
    /// What it is to do.
    pub orders: Orders,
    /// The vehicle's number in its formation, which gives its lane beside the route.
    pub place: u8,
}

/// A unit's task.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub struct Orders {
    /// The behaviour that each member runs, compiled with its arguments.
    pub behaviour: ReasonerId,
    /// The route, if there is one. One that ends where it starts is driven round and round.
    pub route: Option<RouteId>,
    /// The leader's speed.
    pub speed: Speed,
    /// How the members stand to each other.
    pub formation: Formation,
    /// The distance between neighbours, along each axis of the formation.
    pub spacing: Meters,
    /// The place that the task is about.
    pub objective: Vec2,
    /// What its members may fire at.
    pub rules: RulesOfEngagement,
}
