//! What a scenario sets up around its forces: the light, the wind, radio nets, briefings and obstacles.

use serde::{Deserialize, Serialize};

use super::{Obstacle, ObstacleSet};
use crate::math::Vec2;
use crate::model::{EntityId, UnitId};

/// How light it is, for the whole exercise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Light {
    /// Optical sensors have their full ranges.
    #[default]
    Day,
    /// They have half.
    Dusk,
    /// They have an eighth.
    Night,
}

impl Light {
    /// How many times the ranges of optical sensors are halved.
    #[inline]
    pub const fn halvings(self) -> u32 {
        match self {
            Self::Day => 0,
            Self::Dusk => 1,
            Self::Night => 3,
        }
    }
}

/// The named radio nets that a unit or a live vehicle is on, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nets(pub u64);

impl Nets {
    /// The most other units and live vehicles that one can share named nets with.
    pub const MAX_PEERS: usize = 16;

    /// Whether it is on no named net, and so on its side's common one.
    pub const fn is_common(self) -> bool {
        self.0 == 0
    }

    /// Whether two of one side can talk.
    pub const fn joins(self, other: Self) -> bool {
        self.0 & other.0 != 0 || (self.is_common() && other.is_common())
    }
}

/// What a unit is told about one platform before the exercise. It need not be true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Briefing {
    /// Who is told.
    pub unit: UnitId,
    /// About what.
    pub about: EntityId,
    /// Where it is said to be.
    pub at: Vec2,
}

/// The image's tables of these.
#[derive(Clone, Copy)]
pub struct Theatre<'a> {
    /// How light it is.
    pub light: Light,
    /// For each live vehicle, and then for each unit.
    pub nets: &'a [Nets],
    /// The entities that have jammers, so that no message has to search for them.
    pub jammers: &'a [EntityId],
    /// What units know at the start.
    pub briefings: &'a [Briefing],
    /// How far the wind carries smoke in a tick.
    pub wind_per_tick: Vec2,
    /// The minefields, and then the ditches.
    pub obstacles: &'a [Obstacle],
    /// Which of those are ditches.
    pub ditches: ObstacleSet,
}
