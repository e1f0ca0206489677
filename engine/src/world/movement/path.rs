//! A driver's way to a place: when it is planned, and how it is followed.
//!
//! A way is a few waypoints with straight lines between them. If one search does not reach the
//! goal, the driver sets off for the nearest place that it found, while later searches look wider
//! and then closer. When none gets any nearer, it drives up to what is in the way, and says so.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::reckoning::Reckoning;
use super::search::{SPAN_BLOCKS, Search, Sweep, Trail, Watchers};
use super::walk::{Gait, Walk, sixteenths, timed};
use crate::behaviour::{Goal, Headway};
use crate::image::{Going, Square};
use crate::math::{Angle, Meters, Vec2};
use crate::model::{EntityId, Failure};
use crate::world::World;
use crate::world::nearest::{Nearest, rough_distance_m};

const WAYPOINTS: usize = 4;
/// The largest blocks are 2 to this power cells wide.
const WIDEST_SCALE: u32 = 4;
/// How many searches make a round.
const SEARCHES: u8 = 5;
/// The work that plans may do in a tick, on average: this much, and so much for each entity.
const WORK_PER_TICK: u32 = 1500;
const WORK_PER_ENTITY: u32 = 2;
/// The later searches of a round may start while this much is still owed: half a second's work.
const HEAD_START: u32 = 5 * WORK_PER_TICK;
/// A straight line is tried for at most this many cells before any search.
const LINE_CELLS: u32 = 128;
/// A driver looks this many cells along its way.
const HEED_CELLS: usize = 5;
/// A corner is cut no closer than this.
const CORNER_MARGIN: Meters = Meters::from_int(5);
/// A driver may follow the way of one who is this near, and whose goal is as near to its own.
const NEIGHBOUR_RANGE: Meters = Meters::from_int(200);
/// A covered approach takes no account of a threat that is further off.
const WATCHER_RANGE_M: u32 = 5000;

/// What the planner has done.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Planning {
    /// The work that earlier plans did beyond their ticks' shares. No plan starts until it is paid.
    debt: u32,
    /// How often a plan has had to wait.
    deferred: u32,
    /// Whether this tick has had its search. Two would make it too long for a board.
    has_searched: bool,
}

impl Planning {
    pub fn pay_for_a_tick(&mut self, entities: u16) {
        let share = WORK_PER_TICK + WORK_PER_ENTITY * u32::from(entities);
        self.debt = self.debt.saturating_sub(share);
        self.has_searched = false;
    }
}

/// What a driver does when its waypoints run out.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
enum Then {
    /// Nothing is settled: it searches as soon as it may, and meanwhile heads for the goal.
    #[default]
    Searching,
    /// It searches again, since the way was too long to keep, or led only nearer.
    SearchAgain,
    /// It heads for the goal.
    Straight,
    /// It drives up to what is in the way.
    DeadEnd,
}

/// A driver's way to its goal.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Way {
    /// The first `count` are left, and the last of those is next.
    waypoints: [Square; WAYPOINTS],
    count: u8,
    then: Then,
    /// Which search of the round comes next.
    search: u8,
    /// How near to the goal, in cells, a search of this round has led. 0 if none has.
    nearest: u16,
    /// Whether it leads to the gate of a lane, and not to the goal itself.
    pub is_to_gate: bool,
}

impl Way {
    fn next(&self) -> Option<Square> {
        self.waypoints
            .get(usize::from(self.count).checked_sub(1)?)
            .copied()
    }

    /// Whether it has waypoints, and they are the start of a way that gets there.
    fn leads_to_goal(&self) -> bool {
        self.count > 0 && self.nearest == 0 && self.then != Then::Searching
    }

    /// Pulls a trail straight wherever that is no slower, and says whether all of it was kept.
    fn take_trail(&mut self, search: &mut Search<'_>, start: Square, trail: &Trail) -> bool {
        let (mut from, mut rest) = ((start, 0), trail.as_slice());
        self.count = 0;
        while !rest.is_empty() && usize::from(self.count) < WAYPOINTS {
            let mut is_as_quick = |(to, beats): (Square, u32)| {
                let along_trail = beats - from.1;
                let direct = search.time(from.0, to, Gait::Straight);
                direct.is_some_and(|direct| direct <= along_trail + along_trail / 32)
            };
            let mut reach = rest.len();
            while reach > 1 && !is_as_quick(rest[reach - 1]) {
                reach -= reach.div_ceil(6);
            }
            (from, rest) = (rest[reach - 1], &rest[reach..]);
            self.waypoints[usize::from(self.count)] = from.0;
            self.count += 1;
        }
        self.waypoints[..usize::from(self.count)].reverse();
        rest.is_empty()
    }
}

