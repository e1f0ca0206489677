//! Driving through a lane in an obstacle.
//!
//! A lane is narrower than a cell, so no search can find it. A driver whose straight way meets an
//! obstacle with a lane plans a way to the lane's *gate*, which is clear of the obstacle, and from
//! there steers by the lane's middle line. One with a plough or a bridge makes a lane if there is none near.

use super::mover::{Aim, Course};
use super::path::Way;
use super::reckoning::Reckoning;
use crate::behaviour::{Goal, Headway};
use crate::image::{BreachSpec, ObstacleSet, Tool};
use crate::math::{Angle, Meters, Speed, Vec2};
use crate::model::EntityId;
use crate::world::World;
use crate::world::obstacle::breach::{AT_THE_EDGE, Breach};

/// Nobody drives faster in a lane.
const IN_A_LANE: Speed = Speed::from_int(6);
/// A driver aims this far along the middle line.
const LOOK_AHEAD: Meters = Meters::from_int(20);
/// From this far outside the gate, a driver needs no plan.
const FUNNEL: Meters = Meters::from_int(50);
/// Others wait this far outside the gate until a lane is open, if its maker is this near to it.
const WAITING: Meters = Meters::from_int(120);
const MAKER_NEAR: Meters = Meters::from_int(600);
/// One who can make a lane does so rather than go this much further for another's.
const WORTH_A_LANE: Meters = Meters::from_int(300);
/// One that cannot lie where it was wanted is moved aside in steps of this.
const BESIDE: Meters = Meters::from_int(60);
/// A lane may be turned so many steps from its maker's course, to be shorter.
const TURNS: usize = 4;

/// A lane, seen from the end at which a driver enters.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    lane: Breach,
    /// The driver's own tool, while it is making the lane.
    tool: Option<Tool>,
}

