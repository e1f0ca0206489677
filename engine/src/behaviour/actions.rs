//! What a platform's actions ask of its systems.

use super::choosing::from_percent;
use super::{ActionStatus, Goal, Headway, Perception, RoughPlace, Siting, Survey, Thinker};
use crate::image::{Act, Driving, Target};
use crate::math::{Meters, Ratio, Vec2};
use crate::model::{Failure, MissionKind};

/// Another position is at least this far from the one that it has.
const SHIFT_LEAST: Meters = Meters::from_int(35);

pub(super) type Outcome<T = ActionStatus> = Result<T, Failure>;

impl Thinker<'_> {
    pub(super) fn attempt(&mut self, action: Act, key: u32, starts: bool) -> Outcome {
        let flies = self.own.altitude.is_some();
        let mut site = |threat, radius_m, want, elsewhere| {
            self.take_position(
                (threat, self.length(radius_m, key)),
                (want, elsewhere),
                starts,
            )
        };
        match action {
            // An aircraft sees and fires from wherever it is.
            Act::TakeCover(..) | Act::Shift(..) | Act::Observe(..) if flies => {
                Ok(ActionStatus::Done)
            }
            Act::Hide(threat, radius_m) | Act::Mask(threat, radius_m) if flies => {
                self.mask(threat, self.length(radius_m, key), starts)
            }
            Act::Unmask(threat) => self.unmask(threat),
            Act::Extension(row) => self.run_extension(row, key, starts),
            Act::Dismount => Ok(self.dismount()),
            Act::Mount => Ok(self.mount(starts)),
            Act::TakeCover(threat, radius_m) => site(threat, radius_m, Siting::Covered, false),
            Act::Shift(threat, radius_m) => site(threat, radius_m, Siting::Covered, true),
            Act::Observe(threat, radius_m) => site(threat, radius_m, Siting::Watching, false),
            Act::Hide(threat, radius_m) | Act::Mask(threat, radius_m) => {
                site(threat, radius_m, Siting::Masked, false)
            }
            Act::FollowRoute(_) if !self.own.has_route_left => Ok(ActionStatus::Done),
            Act::FollowRoute(driving) => {
                self.drive(Goal::Route(self.pace(driving, key), driving.formation))
            }
            Act::GoTo(target, driving) => self.go_to(target, driving, key),
            Act::Bound(target, length_m, driving) => {
                let here = self.own.position;
                let began = self.spot(starts, |_| Ok(here))?;
                if !here.is_within(began, self.length(length_m, key)) {
                    Ok(ActionStatus::Done)
                } else if target == Target::Objective && self.own.has_route_left {
                    self.drive(Goal::Lane(self.pace(driving, key), driving.formation))
                } else {
                    self.go_to(target, driving, key)
                }
            }
            Act::KeepStation(formation) => self
                .drive(Goal::Berth(formation))
                .and(Ok(ActionStatus::Running)),
            Act::Withdraw(distance_m) => {
                self.withdraw(Target::Threat, self.length(distance_m, key))
            }
            Act::WithdrawFrom(target, distance_m) => {
                self.withdraw(target, self.length(distance_m, key))
            }
            _ => self
                .at_once(action, key, starts)
                .and(Ok(ActionStatus::Done)),
        }
    }

    /// The actions that take no time, and so never hold an option up.
    fn at_once(&mut self, action: Act, key: u32, starts: bool) -> Outcome<()> {
        let (facts, known) = (self.own.facts, |place: Option<_>| {
            place.ok_or(Failure::UnknownTarget)
        });
        match action {
            Act::Engage(range_m) => self.engage(self.length(range_m, key)),
            Act::Watch(target) => {
                self.decision.watch = self.place_of(target).or(self.decision.watch);
            }
            Act::Report(interval_s) => self.report(self.value(interval_s, key)),
            Act::Jammer(is_on) => self.decision.requests.jammer = Some(is_on),
            Act::ActiveSensors(is_on) => self.decision.requests.active_sensors = Some(is_on),
            Act::Drills(drills) => self.drills.0 |= drills.0,
            Act::Mark(target) if starts => {
                self.decision.notes.mark = Some(known(self.place_of(target))?)
            }
            Act::Signal(_) if starts && !facts.has_radio => self.go_on_without(Failure::NoRadio),
            Act::Signal(signal) if starts => self.decision.requests.signal = Some(signal),
            Act::Smoke if starts && !facts.has_smoke => self.go_on_without(Failure::NoSmoke),
            Act::Smoke if starts => self.decision.requests.smoke = true,
            Act::CallForFire(target) if starts => self.call_for(target, MissionKind::default())?,
            Act::CallFor(target, kind) if starts => self.call_for(target, kind)?,
            Act::Altitude(height_m) => {
                self.decision.requests.altitude = Some(self.length(height_m, key))
            }
            _ => {}
        }
        Ok(())
    }

    /// Shells are no use against an aircraft, so the threat is the nearest on the ground.
    fn call_for(&mut self, target: Target, kind: MissionKind) -> Outcome<()> {
        if !self.own.facts.has_radio {
            return Err(Failure::NoRadio);
        }
        let place = match target {
            Target::Threat => {
                let on_ground = self.threats().filter(|it| !it.flies());
                on_ground
                    .min_by_key(|it| self.nearness(it))
                    .map(|it| it.place)
            }
            _ => self.place_of(target),
        };
        self.decision.requests.fire_on = Some((place.ok_or(Failure::UnknownTarget)?, kind));
        Ok(())
    }

    fn dismount(&mut self) -> ActionStatus {
        if !self.friends.has_teams_aboard() {
            return ActionStatus::Done;
        }
        self.decision.requests.mount = Some(false);
        ActionStatus::Running
    }

    fn mount(&mut self, starts: bool) -> ActionStatus {
        if starts {
            self.decision.requests.mount = Some(true);
        } else if !self.friends.has_teams_boarding() {
            return ActionStatus::Done;
        }
        ActionStatus::Running
    }

    /// Says why an action came to nothing, without failing its option.
    fn go_on_without(&mut self, cause: Failure) {
        self.decision.failure.get_or_insert(cause);
    }

    fn place_of(&self, target: Target) -> Option<RoughPlace> {
        self.locate(target).map(RoughPlace::near)
    }

    /// A gunner takes the target that the fewest comrades have. Among those it stays on its own,
    /// so that two at like ranges do not make it dither. With none, it looks at the nearest threat,
    /// to make it out.
    fn engage(&mut self, range: Meters) {
        let own = self.own;
        // Whoever reaches further into the air than over the ground takes aircraft first.
        let is_air_defence = own.facts.air_reach > own.reach;
        let drawback = |it: &&Perception| {
            let is_last = Some(it.entity) == own.last.target;
            let is_masked = is_last && own.is_gun_masked;
            (
                is_masked,
                is_air_defence && !it.flies(),
                self.friends.engaging(it.entity),
                !is_last,
                self.nearness(it),
            )
        };
        let chosen = self
            .enemies()
            .filter(|it| own.position.is_within(it.place.position(), range))
            .filter(|it| self.may_fire_at(it))
            .min_by_key(drawback)
            .map(|it| it.entity);
        // An outer behaviour may engage further than the task that it runs.
        self.decision.intent.target = chosen.or(self.decision.intent.target);
        if self.decision.intent.target.is_none() && self.decision.watch.is_none() {
            self.decision.watch = self.place_of(Target::Threat);
        }
    }

    /// Takes the threats in view in turn, so that the nearest does not crowd out the others.
    fn report(&mut self, interval_s: u16) {
        let notes = self.decision.notes;
        if notes.report_in_s > 0 {
            return;
        }
        let in_view = || self.enemies().filter(|it| it.is_fresh());
        let turn = usize::from(notes.reports).checked_rem(in_view().count());
        if let Some(threat) = turn
            .and_then(|turn| in_view().nth(turn))
            .map(|it| it.entity)
        {
            if !self.own.facts.has_radio {
                self.go_on_without(Failure::NoRadio);
            }
            self.decision.requests.report = Some(threat);
            self.decision.notes.reports = notes.reports.wrapping_add(1);
            self.decision.notes.report_in_s = interval_s.try_into().unwrap_or(u8::MAX);
        }
    }

    fn pace(&self, driving: Driving, key: u32) -> Ratio {
        from_percent(self.value(driving.pace_percent, key))
    }

    fn go_to(&mut self, target: Target, driving: Driving, key: u32) -> Outcome {
        let (own, mut to) = (self.own, self.locate(target).ok_or(Failure::UnknownTarget)?);
        if matches!(target, Target::Objective | Target::Place(_)) && own.member > 0 {
            let formation = driving.formation.unwrap_or(own.orders.formation);
            let (ahead, right) = formation.berth(own.member, own.orders.spacing);
            to += Vec2::from_frame((to - own.origin).direction(), ahead, right);
        }
        // It keeps its distance from a friend, and does not drive into it.
        let is_friend = matches!(target, Target::Entity(id) if self.friends.locate(id).is_some());
        if is_friend && own.can_move && own.position.is_within(to, own.orders.spacing) {
            return Ok(ActionStatus::Done);
        }
        let (place, pace) = (RoughPlace::near(to), self.pace(driving, key));
        self.drive(match self.threats().count() as u8 {
            threats @ 1.. if driving.is_covered => Goal::Covered(place, pace, threats),
            _ => Goal::To(place, pace),
        })
    }

    /// It keeps its goal while that still leads clear, so that its path is not planned anew.
    fn withdraw(&mut self, from: Target, distance: Meters) -> Outcome {
        let here = self.own.position;
        let threat = self.locate(from);
        let Some(threat) = threat.filter(|&at| here.is_within(at, distance)) else {
            return Ok(ActionStatus::Done);
        };
        let away = (here - threat).direction();
        let leads_clear = |to: Vec2| {
            (to - here).in_frame(away).0 > Meters::ZERO && !to.is_within(threat, distance)
        };
        let to = match self.own.last.goal {
            Goal::Dash(to) if leads_clear(to.position()) => to,
            _ => RoughPlace::near(here + Vec2::polar(away, distance)),
        };
        self.drive(Goal::Dash(to))
    }

    fn take_position(
        &mut self,
        (threat, radius): (Target, Meters),
        (want, elsewhere): (Siting, bool),
        starts: bool,
    ) -> Outcome {
        let spot = self.spot(starts, |it| {
            it.own.can_move.then_some(()).ok_or(Failure::CannotMove)?;
            let threat = it.locate(threat).ok_or(Failure::UnknownTarget)?;
            it.find_position(threat, radius, want, elsewhere)
                .ok_or(Failure::NoPosition)
        })?;
        self.drive(Goal::Occupy(spot))
    }

    /// A position that no comrade has, out of any beaten zone, and if `elsewhere` not its present one.
    pub(super) fn find_position(
        &self,
        threat: Vec2,
        radius: Meters,
        want: Siting,
        elsewhere: bool,
    ) -> Option<Vec2> {
        let (here, zone) = (self.own.position, self.own.danger.filter(|it| it.is_live()));
        let is_free = |at: Vec2| {
            let is_shelled = zone.is_some_and(|it| at.is_within(it.centre, it.radius));
            let is_own = elsewhere && at.is_within(here, SHIFT_LEAST);
            !is_shelled && !is_own && !self.friends.has_taken(at)
        };
        let survey = Survey {
            map: &self.map,
            near: here,
            radius,
            threat,
            is_free: &is_free,
        };
        survey.position(want)
    }

    /// The place that `find` gave when the option started.
    pub(super) fn spot(
        &mut self,
        starts: bool,
        find: impl FnOnce(&Self) -> Outcome<Vec2>,
    ) -> Outcome<Vec2> {
        if starts {
            let found = find(self);
            self.decision.notes.spot = found.ok();
            return found;
        }
        self.decision.notes.spot.ok_or(Failure::NoPosition)
    }

    pub(super) fn drive(&mut self, goal: Goal) -> Outcome {
        if !self.own.can_move {
            return Err(Failure::CannotMove);
        }
        self.decision.intent.goal = goal;
        match self.own.headway {
            _ if goal != self.own.last.goal => Ok(ActionStatus::Running),
            Headway::UnderWay => Ok(ActionStatus::Running),
            Headway::Arrived => Ok(ActionStatus::Done),
            Headway::NoWay(cause) => Err(cause),
        }
    }
}
