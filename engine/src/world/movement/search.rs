//! The search for the quickest way: A* over a window of blocks of cells.
//!
//! The window always has the same number of blocks, so a search takes bounded time and memory, and
//! a longer way is searched with larger blocks. Each block has one *post*: the quickest cell on
//! the cross through its middle, which is on a road if one passes. Walks join the posts, so no
//! way that is found crosses a no-go cell, however large the blocks are.

use core::cmp::Reverse;

use heapless::Vec;
use heapless::binary_heap::{BinaryHeap, Max};

use super::reckoning::Reckoning;
use super::walk::{Gait, sixteenths, timed};
use crate::image::{Cover, Square};
use crate::math::{Meters, Vec2};

/// The window is this many blocks wide.
const SIDE: i32 = 32;
const BLOCKS: usize = (SIDE * SIDE) as usize;
/// The ends of a way may be this many blocks apart, which leaves room to go round.
pub(super) const SPAN_BLOCKS: u32 = 20;
/// A search ends when it has done this much work, which is counted in cells looked at. That is about
/// 4 million of a board's instructions, and no tick may take over 5 million.
const MOST_WORK: u32 = 11_000;
/// What taking a block from the queue, a line of sight and a cell near hazards count as.
const BLOCK_WORK: u32 = 4;
const SIGHT_WORK: u32 = 20;
const HAZARD_WORK: u32 = 3;
/// Ground that a known threat can see takes this many times as long on a covered approach.
const EXPOSED_FACTOR: u32 = 5;
const THREAT_HEIGHT: Meters = Meters::from_milli(2500);
/// Only so many cells of a way are kept. The driver plans again where they end.
pub(super) const TRAIL_CELLS: usize = 96;

const NEIGHBOURS: [[i32; 2]; 8] = [
    [0, 1],
    [1, 0],
    [0, -1],
    [-1, 0],
    [1, 1],
    [1, -1],
    [-1, -1],
    [-1, 1],
];

/// The cells of a way, each with the beats that it takes to get there.
pub(super) type Trail = Vec<(Square, u32), TRAIL_CELLS>;

/// Those from whom a covered approach hides, and how high the driver's platform is.
#[derive(Default)]
pub(super) struct Watchers {
    pub places: Vec<Vec2, 2>,
    pub own_height: Meters,
}

#[derive(Clone, Copy, Default)]
struct Block {
    /// The least time found from the start, in beats for each cell of a block's side. 0 for none.
    time: u16,
    /// Where its post is from its south-west cell, once that is known: east, and north above it.
    post: Option<u8>,
    /// Which of [`NEIGHBOURS`] led here.
    came_by: u8,
    marks: u8,
}

impl Block {
    const DONE: u8 = 1;
    const SIGHT_TESTED: u8 = 2;
    const EXPOSED: u8 = 4;
}

/// Which blocks a search looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sweep {
    /// All that might give a quicker way.
    Whole,
    /// It turns from the goal only beside closed ground, and so can follow a river much further.
    AlongObstacles,
}

/// What came of trying the way from one block to the next.
enum Link {
    /// It is the quickest there so far, and this is the estimate of the whole way.
    Quicker(u32),
    NoQuicker,
    Closed,
}

/// How far a search got.
pub(super) struct Found {
    /// The goal, or else the nearest to it that could be reached.
    pub end: Square,
    /// Whether a wider window might have found more.
    pub was_confined: bool,
}

pub(super) struct Search<'s> {
    ground: &'s Reckoning<'s>,
    watchers: &'s Watchers,
    start: Square,
    goal: Square,
    /// A block is 2 to this power cells wide, 16 at most.
    scale: u32,
    /// The south-west block, counted from that of the map.
    corner: [i32; 2],
    blocks: [Block; BLOCKS],
    /// The driver's rank for each kind of cover.
    ranks: [u32; Cover::ALL.len()],
    least_beats: u32,
    pub work: u32,
}

impl<'s> Search<'s> {
    pub fn new(
        ground: &'s Reckoning<'s>,
        watchers: &'s Watchers,
        (start, goal): (Square, Square),
        scale: u32,
    ) -> Self {
        let (from, offset) = ([start.column, start.row], start.offset_to(goal));
        let half_span = SPAN_BLOCKS as i32 / 2;
        let corner = [0, 1].map(|axis| {
            let towards_goal = (offset[axis] >> (scale + 1)).clamp(-half_span, half_span);
            (i32::from(from[axis]) >> scale) + towards_goal - SIDE / 2
        });
        Self {
            ground,
            watchers,
            start,
            goal,
            scale,
            corner,
            blocks: [Block::default(); BLOCKS],
            ranks: Cover::ALL.map(|cover| ground.rank(cover)),
            least_beats: ground.least_beats(),
            work: 0,
        }
    }

