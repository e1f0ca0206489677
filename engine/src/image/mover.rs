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
    /// A rotor: it can hover.
    Rotary,
    /// Wings: it circles where others would stand.
    FixedWing,
}

impl Gear {
    /// Whether it moves through the air.
    #[inline]
    pub const fn flies(self) -> bool {
        matches!(self, Self::Rotary | Self::FixedWing)
    }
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
    /// The steepest slope that it climbs or descends, off a road.
    pub max_slope_percent: u8,
    /// The steepest that it crosses.
    pub max_side_slope_percent: u8,
    /// The top speed in reverse.
    pub reverse_speed: Speed,
}

impl MoverType {
    /// The run over which [`MoverType::speed_on`] takes a rise.
    pub const SLOPE_RUN: Meters = Meters::from_int(25);

    /// The cover that it can cross.
    #[inline]
    pub fn going(&self) -> Going {
        // Every driver asks several times a second, and on a board a loop is much slower.
        let bit = |cover: Cover| u8::from(self.cover_percent[cover as usize] > 0) << cover as u8;
        Going(
            bit(Cover::Open)
                | bit(Cover::Road)
                | bit(Cover::Rough)
                | bit(Cover::Forest)
                | bit(Cover::Buildings)
                | bit(Cover::Water),
        )
    }

    /// Its best speed on `cover`, where the ground ahead rises so much.
    ///
    /// It is never zero, so that a mover can leave no-go ground that it is already in.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cover_with_a_speed_can_be_crossed_but_for_obstacles() {
        for open in Cover::ALL {
            let mover = MoverType {
                gear: Gear::Tracked,
                top_speed: Speed::ONE,
                gain_per_tick: Speed::ONE,
                turn_per_tick: Angle::QUARTER,
                cover_percent: Cover::ALL.map(|cover| u8::from(cover == open)),
                half_speed_slope_percent: 10,
                max_slope_percent: 60,
                max_side_slope_percent: 30,
                reverse_speed: Speed::ONE,
            };
            let expected = Cover::ALL.map(|cover| cover == open && cover != Cover::Obstacle);
            assert_eq!(Cover::ALL.map(|it| mover.going().allows(it)), expected);
        }
    }
}
