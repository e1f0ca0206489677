//! What a sight picture is asked for with, and the parts that it is made of.

use serde::{Deserialize, Serialize};

use crate::image::{Class, ObstacleKind, Side};
use crate::math::{Angle, Meters, Speed, Vec2};
use crate::model::{EntityId, Failure};
use crate::world::{Damage, Pose};

/// Which of its vehicle's sensors a crew looks through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Optics {
    /// Every optical and thermal sensor.
    #[default]
    All,
    /// Every optical sensor.
    Day,
    /// Every thermal sensor.
    Thermal,
    /// The sensor of this number. A radar shows only what moves, and an intercept receiver nothing.
    Sensor(u8),
}

/// Where a crew looks. The default is all round, through all of its sights.
///
/// A sensor shows only what is also in its own field, which turns with the turret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gaze {
    /// What it looks through.
    pub optics: Optics,
    /// The middle of the view, from north. With `None` it follows the turret.
    pub bearing: Option<Angle>,
    /// The middle of the view, above the horizontal. Only the [`Centre`] depends on it.
    pub elevation: Angle,
    /// How far the view reaches to each side.
    pub half_field: Angle,
}

impl Default for Gaze {
    fn default() -> Self {
        Self {
            optics: Optics::All,
            bearing: None,
            elevation: Angle::ZERO,
            half_field: Angle::HALF,
        }
    }
}

/// One part of a sight picture. A picture has them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Sight {
    /// The crew's own vehicle.
    Own(Own),
    /// What is in the middle of the view, if anything is within a sensor's range.
    Centre(Centre),
    /// One of the vehicle's weapons.
    Weapon(Weapon),
    /// A platform that the radio has told of.
    Contact(Contact),
    /// A platform that is in view.
    Platform(Platform),
    /// A smoke screen that is in view.
    Smoke(Smoke),
    /// A shot that is seen or heard.
    Gunfire(Gunfire),
    /// A flare that burns, wherever the crew looks, since it lights the ground.
    Flare(Flare),
    /// A lane of the crew's side.
    Lane(Lane),
    /// One edge of an obstacle that is on the map of the crew's side.
    ObstacleEdge(ObstacleEdge),
}

/// A point, on the map and as it lies from the crew's eye.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spot {
    /// Where it is on the map.
    pub position: Vec2,
    /// Its height, on the scale of the ground's.
    pub height: Meters,
    /// From north.
    pub bearing: Angle,
    /// Above the horizontal.
    pub elevation: Angle,
    /// Its distance on the map.
    pub range: Meters,
}

/// The crew's own vehicle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Own {
    /// Where its sensors say that it is, which may be a little away from its clone.
    pub pose: Pose,
    /// From the ground to the eye, from which the picture is taken.
    pub eye_height: Meters,
    /// From the ground to its weapons, from which a gun line starts.
    pub muzzle_height: Meters,
    /// The harm that it has taken.
    pub damage: Damage,
    /// Whether it has left the map, where nothing is seen.
    pub is_off_map: bool,
    /// The smoke screens that it can still lay.
    pub smoke_salvos: u8,
    /// Whether its radio is sending a report, a call for fire or an order word.
    pub is_sending: bool,
    /// Why nobody answered its last message, if nobody did.
    pub unanswered: Option<Failure>,
    /// The number of the last order word on its net, and how many seconds ago that was.
    pub word: Option<(u8, u8)>,
    /// How many teams are aboard.
    pub passengers: u8,
}

/// What a rangefinder finds in the middle of the view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Centre {
    /// Where the line of sight ends.
    pub at: Spot,
    /// The platform there, unless it is the ground.
    pub entity: Option<EntityId>,
}

/// One of the vehicle's weapons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Weapon {
    /// Its number, as shots give it.
    pub number: u8,
    /// The rounds left.
    pub rounds: u16,
    /// How long it takes to reload.
    pub reload_ticks: u16,
    /// How much of that is still to go.
    pub loading_ticks: u16,
    /// It hits nothing further away.
    pub range: Meters,
    /// The lowest and the highest that it can be laid, from the horizontal.
    pub elevation: [Angle; 2],
    /// Whether it can be fired at what does not fly.
    pub engages_ground: bool,
    /// Whether it can be fired at aircraft.
    pub engages_air: bool,
}