    /// Searches, and fills `trail` with the first cells of the best way.
    pub fn run(&mut self, sweep: Sweep, trail: &mut Trail) -> Option<Found> {
        let first = self.block_of(self.start)?;
        let goal_block = self.block_of(self.goal);
        // The lowest estimate comes first, and of equals the lowest block.
        let mut queue = BinaryHeap::<Reverse<u32>, Max, 256>::new();
        queue.push(Reverse(first as u32)).ok();
        self.blocks[first].time = 1;
        let (mut best, mut was_confined) = ((u32::MAX, first), false);
        while let Some(Reverse(key)) = queue.pop() {
            let index = usize::from(key as u16);
            if self.blocks[index].marks & Block::DONE != 0 {
                continue;
            }
            self.blocks[index].marks |= Block::DONE;
            self.work += BLOCK_WORK;
            best = best.min((self.shortfall(index), index));
            let is_last = Some(index) == goal_block && (index != first || self.start == self.goal);
            let has_gone_far = goal_block.is_none() && self.has_gone_far(index);
            if is_last || has_gone_far || self.work > MOST_WORK {
                was_confined |= !is_last;
                best.1 = if is_last { index } else { best.1 };
                break;
            }
            let (from, mut is_hindered) = (self.post(index), false);
            let [east, north] = from.offset_to(self.goal);
            for is_onward in [true, false] {
                if !is_onward && !is_hindered && sweep == Sweep::AlongObstacles {
                    break;
                }
                for (way, offset) in NEIGHBOURS.iter().enumerate() {
                    let leads_onward = east * offset[0] + north * offset[1] > 0;
                    if leads_onward != is_onward {
                        continue;
                    }
                    let Some(next) = neighbour(index, *offset) else {
                        was_confined = true;
                        continue;
                    };
                    match self.improve((index, from), next, way) {
                        Link::Quicker(estimate) => {
                            was_confined |=
                                queue.push(Reverse(estimate << 16 | next as u32)).is_err()
                        }
                        Link::NoQuicker => {}
                        Link::Closed => is_hindered = true,
                    }
                }
            }
        }
        self.lay_trail(first, best.1, trail);
        let end = self.post(best.1);
        Some(Found { end, was_confined })
    }

    /// The time that a walk takes, with what being seen adds.
    pub fn time(&mut self, from: Square, to: Square, gait: Gait) -> Option<u32> {
        let mut total = 0;
        self.walk(from, to, gait, &mut |_, beats| total += beats)?;
        Some(total)
    }

    fn walk(
        &mut self,
        from: Square,
        to: Square,
        gait: Gait,
        each: &mut dyn FnMut(Square, u32),
    ) -> Option<()> {
        let work = if self.ground.has_hazards() {
            HAZARD_WORK
        } else {
            1
        };
        self.work += 1;
        for step in timed(self.ground, from, to, gait) {
            self.work += work;
            let (square, beats) = step.ok()?;
            let factor = if self.is_exposed(square) {
                EXPOSED_FACTOR
            } else {
                1
            };
            each(square, beats * factor);
        }
        Some(())
    }

    /// The first gait that gets from one post to another, and the time that it takes.
    fn link(&mut self, from: Square, to: Square) -> Option<(Gait, u32)> {
        let is_slanting = from.column != to.column && from.row != to.row;
        let gaits = [Gait::Easy, Gait::Along(0), Gait::Along(1)].into_iter();
        let mut gaits = gaits.take(if is_slanting && self.scale > 0 { 3 } else { 1 });
        gaits.find_map(|gait| Some((gait, self.time(from, to, gait)?)))
    }

    /// Takes the way from a block and its post to `next` if it is the quickest so far.
    fn improve(&mut self, (index, from): (usize, Square), next: usize, way: usize) -> Link {
        let known = self.blocks[next];
        if known.marks & Block::DONE != 0 {
            return Link::NoQuicker;
        }
        let (to, scale, least) = (self.post(next), self.scale, self.least_beats);
        let so_far = u32::from(self.blocks[index].time);
        let at_best = |from, to| (sixteenths(from, to) * least / 16) >> scale;
        let is_better = |time: u32| known.time == 0 || time < u32::from(known.time);
        // Most ways cannot be better even over the best ground, which saves the walk.
        if !is_better(so_far + at_best(from, to)) {
            return Link::NoQuicker;
        }
        let is_open = self
            .ground
            .going
            .allows(self.ground.image.cover().cover(to));
        let Some((_, beats)) = is_open.then(|| self.link(from, to)).flatten() else {
            return Link::Closed;
        };
        let time = (so_far + (beats >> scale)).min(u16::MAX.into());
        if !is_better(time) {
            return Link::NoQuicker;
        }
        (self.blocks[next].time, self.blocks[next].came_by) = (time as u16, way as u8);
        // Taking the rest for an eighth longer ends a search sooner, at little cost to the way.
        let rest = at_best(to, self.goal).saturating_sub(self.beyond_window());
        Link::Quicker((time + rest + rest / 8).min(u16::MAX.into()))
    }