impl World<'_> {
    /// The lane that `id` is to take for `goal`, if any. It may begin one, or give one up.
    pub(super) fn passage(
        &mut self,
        id: EntityId,
        goal: Goal,
        ground: &Reckoning<'_>,
    ) -> Option<Passage> {
        if self.state.breaches.is_empty() {
            return None;
        }
        let passage = self.choose_passage(id, goal, ground);
        if passage.is_none_or(|it| it.tool.is_none()) {
            self.abandon_breach(id);
        }
        let progress = &mut self.at_mut(id).progress;
        if progress.way.is_to_gate != passage.is_some() {
            (progress.way, progress.headway) = (Way::default(), Headway::UnderWay);
            progress.way.is_to_gate = passage.is_some();
            if matches!(progress.aim, Aim::Rejoin(_)) {
                progress.aim = Aim::Route;
            }
        }
        passage
    }

    fn choose_passage(
        &mut self,
        id: EntityId,
        goal: Goal,
        ground: &Reckoning<'_>,
    ) -> Option<Passage> {
        let (from, to) = (
            self.at(id).body.position,
            self.destination(id, goal, ground)?,
        );
        let (course, mouth) = ((to - from).direction(), self.mouth());
        let ahead = self.obstacle_ahead(ground.obstacles(), (from, course), from.distance(to));
        let mut best = None::<(Meters, Passage)>;
        for (spec, breach) in self.breaches_of(self.side_of(id)) {
            let is_forward = breach.locate(to).0 * 2 > breach.length;
            let lane = if is_forward {
                *breach
            } else {
                breach.reversed()
            };
            let tool = (spec.entity == id && !lane.is_open).then_some(spec.tool);
            if !ground.obstacles().has(lane.obstacle)
                || !(tool.is_some() || self.is_worth_waiting_for(id, spec, &lane))
            {
                continue;
            }
            let ((along, right), passage) = (lane.locate(from), Passage { lane, tool });
            let end = (lane.length + mouth).min(lane.locate(to).0);
            if right.abs() <= lane.half_width && (Meters::ZERO..end).contains(&along) {
                return Some(passage);
            }
            let through =
                from.distance(lane.entry) + lane.length + lane.point(lane.length).distance(to);
            // A maker keeps to the lane that it has begun.
            let detour = if tool.is_some() {
                -Meters::ONE
            } else {
                through - from.distance(to)
            };
            let leads_across =
                ahead.is_some_and(|it| it.0 == lane.obstacle) && along * 2 < lane.length;
            if leads_across && best.is_none_or(|it| detour < it.0) {
                best = Some((detour, passage));
            }
        }
        let (number, _) = ahead?;
        let is_wanted = best.is_none_or(|it| it.0 > WORTH_A_LANE);
        let own = is_wanted
            .then(|| self.begin_passage(id, number, course))
            .flatten();
        own.or(best.map(|it| it.1))
    }

    /// Begins a lane where the course of `id` meets an obstacle, or if that place is taken, to one side.
    fn begin_passage(&mut self, id: EntityId, number: u8, course: Angle) -> Option<Passage> {
        self.image
            .specialists()
            .breaches
            .iter()
            .find(|it| it.entity == id)?;
        let lane = [0, 1, -1, 2, -2].into_iter().find_map(|steps| {
            let from =
                self.at(id).body.position + Vec2::from_frame(course, Meters::ZERO, BESIDE * steps);
            let (_, distance) =
                self.obstacle_ahead(ObstacleSet::only(number), (from, course), Meters::MAX)?;
            self.begin_breach(
                id,
                number,
                (from + Vec2::polar(course, distance), course),
                TURNS,
            )
        })?;
        let mut lanes = self.breaches_of(self.side_of(id));
        let tool = lanes
            .find(|it| it.0.entity == id && !it.1.is_open)
            .map(|it| it.0.tool);
        Some(Passage { lane, tool })
    }

    /// Whether a driver stands for a reason: for a lane that is being made, for teams to get in or
    /// out, or after a mine.
    #[cfg(feature = "unstable")]
    pub fn is_waiting(&self, id: EntityId) -> bool {
        let Some(unit) = self.unit_of(id) else {
            return false;
        };
        let (at, near) = (self.at(id).body.position, self.mouth() + WAITING * 2);
        let mut unfinished = self
            .breaches_of(self.side_of(id))
            .filter(|it| !it.1.is_open);
        self.state.run.battle < unit.hazards.halted_until
            || unfinished.any(|it| at.is_within(it.1.entry, near))
    }

    /// Whether a lane is open, or soon will be.
    fn is_worth_waiting_for(&self, id: EntityId, spec: &BreachSpec, lane: &Breach) -> bool {
        let maker = self.at(spec.entity).body.position;
        lane.is_open
            || self.are_comrades(id, spec.entity)
            || maker.is_within(lane.entry, MAKER_NEAR)
    }

    /// How far a gate is from its obstacle: further than any plan keeps from that.
    fn mouth(&self) -> Meters {
        self.image.cover().cell_size() * 2 + LOOK_AHEAD
    }

    /// Where a driver is making for, unless it is there. On a route that is the next point that is in no obstacle.
    fn destination(&self, id: EntityId, goal: Goal, ground: &Reckoning<'_>) -> Option<Vec2> {
        let progress = &self.at(id).progress;
        match goal {
            _ if ground.obstacles().is_empty() => None,
            Goal::Halt => None,
            Goal::Berth(_) => match self.following(id) {
                Some((_, leader)) => Some(leader.position),
                None => Some(self.in_play(self.unit_of(id)?.leader)?.body.position),
            },
            _ if progress.headway == Headway::Arrived => None,
            Goal::To(place, _) | Goal::Covered(place, ..) | Goal::Dash(place) => {
                Some(place.position())
            }
            Goal::Occupy(spot) => Some(spot),
            Goal::Route(..) | Goal::Lane(..) => {
                let route = self.route_of(id)?;
                let mut points = route
                    .get()
                    .points()
                    .skip(usize::from(progress.along.leg()) + 1);
                points.find(|&at| self.obstacle_at(id, ground.obstacles(), at).is_none())
            }
        }
    }

    /// A course with no speed has the driver wait.
    pub(super) fn passage_course(
        &mut self,
        id: EntityId,
        Passage { lane, tool }: Passage,
        speed: Speed,
        ground: &Reckoning<'_>,
    ) -> Option<Course> {
        let (from, mouth) = (self.at(id).body.position, self.mouth());
        let (along, right) = lane.locate(from);
        let is_inside = right.abs() <= lane.half_width && along >= Meters::ZERO;
        let is_near = |range: Meters| is_inside || from.is_within(lane.entry, mouth + range);
        if !lane.is_open && tool.is_none() && is_near(WAITING) {
            let (direction, speed) = (lane.direction, Speed::ZERO);
            return Some(Course { direction, speed });
        } else if !is_near(FUNNEL) {
            if self.at(id).progress.headway != Headway::UnderWay {
                return None;
            }
            let direction = self.way_to(id, lane.point(-mouth), ground);
            self.at_mut(id).progress.way.is_to_gate = true;
            return direction.map(|direction| Course { direction, speed });
        }
        self.at_mut(id).progress.headway = Headway::UnderWay;
        let is_lined_up = is_inside || (right.abs() * 2 <= lane.half_width);
        let aim = match is_lined_up {
            true => along + LOOK_AHEAD,
            false => (along + LOOK_AHEAD).min(-LOOK_AHEAD * 2),
        };
        let most = match tool {
            Some(Tool::Plough(most)) if along >= -AT_THE_EDGE => most,
            Some(Tool::Bridge { .. }) if is_lined_up && along >= -AT_THE_EDGE => Speed::ZERO,
            _ => IN_A_LANE,
        };
        Some(Course {
            direction: (lane.point(aim) - from).direction(),
            speed: speed.min(most),
        })
    }
}
