//! The parts of a sight picture, as C lays them out.

use crate::failure::SpmFailure;
use crate::place::SpmPoint;
use crate::stimulus::SpmPose;
use crate::world::SpmSide;

/// What a part of the sight picture is.
#[derive(Clone, Copy, Default)]
#[repr(u32)]
pub enum SpmSightKind {
    #[default]
    Other = 0,
    /// The crew's vehicle: `pose` and `own`.
    Own = 1,
    /// What the rangefinder finds: `at`, and `entity` unless it is the ground.
    Centre = 2,
    /// One of the vehicle's weapons: `weapon`.
    Weapon = 3,
    /// A spot report: `entity`, `at.position`, `age_ticks` and `identity`.
    Contact = 4,
    /// A platform in view: `entity`, `at`, `pose`, `identity` and `outline`.
    Platform = 5,
    /// A smoke screen: `at`, `radius_mm` and `is_multispectral`.
    Smoke = 6,
    /// A muzzle flash. This kind and the six after it have `at`, `age_ticks` and `shot`.
    Flash = 7,
    /// A round in flight.
    Round = 8,
    /// It struck the ground.
    Impact = 9,
    /// It struck another platform.
    Strike = 10,
    /// A shell burst.
    Burst = 11,
    /// It went by the vehicle. `at` has only the bearing that it came from.
    NearMiss = 12,
    /// It struck the vehicle. `at` has only the bearing that it came from.
    Hit = 13,
    /// A flare: `at`, and in `radius_mm` how far its light reaches over the ground.
    Flare = 14,
    /// A lane of the crew's side: `stretch`.
    Lane = 15,
    /// One edge of a minefield that is on the map of the crew's side: `stretch`.
    MinefieldEdge = 16,
    /// The same of a ditch.
    DitchEdge = 17,
}

/// What a platform is recognised as.
#[derive(Clone, Copy, Default)]
#[repr(u32)]
pub enum SpmClass {
    /// It has not been recognised, or is of a class that this header has no name for.
    #[default]
    Unknown = 0,
    Tank = 1,
    Carrier = 2,
    Truck = 3,
    Gun = 4,
    Infantry = 5,
    Civilian = 6,
    Helicopter = 7,
    Aeroplane = 8,
    Drone = 9,
}

/// A point, on the map and as it lies from the crew's eye.
#[derive(Default)]
#[repr(C)]
pub struct SpmSpot {
    pub position: SpmPoint,
    pub height_mm: i32,
    pub bearing_mdeg: i32,
    /// Negative below the horizontal.
    pub elevation_mdeg: i32,
    pub range_mm: i32,
}

/// What the crew knows of its own vehicle.
#[derive(Default)]
#[repr(C)]
pub struct SpmOwn {
    /// From the ground to the eye, and to where a gun line starts.
    pub eye_height_mm: i32,
    pub muzzle_height_mm: i32,
    /// Why nobody answered its last message.
    pub unanswered: SpmFailure,
    /// With `has_word`, the last order word on its net, and how long ago that was.
    pub word: u8,
    pub word_age_s: u8,
    pub has_word: bool,
    pub smoke_salvos: u8,
    pub can_move: bool,
    pub can_fire: bool,
    pub is_destroyed: bool,
    pub is_off_map: bool,
    /// Whether its radio is sending a message.
    pub is_sending: bool,
    /// How many teams are aboard.
    pub passengers: u8,
}

/// One of the vehicle's weapons.
#[derive(Default)]
#[repr(C)]
pub struct SpmWeapon {
    pub range_mm: i32,
    /// The lowest and the highest that it can be laid, negative below the horizontal.
    pub elevation_mdeg: [i32; 2],
    pub rounds: u16,
    /// How long it takes to reload, and how much of that is still to go.
    pub reload_ticks: u16,
    pub loading_ticks: u16,
    pub number: u8,
    pub engages_ground: bool,
    pub engages_air: bool,
}

/// What a platform can be made out as.
#[derive(Default)]
#[repr(C)]
pub struct SpmIdentity {
    pub platform_class: SpmClass,
    /// Only with `has_side`.
    pub side: SpmSide,
    pub has_side: bool,
    pub is_destroyed: bool,
}

/// How a platform appears.
#[derive(Default)]
#[repr(C)]
pub struct SpmOutline {
    /// The angles that it fills, as if nothing masked it.
    pub width_mdeg: i32,
    pub height_mdeg: i32,
    /// Where the eye lies from its front, clockwise.
    pub aspect_mdeg: i32,
    /// The chance that one glimpse finds it.
    pub contrast_permille: u16,
    /// How much of its height the ground hides.
    pub masked_percent: u8,
}

/// The shot that a part comes of.
#[derive(Default)]
#[repr(C)]
pub struct SpmShot {
    /// The same in all that is seen of one shot.
    pub id: u32,
    /// A round's, east, north and up.
    pub velocity_mm_s: [i32; 3],
    pub is_own: bool,
    /// Whether its weapon can harm a tank.
    pub is_heavy: bool,
}

/// A lane, or one edge of an obstacle. An obstacle's edges follow each other round it.
#[derive(Default)]
#[repr(C)]
pub struct SpmStretch {
    /// Those of the edge, or of the lane's middle line.
    pub ends: [SpmPoint; 2],
    /// A lane's, from side to side.
    pub width_mm: i32,
    /// The number of the obstacle.
    pub obstacle: u8,
    /// Whether a lane is finished, and so safe.
    pub is_open: bool,
}

/// One part of the sight picture. Read only the fields that its kind names.
#[derive(Default)]
#[repr(C)]
pub struct SpmSight {
    pub kind: SpmSightKind,
    pub tick: u32,
    pub at: SpmSpot,
    pub pose: SpmPose,
    pub own: SpmOwn,
    pub weapon: SpmWeapon,
    pub identity: SpmIdentity,
    pub outline: SpmOutline,
    pub shot: SpmShot,
    pub stretch: SpmStretch,
    pub radius_mm: i32,
    /// `SPM_NO_ID` if it is about none.
    pub entity: u16,
    pub age_ticks: u16,
    pub is_multispectral: bool,
    pub reserved: [u32; 8],
}
