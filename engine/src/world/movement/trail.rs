//! The way that a live vehicle has come, which its wingmen take for their route.
//!
//! Berths that turned with its hull would send them racing round it at every pivot, and through the
//! trees at every bend of a road. Along its trail they turn where it turned.

use postcard::experimental::max_size::MaxSize;
use serde::{Deserialize, Serialize};

use super::body::Body;
use crate::math::{Angle, Meters, Speed, Vec2};

const MARKS: usize = 24;
/// The distance between marks.
const STRIDE: Meters = Meters::from_int(24);
/// A vehicle that is this far from the last mark has not driven there, but has been put there.
const JUMP: Meters = Meters::from_int(200);

/// Marks along a vehicle's way, the newest first. Past either end it goes straight on.
///
/// A place on it is given by how far *back* that is from the newest mark.
#[derive(Clone, Copy, Default, Serialize, Deserialize, MaxSize)]
pub(in crate::world) struct Trail([Vec2; MARKS]);

impl Trail {
    /// As if it had come straight to this pose.
    pub fn straight(position: Vec2, heading: Angle) -> Self {
        let step = Vec2::polar(heading, STRIDE);
        Self(core::array::from_fn(|index| position - step * index as i32))
    }

    /// Lengthens it as the vehicle drives on, and takes it up again as that reverses.
    pub fn follow(&mut self, body: &Body) {
        let (newest, is_reversing) = (self.0[0], body.speed < Speed::ZERO);
        let has_strayed = is_reversing && !newest.is_within(body.position, STRIDE * 2);
        if has_strayed || !newest.is_within(body.position, JUMP) {
            *self = Self::straight(body.position, body.heading);
        } else if is_reversing && self.back_from(0, body.position) > Meters::ZERO {
            let beyond = self.point(STRIDE * MARKS as i32, Meters::ZERO);
            self.0.copy_within(1.., 0);
            self.0[MARKS - 1] = beyond;
        } else if !is_reversing && !newest.is_within(body.position, STRIDE) {
            self.0.copy_within(..MARKS - 1, 1);
            self.0[0] = newest + Vec2::polar((body.position - newest).direction(), STRIDE);
        }
    }

    /// The way that the vehicle was going, so far back.
    pub fn direction(&self, back: Meters) -> Angle {
        self.direction_at(mark_after(back))
    }

    /// The point so far back, and so far to the right of the trail.
    pub fn point(&self, back: Meters, right: Meters) -> Vec2 {
        let mark = mark_after(back);
        let ahead = STRIDE * mark as i32 - back;
        self.0[mark] + Vec2::from_frame(self.direction_at(mark), ahead, right)
    }

    /// How far back the vehicle itself is, which is at most nothing.
    pub fn back_of_leader(&self, position: Vec2) -> Meters {
        self.back_from(0, position)
    }

    /// How far back another platform is. Where the trail passes it twice, the nearer pass counts.
    pub fn back_of(&self, position: Vec2) -> Meters {
        let distance = |&mark: &usize| (self.0[mark] - position).length_squared();
        self.back_from((0..MARKS - 1).min_by_key(distance).unwrap_or(0), position)
    }

    fn back_from(&self, mark: usize, position: Vec2) -> Meters {
        let (ahead, _) = (position - self.0[mark]).in_frame(self.direction_at(mark));
        STRIDE * mark as i32 - ahead
    }

    fn direction_at(&self, mark: usize) -> Angle {
        (self.0[mark] - self.0[mark + 1]).direction()
    }
}

/// The mark that the vehicle came to next, from so far back.
fn mark_after(back: Meters) -> usize {
    ((back.to_bits().max(0) / STRIDE.to_bits()) as usize).min(MARKS - 2)
}
