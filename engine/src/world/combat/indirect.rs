//! Indirect fire: firing a shell, and what it does where it lands.

use super::damage::Blow;
use super::flare::Flare;
use super::flight::{Fate, Launch, ticks_to_fly};
use crate::image::WeaponType;
use crate::math::{Meters, Ratio, Vec2};
use crate::model::{EntityId, EventDetail, EventKind, Shell};
use crate::world::nearest::{Nearest, rough_distance_m};
use crate::world::{Events, Purpose, World};

/// A shell affects only this many platforms, the nearest.
const MOST_AFFECTED: usize = 16;

impl World<'_> {
    pub(super) fn burst(
        &mut self,
        (source, number): (EntityId, u16),
        weapon: &WeaponType,
        at: Vec2,
        events: Events<'_>,
    ) -> Option<()> {
        let shell = weapon.indirect?;
        let kind = match shell.shell {
            Shell::HighExplosive => return self.explode((source, number), weapon, at, events),
            Shell::Smoke => {
                self.add_cloud(at, (shell.radius.to_int() as u8, shell.duration_s), false);
                EventKind::SmokeShell
            }
            Shell::Illumination => {
                self.light_flare(at, &shell);
                EventKind::Flare
            }
        };
        let height = if kind == EventKind::Flare {
            Flare::HEIGHT
        } else {
            Meters::ZERO
        };
        events(
            self.event(kind, Some(source), None, EventDetail::Shot(number))
                .at((at, height)),
        );
        Some(())
    }

    /// A shell takes no notice of sides.
    fn explode(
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
                    && !self.is_above_blasts(id)
            });
        });
        let mut has_hit = false;
        for target in near.ids() {
            let distance = at.distance(self.at(target).body.position);
            if distance < radius {
                has_hit = true;
                events(
                    self.event(
                        EventKind::Hit,
                        Some(source),
                        Some(target),
                        EventDetail::Shot(number),
                    )
                    .on(at),
                );
                let counter = u32::from(target.0) << u16::BITS | u32::from(number);
                let blow = Blow {
                    source: Some(source),
                    target,
                    detail: EventDetail::Shot(number),
                    effects: weapon.effects,
                    strength: (Ratio::ONE - distance.ratio_to(radius))
                        * self.share_unsheltered(target, true),
                    draw: self.draw(source, Purpose::Effect, counter),
                };
                self.strike(&blow, events);
            }
            self.alarm(target, weapon.suppression_s);
        }
        self.warn_of_shell(at, radius);
        if !has_hit {
            events(
                self.event(
                    EventKind::Miss,
                    Some(source),
                    None,
                    EventDetail::Shot(number),
                )
                .on(at),
            );
        }
        Some(())
    }

    /// Gives the ticks that the shell will take.
    pub(super) fn fire_shell(
        &mut self,
        id: EntityId,
        weapon: &WeaponType,
        at: Vec2,
        is_ranging: bool,
        events: Events<'_>,
    ) -> u16 {
        let number = self.count_shot(id);
        let range = self.at(id).body.position.distance(at);
        let spread = Vec2::new(range * weapon.dispersion, range * weapon.aim_error).length();
        let stray = |purpose| spread * self.draw(id, purpose, number.into()).normal();
        let impact = at
            + Vec2::new(stray(Purpose::Deflection), stray(Purpose::Elevation))
            + self.map_error(
                id,
                range * weapon.indirect.map_or(Ratio::ZERO, |it| it.map_error),
            );
        events(self.fire_event((id, number), weapon, None));
        let launch = Launch {
            source: id,
            number,
            weapon,
            fate: Fate::Bursts { is_ranging },
            range,
            end: (impact, Meters::ZERO),
        };
        self.launch(&launch, events);
        ticks_to_fly(weapon, range)
    }

    /// A unit's guns are all wrong in the same way for the whole run, as by a poor survey. So
    /// whoever sees their rounds fall can correct for it.
    fn map_error(&self, id: EntityId, deviation: Meters) -> Vec2 {
        let first = self.comrades(id).next().unwrap_or(id);
        let part = |axis| deviation * self.draw(first, Purpose::MapError, axis).normal();
        Vec2::new(part(0), part(1))
    }
}