/// The size of the blocks for each search of a round: those that just span the way, then wider
/// ones, which find a distant bridge, then finer ones, which find the way out of a pocket.
fn scales(cells: u32, span_blocks: u32) -> [u32; SEARCHES as usize] {
    let spans = |scale: &u32| cells >> scale < span_blocks;
    let first = (0..WIDEST_SCALE).find(spans).unwrap_or(WIDEST_SCALE);
    [
        first,
        (first + 2).min(WIDEST_SCALE),
        WIDEST_SCALE,
        first.saturating_sub(2),
        0,
    ]
}

impl World<'_> {
    /// How often a driver has had to wait half a second for its turn with the path planner.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn plans_deferred(&self) -> u32 {
        self.state.run.planning.deferred
    }

    /// `to`, or if that is no-go, the edge of the no-go ground on the side of `from`.
    pub(super) fn edge_of_no_go(&self, from: Vec2, to: Vec2, going: Going) -> Vec2 {
        let (cover, to) = (self.image.cover(), self.image.terrain().clamp(to));
        if going.allows(self.image.cover_at(to)) {
            return to;
        }
        let back = cover.cast(to, from, going.opposite(), LINE_CELLS as u16 / 2);
        back.blocked
            .map_or(to, |side| cover.centre(back.last.beside(side)))
    }

    /// The direction to drive in to get to `to`. With none the driver stands: the headway then
    /// says why, unless it is only waiting for a plan.
    pub(super) fn way_to(
        &mut self,
        id: EntityId,
        to: Vec2,
        ground: &Reckoning<'_>,
    ) -> Option<Angle> {
        let (cover, from) = (self.image.cover(), self.at(id).body.position);
        let (here, goal) = (cover.square_at(from), cover.square_at(to));
        let mut way = self.at(id).progress.way;
        while let Some(next) = way.next() {
            let rest = Way {
                count: way.count - 1,
                ..way
            };
            // Near is not enough if the way goes round a corner there. It would be planned again for ever.
            let leads_to = |after: Square| {
                let aim = |gait| aim_along(ground, from, cover.centre(after), gait);
                [Gait::Easy, Gait::Straight]
                    .into_iter()
                    .find_map(aim)
                    .is_some()
            };
            let is_passed = next == here
                || (self.has_reached(id, cover.centre(next)) && rest.next().is_none_or(leads_to));
            if !is_passed {
                break;
            }
            way = rest;
        }
        if way.then == Then::SearchAgain && way.count == 0 {
            (way.then, way.nearest) = (Then::Searching, 0);
        }
        if way.then == Then::Searching {
            self.plan(id, &mut way, (here, goal), ground);
        }
        let target = way
            .next()
            .filter(|&next| next != goal)
            .map_or(to, |next| cover.centre(next));
        let aim = match way.then {
            Then::DeadEnd => match way_ends(ground, here, goal) {
                Some(cause) => {
                    self.at_mut(id).progress.headway = Headway::NoWay(cause);
                    self.at_mut(id).progress.way = Way::default();
                    return None;
                }
                None => Some(to),
            },
            _ => {
                // The quicker cover may lead into a dead end, where the line that was planned is open.
                let mut gaits = [Gait::Easy, Gait::Straight];
                // With its front to a threat, each sidestep could mean a change of gear.
                if self.at(id).mind.intent.front.is_some() {
                    gaits.reverse();
                }
                let mut gaits = gaits.into_iter();
                gaits.find_map(|gait| aim_along(ground, from, target, gait))
            }
        };
        if aim.is_none() && (way.then != Then::Searching || way.count > 0) {
            // Traffic has pushed it off its way, or its goal has moved.
            way = Way::default();
        }
        self.at_mut(id).progress.way = way;
        Some((aim? - from).direction())
    }

    /// Makes the round's next search, if this tick has time for it.
    // Its window takes kilobytes of stack, which a driver with a way should not pay for.
    #[inline(never)]
    fn plan(
        &mut self,
        id: EntityId,
        way: &mut Way,
        ends: (Square, Square),
        ground: &Reckoning<'_>,
    ) {
        let (watchers, cells) = (self.watchers(id), ends.0.steps_to(ends.1));
        let is_covered = !watchers.places.is_empty();
        if way.search == 0 && !is_covered && is_straight_quickest(ground, ends) {
            return *way = Way {
                then: Then::Straight,
                ..Way::default()
            };
        }
        let is_costly = way.search > 0 || self.state.run.planning.debt > 0;
        if is_costly && let Some(borrowed) = self.neighbours_way(id, ends, ground) {
            return *way = borrowed;
        }
        let planning = &mut self.state.run.planning;
        // A round that has begun goes first, so that someone soon has a way for the rest to follow.
        if planning.has_searched || planning.debt > HEAD_START * u32::from(way.search > 0) {
            return planning.deferred = planning.deferred.saturating_add(1);
        }
        // Lines of sight are costly, so a covered approach is searched in fewer blocks.
        let scales = scales(cells, SPAN_BLOCKS >> u8::from(is_covered));
        let number = usize::from(way.search.min(SEARCHES - 1));
        let mut search = Search::new(ground, &watchers, ends, scales[number]);
        let mut trail = Trail::new();
        let sweep = match scales[number] > scales[0] {
            true => Sweep::AlongObstacles,
            false => Sweep::Whole,
        };
        let found = search.run(sweep, &mut trail);
        let cells_from_goal = |at| (sixteenths(at, ends.1) / 16).min(u16::MAX.into()) as u16;
        let nearest = match way.nearest {
            0 => cells_from_goal(ends.0),
            nearest => nearest,
        };
        match found.as_ref().map(|found| found.end) {
            Some(end) if end == ends.1 => {
                way.nearest = 0;
                let is_whole = way.take_trail(&mut search, ends.0, &trail) && !trail.is_full();
                way.then = if is_whole {
                    Then::Straight
                } else {
                    Then::SearchAgain
                };
            }
            Some(end) if cells_from_goal(end) + 2 <= nearest => {
                way.take_trail(&mut search, ends.0, &trail);
                way.nearest = cells_from_goal(end).max(1);
            }
            _ => {}
        }
        (planning.debt, planning.has_searched) = (planning.debt + search.work, true);
        if way.then == Then::Searching {
            let may_widen =
                sweep == Sweep::AlongObstacles || found.is_none_or(|found| found.was_confined);
            let is_worth_it = |&next: &usize| {
                !scales[..next].contains(&scales[next]) && (may_widen || scales[next] < scales[0])
            };
            (way.search, way.then) = match (number + 1..scales.len()).find(is_worth_it) {
                Some(next) => (next as u8, Then::Searching),
                None if way.nearest > 0 => (0, Then::SearchAgain),
                None => (0, Then::DeadEnd),
            };
        }
    }

    /// The way of a friend of its own kind who is near, and has found one to about the same place.
    /// Following that saves a column, or a whole front that has met a river, a search for each.
    fn neighbours_way(
        &self,
        id: EntityId,
        (here, goal): (Square, Square),
        ground: &Reckoning<'_>,
    ) -> Option<Way> {
        let (own, spec) = (self.at(id), self.image.entity(id)?);
        let is_open = |from, to| timed(ground, from, to, Gait::Straight).all(|step| step.is_ok());
        let mut nearest = Nearest::<2>::new();
        self.traffic_grid
            .visit(own.body.position, NEIGHBOUR_RANGE, |other_id| {
                let other = self.at(other_id);
                nearest.offer(
                    rough_distance_m(other.body.position - own.body.position),
                    other_id,
                    || {
                        let is_alike = self
                            .image
                            .entity(other_id)
                            .is_some_and(|it| (it.side, it.platform) == (spec.side, spec.platform));
                        is_alike
                            && other.progress.way.leads_to_goal()
                            && other.progress.way.is_to_gate == own.progress.way.is_to_gate
                            && own
                                .body
                                .position
                                .is_within(other.body.position, NEIGHBOUR_RANGE)
                            && own
                                .progress
                                .aim
                                .is_like(other.progress.aim, NEIGHBOUR_RANGE)
                            && self.in_action(other_id).is_some()
                    },
                );
            });
        nearest.ids().find_map(|other| {
            let mut way = self.at(other).progress.way;
            if way.then == Then::Straight {
                // Its last waypoint is the other's goal, and the driver's own may be behind a wall.
                way.waypoints[0] = goal;
                let before = way.waypoints.get(1).filter(|_| way.count > 1);
                is_open(*before.unwrap_or(&here), goal).then_some(())?;
            }
            // One that ends about here is no use, and would keep the driver from a search of its own.
            let leads_on =
                way.then == Then::Straight || here.steps_to(way.waypoints[0]) > HEED_CELLS as u32;
            (leads_on && is_open(here, way.next()?)).then_some(way)
        })
    }

    /// The nearest threats that `id` knows of, if it is making a covered approach.
    fn watchers(&self, id: EntityId) -> Watchers {
        let (entity, side) = (self.at(id), self.side_of(id));
        if !matches!(self.goal(id), Goal::Covered(..)) {
            return Watchers::default();
        }
        let mut nearest = Nearest::<2>::new();
        for held in entity.mind.perceptions.iter() {
            let distance_m = rough_distance_m(held.place.position() - entity.body.position);
            let matters = || side.is_hostile_to(held.side) && distance_m < WATCHER_RANGE_M;
            nearest.offer(distance_m, held.entity, matters);
        }
        let held = nearest
            .ids()
            .filter_map(|it| entity.mind.perceptions.of(it));
        Watchers {
            places: held.map(|it| it.place.position()).collect(),
            own_height: self
                .image
                .platform_of(id)
                .map_or(Meters::ZERO, |it| it.height),
        }
    }
}

