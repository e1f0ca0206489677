//! Wingmen: a unit that a live vehicle leads, and what its crew tells it.
//!
//! They follow the vehicle's clone, which every node has, so only the commands take airtime.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use crate::behaviour::{Goal, Lead, RoughPlace};
use crate::image::{Formation, Image, RulesOfEngagement, WingSpec};
use crate::math::{Angle, Meters, Ratio, Speed, Vec2};
use crate::model::{Directive, EntityId, Failure, UnitId};
use crate::world::World;
use crate::world::combat::round::MOVING;
use crate::world::movement::body::Body;
use crate::world::movement::trail::Trail;

/// How far from the way ahead a wingman's turret points: on a flank, and in a column.
const FLANK_ARC: Angle = Angle::from_degrees(30);
const COLUMN_ARC: Angle = Angle::from_degrees(60);
/// Its arc is given as a place this far off.
const ARC_RANGE: Meters = Meters::from_int(1500);
/// Within this of its berth, a wingman reverses into it rather than turn about.
const BACKING_RANGE: Meters = Meters::from_int(60);

/// What a unit has been told about moving.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
enum Task {
    #[default]
    Follow,
    Halt,
    /// To this place, where its formation faces this way.
    Move(Vec2, Angle),
    /// An instructor has given it other orders.
    Detached,
}

/// What the world knows about one unit that a live vehicle leads.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Wing {
    pub trail: Trail,
    task: Task,
    /// What it has been told to engage.
    target: Option<EntityId>,
}

impl Wing {
    pub fn new(image: &Image<'_>, spec: &WingSpec) -> Self {
        let (position, heading) = image.start_pose(spec.leader).unwrap_or_default();
        Self {
            trail: Trail::straight(position, heading),
            ..Self::default()
        }
    }
}

