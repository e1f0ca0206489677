//! Fire missions: which guns take one, and its place in each gun's queue.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::round::MOVING;
use crate::behaviour::RoughPlace;
use crate::image::{IndirectFire, WeaponType};
use crate::math::{Angle, Meters, Vec2};
use crate::model::{EntityId, Failure, MissionKind, Shell, System, TICKS_PER_SECOND};
use crate::world::comms::call::Call;
use crate::world::nearest::{Nearest, rough_distance_m};
use crate::world::{Events, World};

/// Why a gun cannot take a call, from the furthest from firing to the nearest.
const HINDRANCES: [Failure; 9] = [
    Failure::NoGuns,
    Failure::GunsLost,
    Failure::Held,
    Failure::NoShells,
    Failure::OutOfRange,
    Failure::NoAmmunition,
    Failure::GunsMoving,
    Failure::FriendsNear,
    Failure::QueueFull,
];
/// No two shells of a screen are aimed further apart.
const WIDEST_STEP: Meters = Meters::from_int(i8::MAX as i32);

/// Whose mission goes first. Of equals it is the earlier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, MaxSize)]
pub(in crate::world) enum Priority {
    /// A thinker called for it.
    Routine,
    /// One that is under fire did.
    InContact,
    /// A live crew did.
    Crew,
    /// An instructor or a trigger ordered it. Its call is in the name of the guns' first member.
    Ordered,
}

/// How far a gun's unit has got with a mission.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub(super) enum Stage {
    Waiting,
    /// A ranging round is in the air.
    Ranging,
    Firing,
}

/// A call that a gun has taken. The first in its row is the one that it is working on.
#[derive(Clone, Copy, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Mission {
    /// Its place is where this gun aims.
    pub(super) call: Call,
    pub(super) priority: Priority,
    pub(super) stage: Stage,
    pub(super) rounds_left: u8,
    pub(super) wait_s: u8,
    /// How far east and north each round of a screen is aimed from the one before.
    step_m: [i8; 2],
}

impl Mission {
    pub fn new(call: Call, priority: Priority) -> Self {
        Self {
            call,
            priority,
            stage: Stage::Waiting,
            rounds_left: 0,
            wait_s: 0,
            step_m: [0; 2],
        }
    }

    pub(super) fn shell(&self) -> Shell {
        self.call.kind.shell()
    }

    /// Whether both are guns' shares of one mission.
    pub(super) fn is_with(&self, other: &Self) -> bool {
        let name = |it: &Self| (it.call.caller, it.call.number, it.priority);
        name(self) == name(other)
    }

    /// Where its next round is aimed. The last is aimed at its place.
    pub(super) fn aim(&self) -> Vec2 {
        let [east, north] = self.step_m.map(|it| Meters::from_int(it.into()));
        self.call.place.position() - Vec2::new(east, north) * (i32::from(self.rounds_left) - 1)
    }
}

/// A weapon that can shell a place.
pub(super) struct Gun<'a> {
    pub number: u8,
    pub weapon: &'a WeaponType,
    pub indirect: IndirectFire,
}

impl<'a> World<'a> {
    /// Carries out an order to the guns of the unit whose first member is `first`.
    pub(in crate::world) fn order_mission(
        &mut self,
        first: EntityId,
        at: Vec2,
        shell: Shell,
        events: Events<'_>,
    ) -> Result<(), Failure> {
        let mut mission = Mission::new(
            Call {
                caller: first,
                number: 0,
                place: RoughPlace::near(at),
                kind: MissionKind::AtOnce(shell),
            },
            Priority::Ordered,
        );
        while mission.call.number < u8::MAX
            && self.unit_missions(first).any(|it| it.is_with(&mission))
        {
            mission.call.number += 1;
        }
        self.missions_before(first, &mission)?;
        self.assign_mission(first, mission, events);
        Ok(())
    }

    /// How many missions `leader`'s unit would fire before this one, or why it cannot take that.
    pub(in crate::world) fn missions_before(
        &self,
        leader: EntityId,
        mission: &Mission,
    ) -> Result<u8, Failure> {
        let (mut fewest, mut why) = (None, Failure::NoGuns);
        for id in self.comrades(leader) {
            if self.is_served_by(id, mission) {
                return Ok(0);
            }
            match self.turn_for(id, mission) {
                Ok((turn, _)) => fewest = Some(fewest.unwrap_or(u8::MAX).min(turn as u8)),
                Err(other) => why = Self::nearer_to_firing(why, other),
            }
        }
        fewest.ok_or(why)
    }

