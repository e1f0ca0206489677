//! What a platform's thinker can ask and do. Lengths are in metres, and times in seconds.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::{Formation, Ranged, Signal};
use crate::model::{AreaId, EntityId, FinePlace, MissionKind};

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
    Place(FinePlace),
    /// The nearest of the teams on foot that its unit last carried.
    Teams,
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
    /// Did shells fall among its unit this recently?
    Shelled(Ranged),
    /// Has its unit lost at least this percentage of those that it had when it got its orders?
    Losses(Ranged),
    /// Did its unit lose a member this recently?
    LostOne(Ranged),
    /// Is it under fire from something that it cannot reach or cannot harm?
    Outranged,
    /// Has it fired at least so many rounds since it last moved?
    FiredFromHere(Ranged),
    /// Does a crest keep its gun from the target that it has in view?
    GunMasked,
    /// Does it ride, or does its unit carry a team?
    Mounted,
    /// Is it a team, which goes on foot?
    OnFoot,
    /// Does it believe that a hostile aircraft is this near?
    AircraftNear(Ranged),
    /// Has its side opened at least so many lanes?
    Lanes(Ranged),
    /// Is a guided round of its on the way?
    Guiding,
    /// Does the extension's condition in this row of the usages hold?
    Extension(u16),
}

/// How a platform is to drive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Driving {
    /// Of its unit's ordered speed.
    pub pace_percent: Ranged,
    /// In place of its unit's.
    pub formation: Option<Formation>,
    /// Whether, on its way to a place, it gives up time to keep out of sight of known threats.
    pub is_covered: bool,
}

/// What a platform's thinker can do. With no action it stands still and holds its fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Act {
    /// Drive the unit's route. Done at its end.
    FollowRoute(Driving),
    /// Drive to the target. At a place or an objective, each member has a berth of its own.
    GoTo(Target, Driving),
    /// The same, but done as soon as it has come this far.
    Bound(Target, Ranged, Driving),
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
    /// Drive to another position this near from which to fire at the target.
    Shift(Target, Ranged),
    /// Drive to a position this near from which to see the target, showing as little as it can.
    Observe(Target, Ranged),
    /// Let these drills come before whatever else it does.
    Drills(Drills),
    /// Drive away from the target. Done when that is this far off.
    WithdrawFrom(Target, Ranged),
    /// Call for this on the target as the option starts.
    CallFor(Target, MissionKind),
    /// Get out, or halt and let its unit's teams out. Done when they are.
    Dismount,
    /// Get back in, or halt and take those teams back in. Done when none is on its way.
    Mount,
    /// Fly this high over the ground.
    Altitude(Ranged),
    /// Fly low to a place this near where the ground hides it from the target, and from which it
    /// can rise to fire at that.
    Mask(Target, Ranged),
    /// Hover, and rise until it can fire at the target.
    Unmask(Target),
    /// Do the extension's action in this row of the usages.
    Extension(u16),
}

/// A reaction that a crew has by training, whatever its task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub enum Drill {
    /// Leave a beaten zone, or go to ground in it.
    Shelling,
    /// Break off when the unit has lost more than half of its strength.
    Losses,
    /// Get away from fire that it cannot return.
    Outranged,
    /// Do not stand in the open under fire.
    Exposed,
    /// Keep the front of its armour to the threat.
    Front,
    /// Get under trees or among buildings, out of the sight of aircraft.
    Aircraft,
}

impl Drill {
    /// Each, with the word for it in behaviours.
    pub const NAMED: [(&str, Self); 6] = [
        ("shelling", Self::Shelling),
        ("losses", Self::Losses),
        ("outranged", Self::Outranged),
        ("exposed", Self::Exposed),
        ("front", Self::Front),
        ("aircraft", Self::Aircraft),
    ];
}

/// Some drills, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drills(pub u8);

impl Drills {
    /// Whether `drill` is one of them.
    pub const fn has(self, drill: Drill) -> bool {
        self.0 >> drill as u8 & 1 == 1
    }

    /// These and `drill`.
    pub const fn with(self, drill: Drill) -> Self {
        Self(self.0 | 1 << drill as u8)
    }
}
