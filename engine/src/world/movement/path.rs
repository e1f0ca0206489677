//! Finds the way round no-go ground, with no open list and a few bytes of state.
//!
//! A driver heads straight for the goal. When an obstacle lies ahead, the planner follows its
//! outline both ways, each until a line to the goal gets nearer than any cell so far, and takes the
//! shorter. So each obstacle leaves the driver nearer than the last. The driver then cuts the
//! corners of that outline, by making for the furthest of its cells that is in plain reach.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use crate::behaviour::Headway;
use crate::image::{Cast, CoverGrid, Going, MoverType, Square};
use crate::math::{Angle, Meters, Vec2};
use crate::model::EntityId;
use crate::world::World;

/// A driver heeds obstacles within this many cells.
const HEED_CELLS: u16 = 16;
/// No line that the planner tries is followed for more cells than this.
const LINE_CELLS: u16 = 64;
/// The most cells that one way round an obstacle may look at.
const CELLS_PER_TRACE: u16 = 1024;
/// Once a tick's plans have looked at this many cells, further ones wait.
const CELLS_PER_TICK: u16 = 1024;
/// How many cells further along the outline a driver tries to aim, the furthest first.
const STRIDES: [u16; 3] = [12, 6, 2];
/// A corner is cut no closer than this.
const CORNER_MARGIN: Meters = Meters::from_int(5);

/// What the planner has done.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Planning {
    /// The cells looked at in this tick.
    pub cells: u16,
    /// How often a plan has had to wait.
    deferred: u32,
}

/// A walk along the outline of an obstacle.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Detour {
    at: Square,
    /// In quarter turns from north.
    facing: u8,
    keeps_it_on_left: bool,
    steps_left: u16,
}

impl Detour {
    /// Takes one step, with a hand on the obstacle.
    fn step(mut self, cover: &CoverGrid<'_>, going: Going) -> Self {
        let turns = if self.keeps_it_on_left {
            [3, 0, 1, 2]
        } else {
            [1, 0, 3, 2]
        };
        let mut sides = turns.into_iter().map(|turn| (self.facing % 4 + turn) % 4);
        if let Some(side) = sides.find(|&side| going.allows(cover.cover(self.at.beside(side)))) {
            (self.at, self.facing) = (self.at.beside(side), side);
        }
        self.steps_left = self.steps_left.saturating_sub(1);
        self
    }

    fn after(self, steps: u16, cover: &CoverGrid<'_>, going: Going) -> Self {
        (0..steps.min(self.steps_left)).fold(self, |walk, _| walk.step(cover, going))
    }
}

/// The planner has found no way past an obstacle.
struct NoWay;

/// One search for a way past the obstacle that stopped a line.
struct Planner<'p> {
    cover: &'p CoverGrid<'p>,
    going: Going,
    to: Vec2,
    cells: u16,
}

impl Planner<'_> {
    fn plan(&mut self, at: Square, blocked_side: u8) -> Option<Detour> {
        let ways = [(true, 1), (false, 3)].map(|(keeps_it_on_left, turn)| {
            let start = Detour {
                at,
                facing: (blocked_side + turn) % 4,
                keeps_it_on_left,
                steps_left: 0,
            };
            let (steps_left, cost) = self.trace(start)?;
            Some((
                cost,
                Detour {
                    steps_left,
                    ..start
                },
            ))
        });
        let best = ways.into_iter().flatten().min_by_key(|way| way.0);
        best.map(|way| way.1)
    }

    /// The steps after which the outline can be left, and about how long the whole way then is.
    ///
    /// Failing a clear line onward, it is left where it comes nearest to the goal.
    fn trace(&mut self, start: Detour) -> Option<(u16, u32)> {
        let (goal, limit) = (self.cover.square_at(self.to), self.cells + CELLS_PER_TRACE);
        let first = start.step(self.cover, self.going);
        let (mut walk, mut nearest, mut fallback) = (first, start.at.distance_squared(goal), None);
        for steps in 1..CELLS_PER_TRACE {
            let distance = walk.at.distance_squared(goal);
            let way = (steps, u32::from(steps) + distance.isqrt());
            self.cells += 1;
            // Lines that graze a long bank are costly, so fewer are tried as the walk goes on.
            let tries = distance < nearest || steps % (1 + steps / 16) == 0;
            if tries && self.gets_nearer(walk.at, nearest) {
                return Some(way);
            }
            if distance < nearest {
                (nearest, fallback) = (distance, Some(way));
            }
            walk = walk.step(self.cover, self.going);
            if walk == first || self.cells >= limit {
                break;
            }
        }
        fallback.map(|(steps, cost)| (steps, cost + u32::from(u16::MAX)))
    }

    /// Whether a line from `at` reaches the goal, or gets well away and nearer than `nearest`.
    fn gets_nearer(&mut self, at: Square, nearest: u32) -> bool {
        let cover = self.cover;
        let line = cover.cast(cover.centre(at), self.to, self.going, LINE_CELLS);
        self.cells += line.cells;
        let distance = line.last.distance_squared(cover.square_at(self.to));
        distance == 0 || (line.cells >= 3 && distance < nearest)
    }
}