    /// Of two guns' reasons not to take a call, that of the one which came nearer to it.
    pub(in crate::world) fn nearer_to_firing(one: Failure, other: Failure) -> Failure {
        let rank = |why| HINDRANCES.iter().position(|&it| it == why);
        if rank(other) > rank(one) { other } else { one }
    }

    /// Shares a mission among the guns of `leader`'s unit that can take it. One flare is enough.
    pub(in crate::world) fn assign_mission(
        &mut self,
        leader: EntityId,
        mission: Mission,
        events: Events<'_>,
    ) {
        if self
            .comrades(leader)
            .any(|id| self.is_served_by(id, &mission))
        {
            return;
        }
        let turns = self
            .comrades(leader)
            .filter_map(|id| Some((self.turn_for(id, &mission).ok()?.0, id)));
        let (guns, soonest) = (turns.clone().count() as i32, turns.min().map(|it| it.1));
        let (across, mut rank) = (self.line_of_screen(&mission), 0);
        for id in self.comrades(leader) {
            let Ok((turn, indirect)) = self.turn_for(id, &mission) else {
                continue;
            };
            let mut share = Mission {
                rounds_left: indirect.salvo,
                wait_s: indirect.response_s,
                ..mission
            };
            match mission.shell() {
                Shell::Smoke => spread(&mut share, &indirect, across, (rank, guns)),
                Shell::Illumination if Some(id) != soonest => continue,
                _ => {}
            }
            // Smoke and flares are aimed upwind, so that they drift over the place.
            let half_life_ticks = i32::from(indirect.duration_s) * TICKS_PER_SECOND as i32 / 2;
            let drift = self.image.theatre().wind_per_tick * half_life_ticks;
            share.call.place = RoughPlace::near(share.call.place.position() - drift);
            self.queue_mission(id, turn, share, events);
            rank += 1;
        }
    }

    /// A screen lies across the view of whoever called for it, or for an order of the nearest friend.
    fn line_of_screen(&self, mission: &Mission) -> Angle {
        let (caller, at) = (mission.call.caller, mission.call.place.position());
        let mut viewer = Nearest::<1>::new();
        if mission.shell() == Shell::Smoke && mission.priority == Priority::Ordered {
            for id in self.image.entity_ids() {
                viewer.offer(rough_distance_m(self.at(id).body.position - at), id, || {
                    self.side_of(id) == self.side_of(caller)
                        && self.in_action(id).is_some()
                        && self.altitude_of(id).is_none()
                });
            }
        }
        let viewer = self.at(viewer.ids().next().unwrap_or(caller));
        (at - viewer.body.position).direction() + Angle::QUARTER
    }

    /// In a full queue, the last mission gives way.
    fn queue_mission(&mut self, id: EntityId, turn: usize, mission: Mission, events: Events<'_>) {
        let mut displaced = Some(mission);
        for slot in self.state.missions.of_mut(id).iter_mut().skip(turn) {
            core::mem::swap(slot, &mut displaced);
        }
        if let Some(lost) = displaced {
            self.give_up_mission(id, &lost, Failure::QueueFull, events);
        }
    }

    /// Tells whoever wanted a mission that it will not be fired, unless other guns still have it.
    pub(super) fn give_up_mission(
        &mut self,
        id: EntityId,
        mission: &Mission,
        why: Failure,
        events: Events<'_>,
    ) {
        if self.unit_missions(id).any(|it| it.is_with(mission)) {
            return;
        }
        match mission.priority {
            Priority::Ordered => self.tell_failed(id, why, events),
            _ => self.give_up_call(mission.call, why, events),
        }
    }

    /// Whether `id` is yet to shell the place of a thinker's call for another caller. Observers
    /// that see the same enemy would otherwise fill the guns' queue with one target.
    fn is_served_by(&self, id: EntityId, wanted: &Mission) -> bool {
        let covers = |mission: &Mission| {
            let (place, wanted_place) =
                (mission.call.place.position(), wanted.call.place.position());
            let is_near = |gun: Gun<'_>| place.is_within(wanted_place, gun.indirect.radius);
            mission.stage != Stage::Firing
                && mission.call.caller != wanted.call.caller
                && mission.shell() == wanted.shell()
                && self.gun_for(id, mission).is_ok_and(is_near)
        };
        wanted.priority < Priority::Crew && self.state.missions.of(id).iter().flatten().any(covers)
    }

