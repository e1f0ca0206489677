//! Indirect fire: answering a call, and what a shell does where it lands.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::damage::Blow;
use super::round::{End, MOVING};
use crate::behaviour::RoughPlace;
use crate::image::{IndirectFire, WeaponType};
use crate::math::{Ratio, Vec2};
use crate::model::{EntityId, EventDetail, EventKind, System, TICKS_PER_SECOND};
use crate::world::nearest::{Nearest, rough_distance_m};
use crate::world::{Events, Purpose, World};

/// A shell affects only this many platforms, the nearest.
const MOST_AFFECTED: usize = 16;

/// A call for fire that a gun is answering.
#[derive(Clone, Copy, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Mission {
    place: RoughPlace,
    rounds_left: u8,
    wait_s: u8,
}

impl<'a> World<'a> {
    /// Gives a call to the nearest unit on the caller's nets that has a gun ready for it, and says
    /// whether that unit heard. All its ready guns fire.
    pub(in crate::world) fn assign_mission(&mut self, caller: EntityId, place: RoughPlace) -> bool {
        let from = self.at(caller).body.position;
        let mut nearest = Nearest::<1>::new();
        for leader in self.net_leaders(caller) {
            let is_ready = |gun| self.mission_for(gun, place).is_some();
            let distance_m = rough_distance_m(self.at(leader).body.position - from);
            nearest.offer(distance_m, leader, || self.comrades(leader).any(is_ready));
        }
        let heard = nearest.ids().find(|&leader| self.is_linked(caller, leader));
        for gun in heard
            .map(|leader| self.comrades(leader))
            .into_iter()
            .flatten()
        {
            if let Some(mission) = self.mission_for(gun, place) {
                self.set_mission(gun, Some(mission));
            }
        }
        heard.is_some()
    }

    /// A platform that is no gun has no mission, and is left so.
    pub(in crate::world) fn set_mission(&mut self, id: EntityId, mission: Option<Mission>) {
        self.state.missions.of_mut(id).fill(mission);
    }

    /// Runs each second. A gun that has moved off or cannot fire gives its mission up.
    pub(in crate::world) fn serve_gun(&mut self, id: EntityId, events: Events<'_>) -> Option<()> {
        let mut mission = self.state.missions.of_mut(id).first_mut()?.take()?;
        if self.holder(id, System::Weapon).is_some() {
            return None;
        }
        let (number, weapon, _) = self.gun_for(id, mission.place)?;
        mission.wait_s = mission.wait_s.saturating_sub(1);
        if mission.wait_s == 0 && !self.is_pinned(id) {
            *self.state.rounds.of_mut(id).get_mut(usize::from(number))? -= 1;
            self.fire_shell(id, weapon, mission.place.position(), events);
            let reload_s = u32::from(weapon.reload_ticks).div_ceil(TICKS_PER_SECOND);
            mission.wait_s = reload_s.try_into().unwrap_or(u8::MAX);
            mission.rounds_left = mission.rounds_left.saturating_sub(1);
        }
        self.set_mission(id, (mission.rounds_left > 0).then_some(mission));
        Some(())
    }

    /// A shell takes no notice of sides.
    pub(super) fn burst(
        &mut self,
        (source, number): (EntityId, u16),
        weapon: &WeaponType,
        place: RoughPlace,
        events: Events<'_>,
    ) -> Option<()> {
        let (at, radius) = (place.position(), weapon.indirect?.radius);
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
                    strength: Ratio::ONE - distance.ratio_to(radius),
                    draw: self.draw(source, Purpose::Effect, counter),
                };
                self.strike(&blow, events);
            }
            self.alarm(target, weapon.suppression_s);
        }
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

    fn mission_for(&self, id: EntityId, place: RoughPlace) -> Option<Mission> {
        let (.., indirect) = self.gun_for(id, place)?;
        let is_free = self.state.missions.of(id).first()?.is_none();
        is_free.then_some(Mission {
            place,
            rounds_left: indirect.salvo,
            wait_s: indirect.response_s,
        })
    }

    /// The weapon with which `id` can shell `place` from a halt.
    fn gun_for(
        &self,
        id: EntityId,
        place: RoughPlace,
    ) -> Option<(u8, &'a WeaponType, IndirectFire)> {
        let body = &self.at(id).body;
        self.loaded_weapons(id).find_map(|(number, weapon)| {
            let indirect = weapon.indirect.filter(|_| body.speed.abs() <= MOVING)?;
            let range = body.position.distance(place.position());
            weapon.reaches(range).then_some((number, weapon, indirect))
        })
    }

    fn fire_shell(&mut self, id: EntityId, weapon: &WeaponType, at: Vec2, events: Events<'_>) {
        let number = self.count_shot(id);
        let range = self.at(id).body.position.distance(at);
        let spread = Vec2::new(range * weapon.dispersion, range * weapon.aim_error).length();
        let stray = |purpose| spread * self.draw(id, purpose, number.into()).normal();
        let impact = at + Vec2::new(stray(Purpose::Deflection), stray(Purpose::Elevation));
        events(self.fire_event((id, number), weapon, None));
        self.launch(
            (id, number),
            weapon,
            range,
            End::Ground(RoughPlace::near(impact)),
            events,
        );
    }
}
