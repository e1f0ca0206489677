//! Indirect fire: firing a shell, and what it does where it lands.

use super::damage::Blow;
use super::flight::{Fate, Launch};
use crate::behaviour::RoughPlace;
use crate::image::WeaponType;
use crate::math::{Meters, Ratio, Vec2};
use crate::model::{EntityId, EventDetail, EventKind};
use crate::world::nearest::{Nearest, rough_distance_m};
use crate::world::{Events, Purpose, World};

/// A shell affects only this many platforms, the nearest.
const MOST_AFFECTED: usize = 16;

impl World<'_> {
    /// A shell takes no notice of sides.
    pub(super) fn burst(
        &mut self,
        (source, number): (EntityId, u16),
        weapon: &WeaponType,
        at: Vec2,
        events: Events<'_>,
    ) -> Option<()> {
        let radius = weapon.indirect?.radius;
        let mut near = Nearest::<MOST_AFFECTED>::new();
        self.sensor_grid.visit(at, radius * 2, |id| {
            let position = self.at(id).body.position;
            near.offer(rough_distance_m(position - at), id, || {
                at.is_within(position, radius * 2)
                    && self.in_play(id).is_some_and(|it| !it.damage.is_destroyed())
            });
        });
        let mut has_hit = false;
        for target in near.ids() {
            let distance = at.distance(self.at(target).body.position);
            if distance < radius {
                has_hit = true;
                events(self.event(
                    EventKind::Hit,
                    Some(source),
                    Some(target),
                    EventDetail::Shot(number),
                ));
                let counter = u32::from(target.0) << u16::BITS | u32::from(number);
                let blow = Blow {
                    source: Some(source),
                    target,
                    detail: EventDetail::Shot(number),
                    effects: weapon.effects,
                    strength: (Ratio::ONE - distance.ratio_to(radius))
                        * self.share_unsheltered(target),
                    draw: self.draw(source, Purpose::Effect, counter),
                };
                self.strike(&blow, events);
            }
            self.alarm(target, weapon.suppression_s);
        }
        self.warn_of_shell(at, radius);
        if !has_hit {
            events(self.event(
                EventKind::Miss,
                Some(source),
                None,
                EventDetail::Shot(number),
            ));
        }
        Some(())
    }

    pub(super) fn fire_shell(
        &mut self,
        id: EntityId,
        weapon: &WeaponType,
        at: Vec2,
        events: Events<'_>,
    ) {
        let number = self.count_shot(id);
        let range = self.at(id).body.position.distance(at);
        let spread = Vec2::new(range * weapon.dispersion, range * weapon.aim_error).length();
        let stray = |purpose| spread * self.draw(id, purpose, number.into()).normal();
        let impact = at + Vec2::new(stray(Purpose::Deflection), stray(Purpose::Elevation));
        events(self.fire_event((id, number), weapon, None));
        let launch = Launch {
            source: id,
            number,
            weapon,
            fate: Fate::Bursts,
            range,
            end: (RoughPlace::near(impact).position(), Meters::ZERO),
        };
        self.launch(&launch, events);
    }
}
