//! What a live gunner sees and aims at. A node answers these by itself, and changes no world.

use crate::math::{Angle, Meters, Ratio, Vec2, divide};
use crate::model::{Action, BlindShot, EntityId, Shot};
use crate::world::World;

/// The step in which a [`Shot`] counts its aim error.
pub(super) const AIM_STEP: Meters = Meters::from_milli(250);
/// A gun line is near an entity when it passes within this of its outline...
const NEAR: Meters = Meters::from_int(3);
/// ...plus this share of the range.
const NEAR_SHARE: Ratio = Ratio::from_milli(5);

/// Where the middle of what shows of an entity lies from a muzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sighting {
    /// The bearing.
    pub azimuth: Angle,
    /// The angle above the horizontal.
    pub elevation: Angle,
    /// The distance on the map.
    pub range: Meters,
}

/// A platform's muzzle.
#[derive(Clone, Copy)]
struct Muzzle {
    vehicle: EntityId,
    position: Vec2,
    altitude: Meters,
}

impl World<'_> {
    /// The range query: where `target` lies from `vehicle`, truly at `from`.
    /// `None` if ground, trees or buildings mask it, or it is not in play.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn sight(
        &self,
        vehicle: EntityId,
        from: Vec2,
        target: EntityId,
    ) -> Option<Sighting> {
        let muzzle = self.muzzle(vehicle, from)?;
        let (offset, rise) = self.centre_from(&muzzle, target)?;
        let masked =
            self.image.platform_of(target)?.height - self.shown_to_gun(vehicle, from, target)?;
        let (range, rise) = (offset.length(), rise + masked.scale(1, 2));
        Some(Sighting {
            azimuth: offset.direction(),
            elevation: Angle::atan2(rise.to_bits(), range.to_bits()),
            range,
        })
    }

    /// The record for a shot along this gun line from `vehicle`, truly at `from`.
    ///
    /// The target is the first entity in view that the line goes through, or else the one that
    /// it misses by the least angle, if that is near. With none the shot is blind.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn aim(
        &self,
        vehicle: EntityId,
        from: Vec2,
        weapon: u8,
        azimuth: Angle,
        elevation: Angle,
    ) -> Action {
        let line = BlindShot {
            weapon,
            azimuth,
            elevation,
        };
        let best = self.muzzle(vehicle, from).and_then(|muzzle| {
            let passes = self
                .image
                .entity_ids()
                .filter_map(|id| self.pass(&muzzle, &line, id));
            passes.min_by_key(|(merit, shot)| (*merit, shot.target))
        });
        best.map_or(Action::BlindShot(line), |(_, shot)| Action::Shot(shot))
    }

    /// How the line passes `target`, if it is near. The lower the key, the likelier the target.
    fn pass(
        &self,
        muzzle: &Muzzle,
        line: &BlindShot,
        target: EntityId,
    ) -> Option<((Ratio, Meters), Shot)> {
        let (offset, rise) = self.centre_from(muzzle, target)?;
        let (ahead, across) = offset.in_frame(line.azimuth);
        let (sin, cos) = (line.elevation.sin(), line.elevation.cos());
        let range = ahead * cos + rise * sin;
        let (right, up) = (-across, ahead * sin - rise * cos);
        let (half_width, half_height) = self.half_outline(target, muzzle.position);
        let miss = (right.abs() - half_width).max(up.abs() - half_height);
        let is_near = range > Meters::ZERO && miss <= NEAR + range * NEAR_SHARE;
        if !is_near
            || self
                .shown_to_gun(muzzle.vehicle, muzzle.position, target)
                .is_none()
        {
            return None;
        }
        let steps = |error: Meters| i8::try_from(divide(error.wide(), AIM_STEP.wide())).ok();
        let shot = Shot {
            weapon: line.weapon,
            target,
            right: steps(right)?,
            up: steps(up)?,
        };
        Some(((miss.max(Meters::ZERO).ratio_to(range), range), shot))
    }

    fn muzzle(&self, vehicle: EntityId, position: Vec2) -> Option<Muzzle> {
        let above_ground = self
            .image
            .entity(vehicle)
            .map(|_| self.muzzle_of(vehicle).1)?;
        Some(Muzzle {
            vehicle,
            position,
            altitude: self.image.ground_height(position) + above_ground,
        })
    }

    /// The way from the muzzle to the centre of `target`: on the map, and upwards.
    fn centre_from(&self, muzzle: &Muzzle, target: EntityId) -> Option<(Vec2, Meters)> {
        let (at, top) = self.top_of(target).filter(|_| target != muzzle.vehicle)?;
        let centre =
            self.image.ground_height(at) + top - self.image.platform_of(target)?.height.scale(1, 2);
        Some((at - muzzle.position, centre - muzzle.altitude))
    }
}
