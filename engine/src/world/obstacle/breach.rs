//! Lanes through obstacles: where one goes, and the work of opening it.
//!
//! A lane is straight. Its side knows of it from its beginning, and once it is open it is safe for anybody.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use crate::image::{BreachSpec, Obstacle, ObstacleKind, ObstacleSet, Side, Tool};
use crate::math::{Angle, Meters, Speed, Vec2};
use crate::model::{EntityId, EventDetail, EventKind, TICKS_PER_SECOND};
use crate::world::combat::round::MOVING;
use crate::world::state::Entity;
use crate::world::{Events, World};

/// Half the width of a lane, and of a bridge. Both are far wider than real ones, since a live
/// vehicle's place is known only to some metres, and a wreck must not close a lane.
const HALF_LANE: Meters = Meters::from_int(12);
const HALF_BRIDGE: Meters = Meters::from_int(8);
/// A lane is safe for this far beyond its ends, so that one that is aslant has no mines in its corners.
const APRON: Meters = Meters::from_int(30);
/// No plough makes a longer one.
const LONGEST: Meters = Meters::from_int(1000);
/// A lane runs the shortest way across, of those that are so many steps off its maker's course.
const TURNS: [i32; 9] = [0, 1, -1, 2, -2, 3, -3, 4, -4];
const TURN_DEG: i32 = 15;
/// A bridge is laid from this near to the edge, and a crew's plough is lowered there.
pub(in crate::world) const AT_THE_EDGE: Meters = Meters::from_int(20);

/// A lane that is open, or is being made.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, MaxSize)]
pub struct Breach {
    /// The number of its obstacle.
    pub obstacle: u8,
    /// Where its middle line enters that.
    pub entry: Vec2,
    /// The way that it runs from there.
    pub direction: Angle,
    /// How far.
    pub length: Meters,
    /// How far it reaches to each side.
    pub half_width: Meters,
    /// Whether it is finished.
    pub is_open: bool,
    /// How long its bridge has been in the laying.
    work_s: u8,
}

impl Breach {
    /// How far along it from its entry a place is, and how far to the right.
    pub(in crate::world) fn locate(&self, at: Vec2) -> (Meters, Meters) {
        (at - self.entry).in_frame(self.direction)
    }

    /// The point of its middle line that is so far from its entry.
    pub fn point(&self, along: Meters) -> Vec2 {
        self.entry + Vec2::polar(self.direction, along)
    }

    /// The same lane from its other end.
    pub(in crate::world) fn reversed(&self) -> Self {
        Self {
            entry: self.point(self.length),
            direction: self.direction + Angle::HALF,
            ..*self
        }
    }

    /// Whether `at` is in it, or on one of its aprons.
    pub(in crate::world) fn contains(&self, at: Vec2) -> bool {
        let (along, right) = self.locate(at);
        right.abs() <= self.half_width && (-APRON..=self.length + APRON).contains(&along)
    }
}