/// A spot report that the vehicle's radio has received. It can be old or wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contact {
    /// What it is about.
    pub entity: EntityId,
    /// Where that was, to about 16 m.
    pub position: Vec2,
    /// How long ago.
    pub age_s: u8,
    /// What it was taken for, if it was recognised.
    pub class: Option<Class>,
    /// The side that it was taken for, if it was identified.
    pub side: Option<Side>,
}

/// A platform that is in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Platform {
    /// Its id, for requests that name it. A display must not use it to look up what it is.
    pub entity: EntityId,
    /// The middle of what shows.
    pub at: Spot,
    /// How it lies and moves.
    pub pose: Pose,
    /// The angle that it fills from side to side.
    pub width: Angle,
    /// The angle that it would fill from top to bottom if nothing masked it.
    pub height: Angle,
    /// Where the eye lies from its front, clockwise: zero when it is seen head on.
    pub aspect: Angle,
    /// How much of its height the ground hides.
    pub masked_percent: u8,
    /// How well it stands out: the chance that one glimpse finds it, in thousandths.
    pub contrast_permille: u16,
    /// What it is, within the range at which a sensor recognises.
    pub class: Option<Class>,
    /// Whose it is, within the range at which a sensor identifies.
    pub side: Option<Side>,
    /// Whether it is a wreck. Lesser damage does not show.
    pub is_destroyed: bool,
}

/// A smoke screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Smoke {
    /// Its middle, on the ground.
    pub at: Spot,
    /// How far it reaches from there.
    pub radius: Meters,
    /// Whether it stops thermal sensors too.
    pub is_multispectral: bool,
}

/// A flare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Flare {
    /// Where it hangs.
    pub at: Spot,
    /// How far its light reaches over the ground, from the point beneath it.
    pub radius: Meters,
}

/// A straight lane through an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lane {
    /// The number of that obstacle.
    pub obstacle: u8,
    /// The ends of its middle line, on the obstacle's edges.
    pub ends: [Vec2; 2],
    /// From side to side.
    pub width: Meters,
    /// Whether it is finished, and so safe.
    pub is_open: bool,
}

/// One edge of a minefield or a ditch. An obstacle's edges follow each other round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ObstacleEdge {
    /// The number of the obstacle.
    pub obstacle: u8,
    /// What that is.
    pub kind: ObstacleKind,
    /// Where the edge begins and ends.
    pub ends: [Vec2; 2],
}

/// One thing that a crew sees or hears of a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gunfire {
    /// Which thing.
    pub kind: GunfireKind,
    /// The same number in all that is seen of one shot, in every picture.
    pub shot: u32,
    /// Where it is. What reaches the vehicle itself has no range, and the bearing that it came from.
    pub at: Spot,
    /// How long ago it began. What is over in a moment stays in the picture for a second.
    pub age_ticks: u16,
    /// A round's, east, north and up. Otherwise zero.
    pub velocity: [Speed; 3],
    /// Whether the crew fired it.
    pub is_own: bool,
    /// Whether it is of a weapon that can harm a tank, and so is large and loud.
    pub is_heavy: bool,
}

/// What a crew sees or hears of a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum GunfireKind {
    /// The flash at the muzzle.
    Flash,
    /// The round in flight. A shell's is not seen.
    Round,
    /// It struck the ground.
    Impact,
    /// It struck another platform.
    Strike,
    /// A shell burst. A near one is heard wherever the crew looks.
    Burst,
    /// It was fired at the vehicle, and went by.
    NearMiss,
    /// It struck the vehicle.
    Hit,
}

impl GunfireKind {
    /// The word for it in asset messages.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Flash => "flash",
            Self::Round => "round",
            Self::Impact => "impact",
            Self::Strike => "strike",
            Self::Burst => "burst",
            Self::NearMiss => "near_miss",
            Self::Hit => "hit",
        }
    }
}
