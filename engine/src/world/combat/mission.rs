//! Fire missions: the calls that each gun has taken, which it fires one after another.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::round::MOVING;
use crate::behaviour::RoughPlace;
use crate::image::{IndirectFire, WeaponType};
use crate::model::{EntityId, Failure, System, TICKS_PER_SECOND};
use crate::world::comms::call::Call;
use crate::world::{Events, World};

/// Why a gun cannot take a call, from the furthest from firing to the nearest.
const OBSTACLES: [Failure; 7] = [
    Failure::NoGuns,
    Failure::GunsLost,
    Failure::Held,
    Failure::OutOfRange,
    Failure::NoAmmunition,
    Failure::GunsMoving,
    Failure::QueueFull,
];

/// A call that a gun has taken. The first in its row is the one that it is working on.
#[derive(Clone, Copy, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Mission {
    call: Call,
    rounds_left: u8,
    wait_s: u8,
    /// Whether any gun of the unit has fired for it.
    has_begun: bool,
}

/// A weapon that can shell a place.
struct Gun<'a> {
    number: u8,
    weapon: &'a WeaponType,
    indirect: IndirectFire,
}

impl<'a> World<'a> {
    /// How many missions `leader`'s unit would fire before `call`, or why it cannot take that.
    pub(in crate::world) fn missions_before(
        &self,
        leader: EntityId,
        call: Call,
    ) -> Result<u8, Failure> {
        let (mut fewest, mut why) = (None, Failure::NoGuns);
        for id in self.comrades(leader) {
            if self.is_served_by(id, call) {
                return Ok(0);
            }
            match self.free_place(id, call.place) {
                Ok((place, _)) => fewest = Some(fewest.unwrap_or(u8::MAX).min(place as u8)),
                Err(other) => why = Self::nearer_to_firing(why, other),
            }
        }
        fewest.ok_or(why)
    }

    /// Of two guns' reasons not to take a call, that of the one which came nearer to it.
    pub(in crate::world) fn nearer_to_firing(one: Failure, other: Failure) -> Failure {
        let rank = |why| OBSTACLES.iter().position(|&it| it == why);
        if rank(other) > rank(one) { other } else { one }
    }

    /// Gives a call to every gun of `leader`'s unit that can take it.
    pub(in crate::world) fn assign_mission(&mut self, leader: EntityId, call: Call) {
        if self.comrades(leader).any(|id| self.is_served_by(id, call)) {
            return;
        }
        for id in self.comrades(leader) {
            if let Ok((place, indirect)) = self.free_place(id, call.place) {
                self.state.missions.of_mut(id)[place] = Some(Mission {
                    call,
                    rounds_left: indirect.salvo,
                    wait_s: indirect.response_s,
                    has_begun: false,
                });
            }
        }
    }

    /// Runs each second. A gun that has moved off or cannot fire gives its mission up.
    pub(in crate::world) fn serve_gun(&mut self, id: EntityId, events: Events<'_>) -> Option<()> {
        let mut mission = (*self.state.missions.of(id).first()?)?;
        let gun = match self.gun_for(id, mission.call.place) {
            Ok(gun) => gun,
            Err(why) => {
                self.end_mission(id);
                let is_left_to_others = self.unit_missions(id).any(|it| it.call == mission.call);
                if !mission.has_begun && !is_left_to_others {
                    self.give_up_call(mission.call, why, events);
                }
                return None;
            }
        };
        mission.wait_s = mission.wait_s.saturating_sub(1);
        if mission.wait_s == 0 && !self.is_pinned(id) {
            *self
                .state
                .rounds
                .of_mut(id)
                .get_mut(usize::from(gun.number))? -= 1;
            self.fire_shell(id, gun.weapon, mission.call.place.position(), events);
            self.mark_begun(id, mission.call);
            let reload_s = u32::from(gun.weapon.reload_ticks).div_ceil(TICKS_PER_SECOND);
            mission.wait_s = reload_s.try_into().unwrap_or(u8::MAX);
            mission.rounds_left = mission.rounds_left.saturating_sub(1);
            mission.has_begun = true;
        }
        *self.state.missions.of_mut(id).first_mut()? = Some(mission);
        if mission.rounds_left == 0 {
            self.end_mission(id);
        }
        Some(())
    }

    /// Whether `id` is yet to shell the place of a thinker's call for another caller. Observers
    /// that see the same enemy would otherwise fill the guns' queue with one target.
    fn is_served_by(&self, id: EntityId, call: Call) -> bool {
        let covers = |mission: &Mission| {
            let (place, wanted) = (mission.call.place, call.place.position());
            let is_near = |gun: Gun<'_>| place.position().is_within(wanted, gun.indirect.radius);
            !mission.has_begun
                && mission.call.caller != call.caller
                && self.gun_for(id, place).is_ok_and(is_near)
        };
        let mut missions = self.state.missions.of(id).iter().flatten();
        missions.any(covers) && self.unit_of(call.caller).is_some()
    }

    /// Where in its row `id` would put a mission on `place`, and how it would fire that.
    fn free_place(
        &self,
        id: EntityId,
        place: RoughPlace,
    ) -> Result<(usize, IndirectFire), Failure> {
        let gun = self.gun_for(id, place)?;
        let free = self.state.missions.of(id).iter().position(Option::is_none);
        Ok((free.ok_or(Failure::QueueFull)?, gun.indirect))
    }

    /// The weapon with which `id` can shell `place` now.
    fn gun_for(&self, id: EntityId, place: RoughPlace) -> Result<Gun<'a>, Failure> {
        if self.state.missions.of(id).is_empty() {
            return Err(Failure::NoGuns);
        }
        let able = self.in_play(id).filter(|it| it.damage.can_fire());
        let body = &able.ok_or(Failure::GunsLost)?.body;
        if self.unit_of(id).is_none() || self.holder(id, System::Weapon).is_some() {
            return Err(Failure::Held);
        }
        let range = body.position.distance(place.position());
        let in_range = |(number, weapon): (u8, &'a WeaponType)| {
            let indirect = weapon.indirect.filter(|_| weapon.reaches(range))?;
            Some(Gun {
                number,
                weapon,
                indirect,
            })
        };
        let Some(gun) = self.loaded_weapons(id).find_map(in_range) else {
            let any = (0..=u8::MAX)
                .zip(self.image.weapons_of(id))
                .find_map(in_range);
            return Err(any.map_or(Failure::OutOfRange, |_| Failure::NoAmmunition));
        };
        if body.speed.abs() > MOVING {
            return Err(Failure::GunsMoving);
        }
        Ok(gun)
    }

    fn unit_missions(&self, id: EntityId) -> impl Iterator<Item = &Mission> {
        let rows = self.comrades(id).map(|gun| self.state.missions.of(gun));
        rows.flatten().flatten()
    }

    fn mark_begun(&mut self, id: EntityId, call: Call) {
        for gun in self.comrades(id) {
            for mission in self.state.missions.of_mut(gun).iter_mut().flatten() {
                mission.has_begun |= mission.call == call;
            }
        }
    }

    /// Drops `id`'s first mission, and moves the others up.
    fn end_mission(&mut self, id: EntityId) {
        let row = self.state.missions.of_mut(id);
        if let Some(last) = row.len().checked_sub(1) {
            row.copy_within(1.., 0);
            row[last] = None;
        }
    }
}
