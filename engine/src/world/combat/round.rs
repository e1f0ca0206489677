//! Rounds: whether one is on target, and if not where it goes.
//!
//! Live vehicles' rounds and computer-generated ones take the same way through here.

use super::flight::{Fate, Launch, ticks_to_fly};
use crate::image::{Line, WeaponType};
use crate::math::{Meters, Ratio, Speed, Vec2};
use crate::model::{EntityId, Event, EventDetail, EventKind, Failure};
use crate::world::{Events, Purpose, World};

/// A platform that is faster than this counts as moving.
pub(in crate::world) const MOVING: Speed = Speed::from_milli(500);

/// See [`World::share_well_led`].
const LENGTHS_THAT_HALVE: i32 = 3;
/// Nearer than this, a weapon's limits of elevation do not count.
const POINT_BLANK: Meters = Meters::from_int(20);

/// One round, or one burst, at an entity that is in play.
pub(in crate::world) struct Round<'a> {
    pub source: EntityId,
    /// The source's count of shots, which keys the round's draws and names its events.
    pub number: u16,
    pub weapon: &'a WeaponType,
    pub target: EntityId,
    /// How far right of the target's centre the gunner aimed.
    pub right: Meters,
    /// How far above it.
    pub up: Meters,
    /// The standard deviation of a computer-generated gunner's aim, as a share of the range.
    pub aim_error: Ratio,
}

