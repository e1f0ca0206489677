//! The platforms and the smoke in a sight picture, and what its rangefinder finds.

use super::{Centre, Platform, SightPicture, Smoke, half_angle};
use crate::behaviour::Acquisition;
use crate::image::Side;
use crate::math::{Angle, Meters, Ratio, Vec2};
use crate::model::EntityId;

/// A screen is in view if the ground does not hide a point this high above its middle.
const SMOKE_HEIGHT: Meters = Meters::from_int(25);
/// How far two angles from `atan2` can be out of order, in an angle's own units.
const ROUNDING: u16 = 2;

impl SightPicture<'_> {
    /// One platform, if it is in view.
    pub fn platform(&self, entity: EntityId) -> Option<Platform> {
        let world = self.world;
        let (position, top) = world.top_of(entity).filter(|_| entity != self.vehicle)?;
        let offset = position - self.body.position;
        // Most are out of range, which is cheaper to find than a bearing.
        let reach = self.sensors().map(|it| it.range).max()?;
        if !position.is_within(self.body.position, reach + Meters::ONE) {
            return None;
        }
        // Of the rest, most are so far out of the view that their true outline does not matter.
        let (shape, bearing) = (world.image.platform_of(entity)?, offset.direction());
        let least_range = offset.east.abs().max(offset.north.abs());
        let widest = half_angle(shape.length + shape.width, least_range).to_bits();
        if !self.is_in_view(bearing, widest + ROUNDING) {
            return None;
        }
        let (half_width, half_height) = world.half_outline(entity, self.body.position);
        let slant = Vec2::new(
            offset.length(),
            world.altitude_between(self.vehicle, entity),
        )
        .length();
        let [across, upright] = [half_width, half_height].map(|it| half_angle(it, slant));
        if !self.is_in_view(bearing, across.to_bits()) {
            return None;
        }
        let seen = world.behold(self.vehicle, &self.body, &mut self.sensors(), entity)?;
        let pose = world.pose(entity)?;
        let masked = shape.height - seen.shown;
        Some(Platform {
            entity,
            at: self.spot((position, top - seen.shown.scale(1, 2))),
            pose,
            width: across + across,
            height: upright + upright,
            aspect: bearing + Angle::HALF - pose.heading,
            masked_percent: (masked.ratio_to(shape.height) * 100).to_int() as u8,
            contrast_permille: seen.chance.min(Ratio::ONE).to_milli() as u16,
            class: (world.class_of(entity))
                .filter(|it| it.flies() || seen.limit >= Acquisition::Recognised),
            side: Some(world.side_of(entity)).filter(|&side| {
                // Whatever looks civilian is taken for that as soon as it is recognised.
                let plain_from = match side {
                    Side::Neutral => Acquisition::Recognised,
                    _ => Acquisition::Identified,
                };
                seen.limit >= plain_from
            }),
            is_destroyed: world.at(entity).damage.is_destroyed(),
        })
    }

    /// What is in the middle of the view: the nearest platform there, or else the ground.
    pub fn centre(&self) -> Option<Centre> {
        let ids = self.world.image.entity_ids();
        let in_line = ids.filter_map(|id| self.platform_in_line(id));
        if let Some(nearest) = in_line.min_by_key(|it| (it.at.range, it.entity)) {
            let (at, entity) = (nearest.at, Some(nearest.entity));
            return Some(Centre { at, entity });
        }
        let line = self.middle();
        let reach = self.sights_on(line.bearing, 0).map(|it| it.range).max()?;
        let end = self.world.image.follow_line(self.eye(), line, reach);
        (end.1 == Meters::ZERO).then(|| Centre {
            at: self.spot(end),
            entity: None,
        })
    }

    fn platform_in_line(&self, entity: EntityId) -> Option<Platform> {
        let (line, shape) = (self.middle(), self.world.image.platform_of(entity)?);
        let offset = self.world.in_play(entity)?.body.position - self.body.position;
        let (ahead, right) = offset.in_frame(line.bearing);
        if ahead <= Meters::ZERO || right.abs() > shape.length + shape.width {
            return None;
        }
        let seen = self.platform(entity)?;
        let shown = u32::from(seen.height.to_bits()) * (100 - u32::from(seen.masked_percent)) / 100;
        let is_within = |off: Angle, whole: u32| u32::from(off.magnitude()) <= whole / 2 + 1;
        let is_in_line = is_within(line.bearing - seen.at.bearing, seen.width.to_bits().into())
            && is_within(line.elevation - seen.at.elevation, shown);
        is_in_line.then_some(seen)
    }

    pub(super) fn smoke(&self, row: usize) -> Option<Smoke> {
        let cloud = self.world.standing_clouds().nth(row)?;
        let (centre, radius) = self.world.disc_of(cloud);
        let at = self.spot((centre, Meters::ZERO));
        let is_around = at.range <= radius * 2;
        let margin = match is_around {
            true => Angle::HALF.to_bits(),
            false => half_angle(radius, at.range - radius).to_bits(),
        };
        let reaches = |range: Meters| at.range <= range + radius;
        let is_seen = self.is_in_view(at.bearing, margin)
            && (self.sights_on(at.bearing, margin)).any(|it| reaches(it.range))
            && (is_around || self.clears_ground((centre, SMOKE_HEIGHT)));
        is_seen.then_some(Smoke {
            at,
            radius,
            is_multispectral: cloud.is_multispectral,
        })
    }

    fn clears_ground(&self, point: (Vec2, Meters)) -> bool {
        self.world.image.terrain().is_clear(self.eye(), point)
    }
}
