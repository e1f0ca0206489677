//! Drills: what a trained crew does at once, whatever its task.
//!
//! They are thought of after the behaviour, and take over only the driving. The behaviour goes on
//! meanwhile, so the crew still fires and reports, and takes up its task where the drill leaves it.

use super::{Danger, Goal, Headway, Perception, RoughPlace, Siting, Thinker};
use crate::image::{Armour, Class, Drill, Drills, Side};
use crate::math::{Angle, Meters, Vec2};
use crate::model::MAX_ENTITIES;

/// A threat that is further off than this cannot be within a direct-fire weapon's reach.
const THREAT_RANGE: Meters = Meters::from_int(4000);
const _: () = assert!(THREAT_RANGE.squared() < 1 << 49 && MAX_ENTITIES <= 1 << 13);
/// A crew counts itself under fire for this long after each round.
const UNDER_FIRE_S: u8 = 10;
/// A vehicle stands in the open under fire for this long, which is time to answer it.
const EXPOSED_S: u8 = 14;
/// It then looks this far for a position, and with none moves this far to the side.
const SHIFT_RADIUS: Meters = Meters::from_int(160);
const JOCKEY: Meters = Meters::from_int(50);
/// One that breaks off looks this far for dead ground, and with none goes back this far.
const HIDING_RADIUS: Meters = Meters::from_int(350);
const FALL_BACK: Meters = Meters::from_int(500);
/// In choosing a way out of a beaten zone, each of these counts as so much further to go.
const AGAINST_TASK: Meters = Meters::from_int(150);
const TOWARDS_THREAT: Meters = Meters::from_int(250);
const NOT_DIRECT: Meters = Meters::from_int(1000);

/// A team that is fired at in the open runs for trees or buildings this near.
const SHELTER_RADIUS: Meters = Meters::from_int(120);
/// The drills that mean something to an aircraft.
const IN_THE_AIR: Drills = Drills(0).with(Drill::Losses).with(Drill::Outranged);

/// Where a drill sends the mover, if it applies.
type Response<T> = fn(&mut T) -> Option<Goal>;

