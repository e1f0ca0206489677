//! What a unit has found out about the ground, which its map does not show.
//!
//! The members share it at once, as they do their blackboard.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::mover::CREEP;
use crate::behaviour::{Danger, Goal, Headway, RoughPlace};
use crate::image::ObstacleSet;
use crate::math::{Angle, Meters, Vec2};
use crate::model::{EntityId, Failure, TICKS_PER_SECOND, Tick};
use crate::world::World;

/// A unit takes a way to be blocked for this long, unless it sees that it has cleared.
const BLOCKAGE_TICKS: u32 = 20 * 60 * TICKS_PER_SECOND;
/// It is tried again much sooner if there is no other, or if it was only a queue.
const RETRY_TICKS: u32 = 20 * TICKS_PER_SECOND;
/// A crew this near to a blockage sees whether it is still there.
const BLOCKAGE_IN_VIEW: Meters = Meters::from_int(300);

/// A place where a member was held up.
#[derive(Clone, Copy, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Blockage {
    pub place: RoughPlace,
    /// The platform that stood in the way. With none it was a slope.
    pub blocker: Option<EntityId>,
    found: Tick,
}

/// Where fire has been falling.
#[derive(Clone, Copy, Serialize, Deserialize, MaxSize)]
struct BeatenZone {
    centre: RoughPlace,
    radius_m: u16,
    /// When the latest round fell, on the battle clock.
    latest: Tick,
}

/// What one unit knows.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Hazards {
    /// The minefields and ditches that it knows of.
    pub obstacles: ObstacleSet,
    /// When it learnt of one, until it has passed that on.
    pub untold_since: Option<Tick>,
    /// It stands until then, after a member has struck a mine, or for teams to get in or out.
    pub halted_until: Tick,
    /// The latest first.
    pub blockages: [Option<Blockage>; 2],
    beaten_zone: Option<BeatenZone>,
}

impl Hazards {
    /// Whether any of them closes some ground.
    pub fn close_ground(&self) -> bool {
        !self.obstacles.is_empty() || self.blockages.iter().any(Option::is_some)
    }
}

impl World<'_> {
    /// Whether `id` knows that it would be in an obstacle at `at`.
    pub(in crate::world) fn knows_obstacle_at(&self, id: EntityId, at: Vec2) -> bool {
        let known = self
            .unit_of(id)
            .map(|it| it.hazards.obstacles)
            .filter(|it| !it.is_empty());
        known
            .zip(self.image.gear_of(id))
            .is_some_and(|(known, gear)| {
                self.obstacle_at(id, self.image.obstacles_to(gear, known), at)
                    .is_some()
            })
    }

    /// Whether `id` knows of an obstacle that may be within `range` of `at`.
    pub(super) fn knows_obstacle_about(&self, id: EntityId, at: Vec2, range: Meters) -> bool {
        self.unit_of(id).is_some_and(|unit| {
            let mut known = unit.hazards.obstacles.among(self.image.theatre().obstacles);
            known.any(|(_, it)| it.is_about(at, range))
        })
    }

    /// Has the unit of `id` stand for at least so long.
    pub(in crate::world) fn hold_up(&mut self, id: EntityId, ticks: u32) {
        let until = self.state.run.battle + ticks;
        if let Some(unit) = self.unit_mut(id) {
            unit.hazards.halted_until = unit.hazards.halted_until.max(until);
        }
    }

    /// Notes that the way is blocked just ahead of `id`. The oldest such note gives way.
    pub(super) fn note_blockage(
        &mut self,
        id: EntityId,
        direction: Angle,
        blocker: Option<EntityId>,
    ) -> Option<()> {
        let ahead = Vec2::polar(direction, self.image.cover().cell_size());
        let new = Blockage {
            place: RoughPlace::near(self.at(id).body.position + ahead),
            blocker,
            found: self.state.run.battle,
        };
        let [latest, older] = &mut self.unit_mut(id)?.hazards.blockages;
        let is_new = latest.is_some_and(|it| blocker.is_none() || it.blocker != blocker);
        if is_new {
            *older = *latest;
        }
        *latest = Some(new);
        self.rethink_ways(id);
        Some(())
    }

    /// Runs each second. It drops the blockages that are old, or that `id` sees to have cleared.
    pub(in crate::world) fn review_blockages(&mut self, id: EntityId) -> Option<()> {
        let blockages = self.unit_of(id)?.hazards.blockages;
        for (slot, blockage) in blockages.iter().enumerate() {
            if blockage.is_some_and(|it| self.has_cleared(id, &it)) {
                self.unit_mut(id)?.hazards.blockages[slot] = None;
                self.rethink_ways(id);
            }
        }
        Some(())
    }

    fn has_cleared(&self, id: EntityId, blockage: &Blockage) -> bool {
        let place = blockage.place.position();
        let has_gone = |blocker| {
            self.in_play(blocker).is_none_or(|it| {
                let reach = self.image.cover().cell_size() * 3;
                it.body.speed.abs() > CREEP * 10 || !it.body.position.is_within(place, reach)
            })
        };
        let is_in_view = self.at(id).body.position.is_within(place, BLOCKAGE_IN_VIEW);
        let is_queuing = |it| {
            self.in_play(it).is_some_and(|it| it.damage.can_move()) && self.goal(it) != Goal::Halt
        };
        let is_shut_in = self.at(id).progress.headway == Headway::NoWay(Failure::Blocked);
        let life = match is_shut_in || blockage.blocker.is_some_and(is_queuing) {
            true => RETRY_TICKS,
            false => BLOCKAGE_TICKS,
        };
        self.state.run.battle.since(blockage.found) > life
            || (is_in_view && blockage.blocker.is_some_and(has_gone))
    }

    /// Notes that fire is falling about `at`. Rounds that fall together make one zone.
    pub(in crate::world) fn note_fire(
        &mut self,
        id: EntityId,
        at: Vec2,
        radius: Meters,
    ) -> Option<()> {
        let (now, known) = (self.state.run.battle, self.danger(id));
        let known = known.filter(|it| it.is_live() && it.centre.is_within(at, radius));
        let centre = known.map_or(at, |it| it.centre + (at - it.centre).scale(1, 3));
        self.unit_mut(id)?.hazards.beaten_zone = Some(BeatenZone {
            centre: RoughPlace::near(centre),
            radius_m: radius.to_int().try_into().unwrap_or(u16::MAX),
            latest: now,
        });
        Some(())
    }

    /// Where `id`'s unit last had fire fall near it, for as long as a byte can count the seconds.
    pub(in crate::world) fn danger(&self, id: EntityId) -> Option<Danger> {
        let zone = self.unit_of(id)?.hazards.beaten_zone?;
        Some(Danger {
            centre: zone.centre.position(),
            radius: Meters::from_int(zone.radius_m.into()),
            age_s: self.seconds_since(zone.latest)?,
        })
    }

    /// Has the members of `id`'s unit plan their ways afresh, also those that had found none.
    pub(in crate::world) fn rethink_ways(&mut self, id: EntityId) {
        for member in self.comrades(id) {
            let progress = &mut self.at_mut(member).progress;
            progress.way = Default::default();
            if progress.headway != Headway::Arrived {
                progress.headway = Headway::UnderWay;
            }
        }
    }
}
