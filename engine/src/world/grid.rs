//! A spatial index: square cells, folded onto about as many buckets as there are entities.
//!
//! It is outside the snapshot, and the order within a bucket depends on the past. So what a
//! caller makes of the entities that it visits must not depend on their order.

use crate::math::{Meters, Vec2};
use crate::memory::{Arena, OutOfMemory, bytes_for};
use crate::model::EntityId;

/// Ends a bucket's list. It is no entity's id.
const END: u16 = u16::MAX;

pub(super) struct Grid<'a> {
    /// Each bucket's first entity.
    heads: &'a mut [u16],
    /// Each entity's successor in its bucket.
    next: &'a mut [u16],
    /// Takes the bits of a length to cells.
    shift: u32,
    /// The buckets form a square with this side, a power of two.
    side: i32,
}

impl<'a> Grid<'a> {
    fn side(entities: u16) -> usize {
        usize::from(entities.isqrt()).next_power_of_two()
    }

    pub fn memory_needed(entities: u16) -> usize {
        bytes_for::<u16>(Self::side(entities).pow(2)) + bytes_for::<u16>(entities.into())
    }

    /// An empty grid whose cells are 2 to the power `cell_log2` metres wide.
    pub fn new(entities: u16, cell_log2: u32, arena: &Arena<'a>) -> Result<Self, OutOfMemory> {
        let side = Self::side(entities);
        Ok(Self {
            heads: arena.filled(side * side, END)?,
            next: arena.filled(entities.into(), END)?,
            shift: Meters::FRACTION_BITS + cell_log2,
            side: side as i32,
        })
    }

    pub fn rebuild(&mut self, positions: impl Iterator<Item = Vec2>) {
        self.heads.fill(END);
        for (id, position) in (0..END).zip(positions) {
            self.link(id, self.cell(position));
        }
    }

    /// Follows an entity from where the grid last had it.
    #[inline(always)]
    pub fn shift(&mut self, id: EntityId, from: Vec2, to: Vec2) {
        let (from, to) = (self.cell(from), self.cell(to));
        if from != to {
            self.unlink(id.0, from);
            self.link(id.0, to);
        }
    }

    /// Visits once each entity within `range` of `centre`, and some that are further off.
    #[inline]
    pub fn visit(&self, centre: Vec2, range: Meters, mut visitor: impl FnMut(EntityId)) {
        let reach = Vec2::new(range, range);
        let (low, high) = (self.cell(centre - reach), self.cell(centre + reach));
        for y in low.1..(high.1 + 1).min(low.1 + self.side) {
            for x in low.0..(high.0 + 1).min(low.0 + self.side) {
                let mut id = self.heads[self.bucket((x, y))];
                while let Some(&next) = self.next.get(usize::from(id)) {
                    visitor(EntityId(id));
                    id = next;
                }
            }
        }
    }

    #[inline(always)]
    fn cell(&self, at: Vec2) -> (i32, i32) {
        (
            at.east.to_bits() >> self.shift,
            at.north.to_bits() >> self.shift,
        )
    }

    #[inline(always)]
    fn bucket(&self, (x, y): (i32, i32)) -> usize {
        let mask = self.side - 1;
        ((y & mask) * self.side + (x & mask)) as usize
    }

    fn link(&mut self, id: u16, cell: (i32, i32)) {
        let bucket = self.bucket(cell);
        self.next[usize::from(id)] = core::mem::replace(&mut self.heads[bucket], id);
    }

    fn unlink(&mut self, id: u16, cell: (i32, i32)) {
        let (bucket, after) = (self.bucket(cell), self.next[usize::from(id)]);
        let mut before = self.heads[bucket];
        if before == id {
            self.heads[bucket] = after;
            return;
        }
        while let Some(next) = self.next.get_mut(usize::from(before)) {
            if *next == id {
                *next = after;
                return;
            }
            before = *next;
        }
    }
}
