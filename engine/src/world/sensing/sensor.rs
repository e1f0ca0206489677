//! Sensors: how the truth becomes perceptions.
//!
//! A scan looks again at about half of what the thinker holds, and takes a few glimpses of what
//! it does not. So its lines of sight are bounded, however many platforms are in range.

use super::visibility::{Look, reach_m};
use crate::behaviour::{Acquisition, Perception, RoughPlace, Source};
use crate::image::Side;
use crate::math::{Meters, Ratio, Vec2};
use crate::model::{EntityId, EventDetail, EventKind};
use crate::world::nearest::{Nearest, rough_distance_m, roughly_m};
use crate::world::{Events, Purpose, World};

pub(in crate::world) const PERIOD_TICKS: u16 = 20;
/// The sensor grid's cells are 2,048 m wide.
pub(in crate::world) const CELL_LOG2: u32 = 11;
/// How many platforms that it does not hold a scan looks for.
const GLIMPSES: usize = 3;
const HALF: Ratio = Ratio::from_milli(500);
/// A briefing is wrong if its platform is further than this from where it was said to be.
const BRIEFING_SLACK_M: u32 = 200;

impl World<'_> {
    /// Civilians have no enemies to look for.
    pub(in crate::world) fn sense(&mut self, id: EntityId, events: Events<'_>) -> Option<u16> {
        self.unit_row(id)?;
        if self.image.sensors_of(id).is_empty() || self.side_of(id) == Side::Neutral {
            return None;
        } else if self.at(id).body.is_mounted() || self.has_lost_link(id) {
            return Some(PERIOD_TICKS);
        }
        let scan = self.state.run.battle.0 / u32::from(PERIOD_TICKS);
        let held = self.at(id).mind.perceptions;
        for known in held.iter() {
            let is_due = (scan ^ u32::from(known.entity.0)) & 1 == 0;
            if is_due || known.acquisition == Acquisition::Detected {
                self.look_again(id, &known, scan, events);
            }
        }
        for target in self.pick_glimpses(id, scan).ids() {
            self.glimpse(id, target, scan, events);
        }
        Some(PERIOD_TICKS)
    }

    #[inline(always)]
    pub(in crate::world) fn side_of(&self, id: EntityId) -> Side {
        self.image
            .entity(id)
            .map_or(Side::Neutral, |spec| spec.side)
    }

    fn glimpse(
        &mut self,
        id: EntityId,
        target: EntityId,
        scan: u32,
        events: Events<'_>,
    ) -> Option<()> {
        let luck = self
            .draw(id, Purpose::Detection, pair(scan, target))
            .fraction();
        let look = self.look(id, target, luck)?;
        let found = self.first_impression(id, target, &look, scan)?;
        let is_held = self.note(id, self.placed(id, found, &look, scan));
        is_held.then(|| self.tell_of_detection(id, target, scan, events))
    }

    fn tell_of_detection(&self, id: EntityId, target: EntityId, scan: u32, events: Events<'_>) {
        let detail = EventDetail::Scan(scan as u16);
        events(self.event(EventKind::Detect, Some(id), Some(target), detail));
    }

    /// What is in view needs no luck to be seen again, and what is only known of needs half.
    fn look_again(&mut self, id: EntityId, known: &Perception, scan: u32, events: Events<'_>) {
        let target = known.entity;
        let luck = if known.is_fresh() {
            -Ratio::ONE
        } else {
            self.draw(id, Purpose::Detection, pair(scan, target))
                .fraction()
                * HALF
        };
        let Some(look) = self.look(id, target, luck) else {
            if known.source == Source::Briefing && self.is_disproved(id, known) {
                self.at_mut(id).mind.perceptions.forget(target);
            }
            return;
        };
        let Some(seen) = self.second_impression(id, known, &look, scan) else {
            return self.at_mut(id).mind.perceptions.forget(target);
        };
        self.note(id, self.placed(id, seen, &look, scan));
        if matches!(known.source, Source::Briefing | Source::Report) {
            self.tell_of_detection(id, target, scan, events);
        }
    }

    /// Whether `id` has a good view of where `known` was said to be, and it is not there.
    fn is_disproved(&self, id: EntityId, known: &Perception) -> bool {
        let said = known.place.position();
        let truth = self.in_play(known.entity);
        truth.is_none_or(|it| rough_distance_m(it.body.position - said) > BRIEFING_SLACK_M)
            && self.overlooks(id, said)
    }

    /// An intercept fixes a place only to about a thirty-second of its distance.
    fn placed(&self, id: EntityId, seen: Perception, look: &Look, scan: u32) -> Perception {
        let mut at = self.at(seen.entity).body.position;
        if look.source == Source::Emission {
            let spread = self.at(id).body.position.distance(at).scale(1, 32);
            let stray = |half| {
                self.draw(id, Purpose::Bearing, pair(scan << 1 | half, seen.entity))
                    .normal()
            };
            at += Vec2::new(spread * stray(0), spread * stray(1));
        }
        Perception {
            place: RoughPlace::near(at),
            age_s: 0,
            source: look.source,
            ..seen
        }
    }

    /// Draws lots among the strangers in the sensors' fields, with odds that favour the near. Each
    /// has its own lot, so one that comes or goes does not change the others'.
    fn pick_glimpses(&self, id: EntityId, scan: u32) -> Nearest<GLIMPSES> {
        let (own, side, sensors) = (self.at(id), self.side_of(id), self.image.sensors_of(id));
        let light = self.best_light();
        let range_m = sensors.iter().map(|it| reach_m(it, it.range, light)).max();
        let range = Meters::from_int(range_m.unwrap_or(0) as i32);
        let mistakes = sensors
            .iter()
            .map(|it| it.mistakes)
            .max()
            .unwrap_or_default();
        let draw = self.draw(id, Purpose::Search, scan);
        // Taking a friend for a stranger needs two mistakes: of where friends are, and of its markings.
        let is_confused = draw.chance(mistakes * mistakes);
        let is_fit = |target| {
            own.body
                .position
                .is_within(self.at(target).body.position, range)
                && self.in_action(target).is_some()
                && !own.mind.perceptions.holds(target)
                && (self.side_of(target) != side || !self.is_accounted_for(id, target))
                && self.is_in_field(id, target)
        };
        let sides = !(u8::from(!is_confused) << side as u8);
        self.draw_lots(sides, (own.body.position, range), draw.word(), &is_fit)
    }

    /// Every scan goes through all that are in range, so this loop is kept small and apart.
    #[inline(never)]
    fn draw_lots(
        &self,
        sides: u8,
        (from, range): (Vec2, Meters),
        word: u32,
        is_fit: &dyn Fn(EntityId) -> bool,
    ) -> Nearest<GLIMPSES> {
        let (mut best, furthest_m) = (Nearest::new(), roughly_m(range));
        self.sensor_grid.visit_layers(sides, from, range, |target| {
            let distance_m = rough_distance_m(self.at(target).body.position - from);
            if distance_m <= furthest_m {
                best.offer(distance_m * scramble(word, target), target, || {
                    is_fit(target)
                });
            }
        });
        best
    }

    /// A crew knows where its own unit is, and those with whom it shares a named net.
    fn is_accounted_for(&self, id: EntityId, friend: EntityId) -> bool {
        let nets = self.nets_of(id);
        self.are_comrades(id, friend) || (!nets.is_common() && nets.joins(self.nets_of(friend)))
    }
}

/// The counter of a draw that is made once for each target in each period.
#[inline]
pub(super) fn pair(period: u32, target: EntityId) -> u32 {
    period << 13 | u32::from(target.0)
}

/// A number from 1 to 1,024 for each target, from one random word.
#[inline(always)]
fn scramble(word: u32, target: EntityId) -> u32 {
    let mixed = (word ^ u32::from(target.0)).wrapping_mul(0x9e37_79b1);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 22) + 1
}