impl World<'_> {
    /// How often a driver has had to wait half a second for its turn with the path planner.
    #[cfg_attr(feature = "unstable", visibility::make(pub))]
    pub(crate) fn plans_deferred(&self) -> u32 {
        self.state.run.planning.deferred
    }

    /// As much of the line to `to` as a driver heeds.
    pub(super) fn cast_ahead(&self, from: Vec2, to: Vec2, mover: &MoverType) -> Cast {
        self.image.cover().cast(from, to, mover.going(), HEED_CELLS)
    }

    /// `to`, or if that is no-go, the edge of the no-go ground on the side of `from`.
    pub(super) fn edge_of_no_go(&self, from: Vec2, to: Vec2, mover: &MoverType) -> Vec2 {
        let (cover, to) = (self.image.cover(), self.image.terrain().clamp(to));
        if mover.going().allows(self.image.cover_at(to)) {
            return to;
        }
        let back = cover.cast(to, from, mover.going().opposite(), LINE_CELLS);
        back.blocked
            .map_or(to, |side| cover.centre(back.last.beside(side)))
    }

    /// The direction to drive in to get to `to`. If there is none, the headway says so.
    pub(super) fn way_to(&mut self, id: EntityId, to: Vec2, mover: &MoverType) -> Option<Angle> {
        let (cover, going) = (self.image.cover(), mover.going());
        let from = self.at(id).body.position;
        let is_needed =
            |_: &Detour| cover.cast(from, to, going, LINE_CELLS).last != cover.square_at(to);
        let detour = match self.at(id).progress.detour.filter(is_needed) {
            // Going on from the very point that the last plan tested is what ensures progress.
            Some(over) if over.steps_left == 0 && self.is_at(id, over.at) => {
                self.plan(cover.centre(over.at), to, mover)
            }
            Some(detour) => Ok(Some(detour)),
            None => self.plan(from, to, mover),
        };
        let Ok(detour) = detour else {
            let progress = &mut self.at_mut(id).progress;
            (progress.headway, progress.detour) = (Headway::NoWay, None);
            return None;
        };
        let detour = detour.map(|detour| self.cut_corners(id, detour, going));
        let aim = detour.and_then(|detour| self.aim_for(from, detour.at, going));
        self.at_mut(id).progress.detour = detour.filter(|_| aim.is_some());
        Some((aim.unwrap_or(to) - from).direction())
    }

    /// A detour, if one is needed and this tick has time to plan it.
    fn plan(&mut self, from: Vec2, to: Vec2, mover: &MoverType) -> Result<Option<Detour>, NoWay> {
        let line = self.cast_ahead(from, to, mover);
        let Some(side) = line.blocked else {
            return Ok(None);
        };
        let planning = &mut self.state.run.planning;
        if planning.cells >= CELLS_PER_TICK {
            planning.deferred = planning.deferred.saturating_add(1);
            return Ok(None);
        }
        let mut planner = Planner {
            cover: self.image.cover(),
            going: mover.going(),
            to,
            cells: 0,
        };
        let detour = planner.plan(line.last, side);
        planning.cells += planner.cells;
        detour.map(Some).ok_or(NoWay)
    }

    /// The waypoint, or the cell beside a corner that traffic has put in the way of it. A driver
    /// who has been pushed into a pocket gets neither, and plans again.
    fn aim_for(&self, from: Vec2, waypoint: Square, going: Going) -> Option<Vec2> {
        let cover = self.image.cover();
        let line = cover.cast(from, cover.centre(waypoint), going, 2);
        let Some(side) = line.blocked else {
            return Some(cover.centre(waypoint));
        };
        let aside = [1, 3].map(|turn| line.last.beside(side + turn));
        let nearer = aside.into_iter().find(|square| {
            square.distance_squared(waypoint) < line.last.distance_squared(waypoint)
        });
        let open = nearer.filter(|&square| going.allows(cover.cover(square)));
        open.map(|square| cover.centre(square))
    }

    fn cut_corners(&self, id: EntityId, detour: Detour, going: Going) -> Detour {
        let (cover, from) = (self.image.cover(), self.at(id).body.position);
        let here = cover.square_at(from);
        if detour.steps_left == 0 || here.distance_squared(detour.at) > u32::from(HEED_CELLS).pow(2)
        {
            return detour;
        }
        let is_in_reach = |further: &Detour| {
            let to = cover.centre(further.at);
            let margin = Vec2::polar((to - from).direction() + Angle::QUARTER, CORNER_MARGIN);
            [margin, -margin]
                .into_iter()
                .all(|side| cover.is_passable(from + side, to + side, going))
        };
        let mut strides = STRIDES
            .into_iter()
            .map(|steps| detour.after(steps, cover, going));
        let least = u16::from(self.is_at(id, detour.at));
        strides
            .find(is_in_reach)
            .unwrap_or_else(|| detour.after(least, cover, going))
    }

    fn is_at(&self, id: EntityId, square: Square) -> bool {
        let cover = self.image.cover();
        cover.square_at(self.at(id).body.position) == square
            || self.has_reached(id, cover.centre(square))
    }
}
