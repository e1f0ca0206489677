//! Weapons: ammunition, and the gunner of a computer-generated platform.

use super::round::Round;
use crate::behaviour::Perception;
use crate::image::{Armour, Class, PlatformType, WeaponType};
use crate::math::{Angle, Meters, Ratio, Speed};
use crate::model::EntityId;
use crate::world::{Events, World};

/// From the order to engage to the first round.
pub(in crate::world) const FIRST_ROUND_TICKS: u16 = 30;
/// A gunner who cannot fire yet looks again after this.
const RETRY_TICKS: u16 = 10;
/// The turret is on the target when it is this near to its bearing.
const ON_TARGET: Angle = Angle::from_degrees(2);
/// Multiplies the aim error of a suppressed gunner behind armour. One with none does not fire.
const SUPPRESSED_AIM: i32 = 3;

impl<'a> World<'a> {
    /// The weapons that `id` can fire directly, with their numbers.
    pub(in crate::world) fn usable_weapons(
        &self,
        id: EntityId,
    ) -> impl Iterator<Item = (u8, &'a WeaponType)> {
        self.loaded_weapons(id)
            .filter(|(_, weapon)| weapon.indirect.is_none())
    }

    /// Its working weapons that have rounds, with their numbers.
    fn loaded_weapons(&self, id: EntityId) -> impl Iterator<Item = (u8, &'a WeaponType)> {
        let can_fire = self.in_play(id).is_some_and(|e| e.damage.can_fire());
        let weapons = (0..=u8::MAX).zip(self.image.weapons_of(id));
        let loaded = weapons.zip(self.state.rounds.of(id));
        loaded.filter_map(move |(weapon, &rounds)| (can_fire && rounds > 0).then_some(weapon))
    }

    /// Takes a round for this weapon, if `id` can fire it.
    pub(in crate::world) fn take_round(
        &mut self,
        id: EntityId,
        number: u8,
    ) -> Option<&'a WeaponType> {
        let (_, weapon) = self.usable_weapons(id).find(|weapon| weapon.0 == number)?;
        *self.state.rounds.of_mut(id).get_mut(usize::from(number))? -= 1;
        Some(weapon)
    }

    /// The number of `id`'s next shot.
    pub(in crate::world) fn count_shot(&mut self, id: EntityId) -> u16 {
        let entity = self.at_mut(id);
        let (shots, from_here) = (&mut entity.shots, &mut entity.mind.notes.rounds_from_here);
        *from_here = from_here.saturating_add(1);
        *shots = shots.wrapping_add(1);
        *shots
    }

    /// Runs while the thinker has a target. The wait after a round is the reloading.
    pub(in crate::world) fn shoot(&mut self, id: EntityId, events: Events<'_>) -> Option<u16> {
        let target = self.at(id).mind.intent.target?;
        Some(self.fire_at(id, target, events).unwrap_or(RETRY_TICKS))
    }

    fn fire_at(&mut self, id: EntityId, target: EntityId, events: Events<'_>) -> Option<u16> {
        let (own, truth) = (self.at(id), self.in_play(target)?);
        let held = own.mind.perceptions.of(target)?;
        let is_laid = (own.body.turret - own.body.lay?).magnitude() <= ON_TARGET.to_bits();
        if !is_laid || self.is_pinned(id) {
            return None;
        }
        let Some(number) =
            self.choose_weapon(id, &held, &|it| self.check_bears(id, it, target).is_ok())
        else {
            // A crew cannot tell how high an aircraft is until it tries to lay on it.
            let is_masked = self.airborne(target).is_some()
                || self.choose_weapon(id, &held, &|_| true).is_some();
            self.at_mut(id).body.is_gun_masked |= is_masked;
            return None;
        };
        if !self.can_follow(id, target) {
            return None;
        }
        if truth.damage.is_destroyed() {
            self.at_mut(id).mind.perceptions.forget(target);
            return None;
        }
        let shown = self.shown_to_gun(id, own.body.position, target);
        let mut unsteadiness = unsteadiness(own.body.speed, truth.body.speed);
        if own.systems.suppressed_s > 0 {
            unsteadiness = unsteadiness * SUPPRESSED_AIM;
        }
        self.at_mut(id).body.is_gun_masked = shown.is_none();
        let masked = self.image.platform_of(target)?.height - shown?;
        let weapon = self.take_round(id, number)?;
        let round = Round {
            source: id,
            number: self.count_shot(id),
            weapon,
            target,
            right: Meters::ZERO,
            // It aims at the middle of what shows.
            up: masked.scale(1, 2),
            aim_error: weapon.aim_error * unsteadiness,
        };
        self.fire(&round, events);
        Some(weapon.reload_ticks)
    }

    /// Whether `id` is suppressed with no armour to fire from behind.
    pub(super) fn is_pinned(&self, id: EntityId) -> bool {
        let is_soft = |platform: &PlatformType| platform.armour == Armour::Soft;
        self.at(id).systems.suppressed_s > 0 && self.image.platform_of(id).is_some_and(is_soft)
    }

    /// The weapon most likely to harm what the target is taken for, of those that `bears` allows.
    fn choose_weapon(
        &self,
        id: EntityId,
        held: &Perception,
        bears: &dyn Fn(&WeaponType) -> bool,
    ) -> Option<u8> {
        let range = self.range_between(id, held.entity);
        let platform = self.image.platform_of(held.entity)?;
        let mistaken = held.class.filter(|&class| class != platform.class);
        let armour = mistaken.map_or(platform.armour, Class::armour);
        let harm = |weapon: &WeaponType| weapon.effect_on(armour).harm();
        self.usable_weapons(id)
            .filter(|(_, weapon)| {
                weapon.reaches(range) && harm(weapon) > Ratio::ZERO && bears(weapon)
            })
            .min_by_key(|(number, weapon)| (-harm(weapon), *number))
            .map(|(number, _)| number)
    }
}

/// Multiplies the aim error. Each 8 m/s of the firer's speed, or 16 of the target's, adds one.
fn unsteadiness(own: Speed, target: Speed) -> Ratio {
    Ratio::ONE + Ratio::from_wide(own.abs().wide() * 2 + target.abs().wide())
}