impl Thinker<'_> {
    /// Lets the most pressing drill that applies have the mover.
    pub(super) fn run_drills(&mut self) {
        let last = self.decision.notes.drill;
        if self.own.altitude.is_some() {
            self.drills.0 &= IN_THE_AIR.0;
        }
        self.count_exposure();
        if !self.own.can_move {
            self.decision.notes.drill = None;
            return;
        }
        let is_under_way =
            self.own.last.goal != Goal::Halt && self.own.headway == Headway::UnderWay;
        // Waiting for shells to stop is the least pressing, since it may be under direct fire.
        let responses: [(Drill, Response<Self>); 6] = [
            (Drill::Shelling, Self::leave_beaten_zone),
            (Drill::Losses, Self::break_off),
            (Drill::Aircraft, Self::hide_from_aircraft),
            (Drill::Outranged, Self::escape),
            (Drill::Exposed, Self::leave_the_open),
            (Drill::Shelling, Self::wait_outside_beaten_zone),
        ];
        let response = responses.into_iter().find_map(|(drill, respond)| {
            let goal = match drill {
                _ if last == Some(drill) && is_under_way => self.own.last.goal,
                _ if self.drills.has(drill) => respond(self)?,
                _ => return None,
            };
            // One that has found no way stays where it is, and fights from there.
            let is_trapped = last == Some(drill) && matches!(self.own.headway, Headway::NoWay(_));
            Some((drill, if is_trapped { Goal::Halt } else { goal }))
        });
        self.decision.notes.drill = response.map(|it| it.0);
        if let Some((_, goal)) = response {
            self.decision.intent.goal = goal;
        }
        if self.drills.has(Drill::Front) && self.own.armour != Armour::Soft {
            let watched = self.decision.watch.filter(|_| self.is_standing());
            let arc = watched.map(|it| (it.position() - self.own.position).direction());
            self.decision.intent.front = self.bearing_of_danger().or(arc);
        }
    }

    /// Whether it is under fire from something that it cannot answer, and has nothing else to fire at.
    pub(super) fn is_outranged(&self) -> bool {
        self.attacker().is_some()
            && !self
                .threats()
                .any(|it| it.is_fresh() && self.can_answer(it))
    }

    /// Those that have just fired at it.
    fn attackers(&self) -> impl Iterator<Item = Vec2> {
        let is_under_fire = self
            .own
            .fired_at_s
            .is_some_and(|age_s| age_s <= UNDER_FIRE_S);
        let attackers = self
            .threats()
            .filter(move |it| is_under_fire && it.has_attacked && it.age_s <= UNDER_FIRE_S);
        attackers.map(|it| it.place.position())
    }

    /// The nearest of them.
    fn attacker(&self) -> Option<Vec2> {
        self.attackers()
            .min_by_key(|&at| (at - self.own.position).length_squared())
    }

    /// The bearing of the worst threat that may be able to see it.
    pub(super) fn bearing_of_danger(&self) -> Option<Angle> {
        let here = self.own.position;
        let armed = self
            .threats_near(here, THREAT_RANGE)
            .filter(|it| it.has_attacked || it.class != Some(Class::Truck));
        let mut worst = None::<(u64, &Perception)>;
        for threat in armed {
            // As one number: those in view first, then attackers, then the nearest, then by id.
            let rank = u64::from(!threat.is_fresh()) << 1 | u64::from(!threat.has_attacked);
            let key = rank << 62 | self.nearness(threat).0 << 13 | u64::from(threat.entity.0);
            if worst.is_none_or(|(least, _)| key < least) {
                worst = Some((key, threat));
            }
        }
        let (_, worst) = worst?;
        let at = worst.place.position();
        (worst.is_fresh() || self.map.sees(here, at)).then(|| (at - here).direction())
    }

    /// The beaten zone, if it is within so many quarters of that zone's radius.
    fn beaten_zone_within(&self, quarters: i32) -> Option<Danger> {
        let zone = self.own.danger.filter(Danger::is_live)?;
        let reach = zone.radius.scale(quarters, 4);
        (self.own.position.is_within(zone.centre, reach)).then_some(zone)
    }

    fn leave_beaten_zone(&mut self) -> Option<Goal> {
        let zone = self.beaten_zone_within(4)?;
        let is_soldier = self.own.is_dismounted && self.own.side != Side::Neutral;
        Some(if is_soldier {
            Goal::Halt
        } else {
            self.way_out(&zone)
        })
    }

    fn wait_outside_beaten_zone(&mut self) -> Option<Goal> {
        let inwards = (self.beaten_zone_within(7)?.centre - self.own.position).direction();
        let is_closing =
            (inwards - self.own.course).magnitude() < Angle::from_degrees(60).to_bits();
        (is_closing && self.decision.intent.goal != Goal::Halt).then_some(Goal::Halt)
    }

    /// The shortest dash out of a zone, if possible onward and not towards the enemy. Each member
    /// goes from where it is, so they do not bunch.
    fn way_out(&self, zone: &Danger) -> Goal {
        let (own, clear) = (self.own, zone.radius.scale(5, 4));
        let is_going_somewhere =
            self.decision.intent.goal != Goal::Halt && own.side != Side::Neutral;
        let threat = self.threats().min_by_key(|it| self.nearness(it));
        let threat = threat.map(|it| (it.place.position() - own.position).direction());
        let is_about = |a: Angle, b: Angle| (a - b).magnitude() < Angle::from_degrees(60).to_bits();
        let exits = (0..8).map(|eighths| {
            let direction = own.course + Angle::wrapping(eighths << 13);
            let (ahead, right) = (zone.centre - own.position).in_frame(direction);
            let distance = ahead + Meters::sqrt(clear.squared().saturating_sub(right.squared()));
            let exit = own.position + Vec2::polar(direction, distance);
            let is_direct = self.map.is_passable(exit) && self.map.is_direct(own.position, exit);
            let is_onward = is_going_somewhere && is_about(direction, own.course);
            let is_rash = !is_onward && threat.is_some_and(|threat| is_about(direction, threat));
            let cost = distance
                + AGAINST_TASK * i32::from(!is_onward)
                + TOWARDS_THREAT * i32::from(is_rash)
                + NOT_DIRECT * i32::from(!is_direct);
            (cost, exit)
        });
        let best = exits.min_by_key(|it| it.0);
        best.map_or(Goal::Halt, |it| Goal::Dash(RoughPlace::near(it.1)))
    }

    /// Once it has broken off it does not go back to its task, until it has new orders.
    fn break_off(&mut self) -> Option<Goal> {
        if self.own.losses_percent <= 50 {
            self.decision.notes.has_broken_off = false;
            return None;
        }
        let near = self.threats_near(self.own.position, THREAT_RANGE);
        let threat = near
            .filter(|it| it.is_fresh())
            .min_by_key(|it| self.nearness(it));
        let Some(threat) = threat.map(|it| it.place.position()) else {
            return self.decision.notes.has_broken_off.then_some(Goal::Halt);
        };
        self.decision.notes.has_broken_off = true;
        Some(self.get_away(threat))
    }

    /// One whose task has it on the move is already doing something about it.
    fn escape(&mut self) -> Option<Goal> {
        let attacker = self
            .attacker()
            .filter(|_| self.is_standing() && self.is_outranged())?;
        Some(self.get_away(attacker))
    }

    fn get_away(&mut self, threat: Vec2) -> Goal {
        let here = self.own.position;
        if self.attacker().is_some() && self.own.facts.has_smoke {
            self.decision.requests.smoke = true;
            self.decision.watch = Some(RoughPlace::near(threat));
        }
        let is_no_nearer = |at: &Vec2| at.distance(threat) + JOCKEY > here.distance(threat);
        let hidden = self.find_position(threat, HIDING_RADIUS, Siting::Masked, true);
        let back = here + Vec2::polar((here - threat).direction(), FALL_BACK);
        Goal::Dash(RoughPlace::near(
            hidden.filter(is_no_nearer).unwrap_or(back),
        ))
    }

    fn count_exposure(&mut self) {
        let is_under_fire = self
            .own
            .fired_at_s
            .is_some_and(|age_s| age_s <= 2 * UNDER_FIRE_S);
        let stands = is_under_fire && self.own.is_halted;
        let exposed_s = &mut self.decision.notes.exposed_s;
        *exposed_s = if stands {
            exposed_s.saturating_add(1)
        } else {
            0
        };
    }

    fn leave_the_open(&mut self) -> Option<Goal> {
        if self.own.is_dismounted {
            return self.run_for_shelter();
        } else if self.decision.notes.exposed_s < EXPOSED_S {
            return None;
        }
        let here = self.own.position;
        self.attacker()?;
        let open_to = self.attackers().find(|&at| self.map.is_exposed(here, at));
        let Some(attacker) = open_to else {
            self.decision.notes.exposed_s = EXPOSED_S / 2;
            return None;
        };
        self.decision.notes.exposed_s = 0;
        let position = self.find_position(attacker, SHIFT_RADIUS, Siting::Covered, true);
        let spot = position
            .filter(|&at| !self.map.is_exposed(at, attacker))
            .or_else(|| {
                // Slanting back or forward keeps most of the front to the enemy. It takes turns at each.
                let is_back = here.distance(attacker).to_int() / JOCKEY.to_int() % 2 == 0;
                let (ahead, towards) = (
                    if is_back { -JOCKEY } else { JOCKEY },
                    (attacker - here).direction(),
                );
                let sides = [1, -1]
                    .map(|side| here + Vec2::from_frame(towards, ahead, JOCKEY.scale(side, 2)));
                sides
                    .into_iter()
                    .find(|&at| self.map.is_passable(at) && self.map.is_direct(here, at))
            });
        spot.map(Goal::Occupy)
    }

    /// With no shelter near, a team stays down where it is.
    fn run_for_shelter(&mut self) -> Option<Goal> {
        let attacker = self.attacker().filter(|_| self.is_standing())?;
        if self.map.cover_at(self.own.position).conceals() {
            return (self.decision.notes.drill == Some(Drill::Exposed)).then_some(Goal::Halt);
        }
        let shelter = self.find_position(attacker, SHELTER_RADIUS, Siting::Sheltered, false);
        shelter.map(Goal::Occupy)
    }

    /// Whether its task leaves it where it is.
    pub(super) fn is_standing(&self) -> bool {
        let goal = self.decision.intent.goal;
        goal == Goal::Halt || (goal == self.own.last.goal && self.own.headway != Headway::UnderWay)
    }
}
