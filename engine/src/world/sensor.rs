//! Sensors: how the truth becomes perceptions.
//!
//! A scan looks again at about half of what the thinker holds, and takes a few glimpses of what
//! it does not. So its lines of sight are bounded, however many platforms are in range.

use super::state::Entity;
use super::{Events, Purpose, World};
use crate::behaviour::{Acquisition, Perception, Place, Source};
use crate::image::{SensorType, Side};
use crate::math::{Meters, Ratio, Vec2};
use crate::model::{EntityId, EventKind};

pub(super) const PERIOD_TICKS: u16 = 20;
/// The sensor grid's cells are 1,024 m wide.
pub(super) const CELL_LOG2: u32 = 10;
/// How many platforms that it does not hold a scan looks for.
const GLIMPSES: usize = 3;

impl World<'_> {
    pub(super) fn sense(&mut self, id: EntityId, events: Events<'_>) -> Option<u16> {
        let range = self.image.sensors_of(id).iter().map(|s| s.range).max()?;
        let scan = self.state.run.battle.0 / u32::from(PERIOD_TICKS);
        let held = self.at(id).mind.perceptions;
        for known in held
            .iter()
            .filter(|known| (scan ^ u32::from(known.entity.0)) & 1 == 0)
        {
            self.look_again(id, known.entity);
        }
        for target in self.pick_glimpses(id, range, scan).into_iter().flatten() {
            let draw = self.draw(id, Purpose::Detection, scan << 13 | u32::from(target.0));
            if draw.chance(self.detection_chance(id, target))
                && self.has_line_of_sight(id, target)
                && self.perceive(id, target, Source::Sensor)
            {
                events(self.event(EventKind::Detect, Some(id), Some(target), scan as u16));
            }
        }
        Some(PERIOD_TICKS)
    }

    /// Whether the ground leaves the top of `target` in view from the top of `id`.
    pub(super) fn has_line_of_sight(&self, id: EntityId, target: EntityId) -> bool {
        self.top_of(id)
            .zip(self.top_of(target))
            .is_some_and(|(from, to)| self.image.terrain().is_clear(from, to))
    }

    pub(super) fn top_of(&self, id: EntityId) -> Option<(Vec2, Meters)> {
        let position = self.in_play(id)?.body.position;
        Some((position, self.image.platform_of(id)?.height))
    }

    /// Tells `id` where `target` is now, and says whether it had room for that.
    pub(super) fn perceive(&mut self, id: EntityId, target: EntityId, source: Source) -> bool {
        let new = Perception {
            entity: target,
            side: self.side_of(target),
            class: None,
            acquisition: Acquisition::Identified,
            has_attacked: source == Source::Flash,
            place: Place::near(self.at(target).body.position),
            age_s: 0,
            source,
        };
        let Entity { mind, body, .. } = &mut self.state.entities[id.index()];
        let loses_one = mind.perceptions.is_full() && mind.perceptions.of(target).is_none();
        let lost = &mut self.state.run.perceptions_lost;
        *lost = lost.saturating_add(loses_one.into());
        mind.perceptions.note(new, body.position)
    }

    #[inline]
    pub(super) fn side_of(&self, id: EntityId) -> Side {
        self.image
            .entity(id)
            .map_or(Side::Neutral, |spec| spec.side)
    }

    /// A platform that is already known needs no luck to be seen again.
    fn look_again(&mut self, id: EntityId, target: EntityId) {
        let Some(truth) = self.in_play(target) else {
            return;
        };
        let is_covered = self
            .sensors_covering(id, truth.body.position)
            .next()
            .is_some();
        if !is_covered || !self.has_line_of_sight(id, target) {
            return;
        }
        if truth.damage.is_destroyed() {
            self.at_mut(id).mind.perceptions.forget(target);
        } else {
            self.perceive(id, target, Source::Sensor);
        }
    }

    fn sensors_covering(&self, id: EntityId, at: Vec2) -> impl Iterator<Item = &SensorType> {
        let body = &self.at(id).body;
        let offset = at - body.position;
        let off_axis = (offset.direction() - body.turret).magnitude();
        self.image.sensors_of(id).iter().filter(move |sensor| {
            offset.length_squared() <= sensor.range.squared()
                && off_axis <= sensor.half_field.to_bits()
        })
    }

    fn detection_chance(&self, id: EntityId, target: EntityId) -> Ratio {
        let at = self.at(target).body.position;
        let distance_m = rough_distance_m(at - self.at(id).body.position);
        let chances = self.sensors_covering(id, at).map(|sensor| {
            let range_m = sensor.range.to_int().max(1) as u32;
            let loss = (distance_m.min(range_m) << 7) / range_m;
            sensor.acuity * (Ratio::ONE - Ratio::from_bits((loss << 8) as i32))
        });
        let signature = self.image.platform_of(target).map(|p| p.signature);
        chances.max().unwrap_or_default() * signature.unwrap_or_default()
    }

    /// Draws lots among the hostile platforms in the sensors' fields, with odds that favour the
    /// near. Each has its own lot, so one that comes or goes does not change the others'.
    fn pick_glimpses(
        &self,
        id: EntityId,
        range: Meters,
        scan: u32,
    ) -> [Option<EntityId>; GLIMPSES] {
        let (own, side) = (self.at(id), self.side_of(id));
        let word = self.draw(id, Purpose::Search, scan).word();
        let mut best = [u64::MAX; GLIMPSES];
        self.sensor_grid.visit(own.body.position, range, |target| {
            if !side.is_hostile_to(self.side_of(target)) {
                return;
            }
            let Some(truth) = self.in_play(target).filter(|e| !e.damage.is_destroyed()) else {
                return;
            };
            let at = truth.body.position;
            let lot = rough_distance_m(at - own.body.position) * scramble(word, target);
            let mut key = u64::from(lot) << 16 | u64::from(target.0);
            if key < best[GLIMPSES - 1]
                && own.body.position.is_within(at, range)
                && own.mind.perceptions.of(target).is_none()
                && self.sensors_covering(id, at).next().is_some()
            {
                for slot in &mut best {
                    (*slot, key) = (key.min(*slot), key.max(*slot));
                }
            }
        });
        best.map(|key| (key != u64::MAX).then_some(EntityId(key as u16)))
    }
}

/// The length to within 7 %, with no square root. It is under 2 to the power 20.
#[inline]
fn rough_distance_m(offset: Vec2) -> u32 {
    let [a, b] = [offset.east, offset.north]
        .map(|part| part.to_bits().unsigned_abs() >> Meters::FRACTION_BITS);
    a.max(b) + a.min(b) * 3 / 8
}

/// A number from 1 to 1,024 for each target, from one random word.
#[inline]
fn scramble(word: u32, target: EntityId) -> u32 {
    let mixed = (word ^ u32::from(target.0)).wrapping_mul(0x9e37_79b1);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 22) + 1
}
