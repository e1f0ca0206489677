//! Walks from one cell of cover to another, which is how a plan tries the ground between them.
//!
//! Every step goes to a side of the cell, and towards the end. So a walk never slips between two
//! no-go cells that meet at a corner, and its length is known before it starts.

use super::reckoning::{BEATS_PER_CELL, Bearing, Nearness, Reckoning};
use crate::image::{Cover, Square};
use crate::model::Failure;

/// Which of its two possible steps a walk takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gait {
    /// The one that keeps to the straight line.
    Straight,
    /// The same, unless the other is on quicker cover. This follows a road.
    Easy,
    /// Along this axis whenever it can: 0 for east and west, 1 for north and south. This runs into
    /// a bank, and follows that to any gap.
    Along(usize),
}

/// The cells of a walk after the first, until the end or what stops it.
pub(super) struct Walk<'r> {
    ground: &'r Reckoning<'r>,
    gait: Gait,
    at: Square,
    nearness: Nearness,
    /// For each axis: the side that leads on, the steps in all, and those taken.
    sides: [u8; 2],
    steps: [u32; 2],
    taken: [u32; 2],
}

impl<'r> Walk<'r> {
    #[inline(always)]
    pub fn new(ground: &'r Reckoning<'r>, from: Square, to: Square, gait: Gait) -> Self {
        let [east, north] = from.offset_to(to);
        Self {
            ground,
            gait,
            at: from,
            nearness: ground.nearness(from),
            sides: [if east > 0 { 1 } else { 3 }, if north > 0 { 0 } else { 2 }],
            steps: [east.unsigned_abs(), north.unsigned_abs()],
            taken: [0; 2],
        }
    }

    /// The axis on which the straight line next leaves the cell.
    #[inline(always)]
    fn axis_of_line(&self) -> usize {
        let reach = |axis: usize| (2 * self.taken[axis] + 1) * self.steps[1 - axis];
        usize::from(reach(0) >= reach(1))
    }

    #[inline(always)]
    fn try_step(&self, axis: usize) -> Result<Step, Failure> {
        let square = self.at.beside(self.sides[axis]);
        let cover = self.ground.image.cover().cover(square);
        let beats = self.ground.level_beats(cover)?;
        let nearness = self.ground.nearness(square);
        nearness.may_follow(self.nearness)?;
        Ok(Step {
            axis,
            cover,
            beats,
            nearness,
        })
    }

    fn choose_step(&self) -> Option<Result<Step, Failure>> {
        let axis = match [self.taken[0] < self.steps[0], self.taken[1] < self.steps[1]] {
            [false, false] => return None,
            [true, false] => return Some(self.try_step(0)),
            [false, true] => return Some(self.try_step(1)),
            [true, true] => match self.gait {
                Gait::Along(axis) => axis,
                Gait::Straight | Gait::Easy => self.axis_of_line(),
            },
        };
        Some(match (self.try_step(axis), self.gait) {
            (first, Gait::Straight) => first,
            (Err(cause), _) => self.try_step(1 - axis).or(Err(cause)),
            (Ok(first), Gait::Easy) if first.beats > BEATS_PER_CELL => {
                let quicker = self
                    .try_step(1 - axis)
                    .ok()
                    .filter(|it| it.beats < first.beats);
                Ok(quicker.unwrap_or(first))
            }
            (first, _) => first,
        })
    }
}

#[derive(Clone, Copy)]
struct Step {
    axis: usize,
    cover: Cover,
    beats: u32,
    nearness: Nearness,
}

impl Iterator for Walk<'_> {
    type Item = Result<(Square, Cover), Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        let step = self.choose_step()?;
        Some(step.map(|step| {
            self.at = self.at.beside(self.sides[step.axis]);
            self.nearness = step.nearness;
            self.taken[step.axis] += 1;
            (self.at, step.cover)
        }))
    }
}

/// The cells of a walk with the beats that each takes, slopes included.
#[inline(always)]
pub(super) fn timed<'r>(
    ground: &'r Reckoning<'r>,
    from: Square,
    to: Square,
    gait: Gait,
) -> impl Iterator<Item = Result<(Square, u32), Failure>> + 'r {
    let [east, north] = from.offset_to(to);
    let steps = (east.unsigned_abs() + north.unsigned_abs()).max(1);
    // A driver cuts across the steps of a line, and not those along a bank.
    let (heading, sixteenths_each) = match gait {
        Gait::Along(_) => (None, 16),
        _ => {
            let length = sixteenths(from, to);
            (
                Some(Bearing::between(from, to, length)),
                (length + steps / 2) / steps,
            )
        }
    };
    Walk::new(ground, from, to, gait).map(move |step| {
        let (square, cover) = step?;
        let beats = ground.beats(ground.image.cover().centre(square), cover, heading)?;
        Ok((square, beats * sixteenths_each / 16))
    })
}

/// The distance between two cells, in sixteenths of one.
pub(super) fn sixteenths(from: Square, to: Square) -> u32 {
    match from.distance_squared(to) {
        near @ ..0x100_0000 => (near << 8).isqrt(),
        far => far.isqrt() << 4,
    }
}
