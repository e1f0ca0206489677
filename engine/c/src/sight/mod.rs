//! The sight picture: all that the crew can see, hear and know.

mod convert;
mod part;

use spm_engine::sight::{Gaze, Optics};
use spm_engine::{Angle, Instant};

use crate::node::SpmNode;
use crate::pointer::{output, put, shared, unique, unused};
use crate::result::{run, Outcome, SpmResult};
pub use part::SpmSight;

/// Every optical and thermal sensor.
pub const SPM_OPTICS_ALL: u32 = 0;
/// Every optical sensor.
pub const SPM_OPTICS_DAY: u32 = 1;
/// Every thermal sensor.
pub const SPM_OPTICS_THERMAL: u32 = 2;
/// This plus its number is one sensor.
pub const SPM_OPTICS_SENSOR: u32 = 256;

/// Where the crew looks. All zero is all round, through all of its sights.
#[cfg_attr(feature = "zerocopy", derive(zerocopy::TryFromBytes))]
#[repr(C)]
pub struct SpmGaze {
    /// An `SPM_OPTICS_`.
    pub optics: u32,
    /// With `has_bearing`, the middle of the view. Otherwise that follows the turret.
    pub bearing_mdeg: i32,
    /// The middle of the view above the horizontal, for the rangefinder.
    pub elevation_mdeg: i32,
    /// From one side of the view to the other. 0 is all round.
    pub field_mdeg: i32,
    pub has_bearing: bool,
    pub reserved: [u32; 4],
}

impl SpmGaze {
    pub fn read(&self) -> Outcome<Gaze> {
        unused(&self.reserved)?;
        let mut gaze = Gaze::default();
        gaze.optics = match self.optics {
            SPM_OPTICS_ALL => Optics::All,
            SPM_OPTICS_DAY => Optics::Day,
            SPM_OPTICS_THERMAL => Optics::Thermal,
            other => {
                let number = u8::try_from(other.wrapping_sub(SPM_OPTICS_SENSOR));
                Optics::Sensor(number.or(Err(SpmResult::BadArgument))?)
            }
        };
        gaze.bearing = (self.has_bearing).then(|| Angle::from_millidegrees(self.bearing_mdeg));
        gaze.elevation = Angle::from_millidegrees(self.elevation_mdeg);
        match self.field_mdeg {
            0 => {}
            1..=360_000 => gaze.half_field = Angle::from_millidegrees(self.field_mdeg / 2),
            _ => return Err(SpmResult::BadArgument),
        }
        Ok(gaze)
    }
}

/// Gives the part of the crew's sight picture that follows `cursor`, and moves that on. Start it at 0.
/// `SPM_RESULT_NOTHING` says that there are no more, or that the node shows no vehicle of its own.
#[no_mangle]
pub unsafe extern "C" fn spm_node_sight(
    node: *const SpmNode,
    gaze: *const SpmGaze,
    cursor: *mut u32,
    part: *mut SpmSight,
) -> SpmResult {
    run(|| {
        let (gaze, cursor, answer) = (shared(gaze)?.read()?, unique(cursor)?, output(part)?);
        let picture = shared(node)?.0.sight(gaze).ok_or(SpmResult::Nothing)?;
        let part = picture.next_part(cursor).ok_or(SpmResult::Nothing)?;
        answer.write(SpmSight {
            tick: picture.tick().0,
            ..part.into()
        });
        Ok(())
    })
}

/// Whether a weapon has had the time to reload. The node itself takes shots at any rate.
#[no_mangle]
pub unsafe extern "C" fn spm_node_is_loaded(
    node: *const SpmNode,
    now_us: u64,
    weapon: u8,
    is_loaded: *mut bool,
) -> SpmResult {
    run(|| {
        put(
            is_loaded,
            shared(node)?.0.is_loaded(Instant(now_us), weapon),
        )
    })
}
