//! What a platform's actions ask of its systems.

use super::{ActionStatus, Goal, Headway, RoughPlace, Siting, Thinker};
use crate::image::{Act, Manner, Target};
use crate::math::{Meters, Ratio, Vec2};

/// How far past the edge of cover a platform aims.
const MARGIN: Meters = Meters::from_int(20);

impl Thinker<'_> {
    /// `None` if the action fails, as it does when its target is unknown.
    pub(super) fn attempt(&mut self, action: Act, key: u32, starts: bool) -> Option<ActionStatus> {
        match action {
            Act::FollowRoute(_) if !self.own.has_route_left => Some(ActionStatus::Done),
            Act::FollowRoute(manner) => {
                self.drive(Goal::Route(self.pace(manner, key), manner.formation))
            }
            Act::GoTo(target, manner) => self.go_to(target, manner, key),
            Act::Bound(target, length_m, manner) => {
                let (here, length) = (self.own.position, self.length(length_m, key));
                let began = self.spot(starts, |_| Some(RoughPlace::near(here)))?;
                if !here.is_within(began.position(), length) {
                    return Some(ActionStatus::Done);
                }
                self.go_to(target, manner, key)
            }
            Act::KeepStation(formation) => self
                .drive(Goal::Berth(formation))
                .and(Some(ActionStatus::Running)),
            Act::Withdraw(distance_m) => self.withdraw(self.length(distance_m, key)),
            Act::TakeCover(threat, radius_m) => {
                self.take_position(threat, self.length(radius_m, key), Siting::Covered, starts)
            }
            Act::Hide(threat, radius_m) => {
                self.take_position(threat, self.length(radius_m, key), Siting::Masked, starts)
            }
            _ => self
                .at_once(action, key, starts)
                .and(Some(ActionStatus::Done)),
        }
    }

    /// The actions that take no time, and so never hold an option up.
    fn at_once(&mut self, action: Act, key: u32, starts: bool) -> Option<()> {
        let has_radio = self.own.facts.has_radio;
        match action {
            Act::Engage(range_m) => self.engage(self.length(range_m, key)),
            Act::Watch(target) => {
                self.decision.watch = self.place_of(target).or(self.decision.watch);
            }
            Act::Report(interval_s) => self.report(self.value(interval_s, key)),
            Act::Jammer(is_on) => self.decision.requests.jammer = Some(is_on),
            Act::ActiveSensors(is_on) => self.decision.requests.active_sensors = Some(is_on),
            Act::Mark(target) if starts => self.decision.notes.mark = Some(self.place_of(target)?),
            Act::Signal(signal) if starts => self.decision.requests.signal = Some(signal),
            Act::Smoke if starts => self.decision.requests.smoke = true,
            Act::CallForFire(target) if starts => {
                self.decision.requests.fire_on = Some(self.place_of(target).filter(|_| has_radio)?);
            }
            _ => {}
        }
        Some(())
    }

    fn place_of(&self, target: Target) -> Option<RoughPlace> {
        self.locate(target).map(RoughPlace::near)
    }

    /// A gunner stays on its target while it can, so that two at like ranges do not make it dither.
    /// With none, it looks at the nearest threat, to make it out.
    fn engage(&mut self, range: Meters) {
        let own = self.own;
        let range = own.reach.map(|reach| reach.min(range));
        self.decision.intent.target = range.and_then(|range| {
            self.threats_near(own.position, range)
                .filter(|it| it.is_fresh() && it.may_be_engaged(own.side, own.orders.rules))
                .filter(|it| own.facts.can_harm(it))
                .min_by_key(|it| (Some(it.entity) != own.last.target, self.nearness(it)))
                .map(|it| it.entity)
        });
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
        let in_view = || self.threats().filter(|it| it.is_fresh());
        let turn = usize::from(notes.reports).checked_rem(in_view().count());
        if let Some(threat) = turn.and_then(|turn| in_view().nth(turn)) {
            self.decision.requests.report = Some(threat.entity);
            self.decision.notes.reports = notes.reports.wrapping_add(1);
            self.decision.notes.report_in_s = interval_s.try_into().unwrap_or(u8::MAX);
        }
    }

    fn pace(&self, manner: Manner, key: u32) -> Ratio {
        let percent = u32::from(self.value(manner.pace_percent, key));
        Ratio::from_bits(((percent << Ratio::FRACTION_BITS) / 100) as i32)
    }

    fn go_to(&mut self, target: Target, manner: Manner, key: u32) -> Option<ActionStatus> {
        let (own, mut to) = (self.own, self.locate(target)?);
        if matches!(target, Target::Objective | Target::Place(_)) && own.member > 0 {
            let formation = manner.formation.unwrap_or(own.orders.formation);
            let (ahead, right) = formation.berth(own.member, own.orders.spacing);
            to += Vec2::from_frame((to - own.origin).direction(), ahead, right);
        }
        self.drive(Goal::To(RoughPlace::near(to), self.pace(manner, key)))
    }

    /// It keeps its goal while that still leads clear, so that its path is not planned anew.
    fn withdraw(&mut self, distance: Meters) -> Option<ActionStatus> {
        let here = self.own.position;
        let threat = self.locate(Target::Threat);
        let Some(threat) = threat.filter(|&at| here.is_within(at, distance)) else {
            return Some(ActionStatus::Done);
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
        threat: Target,
        radius: Meters,
        want: Siting,
        starts: bool,
    ) -> Option<ActionStatus> {
        let spot = self.spot(starts, |it| {
            let threat = it.locate(threat).filter(|_| it.own.can_move)?;
            let found = it.map.position(it.own.position, radius, threat, want)?;
            Some(match want {
                Siting::Covered => it.well_inside(found),
                Siting::Masked => it.well_behind(found, threat),
            })
        })?;
        self.drive(Goal::Dash(spot))
    }

    /// A mover stops a little short, which at the edge of a wood would leave it in the open.
    fn well_inside(&self, spot: RoughPlace) -> RoughPlace {
        let (here, at) = (self.own.position, spot.position());
        let deeper = RoughPlace::near(at + Vec2::polar((at - here).direction(), MARGIN));
        let is_cover = |at| self.map.cover_at(at).conceals() && self.map.is_passable(at);
        let goes_deeper = !is_cover(here) && is_cover(at) && is_cover(deeper.position());
        if goes_deeper { deeper } else { spot }
    }

    /// The same, where it would leave it just in sight.
    fn well_behind(&self, spot: RoughPlace, threat: Vec2) -> RoughPlace {
        let at = spot.position();
        let further = RoughPlace::near(at + Vec2::polar((at - threat).direction(), MARGIN));
        let hides = |at| self.map.is_passable(at) && !self.map.sees(at, threat);
        if hides(further.position()) {
            further
        } else {
            spot
        }
    }

    /// The place that `find` gave when the option started.
    fn spot(
        &mut self,
        starts: bool,
        find: impl FnOnce(&Self) -> Option<RoughPlace>,
    ) -> Option<RoughPlace> {
        if starts {
            self.decision.notes.spot = find(self);
        }
        self.decision.notes.spot
    }

    fn drive(&mut self, goal: Goal) -> Option<ActionStatus> {
        if !self.own.can_move {
            return None;
        }
        self.decision.intent.goal = goal;
        match self.own.headway {
            _ if goal != self.own.last.goal => Some(ActionStatus::Running),
            Headway::UnderWay => Some(ActionStatus::Running),
            Headway::Arrived => Some(ActionStatus::Done),
            Headway::NoWay => None,
        }
    }
}