    /// The part of every estimate that lies outside the window, which would only overflow them.
    fn beyond_window(&self) -> u32 {
        let blocks = self.start.steps_to(self.goal) >> self.scale;
        blocks.saturating_sub(2 * SIDE as u32) * self.least_beats
    }

    /// How bad an end this block is. A long drive is not worth a few metres.
    fn shortfall(&mut self, index: usize) -> u32 {
        let driven = u32::from(self.blocks[index].time) << self.scale;
        sixteenths(self.post(index), self.goal) + driven / 32
    }

    fn has_gone_far(&mut self, index: usize) -> bool {
        let [before, now] = [self.start, self.post(index)].map(|at| sixteenths(at, self.goal));
        before.saturating_sub(now) >> self.scale >= 16 * SPAN_BLOCKS
    }

    fn lay_trail(&mut self, first: usize, last: usize, trail: &mut Trail) {
        // Each block points back. Turning them round lets the way be followed from its start.
        let (mut index, mut onward) = (last, 0);
        loop {
            let back = core::mem::replace(&mut self.blocks[index].came_by, onward);
            let before = neighbour(index, NEIGHBOURS[usize::from(back)].map(|part| -part));
            match before.filter(|_| index != first) {
                Some(before) => (index, onward) = (before, back),
                None => break,
            }
        }
        let mut total = 0;
        while index != last && !trail.is_full() {
            let onward = NEIGHBOURS[usize::from(self.blocks[index].came_by)];
            let Some(next) = neighbour(index, onward) else {
                break;
            };
            let (from, to) = (self.post(index), self.post(next));
            let Some((gait, _)) = self.link(from, to) else {
                break;
            };
            self.walk(from, to, gait, &mut |square, beats| {
                total += beats;
                trail.push((square, total)).ok();
            });
            index = next;
        }
    }

    fn block_of(&self, square: Square) -> Option<usize> {
        let along = |cell: i16, axis: usize| (i32::from(cell) >> self.scale) - self.corner[axis];
        neighbour(0, [along(square.column, 0), along(square.row, 1)])
    }

    fn post(&mut self, index: usize) -> Square {
        let west = (self.corner[0] + index as i32 % SIDE) << self.scale;
        let south = (self.corner[1] + index as i32 / SIDE) << self.scale;
        let square = |offset: u8| Square {
            column: (west + i32::from(offset & 15)) as i16,
            row: (south + i32::from(offset >> 4)) as i16,
        };
        if let Some(offset) = self.blocks[index].post {
            return square(offset);
        }
        let mut ends = [self.start, self.goal].into_iter();
        let offset = match ends.find(|&end| self.block_of(end) == Some(index)) {
            Some(end) => ((i32::from(end.row) - south) << 4 | (i32::from(end.column) - west)) as u8,
            None => self.best_on_cross(square),
        };
        self.blocks[index].post = Some(offset);
        square(offset)
    }

    fn best_on_cross(&mut self, square: impl Fn(u8) -> Square) -> u8 {
        let (cover, side) = (self.ground.image.cover(), 1u8 << self.scale);
        let middle = side / 2;
        if cover.is_bare() && cover.cover(square(middle << 4 | middle)) == Cover::Open {
            return middle << 4 | middle;
        }
        self.work += u32::from(side) / 2;
        let mut best = (u32::MAX, u8::MAX, 0);
        let mut consider = |offset: u8, from_middle: u8| {
            let rank = self.ranks[cover.cover(square(offset)) as usize];
            if rank < best.0 || (rank == best.0 && from_middle < best.1) {
                best = (rank, from_middle, offset);
            }
        };
        for along in 0..side {
            consider(middle << 4 | along, along.abs_diff(middle));
            consider(along << 4 | middle, along.abs_diff(middle));
        }
        best.2
    }

    /// Whether a watcher can see the post of the block that holds this cell.
    #[inline(always)]
    fn is_exposed(&mut self, square: Square) -> bool {
        if self.watchers.places.is_empty() {
            return false;
        }
        let Some(index) = self.block_of(square) else {
            return true;
        };
        if self.blocks[index].marks & Block::SIGHT_TESTED == 0 {
            let (image, watchers) = (self.ground.image, self.watchers);
            let own = (image.cover().centre(self.post(index)), watchers.own_height);
            let sees = |&at: &Vec2| image.is_open((at, THREAT_HEIGHT), own);
            let exposed = if watchers.places.iter().any(sees) {
                Block::EXPOSED
            } else {
                0
            };
            self.blocks[index].marks |= Block::SIGHT_TESTED | exposed;
            self.work += SIGHT_WORK * watchers.places.len() as u32;
        }
        self.blocks[index].marks & Block::EXPOSED != 0
    }
}

/// The block at this offset from another, unless that is outside the window.
#[inline(always)]
fn neighbour(index: usize, [east, north]: [i32; 2]) -> Option<usize> {
    let (column, row) = (index as i32 % SIDE + east, index as i32 / SIDE + north);
    ((0..SIDE).contains(&column) && (0..SIDE).contains(&row))
        .then(|| (row * SIDE + column) as usize)
}