impl World<'_> {
    pub(in crate::world) fn lay_trails(&mut self) {
        for (wing, spec) in self.state.wings.iter_mut().zip(self.image.wings()) {
            let leader = &self.state.entities[spec.leader.index()];
            wing.trail.follow(&leader.body);
        }
    }

    /// Carries out the command of `leader`'s crew, and gives the unit's first member.
    pub(super) fn direct(
        &mut self,
        leader: EntityId,
        unit: UnitId,
        directive: Directive,
    ) -> Result<EntityId, Failure> {
        let spec = self.image.units().get(unit.index());
        let spec = spec.ok_or(Failure::NoSuchThing)?;
        let row = self.wing_row(unit);
        let row = row.filter(|&row| self.image.wings()[row].leader == leader);
        let first = EntityId(spec.members.first);
        // A crew has a say over the teams in its own vehicle, whoever leads them.
        match directive {
            _ if row.is_none() && !self.is_carried_by(first, leader) => {
                return Err(Failure::NotLed);
            }
            Directive::Dismount => return self.dismount(first).and(Ok(first)),
            Directive::Mount => return self.remount(first).and(Ok(first)),
            _ => {}
        }
        let row = row.ok_or(Failure::NotLed)?;
        let listener = spec
            .member_ids()
            .find(|&id| self.at(id).is_present && !self.at(id).damage.is_destroyed());
        let listener = listener.ok_or(Failure::NoListener)?;
        let (mut wing, mut orders) = (self.state.wings[row], self.state.units[unit.index()].orders);
        match directive {
            Directive::Follow(formation) => {
                wing.task = Task::Follow;
                orders.formation = formation.unwrap_or(orders.formation);
            }
            Directive::Halt => wing.task = Task::Halt,
            Directive::Move(place) => {
                let facing = (place - self.at(listener).body.position).direction();
                wing.task = Task::Move(self.image.terrain().clamp(place), facing);
            }
            Directive::Engage(target) => {
                self.point_out(leader, listener, target)?;
                wing.target = Some(target);
            }
            Directive::HoldFire => (orders.rules, wing.target) = (RulesOfEngagement::Hold, None),
            Directive::FreeFire => (orders.rules, wing.target) = (RulesOfEngagement::Free, None),
            Directive::Dismount | Directive::Mount => {}
        }
        (self.state.wings[row], self.state.units[unit.index()].orders) = (wing, orders);
        Ok(first)
    }

    /// Tells the unit of `member` where an enemy is, as a spot report of `leader`'s would.
    fn point_out(
        &mut self,
        leader: EntityId,
        member: EntityId,
        target: EntityId,
    ) -> Result<(), Failure> {
        self.check_target(leader, target)?;
        if !self.side_of(leader).is_hostile_to(self.side_of(target)) {
            return Err(Failure::NotHostile);
        }
        let report = self.account_of(leader, target);
        let report = report.ok_or(Failure::UnknownTarget)?;
        for id in self.comrades(member) {
            let entity = self.at_mut(id);
            let (held, from) = (&mut entity.mind.perceptions, entity.body.position);
            if !held.of(target).is_some_and(|it| it.is_fresh()) {
                held.note(report, from, Some(target));
            }
        }
        Ok(())
    }

    /// Frees a unit from the vehicle that leads it, if one does, until that crew tells it to move.
    pub(in crate::world) fn detach_wing(&mut self, unit: UnitId) {
        if let Some(row) = self.wing_row(unit) {
            let wing = &mut self.state.wings[row];
            (wing.task, wing.target) = (Task::Detached, None);
        }
    }

    /// What the crew of `id` has been told to engage.
    pub(in crate::world) fn designated_target(&self, id: EntityId) -> Option<EntityId> {
        self.wing_of(id)?.1.target
    }

    /// What the vehicle that leads `id` wants of it. With that vehicle lost, it is left to its behaviour.
    pub(in crate::world) fn lead(&self, id: EntityId) -> Option<Lead> {
        let (spec, wing) = self.wing_of(id)?;
        let (leader, from) = (self.fit_leader(spec)?, self.at(id).body.position);
        let (ahead, right) = self.wing_berth(id, None)?;
        let along_trail = wing.trail.direction(wing.trail.back_of(from));
        let (goal, forward) = match wing.task {
            Task::Follow => (Goal::Berth(None), along_trail),
            Task::Halt => (Goal::Halt, self.at(id).body.heading),
            Task::Move(place, facing) => {
                let (ahead, right) = self.berth_of(id, None)?;
                let berth = RoughPlace::near(place + Vec2::from_frame(facing, ahead, right));
                (Goal::To(berth, Ratio::ONE), facing)
            }
            Task::Detached => return None,
        };
        let berth = (wing.trail).point(wing.trail.back_of_leader(leader.position) - ahead, right);
        let is_following = wing.task == Task::Follow;
        let is_advancing = is_following && leader.speed > MOVING;
        let backs_up = leader.speed < Speed::ZERO || from.is_within(berth, BACKING_RANGE);
        Some(Lead {
            position: leader.position,
            goal,
            target: wing.target,
            arc: RoughPlace::near(from + Vec2::polar(forward + self.arc_of(id)?, ARC_RANGE)),
            front: (is_following && backs_up).then_some(forward),
            is_advancing,
        })
    }

    /// Each watches its own flank. In a column they take turns, and the last of three or more looks back.
    fn arc_of(&self, id: EntityId) -> Option<Angle> {
        let (place, right) = (self.wing_place(id)?, self.wing_berth(id, None)?.1);
        let count = self.members_of(id)?.count;
        let is_last = self.place_of(id)? + 1 == count && count >= 3;
        Some(match right.cmp(&Meters::ZERO) {
            core::cmp::Ordering::Greater => FLANK_ARC,
            core::cmp::Ordering::Less => -FLANK_ARC,
            core::cmp::Ordering::Equal if is_last => Angle::HALF,
            core::cmp::Ordering::Equal if place % 2 == 1 => COLUMN_ARC,
            core::cmp::Ordering::Equal => -COLUMN_ARC,
        })
    }

    /// The wing of `id` and the body of its leader, if it is keeping formation on that.
    pub(in crate::world) fn following(&self, id: EntityId) -> Option<(&Wing, &Body)> {
        let (spec, wing) = self.wing_of(id).filter(|it| it.1.task == Task::Follow)?;
        Some((wing, self.fit_leader(spec)?))
    }

    /// How far behind the live vehicle along its trail, as less than nothing, and how far to the
    /// right, `id` belongs in `formation`, or else in its unit's.
    pub(in crate::world) fn wing_berth(
        &self,
        id: EntityId,
        formation: Option<Formation>,
    ) -> Option<(Meters, Meters)> {
        let orders = &self.unit_of(id)?.orders;
        let formation = formation.unwrap_or(orders.formation);
        Some(formation.berth(self.wing_place(id)?, orders.spacing))
    }

    fn wing_place(&self, id: EntityId) -> Option<u8> {
        let first = self.wing_of(id)?.0.first_place;
        Some(first.saturating_add(self.place_of(id)?))
    }

    /// A silent vehicle still leads while a stand-in drives it.
    fn fit_leader(&self, spec: &WingSpec) -> Option<&Body> {
        let is_silent = self.state.stations.get(spec.leader.index())?.is_silent;
        let is_driven = !is_silent || self.stand_in(spec.leader).is_some();
        let leader = self.in_action(spec.leader).filter(|_| is_driven)?;
        Some(&leader.body)
    }

    fn wing_of(&self, id: EntityId) -> Option<(&WingSpec, &Wing)> {
        let row = self.wing_row(self.image.entity(id)?.unit?)?;
        Some((&self.image.wings()[row], &self.state.wings[row]))
    }

    fn wing_row(&self, unit: UnitId) -> Option<usize> {
        self.image.wings().iter().position(|it| it.unit == unit)
    }
}
