//! The war in the air: how a helicopter uses the ground, and what those beneath do about aircraft.

use super::actions::Outcome;
use super::{ActionStatus, CrewMap, Goal, Perception, Siting, Survey, Thinker};
use crate::image::{Class, Drill, Gear, Target};
use crate::math::{Meters, Vec2};
use crate::model::Failure;

/// A helicopter hovers this high behind its mask, and flies there at twice that.
const MASKED: Meters = Meters::from_int(6);
/// It rises no higher than this to fire.
const HIGHEST: Meters = Meters::from_int(200);
/// It finds the least height at which its weapons bear by so many halvings, and adds this.
const HALVINGS: u32 = 5;
const SPARE: Meters = Meters::from_int(4);
/// It has reached a height when it is this near to it.
const LEVELLED: Meters = Meters::from_int(2);
/// It never comes up twice within this of one place, if it has fired from there.
const ELSEWHERE: Meters = Meters::from_int(150);
/// One with no weapons wants to be this far from what it watches.
const UNARMED_STAND_OFF: Meters = Meters::from_int(3000);

/// A crew heeds an aircraft that is this near, for so long after it had news of it.
const HEED: Meters = Meters::from_int(4500);
const HEED_S: u8 = 20;
/// It goes this far for trees or buildings.
const SHELTER_RADIUS: Meters = Meters::from_int(300);

impl Thinker<'_> {
    /// Flies low to a place that is hidden from `threat`, and sinks behind its mask.
    pub(super) fn mask(&mut self, threat: Target, radius: Meters, starts: bool) -> Outcome {
        let spot = self.spot(starts, |it| {
            let threat = it.locate(threat).ok_or(Failure::UnknownTarget)?;
            it.find_mask(threat, radius).ok_or(Failure::NoPosition)
        })?;
        let status = self.drive(Goal::Occupy(spot))?;
        let is_there = status == ActionStatus::Done;
        self.decision.requests.altitude = Some(if is_there { MASKED } else { MASKED * 2 });
        Ok(status.max(self.levelled_at(MASKED)))
    }

    /// Rises until its weapons bear on `threat`, and no higher.
    pub(super) fn unmask(&mut self, threat: Target) -> Outcome {
        let threat = self.locate(threat).ok_or(Failure::UnknownTarget)?;
        let bears = |altitude| self.map_at(altitude).bears_on(self.own.position, threat);
        if self.map.gear() != Some(Gear::Rotary) || !bears(HIGHEST) {
            return Err(Failure::NoPosition);
        }
        let (mut low, mut high) = (MASKED, HIGHEST);
        for _ in 0..HALVINGS {
            let middle = low + (high - low).scale(1, 2);
            *(if bears(middle) { &mut high } else { &mut low }) = middle;
        }
        self.decision.requests.altitude = Some(high + SPARE);
        Ok(self.levelled_at(high + SPARE))
    }

    fn levelled_at(&self, wanted: Meters) -> ActionStatus {
        match (self.own.altitude.unwrap_or_default() - wanted).abs() <= LEVELLED {
            true => ActionStatus::Done,
            false => ActionStatus::Running,
        }
    }

    /// Its map, were it so high over the ground.
    fn map_at(&self, altitude: Meters) -> CrewMap<'_> {
        self.map
            .raised(altitude - self.own.altitude.unwrap_or_default())
    }

    /// The best such place is near, and at three quarters of its weapons' reach from the threat.
    fn find_mask(&self, threat: Vec2, radius: Meters) -> Option<Vec2> {
        let here = self.own.position;
        let reach = self.own.reach.unwrap_or(UNARMED_STAND_OFF);
        let has_fired = self.decision.notes.rounds_from_here > 0;
        let (low, high) = (
            self.map_at(MASKED + SPARE),
            self.map_at(HIGHEST.scale(1, 2)),
        );
        let survey = Survey {
            map: &low,
            near: here,
            radius,
            threat,
            is_free: &|_| true,
        };
        let mut best = None::<(Meters, Vec2)>;
        for at in survey.places() {
            let (range, way) = (at.distance(threat), at.distance(here));
            let cost = (range - reach.scale(3, 4)).abs() + way.scale(1, 2);
            // The lines of sight come last, since they cost the most.
            let is_better = best.is_none_or(|it| cost < it.0)
                && range <= reach
                && (way > ELSEWHERE || !has_fired)
                && low.is_passable(at)
                && !self.friends.has_taken(at)
                && !low.sees(at, threat)
                && high.bears_on(at, threat);
            if is_better {
                best = Some((cost, at));
            }
        }
        best.filter(|_| self.map.gear() == Some(Gear::Rotary))
            .map(|it| it.1)
    }

    /// The drill. A crew that can fire back does that instead. One on the move drives on unless it
    /// is attacked, since a halt is what a drone's guns want.
    pub(super) fn hide_from_aircraft(&mut self) -> Option<Goal> {
        let here = self.own.position;
        let is_heeded = |it: &&Perception| {
            it.flies() && it.age_s <= HEED_S && here.is_within(it.place.position(), HEED)
        };
        let aircraft = self
            .enemies()
            .filter(is_heeded)
            .min_by_key(|it| self.nearness(it))?;
        let has_just_lost_one = self.own.loss_s.is_some_and(|age_s| age_s <= HEED_S);
        let is_attack =
            aircraft.has_attacked || (aircraft.class != Some(Class::Drone) && has_just_lost_one);
        let is_hiding = self.decision.notes.drill == Some(Drill::Aircraft);
        let is_posted = self.is_standing()
            || (is_hiding && matches!(self.decision.intent.goal, Goal::Occupy(_)));
        if (self.can_answer(aircraft) && !self.own.is_gun_masked) || !(is_attack || is_posted) {
            None
        } else if self.map.cover_at(here).conceals() {
            (is_attack || is_hiding).then_some(Goal::Halt)
        } else {
            let overhead = aircraft.place.position();
            let shelter = self.find_position(overhead, SHELTER_RADIUS, Siting::Sheltered, false);
            shelter.map(Goal::Occupy)
        }
    }
}
