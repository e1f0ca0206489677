//! Guns at work on their missions, and observers who correct their aim.

use super::flight::ticks_to_fly;
use super::mission::{Mission, Priority, Stage};
use crate::behaviour::RoughPlace;
use crate::math::{Meters, Vec2};
use crate::model::{EntityId, EventDetail, EventKind, Failure, MissionKind, TICKS_PER_SECOND};
use crate::world::{Events, World};

/// An observer moves the fire to the enemy that is nearest to where it asked for it, within this.
const MOST_SHIFT: Meters = Meters::from_int(800);
/// Guns take this long to lay on a correction.
const RELAYING_S: u8 = 3;

impl World<'_> {
    /// Runs each second. A gun that has moved off, cannot fire or would endanger friends gives its mission up.
    pub(in crate::world) fn serve_gun(&mut self, id: EntityId, events: Events<'_>) -> Option<()> {
        let mut mission = (*self.state.missions.of(id).first()?)?;
        let gun = match self.gun_for(id, &mission) {
            Ok(gun) => gun,
            Err(why) => {
                self.end_mission(id);
                if mission.stage != Stage::Firing || why == Failure::FriendsNear {
                    self.give_up_mission(id, &mission, why, events);
                }
                return None;
            }
        };
        mission.wait_s = mission.wait_s.saturating_sub(1);
        *self.state.missions.of_mut(id).first_mut()? = Some(mission);
        if mission.wait_s > 0 || self.is_pinned(id) {
            return None;
        }
        *self
            .state
            .rounds
            .of_mut(id)
            .get_mut(usize::from(gun.number))? -= 1;
        let is_ranging =
            mission.call.kind == MissionKind::Adjusted && mission.stage == Stage::Waiting;
        let flight_ticks = self.fire_shell(id, gun.weapon, mission.aim(), is_ranging, events);
        let seconds = |ticks: u16| {
            u32::from(ticks)
                .div_ceil(TICKS_PER_SECOND)
                .try_into()
                .unwrap_or(u8::MAX)
        };
        if is_ranging {
            // The round's fall ends this wait, unless it has had to arrive at once.
            let wait_s = seconds(flight_ticks).saturating_add(RELAYING_S);
            self.revise(id, &mission, &|it| {
                (it.stage, it.wait_s) = (Stage::Ranging, wait_s)
            });
            return Some(());
        }
        self.revise(id, &mission, &|it| it.stage = Stage::Firing);
        let own = self.state.missions.of_mut(id).first_mut()?.as_mut()?;
        (own.wait_s, own.rounds_left) = (
            seconds(gun.weapon.reload_ticks),
            own.rounds_left.saturating_sub(1),
        );
        if own.rounds_left == 0 {
            self.end_mission(id);
        }
        Some(())
    }

    /// A ranging round of `gun` has fallen. The guns go on to fire for effect, corrected if the caller saw it and can tell them.
    pub(super) fn adjust_fire(
        &mut self,
        gun: EntityId,
        fall: Vec2,
        events: Events<'_>,
    ) -> Option<()> {
        let ranging = self
            .unit_missions(gun)
            .filter(|it| it.stage == Stage::Ranging && it.priority < Priority::Crew);
        let mission =
            *ranging.min_by_key(|it| (it.call.place.position() - fall).length_squared())?;
        let (observer, aim) = (mission.call.caller, mission.call.place.position());
        let radio = self.radio_of(observer);
        let can_correct =
            self.sees_burst(observer, fall) && self.first_reached(observer, &[gun]).is_ok();
        let Some(radio) = radio.filter(|_| can_correct) else {
            self.revise(gun, &mission, &|it| {
                (it.stage, it.wait_s) = (Stage::Firing, 1)
            });
            return None;
        };
        let wait_s = radio.delay_s.saturating_add(RELAYING_S);
        let lead_ticks =
            i32::from(wait_s) * TICKS_PER_SECOND as i32 + self.ticks_to_effect(gun, &mission);
        let wanted = self.enemy_near(observer, aim, lead_ticks).unwrap_or(aim);
        let place = RoughPlace::near(wanted - (fall - aim));
        self.revise(gun, &mission, &|it| {
            (it.stage, it.wait_s, it.call.place) = (Stage::Firing, wait_s, place)
        });
        let detail = EventDetail::Message(mission.call.number);
        events(
            self.event(EventKind::Adjust, Some(observer), Some(gun), detail)
                .on(wanted),
        );
        Some(())
    }

    /// From a gun's first round for effect until the middle one falls.
    fn ticks_to_effect(&self, id: EntityId, mission: &Mission) -> i32 {
        self.gun_for(id, mission).map_or(0, |gun| {
            let range = self.at(id).body.position.distance(mission.aim());
            let firing_ticks =
                i32::from(gun.weapon.reload_ticks) * (i32::from(gun.indirect.salvo) - 1);
            i32::from(ticks_to_fly(gun.weapon, range)) + firing_ticks / 2
        })
    }

    /// Where the enemy that `observer` has in view nearest to `at` will be in so many ticks, if it
    /// keeps on as it is seen to move.
    fn enemy_near(&self, observer: EntityId, at: Vec2, ticks: i32) -> Option<Vec2> {
        let (side, held) = (self.side_of(observer), self.at(observer).mind.perceptions);
        let enemies = held
            .iter()
            .filter(|it| it.is_fresh() && side.is_hostile_to(it.side) && !it.flies());
        let near = enemies.filter(|it| it.place.position().is_within(at, MOST_SHIFT));
        let enemy = near.min_by_key(|it| (it.place.position() - at).length_squared())?;
        let (body, age_ticks) = (
            &self.in_play(enemy.entity)?.body,
            i32::from(enemy.age_s) * TICKS_PER_SECOND as i32,
        );
        Some(
            enemy.place.position()
                + Vec2::polar(body.heading, body.speed.per_tick() * (age_ticks + ticks)),
        )
    }

    /// Changes every gun's share of a mission.
    fn revise(&mut self, id: EntityId, mission: &Mission, change: &dyn Fn(&mut Mission)) {
        for gun in self.comrades(id) {
            let shares = self.state.missions.of_mut(gun).iter_mut().flatten();
            shares.filter(|it| it.is_with(mission)).for_each(change);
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
