//! A spatial index: square cells, folded onto about as many buckets as there are entities.
//!
//! A grid can have several layers of buckets, so that a search passes over those that it has no use for.
//!
//! It is outside the snapshot, and the order within a bucket depends on the past. So what a
//! caller makes of the entities that it visits must not depend on their order.

use crate::math::{Meters, Vec2};
use crate::memory::{Arena, OutOfMemory, bytes_for};
use crate::model::EntityId;

/// Ends a bucket's list. It is no entity's id.
const END: u16 = u16::MAX;

pub(super) struct Grid<'a, const LAYERS: usize> {
    /// Each bucket's first entity, in each layer.
    heads: &'a mut [[u16; LAYERS]],
    /// Each entity's successor in its bucket.
    next: &'a mut [u16],
    /// Takes the bits of a length to cells.
    shift: u32,
    /// The buckets form a square with this side, a power of two.
    side: i32,
}

impl<'a, const LAYERS: usize> Grid<'a, LAYERS> {
    fn side(entities: u16) -> usize {
        (usize::from(entities) / LAYERS.next_power_of_two())
            .isqrt()
            .next_power_of_two()
    }

    pub fn memory_needed(entities: u16) -> usize {
        bytes_for::<[u16; LAYERS]>(Self::side(entities).pow(2)) + bytes_for::<u16>(entities.into())
    }

    /// An empty grid whose cells are 2 to the power `cell_log2` metres wide.
    pub fn new(entities: u16, cell_log2: u32, arena: &Arena<'a>) -> Result<Self, OutOfMemory> {
        let side = Self::side(entities);
        Ok(Self {
            heads: arena.filled(side * side, [END; LAYERS])?,
            next: arena.filled(entities.into(), END)?,
            shift: Meters::FRACTION_BITS + cell_log2,
            side: side as i32,
        })
    }

    pub fn clear(&mut self) {
        self.heads.as_flattened_mut().fill(END);
    }

    pub fn insert(&mut self, id: EntityId, layer: usize, at: Vec2) {
        let bucket = self.bucket(self.cell(at));
        self.next[id.index()] = core::mem::replace(&mut self.heads[bucket][layer], id.0);
    }

    /// Whether an entity that moves so must be taken out and put in again.
    #[inline(always)]
    pub fn is_crossed(&self, from: Vec2, to: Vec2) -> bool {
        let changed =
            (from.east.to_bits() ^ to.east.to_bits()) | (from.north.to_bits() ^ to.north.to_bits());
        changed >> self.shift != 0
    }

    /// Follows an entity from where the grid last had it.
    pub fn shift(&mut self, id: EntityId, layer: usize, from: Vec2, to: Vec2) {
        self.unlink(id.0, layer, self.cell(from));
        self.insert(id, layer, to);
    }

    /// Visits once each entity within `range` of `centre`, and some that are further off.
    #[inline(always)]
    pub fn visit(&self, centre: Vec2, range: Meters, visitor: impl FnMut(EntityId)) {
        self.visit_layers(u8::MAX, centre, range, visitor);
    }

    /// The same in some layers, of which each has a bit.
    #[inline]
    pub fn visit_layers(
        &self,
        wanted: u8,
        centre: Vec2,
        range: Meters,
        mut visitor: impl FnMut(EntityId),
    ) {
        let reach = Vec2::new(range, range);
        let (low, high) = (self.cell(centre - reach), self.cell(centre + reach));
        for y in low.1..(high.1 + 1).min(low.1 + self.side) {
            for x in low.0..(high.0 + 1).min(low.0 + self.side) {
                for (layer, &head) in self.heads[self.bucket((x, y))].iter().enumerate() {
                    let mut id = if wanted >> layer & 1 == 0 { END } else { head };
                    while let Some(&next) = self.next.get(usize::from(id)) {
                        visitor(EntityId(id));
                        id = next;
                    }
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

    fn unlink(&mut self, id: u16, layer: usize, cell: (i32, i32)) {
        let (bucket, after) = (self.bucket(cell), self.next[usize::from(id)]);
        let mut before = self.heads[bucket][layer];
        if before == id {
            self.heads[bucket][layer] = after;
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
