//! What a platform's thinker can ask and do. Lengths are in metres, and times in seconds.

use serde::{Deserialize, Serialize};

use super::{Formation, Ranged, Signal};
use crate::math::Vec2;
use crate::model::{AreaId, EntityId};

/// What a question or an action is about. A thinker may not know where that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Target {
    /// Itself.
    Here,
    /// The nearest platform that it takes for hostile.
    Threat,
    /// Its unit's leader.
    Leader,
    /// The objective in its unit's orders.
    Objective,
    /// The place that it last marked.
    Mark,
    /// This platform, where it believes it to be.
    Entity(EntityId),
    /// This place.
    Place(Vec2),
}

/// What a platform's thinker can ask about itself and its perceptions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Question {
    /// Is the target this near?
    Within(Target, Ranged),
    /// Does its map show a line of sight to the target?
    LineOfSight(Target),
    /// Is the target in this area?
    InArea(Target, AreaId),
    /// Does it believe that a hostile platform is this near to the target?
    ThreatNear(Target, Ranged),
    /// Does it believe that one is in this area?
    ThreatInArea(AreaId),
    /// Has it one in view within this range?
    ThreatSeen(Ranged),
    /// Does it know of at least so many?
    Threats(Ranged),
    /// Was it fired at this recently?
    UnderFire(Ranged),
    /// Was it hit this recently?
    Hit(Ranged),
    /// Is it suppressed?
    Suppressed,
    /// Has it lost its mobility or its firepower?
    Damaged,
    /// Has it a working weapon with ammunition?
    CanFire,
    /// Has it a working mover?
    CanMove,
    /// Has its first weapon less than this percentage of its rounds?
    AmmunitionBelow(Ranged),
    /// Was this the last order word to come, and this recently?
    Heard(Signal, Ranged),
    /// Did a spot report come this recently?
    Reported(Ranged),
    /// Did nobody answer its last message?
    Unanswered,
    /// Have its unit's orders a route?
    HasRoute,
    /// Does it lead its unit?
    IsLeader,
    /// Is it the first, third, fifth or another odd member of its unit?
    InFirstTeam,
    /// Is it in forest or among buildings?
    InCover,
}

/// How a platform is to drive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manner {
    /// Of its unit's ordered speed.
    pub pace_percent: Ranged,
    /// In place of its unit's.
    pub formation: Option<Formation>,
}

/// What a platform's thinker can do. With no action it stands still and holds its fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Act {
    /// Drive the unit's route. Done at its end.
    FollowRoute(Manner),
    /// Drive to the target. At a place or an objective, each member has a berth of its own.
    GoTo(Target, Manner),
    /// The same, but done as soon as it has come this far.
    Bound(Target, Ranged, Manner),
    /// Keep to its berth beside the leader. It is never done.
    KeepStation(Option<Formation>),
    /// Drive away from the nearest threat. Done when that is this far off.
    Withdraw(Ranged),
    /// Drive to the best position this near from which to see the target.
    TakeCover(Target, Ranged),
    /// Drive to a position this near that is out of the target's sight.
    Hide(Target, Ranged),
    /// Fire at what it has in view within this range, as far as its rules of engagement allow.
    Engage(Ranged),
    /// Point the turret and its sights at the target, unless it is engaging.
    Watch(Target),
    /// Remember where the target is.
    Mark(Target),
    /// Send spot reports of the threats in view, this far apart.
    Report(Ranged),
    /// Send an order word as the option starts.
    Signal(Signal),
    /// Call for fire on the target as the option starts.
    CallForFire(Target),
    /// Lay smoke as the option starts.
    Smoke,
    /// Switch the jammer on or off.
    Jammer(bool),
    /// Switch the active sensors on or off.
    ActiveSensors(bool),
}
