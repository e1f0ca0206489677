//! Entities of the outside pool, and rounds whose flight another simulator has worked out.
//!
//! Such an entity is there for as long as a station holds it, with every one of its systems.

use super::hold::Hold;
use crate::math::Meters;
use crate::model::{
    Creation, Detonation, EntityId, Event, EventDetail, EventKind, Failure, StationId, System, Tick,
};
use crate::world::combat::flight::{Fate, Launch};
use crate::world::movement::air::Airborne;
use crate::world::movement::body::Body;
use crate::world::{Events, World};

impl World<'_> {
    /// A creation that is not new changes nothing if the entity is there.
    pub(super) fn create(
        &mut self,
        by: StationId,
        id: EntityId,
        creation: Creation,
        events: Events<'_>,
    ) -> Result<(), Failure> {
        match self.holder(id, System::Mover) {
            _ if !self.image.is_outside(id) => return Err(Failure::NoSuchThing),
            _ if self.has_ended() => return Err(Failure::Ended),
            Some(holder) if holder != by => return Err(Failure::Held),
            Some(_) if !creation.is_new => return Ok(()),
            Some(_) => self.remove(by, id, events),
            None => {}
        }
        if creation.is_new {
            self.revive(id);
            if let Some(row) = self.image.specialists().aircraft_row(id) {
                self.state.aircraft[row] = Airborne::new(&self.image.specialists().aircraft[row]);
            }
        }
        let position = self.image.terrain().clamp(creation.position);
        self.relocate(id, position);
        self.restart_movement(id);
        self.state.stations[by.index()].may_hold = true;
        let entity = self.at_mut(id);
        entity.body = Body::at(position, creation.heading);
        (entity.is_present, entity.hold) = (true, Some(Hold::whole(by)));
        self.rouse(id);
        let placed = &mut |event: Event| events(event.on(position));
        self.announce(EventKind::Create, by, (id, System::Mover), placed);
        Ok(())
    }

    /// It keeps its damage, so that it still counts as lost, and a fade on the radio mends nothing.
    pub(super) fn remove(&mut self, by: StationId, id: EntityId, events: Events<'_>) {
        self.cut_off(id, events);
        self.clear_mind(id);
        self.end_hold(id);
        let entity = self.at_mut(id);
        entity.is_present = false;
        entity.body.stop();
        self.announce(EventKind::Remove, by, (id, System::Mover), events);
    }

    /// The round is fired and arrives at once. What it does there is for this world's tables to say.
    pub(super) fn detonate(
        &mut self,
        id: EntityId,
        stamp: Tick,
        round: Detonation,
        events: Events<'_>,
    ) -> Result<(), Failure> {
        self.check_time(stamp)?;
        self.check_in_action(id)?;
        let target = round.target.map(|(target, _)| target);
        if let Some(target) = target {
            self.check_target(id, target)?;
        }
        let weapon = self.image.weapons_of(id).get(usize::from(round.weapon));
        let weapon = weapon.ok_or(Failure::NoWeapon)?;
        if !self.at(id).damage.can_fire() {
            return Err(Failure::CannotFire);
        }
        let number = self.count_shot(id);
        let mut end = (self.image.terrain().clamp(round.place), Meters::ZERO);
        events(self.fire_event((id, number), weapon, target));
        self.frighten_civilians(self.at(id).body.position, end.0);
        let fate = match round.target {
            _ if weapon.indirect.is_some() => Fate::Bursts { is_ranging: false },
            Some((target, true)) => {
                let (_, half_height) = self.half_outline(target, end.0);
                end.1 = self.altitude_of(target).unwrap_or_default() + half_height;
                Fate::Hits(target)
            }
            Some((target, false)) => Fate::Misses(target),
            None => {
                let detail = EventDetail::Shot(number);
                events(self.event(EventKind::Miss, Some(id), None, detail).at(end));
                Fate::Strays
            }
        };
        let launch = Launch {
            source: id,
            number,
            weapon,
            fate,
            range: Meters::ZERO,
            end,
        };
        self.launch(&launch, events);
        Ok(())
    }
}