/// Whether the straight line is open, and so nearly at the best pace that no search could beat it.
fn is_straight_quickest(ground: &Reckoning<'_>, (from, to): (Square, Square)) -> bool {
    let at_best = sixteenths(from, to) * ground.least_beats() / 16;
    let line = timed(ground, from, to, Gait::Straight).map(|step| step.map(|it| it.1));
    from.steps_to(to) <= LINE_CELLS
        && line
            .sum::<Result<u32, _>>()
            .is_ok_and(|beats| beats <= at_best + at_best / 8)
}

/// What stops a driver in this cell from going one cell further towards the goal.
fn way_ends(ground: &Reckoning<'_>, here: Square, goal: Square) -> Option<Failure> {
    timed(ground, here, goal, Gait::Straight).next()?.err()
}

/// Where to steer for `target`: straight at it, or at a cell on the way if that keeps the driver
/// on better ground. `None` if the way is closed just ahead.
fn aim_along(ground: &Reckoning<'_>, from: Vec2, target: Vec2, gait: Gait) -> Option<Vec2> {
    let cover = ground.image.cover();
    let walk = Walk::new(ground, cover.square_at(from), cover.square_at(target), gait);
    let (mut cells, mut slowest) = (heapless::Vec::<Square, HEED_CELLS>::new(), 0);
    for step in walk.take(HEED_CELLS) {
        let (square, kind) = step.ok()?;
        slowest = slowest.max(ground.level_beats(kind).ok()?);
        cells.push(square).ok()?;
    }
    let as_good = match gait {
        Gait::Straight => ground.going,
        _ => Going::of(|kind| ground.level_beats(kind).is_ok_and(|beats| beats <= slowest)),
    };
    let is_in_reach = |&to: &Vec2| {
        let margin = Vec2::polar((to - from).direction() + Angle::QUARTER, CORNER_MARGIN);
        let is_clear = |side: Vec2| {
            let line = cover.cast(from + side, to + side, as_good, HEED_CELLS as u16);
            line.blocked.is_none()
        };
        is_clear(margin) && is_clear(-margin) && keeps_off_hazards(ground, from, to)
    };
    let Some((&first, further)) = cells
        .split_first()
        .filter(|_| !cover.is_bare() || ground.has_hazards())
    else {
        return Some(target);
    };
    let further = further.iter().rev().map(|&square| cover.centre(square));
    let aim = [target].into_iter().chain(further).find(is_in_reach);
    Some(aim.unwrap_or(if cells.len() == 1 {
        target
    } else {
        cover.centre(first)
    }))
}

/// Whether the first cell's length of a line strays into no cell that is nearer to a hazard.
fn keeps_off_hazards(ground: &Reckoning<'_>, from: Vec2, to: Vec2) -> bool {
    let (cover, direction) = (ground.image.cover(), (to - from).direction());
    let here = cover.square_at(from);
    let is_allowed = |quarters: i32| {
        let square =
            cover.square_at(from + Vec2::polar(direction, cover.cell_size().scale(quarters, 4)));
        square == here
            || ground
                .nearness(square)
                .may_follow(ground.nearness(here))
                .is_ok()
    };
    !ground.has_hazards() || (1..=4).all(is_allowed)
}
