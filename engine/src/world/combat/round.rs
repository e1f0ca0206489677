//! Rounds: whether one is on target, its flight, and its arrival.
//!
//! Live vehicles' rounds and computer-generated ones take the same way through here.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::damage::Blow;
use crate::behaviour::RoughPlace;
use crate::image::WeaponType;
use crate::math::{Angle, Meters, Ratio, Speed, Vec2, divide};
use crate::model::{EntityId, Event, EventDetail, EventKind, Tick};
use crate::world::{Events, Purpose, World};

/// A hit from within this of the hull's axis is on its front or its rear.
const END_ON: Angle = Angle::from_degrees(45);
/// A platform that is faster than this counts as moving.
pub(in crate::world) const MOVING: Speed = Speed::from_milli(500);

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

/// A round on its way.
#[derive(Clone, Copy, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Flight {
    /// On the battle clock.
    due: Tick,
    source: EntityId,
    number: u16,
    weapon: u8,
    end: End,
}

/// Where a round is going.
#[derive(Clone, Copy, Serialize, Deserialize, MaxSize)]
pub(in crate::world) enum End {
    On(EntityId),
    Past(EntityId),
    Ground(RoughPlace),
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
        let end = if self.is_on_target(round, range) {
            End::On(target)
        } else {
            End::Past(target)
        };
        events(self.fire_event((source, number), round.weapon, Some(target)));
        self.frighten_civilians(self.at(source).body.position, self.at(target).body.position);
        self.launch((source, number), round.weapon, range, end, events);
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

    fn weapon_number(&self, source: EntityId, weapon: &WeaponType) -> u8 {
        let mut weapons = self.image.weapons_of(source).iter();
        weapons.position(|own| own == weapon).unwrap_or(0) as u8
    }

    /// A round that finds no room in the air arrives at once, and is counted.
    pub(super) fn launch(
        &mut self,
        (source, number): (EntityId, u16),
        weapon: &WeaponType,
        range: Meters,
        end: End,
        events: Events<'_>,
    ) {
        let ticks = weapon
            .speed
            .map_or(0, |speed| divide(range.wide(), speed.per_tick().wide()));
        let flight = Flight {
            due: self.state.run.battle + ticks.clamp(0, u16::MAX.into()) as u32,
            source,
            number,
            weapon: self.weapon_number(source, weapon),
            end,
        };
        if ticks > 0 {
            if let Some(slot) = self.state.flights.iter_mut().find(|slot| slot.is_none()) {
                *slot = Some(flight);
                return;
            }
            let hurried = &mut self.state.run.rounds_hurried;
            *hurried = hurried.saturating_add(1);
        }
        self.arrive(&flight, events);
    }

    pub(in crate::world) fn land_rounds(&mut self, events: Events<'_>) {
        let now = self.state.run.battle;
        for slot in 0..self.state.flights.len() {
            if let Some(flight) = self.state.flights[slot].take_if(|flight| flight.due <= now) {
                self.arrive(&flight, events);
            }
        }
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
        let muzzle = (
            self.at(source).body.position,
            self.image.platform_of(source)?.muzzle_height,
        );
        self.image.terrain().shown(muzzle, self.top_of(target)?)
    }

    fn range_between(&self, source: EntityId, target: EntityId) -> Meters {
        self.at(source)
            .body
            .position
            .distance(self.at(target).body.position)
    }

    fn is_on_target(&self, round: &Round<'_>, range: Meters) -> bool {
        let (weapon, own) = (round.weapon, &self.at(round.source).body);
        let draw = |purpose| self.draw(round.source, purpose, round.number.into());
        let spread = Vec2::new(range * weapon.dispersion, range * round.aim_error).length();
        let stray = |purpose| spread * draw(purpose).normal();
        let (half_width, half_height) = self.half_outline(round.target, own.position);
        let if_moving = |speed: Speed, factor| {
            if speed.abs() > MOVING {
                factor
            } else {
                Ratio::ONE
            }
        };
        let tabled = weapon.hit_by_range.at(range.ratio_to(weapon.range))
            * if_moving(own.speed, weapon.hit_firer_moving)
            * if_moving(self.at(round.target).body.speed, weapon.hit_target_moving);
        let height = round.up + stray(Purpose::Elevation);
        // Below what shows, the round strikes the crest.
        let clears_ground = || {
            let shown = self.shown_over_ground(round.source, round.target);
            shown.is_some_and(|shown| height >= half_height - shown)
        };
        weapon.reaches(range)
            && (round.right + stray(Purpose::Deflection)).abs() <= half_width
            && height.abs() <= half_height
            && clears_ground()
            && draw(Purpose::HitTable).chance(tabled)
    }

    fn arrive(&mut self, flight: &Flight, events: Events<'_>) -> Option<()> {
        let Flight { source, number, .. } = *flight;
        let weapon = self
            .image
            .weapons_of(source)
            .get(usize::from(flight.weapon))?;
        let (target, is_on) = match flight.end {
            End::On(target) => (target, true),
            End::Past(target) => (target, false),
            End::Ground(place) => return self.burst((source, number), weapon, place, events),
        };
        let is_there = self.in_play(target).is_some();
        let is_hit = is_on && is_there && (!weapon.is_guided || self.can_guide(source, target));
        let kind = if is_hit {
            EventKind::Hit
        } else {
            EventKind::Miss
        };
        events(self.event(kind, Some(source), Some(target), EventDetail::Shot(number)));
        if is_hit {
            let blow = Blow {
                source: Some(source),
                target,
                detail: EventDetail::Shot(number),
                effects: weapon.effects,
                strength: self.strength(source, weapon, target),
                draw: self.draw(source, Purpose::Effect, number.into()),
            };
            self.strike(&blow, events);
            self.alarm_comrades(target, source);
        }
        if is_there && self.alarm(target, weapon.suppression_s) {
            self.see_flash(target, source);
        }
        Some(())
    }

    fn can_guide(&self, source: EntityId, target: EntityId) -> bool {
        self.at(source).damage.can_fire()
            && !self.is_pinned(source)
            && self.can_follow(source, target)
    }

    /// What the weapon's kill tables give for this range and aspect.
    fn strength(&self, source: EntityId, weapon: &WeaponType, target: EntityId) -> Ratio {
        let body = &self.at(target).body;
        let back = self.at(source).body.position - body.position;
        let [front, side, rear] = weapon.kill_by_aspect;
        let aspect = match (back.direction() - body.heading).magnitude() {
            off if off <= END_ON.to_bits() => front,
            off if off < (Angle::HALF - END_ON).to_bits() => side,
            _ => rear,
        };
        weapon
            .kill_by_range
            .at(back.length().ratio_to(weapon.range))
            * aspect
    }
}
