//! The sight picture: all that a live crew can know of a world. No step reads this.
//!
//! It asks `sensing` what each sensor can find, so a crew sees just what a computer-generated crew
//! in its place could. `parts` has the types. `platforms`, `gunfire`, `ground` and `vehicle` each make some of them.

mod ground;
mod gunfire;
mod parts;
mod platforms;
mod vehicle;

pub use parts::{
    Centre, Contact, Flare, Gaze, Gunfire, GunfireKind, Lane, ObstacleEdge, Optics, Own, Platform,
    Sight, Smoke, Spot, Weapon,
};

use super::World;
use super::movement::body::Body;
use crate::behaviour::Perceptions;
use crate::image::{Line, PlatformType, SensorKind, SensorType};
use crate::math::{Angle, Meters, Vec2};
use crate::model::{EntityId, Tick};

/// Where a live vehicle truly is. Its clone is only within the tolerance of that.
#[derive(Clone, Copy, Debug)]
pub struct Stance {
    /// On the map.
    pub position: Vec2,
    /// Of its hull.
    pub heading: Angle,
    /// Its turret's angle from the hull.
    pub turret: Angle,
}

/// What a crew sees, hears and knows at one tick. Nothing is worked out until it is asked for.
#[derive(Clone, Copy)]
pub struct SightPicture<'w> {
    world: &'w World<'w>,
    vehicle: EntityId,
    shape: &'w PlatformType,
    body: Body,
    gaze: Gaze,
    /// When each weapon was last fired, as far as the node knows.
    last_shots: &'w [Option<Tick>],
}

impl World<'_> {
    /// The picture from `vehicle`, unless that is absent. Its weapons count as loaded.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn sight_picture(
        &self,
        vehicle: EntityId,
        stance: Stance,
        gaze: Gaze,
    ) -> Option<SightPicture<'_>> {
        self.entity(vehicle)?;
        Some(SightPicture {
            world: self,
            vehicle,
            shape: self.image.platform_of(vehicle)?,
            body: Body {
                turret: stance.heading + stance.turret,
                ..Body::at(stance.position, stance.heading)
            },
            gaze,
            last_shots: &[],
        })
    }
}

impl<'w> SightPicture<'w> {
    pub(crate) fn with_last_shots(self, last_shots: &'w [Option<Tick>]) -> Self {
        Self { last_shots, ..self }
    }

    /// Whose picture it is.
    pub fn vehicle(&self) -> EntityId {
        self.vehicle
    }

    /// The tick of the world that it shows.
    pub fn tick(&self) -> Tick {
        self.world.tick()
    }

    /// Every part of the picture.
    pub fn parts(&self) -> impl Iterator<Item = Sight> {
        let mut cursor = 0;
        core::iter::from_fn(move || self.next_part(&mut cursor))
    }

    /// The next part, for a caller that cannot keep an iterator. Start with a `cursor` of 0.
    ///
    /// The cursor can go on in a later picture, which then gives the rest of the parts.
    pub fn next_part(&self, cursor: &mut u32) -> Option<Sight> {
        type Maker<'w> = fn(&SightPicture<'w>, usize) -> Option<Sight>;
        let state = &self.world.state;
        let sections: [(usize, Maker<'w>); 12] = [
            (1, |it, _| it.own().map(Sight::Own)),
            (1, |it, _| it.centre().map(Sight::Centre)),
            (self.shape.weapons.count.into(), |it, row| {
                it.weapon(row as u8).map(Sight::Weapon)
            }),
            (Perceptions::CAPACITY, |it, row| {
                it.contact(row).map(Sight::Contact)
            }),
            (state.entities.len(), |it, row| {
                it.platform(EntityId(row as u16)).map(Sight::Platform)
            }),
            (state.clouds.len(), |it, row| {
                it.smoke(row).map(Sight::Smoke)
            }),
            (state.flights.len(), |it, row| {
                it.flash(row).map(Sight::Gunfire)
            }),
            (state.flights.len(), |it, row| {
                it.round_or_impact(row).map(Sight::Gunfire)
            }),
            (state.flights.len(), |it, row| {
                it.incoming(row).map(Sight::Gunfire)
            }),
            (state.flares.len(), |it, row| {
                it.flare(row).map(Sight::Flare)
            }),
            (state.breaches.len(), |it, row| {
                it.lane(row).map(Sight::Lane)
            }),
            (self.edge_count(), |it, row| {
                it.obstacle_edge(row).map(Sight::ObstacleEdge)
            }),
        ];
        let mut first = 0;
        for (count, make) in sections {
            while (*cursor as usize) < first + count {
                let part = make(self, *cursor as usize - first);
                *cursor += 1;
                if part.is_some() {
                    return part;
                }
            }
            first += count;
        }
        None
    }

    /// The sensors that the crew looks through. Off the map there is nothing for them to show.
    fn sensors(&self) -> impl Iterator<Item = &'w SensorType> {
        let (optics, is_on_map) = (
            self.gaze.optics,
            !self.world.at(self.vehicle).body.is_off_map(),
        );
        let is_chosen = move |number: u8, kind: SensorKind| match (optics, kind) {
            (_, SensorKind::Intercept) => false,
            (Optics::Sensor(chosen), _) => number == chosen,
            (Optics::All | Optics::Day, SensorKind::Optical) => true,
            (Optics::All | Optics::Thermal, SensorKind::Thermal) => true,
            _ => false,
        };
        let all = (0..=u8::MAX).zip(self.world.image.sensors_of(self.vehicle));
        all.filter(move |&(number, it)| is_on_map && is_chosen(number, it.kind))
            .map(|(_, sensor)| sensor)
    }

    /// Those of them that make an image, and have this bearing in their fields.
    fn sights_on(&self, bearing: Angle, margin: u16) -> impl Iterator<Item = &'w SensorType> {
        let off_turret = (bearing - self.body.turret).magnitude();
        self.sensors().filter(move |it| {
            it.kind != SensorKind::Radar
                && off_turret.saturating_sub(margin) <= it.half_field.to_bits()
        })
    }

    fn eye(&self) -> (Vec2, Meters) {
        (self.body.position, self.shape.height)
    }

    fn middle(&self) -> Line {
        Line {
            bearing: self.gaze.bearing.unwrap_or(self.body.turret),
            elevation: self.gaze.elevation,
        }
    }

    /// Whether something that reaches `margin` to each side of `bearing` is in the view.
    fn is_in_view(&self, bearing: Angle, margin: u16) -> bool {
        let off_middle = (bearing - self.middle().bearing).magnitude();
        off_middle.saturating_sub(margin) <= self.gaze.half_field.to_bits()
    }

    /// A point that is so high above its ground.
    fn spot(&self, (position, above): (Vec2, Meters)) -> Spot {
        let (image, offset) = (self.world.image, position - self.body.position);
        let height = image.ground_height(position) + above;
        let eye_height = image.ground_height(self.body.position) + self.shape.height;
        let Line { bearing, elevation } = Line::towards(offset, height - eye_height);
        Spot {
            position,
            height,
            bearing,
            elevation,
            range: offset.length(),
        }
    }
}

/// The angle that half of something fills, when that half is `length` long.
fn half_angle(length: Meters, range: Meters) -> Angle {
    Angle::atan2(length.to_bits(), range.to_bits())
}
