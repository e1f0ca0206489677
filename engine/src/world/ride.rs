//! Teams that ride in carriers.
//!
//! A team that is aboard is out of play: nothing sees or hits it, and it goes where its carrier
//! does. It still thinks, with what its carrier perceives, but can decide only to get out.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::movement::body::Whereabouts;
use super::nearest::{Nearest, rough_distance_m};
use super::{Events, World};
use crate::behaviour::Headway;
use crate::image::{Gear, RiderSpec};
use crate::math::{Meters, Speed, Vec2};
use crate::model::{EntityId, Event, EventDetail, EventKind, Failure, TICKS_PER_SECOND};

/// Teams get in and out of a carrier that is no faster than this, and take this long over it.
const WALKING_PACE: Speed = Speed::from_int(2);
const DOORS_S: u8 = 4;
/// A team gets in from this near, or from twice as far if it can come no nearer.
const AT_THE_DOORS: Meters = Meters::from_int(30);
/// It gets out this far behind its carrier and to one side. Each further pair is as far again.
const CLEAR_OF_CARRIER: Meters = Meters::from_int(12);
/// Carriers stand for this long after a team last needed them to.
const STANDING_TICKS: u32 = 2 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
enum Stage {
    #[default]
    OnFoot,
    /// It has a seat, and is walking to it.
    Boarding,
    Aboard,
    /// It waits for its carrier to halt.
    Leaving,
}

/// What only a team that can ride has.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(super) struct Rider {
    /// The one that it is in or makes for, or on foot the last that it was in.
    carrier: Option<EntityId>,
    stage: Stage,
    /// How long the doors have been open.
    doors_s: u8,
    /// How often it has got in or out, which names its events.
    rides: u8,
}

impl Rider {
    pub fn new(spec: &RiderSpec) -> Self {
        Self {
            carrier: spec.carrier,
            stage: spec.carrier.map_or(Stage::OnFoot, |_| Stage::Aboard),
            ..Self::default()
        }
    }

    fn is_inside(&self) -> bool {
        matches!(self.stage, Stage::Aboard | Stage::Leaving)
    }
}

