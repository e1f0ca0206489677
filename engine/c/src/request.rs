//! What an asset asks.

use spm_engine::asset::{Request, System};
use spm_engine::{Angle, EntityId, Speed};

use crate::command::shell;
use crate::image::SPM_NO_ID;
use crate::place::SpmPoint;
use crate::pointer::unused;
use crate::result::{Outcome, SpmResult};

pub const SPM_SYSTEM_MOVER: u32 = 1;
pub const SPM_SYSTEM_WEAPON: u32 = 2;
pub const SPM_SYSTEM_RADIO: u32 = 3;
pub const SPM_SYSTEM_DISRUPTOR: u32 = 4;
pub const SPM_SYSTEM_SENSOR: u32 = 5;

/// Sets the period of the poses of the type `platform` to `period_ticks`.
pub const SPM_REQUEST_PERIOD: u32 = 1;
/// Asks for the state of every entity.
pub const SPM_REQUEST_FULL_STATE: u32 = 2;
/// Decides from now on for the `system` of `entity`. The kinds from `SPM_REQUEST_POSE` to
/// `SPM_REQUEST_SWITCH` need this first, unless the asset has created the entity.
pub const SPM_REQUEST_TAKE: u32 = 3;
/// Hands the `system` of `entity` back.
pub const SPM_REQUEST_RELEASE: u32 = 4;
/// Puts `entity` at `point`, heading on `bearing_mdeg` at `speed_mm_s`.
pub const SPM_REQUEST_POSE: u32 = 5;
/// Has `entity` find its own way to `point` at `speed_mm_s`.
pub const SPM_REQUEST_WAYPOINT: u32 = 6;
/// Turns the turret of `entity` to `bearing_mdeg`.
pub const SPM_REQUEST_LAY: u32 = 7;
/// `entity` fires `weapon` along `bearing_mdeg` and `elevation_mdeg`.
pub const SPM_REQUEST_FIRE: u32 = 8;
/// `entity` fires `weapon` at `target`, which must be in view.
pub const SPM_REQUEST_FIRE_AT: u32 = 9;
/// `entity` sends a spot report of `target`.
pub const SPM_REQUEST_REPORT: u32 = 10;
/// `entity` lays smoke where its turret points.
pub const SPM_REQUEST_SMOKE: u32 = 11;
/// Switches the disruptor or sensor `system` of `entity` to `is_on`.
pub const SPM_REQUEST_SWITCH: u32 = 12;
/// Brings in `entity` from the outside pool, as `SPM_REQUEST_POSE` places it, with all of its systems taken.
pub const SPM_REQUEST_CREATE: u32 = 13;
/// Takes `entity`, which the asset has created, out again.
pub const SPM_REQUEST_REMOVE: u32 = 14;
/// `entity` fires `weapon`, and the round falls at once at `point`. It was fired at `target`, or at
/// `SPM_NO_ID`, and struck that if `is_on`. The asset must have the entity's weapon system.
pub const SPM_REQUEST_DETONATE: u32 = 15;
/// Lets the motion of the node's outside entities take `number` per cent of its slots, from 1 to 100.
pub const SPM_REQUEST_RATION: u32 = 16;
/// The node's vehicle sends the order word of this `number`. No system need be taken.
pub const SPM_REQUEST_SIGNAL: u32 = 17;
/// The node's vehicle calls for the `SPM_SHELL_` that is in `number` on `point`. No system need be taken.
pub const SPM_REQUEST_CALL_FOR_FIRE: u32 = 18;
/// Sets how easily sensors find `entity`, of which the asset has any system, to `optical_percent`,
/// `thermal_percent` and `radar_percent` of what is usual for its type. Set all three: 0 hides it.
pub const SPM_REQUEST_SIGNATURE: u32 = 19;

