//! Rounds on their way: where each one's path ends, and what it does when it arrives.
//!
//! A round keeps its row for a little after it has fallen, so that crews can be shown where.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::damage::Blow;
use crate::image::{Line, WeaponType};
use crate::math::{Angle, Meters, Ratio, Vec2, divide};
use crate::model::{EntityId, EventDetail, EventKind, Point};
use crate::world::{Events, Purpose, World};

/// A hit from within this of the hull's axis is on its front or its rear.
const END_ON: Angle = Angle::from_degrees(45);
/// How long a round is kept after it has fallen.
const LINGER_TICKS: u16 = 10;

/// No round flies for longer, so that its age fits 16 bits.
const LONGEST_TICKS: i64 = 60_000;

/// A round that is on its way, or has just fallen. A large battle has hundreds, so it is kept small.
#[derive(Clone, Copy, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Flight {
    /// The low bits of the battle clock when it was fired.
    fired: u16,
    pub source: EntityId,
    pub number: u16,
    pub weapon: u8,
    pub fate: Fate,
    /// How long it takes to reach what it was fired at, where its fate is carried out.
    pub arrival_ticks: u16,
    pub has_arrived: bool,
    pub end: Point,
}

/// What is to come of a round.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub(in crate::world) enum Fate {
    Hits(EntityId),
    Misses(EntityId),
    /// It is a shell, which does its work at the end of its path. An observer may be waiting for it.
    Bursts {
        is_ranging: bool,
    },
    /// It was fired at no entity, and is known to have missed as soon as it is fired.
    Strays,
}

/// A round as it leaves the muzzle.
pub(in crate::world) struct Launch<'a> {
    pub source: EntityId,
    pub number: u16,
    pub weapon: &'a WeaponType,
    pub fate: Fate,
    /// The distance to what it was fired at.
    pub range: Meters,
    pub end: (Vec2, Meters),
}