impl<'a> World<'a> {
    /// A side's lanes, open or not, each with its maker and that one's tool.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn breaches_of(
        &self,
        side: Side,
    ) -> impl Iterator<Item = (&'a BreachSpec, &Breach)> {
        self.breaches()
            .filter(move |it| self.side_of(it.0.entity) == side)
    }

    fn breaches(&self) -> impl Iterator<Item = (&'a BreachSpec, &Breach)> {
        let rows = self
            .image
            .specialists()
            .breaches
            .iter()
            .zip(self.state.breaches.iter());
        rows.filter_map(|(spec, breach)| Some((spec, breach.as_ref()?)))
    }

    /// The first of `obstacles` in which `id` would be at `at`, and in no lane. A plough is safe
    /// in the lane that it is making.
    pub(in crate::world) fn obstacle_at(
        &self,
        id: EntityId,
        obstacles: ObstacleSet,
        at: Vec2,
    ) -> Option<(u8, &'a Obstacle)> {
        let is_in_lane = |number| {
            self.breaches().any(|(spec, breach)| {
                let is_ploughing = spec.entity == id && matches!(spec.tool, Tool::Plough(_));
                breach.obstacle == number && (breach.is_open || is_ploughing) && breach.contains(at)
            })
        };
        let mut all = obstacles.among(self.image.theatre().obstacles);
        all.find(|&(number, it)| it.contains(self.image, at) && !is_in_lane(number))
    }

    /// The first of `obstacles` that a line enters within `length`: its number, and how far off it is.
    pub(in crate::world) fn obstacle_ahead(
        &self,
        obstacles: ObstacleSet,
        (from, direction): (Vec2, Angle),
        length: Meters,
    ) -> Option<(u8, Meters)> {
        let all = obstacles.among(self.image.theatre().obstacles);
        let met = all.filter(|it| !it.1.contains(self.image, from));
        let met = met
            .filter_map(|(number, it)| Some((number, it.edge_along(self.image, from, direction)?)));
        met.filter(|it| it.1 <= length)
            .min_by_key(|it| (it.1, it.0))
    }

    /// Has `id` begin a lane through the obstacle that its course enters at `edge`, if it has a tool
    /// that will do and is not at work on another. It may turn so many steps from its course.
    pub(in crate::world) fn begin_breach(
        &mut self,
        id: EntityId,
        number: u8,
        (edge, course): (Vec2, Angle),
        turns: usize,
    ) -> Option<Breach> {
        let obstacle = self.image.theatre().obstacles.get(usize::from(number))?;
        let specs = self.image.specialists().breaches.iter().enumerate();
        let mut own = specs.filter(|it| it.1.entity == id);
        if own
            .clone()
            .any(|it| self.state.breaches[it.0].is_some_and(|it| !it.is_open))
        {
            return None;
        }
        let (row, longest, half_width) =
            own.find_map(|(row, spec)| match (spec.tool, obstacle.kind) {
                _ if self.state.breaches[row].is_some() => None,
                (Tool::Plough(_), ObstacleKind::Minefield) => Some((row, LONGEST, HALF_LANE)),
                (Tool::Bridge { span, .. }, ObstacleKind::Ditch) => Some((row, span, HALF_BRIDGE)),
                _ => None,
            })?;
        let to_edge = |from, direction| obstacle.edge_along(self.image, from, direction);
        let inside = edge + Vec2::polar(course, Meters::ONE);
        let middle = inside + Vec2::polar(course, to_edge(inside, course)?.scale(1, 2));
        let ways = TURNS.into_iter().take(2 * turns + 1).filter_map(|steps| {
            let direction = course + Angle::from_degrees(steps * TURN_DEG);
            let back = to_edge(middle, direction + Angle::HALF)?;
            Some(Breach {
                obstacle: number,
                entry: middle - Vec2::polar(direction, back),
                direction,
                length: back + to_edge(middle, direction)?,
                half_width,
                is_open: false,
                work_s: 0,
            })
        });
        let shortest = ways
            .filter(|it| it.length <= longest)
            .min_by_key(|it| it.length);
        self.state.breaches[row] = shortest.filter(|it| !self.is_fouled(it));
        self.state.breaches[row]
    }

    /// Whether a new lane would lie on another, or have a wreck in it.
    fn is_fouled(&self, new: &Breach) -> bool {
        let is_wreck_in_it = |it: &Entity| !it.damage.can_move() && new.contains(it.body.position);
        self.breaches()
            .any(|it| it.1.obstacle == new.obstacle && it.1.contains(new.entry))
            || self.state.entities.iter().any(is_wreck_in_it)
    }

    /// A live crew begins one by driving slowly up to an obstacle that is on its map, and takes it straight on.
    pub(super) fn begin_crews_breach(&mut self, id: EntityId) -> Option<Breach> {
        let (body, side) = (self.at(id).body, self.side_of(id));
        let is_in_lane = self.breaches().any(|it| it.1.contains(body.position));
        if self.unit_row(id).is_some() || body.speed < Speed::ZERO || is_in_lane {
            return None;
        }
        let ray = (body.position, body.heading);
        let (number, distance) =
            self.obstacle_ahead(self.marked_obstacles(side), ray, AT_THE_EDGE)?;
        let edge = body.position + Vec2::polar(body.heading, distance);
        self.begin_breach(id, number, (edge, body.heading), 0)
    }

    /// Drops the lane that `id` has begun, unless it is in that.
    pub(in crate::world) fn abandon_breach(&mut self, id: EntityId) {
        let at = self.at(id).body.position;
        for (spec, breach) in self
            .image
            .specialists()
            .breaches
            .iter()
            .zip(self.state.breaches.iter_mut())
        {
            breach.take_if(|it| spec.entity == id && !it.is_open && !it.contains(at));
        }
    }

    /// Gives a tenth of the lanes that are being made their turn of the second.
    pub(in crate::world) fn work_on_breaches(&mut self, events: Events<'_>) {
        let first = (self.state.run.battle.0 % TICKS_PER_SECOND) as usize;
        let specs = self.image.specialists().breaches.iter().enumerate();
        for (row, spec) in specs.skip(first).step_by(TICKS_PER_SECOND as usize) {
            let Some(breach) = self.state.breaches[row].filter(|it| !it.is_open) else {
                continue;
            };
            self.state.breaches[row] = self.after_a_second(spec, breach);
            if self.state.breaches[row].is_some_and(|it| it.is_open) {
                self.announce_lane(spec.entity, &breach, events);
            }
        }
    }

    /// `None` if its maker is lost, or is a crew that has driven off or too fast.
    fn after_a_second(&self, spec: &BreachSpec, mut breach: Breach) -> Option<Breach> {
        let body = &self
            .in_play(spec.entity)
            .filter(|it| it.damage.can_move())?
            .body;
        let (along, is_in_it) = (
            breach.locate(body.position).0,
            breach.contains(body.position),
        );
        let is_crewed = self.unit_row(spec.entity).is_none();
        match spec.tool {
            _ if !is_in_it => return (!is_crewed).then_some(breach),
            Tool::Plough(most) if is_crewed && body.speed > most * 2 => return None,
            Tool::Plough(_) => breach.is_open = along >= breach.length,
            Tool::Bridge { laying_s, .. } => {
                let is_laying = along >= -AT_THE_EDGE && body.speed.abs() <= MOVING;
                breach.work_s = if is_laying {
                    breach.work_s.saturating_add(1)
                } else {
                    0
                };
                breach.is_open = breach.work_s >= laying_s;
            }
        }
        Some(breach)
    }

    /// Those of its side who had found no way, or a long one, think again.
    fn announce_lane(&mut self, maker: EntityId, breach: &Breach, events: Events<'_>) {
        let detail = EventDetail::Obstacle(breach.obstacle);
        events(
            self.event(EventKind::Lane, Some(maker), None, detail)
                .on(breach.entry),
        );
        for row in 0..self.image.units().len() {
            let unit = &self.state.units[row];
            if self.side_of(unit.leader) == self.side_of(maker)
                && unit.hazards.obstacles.has(breach.obstacle)
            {
                self.rethink_ways(unit.leader);
            }
        }
    }
}