/// Something that an asset asks. Each kind reads only the fields that it names.
#[cfg_attr(feature = "zerocopy", derive(zerocopy::TryFromBytes))]
#[repr(C)]
pub struct SpmRequest {
    /// An `SPM_REQUEST_`.
    pub kind: u32,
    /// An `SPM_SYSTEM_`.
    pub system: u32,
    pub point: SpmPoint,
    pub bearing_mdeg: i32,
    pub elevation_mdeg: i32,
    pub speed_mm_s: i32,
    pub entity: u16,
    pub target: u16,
    pub platform: u16,
    pub period_ticks: u16,
    pub weapon: u8,
    pub is_on: bool,
    pub number: u8,
    pub optical_percent: u8,
    pub thermal_percent: u8,
    pub radar_percent: u8,
    pub reserved: [u32; 3],
}

impl SpmRequest {
    fn system(&self) -> Outcome<System> {
        match self.system {
            SPM_SYSTEM_MOVER => Ok(System::Mover),
            SPM_SYSTEM_WEAPON => Ok(System::Weapon),
            SPM_SYSTEM_RADIO => Ok(System::Radio),
            SPM_SYSTEM_DISRUPTOR => Ok(System::Disruptor),
            SPM_SYSTEM_SENSOR => Ok(System::Sensor),
            _ => Err(SpmResult::BadArgument),
        }
    }

    pub fn read(&self) -> Outcome<Request> {
        unused(&self.reserved)?;
        let (entity, target, weapon) = (EntityId(self.entity), EntityId(self.target), self.weapon);
        let (place, speed) = (self.point.into(), Speed::from_milli(self.speed_mm_s));
        let bearing = Angle::from_millidegrees(self.bearing_mdeg);
        Ok(match self.kind {
            SPM_REQUEST_PERIOD => Request::Period {
                platform: self.platform,
                ticks: self.period_ticks,
            },
            SPM_REQUEST_FULL_STATE => Request::FullState,
            SPM_REQUEST_TAKE => Request::Take {
                entity,
                system: self.system()?,
            },
            SPM_REQUEST_RELEASE => Request::Release {
                entity,
                system: self.system()?,
            },
            SPM_REQUEST_POSE => Request::Pose {
                entity,
                position: place,
                heading: bearing,
                speed,
            },
            SPM_REQUEST_WAYPOINT => Request::Waypoint {
                entity,
                place,
                speed,
            },
            SPM_REQUEST_LAY => Request::Lay { entity, bearing },
            SPM_REQUEST_FIRE => Request::Fire {
                entity,
                weapon,
                azimuth: bearing,
                elevation: Angle::from_millidegrees(self.elevation_mdeg),
            },
            SPM_REQUEST_FIRE_AT => Request::FireAt {
                entity,
                weapon,
                target,
            },
            SPM_REQUEST_REPORT => Request::Report { entity, target },
            SPM_REQUEST_SMOKE => Request::Smoke { entity },
            SPM_REQUEST_SWITCH => Request::Switch {
                entity,
                system: self.system()?,
                on: self.is_on,
            },
            SPM_REQUEST_CREATE => Request::Create {
                entity,
                position: place,
                heading: bearing,
                speed,
            },
            SPM_REQUEST_REMOVE => Request::Remove { entity },
            SPM_REQUEST_DETONATE => Request::Detonate {
                entity,
                weapon,
                target: (self.target != SPM_NO_ID).then_some(target),
                is_hit: self.is_on,
                place,
            },
            SPM_REQUEST_RATION if (1..=100).contains(&self.number) => Request::Ration {
                percent: self.number,
            },
            SPM_REQUEST_SIGNAL => Request::Signal { word: self.number },
            SPM_REQUEST_CALL_FOR_FIRE => Request::CallForFire {
                place,
                shell: shell(self.number.into())?,
            },
            SPM_REQUEST_SIGNATURE => Request::Signature {
                entity,
                optical_percent: self.optical_percent,
                thermal_percent: self.thermal_percent,
                radar_percent: self.radar_percent,
            },
            _ => return Err(SpmResult::BadArgument),
        })
    }
}