impl World<'_> {
    fn rider(&self, id: EntityId) -> Option<&Rider> {
        self.state
            .riders
            .get(self.image.specialists().rider_row(id)?)
    }

    /// The teams that are not destroyed, with their rows.
    fn riders(&self) -> impl Iterator<Item = (usize, EntityId, &Rider)> {
        let rows = self
            .image
            .specialists()
            .riders
            .iter()
            .zip(self.state.riders.iter());
        let all = rows
            .enumerate()
            .map(|(row, (spec, rider))| (row, spec.entity, rider));
        all.filter(|it| !self.at(it.1).damage.is_destroyed())
    }

    /// The carrier that `id` is inside.
    pub(super) fn carrier_of(&self, id: EntityId) -> Option<EntityId> {
        self.at(id)
            .body
            .is_mounted()
            .then(|| self.rider(id)?.carrier)?
    }

    /// The carrier that `id` is walking to.
    pub(super) fn carrier_awaiting(&self, id: EntityId) -> Option<EntityId> {
        self.rider(id)
            .filter(|it| it.stage == Stage::Boarding)?
            .carrier
    }

    /// How many teams are inside `carrier`.
    pub(super) fn passengers(&self, carrier: EntityId) -> usize {
        self.riders()
            .filter(|it| it.2.carrier == Some(carrier) && it.2.is_inside())
            .count()
    }

    /// Whether a team is of the unit of `id`, or was last carried by that.
    fn belongs_with(&self, id: EntityId, team: EntityId, rider: &Rider) -> bool {
        self.are_comrades(id, team) || rider.carrier.is_some_and(|it| self.are_comrades(id, it))
    }

    fn teams_of(&self, id: EntityId) -> impl Iterator<Item = (usize, EntityId, &Rider)> {
        self.riders()
            .filter(move |it| self.belongs_with(id, it.1, it.2))
    }

    pub(super) fn has_teams_aboard(&self, id: EntityId) -> bool {
        self.teams_of(id).any(|it| it.2.is_inside())
    }

    pub(super) fn has_teams_boarding(&self, id: EntityId) -> bool {
        self.teams_of(id).any(|it| it.2.stage == Stage::Boarding)
    }

    /// Where the nearest is of the teams that the unit of `id` has let out, and that can still move.
    pub(super) fn nearest_team(&self, id: EntityId) -> Option<Vec2> {
        let teams = self.teams_of(id).filter(|it| !self.are_comrades(id, it.1));
        let on_foot = teams.filter_map(|it| self.in_play(it.1).filter(|it| it.damage.can_move()));
        let from = self.at(id).body.position;
        on_foot
            .map(|it| it.body.position)
            .min_by_key(|&at| rough_distance_m(at - from))
    }

    /// Has the teams of the unit of `member` make for seats in the unit of `carrier`.
    pub(super) fn mount(
        &mut self,
        member: EntityId,
        carrier: EntityId,
        events: Events<'_>,
    ) -> Result<(), Failure> {
        self.image.entity(carrier).ok_or(Failure::NoSuchThing)?;
        let (mut outcome, mut left_behind) = (Err(Failure::NotOnFoot), None);
        for team in self.comrades(member) {
            if self.image.gear_of(team) != Some(Gear::Dismounted) || self.in_action(team).is_none()
            {
                continue;
            } else if self.seat(team, carrier).is_some() {
                outcome = Ok(());
            } else {
                (outcome, left_behind) = (outcome.or(Err(Failure::NoSeats)), Some(team));
            }
        }
        if let (Ok(()), Some(team)) = (outcome, left_behind) {
            self.tell_failed(team, Failure::NoSeats, events);
        }
        outcome
    }

    /// Has the teams that belong with `id` make for the carriers that they were last in.
    pub(super) fn remount(&mut self, id: EntityId) -> Result<(), Failure> {
        let mut outcome = Err(Failure::NotOnFoot);
        for (row, spec) in self.image.specialists().riders.iter().enumerate() {
            let (team, rider) = (spec.entity, self.state.riders[row]);
            if self.belongs_with(id, team, &rider) && self.in_action(team).is_some() {
                let seated = rider.carrier.and_then(|last| self.seat(team, last));
                outcome = outcome.or(seated.ok_or(Failure::NoSeats));
            }
        }
        outcome
    }

    /// Gives `team` a seat in the emptiest carrier of the unit of `named`, and of those the nearest.
    fn seat(&mut self, team: EntityId, named: EntityId) -> Option<()> {
        let row = self.image.specialists().rider_row(team)?;
        let (from, mut best) = (self.at(team).body.position, Nearest::<1>::new());
        for carrier in self.comrades(named).chain([named]) {
            let is_seated = |it: &(usize, EntityId, &Rider)| {
                it.1 != team && it.2.carrier == Some(carrier) && it.2.stage != Stage::OnFoot
            };
            let taken = self.riders().filter(is_seated).count() as u32;
            let (Some(entity), Some(platform)) =
                (self.in_play(carrier), self.image.platform_of(carrier))
            else {
                continue;
            };
            best.offer(
                taken << 20 | rough_distance_m(entity.body.position - from),
                carrier,
                || {
                    taken < u32::from(platform.seats)
                        && entity.damage.can_move()
                        && self.side_of(carrier) == self.side_of(team)
                },
            );
        }
        let rider = &mut self.state.riders[row];
        (rider.carrier, rider.stage, rider.doors_s) =
            (Some(best.ids().next()?), Stage::Boarding, 0);
        Some(())
    }

    /// Has the teams that belong with `id` get out as soon as they can, or not get in.
    pub(super) fn dismount(&mut self, id: EntityId) -> Result<(), Failure> {
        let mut outcome = Err(Failure::NotMounted);
        for (row, spec) in self.image.specialists().riders.iter().enumerate() {
            let rider = self.state.riders[row];
            let is_alive = !self.at(spec.entity).damage.is_destroyed();
            if rider.stage != Stage::OnFoot
                && is_alive
                && self.belongs_with(id, spec.entity, &rider)
            {
                self.state.riders[row].stage = if rider.is_inside() {
                    Stage::Leaving
                } else {
                    Stage::OnFoot
                };
                outcome = Ok(());
            }
        }
        outcome
    }

    /// Whether a team of the unit of `member` is in `vehicle`, or last was.
    pub(super) fn is_carried_by(&self, member: EntityId, vehicle: EntityId) -> bool {
        self.teams_of(member)
            .any(|it| it.2.carrier == Some(vehicle))
    }

    /// Destroys the teams inside a carrier that `kill` has just destroyed.
    pub(super) fn kill_passengers(&mut self, kill: Event, events: Events<'_>) {
        for (row, spec) in self.image.specialists().riders.iter().enumerate() {
            let (rider, target) = (self.state.riders[row], Some(spec.entity));
            let is_alive = !self.at(spec.entity).damage.is_destroyed();
            if rider.is_inside() && rider.carrier == kill.target && is_alive {
                self.destroy(spec.entity);
                events(Event { target, ..kill });
            }
        }
    }

    /// Runs each tick, after the carriers have moved.
    pub(super) fn carry_riders(&mut self) {
        for (row, spec) in self.image.specialists().riders.iter().enumerate() {
            let (team, rider) = (spec.entity, &self.state.riders[row]);
            let carrier = rider.carrier.filter(|_| rider.is_inside());
            let Some(carrier) = carrier.and_then(|it| self.state.entities.get(it.index())) else {
                continue;
            };
            let (body, is_present) = (carrier.body, carrier.is_present);
            self.relocate(team, body.position);
            let entity = self.at_mut(team);
            (entity.body.heading, entity.body.turret) = (body.heading, body.heading);
            entity.body.whereabouts = Whereabouts::Mounted;
            if core::mem::replace(&mut entity.is_present, is_present) != is_present {
                self.rouse(team);
            }
        }
    }

    /// Gives a tenth of the teams their turn of the second.
    pub(super) fn serve_riders(&mut self, events: Events<'_>) {
        let first = (self.state.run.battle.0 % TICKS_PER_SECOND) as usize;
        for row in (first..self.state.riders.len()).step_by(TICKS_PER_SECOND as usize) {
            self.serve_rider(row, events);
        }
    }

    fn serve_rider(&mut self, row: usize, events: Events<'_>) -> Option<()> {
        let (team, mut rider) = (
            self.image.specialists().riders[row].entity,
            self.state.riders[row],
        );
        let id = rider.carrier.filter(|_| rider.stage != Stage::OnFoot)?;
        let (own, carrier) = (*self.at(team), *self.state.entities.get(id.index())?);
        if own.damage.is_destroyed() || !own.is_present {
            return None;
        }
        let is_near = |range| own.body.position.is_within(carrier.body.position, range);
        let headway = self.headway(team);
        let is_at_doors =
            is_near(AT_THE_DOORS) || (headway == Headway::Arrived && is_near(AT_THE_DOORS * 2));
        let failure = match headway {
            _ if !carrier.damage.can_move() || self.in_play(id).is_none() => Some(Failure::NoSeats),
            _ if is_at_doors => None,
            _ if !own.damage.can_move() => Some(Failure::CannotMove),
            Headway::NoWay(why) => Some(why),
            _ => None,
        };
        match (rider.stage, failure) {
            (Stage::Aboard, _) if carrier.damage.can_move() => return None,
            // Nobody stays in a carrier that cannot move.
            (Stage::Aboard, _) => rider.stage = Stage::Leaving,
            (Stage::Boarding, Some(why)) => {
                self.state.riders[row].stage = Stage::OnFoot;
                self.tell_failed(team, why, events);
                return None;
            }
            _ if carrier.damage.can_move() => self.hold_up(id, STANDING_TICKS),
            _ => {}
        }
        let is_open = is_at_doors
            && self.is_on_ground(id)
            && self.in_play(id).is_some()
            && carrier.body.speed.abs() <= WALKING_PACE;
        rider.doors_s = if is_open {
            rider.doors_s.saturating_add(1)
        } else {
            0
        };
        self.state.riders[row] = rider;
        if rider.doors_s >= DOORS_S {
            self.pass_doors(row, id, events);
        }
        Some(())
    }

    /// Either way, the team begins its behaviour afresh.
    fn pass_doors(&mut self, row: usize, carrier: EntityId, events: Events<'_>) {
        let (team, rider) = (
            self.image.specialists().riders[row].entity,
            &mut self.state.riders[row],
        );
        let (kind, stage, whereabouts) = match rider.stage {
            Stage::Boarding => (EventKind::Mount, Stage::Aboard, Whereabouts::Mounted),
            _ => (EventKind::Dismount, Stage::OnFoot, Whereabouts::OnMap),
        };
        (rider.stage, rider.doors_s, rider.rides) = (stage, 0, rider.rides.wrapping_add(1));
        let detail = EventDetail::Ride(rider.rides);
        if stage == Stage::OnFoot {
            self.relocate(team, self.place_beside(team, carrier));
        }
        let body = &mut self.at_mut(team).body;
        (body.whereabouts, body.lay) = (whereabouts, None);
        body.stop();
        self.restart_movement(team);
        self.restart_mind(team);
        self.take_nearest_leg(team);
        events(self.event(kind, Some(team), Some(carrier), detail));
    }

    /// Where a team gets out: behind or beside its carrier, or if all that ground is closed or
    /// taken, where that stands.
    fn place_beside(&self, team: EntityId, carrier: EntityId) -> Vec2 {
        let (body, number) = (&self.at(carrier).body, self.passengers(carrier) as i32);
        let right = CLEAR_OF_CARRIER * (number / 2 + 1) * (1 - 2 * (number % 2));
        let mut places = [-CLEAR_OF_CARRIER, Meters::ZERO]
            .into_iter()
            .flat_map(|ahead| {
                [right, -right, right * 2, -right * 2]
                    .map(|right| body.position + Vec2::from_frame(body.heading, ahead, right))
            });
        let going = self
            .image
            .platform_of(team)
            .and_then(|it| it.mover)
            .map(|it| it.going());
        let is_open = |&at: &Vec2| {
            going.is_some_and(|going| going.allows(self.image.cover_at(at)))
                && !self.knows_obstacle_at(team, at)
                && self.is_vacant(at, CLEAR_OF_CARRIER.scale(7, 8))
        };
        places.find(is_open).unwrap_or(body.position)
    }
}
