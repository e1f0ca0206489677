//! What a sensor can make out from where it is: ground, cover, smoke and light.

use crate::behaviour::{Acquisition, Source};
use crate::image::{Light, SensorKind, SensorType, TREE_HEIGHT};
use crate::math::{Meters, Ratio, Vec2};
use crate::model::EntityId;
use crate::world::World;
use crate::world::combat::round::MOVING;
use crate::world::movement::body::Body;
use crate::world::nearest::rough_distance_m;

/// How high above an empty place a crew looks for the platform that should be there.
const EXPECTED_HEIGHT: Meters = Meters::from_int(2);

/// How high a burst throws earth.
const BURST_HEIGHT: Meters = Meters::from_int(10);

/// What the best of a platform's sensors offers of one target.
pub(in crate::world) struct Look {
    pub source: Source,
    /// The most that can be made out at this range.
    pub limit: Acquisition,
    /// Whether that takes no time: it is very near, or its transmitter tells what it is.
    pub is_plain: bool,
    /// The chance that this look finds it, or makes it out one degree better.
    pub chance: Ratio,
    pub mistakes: Ratio,
}

/// What a live crew has of one target before its eyes.
pub(in crate::world) struct Beheld {
    /// The most that can be made out at this range.
    pub limit: Acquisition,
    /// The chance that one glimpse finds it.
    pub chance: Ratio,
    /// How much of it shows, from its top down.
    pub shown: Meters,
}

/// Where a point lies from a platform's sensors, in the small numbers that a scan has time for.
#[derive(Clone, Copy)]
struct Bearing {
    off_axis: u16,
    /// In square metres, and saturated far beyond any sensor's range.
    distance_squared: u32,
    /// How light it is there.
    light: Light,
}

impl Bearing {
    #[inline]
    fn is_within(self, range_m: u32) -> bool {
        self.distance_squared <= range_m * range_m
    }
}

