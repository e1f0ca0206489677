//! Ways of moving, and what ground does to them. Every figure is notional.

use serde::{Deserialize, Serialize};

use super::{Cover, Going};
use crate::math::{Angle, Meters, Speed};

/// What a platform moves on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gear {
    /// Tracks: it turns on the spot.
    Tracked,
    /// Wheels: at a crawl it has to shunt, and turns at half its rate.
    Wheeled,
    /// Feet.
    Dismounted,
}

/// A way of moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoverType {
    /// What it moves on.
    pub gear: Gear,
    /// The top speed.
    pub top_speed: Speed,
    /// The most speed that it gains in a tick. It brakes twice as hard.
    pub gain_per_tick: Speed,
    /// The most that it turns in a tick.
    pub turn_per_tick: Angle,
    /// The share of the top speed that it makes on each [`Cover`]. Ground with none is no-go.
    pub cover_percent: [u8; Cover::ALL.len()],
    /// The climb that halves its speed. So does a descent twice as steep.
    pub half_speed_slope_percent: u8,
}

impl MoverType {
    /// The run over which [`MoverType::speed_on`] takes a rise.
    pub const SLOPE_RUN: Meters = Meters::from_int(25);

    /// The cover that it can cross.
    #[inline]
    pub fn going(&self) -> Going {
        let kinds = self.cover_percent.iter().rev();
        let bits = kinds.fold(0, |bits, &percent| bits << 1 | u8::from(percent > 0));
        Going(bits & !(1 << Cover::Obstacle as u8))
    }

    /// Its best speed on `cover`, where the ground ahead rises so much.
    ///
    /// A slope never stops it, and nor does no-go ground that it is already in.
    #[inline]
    pub fn speed_on(&self, cover: Cover, rise: Meters) -> Speed {
        let percent = match self.cover_percent[cover as usize] {
            0 => 10,
            percent => i32::from(percent.min(100)),
        };
        let permille = rise.to_bits() / (Self::SLOPE_RUN.to_bits() / 1000);
        let slope = permille.max(-permille / 2).min(1000);
        let half = i32::from(self.half_speed_slope_percent.max(1)) * 10;
        let share = percent * half / (half + slope);
        Speed::from_bits(self.top_speed.to_bits() / 100 * share.max(1))
    }
}
