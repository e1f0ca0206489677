//! What a crew knows without looking: its own platform, its unit, and its friends.

use super::{Facts, Headway, Intent, Lead};
use crate::image::{Armour, Orders, Side};
use crate::math::{Angle, Meters, Vec2};
use crate::model::EntityId;

/// What a crew knows about its own platform and unit.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    /// Its side.
    pub side: Side,
    /// Where it is.
    pub position: Vec2,
    /// The way that it is moving, or would move off in its present gear.
    pub course: Angle,
    /// Whether it stands still.
    pub is_halted: bool,
    /// Its protection.
    pub armour: Armour,
    /// Whether it goes on foot.
    pub is_dismounted: bool,
    /// Whether it is inside a carrier.
    pub is_riding: bool,
    /// How high over the ground it is, if it is an aircraft.
    pub altitude: Option<Meters>,
    /// Its unit's task.
    pub orders: Orders,
    /// Which member of its unit it is, counted from 0.
    pub member: u8,
    /// Where its unit's leader is, unless it is the leader.
    pub leader: Option<Vec2>,
    /// What the live vehicle that leads its unit wants of it, if one does.
    pub lead: Option<Lead>,
    /// Where its unit started.
    pub origin: Vec2,
    /// The share of its unit that has been destroyed or damaged since that got its orders.
    pub losses_percent: u8,
    /// How long ago its unit last lost a member, if it remembers.
    pub loss_s: Option<u8>,
    /// Where fire last fell among its unit, if it remembers.
    pub danger: Option<Danger>,
    /// Whether it has a working mover.
    pub can_move: bool,
    /// Whether it has lost its mobility or its firepower.
    pub is_damaged: bool,
    /// How far its working weapons with ammunition reach, if it has any.
    pub reach: Option<Meters>,
    /// Whether its gunner found that a crest keeps the gun from the last target.
    pub is_gun_masked: bool,
    /// Whether any of its unit's route is left to drive.
    pub has_route_left: bool,
    /// How long ago it was last fired at, if it remembers.
    pub fired_at_s: Option<u8>,
    /// How its other systems stand.
    pub facts: Facts,
    /// What its last thought asked for.
    pub last: Intent,
    /// How its mover is getting on with that.
    pub headway: Headway,
}

/// Ground on which shells have fallen, or for civilians across which there has been firing.
#[derive(Clone, Copy, Debug)]
pub struct Danger {
    /// Its middle.
    pub centre: Vec2,
    /// How far it is taken to reach.
    pub radius: Meters,
    /// How long ago the latest round came.
    pub age_s: u8,
}

impl Danger {
    /// Whether more is to be expected: for longer than any gun takes to load.
    pub fn is_live(&self) -> bool {
        self.age_s <= 30
    }
}

/// What a crew knows of its own side, by hand signals and the radio.
pub trait Friends {
    /// Where `entity` is, if that is a friend on its net and within its radio's reach.
    fn locate(&self, entity: EntityId) -> Option<Vec2>;

    /// Whether another member of its unit stands at about this place, or is making for it.
    fn has_taken(&self, at: Vec2) -> bool;

    /// How many other members of its unit are firing at `target`.
    fn engaging(&self, target: EntityId) -> usize;

    /// Whether a team of its unit, or one that its unit carries, is aboard.
    fn has_teams_aboard(&self) -> bool;

    /// Whether one of those is on its way to get in.
    fn has_teams_boarding(&self) -> bool;

    /// Where the nearest is of the teams on foot that its unit last carried.
    fn nearest_team(&self) -> Option<Vec2>;

    /// How many lanes its side has opened.
    fn lanes(&self) -> usize;
}
