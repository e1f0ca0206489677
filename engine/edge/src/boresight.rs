//! How a vehicle's angle sensors are fitted.

use serde::{Deserialize, Serialize};
use spm_engine::{Angle, Meters, Vec2};

/// What one vehicle's sensors read when the true angles are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Boresight {
    /// The receiver's heading with the hull pointing true north.
    pub heading: Angle,
    /// The inclinometer's reading on level ground.
    pub hull: Tilt,
    /// The turret's encoder.
    pub turret: Mount,
    /// The gun's encoder.
    pub gun: Mount,
}

/// How a hull leans: turned to its heading, it is pitched and then rolled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tilt {
    /// Positive with the nose up.
    pub pitch: Angle,
    /// Positive with the right side down.
    pub roll: Angle,
}

impl Tilt {
    /// From the parts of straight up along the hull's axes, as an accelerometer at rest reads them.
    pub fn from_up(ahead: i32, left: i32, up: i32) -> Self {
        let across = Vec2::new(Meters::from_bits(left), Meters::from_bits(up));
        Self {
            pitch: Angle::atan2(ahead, across.length().to_bits()),
            roll: Angle::atan2(left, up),
        }
    }
}

/// How an encoder is fitted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mount {
    /// What it reads with the gun straight ahead and parallel to the hull's deck.
    pub zero: Angle,
    /// Whether its reading falls as the turret turns right, or as the gun rises.
    pub is_reversed: bool,
}
