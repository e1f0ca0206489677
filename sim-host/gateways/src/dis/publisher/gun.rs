//! The world has no gun elevation. It has shots, and a gun lies along the line of its last one.

use std::f64::consts::TAU;

use spm_recording::frozen::{Event, Munition};

use super::{PublishedEntity, Publisher};
use crate::state::{GRAVITY_M_S2, MapState, between, in_own_axes, length, meters};

/// A turret that is further than this from what it fired at has turned away. It allows for a
/// clone's turret, which is known only to its tolerance.
const ON_BEARING_DEG: f64 = 10.0;

/// What a weapon was laid on.
#[derive(Clone, Copy)]
pub struct Aim {
    mark: Mark,
    munition: Munition,
}

#[derive(Clone, Copy)]
enum Mark {
    Entity(u16),
    Point([f64; 3]),
}

impl Aim {
    /// That of a `fire` event, whose round will end at `end_m` if that is known.
    pub fn of(event: &Event, munition: Munition, end_m: Option<[f64; 3]>) -> Option<Self> {
        let (target, end) = (event.target.map(Mark::Entity), end_m.map(Mark::Point));
        // A direct round that misses ends far from what the gunner was laid on.
        let mark = match munition.is_indirect {
            true => end.or(target),
            false => target.or(end),
        };
        mark.map(|mark| Self { mark, munition })
    }
}

/// A round's way from the muzzle, as east, north and up.
pub struct Trajectory {
    pub line_m: [f64; 3],
    /// How far the gun points over the end of that line, which is as far as the round drops.
    drop_m: f64,
    munition: Munition,
}

impl Trajectory {
    /// Direct fire is straight, as in the world. A shell flies the parabola that takes as long as it does there.
    pub fn new(line_m: [f64; 3], munition: Munition) -> Self {
        let drop_m = match (munition.is_indirect, munition.speed_m_s) {
            (false, _) | (true, 0) => 0.0,
            (true, speed_m_s) => {
                let time_s = libm::hypot(line_m[0], line_m[1]) / f64::from(speed_m_s);
                GRAVITY_M_S2 * time_s * time_s / 2.0
            }
        };
        Self {
            line_m,
            drop_m,
            munition,
        }
    }

    fn raised(&self, by_m: f64) -> [f64; 3] {
        let [east_m, north_m, up_m] = self.line_m;
        [east_m, north_m, up_m + by_m]
    }

    /// Its velocity as it leaves, and as it arrives.
    pub fn velocities_m_s(&self) -> [[f64; 3]; 2] {
        // A shell's speed is that over the ground.
        let way_m = match self.drop_m > 0.0 {
            true => libm::hypot(self.line_m[0], self.line_m[1]),
            false => length(self.line_m),
        };
        let per_s = f64::from(self.munition.speed_m_s) / way_m;
        [self.drop_m, -self.drop_m].map(|by_m| self.raised(by_m).map(|part_m| part_m * per_s))
    }
}

impl Publisher {
    /// From the muzzle to what it is laid on, unless that is unknown or is at the muzzle.
    pub(super) fn trajectory(&self, tick: u32, muzzle_m: [f64; 3], aim: Aim) -> Option<Trajectory> {
        let end_m = match aim.mark {
            Mark::Entity(target) => self.entity(Some(target))?.middle(tick)?,
            Mark::Point(point_m) => point_m,
        };
        let line_m = between(muzzle_m, end_m);
        (length(line_m) > 0.0).then(|| Trajectory::new(line_m, aim.munition))
    }

    /// How far a gun points above its deck to stay on its aim, unless the turret has turned away.
    pub(super) fn elevation_rad(
        &self,
        entity: &PublishedEntity,
        state: &MapState,
        aim: Aim,
    ) -> Option<f64> {
        let mut muzzle_m = state.position_m;
        muzzle_m[2] += meters(entity.equipment.muzzle_height_cm);
        let trajectory = self.trajectory(state.tick, muzzle_m, aim)?;
        let [ahead, right, down] =
            in_own_axes(state.angles_rad, trajectory.raised(trajectory.drop_m));
        let [east_m, north_m, _] = trajectory.line_m;
        let off_rad = libm::atan2(east_m, north_m) - state.angles_rad[0] - state.turret_rad;
        let is_on_bearing = libm::remainder(off_rad, TAU).abs().to_degrees() <= ON_BEARING_DEG;
        is_on_bearing.then(|| libm::atan2(-down, libm::hypot(ahead, right)))
    }
}