impl World<'_> {
    /// Decides whether a round is on target, and sends it on its way.
    pub(in crate::world) fn fire(&mut self, round: &Round<'_>, events: Events<'_>) {
        let Round {
            source,
            target,
            number,
            ..
        } = *round;
        let range = self.range_between(source, target);
        let (right, up) = self.deviation(round, range);
        let (half_width, half_height) = self.half_outline(target, self.at(source).body.position);
        let altitude = self.altitude_of(target).unwrap_or_default();
        let is_in_outline = right.abs() <= half_width && up.abs() <= half_height;
        let (fate, end) = if is_in_outline && self.is_hit(round, range, up, half_height) {
            let position = self.at(target).body.position;
            (Fate::Hits(target), (position, altitude + half_height + up))
        } else {
            // A round that only the tables make miss must not be seen to go through its target.
            let above = match is_in_outline {
                true => -half_height,
                false => half_height + up,
            };
            let line = self.line_past((source, target), right, altitude + above);
            let end = self.end_of_line(source, round.weapon, line);
            (Fate::Misses(target), end)
        };
        events(self.fire_event((source, number), round.weapon, Some(target)));
        self.frighten_civilians(self.at(source).body.position, self.at(target).body.position);
        let launch = Launch {
            source,
            number,
            weapon: round.weapon,
            fate,
            range,
            end,
        };
        self.launch(&launch, events);
    }

    pub(in crate::world) fn fire_event(
        &self,
        (source, number): (EntityId, u16),
        weapon: &WeaponType,
        target: Option<EntityId>,
    ) -> Event {
        Event {
            weapon: self.weapon_number(source, weapon),
            ..self.event(
                EventKind::Fire,
                Some(source),
                target,
                EventDetail::Shot(number),
            )
        }
    }

    pub(super) fn weapon_number(&self, source: EntityId, weapon: &WeaponType) -> u8 {
        let mut weapons = self.image.weapons_of(source).iter();
        weapons.position(|own| own == weapon).unwrap_or(0) as u8
    }

    /// Half the width and half the height that `target` shows to someone at `from`.
    pub(in crate::world) fn half_outline(&self, target: EntityId, from: Vec2) -> (Meters, Meters) {
        let (body, half) = (&self.at(target).body, const { Ratio::from_milli(500) });
        let aspect = (body.position - from).direction() - body.heading;
        self.image
            .platform_of(target)
            .map_or_else(Default::default, |shape| {
                let width = shape.width * aspect.cos().abs() + shape.length * aspect.sin().abs();
                (width * half, shape.height * half)
            })
    }

    /// How much of `target` the ground leaves open to the gun of `source`. Leaves stop no round.
    fn shown_over_ground(&self, source: EntityId, target: EntityId) -> Option<Meters> {
        let shown = self
            .image
            .terrain()
            .shown(self.muzzle_of(source), self.top_of(target)?)?;
        Some(shown.min(self.image.platform_of(target)?.height))
    }

    /// Where the weapons of `id` are, and how high over the ground.
    pub(in crate::world) fn muzzle_of(&self, id: EntityId) -> (Vec2, Meters) {
        let above = self
            .image
            .platform_of(id)
            .map_or(Meters::ZERO, |it| it.muzzle_height);
        (
            self.at(id).body.position,
            above + self.altitude_of(id).unwrap_or_default(),
        )
    }

    /// The distance on the map, with what an aircraft's altitude adds.
    pub(super) fn range_between(&self, source: EntityId, target: EntityId) -> Meters {
        let on_map = (self.at(source).body.position).distance(self.at(target).body.position);
        Vec2::new(on_map, self.altitude_between(source, target)).length()
    }

    /// Whether `weapon` of `source` is for such a target, and can be laid on it.
    pub(in crate::world) fn check_bears(
        &self,
        source: EntityId,
        weapon: &WeaponType,
        target: EntityId,
    ) -> Result<(), Failure> {
        let altitude = self.altitude_of(target);
        let line = || {
            self.line_past(
                (source, target),
                Meters::ZERO,
                altitude.unwrap_or_default() + Meters::ONE,
            )
        };
        // A gun that cannot dip to what is at its tracks can still be laid on the rest of it.
        let is_point_blank = self.range_between(source, target) < POINT_BLANK;
        if !weapon.engages.includes(altitude.is_some()) {
            Err(Failure::CannotEngage)
        } else if !is_point_blank && !weapon.can_be_laid_at(line().elevation) {
            Err(Failure::OutOfElevation)
        } else {
            Ok(())
        }
    }

    /// How far right of the target's centre the round passes, and how far above it.
    fn deviation(&self, round: &Round<'_>, range: Meters) -> (Meters, Meters) {
        let spread = Vec2::new(range * round.weapon.dispersion, range * round.aim_error).length();
        let stray = |purpose| {
            spread
                * self
                    .draw(round.source, purpose, round.number.into())
                    .normal()
        };
        (
            round.right + stray(Purpose::Deflection),
            round.up + stray(Purpose::Elevation),
        )
    }

    /// Whether a round that passes through the target's outline, so far above its centre, hits it.
    fn is_hit(&self, round: &Round<'_>, range: Meters, up: Meters, half_height: Meters) -> bool {
        let weapon = round.weapon;
        let if_moving = |id: EntityId, factor| {
            if self.at(id).body.speed.abs() > MOVING {
                factor
            } else {
                Ratio::ONE
            }
        };
        let tabled = weapon.hit_by_range.at(range.ratio_to(weapon.range))
            * if_moving(round.source, weapon.hit_firer_moving)
            * if_moving(round.target, weapon.hit_target_moving)
            * self.share_well_led(round, range);
        // Below what shows, the round strikes the crest.
        let clears_ground = || {
            let shown = self.shown_over_ground(round.source, round.target);
            shown.is_some_and(|shown| up >= half_height - shown)
        };
        let draw = || self.draw(round.source, Purpose::HitTable, round.number.into());
        weapon.reaches(range) && clears_ground() && draw().chance(tabled)
    }

    /// What is left of the chance to hit an aircraft with a round that is not guided. It is halved
    /// if the aircraft flies a few of its own lengths while the round is on its way.
    fn share_well_led(&self, round: &Round<'_>, range: Meters) -> Ratio {
        let shape = self
            .airborne(round.target)
            .and(self.image.platform_of(round.target));
        let Some(shape) = shape.filter(|_| !round.weapon.is_guided) else {
            return Ratio::ONE;
        };
        let flown = self.at(round.target).body.speed.per_tick()
            * i32::from(ticks_to_fly(round.weapon, range));
        let forgiven = shape.length * LENGTHS_THAT_HALVE;
        forgiven.ratio_to(forgiven + flown.abs())
    }

    /// The line from the muzzle through a point so far right of the target and so high above its ground.
    fn line_past(
        &self,
        (source, target): (EntityId, EntityId),
        right: Meters,
        above: Meters,
    ) -> Line {
        let ((from, muzzle_height), to) = (self.muzzle_of(source), self.at(target).body.position);
        let muzzle = self.image.ground_height(from) + muzzle_height;
        let aside = Vec2::from_frame((to - from).direction(), Meters::ZERO, right);
        Line::towards(
            to - from + aside,
            self.image.ground_height(to) + above - muzzle,
        )
    }
}
