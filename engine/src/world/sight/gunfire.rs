//! What a crew sees and hears of shots: flashes, rounds in flight, and where they fall.

use super::{Gunfire, GunfireKind, SightPicture, Spot};
use crate::image::{Armour, WeaponType};
use crate::math::{Angle, Meters, Ratio, Speed, Vec2};
use crate::model::Shell;
use crate::world::combat::flight::{Fate, Flight};

/// How long a flash, or a round's going by, stays in the picture.
const MOMENT_TICKS: u16 = 10;
/// How high a round throws dust, and how high a shell does.
const DUST_HEIGHT: Meters = Meters::from_int(3);
const BURST_HEIGHT: Meters = Meters::from_int(10);
/// A shell that bursts within this is heard.
const EARSHOT: Meters = Meters::from_int(400);

/// One round, with what the world and the image say of it.
struct Shot<'w> {
    flight: &'w Flight,
    weapon: &'w WeaponType,
    /// Where its firer is now, which in a round's short life is near enough to where it was.
    muzzle: (Vec2, Meters),
    age_ticks: u16,
    path_ticks: u16,
}

impl<'w> SightPicture<'w> {
    pub(super) fn flash(&self, row: usize) -> Option<Gunfire> {
        let shot = self.shot(row).filter(|it| it.age_ticks < MOMENT_TICKS)?;
        let is_own = shot.flight.source == self.vehicle;
        (is_own || self.sees_light(shot.muzzle)).then(|| {
            let at = self.spot(shot.muzzle);
            self.gunfire(&shot, GunfireKind::Flash, at, shot.age_ticks)
        })
    }

    pub(super) fn round_or_impact(&self, row: usize) -> Option<Gunfire> {
        let shot = self.shot(row)?;
        let (fate, end) = (shot.flight.fate, shot.flight.end.point());
        let Some(age_ticks) = shot.age_ticks.checked_sub(shot.path_ticks) else {
            return self.round(&shot);
        };
        let (kind, top) = match fate {
            Fate::Hits(target) if target == self.vehicle => return None,
            Fate::Hits(_) => (GunfireKind::Strike, end.1.max(DUST_HEIGHT)),
            // Smoke and flares are parts of the picture in their own right.
            Fate::Bursts { .. } if shot.weapon.indirect?.shell != Shell::HighExplosive => {
                return None;
            }
            Fate::Bursts { .. } => (GunfireKind::Burst, BURST_HEIGHT),
            // It went out of range before it met the ground.
            _ if end.1 > Meters::ZERO => return None,
            _ => (GunfireKind::Impact, DUST_HEIGHT),
        };
        let is_heard = kind == GunfireKind::Burst && end.0.is_within(self.body.position, EARSHOT);
        (is_heard || self.sees_light((end.0, top)))
            .then(|| self.gunfire(&shot, kind, self.spot(end), age_ticks))
    }

    /// A round that has reached the vehicle. Any crew knows from where, as a thinker does.
    pub(super) fn incoming(&self, row: usize) -> Option<Gunfire> {
        let shot = self.shot(row).filter(|it| it.flight.has_arrived)?;
        let kind = match shot.flight.fate {
            Fate::Hits(target) if target == self.vehicle => GunfireKind::Hit,
            Fate::Misses(target) if target == self.vehicle => GunfireKind::NearMiss,
            _ => return None,
        };
        let at = Spot {
            bearing: (shot.muzzle.0 - self.body.position).direction(),
            elevation: Angle::ZERO,
            ..self.spot(self.eye())
        };
        let age_ticks = (shot.age_ticks).saturating_sub(shot.flight.arrival_ticks);
        (age_ticks < MOMENT_TICKS).then(|| self.gunfire(&shot, kind, at, age_ticks))
    }

    fn round(&self, shot: &Shot<'_>) -> Option<Gunfire> {
        let (image, flight) = (self.world.image, shot.flight);
        let (place, height) = flight.end.point();
        let end = match flight.fate {
            Fate::Bursts { .. } => return None,
            Fate::Hits(target) => (self.world.in_play(target)?.body.position, height),
            _ => (place, height),
        };
        let height = |(at, above): (Vec2, Meters)| image.ground_height(at) + above;
        let (run, rise) = (end.0 - shot.muzzle.0, height(end) - height(shot.muzzle));
        let (flown, whole) = (i32::from(shot.age_ticks), i32::from(shot.path_ticks));
        let position = shot.muzzle.0 + run.scale(flown, whole);
        let above = height(shot.muzzle) + rise.scale(flown, whole) - image.ground_height(position);
        let is_leaving = flight.source == self.vehicle && flown == 0;
        (is_leaving || self.sees_light((position, above))).then(|| {
            let at = self.spot((position, above));
            let speed = |length: Meters| Speed::from_per_tick(length.scale(1, whole));
            Gunfire {
                velocity: [run.east, run.north, rise].map(speed),
                ..self.gunfire(shot, GunfireKind::Round, at, shot.age_ticks)
            }
        })
    }

    fn shot(&self, row: usize) -> Option<Shot<'w>> {
        let (world, image) = (self.world, self.world.image);
        let flight = world.state.flights.get(row)?.as_ref()?;
        let muzzle_height = image
            .entity(flight.source)
            .map(|_| world.muzzle_of(flight.source).1)?;
        let position = match flight.source == self.vehicle {
            true => self.body.position,
            false => world.at(flight.source).body.position,
        };
        Some(Shot {
            flight,
            weapon: (image.weapons_of(flight.source)).get(usize::from(flight.weapon))?,
            muzzle: (position, muzzle_height),
            age_ticks: world.age_ticks(flight),
            path_ticks: world.path_ticks(flight),
        })
    }

    /// Whether something bright is in view at this point. Darkness does not hide it.
    fn sees_light(&self, point: (Vec2, Meters)) -> bool {
        let (world, from) = (self.world, self.body.position);
        let bearing = (point.0 - from).direction();
        let mut sights = self.sights_on(bearing, 0);
        self.is_in_view(bearing, 0)
            && sights.any(|it| {
                from.is_within(point.0, it.range)
                    && world.veil_between(self.eye(), point).passes(it.kind)
            })
            && world.image.is_open(self.eye(), point)
    }

    fn gunfire(&self, shot: &Shot<'_>, kind: GunfireKind, at: Spot, age_ticks: u16) -> Gunfire {
        let Flight { source, number, .. } = *shot.flight;
        Gunfire {
            kind,
            shot: u32::from(source.0) << u16::BITS | u32::from(number),
            at,
            age_ticks,
            velocity: [Speed::ZERO; 3],
            is_own: source == self.vehicle,
            is_heavy: shot.weapon.indirect.is_some()
                || shot.weapon.effect_on(Armour::Heavy).harm() > Ratio::ZERO,
        }
    }
}
