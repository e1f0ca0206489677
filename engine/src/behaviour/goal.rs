//! What a thinker asks of its mover, and what the mover answers.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::RoughPlace;
use crate::image::Formation;
use crate::math::{Ratio, Vec2};
use crate::model::Failure;

/// Where a thinker wants its mover to go.
///
/// A ratio is the pace, as a share of the unit's ordered speed. A formation overrides the unit's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub enum Goal {
    /// Nowhere.
    #[default]
    Halt,
    /// Along the unit's route, in formation.
    Route(Ratio, Option<Formation>),
    /// To a place, by the quickest way. If the place is itself no-go, to its edge.
    To(RoughPlace, Ratio),
    /// The same at top speed.
    Dash(RoughPlace),
    /// To its berth beside the unit's leader, wherever that goes. The leader itself halts.
    Berth(Option<Formation>),
    /// Along its own lane of the route, without waiting for the leader.
    Lane(Ratio, Option<Formation>),
    /// To a place, keeping out of sight of the threats that it knows of. The number says how many
    /// those are, so that the way is planned again when it changes.
    Covered(RoughPlace, Ratio, u8),
    /// To exactly this position, at top speed.
    Occupy(Vec2),
}

/// How a mover is getting on with its goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub enum Headway {
    /// It is not there yet.
    #[default]
    UnderWay,
    /// It is there, or as near as the ground and other platforms allow.
    Arrived,
    /// It has found no way there, and stands until it is given another goal or learns more.
    NoWay(Failure),
}