    /// Where in its row `id` would put a mission, and how it would fire that. Nothing goes before one that has begun.
    fn turn_for(&self, id: EntityId, mission: &Mission) -> Result<(usize, IndirectFire), Failure> {
        let gun = self.gun_for(id, mission)?;
        let gives_way = |it: &Option<Mission>| {
            it.is_none_or(|it| it.priority < mission.priority && it.stage == Stage::Waiting)
        };
        let turn = self.state.missions.of(id).iter().position(gives_way);
        Ok((turn.ok_or(Failure::QueueFull)?, gun.indirect))
    }

    /// The weapon with which `id` can fire a mission now.
    pub(super) fn gun_for(&self, id: EntityId, mission: &Mission) -> Result<Gun<'a>, Failure> {
        if self.state.missions.of(id).is_empty() {
            return Err(Failure::NoGuns);
        }
        let (entity, place) = (self.at(id), mission.call.place.position());
        if !entity.is_present || !entity.damage.can_fire() {
            return Err(Failure::GunsLost);
        } else if self.unit_of(id).is_none() || self.holder(id, System::Weapon).is_some() {
            return Err(Failure::Held);
        }
        let (range, mut found) = (entity.body.position.distance(place), Err(Failure::NoShells));
        for (number, weapon) in (0..=u8::MAX).zip(self.image.weapons_of(id)) {
            let Some(indirect) = weapon.indirect.filter(|it| it.shell == mission.shell()) else {
                continue;
            };
            found = found.or_else(
                |why| match (weapon.reaches(range), self.rounds(id, number)) {
                    (false, _) => Err(Self::nearer_to_firing(why, Failure::OutOfRange)),
                    (true, 0) => Err(Failure::NoAmmunition),
                    _ => Ok(Gun {
                        number,
                        weapon,
                        indirect,
                    }),
                },
            );
        }
        let gun = found?;
        if entity.body.speed.abs() > MOVING || entity.body.is_mounted() {
            Err(Failure::GunsMoving)
        } else if mission.shell() == Shell::HighExplosive
            && self.has_friend_near(id, place, gun.indirect.radius * 2)
        {
            Err(Failure::FriendsNear)
        } else {
            Ok(gun)
        }
    }

    /// Guns know where those of their side are that have radios.
    fn has_friend_near(&self, id: EntityId, at: Vec2, range: Meters) -> bool {
        let mut is_near = false;
        self.sensor_grid.visit(at, range, |other| {
            is_near |= self.at(other).body.position.is_within(at, range)
                && self.side_of(other) == self.side_of(id)
                && self.radio_of(other).is_some()
                && !self.is_above_blasts(other);
        });
        is_near
    }

    pub(super) fn unit_missions(&self, id: EntityId) -> impl Iterator<Item = &Mission> {
        let rows = self.comrades(id).map(|gun| self.state.missions.of(gun));
        rows.flatten().flatten()
    }
}

/// Gives one of so many guns its stretch of a screen that runs `across` through the mission's place.
///
/// Shells overlap by a quarter, so too few make a short screen and not one with gaps.
fn spread(share: &mut Mission, indirect: &IndirectFire, across: Angle, (rank, guns): (i32, i32)) {
    let widest = indirect.radius.scale(3, 2).min(WIDEST_STEP);
    let length = Meters::from_int(indirect.screen_m.into());
    let needed = length.to_bits() / widest.to_bits().max(1) + 1;
    let each = ((needed + guns - 1) / guns)
        .min(indirect.salvo.into())
        .max(1);
    let step = Vec2::polar(across, length.scale(1, each * guns).min(widest));
    let last = share.call.place.position() + step.scale(2 * each * (rank + 1) - 1 - each * guns, 2);
    (share.call.place, share.rounds_left) = (RoughPlace::near(last), each as u8);
    share.step_m = [step.east, step.north].map(|it| it.to_int() as i8);
}
