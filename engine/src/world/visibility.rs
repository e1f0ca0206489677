//! What a sensor can make out from where it is: ground, cover, smoke and light.

use super::World;
use super::nearest::rough_distance_m;
use super::round::MOVING;
use crate::behaviour::{Acquisition, Source};
use crate::image::{SensorKind, SensorType};
use crate::math::{Meters, Ratio, Vec2};
use crate::model::EntityId;

const HALF: Ratio = Ratio::from_milli(500);
/// How high above an empty place a crew looks for the platform that should be there.
const EXPECTED_HEIGHT: Meters = Meters::from_int(2);

/// What the best of a platform's sensors offers of one target.
pub(super) struct Look {
    pub source: Source,
    /// The most that can be made out at this range.
    pub limit: Acquisition,
    /// Whether that takes no time: it is very near, or its transmitter tells what it is.
    pub is_plain: bool,
    /// The chance that this look finds it, or makes it out one degree better.
    pub chance: Ratio,
    pub mistakes: Ratio,
}

impl<'a> World<'a> {
    /// The best look at `target` whose chance is more than `luck`.
    pub(super) fn look(&self, id: EntityId, target: EntityId, luck: Ratio) -> Option<Look> {
        let (from, to) = self.top_of(id).zip(self.top_of(target))?;
        let (mut veil, mut is_screened) = (None, None);
        let mut best: Option<Look> = None;
        let merit = |look: &Look| (look.source == Source::Sensor, look.limit, look.chance);
        for sensor in self.sensors_on(id, target) {
            let look = self.look_with(sensor, id, target);
            if look.chance > luck
                && best.as_ref().is_none_or(|best| merit(&look) > merit(best))
                && veil
                    .get_or_insert_with(|| self.veil_between(from.0, to.0))
                    .passes(sensor.kind)
                && (sensor.kind == SensorKind::Intercept
                    || !*is_screened.get_or_insert_with(|| !self.is_open(from, to)))
            {
                best = Some(look);
            }
        }
        best.filter(|look| look.source == Source::Sensor || self.is_above_ground(id, target))
    }

    /// Whether a gunner who knows where `target` is can keep a sight on it.
    pub(super) fn can_follow(&self, id: EntityId, target: EntityId) -> bool {
        let Some((from, to)) = self.top_of(id).zip(self.top_of(target)) else {
            return false;
        };
        let veil = self.veil_between(from.0, to.0);
        let sensors = self.image.sensors_of(id).iter().map(|sensor| sensor.kind);
        let mut kinds = sensors.chain([SensorKind::Optical]);
        kinds.any(|kind| kind != SensorKind::Intercept && veil.passes(kind))
            && self.is_open(from, to)
    }

    /// Whether `id` would recognise a platform that stood at `at`.
    pub(super) fn overlooks(&self, id: EntityId, at: Vec2) -> bool {
        self.top_of(id).is_some_and(|from| {
            let shows = |sensor: &SensorType| {
                matches!(sensor.kind, SensorKind::Optical | SensorKind::Thermal)
                    && from
                        .0
                        .is_within(at, sensor.recognition * self.light_for(sensor))
                    && self.veil_between(from.0, at).passes(sensor.kind)
            };
            self.sensors_covering(id, at).any(shows) && self.is_open(from, (at, EXPECTED_HEIGHT))
        })
    }

    /// Whether neither the ground nor what stands on it hides one point from the other.
    pub(super) fn is_open(&self, from: (Vec2, Meters), to: (Vec2, Meters)) -> bool {
        self.image.terrain().is_clear(from, to) && !self.image.screening(from, to).is_opaque()
    }

    /// Whether the line between their tops clears the ground, which is all that radio waves need.
    pub(super) fn is_above_ground(&self, id: EntityId, other: EntityId) -> bool {
        let ends = self.top_of(id).zip(self.top_of(other));
        ends.is_some_and(|(from, to)| self.image.terrain().is_clear(from, to))
    }

    pub(super) fn top_of(&self, id: EntityId) -> Option<(Vec2, Meters)> {
        let position = self.in_play(id)?.body.position;
        Some((position, self.image.platform_of(id)?.height))
    }

    /// Multiplies a sensor's ranges.
    #[inline]
    pub(super) fn light_for(&self, sensor: &SensorType) -> Ratio {
        match sensor.kind {
            SensorKind::Optical => self.image.theatre().light.optical_share(),
            _ => Ratio::ONE,
        }
    }

    /// The sensors of `id` that have `target` in their fields, and that it gives something to find.
    pub(super) fn sensors_on(
        &self,
        id: EntityId,
        target: EntityId,
    ) -> impl Iterator<Item = &'a SensorType> {
        let body = &self.at(target).body;
        self.sensors_covering(id, body.position)
            .filter(move |sensor| match sensor.kind {
                SensorKind::Optical | SensorKind::Thermal => true,
                SensorKind::Radar => self.is_radiating(id) && body.speed.abs() > MOVING,
                SensorKind::Intercept => {
                    self.is_radiating(target) || self.jamming_range(target).is_some()
                }
            })
    }

    fn sensors_covering(&self, id: EntityId, at: Vec2) -> impl Iterator<Item = &'a SensorType> {
        let body = &self.at(id).body;
        let offset = at - body.position;
        let off_axis = (offset.direction() - body.turret).magnitude();
        self.image.sensors_of(id).iter().filter(move |sensor| {
            off_axis <= sensor.half_field.to_bits()
                && offset.length_squared() <= (sensor.range * self.light_for(sensor)).squared()
        })
    }

    fn is_radiating(&self, id: EntityId) -> bool {
        let is_radar = |sensor: &SensorType| sensor.kind == SensorKind::Radar;
        self.in_action(id)
            .is_some_and(|it| !it.systems.are_active_sensors_off)
            && self.image.sensors_of(id).iter().any(is_radar)
    }

    fn look_with(&self, sensor: &SensorType, id: EntityId, target: EntityId) -> Look {
        let (own, at) = (self.at(id), self.at(target).body.position);
        let (offset, light) = (at - own.body.position, self.light_for(sensor));
        let is_within = |range: Meters| offset.length_squared() <= (range * light).squared();
        let range_m = (sensor.range * light).to_int().max(1) as u32;
        let loss = (rough_distance_m(offset).min(range_m) << 7) / range_m;
        let signature = self
            .image
            .platform_of(target)
            .map(|it| it.signature.to(sensor.kind));
        let mut chance = sensor.acuity
            * (Ratio::ONE - Ratio::from_bits((loss << 8) as i32))
            * signature.unwrap_or_default();
        let is_intercept = sensor.kind == SensorKind::Intercept;
        if !is_intercept && self.image.cover_at(at).conceals() {
            chance = chance * HALF * HALF;
        }
        if own.systems.suppressed_s > 0 {
            chance = chance * HALF;
        }
        Look {
            source: if is_intercept {
                Source::Emission
            } else {
                Source::Sensor
            },
            limit: match (
                is_within(sensor.recognition),
                is_within(sensor.identification),
            ) {
                (true, true) => Acquisition::Identified,
                (true, false) => Acquisition::Recognised,
                (false, _) => Acquisition::Detected,
            },
            is_plain: is_intercept || is_within(sensor.identification * HALF * HALF),
            chance,
            mistakes: sensor.mistakes,
        }
    }
}