impl World<'_> {
    /// A round that finds no room in the air arrives at once, and is counted.
    pub(in crate::world) fn launch(&mut self, round: &Launch<'_>, events: Events<'_>) {
        let mut flight = Flight {
            fired: self.state.run.battle.0 as u16,
            source: round.source,
            number: round.number,
            weapon: self.weapon_number(round.source, round.weapon),
            fate: round.fate,
            arrival_ticks: ticks_to_fly(round.weapon, round.range),
            has_arrived: round.fate == Fate::Strays,
            end: Point::new(round.end),
        };
        let row = self.free_flight_row();
        if !flight.has_arrived && (flight.arrival_ticks == 0 || row.is_none()) {
            let hurried = &mut self.state.run.rounds_hurried;
            *hurried = hurried.saturating_add((flight.arrival_ticks > 0).into());
            self.arrive(&mut flight, events);
        }
        if let Some(row) = row {
            self.state.flights[row] = Some(flight);
        }
    }

    /// A round that is kept only to be seen gives way to a new one: the oldest, and a crew's last.
    fn free_flight_row(&self) -> Option<usize> {
        let rows = || self.state.flights.iter();
        rows().position(Option::is_none).or_else(|| {
            let spent = rows().flatten().zip(0..).filter(|it| it.0.has_arrived);
            let rank = |(flight, row): &(&Flight, usize)| {
                let since_ticks = self.age_ticks(flight).saturating_sub(flight.arrival_ticks);
                (self.unit_row(flight.source).is_some(), since_ticks, *row)
            };
            spent.max_by_key(rank).map(|(_, row)| row)
        })
    }

    /// Where a shot's path ends, and how high over the ground, while the world still has that round.
    #[cfg(feature = "unstable")]
    pub fn end_of_shot(&self, source: EntityId, number: u16) -> Option<(Vec2, Meters)> {
        let mut flights = self.state.flights.iter().flatten();
        let flight = flights.find(|it| (it.source, it.number) == (source, number))?;
        Some(flight.end.point())
    }

    /// How long ago a round was fired.
    pub(in crate::world) fn age_ticks(&self, flight: &Flight) -> u16 {
        (self.state.run.battle.0 as u16).wrapping_sub(flight.fired)
    }

    /// How long a round takes to the end of its path, which for a miss is short of its target or beyond.
    pub(in crate::world) fn path_ticks(&self, flight: &Flight) -> u16 {
        let weapons = self.image.weapons_of(flight.source);
        match (flight.fate, weapons.get(usize::from(flight.weapon))) {
            (Fate::Misses(_) | Fate::Strays, Some(weapon)) => {
                let from = self.at(flight.source).body.position;
                ticks_to_fly(weapon, from.distance(flight.end.point().0))
            }
            _ => flight.arrival_ticks,
        }
    }

    /// Where the path of a round of `source` along `line` ends: on the ground, or else in the air
    /// at the weapon's range.
    pub(in crate::world) fn end_of_line(
        &self,
        source: EntityId,
        weapon: &WeaponType,
        line: Line,
    ) -> (Vec2, Meters) {
        self.image
            .follow_line(self.muzzle_of(source), line, weapon.range)
    }

    pub(in crate::world) fn land_rounds(&mut self, events: Events<'_>) {
        for row in 0..self.state.flights.len() {
            let Some(flight) = &self.state.flights[row] else {
                continue;
            };
            let age_ticks = self.age_ticks(flight);
            if age_ticks < flight.arrival_ticks {
                continue;
            }
            if !flight.has_arrived {
                let mut flight = *flight;
                self.arrive(&mut flight, events);
                self.state.flights[row] = Some(flight);
            }
            let is_gone = self.state.flights[row].as_ref().is_some_and(|flight| {
                // The first test saves working out the path of each round that is still lingering.
                age_ticks - flight.arrival_ticks >= LINGER_TICKS
                    && age_ticks.saturating_sub(self.path_ticks(flight)) >= LINGER_TICKS
            });
            if is_gone {
                self.state.flights[row] = None;
            }
        }
    }

    fn arrive(&mut self, flight: &mut Flight, events: Events<'_>) -> Option<()> {
        flight.has_arrived = true;
        let Flight { source, number, .. } = *flight;
        let weapons = self.image.weapons_of(source);
        let weapon = weapons.get(usize::from(flight.weapon))?;
        let (place, height) = flight.end.point();
        let target = match flight.fate {
            Fate::Hits(target) | Fate::Misses(target) => target,
            Fate::Bursts { is_ranging } => {
                self.burst((source, number), weapon, place, events);
                return is_ranging.then(|| self.adjust_fire(source, place, events))?;
            }
            Fate::Strays => return None,
        };
        let is_there = self.in_play(target).is_some();
        let is_on = flight.fate == Fate::Hits(target);
        let is_hit = is_on && is_there && (!weapon.is_guided || self.can_guide(source, target));
        if is_hit {
            flight.end = Point::new((self.at(target).body.position, height));
        } else if is_on {
            let beneath = self.altitude_of(target).unwrap_or_default();
            (flight.fate, flight.end) = (Fate::Misses(target), Point::new((place, beneath)));
        }
        let kind = if is_hit {
            EventKind::Hit
        } else {
            EventKind::Miss
        };
        let event = self.event(kind, Some(source), Some(target), EventDetail::Shot(number));
        events(event.at(flight.end.point()));
        if is_hit {
            let blow = Blow {
                source: Some(source),
                target,
                detail: EventDetail::Shot(number),
                effects: weapon.effects,
                strength: self.strength(source, weapon, target)
                    * self.share_unsheltered(target, false),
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

    /// Whether a guided round of `id` is on its way.
    pub(in crate::world) fn is_guiding(&self, id: EntityId) -> bool {
        let weapons = self.image.weapons_of(id);
        let is_its = |it: &Flight| {
            it.source == id
                && !it.has_arrived
                && weapons
                    .get(usize::from(it.weapon))
                    .is_some_and(|it| it.is_guided)
        };
        weapons.iter().any(|it| it.is_guided) && self.state.flights.iter().flatten().any(is_its)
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

pub(super) fn ticks_to_fly(weapon: &WeaponType, distance: Meters) -> u16 {
    let ticks = (weapon.speed).map_or(0, |it| divide(distance.wide(), it.per_tick().wide()));
    ticks.clamp(0, LONGEST_TICKS) as u16
}
