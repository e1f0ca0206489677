//! Finding obstacles, and how word of one spreads.
//!
//! A unit knows what its members have seen and what it has heard. A side's map has all that has
//! been reported, and is what its live crews and its instructors are shown.

use crate::image::{Obstacle, ObstacleSet, SensorKind, Side};
use crate::math::{Meters, Vec2};
use crate::model::{EntityId, EventDetail, EventKind, TICKS_PER_SECOND};
use crate::world::{Events, World};

/// What can be seen at all is seen from this near, in any light.
const ALWAYS_SEEN_M: u16 = 30;

impl World<'_> {
    /// The obstacles that are marked on a side's map.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn marked_obstacles(&self, side: Side) -> ObstacleSet {
        self.state.run.marked[side as usize]
    }

    /// Gives each unit, and each side's map, the obstacles that its side knows of at the start.
    pub(in crate::world) fn brief_on_obstacles(&mut self) {
        let obstacles = self.image.theatre().obstacles;
        for (side, marked) in self.state.run.marked.iter_mut().enumerate() {
            *marked = ObstacleSet::of(obstacles, &|it| it.is_known_to[side]);
        }
        for row in 0..self.state.units.len() {
            let side = self.side_of(self.state.units[row].leader);
            self.state.units[row].hazards.obstacles = self.marked_obstacles(side);
        }
    }

    fn known_obstacles(&self, id: EntityId) -> ObstacleSet {
        let marked = || self.marked_obstacles(self.side_of(id));
        self.unit_of(id)
            .map_or_else(marked, |it| it.hazards.obstacles)
    }

    pub(super) fn look_for_obstacles(&mut self, id: EntityId, events: Events<'_>) {
        let unknown = ObstacleSet::ALL.without(self.known_obstacles(id));
        for (number, obstacle) in unknown.among(self.image.theatre().obstacles) {
            if let Some(at) = self.seen_part(id, obstacle) {
                let detail = EventDetail::Obstacle(number);
                events(
                    self.event(EventKind::Obstacle, Some(id), None, detail)
                        .on(at),
                );
                self.find_obstacle(id, number);
            }
        }
    }

    /// The nearest point of an obstacle, if `id` can see that.
    fn seen_part(&self, id: EntityId, obstacle: &Obstacle) -> Option<Vec2> {
        if obstacle.seen_within_m == 0 {
            return None;
        }
        let (eye, by_day) = (self.top_of(id)?, obstacle.seen_within_m);
        let at = obstacle.nearest_point(self.image, eye.0, Meters::from_int(by_day.into()))?;
        let mut sensors = self.image.sensors_of(id).iter();
        let (kind, halvings) = match sensors.any(|it| it.kind == SensorKind::Thermal) {
            true => (SensorKind::Thermal, 0),
            false => (SensorKind::Optical, self.light_at(at).halvings()),
        };
        let is_within = |range_m: u16| eye.0.is_within(at, Meters::from_int(range_m.into()));
        let point = (at, Meters::ONE);
        let is_in_view =
            || self.veil_between(eye, point).passes(kind) && self.image.is_open(eye, point);
        (is_within(ALWAYS_SEEN_M) || (is_within(by_day >> halvings) && is_in_view())).then_some(at)
    }

    /// A live crew is taken to report at once what it finds.
    pub(super) fn find_obstacle(&mut self, id: EntityId, number: u8) {
        let found = ObstacleSet::only(number);
        if self.learn_of_obstacles(id, found).is_none() {
            self.mark_on_map(id, found);
            self.broadcast(id, |world, to| _ = world.learn_of_obstacles(to, found));
        }
    }

    fn mark_on_map(&mut self, id: EntityId, found: ObstacleSet) {
        let side = self.side_of(id);
        self.state.run.marked[side as usize] = self.marked_obstacles(side).with(found);
    }

    /// Tells `id`'s unit of some obstacles. `None` if it is in none.
    pub(super) fn learn_of_obstacles(&mut self, id: EntityId, told: ObstacleSet) -> Option<()> {
        let now = self.state.run.battle;
        let hazards = &mut self.unit_mut(id)?.hazards;
        if !told.without(hazards.obstacles).is_empty() {
            hazards.obstacles = hazards.obstacles.with(told);
            hazards.untold_since.get_or_insert(now);
            self.rethink_ways(id);
        }
        Some(())
    }

    /// Each unit passes on once what is new to it, so the word spreads over all the nets that join.
    pub(super) fn warn_of_obstacles(&mut self, id: EntityId, events: Events<'_>) -> Option<()> {
        let hazards = &self.unit_of(id)?.hazards;
        let (known, since) = (hazards.obstacles, hazards.untold_since?);
        let delay_ticks = u32::from(self.radio_of(id)?.delay_s) * TICKS_PER_SECOND;
        if self.state.run.battle.since(since) < delay_ticks {
            return None;
        }
        self.unit_mut(id)?.hazards.untold_since = None;
        if self.broadcast(id, |world, to| _ = world.learn_of_obstacles(to, known)) {
            self.mark_on_map(id, known);
        }
        let detail = EventDetail::Message(known.count());
        events(self.event(EventKind::Warning, Some(id), None, detail));
        Some(())
    }
}