impl World<'_> {
    /// Of a point that is so much higher over its ground than `body` is over its own.
    #[inline]
    fn bearing(&self, body: &Body, at: Vec2, rise: Meters) -> Bearing {
        let offset = at - body.position;
        let squared =
            offset.length_squared().saturating_add(rise.squared()) >> (2 * Meters::FRACTION_BITS);
        Bearing {
            off_axis: (offset.direction() - body.turret).magnitude(),
            distance_squared: squared.try_into().unwrap_or(u32::MAX),
            light: self.light_at(at),
        }
    }

    /// Of `target`, from `id`.
    fn bearing_between(&self, id: EntityId, target: EntityId) -> Bearing {
        let rise = self.altitude_between(id, target);
        self.bearing(&self.at(id).body, self.at(target).body.position, rise)
    }

    /// How much higher over its ground `target` is than `id`.
    #[inline]
    pub(in crate::world) fn altitude_between(&self, id: EntityId, target: EntityId) -> Meters {
        self.altitude_of(target).unwrap_or_default() - self.altitude_of(id).unwrap_or_default()
    }

    /// The best look at `target` whose chance is more than `luck`.
    pub(super) fn look(&self, id: EntityId, target: EntityId, luck: Ratio) -> Option<Look> {
        let (from, to) = self.top_of(id).zip(self.top_of(target))?;
        let bearing = self.bearing_between(id, target);
        let shape = self.image.platform_of(target)?;
        let signature = self.signature_of(target)?;
        let distance_m = rough_distance_m(to.0 - from.0);
        let (mut veil, mut seen, mut heard) = (None, None::<Look>, None);
        let halvings = u32::from(self.at(id).systems.suppressed_s > 0);
        let concealment = self.concealment(to);
        // From above, trees and roofs hide all that does not move.
        if concealment > 0 && from.1 > TREE_HEIGHT * 2 && self.at(target).body.speed.abs() <= MOVING
        {
            return None;
        }
        for sensor in self.image.sensors_of(id) {
            if !self.can_find(sensor, bearing, id, target) {
                continue;
            }
            let is_intercept = sensor.kind == SensorKind::Intercept;
            let near = sensor.acuity * signature.to(sensor.kind);
            let halvings = halvings + if is_intercept { 0 } else { concealment };
            let chance = fade(
                near,
                distance_m,
                reach_m(sensor, sensor.range, bearing.light),
                halvings,
            );
            if chance <= luck {
                continue;
            }
            let look = self.look_with(sensor, bearing, chance);
            if is_intercept {
                heard = Some(look);
            } else if seen
                .as_ref()
                .is_none_or(|it| (look.limit, chance) > (it.limit, it.chance))
                && veil
                    .get_or_insert_with(|| self.veil_between(from, to))
                    .passes(sensor.kind)
            {
                seen = Some(look);
            }
        }
        let seen = seen.and_then(|look| {
            let chance = look.chance * share_shown(self.image.shown(from, to)?, shape.height);
            (chance > luck).then_some(Look { chance, ..look })
        });
        seen.or_else(|| heard.filter(|_| self.is_above_ground(id, target)))
    }

    /// Whether one sensor of `id` would show `target` to someone who looked, with no luck needed.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn shows(&self, id: EntityId, sensor: u8, target: EntityId) -> bool {
        let ends = self.top_of(id).zip(self.top_of(target));
        let sensor = self.image.sensors_of(id).get(usize::from(sensor));
        ends.zip(sensor).is_some_and(|((from, to), sensor)| {
            self.can_find(sensor, self.bearing_between(id, target), id, target)
                && if sensor.kind == SensorKind::Intercept {
                    self.is_above_ground(id, target)
                } else {
                    self.veil_between(from, to).passes(sensor.kind) && self.image.is_open(from, to)
                }
        })
    }

    /// Whether a gunner who knows where `target` is can keep a sight on it.
    pub(in crate::world) fn can_follow(&self, id: EntityId, target: EntityId) -> bool {
        let Some((from, to)) = self.top_of(id).zip(self.top_of(target)) else {
            return false;
        };
        let veil = self.veil_between(from, to);
        let sensors = self.image.sensors_of(id).iter().map(|sensor| sensor.kind);
        let mut kinds = sensors.chain([SensorKind::Optical]);
        kinds.any(|kind| kind != SensorKind::Intercept && veil.passes(kind))
            && self.image.is_open(from, to)
    }

    /// Whether `target` is in the field of a sight of `vehicle`, unmasked, and near enough to be
    /// recognised.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn is_in_sights(&self, vehicle: EntityId, target: EntityId) -> bool {
        let Some((from, to)) = self.top_of(vehicle).zip(self.top_of(target)) else {
            return false;
        };
        // Most are out of range, which is cheaper to find than a bearing.
        let shows = |sensor: &SensorType| {
            let reach =
                Meters::from_int(reach_m(sensor, sensor.recognition, self.light_at(to.0)) as i32);
            let bearing = || self.bearing_between(vehicle, target);
            sensor.kind != SensorKind::Intercept
                && from.0.is_within(to.0, reach)
                && (self.signature_of(target)).is_some_and(|it| it.to(sensor.kind) > Ratio::ZERO)
                && self.can_find(sensor, bearing(), vehicle, target)
                && self.veil_between(from, to).passes(sensor.kind)
        };
        self.image.sensors_of(vehicle).iter().any(shows) && self.image.is_open(from, to)
    }

    /// Whether `id` would recognise a platform that stood at `at`.
    pub(super) fn overlooks(&self, id: EntityId, at: Vec2) -> bool {
        self.top_of(id).is_some_and(|from| {
            let bearing = self.bearing(&self.at(id).body, at, from.1);
            let shows = |sensor: &SensorType| {
                matches!(sensor.kind, SensorKind::Optical | SensorKind::Thermal)
                    && bearing.off_axis <= sensor.half_field.to_bits()
                    && bearing.is_within(reach_m(sensor, sensor.recognition, bearing.light))
                    && self
                        .veil_between(from, (at, EXPECTED_HEIGHT))
                        .passes(sensor.kind)
            };
            self.image.sensors_of(id).iter().any(shows)
                && self.image.is_open(from, (at, EXPECTED_HEIGHT))
        })
    }

    /// How much of `target`, from its top down, the gun of `id` could hit from `from`.
    pub(in crate::world) fn shown_to_gun(
        &self,
        id: EntityId,
        from: Vec2,
        target: EntityId,
    ) -> Option<Meters> {
        self.shown_from((from, self.muzzle_of(id).1), target)
    }

    /// How much of `target`, from its top down, shows to an eye at a point.
    fn shown_from(&self, eye: (Vec2, Meters), target: EntityId) -> Option<Meters> {
        let shown = self.image.shown(eye, self.top_of(target)?)?;
        Some(shown.min(self.image.platform_of(target)?.height))
    }

    /// Whether `id` sees a shell burst at `at`. Darkness does not hide that.
    pub(in crate::world) fn sees_burst(&self, id: EntityId, at: Vec2) -> bool {
        self.top_of(id).is_some_and(|eye| {
            let shows = |sensor: &SensorType| {
                matches!(sensor.kind, SensorKind::Optical | SensorKind::Thermal)
                    && eye.0.is_within(at, sensor.range)
                    && self
                        .veil_between(eye, (at, BURST_HEIGHT))
                        .passes(sensor.kind)
            };
            self.image.sensors_of(id).iter().any(shows)
                && self.image.is_open(eye, (at, BURST_HEIGHT))
        })
    }

    /// What `sensors` of the live `vehicle`, which truly is as `body` says, show of `target`.
    pub(in crate::world) fn behold(
        &self,
        vehicle: EntityId,
        body: &Body,
        sensors: &mut dyn Iterator<Item = &SensorType>,
        target: EntityId,
    ) -> Option<Beheld> {
        let eye = (body.position, self.image.platform_of(vehicle)?.height);
        let (to, signature) = (self.top_of(target)?, self.signature_of(target)?);
        let (bearing, distance_m) = (
            self.bearing(body, to.0, self.altitude_between(vehicle, target)),
            rough_distance_m(to.0 - eye.0),
        );
        let (mut veil, mut best) = (None, None::<(Acquisition, Ratio)>);
        for sensor in sensors {
            let is_shown = signature.to(sensor.kind) > Ratio::ZERO
                && self.can_find(sensor, bearing, vehicle, target)
                && (veil.get_or_insert_with(|| self.veil_between(eye, to))).passes(sensor.kind);
            if is_shown {
                let near = sensor.acuity * signature.to(sensor.kind);
                let range_m = reach_m(sensor, sensor.range, bearing.light);
                let chance = fade(near, distance_m, range_m, self.concealment(to));
                let limit = self.look_with(sensor, bearing, chance).limit;
                best = best.max(Some((limit, chance)));
            }
        }
        let ((limit, chance), shown) = (best?, self.shown_from(eye, target)?);
        Some(Beheld {
            limit,
            chance: chance * share_shown(shown, self.image.platform_of(target)?.height),
            shown,
        })
    }

    /// How many times forest or buildings halve the chance of finding what has its top there.
    fn concealment(&self, (at, height): (Vec2, Meters)) -> u32 {
        2 * u32::from(height <= TREE_HEIGHT && self.image.cover_at(at).conceals())
    }

    /// Whether the line between their tops clears the ground, which is all that radio waves need.
    pub(in crate::world) fn is_above_ground(&self, id: EntityId, other: EntityId) -> bool {
        let ends = self.top_of(id).zip(self.top_of(other));
        ends.is_some_and(|(from, to)| self.image.terrain().is_clear(from, to))
    }

    /// Where the top of `id` is, and how high over the ground.
    pub(in crate::world) fn top_of(&self, id: EntityId) -> Option<(Vec2, Meters)> {
        let position = self.in_play(id)?.body.position;
        let altitude = self.altitude_of(id).unwrap_or_default();
        Some((position, altitude + self.image.platform_of(id)?.height))
    }

    /// Whether `target` is in the field of a sensor of `id`, and gives that something to find.
    pub(super) fn is_in_field(&self, id: EntityId, target: EntityId) -> bool {
        let bearing = self.bearing_between(id, target);
        let mut sensors = self.image.sensors_of(id).iter();
        sensors.any(|sensor| self.can_find(sensor, bearing, id, target))
    }

    #[inline]
    fn can_find(
        &self,
        sensor: &SensorType,
        bearing: Bearing,
        id: EntityId,
        target: EntityId,
    ) -> bool {
        bearing.off_axis <= sensor.half_field.to_bits()
            && bearing.is_within(reach_m(sensor, sensor.range, bearing.light))
            && match sensor.kind {
                SensorKind::Optical | SensorKind::Thermal => true,
                SensorKind::Radar => {
                    // A rotor moves, even in a hover.
                    let moves = self.at(target).body.speed.abs() > MOVING
                        || self.altitude_of(target).is_some_and(|it| it > Meters::ZERO);
                    moves && self.is_radiating(id)
                }
                SensorKind::Intercept => {
                    self.is_radiating(target) || self.jamming_range(target).is_some()
                }
            }
    }

    fn is_radiating(&self, id: EntityId) -> bool {
        let is_radar = |sensor: &SensorType| sensor.kind == SensorKind::Radar;
        self.in_action(id)
            .is_some_and(|it| !it.systems.are_active_sensors_off)
            && self.image.sensors_of(id).iter().any(is_radar)
    }

    fn look_with(&self, sensor: &SensorType, bearing: Bearing, chance: Ratio) -> Look {
        let identification_m = reach_m(sensor, sensor.identification, bearing.light);
        let is_intercept = sensor.kind == SensorKind::Intercept;
        Look {
            source: if is_intercept {
                Source::Emission
            } else {
                Source::Sensor
            },
            limit: if bearing.is_within(identification_m) {
                Acquisition::Identified
            } else if bearing.is_within(reach_m(sensor, sensor.recognition, bearing.light)) {
                Acquisition::Recognised
            } else {
                Acquisition::Detected
            },
            is_plain: is_intercept || bearing.is_within(identification_m / 4),
            chance,
            mistakes: sensor.mistakes,
        }
    }
}

/// One of a sensor's ranges, to a place that has this light.
#[inline(always)]
pub(super) fn reach_m(sensor: &SensorType, range: Meters, light: Light) -> u32 {
    let range_m = range.to_bits().unsigned_abs() >> Meters::FRACTION_BITS;
    let halvings = match sensor.kind {
        SensorKind::Optical => light.halvings(),
        _ => 0,
    };
    range_m.min(u16::MAX.into()) >> halvings
}

/// What masking leaves of the chance to find a target. Even a sight on a skyline catches the eye,
/// so it falls only to a quarter.
#[inline]
fn share_shown(shown: Meters, height: Meters) -> Ratio {
    if shown >= height {
        Ratio::ONE
    } else {
        (height + shown * 3).ratio_to(height * 4)
    }
}

/// A chance that falls to half at full range, and is then halved so many times more.
#[inline]
fn fade(near: Ratio, distance_m: u32, range_m: u32, halvings: u32) -> Ratio {
    let lost = (distance_m.min(range_m) << 7) / range_m.max(1);
    Ratio::from_bits(((near.to_bits() >> 8) * (256 - lost as i32)) >> halvings)
}
